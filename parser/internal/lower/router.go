package lower

import (
	"net/netip"
	"slices"

	"github.com/tosca-translate/tosca-translate/ir"
)

// defineRouters connects to the outside each new subnet that needs it: for a
// public address, for scripts that install packages, or to reach another subnet.
func (l *lowerer) defineRouters() {
	needed := map[*ir.Subnet]bool{}
	for _, n := range l.nodes {
		if balancer, ok := n.main.(*ir.LoadBalancer); ok && balancer.Public {
			needed[balancer.Subnet] = true
		}
		if n.public != nil && n.public.Port != nil {
			needed[n.public.Port.Subnet] = true
		}
		if network, ok := n.main.(*ir.Network); ok && l.flag(take(&n.src.Properties, "routed"), "whether a network has a router", false) {
			for _, subnet := range network.Subnets {
				needed[subnet] = true
			}
		}
		if n.machine == nil {
			continue
		}
		home := n.out.Server.Ports[0].Subnet
		if n.role == roleContainer || n.out.Server.UserData != nil {
			needed[home] = true
		}
		for _, k := range n.links {
			if k.target.out.Server != nil && k.out.Kind == ir.ConnectsTo && !onNetwork(n.out.Server, k.dialledPort().Network) {
				needed[home], needed[k.dialledPort().Subnet] = true, true
			}
		}
	}
	// A script that is given an address on another network will dial it.
	for reader, attributes := range l.reads {
		server, ok := reader.(*ir.Server)
		for _, attribute := range attributes {
			if port, isPort := attribute.Resource.(*ir.Port); ok && isPort && attribute.Name == ir.AttrAddress && !onNetwork(server, port.Network) {
				needed[server.Ports[0].Subnet], needed[port.Subnet] = true, true
			}
		}
	}
	for _, operation := range l.scripts {
		needed[operation.Server.Ports[0].Subnet] = true
	}
	var subnets []*ir.Subnet
	l.eachResource(func(resource ir.Resource) {
		switch resource := resource.(type) {
		case *ir.Router:
			for _, subnet := range resource.Subnets {
				delete(needed, subnet)
			}
		case *ir.Subnet:
			subnets = append(subnets, resource)
		}
	})
	l.route(slices.DeleteFunc(subnets, func(subnet *ir.Subnet) bool { return !needed[subnet] || subnet.Existing != nil }))
}

func onNetwork(server *ir.Server, network *ir.Network) bool {
	return slices.ContainsFunc(server.Ports, func(port *ir.Port) bool { return port.Network == network })
}

func (l *lowerer) eachResource(visit func(ir.Resource)) {
	for _, n := range l.nodes {
		for _, resource := range n.out.Resources {
			visit(resource)
		}
	}
	for _, resource := range l.shared {
		visit(resource)
	}
}

// route puts the subnets on one router. A router refuses ranges that overlap,
// so each such subnet, and each that is multiplied, gets its own.
func (l *lowerer) route(subnets []*ir.Subnet) {
	overlapping := overlaps(subnets)
	common := &ir.Router{Meta: ir.Meta{ID: ir.ID{Role: "router"}, Pos: l.src.Pos}}
	for _, subnet := range subnets {
		if subnet.Node == nil || !overlapping[subnet] && subnet.Group == nil {
			common.Subnets = append(common.Subnets, subnet)
			continue
		}
		meta := subnet.Meta
		meta.ID.Role, meta.DependsOn = "router", nil
		subnet.Node.Resources = append(subnet.Node.Resources, &ir.Router{Meta: meta, Subnets: []*ir.Subnet{subnet}})
	}
	if len(common.Subnets) > 0 {
		l.shared = append(l.shared, common)
	}
}

// overlaps sorts the ranges, in which order one that holds others comes just before them.
func overlaps(subnets []*ir.Subnet) map[*ir.Subnet]bool {
	type span struct {
		prefix netip.Prefix
		subnet *ir.Subnet
	}
	var spans []span
	for _, subnet := range subnets {
		if prefix, ok := prefixOf(subnet); ok {
			spans = append(spans, span{prefix.Masked(), subnet})
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return a.prefix.Compare(b.prefix) })
	found := map[*ir.Subnet]bool{}
	var outer span
	for _, s := range spans {
		if outer.prefix.Overlaps(s.prefix) {
			found[outer.subnet], found[s.subnet] = true, true
		} else {
			outer = s
		}
	}
	return found
}
