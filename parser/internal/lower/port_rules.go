package lower

import (
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/dialect"
)

// definePortRules gives each port that lists rules a firewall of its own.
func (l *lowerer) definePortRules() {
	for _, n := range l.nodes {
		port, ok := n.main.(*ir.Port)
		if !ok {
			continue
		}
		rules := records(&n.src.Properties, dialect.Ingress)
		if port.Unfiltered {
			// It may answer for any address already, and Neutron refuses a list of them.
			port.SharedAddresses = nil
		}
		switch {
		case len(rules) == 0:
		case port.Unfiltered:
			l.diags.Lossf(n.src.Properties.Get(dialect.Ingress).Pos, codes.Unsupported, "port %q is not filtered, so its rules would not hold", n.name()).
				WithRemedy("Remove the rules, or what turns off its filtering.")
		default:
			firewall := own(n, &ir.Firewall{Meta: n.meta("firewall", "")})
			firewall.Group, port.Firewalls = nil, append(port.Firewalls, firewall)
			l.defineRules(n, firewall, rules)
		}
	}
}

// leaveAsItIs takes all firewalls off a port that exists, since no target changes one.
func (l *lowerer) leaveAsItIs(n *node, port *ir.Port) {
	for _, firewall := range port.Firewalls {
		// One that exists too is taken to be on the port already.
		if firewall.Existing == nil && len(firewall.Rules) > 0 {
			l.diags.Lossf(n.src.Pos, codes.Unsupported, "port %q exists and keeps its own security groups, so the rules of %q would not hold on it", n.name(), firewall.ID.Node).
				WithRemedy("Have the port created, or with --allow-partial add the group to it after deployment.")
		}
	}
	port.Firewalls = nil
}

// admitNeighbours opens each port that has `admit_network` to its own network,
// through one firewall for each network. It is the last step to give ports firewalls.
func (l *lowerer) admitNeighbours() {
	firewalls := map[*ir.Network]*ir.Firewall{}
	for _, n := range l.nodes {
		port, ok := n.main.(*ir.Port)
		if ok && port.Existing != nil {
			l.leaveAsItIs(n, port)
		}
		if !ok || !l.flag(take(&n.src.Properties, "admit_network"), "a firewall rule", false) || port.Unfiltered {
			continue
		}
		if firewalls[port.Network] == nil {
			owner := n
			if links := n.linksOf(ir.LinksTo); len(links) > 0 {
				owner = links[0].target
			}
			firewalls[port.Network] = l.networkFirewall(owner, port.Network)
		}
		port.Firewalls = append(port.Firewalls, firewalls[port.Network])
	}
}

func (l *lowerer) networkFirewall(owner *node, network *ir.Network) *ir.Firewall {
	firewall := own(owner, &ir.Firewall{Meta: owner.meta("firewall", "neighbours")})
	firewall.Group = nil
	known := false
	for _, subnet := range network.Subnets {
		if subnet.CIDR != nil && overInputs(subnet.CIDR) {
			known = true
			l.addRule(owner, firewall, &ir.FirewallRule{Meta: owner.meta("rule", "from_subnet"+subnet.ID.Qualifier), FromCIDR: subnet.CIDR, IPv6: subnet.IPv6})
		}
	}
	if known {
		return firewall
	}
	for _, cidr := range privateRanges {
		first, _, _ := strings.Cut(cidr, ".")
		l.addRule(owner, firewall, &ir.FirewallRule{Meta: owner.meta("rule", "from_private_"+first), FromCIDR: textAt(owner.src.Pos, cidr)})
	}
	l.diags.Warnf(owner.src.Pos, codes.OpenPorts, "the addresses of network %q are not known, so its ports admit all private IPv4 addresses and no others", owner.name()).
		WithRemedy("Give the ports security group rules that say what they admit.")
	return firewall
}
