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
