package lower

import (
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/internal/lazy"
	"github.com/tosca-translate/tosca-translate/ir"
)

// privateRanges (RFC 1918) stand for a private network whose range is not known.
var privateRanges = [...]string{"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"}

// ruleKey is all that a rule says. Clouds refuse the same rule twice.
type ruleKey struct {
	firewall            *ir.Firewall
	transport           ir.Transport
	port, portMax, cidr string
	ipv6                bool
	fromFirewall        *ir.Firewall
	fromBalancer        *ir.LoadBalancer
}

// wall is a server and its firewall while the rules are gathered.
type wall struct {
	server   *node
	firewall *ir.Firewall
	// known holds the servers that links connect to this one.
	known map[*ir.Server]bool
	// written is set if the source has firewalls for the server, which no link then widens.
	written bool
}

// defineFirewalls gives each server one, even with no rule, so that a later
// rule changes no port.
func (l *lowerer) defineFirewalls() {
	walls := map[*ir.Server]*wall{}
	var ordered []*wall
	for _, n := range l.nodes {
		if n.role != roleServer {
			continue
		}
		w := &wall{server: n, firewall: own(n, &ir.Firewall{Meta: n.meta("firewall", "")})}
		w.firewall.Group, w.written = nil, hasOwnFirewall(n.out.Server)
		for _, port := range n.out.Server.Ports {
			if !port.Unfiltered {
				port.Firewalls = append(port.Firewalls, w.firewall)
			}
		}
		walls[n.out.Server], ordered = w, append(ordered, w)
		// The order of a map must not decide that of the rules.
		slices.SortFunc(n.guests[1:], byName)
	}
	slices.SortFunc(ordered, func(a, b *wall) int { return byName(a.server, b.server) })
	for _, w := range ordered {
		if !w.written {
			for _, guest := range w.server.guests {
				l.admitClients(w, guest, walls)
			}
			l.admitVisitors(w)
		}
		l.admitAdministrators(w)
	}
	for _, w := range ordered {
		l.admitReader(w, walls)
	}
}

func byName(a, b *node) int { return strings.Compare(a.name(), b.name()) }

// admit adds a rule for an endpoint, or with none for all ports. Several nodes
// may need one rule, so it is the server's, and is named after what it admits.
func (l *lowerer) admit(w *wall, listener *node, endpoint *ir.Endpoint, from string, rule ir.FirewallRule) {
	rule.Pos = listener.src.Pos
	if endpoint != nil {
		rule.Pos = endpoint.Pos
		if endpoint.Port != nil {
			rule.Transport, rule.Port, rule.PortMax = endpoint.Transport, endpoint.Port, endpoint.PortMax
		}
	}
	if l.addRule(w.server, w.firewall, &rule) {
		rule.ID, rule.Node = ir.ID{Node: w.server.name(), Role: "rule", Qualifier: portsName(&rule) + from}, w.server.out
	}
}

// addRule adds a rule, unless the firewall has the same one, and reports whether it did.
func (l *lowerer) addRule(owner *node, firewall *ir.Firewall, rule *ir.FirewallRule) bool {
	key := ruleKey{firewall, rule.Transport, portKey(rule.Port), portKey(rule.PortMax), portKey(rule.FromCIDR), rule.IPv6, rule.FromFirewall, rule.FromLoadBalancer}
	if l.rules[key] {
		return false
	}
	l.rules[key] = true
	rule.Firewall, rule.Group = firewall, nil
	firewall.Rules = append(firewall.Rules, own(owner, rule))
	return true
}

// plainInput matches the input names that cannot be taken for another part of a rule's name.
var plainInput = lazy.Regexp(`^[a-z]+(_port)?$`)

// portsName gives distinct ports distinct names: "all", "tcp_80", "tcp_db_port".
func portsName(rule *ir.FirewallRule) string {
	if rule.Port == nil {
		return "all"
	}
	name := portKey(rule.Port)
	if ref, ok := rule.Port.(*ir.InputRef); ok && plainInput().MatchString(ref.Input.Name) {
		name = ref.Input.Name
	}
	if rule.PortMax != nil {
		name += "_" + portKey(rule.PortMax)
	}
	return string(rule.Transport) + "_" + name
}

