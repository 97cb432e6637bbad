package topology

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// scalingPolicy returns a policy that multiplies the nodes which replace an
// abstract node by its count, or nil if it has none.
func (n *node) scalingPolicy() *model.Policy {
	t := n.template
	if !n.counted || !t.options.Translate {
		return nil
	}
	members := n.inner.flatNodes(nil)
	inside := collect.Set(members)
	guest := slices.IndexFunc(members, func(m *model.Node) bool { return m.Host != nil && !inside[m.Host] })
	single := slices.IndexFunc(members, func(m *model.Node) bool { return m.Host == nil && !t.builder.nodes[m].multiplied() })
	if guest >= 0 || single < 0 {
		t.diags.Lossf(n.Pos, codes.Substitution, "the abstract node %q has a count, but what replaces it is hosted outside it or has counts of its own", n.Name).
			WithRemedy("Pass the count as a property, and put it on the nodes of the replacing template.")
		return nil
	}
	n.StandIn = members[single]
	const scaling = "tosca.policies.Scaling"
	policy := &model.Policy{
		Name:   n.Name,
		Pos:    n.Pos,
		Type:   &model.Type{Kind: model.PolicyType, Name: scaling, Canonical: scaling, Document: n.Document},
		Groups: []*model.Group{{Name: n.Name, Pos: n.Pos, Members: members}},
	}
	for _, bound := range []ir.Binding{{Name: "default_instances", Value: n.Count}, {Name: "min_instances", Value: n.Min}, {Name: "max_instances", Value: n.Max}} {
		if bound.Value != nil {
			policy.Properties.Set(bound.Name, &model.Value{Name: bound.Name, Pos: bound.Value.From().Pos, Expr: bound.Value, Assigned: true})
		}
	}
	return policy
}

// outputAt reads an output of one instance of a substituting template. The instance may be nil.
func (t *template) outputAt(output *model.Value, instance ir.Expr) ir.Expr {
	value := t.read(output)
	if instance == nil {
		return value
	}
	selected, _ := ir.Rewrite(value, func(part ir.Expr) ir.Expr {
		ref, ok := part.(*model.AttributeRef)
		if !ok || ref.Node == nil || ref.Instance != nil || !t.encloses(t.builder.nodes[ref.Node]) {
			return part
		}
		own := *ref
		own.Instance = instance
		return &own
	})
	return selected
}

// encloses reports whether n is a node of t, or of a template nested in it.
func (t *template) encloses(n *node) bool {
	for inner := n.template; inner != nil; inner = inner.enclosing() {
		if inner == t {
			return true
		}
	}
	return false
}
