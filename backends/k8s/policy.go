package k8s

import (
	"net/netip"
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	y "github.com/tosca-translate/tosca-translate/internal/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// policies gathers what the NetworkPolicy objects need to know of each other.
type policies struct {
	*emitter
	// guarded are the names of the workloads behind each firewall.
	guarded map[*ir.Firewall][]string
	// subnets are the CIDRs of the template's own networks, as [cidrKey] gives them.
	subnets map[string]bool
	// clients are the names of the workloads that connect to each endpoint and
	// that no firewall rule speaks for.
	clients map[*ir.Endpoint][]string
	// guests are the like for a whole workload, where no endpoint is named.
	guests map[*workload][]string
	// balanced are the ports of each workload that a load balancer sends to.
	balanced map[*workload][]*port
}

// writePolicies turns each firewall into a NetworkPolicy. Containers without a
// server have no firewall, so their endpoints and links give one more.
func (e *emitter) writePolicies() {
	p := policies{
		emitter:  e,
		guarded:  map[*ir.Firewall][]string{},
		subnets:  map[string]bool{},
		clients:  map[*ir.Endpoint][]string{},
		guests:   map[*workload][]string{},
		balanced: map[*workload][]*port{},
	}
	for _, subnet := range ir.ResourcesOf[*ir.Subnet](e.template) {
		p.subnets[cidrKey(subnet.CIDR)] = true
	}
	for _, b := range e.balancers {
		for _, m := range b.members {
			p.balanced[m.workload] = append(p.balanced[m.workload], m.port)
		}
	}
	for _, w := range e.workloads {
		p.gather(w)
	}
	for _, firewall := range ir.ResourcesOf[*ir.Firewall](e.template) {
		p.writeFirewall(firewall)
	}
	for _, w := range e.workloads {
		p.writeEndpoints(w)
	}
}

// cidrKey tells whether two ranges are the same without needing their inputs.
func cidrKey(cidr ir.Expr) string {
	bound, _, _ := ir.Bind(cidr)
	return ir.Describe(bound)
}

// appendOnce adds a name unless it is the last. Workloads are visited one by one.
func appendOnce(names []string, name string) []string {
	if len(names) > 0 && names[len(names)-1] == name {
		return names
	}
	return append(names, name)
}

func (p *policies) gather(w *workload) {
	if w.server != nil {
		for _, port := range w.server.Ports {
			for _, firewall := range port.Firewalls {
				p.guarded[firewall] = appendOnce(p.guarded[firewall], w.name)
			}
		}
	}
	connected := map[*workload]bool{}
	for _, node := range w.nodes {
		for _, link := range node.Links {
			if target := p.workloadOfNode(link.Target); link.Kind == ir.ConnectsTo && needsOwnRule(w, target) {
				connected[target] = true
				p.admitLink(w, target, link)
			}
		}
	}
	// To be given an address is a connection, where no link says more.
	for _, target := range w.reads {
		if !connected[target] && (target != w || w.group != nil) && needsOwnRule(w, target) {
			p.guests[target] = appendOnce(p.guests[target], w.name)
		}
	}
}

// needsOwnRule reports whether no firewall speaks of traffic from client to target.
func needsOwnRule(client, target *workload) bool {
	return target != nil && (client.server == nil || target.server == nil)
}

func (p *policies) admitLink(client, target *workload, link *ir.Link) {
	if link.Endpoint == nil {
		p.guests[target] = appendOnce(p.guests[target], client.name)
		return
	}
	for _, endpoint := range link.Target.Endpoints {
		// The further ports of an endpoint are declared at the same place.
		if endpoint.Pos == link.Endpoint.Pos {
			p.clients[endpoint] = appendOnce(p.clients[endpoint], client.name)
		}
	}
}

func (p *policies) writeFirewall(firewall *ir.Firewall) {
	names := p.guarded[firewall]
	if len(names) == 0 {
		if firewall.ID.Role == "" {
			p.diags.Warnf(firewall.Pos, codes.Unsupported, "the firewall %q guards no server, so it is left out", firewall.ID.Node).
				WithRemedy("Connect it to a server, or remove it.")
		}
		return
	}
	var rules y.List
	for _, rule := range firewall.Rules {
		if rule.Transport == ir.ICMP {
			if rule.ID.Node != "" && firewall.ID.Role == "" {
				p.diags.Warnf(rule.Pos, codes.Unsupported, "a NetworkPolicy cannot speak of ICMP; the cluster's network decides whether it passes").
					WithRemedy("Remove the rule, or accept the cluster's choice.")
			}
		} else if peers, admits := p.peers(rule); admits {
			rules = append(rules, ingressRule(peers, p.rulePorts(rule)))
		}
	}
	name := objectName(firewall.ID)
	p.writePolicy(object{from: firewall.ID, name: name, component: name}, names, rules)
}

// peers returns whom a rule admits; an empty list is everyone.
func (p *policies) peers(rule *ir.FirewallRule) (peers y.List, admits bool) {
	switch {
	case rule.FromFirewall != nil:
		return podPeers(p.guarded[rule.FromFirewall]), len(p.guarded[rule.FromFirewall]) > 0
	case rule.FromLoadBalancer != nil:
		// A Service keeps its client's address, or has a machine's: neither is known.
		return nil, true
	case p.isWorld(rule.FromCIDR):
		return nil, true
	case p.subnets[cidrKey(rule.FromCIDR)]:
		return p.applicationPeers(), true
	}
	text := p.text(rule.FromCIDR, nil, "the range of a firewall rule")
	if text == "" {
		return nil, false
	}
	prefix, err := netip.ParsePrefix(text)
	if address, notOne := netip.ParseAddr(text); notOne == nil {
		prefix, err = address.Prefix(address.BitLen())
	}
	if err != nil {
		p.diags.Errorf(rule.FromCIDR.From().Pos.Or(rule.Pos), codes.ManifestValue, "%q is not a range of addresses", text).
			WithRemedy("Write it in CIDR notation, such as 192.0.2.0/24.")
		return nil, false
	}
	peers = y.List{y.Pair("ipBlock", y.Pair("cidr", y.String(prefix.Masked().String())))}
	if isWholePrivateRange(prefix) {
		// Not every cluster's network matches Pods by their addresses.
		peers = append(peers, p.applicationPeers()...)
	}
	return peers, true
}

func isWholePrivateRange(prefix netip.Prefix) bool {
	return slices.Contains([]string{"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"}, prefix.String())
}

func (p *policies) rulePorts(rule *ir.FirewallRule) y.List {
	r := p.portRange(rule.Transport, rule.Port, rule.PortMax)
	switch {
	case rule.Transport != ir.AnyTransport:
		return y.List{r.policyPort()}
	case r.port > 0:
		return y.List{r.policyPort(), portRange{udp, r.port, r.last}.policyPort()}
	}
	return nil
}

// writeEndpoints writes what the firewalls do not say about a workload.
func (p *policies) writeEndpoints(w *workload) {
	var rules y.List
	switch {
	case w.server == nil && len(w.endpoints) == 0:
		return // Nothing is known of its ports, so they stay open.
	case w.server == nil:
		rules = p.exposureRules(w)
	case !slices.ContainsFunc(w.server.Ports, func(port *ir.Port) bool { return len(port.Firewalls) > 0 }):
		return
	case slices.ContainsFunc(w.server.Ports, func(port *ir.Port) bool { return port.Unfiltered }):
		// Policies add up, so one that admits all lifts the other ports' firewalls.
		rules = y.List{y.NewMap()}
	}
	for _, served := range w.endpoints {
		if clients := p.clients[served.source]; len(clients) > 0 {
			rules = append(rules, ingressRule(podPeers(clients), y.List{served.policyPort()}))
		}
	}
	if guests := p.guests[w]; len(guests) > 0 {
		rules = append(rules, ingressRule(podPeers(guests), nil))
	}
	if len(rules) > 0 || w.server == nil {
		p.writePolicy(object{from: w.id, name: w.name, component: w.name}, []string{w.name}, rules)
	}
}

// exposureRules open a container to those that are not its clients.
func (p *policies) exposureRules(w *workload) y.List {
	var rules y.List
	for _, served := range w.endpoints {
		switch exposure := served.source.Exposure; {
		case exposure == ir.ToWorld && served.port > 0:
			rules = append(rules, ingressRule(nil, y.List{served.policyPort()}))
		case exposure != ir.ToClients:
			rules = append(rules, ingressRule(p.applicationPeers(), y.List{served.policyPort()}))
		}
	}
	for _, port := range p.balanced[w] {
		rules = append(rules, ingressRule(nil, y.List{portRange{port.protocol, port.number, 0}.policyPort()}))
	}
	return rules
}

func (p *policies) writePolicy(o object, workloads []string, rules y.List) {
	o.apiVersion, o.kind = "networking.k8s.io/v1", "NetworkPolicy"
	spec := y.Pair("podSelector", podSelector(workloads)).Add("policyTypes", y.Flow(y.Strings("Ingress"))).AddNonEmpty("ingress", rules)
	p.write(o, y.Pair("spec", spec))
}

func ingressRule(peers, ports y.List) *y.Map {
	return y.NewMap().AddNonEmpty("from", peers).AddNonEmpty("ports", ports)
}

func (r portRange) policyPort() y.Value {
	item := y.Pair("protocol", y.String(r.protocol))
	if r.port > 0 {
		item.Add("port", y.Int(r.port))
	}
	if r.last > 0 {
		item.Add("endPort", y.Int(r.last))
	}
	return y.Flow(item)
}

func podSelector(workloads []string) *y.Map {
	if len(workloads) == 1 {
		return y.Pair("matchLabels", selector(workloads[0]))
	}
	among := y.Pair("key", y.String(nameLabel)).Add("operator", y.String("In")).Add("values", y.Flow(y.Strings(workloads...)))
	return y.Pair("matchLabels", y.Pair(managedByLabel, y.String(manager))).Add("matchExpressions", y.List{among})
}

func podPeers(workloads []string) y.List {
	return y.List{y.Pair("podSelector", podSelector(workloads))}
}

// applicationPeers stands for a private network: all Pods of the application.
func (e *emitter) applicationPeers() y.List {
	return y.List{y.Pair("podSelector", y.Pair("matchLabels", y.Pair(instanceLabel, y.String(e.application))))}
}