func portKey(port ir.Expr) string {
	if port == nil {
		return ""
	}
	return ir.Describe(port)
}

// admitClients opens a node to those that connect or route to it.
func (l *lowerer) admitClients(w *wall, guest *node, walls map[*ir.Server]*wall) {
	slices.SortStableFunc(guest.incoming, func(a, b *link) int { return byName(a.source, b.source) })
	for _, k := range guest.incoming {
		if k.out.Kind != ir.ConnectsTo && k.out.Kind != ir.RoutesTo || k.source.machine == w.server {
			continue
		}
		endpoints := []*ir.Endpoint{nil}
		for _, e := range guest.endpoints {
			if e.out[0] == k.out.Endpoint {
				endpoints = e.out
			}
		}
		if balancer, ok := k.source.main.(*ir.LoadBalancer); ok {
			if member := l.memberOf(balancer, guest); member != nil {
				served := *member.Endpoint
				served.Port = member.Port
				l.admit(w, guest, &served, "_from_"+k.source.name(), ir.FirewallRule{FromLoadBalancer: balancer})
			}
			continue
		}
		client := walls[k.source.out.Server]
		if client == nil {
			continue
		}
		if w.known == nil {
			w.known = map[*ir.Server]bool{}
		}
		w.known[k.source.out.Server] = true
		for _, endpoint := range endpoints {
			l.admit(w, guest, endpoint, "_from_"+client.server.name(), ir.FirewallRule{FromFirewall: client.firewall})
		}
		if endpoints[0] == nil || endpoints[0].Port == nil {
			l.diags.Warnf(k.src.Pos, codes.OpenPorts, "the connection from %q to %q names no port, so %q admits all ports from %q", k.source.name(), guest.name(), w.server.name(), client.server.name()).
				WithRemedy("Set the port of the endpoint of %q.", guest.name())
		}
	}
}

// admitVisitors opens what no link dials: to the world if it is public, and
// otherwise to the private network.
func (l *lowerer) admitVisitors(w *wall) {
	described := false
	for _, guest := range w.server.guests {
		for _, endpoint := range guest.out.Endpoints {
			described = true
			switch {
			case endpoint.Exposure == ir.ToWorld && endpoint.Port != nil:
				l.admit(w, guest, endpoint, "_to_world", ir.FirewallRule{FromCIDR: textAt(endpoint.Pos, "0.0.0.0/0")})
			case endpoint.Exposure == ir.ToWorld:
				l.diags.Lossf(endpoint.Pos, codes.OpenPorts, "public endpoint %q of %q names no port, and all ports are never opened to the world", endpoint.Name, guest.name()).
					WithRemedy("Set its port, or a protocol such as http.")
				l.admitNetwork(w, guest, endpoint)
			case endpoint.Exposure == ir.ToNetwork:
				l.admitNetwork(w, guest, endpoint)
			}
		}
	}
	// Software that says nothing of its endpoints must still be reachable: the
	// topmost node that has one, or on a server that describes none, any.
	serves := func(e *endpoint) bool { return !e.admin() }
	for _, guest := range w.server.guests {
		if name := serviceEndpoint(guest); name != "" && !slices.ContainsFunc(guest.endpoints, serves) && !hostsService(guest) {
			described = true
			l.admitNetwork(w, guest, l.impliedEndpoint(guest, name))
		}
	}
	if !described && slices.ContainsFunc(w.server.guests, func(guest *node) bool { return len(guest.out.Operations) > 0 }) {
		l.admitNetwork(w, w.server, l.impliedEndpoint(w.server, "endpoint"))
	}
}

func hostsService(n *node) bool {
	return slices.ContainsFunc(n.incoming, func(k *link) bool { return k.out.Kind == ir.HostedOn && serviceEndpoint(k.source) != "" })
}

