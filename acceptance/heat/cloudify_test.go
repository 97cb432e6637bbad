//go:build acceptance

package heat

import (
	"strings"
	"testing"

	"github.com/tosca-translate/tosca-translate/internal/boot/boottest"
)

func TestCloudifyPool(t *testing.T) {
	dir := golden(t, "cloudify-pool/heat")
	same(t, "addresses", serverAddresses(t, create(t, dir, nil)), []string{"10.0.0.20", "10.0.0.21", "10.0.0.22"})
	refuses(t, dir, parameters{"addresses": []string{"10.0.0.5", "10.0.0.6"}}, "addresses")
}

func TestCloudifyStack(t *testing.T) {
	s := create(t, golden(t, "cloudify-stack/heat"), parameters{"public_key": "ssh-ed25519 AAAA test", "wiki_admin_password": "12345"})
	for kind, want := range map[string]int{
		"OS::Neutron::Router": 1, "OS::Neutron::RouterInterface": 1, "OS::Neutron::FloatingIP": 1, "OS::Nova::KeyPair": 1, "OS::Cinder::VolumeAttachment": 1,
	} {
		same(t, kind, len(s.all(kind)), want)
	}
	same(t, "addresses", serverAddresses(t, s), []string{"10.7.0.5"})
	same(t, "the floating address's port", s.at(t, "address").Properties["port_id"], s.at(t, "port").ID)
	same(t, "the port's first group", dig(s.at(t, "port").Properties, "security_groups", 0), s.at(t, "web_access").ID)
	withDisk := func(host *boottest.Host) { host.AddDisk(s.at(t, "pages").ID) }
	if said := bootUp(t, s.at(t, "server"), withDisk).Stdout; !strings.Contains(said, "wiki on 10.7.0.5:8080, with a password of 5 characters") {
		t.Errorf("the script says %q", said)
	}
}

func TestCloudifyExisting(t *testing.T) {
	s := create(t, golden(t, "cloudify-existing/heat"), parameters{"router": "edge", "published__id": "address-1", "storage_network__id": "network-1"})
	for kind, want := range map[string]int{"OS::Neutron::Router": 0, "OS::Neutron::FloatingIP": 0, "OS::Neutron::Port": 1} {
		same(t, kind, len(s.all(kind)), want)
	}
	port := s.at(t, "port")
	same(t, "the subnet's router", s.at(t, "subnet__router_interface").Properties["router"], "edge")
	same(t, "the address", s.at(t, "published__association").Properties["floatingip_id"], "address-1")
	same(t, "its port", s.at(t, "published__association").Properties["port_id"], port.ID)
	same(t, "the port's first group", dig(port.Properties, "security_groups", 0), "operators")
	same(t, "the new rule's group", s.all("OS::Neutron::SecurityGroupRule")[0].Properties["security_group"], "operators")
	same(t, "the second port", dig(s.at(t, "gateway").Properties, "networks", 1, "port"), "gateway-storage")
	same(t, "the network's id", s.Outputs["storage_network_id"], "network-1")
	same(t, "the file", string(s.at(t, "gateway").Boot.Files["/etc/motd"]), `Say "hello": this is a gateway`)
}
