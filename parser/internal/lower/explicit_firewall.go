package lower

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// ruleProtocols maps the protocols of rules, by name and by number.
var ruleProtocols = map[string]ir.Transport{
	"": "", "any": "", "tcp": ir.TCP, "6": ir.TCP, "udp": ir.UDP, "17": ir.UDP, "icmp": ir.ICMP, "1": ir.ICMP,
}

// defineExplicitFirewall reads `ingress`, a list of maps with protocol, port,
// port_max, ipv6, and cidr or firewall.
func (l *lowerer) defineExplicitFirewall(n *node, firewall *ir.Firewall) {
	firewall.Name = l.property(n, "name")
	rules, _ := take(&n.src.Properties, "ingress").(*ir.List)
	if rules == nil {
		return
	}
	// Ids say what a rule admits, so that adding a rule renames no other.
	ids := map[string]int{}
	for _, item := range rules.Items {
		written, _ := item.(*ir.Map)
		if written == nil {
			continue
		}
		rule, from := l.explicitRule(written)
		if rule == nil {
			continue
		}
		key := ruleKey{firewall, rule.Transport, portKey(rule.Port), portKey(rule.PortMax), from}
		if l.rules[key] {
			continue
		}
		l.rules[key] = true
		words := []string{cmp.Or(string(rule.Transport), "all"), word(rule.Port), word(rule.PortMax), "from", cmp.Or(word(rule.FromCIDR), from)}
		id := strings.Join(slices.DeleteFunc(words, func(w string) bool { return w == "" }), "_")
		if ids[id]++; ids[id] > 1 {
			id += "_" + strconv.Itoa(ids[id])
		}
		rule.Meta, rule.Firewall = ir.Meta{ID: ir.ID{Node: n.name(), Role: "rule", Qualifier: id}, Pos: written.Pos, Node: n.out}, firewall
		firewall.Rules = append(firewall.Rules, own(n, rule))
	}
}

// word names a value in an id.
func word(e ir.Expr) string {
	if ref, ok := e.(*ir.InputRef); ok {
		return ref.Input.Name
	}
	switch text, known := ir.Text(e); {
	case e == nil:
		return ""
	case text == "0.0.0.0/0":
		return "world"
	case text == "::/0":
		return "world6"
	case known && !ir.IsSecret(e):
		return strings.NewReplacer(".", "_", "/", "_", ":", "_").Replace(text)
	}
	return "computed"
}

// explicitRule returns a rule, or nil if it is reported, and a text that is equal for equal sources.
func (l *lowerer) explicitRule(written *ir.Map) (rule *ir.FirewallRule, from string) {
	protocol := l.text(written.Get("protocol"), "the protocol of a firewall rule")
	transport, known := ruleProtocols[protocol]
	if !known {
		l.diags.Lossf(written.Pos, codes.Unsupported, "a firewall rule for protocol %q is not translated", protocol).WithRemedy("Use tcp, udp or icmp, or admit all protocols.")
		return nil, ""
	}
	rule = &ir.FirewallRule{Transport: transport, IPv6: l.flag(written.Get("ipv6"), "a firewall rule", false)}
	if low := written.Get("port"); low != nil && (transport == ir.TCP || transport == ir.UDP) {
		// A port that is not known must not become all ports.
		if rule.Port = l.port(low, reader{}); rule.Port == nil {
			l.diags.Lossf(low.From().Pos, codes.OpenPorts, "a firewall rule is left out, since its port is not known").WithRemedy("Write a number from 1 to 65535, or an input.")
			return nil, ""
		}
		if high := l.port(written.Get("port_max"), reader{}); portKey(high) != portKey(rule.Port) {
			rule.PortMax = high
		}
	} else if number, _ := peekInt(low); number > 0 && transport == "" {
		l.diags.Errorf(low.From().Pos, codes.BadResource, "a firewall rule has a port but no protocol").WithRemedy("Add `protocol: tcp`.")
	} else if number > 0 {
		l.diags.Warnf(low.From().Pos, codes.OpenPorts, "the firewall rule admits all types of ICMP message, not just this one")
	}
	if peer, ok := written.Get("firewall").(*model.AttributeRef); ok {
		// One that is not deployed has been reported.
		if n := l.bySrc[peer.Node]; n != nil && n.role == roleFirewall {
			rule.FromFirewall = n.main.(*ir.Firewall)
			return rule, n.name()
		}
		return nil, ""
	}
	if rule.FromCIDR = l.expr(written.Get("cidr"), reader{}); rule.FromCIDR == nil {
		if rule.FromCIDR = textAt(written.Pos, "0.0.0.0/0"); rule.IPv6 {
			rule.FromCIDR = textAt(written.Pos, "::/0")
		}
	}
	if _, lost := rule.FromCIDR.(*ir.Null); lost {
		return nil, ""
	}
	if text, known := ir.Text(peek(rule.FromCIDR)); known {
		rule.IPv6 = strings.Contains(text, ":")
	}
	return rule, ir.Describe(rule.FromCIDR)
}

// hasOwnFirewall reports whether the source itself says what a server admits.
func hasOwnFirewall(server *ir.Server) bool {
	return slices.ContainsFunc(server.Ports, func(port *ir.Port) bool { return len(port.Firewalls) > 0 })
}
