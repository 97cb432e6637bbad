package cloudify

import (
	"cmp"
	"math"
	"slices"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

func (r *rewriter) joinSecurityGroups(n *node) {
	for _, item := range r.items(n, n.settings.take("security_groups", "security_group_ids")) {
		if named, ok := item.(*ir.Map); ok {
			item = cmp.Or(named.Get("id"), named.Get("name"), item)
		}
		r.joinTo(n, item, securityGroup)
	}
}

func (r *rewriter) rewriteSecurityGroup(n *node) {
	n.settings.merge(&ir.Map{Entries: []ir.Binding{{Name: "description", Value: n.take("description")}}})
	if pos, on := r.flag(n, "disable_default_egress_rules"); on {
		r.diags.Lossf(pos, codes.Unsupported, "security group %q would let all traffic out, though its default egress rules are disabled", n.Name).
			WithRemedy("Filter the traffic elsewhere, and remove the property.")
	}
	for _, item := range slices.Concat(r.items(n, n.take("rules")), r.items(n, n.take("security_group_rules"))) {
		rule := r.part(n, item)
		r.addRule(n, rule, item.From().Pos)
		rule.reportRest()
	}
}

func (r *rewriter) rewriteRuleNode(n *node) {
	n.gone = true
	group := cmp.Or(r.need(n, n.settings.take("security_group_id"), securityGroup), r.related(n, securityGroup))
	if group == nil {
		r.diags.Lossf(n.Pos, codes.Unsupported, "rule %q is in no security group of the blueprint", n.Name).WithRemedy("Give it a relationship to one.")
		return
	}
	r.addRule(group, n.settings, n.Pos)
}

// addRule gives lowering one rule of a group. Where version 2 of the plugin
// has a default, which is TCP from anywhere, version 3 has OpenStack's: anything from anywhere.
func (r *rewriter) addRule(group *node, rule *settings, pos diag.Pos) {
	direction, protocol, family := rule.text("direction"), rule.text("protocol"), cmp.Or(rule.text("ethertype"), rule.text("ether_type"))
	single := rule.take("port")
	low, high := cmp.Or(single, rule.take("port_range_min")), rule.take("port_range_max")
	cidr, peer := rule.take("remote_ip_prefix"), rule.take("remote_group_id", "remote_group_name")
	peerNode, _ := ir.Text(r.fix(rule.owner, rule.take("remote_group_node"), "a rule"))
	if direction == "egress" {
		// Everything is let out already.
		return
	}
	if group.legacy && protocol == "" && !slices.Contains(rule.entries.Names(), "protocol") {
		protocol = "tcp"
	}
	if group.legacy && protocol != "icmp" && single == nil && low != nil && high == nil {
		high = &ir.Int{Origin: *low.From(), Value: math.MaxUint16}
	}
	if low == nil && high != nil {
		low = &ir.Int{Origin: *high.From(), Value: 1}
	}
	out := &ir.Map{Origin: ir.Origin{Pos: pos}}
	field := func(name string, value ir.Expr) {
		if value != nil {
			out.Entries = append(out.Entries, ir.Binding{Name: name, Value: value})
		}
	}
	field("protocol", literal(pos, protocol))
	field("port", low)
	field("port_max", high)
	field("ipv6", &ir.Bool{Origin: out.Origin, Value: family == "ipv6"})
	if peer == nil && peerNode == "" {
		field("cidr", cidr)
	} else if from := r.peer(rule.owner, peer, peerNode, pos); from != nil {
		field("firewall", &model.AttributeRef{Origin: out.Origin, Node: from.Node, Name: "id"})
	} else {
		return
	}
	if group.Properties.Get("ingress") == nil {
		set(&group.Properties, "ingress", &ir.List{Origin: out.Origin})
	}
	if rules, ok := group.Properties.Get("ingress").Expr.(*ir.List); ok {
		rules.Items = append(rules.Items, out)
	}
}

// peer returns the group that a rule admits, named by a setting or as a node.
func (r *rewriter) peer(n *node, setting ir.Expr, name string, pos diag.Pos) *node {
	if setting != nil {
		return r.need(n, setting, securityGroup)
	}
	if from := r.byName[name]; from != nil && from.kind == securityGroup {
		return from
	}
	r.diags.Errorf(pos, codes.UnknownTemplate, "remote_group_node %q is no security group of the blueprint", name).WithRemedy("Name the node template of one.")
	return nil
}
