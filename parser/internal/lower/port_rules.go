package lower

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

const highestPort = 65535

var transports = map[string]ir.Transport{"": ir.TCP, "tcp": ir.TCP, "udp": ir.UDP, "icmp": ir.ICMP, "ipv6_icmp": ir.ICMP}

// definePortRules gives each port that lists `ingress_rules` a firewall of its own.
func (l *lowerer) definePortRules() {
	for _, n := range l.nodes {
		port, ok := n.main.(*ir.Port)
		if !ok {
			continue
		}
		rules := records(&n.src.Properties, "ingress_rules")
		if len(rules) == 0 {
			continue
		}
		if port.Unfiltered {
			l.diags.Lossf(n.src.Properties.Get("ingress_rules").Pos, codes.Unsupported, "port %q is not filtered, so its rules would not hold", n.name()).
				WithRemedy("Remove the rules, or what turns off its filtering.")
			continue
		}
		firewall := own(n, &ir.Firewall{Meta: n.meta("firewall", "")})
		firewall.Group, port.Firewalls = nil, append(port.Firewalls, firewall)
		for i, values := range rules {
			if rule := l.portRule(n, values); rule != nil {
				rule.ID.Qualifier = cmp.Or(rule.ID.Qualifier, strconv.Itoa(i+1))
				l.addRule(n, firewall, rule)
			}
			l.sweepValues(values, "rule property", "node", n.name())
		}
	}
}

// portRule reads one rule, or returns nil for a protocol that targets do not share.
func (l *lowerer) portRule(n *node, values *model.Values) *ir.FirewallRule {
	const decides = "a firewall rule"
	name, _ := ir.Text(l.known(take(values, "name"), decides))
	rule := &ir.FirewallRule{Meta: n.meta("rule", name), FromCIDR: l.propertyIn(n, values, "cidr")}
	if rule.FromCIDR == nil {
		rule.FromCIDR = textAt(rule.Pos, "0.0.0.0/0")
	}
	rule.Pos = rule.FromCIDR.From().Pos
	cidr, _ := ir.Text(peek(rule.FromCIDR))
	rule.IPv6 = strings.Contains(cidr, ":")
	low, high := int64(l.number(take(values, "port"), decides, 0)), int64(l.number(take(values, "port_max"), decides, highestPort))
	protocol := l.text(take(values, "protocol"), decides)
	var known bool
	switch rule.Transport, known = transports[protocol]; {
	case !known:
		l.diags.Lossf(rule.Pos, codes.Unsupported, "port %q cannot be opened to the protocol %s", n.name(), protocol).
			WithRemedy("Only tcp, udp and icmp have counterparts on every target. Add the rule after deployment.")
		return nil
	case low > high:
		l.diags.Errorf(rule.Pos, codes.BadResource, "the range of ports from %d to %d is empty", low, high).WithRemedy("Put the lower port first.")
		return nil
	case rule.Transport == ir.ICMP, low <= 1 && high == highestPort:
	case low == high:
		rule.Port = intAt(rule.Pos, low)
	default:
		rule.Port, rule.PortMax = intAt(rule.Pos, max(low, 1)), intAt(rule.Pos, high)
	}
	return rule
}

// addRule adds a rule unless the firewall has the same one.
func (l *lowerer) addRule(owner *node, firewall *ir.Firewall, rule *ir.FirewallRule) {
	key := ruleKey{firewall, rule.Transport, portKey(rule.Port), portKey(rule.PortMax), ir.Describe(rule.FromCIDR)}
	if !l.rules[key] {
		l.rules[key] = true
		rule.Firewall, rule.Group = firewall, nil
		firewall.Rules = append(firewall.Rules, own(owner, rule))
	}
}

// admitNeighbours opens each port that has `admit_network` to its own network,
// through one firewall for each network.
func (l *lowerer) admitNeighbours() {
	firewalls := map[*ir.Network]*ir.Firewall{}
	for _, n := range l.nodes {
		port, ok := n.main.(*ir.Port)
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