func (l *lowerer) impliedEndpoint(n *node, name string) *ir.Endpoint {
	endpoint := &ir.Endpoint{Name: name, Pos: n.src.Pos, Node: n.out, Transport: ir.TCP, Exposure: ir.ToNetwork, Address: n.address()}
	endpoint.Port = l.port(inheritedPort(n), reader{group: n.out.Group})
	n.out.Endpoints = append(n.out.Endpoints, endpoint)
	return endpoint
}

func (l *lowerer) admitNetwork(w *wall, guest *node, endpoint *ir.Endpoint) {
	ports := w.server.out.Server.Ports
	for _, e := range guest.endpoints {
		if e.pinned != nil && slices.Contains(e.out, endpoint) {
			ports = []*ir.Port{e.pinned}
		}
	}
	for _, port := range ports {
		if subnet := port.Subnet; subnet != nil && subnet.CIDR != nil && overInputs(subnet.CIDR) {
			l.admit(w, guest, endpoint, "_to_"+strings.TrimSuffix("net"+subnet.ID.Qualifier+"_"+subnet.ID.Node, "_"), ir.FirewallRule{FromCIDR: subnet.CIDR, IPv6: subnet.IPv6})
			continue
		}
		for _, cidr := range privateRanges {
			first, _, _ := strings.Cut(cidr, ".")
			l.admit(w, guest, endpoint, "_to_private_"+first, ir.FirewallRule{FromCIDR: textAt(endpoint.Pos, cidr)})
		}
	}
	if endpoint.Port == nil {
		l.diags.Warnf(endpoint.Pos, codes.OpenPorts, "endpoint %q of %q names no port, so %q admits all ports from its private network", endpoint.Name, guest.name(), w.server.name()).
			Remedy = portRemedy(guest, endpoint)
	}
}

func portRemedy(n *node, endpoint *ir.Endpoint) string {
	if n.src.Synthesized {
		return "Give the software's type an Endpoint capability, and set its port."
	}
	if n.src.Document != nil && n.src.Document.Dialect != nil {
		return "Give the software's type an integer property named port, or its server a security group."
	}
	return "Set capabilities." + endpoint.Name + ".properties.port."
}

func (l *lowerer) admitAdministrators(w *wall) {
	if admin := l.site.AdminCIDR; admin.IsSet() {
		ssh := &ir.Endpoint{Name: "ssh", Pos: admin.Pos, Transport: ir.TCP, Port: intAt(admin.Pos, wellKnownPorts["ssh"])}
		l.admit(w, w.server, ssh, "_to_admin", ir.FirewallRule{FromCIDR: textAt(admin.Pos, admin.Value), IPv6: strings.Contains(admin.Value, ":")})
		return
	}
	toWorld := func(rule *ir.FirewallRule) bool { return strings.HasSuffix(rule.ID.Qualifier, "_to_world") }
	if public := w.server.public; public != nil && public.Port.Existing == nil && len(public.Port.Firewalls) == 1 && !slices.ContainsFunc(w.firewall.Rules, toWorld) {
		l.diags.Warnf(w.server.src.Pos, codes.Unreachable, "server %q has a public address, but admits nothing from outside", w.server.name()).
			WithRemedy("Give an endpoint a port and network_name: PUBLIC, or set admin_cidr in the site file.")
	}
}

// admitReader takes a script's reading of another server's address as a
// connection, where no link says more.
func (l *lowerer) admitReader(client *wall, walls map[*ir.Server]*wall) {
	server := client.server.out.Server
	for _, attribute := range l.reads[server] {
		port, ok := attribute.Resource.(*ir.Port)
		if !ok || attribute.Name != ir.AttrAddress || port.Server == nil || port.Server == server && attribute.Instance == nil {
			continue
		}
		if w := walls[port.Server]; !w.written && !w.known[server] && !client.known[port.Server] {
			l.admit(w, w.server, nil, "_from_"+client.server.name(), ir.FirewallRule{FromFirewall: client.firewall})
			l.diags.Warnf(attribute.Pos, codes.OpenPorts, "%q is given the address of %q with no connection that names a port, so all ports are open to it", client.server.name(), w.server.name()).
				WithRemedy("Add a ConnectsTo requirement on an endpoint that has a port.")
		}
	}
}
