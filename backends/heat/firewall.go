package heat

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/internal/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// admission is a load balancer's way to the ports that have a firewall.
type admission struct {
	from *ir.LoadBalancer
	to   *ir.Firewall
}

// indexMembers records where a load balancer's traffic comes from: Octavia
// takes an address on the subnet of each member.
func (src *source) indexMembers(lb *ir.LoadBalancer) {
	for _, member := range lb.Members {
		if member.Server == nil {
			continue
		}
		port := member.Server.Ports[0]
		for _, firewall := range port.Firewalls {
			key, on := admission{lb, firewall}, segment{port.Network, port.Subnet}
			if !slices.Contains(src.balanced[key], on) {
				src.balanced[key] = append(src.balanced[key], on)
			}
		}
	}
}

// firewall lists rules in the group itself, where Heat lets two of them turn
// out the same. A rule that needs another resource is a resource too, so that
// two groups may admit each other.
func (s *scope) firewall(f *ir.Firewall) {
	properties := yamlout.NewMap().Add("name", s.optionalText(f.Name))
	s.create(f, "OS::Neutron::SecurityGroup", properties)
	var listed yamlout.List
	for _, rule := range f.Rules {
		if !isListed(rule) {
			s.separateRules(rule)
			continue
		}
		for _, transport := range transportsOf(rule, ir.AnyTransport) {
			listed = append(listed, s.rules(rule, transport)...)
		}
		s.objects = append(s.objects, backends.Object{From: rule.ID, Type: "OS::Neutron::SecurityGroup", Name: s.name(labelOf(f))})
	}
	properties.AddNonEmpty("rules", listed)
}

// isListed reports whether a rule is written in its group.
func isListed(rule *ir.FirewallRule) bool {
	ownOnly := rule.FromFirewall == nil || rule.FromFirewall == rule.Firewall
	return ownOnly && rule.Firewall.Existing == nil && !isLate(rule.FromCIDR) && !isLate(rule.Port)
}

func (s *scope) separateRules(rule *ir.FirewallRule) {
	// A SecurityGroupRule cannot say "any protocol": its default is TCP.
	transports := transportsOf(rule, ir.TCP, ir.UDP, ir.ICMP)
	for _, transport := range transports {
		for i, properties := range s.rules(rule, transport) {
			l := labelOf(rule)
			if len(transports) > 1 {
				l.suffixes = append(l.suffixes, string(transport))
			}
			if i > 0 {
				l.suffixes = append(l.suffixes, strconv.Itoa(i+1))
			}
			all := yamlout.Pair("security_group", s.id(rule.Firewall))
			all.Entries = append(all.Entries, properties.(*yamlout.Map).Entries...)
			s.add(l, rule.Pos, "OS::Neutron::SecurityGroupRule", all)
		}
	}
}

// transportsOf returns a rule's transports, given those that stand for all traffic.
func transportsOf(rule *ir.FirewallRule, all ...ir.Transport) []ir.Transport {
	switch {
	case rule.Transport != ir.AnyTransport:
		return []ir.Transport{rule.Transport}
	case rule.Port != nil:
		return []ir.Transport{ir.TCP, ir.UDP}
	}
	return all
}

// rules returns Neutron's rule for each source of traffic.
func (s *scope) rules(rule *ir.FirewallRule, transport ir.Transport) yamlout.List {
	from := func(key string, value yamlout.Value, ipv6 bool) yamlout.Value {
		m := yamlout.NewMap().AddNonEmpty("protocol", yamlout.String(transport))
		if transport != ir.ICMP && rule.Port != nil {
			m.Add("port_range_min", s.portNumber(rule.Port)).Add("port_range_max", s.portNumber(cmp.Or(rule.PortMax, rule.Port)))
		}
		if ipv6 {
			m.Add("ethertype", yamlout.String("IPv6"))
		}
		return m.Add(key, value)
	}
	switch {
	case rule.FromFirewall == rule.Firewall && isListed(rule):
		return yamlout.List{from("remote_mode", yamlout.String("remote_group_id"), rule.IPv6)}
	case rule.FromFirewall != nil:
		return yamlout.List{from("remote_group", s.id(rule.FromFirewall), rule.IPv6)}
	case rule.FromLoadBalancer == nil:
		return yamlout.List{from("remote_ip_prefix", s.formatted(s.demand(rule.FromCIDR), cidrFormat), rule.IPv6)}
	}
	var rules yamlout.List
	for _, on := range s.balanced[admission{rule.FromLoadBalancer, rule.Firewall}] {
		rules = append(rules, from("remote_ip_prefix", s.subnetRange(on), on.subnet != nil && on.subnet.IPv6))
	}
	return rules
}
