//go:build acceptance

package terraform

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/backends/terraform"
	"github.com/tosca-translate/tosca-translate/ir"
)

// emit translates a template into a new folder. Loss is allowed: what remains must be valid too.
func emit(t *testing.T, backend terraform.Backend, template *ir.Template) string {
	t.Helper()
	result, diags := backend.Emit(template, backends.Options{})
	if result == nil {
		t.Fatal(diags)
	}
	folder := t.TempDir()
	for _, file := range result.Files {
		if err := os.WriteFile(filepath.Join(folder, file.Path), file.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func text(value string) ir.Expr  { return &ir.String{Value: value} }
func number(value int64) ir.Expr { return &ir.Int{Value: value} }
func list(items ...ir.Expr) ir.Expr {
	return &ir.List{Items: items}
}

// design builds IR by hand, to reach what no golden source does.
type design struct{ *ir.Template }

func newDesign(inputs ...*ir.Input) design {
	return design{&ir.Template{Name: "design", Inputs: inputs}}
}

func add[R ir.Resource](d design, name string, group *ir.Group, resource R) R {
	node := &ir.Node{Name: name, Group: group, Resources: []ir.Resource{resource}}
	*resource.Info() = ir.Meta{ID: ir.ID{Node: name}, Node: node, Group: group}
	d.Nodes, d.Resources = append(d.Nodes, node), append(d.Resources, resource)
	return resource
}

func (d design) group(name string, parent *ir.Group, count int64) *ir.Group {
	group := &ir.Group{ID: ir.ID{Node: name, Role: "group"}, Parent: parent, Count: number(count)}
	d.Groups = append(d.Groups, group)
	return group
}

func (d design) subnet(name, cidr string) *ir.Subnet {
	return d.subnetOn(add(d, name, nil, &ir.Network{}), name+"_range", cidr)
}

func (d design) subnetOn(network *ir.Network, name, cidr string) *ir.Subnet {
	subnet := add(d, name, nil, &ir.Subnet{Network: network, CIDR: text(cidr)})
	network.Subnets = append(network.Subnets, subnet)
	return subnet
}

func (d design) server(name string, group *ir.Group, subnets ...*ir.Subnet) *ir.Server {
	server := add(d, name, group, &ir.Server{})
	server.Node.Server = server
	for _, subnet := range subnets {
		server.Ports = append(server.Ports, add(d, name+"_on_"+subnet.ID.Node, group, &ir.Port{Network: subnet.Network, Subnet: subnet, Server: server}))
	}
	return server
}

func (d design) install(server *ir.Server, script string, inputs ...ir.Binding) {
	node := add(d, server.ID.Node+"_app", server.Group, &ir.Software{Server: server}).Node
	node.Server, node.Host = server, server.Node
	node.Links = []*ir.Link{{Name: "host", Kind: ir.HostedOn, Source: node, Target: server.Node}}
	file := &ir.File{Path: node.Name + ".sh", Data: []byte(script)}
	node.Operations = []*ir.Operation{{Name: ir.OpCreate, Node: node, Server: server, Runner: ir.Shell, Script: file, Inputs: inputs}}
}

func (d design) report(name string, value ir.Expr) {
	d.Outputs = append(d.Outputs, &ir.Output{Name: name, Value: value})
}

// everything has each kind of resource, with each of its fields set somewhere.
func everything() *ir.Template {
	d := newDesign()
	near, far := d.subnet("near", "10.1.0.0/24"), d.subnet("far", "172.16.0.0/12")
	near.Gateway, near.DHCP, near.Nameservers = text("10.1.0.1"), &ir.Bool{Value: true}, list(text("192.0.2.53"))
	near.Pools = []ir.AddressRange{{Start: text("10.1.0.50"), End: text("10.1.0.99")}, {Start: text("10.1.0.150"), End: text("10.1.0.199")}}
	far.Network.SegmentType, far.Network.SegmentID, far.Network.PhysicalNetwork = text("vlan"), number(7), text("physnet1")
	second, six := d.subnetOn(near.Network, "second", "10.1.1.0/24"), d.subnetOn(near.Network, "six", "2001:db8::/64")
	six.IPv6 = true
	add(d, "router", nil, &ir.Router{Name: text("way out"), ExternalNetwork: text("public"), Subnets: []*ir.Subnet{near, second, far}})

	cell := d.group("cell", nil, 2)
	head, worker := d.server("head", cell, near, far), d.server("worker", d.group("crew", cell, 2), second)
	lone := d.server("lone", nil, far, six)
	d.equip(head, lone)
	d.guard(head, worker, lone)
	d.install(head, "#!/bin/sh\n",
		ir.Binding{Name: "CREW", Value: &ir.Attribute{Resource: worker.Ports[0], Name: ir.AttrAddress}},
		ir.Binding{Name: "DISK", Value: &ir.Attribute{Resource: head.Attachments[0], Name: ir.AttrDevice}},
		ir.Binding{Name: "NAME", Value: &ir.Attribute{Resource: head, Name: ir.AttrName}})
	for _, resource := range d.Resources {
		for _, name := range attributesOf(resource) {
			d.report(resource.Info().ID.Node+"_"+string(name), &ir.Attribute{Resource: resource, Name: name})
		}
	}
	return d.Template
}

func attributesOf(resource ir.Resource) []ir.AttributeName {
	switch resource.(type) {
	case *ir.Server, *ir.Volume, *ir.Bucket, *ir.Network:
		return []ir.AttributeName{ir.AttrID, ir.AttrName}
	case *ir.Port:
		return []ir.AttributeName{ir.AttrID, ir.AttrAddress, ir.AttrMAC}
	case *ir.PublicAddress, *ir.LoadBalancer:
		return []ir.AttributeName{ir.AttrID, ir.AttrAddress}
	case *ir.Attachment:
		return []ir.AttributeName{ir.AttrID, ir.AttrDevice}
	}
	return []ir.AttributeName{ir.AttrID}
}

// equip adds keys, disks, addresses and placement.
func (d design) equip(head, lone *ir.Server) {
	head.KeyPair = add(d, "key", nil, &ir.KeyPair{PublicKey: text("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA")})
	head.UserData, head.ConfigDrive, head.Zone = text("#!/bin/sh\necho first\n"), true, text("nova")
	head.Metadata = &ir.Map{Entries: []ir.Binding{{Name: "cell", Value: &ir.Index{Group: head.Group}}}}
	disk := add(d, "disk", head.Group, &ir.Volume{GiB: number(5), Class: text("gp2"), Snapshot: text("snap-1")})
	head.Attachments = []*ir.Attachment{add(d, "mount", head.Group, &ir.Attachment{Volume: disk, Server: head, MountPath: text("/srv"), Device: text("/dev/vdb")})}
	head.Ports[1].Unfiltered, head.Ports[1].NICType = true, text("direct")
	add(d, "address", head.Group, &ir.PublicAddress{Port: head.Ports[0]})
	add(d, "spare", nil, &ir.PublicAddress{ExternalNetwork: text("other")})
	add(d, "bucket", head.Group, &ir.Bucket{Name: text("cell-data"), MaxBytes: number(1 << 30)})

	lone.Flavor, lone.KeyName, lone.UserData = text("m1.small"), text("ops"), text("#cloud-config\n{}\n")
	lone.BootVolume = add(d, "root", nil, &ir.Volume{GiB: number(20), Image: text("golden image")})
	lone.Ports[0].Address, lone.Ports[0].MAC = text("172.16.0.9"), text("fa:16:3e:00:00:01")
	old := add(d, "old", nil, &ir.Volume{Existing: text("vol-1")})
	lone.Attachments = []*ir.Attachment{add(d, "reuse", nil, &ir.Attachment{Volume: old, Server: lone})}
	head.Placements = []*ir.Placement{add(d, "apart", nil, &ir.Placement{Apart: true, Soft: true, Servers: []*ir.Server{head}})}
	lone.Placements = []*ir.Placement{add(d, "close", nil, &ir.Placement{Servers: []*ir.Server{lone}})}
}

// guard adds firewalls and load balancers.
func (d design) guard(head, worker, lone *ir.Server) {
	inner, outer := add(d, "inner", nil, &ir.Firewall{}), add(d, "outer", nil, &ir.Firewall{Name: text("outer wall")})
	head.Ports[0].Firewalls, worker.Ports[0].Firewalls = []*ir.Firewall{inner}, []*ir.Firewall{inner}
	lone.Ports[0].Firewalls = []*ir.Firewall{outer}
	port := worker.Ports[0]
	for _, protocol := range []string{"http", "tcp", "udp"} {
		endpoint := &ir.Endpoint{Name: protocol, Node: worker.Node, Path: text("health")}
		lb := add(d, protocol, nil, &ir.LoadBalancer{
			Network: port.Network, Subnet: port.Subnet, Protocol: protocol, Port: number(80), Public: protocol == "tcp",
			Algorithm: map[string]ir.Algorithm{"http": ir.LeastConnections, "tcp": ir.SourceAddress, "udp": ir.RoundRobin}[protocol],
			Members:   []ir.Member{{Endpoint: endpoint, Server: worker, Port: number(8080)}},
		})
		add(d, "from_"+protocol, nil, &ir.FirewallRule{Firewall: inner, Transport: ir.TCP, Port: number(8080), FromLoadBalancer: lb})
	}
	add(d, "span", nil, &ir.FirewallRule{Firewall: inner, Transport: ir.UDP, Port: number(1), PortMax: number(9), FromFirewall: outer})
	add(d, "any", nil, &ir.FirewallRule{Firewall: inner, FromFirewall: inner})
	add(d, "all_tcp", nil, &ir.FirewallRule{Firewall: outer, Transport: ir.TCP, FromCIDR: text("10.1.0.0/24")})
	add(d, "ping", nil, &ir.FirewallRule{Firewall: outer, Transport: ir.ICMP, FromCIDR: text("::/0"), IPv6: true})
}
