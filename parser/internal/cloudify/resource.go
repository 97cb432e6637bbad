package cloudify

import (
	"cmp"
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/internal/lazy"
	"github.com/tosca-translate/tosca-translate/ir"
)

// identify gathers a node's settings, and finds out which resource it stands for.
func (r *rewriter) identify(n *node) {
	if n.kind == other {
		return
	}
	// These say how a manager logs in to the cloud and to its agent.
	for _, name := range [...]string{"openstack_config", "client_config", "agent_config", "cloudify_agent", "install_agent"} {
		n.take(name)
	}
	n.settings = r.part(n, nil)
	if n.kind == unmapped {
		r.diags.Lossf(n.Pos, codes.PluginOperation, "only Cloudify can create node %q of type %s", n.Name, n.Type.Name).
			WithRemedy("Map the type under types: in the site file, or create the resource by hand.")
		n.gone = true
		return
	}
	n.settings.merge(n.take(shapes[n.kind].settings)).merge(n.take("resource_config"))
	if create := creation(n.Node); n.kind != host && n.kind != fileSystem {
		if runs := implementationOf(create); runs.text == "" || isPluginTask(runs.text) {
			n.settings.merge(takeInput(create, "resource_config")).merge(takeInput(create, "args"))
		}
	}
	if n.kind == volume {
		_, n.boots = r.flag(n, "boot")
	}
	_, n.external = r.flag(n, "use_external_resource")
	if pos, on := r.flag(n, "create_if_missing"); on && n.external {
		r.diags.Warnf(pos, codes.Unsupported, "no target can create %q only if it is missing, so it must exist", n.Name).
			WithRemedy("Create it first, or set use_external_resource to false.")
	}
	id := n.take("resource_id")
	if n.name = cmp.Or(n.settings.take("name", "display_name"), id); n.external {
		n.name = cmp.Or(n.settings.take("id"), id, n.name)
	}
	if n.name != nil {
		r.named[resourceName{n.kind, key(n.name)}] = n
	}
	if n.external && slices.Contains([]kind{server, host, port, router, floatingIP, securityGroup, serverGroup}, n.kind) {
		r.diags.Lossf(n.Pos, codes.Unsupported, "%q is a %s that exists already, which the output cannot refer to", n.Name, n.kind).
			WithRemedy("Set use_external_resource to false to have one created.")
		n.gone, n.settings = true, r.part(n, nil)
	}
}

func (r *rewriter) rewriteResource(n *node) {
	if n.gone || n.kind == other {
		return
	}
	if n.external && n.kind != fileSystem {
		r.useExternal(n)
		return
	}
	if n.kind != network && n.kind != subnet && n.kind != floatingIP {
		set(&n.Properties, "name", n.name)
	}
	switch n.kind {
	case server, host:
		r.rewriteServer(n)
	case port:
		r.rewritePort(n)
	case network:
		set(&n.Properties, "network_name", n.name)
		n.settings.move("network_type", "provider:network_type", "provider_network_type")
		n.settings.move("segmentation_id", "provider:segmentation_id", "provider_segmentation_id")
		n.settings.move("physical_network", "provider:physical_network", "provider_physical_network")
	case subnet:
		r.rewriteSubnet(n)
	case router:
		gateway := r.part(n, n.settings.take("external_gateway_info"))
		r.setExternalNetwork(n, cmp.Or(gateway.take("network_name", "network_id"), n.take("external_network")))
		n.take("default_to_managers_external_network")
		gateway.reportRest()
	case floatingIP:
		r.setExternalNetwork(n, n.settings.take("floating_network_name", "floating_network_id"))
		if id := n.settings.take("port_id"); id != nil && r.need(n, id, port) != nil {
			join(r.referred(id, port), n, id.From().Pos)
		}
	case securityGroup:
		r.rewriteSecurityGroup(n)
	case securityRule:
		r.rewriteRuleNode(n)
	case volume:
		r.rewriteVolume(n)
	case keyPair:
		r.rewriteKeyPair(n)
	case serverGroup:
		r.placement(n)
		n.gone = true
	}
}

// uuid matches an id, where the plugin takes a name or an id.
var uuid = lazy.Regexp(`^(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)

// isName reports whether a name or id is, as far as is known now, a name.
func isName(e ir.Expr) (name, known bool) {
	bound, _, _ := ir.Bind(e)
	text, known := ir.Text(bound)
	return !uuid().MatchString(text), known
}

func useNetwork(n *node, byID bool) {
	n.Directives = append(n.Directives, "select")
	if name, known := isName(n.name); known && !name || !known && byID {
		set(&n.Properties, "network_id", n.name)
	} else {
		set(&n.Properties, "network_name", n.name)
	}
}

// useExternal has a node stand for a resource that exists, which its settings only describe.
func (r *rewriter) useExternal(n *node) {
	if n.kind == subnet {
		r.joinNetwork(n, n.settings.take("network_id"), true)
	}
	n.settings = r.part(n, nil)
	if n.kind == network {
		useNetwork(n, false)
		return
	}
	n.Directives = append(n.Directives, "select")
	switch name, known := isName(n.name); {
	case n.kind == keyPair:
		n.take("private_key_path")
		set(&n.Properties, "name", n.name)
	case n.kind == securityRule:
		n.gone = true
	case known && name:
		// Targets find these by id, so lowering asks for that.
	case n.kind == volume:
		set(&n.Properties, "volume_id", n.name)
	case n.kind == subnet:
		set(&n.Properties, "subnet_id", n.name)
	}
	if n.kind == volume {
		setDevice(n)
	}
}

func (r *rewriter) setExternalNetwork(n *node, e ir.Expr) {
	if target := r.referred(e, network); target != nil && target.external {
		e = target.name
	}
	set(&n.Properties, "external_network", e)
}

func (r *rewriter) rewriteSubnet(n *node) {
	s := n.settings
	set(&n.Properties, "subnet_name", n.name)
	r.joinNetwork(n, s.take("network_id"), true)
	for _, name := range [...]string{"cidr", "ip_version", "gateway_ip", "dns_nameservers"} {
		s.move(name)
	}
	s.move("dhcp_enabled", "enable_dhcp", "is_dhcp_enabled")
	if pools := s.take("allocation_pools"); pools != nil {
		set(&n.Properties, "allocation_pools", &ir.List{Origin: *pools.From(), Items: r.items(n, pools)})
	}
}

func (r *rewriter) rewritePort(n *node) {
	s := n.settings
	r.joinNetwork(n, s.take("network_id"), true)
	s.move("mac_address")
	s.move("vnic_type", "binding:vnic_type", "binding_vnic_type")
	s.move("port_security_enabled", "is_port_security_enabled")
	r.joinSecurityGroups(n)
	set(&n.Properties, "ip_address", n.take("fixed_ip"))
	addresses := s.take("fixed_ips")
	list, isWritten := addresses.(*ir.List)
	if !isWritten {
		set(&n.Properties, "fixed_ips", addresses)
		return
	}
	first := r.part(n, list.Items[0])
	first.move("ip_address")
	r.joinTo(n, first.take("subnet_id"), subnet)
	first.reportRest()
	if len(list.Items) > 1 {
		r.diags.Lossf(list.Items[1].From().Pos, codes.Unsupported, "port %q gets only its first address", n.Name).WithRemedy("Write one port for each address.")
	}
}
