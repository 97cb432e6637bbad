package nfv

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

func (r *rewriter) rewritePolicies() {
	for _, g := range r.topology.Groups {
		switch {
		case g.Type.Is("tosca.groups.nfv.PlacementGroup"):
			describes(&g.Properties, "description")
		case g.Type.Is("tosca.groups.nfv.VNFFG"):
			// The graph only lists its forwarding paths, each of which is reported.
			describes(&g.Properties, g.Properties.Names()...)
		}
	}
	for _, p := range r.topology.Policies {
		if p.Type.Is(policyPrefix+"AffinityRule") || p.Type.Is(policyPrefix+"AntiAffinityRule") {
			r.rewritePlacement(p)
		}
	}
	if rules := r.policies("SecurityGroupRule"); len(rules) > 0 {
		r.applyRules(rules)
	}
	// This one tells a manager where to find an API.
	r.policies("SupportedVnfInterface")
	r.joinAlarms()
}

// rewritePlacement keeps a rule about hosts, which are all that a target's placement knows.
func (r *rewriter) rewritePlacement(p *model.Policy) {
	apart := p.Type.Is(policyPrefix + "AntiAffinityRule")
	set(&p.Properties, "affinity", boolAt(p.Pos, !apart))
	describes(&p.Properties, "affinity")
	all := targets(p)
	if i := slices.IndexFunc(all, func(n *model.Node) bool { return r.kinds[n] == virtualLink }); i >= 0 {
		r.diags.Warnf(p.Pos, codes.Unsupported, "policy %q places the virtual link %q, but a target places only servers", p.Name, all[i].Name).
			WithRemedy("Remove the link from the policy's targets.")
	}
	scope := r.setting(p, "scope")
	switch name := scope.text(); {
	case name == "" || name == "nfvi_node":
	case apart:
		r.diags.Warnf(scope.pos(), codes.Unsupported, "policy %q keeps its VDUs on different hosts, but not each in its own %s", p.Name, name).
			WithRemedy("Only the scope nfvi_node has a counterpart.")
	default:
		r.consumed[p] = true
		r.diags.Warnf(scope.pos(), codes.Unsupported, "policy %q is not translated: nothing holds its VDUs in one %s", p.Name, name).
			WithRemedy("Only the scope nfvi_node has a counterpart. Deploy where the default zone is the one that you want.")
	}
}

// applyRules gives ports their rules. A port that has one admits nothing else.
// The rules of an external point apply to the ports on the link that it exposes.
func (r *rewriter) applyRules(policies []*model.Policy) {
	onLink := map[*model.Node][]*model.Node{}
	for _, n := range r.byKind[point] {
		for _, rel := range r.related(n, virtualLink) {
			onLink[rel.Target] = append(onLink[rel.Target], n)
		}
	}
	for _, p := range policies {
		rule := r.ingressRule(p)
		if rule == nil {
			continue
		}
		for _, n := range targets(p) {
			ports := []*model.Node{n}
			if r.kinds[n] == externalPoint {
				ports = nil
				for _, rel := range r.related(n, virtualLink) {
					ports = append(ports, onLink[rel.Target]...)
				}
			} else {
				set(&n.Properties, "admit_network", boolAt(p.Pos, false))
			}
			for _, port := range ports {
				extend(&port.Properties, "ingress_rules", rule)
			}
		}
	}
}

// ingressRule returns a rule in lowering's terms, or nil for one about traffic that leaves.
func (r *rewriter) ingressRule(p *model.Policy) ir.Expr {
	if r.setting(p, "direction").text() == "egress" {
		r.diags.Warnf(p.Pos, codes.Unsupported, "rule %q is not translated: all outgoing traffic is allowed, not only that", p.Name).
			WithRemedy("Filter outgoing traffic inside the VDU.")
		return nil
	}
	anywhere := "0.0.0.0/0"
	if r.setting(p, "ether_type").text() == "ipv6" {
		anywhere = "::/0"
	}
	return record(p.Pos,
		ir.Binding{Name: "name", Value: textAt(p.Pos, p.Name)},
		ir.Binding{Name: "protocol", Value: r.setting(p, "protocol").take()},
		ir.Binding{Name: "port", Value: r.setting(p, "port_range_min").take()},
		ir.Binding{Name: "port_max", Value: r.setting(p, "port_range_max").take()},
		ir.Binding{Name: "cidr", Value: textAt(p.Pos, anywhere)})
}
