package lower

import (
	"cmp"
	"slices"

	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// listProperties lists what the author says of a node, for comparing two
// templates. Unlike expr it creates nothing and reports nothing.
func listProperties(n *node, secrets *lifter) {
	const usualProperties = 16
	listed := make([]ir.Binding, 0, usualProperties)
	show := func(prefix string, values model.Values) {
		for name, value := range values.All() {
			if value.Expr != nil && authored(value) && !restatesDefault(value) {
				if prefix != "" {
					name = prefix + "." + name
				}
				listed = append(listed, ir.Binding{Name: name, Value: secrets.marked(shown(value.Expr))})
			}
		}
	}
	show("", n.src.Properties)
	show("", dialectValues(n.src))
	for name, capability := range n.src.Capabilities.All() {
		show(name, capability.Properties)
	}
	for _, l := range n.links {
		if l.src.Properties.Len() > 0 {
			show(l.src.Name+"."+l.target.name(), l.src.Properties)
		}
	}
	n.out.Properties = append(n.out.Properties, listed...)
}

// dialectValues spells out the typed values that a dialect gave a node, so that a change of one can be shown.
func dialectValues(n *model.Node) model.Values {
	var values model.Values
	if existing := n.Existing; existing != nil && existing.ByID {
		values.Set("existing id", &model.Value{Expr: existing.Ref})
	} else if existing != nil {
		values.Set("existing name", &model.Value{Expr: existing.Ref})
	}
	if n.LimitsEgress {
		values.Set("limit egress", &model.Value{Expr: &ir.Bool{Value: true}})
	}
	for _, rule := range n.Rules {
		origin, name := ir.Origin{Pos: rule.Pos}, ruleProperty(rule.Egress)
		fields := []ir.Binding{
			{Name: "name", Value: cmp.Or[ir.Expr](rule.Name, &ir.String{Origin: origin})}, {Name: "protocol", Value: rule.Protocol},
			{Name: "port", Value: rule.Port}, {Name: "port_max", Value: rule.PortMax},
			{Name: "ipv6", Value: &ir.Bool{Origin: origin, Value: rule.IPv6}}, {Name: "cidr", Value: rule.CIDR},
		}
		if rule.Firewall != nil {
			fields = append(fields, ir.Binding{Name: "firewall", Value: &model.AttributeRef{Origin: origin, Node: rule.Firewall, Name: "id"}})
		}
		if values.Get(name) == nil {
			values.Set(name, &model.Value{Expr: &ir.List{Origin: origin}})
		}
		list := values.Get(name).Expr.(*ir.List)
		list.Items = append(list.Items, &ir.Map{Origin: origin, Entries: slices.DeleteFunc(fields, func(b ir.Binding) bool { return b.Value == nil })})
	}
	return values
}

// restatesDefault reports whether a value is only the default of a built-in type, spelt out.
func restatesDefault(value *model.Value) bool {
	d := value.Definition
	return d != nil && d.Document != nil && d.Document.BuiltIn && d.Default != nil && ir.Same(value.Expr, d.Default)
}

// shown replaces placeholders by text that names them.
func shown(e ir.Expr) ir.Expr {
	result, _ := ir.Rewrite(e, func(part ir.Expr) ir.Expr {
		var text string
		switch part := part.(type) {
		case *model.AttributeRef:
			text = "attribute(" + attributeTitle(part) + ")"
		case *model.OutputRef:
			text = "output(" + part.Name + ")"
		case *model.ArtifactRef:
			text = "artifact(" + part.Artifact.Name + ")"
		case *model.NodeIndex:
			text = "index"
		case *model.Unknown:
			text = "unknown"
		default:
			return part
		}
		return &ir.String{Origin: *part.From(), Value: "<" + text + ">"}
	})
	// A call that cannot take the text, such as a lookup, stays a call.
	return result
}
