package heat

import (
	"github.com/tosca-translate/tosca-translate/backends/internal/neutron"
	"github.com/tosca-translate/tosca-translate/internal/model/inventory"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Heat's schemas allow all of these updates. Neutron refuses them, or the
// servers do not survive them. A refusal's While has only a resource's own name,
// which the inventory completes.

const renameServer = "Undo the edit, or rename the server and its ports, so that new ones are created."

func networkRefusals() []inventory.Refusal {
	var refusals []inventory.Refusal
	for _, attribute := range [...]string{"network_type", "physical_network", "segmentation_id"} {
		refusals = append(refusals, inventory.Refusal{
			Field: "value_specs.provider:" + attribute, Instead: neutron.RenameNetwork,
			Reason: "Neutron does not move a network that is in use to another segment.",
		})
	}
	return refusals
}

func (s *scope) subnetRefusals(subnet *ir.Subnet) []inventory.Refusal {
	refusals := []inventory.Refusal{{
		Instead: neutron.RenameNetwork,
		Reason:  "Heat cannot replace a subnet: the new range must not overlap the old, and running servers would keep their old addresses.",
	}}
	settings := s.networks.Subnets[subnet]
	if !settings.NoGateway {
		refusals = append(refusals, neutron.NewGateway("gateway_ip"))
	}
	if s.networks.Routed(subnet) {
		refusals = append(refusals, inventory.Refusal{
			Field: "gateway_ip", When: inventory.Before, Instead: neutron.RenameNetwork,
			Reason: "Heat would change the subnet's gateway while its router still holds it.",
		})
	}
	if len(settings.Pools) == 0 {
		refusals = append(refusals, inventory.Refusal{
			Field: "allocation_pools", When: inventory.After,
			Reason:  "Heat would leave the subnet without any pool, so that no new port gets an address.",
			Instead: "Give the network a start_ip and an end_ip.",
		})
	}
	return refusals
}

func (s *scope) routerRefusals(r *ir.Router) []inventory.Refusal {
	for _, subnet := range r.Subnets {
		if s.networks.Published(subnet) {
			return []inventory.Refusal{{
				Field:   "external_gateway_info",
				Reason:  "Neutron keeps a router on its external network while floating IPs use it.",
				Instead: "Deploy once without the public addresses, or deploy a new stack.",
			}}
		}
	}
	return nil
}

func (s *scope) portRefusals(p *ir.Port, port *resource) []inventory.Refusal {
	var refusals []inventory.Refusal
	if !p.Unfiltered {
		refusals = append(refusals, neutron.FilterAgain("port_security_enabled", inventory.Key{Name: port.name}))
	}
	if p.Server == nil {
		return refusals
	}
	var server inventory.Key
	if p.Server.Group == p.Group {
		server.Name = s.name(labelOf(p.Server))
	}
	address := inventory.Refusal{Field: "fixed_ips", While: server, Instead: renameServer, Reason: "A running server does not notice a new address, and is cut off."}
	if s.networks.Floats(p) {
		address.While, address.Reason = inventory.Key{}, "The floating IP would still point to the port's old address."
	}
	return append(refusals, address, inventory.Refusal{
		Field: "binding:vnic_type", Instead: renameServer,
		Reason: "A port keeps its type of interface while it is bound to a server.",
	})
}

func (r *resource) serverRefusals() []inventory.Refusal {
	return []inventory.Refusal{{
		Field: "networks", While: inventory.Key{Name: r.name}, Instead: renameServer,
		Reason: "Heat would swap the interfaces of the running server, which sets up only those of its first boot.",
	}}
}
