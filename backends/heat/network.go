package heat

import (
	"fmt"

	"github.com/tosca-translate/tosca-translate/backends/internal/neutron"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/inventory"
	"github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// segment is a subnet, or an existing network whose subnets are not known.
type segment struct {
	network *ir.Network
	subnet  *ir.Subnet
}

func (s *scope) network(n *ir.Network) {
	specs := yamlout.NewMap().
		Add("provider:network_type", s.optionalText(neutron.Segment(n))).
		Add("provider:physical_network", s.optionalText(n.PhysicalNetwork)).
		Add("provider:segmentation_id", s.optional(n.SegmentID))
	if specs.Len() > 0 {
		s.diags.Warnf(n.Pos, codes.HeatAdminOnly, "network %q sets provider attributes, which by default only an administrator may do", n.ID.Node).
			WithRemedy("Deploy as an administrator, or leave out the network's type, segmentation id and physical network.")
	}
	specs.Add("mtu", s.optional(n.MTU))
	s.create(n, "OS::Neutron::Net", yamlout.NewMap().Add("name", s.optionalText(n.Name)).AddNonEmpty("value_specs", specs)).refusals = networkRefusals
}

func (s *scope) subnet(n *ir.Subnet) {
	properties := yamlout.NewMap().
		Add("name", s.optionalText(n.Name)).
		Add("network", s.id(n.Network)).
		Add("cidr", s.formatted(s.markRequired(n.CIDR), cidrFormat))
	if n.IPv6 {
		properties.Add("ip_version", yamlout.Int(6))
	}
	if mode := yamlout.String(neutron.IPv6Mode(n)); mode != "" {
		properties.Add("ipv6_address_mode", mode).Add("ipv6_ra_mode", mode)
	}
	settings := s.networks.Subnets[n]
	gateway := s.formatted(s.present(n.Gateway), addressFormat)
	if settings.NoGateway {
		gateway = yamlout.String("") // Heat sends this as null.
	}
	var pools yamlout.List
	for _, pool := range settings.Pools {
		pools = append(pools, yamlout.Pair("start", s.formatted(s.markRequired(pool.Start), addressFormat)).
			Add("end", s.formatted(s.markRequired(pool.End), addressFormat)))
	}
	s.create(n, "OS::Neutron::Subnet", properties.
		Add("gateway_ip", gateway).
		AddNonEmpty("allocation_pools", pools).
		Add("enable_dhcp", s.optional(n.DHCP)).
		Add("dns_nameservers", s.optional(settings.Nameservers))).refusals = func() []inventory.Refusal { return s.subnetRefusals(n) }
}

func (s *scope) router(r *ir.Router) {
	s.create(r, "OS::Neutron::Router", yamlout.NewMap().
		Add("name", s.optionalText(r.Name)).
		Add("external_gateway_info", yamlout.Pair("network", s.externalNetwork(r.ExternalNetwork)))).refusals = func() []inventory.Refusal { return s.routerRefusals(r) }
	s.routerInterfaces(r)
}

func (s *scope) routerInterfaces(r *ir.Router) {
	for _, subnet := range r.Subnets {
		if !r.Group.Contains(subnet.Group) {
			s.diags.Errorf(r.Pos, codes.UnsupportedScaling, "each instance of router %q would take the one gateway of subnet %q", r.ID.Node, subnet.ID.Node).
				WithRemedy("Scale the subnet with the router, or neither.")
			continue
		}
		for _, home := range s.within(subnet.Group) {
			joint := home.add(interfaceOf(subnet), r.Pos, "OS::Neutron::RouterInterface",
				yamlout.Pair("router", home.id(r)).Add("subnet", home.id(subnet)))
			joint.refusals = func() []inventory.Refusal {
				return []inventory.Refusal{neutron.OtherRouter("router", inventory.Key{Name: home.name(labelOf(subnet))})}
			}
		}
	}
}

func interfaceOf(subnet *ir.Subnet) label { return labelOf(subnet, "router_interface") }

// afterRouter makes r wait until the subnet, which may be nil, is attached to its router.
func (s *scope) afterRouter(r *resource, subnet *ir.Subnet) {
	if s.networks.Routed(subnet) {
		s.after(r, subnet.Group, interfaceOf(subnet))
	}
}

func (s *scope) externalNetwork(own ir.Expr) yamlout.Value {
	switch {
	case own != nil:
		return s.requiredText(own)
	case s.cloud.ExternalNetwork.IsSet():
		return yamlout.String(s.cloud.ExternalNetwork.Value)
	}
	return s.ask(ir.ID{}, "external_network", stringType, "neutron.network", "The cloud's external network, for routers and public addresses.")
}

func (s *scope) port(p *ir.Port) {
	address := yamlout.NewMap()
	if p.Subnet != nil {
		address.Add("subnet", s.id(p.Subnet))
	}
	address.Add("ip_address", s.formatted(s.present(p.Address), addressFormat))
	properties := yamlout.NewMap().Add("name", s.optionalText(p.Name)).Add("network", s.id(p.Network))
	if address.Len() > 0 {
		properties.Add("fixed_ips", yamlout.List{address})
	}
	properties.AddNonEmpty("security_groups", s.securityGroups(p))
	pairs := yamlout.ListOf(p.SharedAddresses, func(shared ir.Expr) *yamlout.Map { return yamlout.Pair("ip_address", s.requiredText(shared)) })
	properties.AddNonEmpty("allowed_address_pairs", pairs)
	if p.Unfiltered {
		// Without the empty list, an update would ask for the default group.
		properties.Add("security_groups", yamlout.List{}).Add("port_security_enabled", yamlout.Bool(false))
	}
	port := s.create(p, "OS::Neutron::Port", properties.
		Add("mac_address", s.formatted(s.present(p.MAC), macFormat)).
		Add("binding:vnic_type", s.optionalText(neutron.NICType(p))))
	port.refusals = func() []inventory.Refusal { return s.portRefusals(p, port) }
}

func (s *scope) publicAddress(a *ir.PublicAddress) {
	defer s.dnsRecords(a)
	properties := yamlout.Pair("floating_network", s.externalNetwork(a.ExternalNetwork))
	address := s.create(a, "OS::Neutron::FloatingIP", properties)
	if a.Port != nil {
		properties.Add("port_id", s.strictID(a.Port))
		s.afterRouter(address, a.Port.Subnet)
	}
}

// subnetID asks for the subnet where the template does not know it.
func (s *scope) subnetID(on segment) yamlout.Value {
	if on.subnet != nil {
		return s.id(on.subnet)
	}
	return s.ask(on.network.ID, "subnet_id", stringType, "neutron.subnet",
		fmt.Sprintf("The subnet of the existing network %s that servers and load balancers use.", on.network.ID))
}

// subnetRange returns the subnet's CIDR, or asks for it.
func (s *scope) subnetRange(on segment) yamlout.Value {
	if on.subnet != nil && on.subnet.CIDR != nil && (on.subnet.Group == nil || ir.IsLiteral(on.subnet.CIDR)) {
		return s.text(on.subnet.CIDR)
	}
	return s.ask(on.network.ID, "subnet_cidr", stringType, cidrFormat,
		fmt.Sprintf("The range of addresses on the network %s, from which its clients and load balancers connect.", on.network.ID))
}
