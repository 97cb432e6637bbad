package nfv

import (
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

func (r *rewriter) rewriteLink(n *model.Node) {
	checkProtocols(r.property(n, "connectivity_type").at("layer_protocols").all())
	r.property(n, "connectivity_type").describes("flow_pattern")
	for _, protocol := range r.property(n, "vl_profile").at("virtual_link_protocol_data").all() {
		protocol.describes("associated_layer_protocol")
		l2 := protocol.at("l2_protocol_data")
		set(&n.Properties, "network_name", l2.at("name").take())
		for _, name := range [...]string{"network_type", "segmentation_id", "physical_network"} {
			set(&n.Properties, name, l2.at(name).take())
		}
		if l3 := protocol.at("l3_protocol_data"); l3 != nil {
			extend(&n.Properties, "subnets", subnetOf(l3))
		}
	}
	if n.Properties.Get("subnets") == nil {
		// A name without a range would mean a network that exists.
		extend(&n.Properties, "subnets", record(n.Pos))
	}
}

// checkProtocols leaves unread, and so to be reported, the layers that a cloud's network does not carry.
func checkProtocols(protocols []*field) {
	for _, protocol := range protocols {
		protocol.takeIf("ethernet", "ipv4", "ipv6")
	}
}

func subnetOf(l3 *field) ir.Expr {
	pools := &ir.List{Origin: ir.Origin{Pos: l3.pos()}}
	for _, pool := range l3.at("ip_allocation_pools").all() {
		pools.Items = append(pools.Items, record(pool.pos(),
			ir.Binding{Name: "start", Value: pool.at("start_ip_address").take()},
			ir.Binding{Name: "end", Value: pool.at("end_ip_address").take()}))
	}
	l3.at("ipv6_address_mode").takeIf("dhcpv6-stateful")
	return record(l3.pos(),
		ir.Binding{Name: "subnet_name", Value: l3.at("name").take()},
		ir.Binding{Name: "cidr", Value: l3.at("cidr").take()},
		ir.Binding{Name: "ip_version", Value: textAt(l3.pos(), strings.TrimPrefix(l3.at("ip_version").text(), "ipv"))},
		ir.Binding{Name: "gateway_ip", Value: l3.at("gateway_ip").take()},
		ir.Binding{Name: "dhcp_enabled", Value: l3.at("dhcp_enabled").take()},
		ir.Binding{Name: "allocation_pools", Value: pools})
}

func (r *rewriter) rewritePoint(n *model.Node) {
	r.readAddresses(n)
	r.linkOutside(n)
	set(&n.Properties, "admit_network", boolAt(n.Pos, true))
	if nic := n.Properties.Get("vnic_type"); nic != nil && ir.Same(nic.Expr, &ir.String{Value: "virtio"}) {
		// That is the device which a normal port is to its guest.
		set(&n.Properties, "vnic_type", textAt(nic.Pos, "normal"))
	}
}

// linkOutside puts a connection point that has no link on a network that the
// deployer names: it is one of the VNF's external connection points.
func (r *rewriter) linkOutside(n *model.Node) {
	n.Relationships = slices.DeleteFunc(n.Relationships, func(rel *model.Relationship) bool { return rel.Target == nil && rel.Name == "virtual_link" })
	if slices.ContainsFunc(n.Relationships, func(rel *model.Relationship) bool { return rel.Name == "virtual_link" }) {
		return
	}
	network := r.addNode(&model.Node{
		Name: n.Name + "_network", Pos: n.Pos, Document: n.Document, Directives: []string{"select"},
		Type: &model.Type{Kind: model.NodeType, Name: networkType, Canonical: networkType, Document: n.Document},
	})
	n.Relationships = append(n.Relationships, &model.Relationship{Name: "virtual_link", Pos: n.Pos, Source: n, Target: network})
}

// readAddresses reads what all connection points have.
func (r *rewriter) readAddresses(n *model.Node) {
	describes(&n.Properties, "role", "layer_protocol")
	r.property(n, "trunk_mode")
	layers := r.property(n, "layer_protocols").all()
	checkProtocols(layers)
	versions := slices.DeleteFunc(slices.Clone(layers), func(layer *field) bool { return !layer.read || layer.text() == "ethernet" })
	if len(versions) > 0 {
		set(&n.Properties, "ip_version", textAt(versions[0].pos(), strings.TrimPrefix(versions[0].text(), "ipv")))
		for _, other := range versions[1:] {
			// A port has one address.
			other.read = false
		}
	}
	for _, protocol := range r.property(n, "protocol").all() {
		protocol.describes("associated_layer_protocol")
		for _, address := range protocol.at("address_data").all() {
			address.describes("address_type")
			address.at("l2_address_data").describes("mac_address_assignment")
			r.readIPAddress(n, address.at("l3_address_data"))
		}
	}
}

func (r *rewriter) readIPAddress(n *model.Node, l3 *field) {
	l3.describes("ip_address_assignment", "ip_address_assignment_subtype", "ip_address_type")
	l3.at("number_of_ip_address").takeIf("1")
	if floating := l3.at("floating_ip_activated"); floating.text() == "true" {
		set(&n.Properties, "floating_ip", boolAt(floating.pos(), true))
	}
	fixed := l3.at("fixed_ip_address")
	if fixed == nil || n.Properties.Get("ip_address") != nil {
		return
	}
	if bindings := r.related(n, vdu); len(bindings) > 0 && r.mayHaveSeveral(bindings[0].Target) {
		index := &model.NodeIndex{Origin: ir.Origin{Pos: fixed.pos()}, Node: n}
		if address, err := ir.Apply(index.Origin, ir.Lookup, fixed.expr, index); err == nil {
			fixed.take()
			set(&n.Properties, "ip_address", address)
		}
		return
	}
	set(&n.Properties, "ip_address", fixed.first().take())
}

// rewriteVirtualIP makes a port that only reserves the address. The ports that
// share it must be able to send from an address that is not theirs.
func (r *rewriter) rewriteVirtualIP(n *model.Node) {
	r.readAddresses(n)
	describes(&n.Properties, "vip_function")
	r.property(n, "dedicated_ip_address").takeIf("true")
	targets := r.related(n, point)
	for _, rel := range targets {
		set(&rel.Target.Properties, "port_security_enabled", boolAt(rel.Pos, false))
		r.diags.Warnf(rel.Pos, codes.OpenPorts, "%q may take over the virtual address %q, so its traffic is not filtered", rel.Target.Name, n.Name).
			WithRemedy("Filter inside the VDU, or after deployment replace this by an allowed address pair.")
	}
	if len(targets) > 0 && len(r.related(n, virtualLink)) == 0 {
		for _, rel := range targets[0].Target.Relationships {
			if rel.Name == "virtual_link" {
				n.Relationships = append(n.Relationships, &model.Relationship{Name: rel.Name, Pos: n.Pos, Source: n, Target: rel.Target})
			}
		}
	}
	r.linkOutside(n)
}

// rewriteExternalPoint routes the links that the point joins.
func (r *rewriter) rewriteExternalPoint(n *model.Node) {
	describes(&n.Properties, "role", "layer_protocols")
	n.Relationships = slices.DeleteFunc(n.Relationships, func(rel *model.Relationship) bool { return rel.Target == nil })
	for _, rel := range r.related(n, virtualLink) {
		set(&rel.Target.Properties, "routed", boolAt(rel.Pos, true))
	}
	for _, protocol := range r.property(n, "protocol").all() {
		protocol.describes("associated_layer_protocol")
	}
}
