//go:build acceptance

package terraform

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tosca-translate/tosca-translate/acceptance/internal/tofu"
)

func TestCloudifyPool(t *testing.T) {
	t.Parallel()
	w := tofu.New(t)
	w.Load(golden(t, "cloudify-pool", "terraform-openstack"))
	w.Init()
	plan := w.Plan()
	var addresses []any
	for _, port := range plan.OfType("", "openstack_networking_port_v2") {
		addresses = append(addresses, port.Change.After["fixed_ip"].([]any)[0].(map[string]any)["ip_address"])
	}
	if diff := cmp.Diff([]any{"10.0.0.20", "10.0.0.21", "10.0.0.22"}, addresses); diff != "" {
		t.Errorf("the ports have (-want +got):\n%s", diff)
	}
	givePortsIDs(t, w, 3)
	var ports []any
	for _, server := range w.Plan("-refresh=false").OfType("", "openstack_compute_instance_v2") {
		ports = append(ports, server.Change.After["network"].([]any)[0].(map[string]any)["port"])
	}
	if diff := cmp.Diff([]any{"port-0", "port-1", "port-2"}, ports); diff != "" {
		t.Errorf("the servers have (-want +got):\n%s", diff)
	}
}

func TestCloudifyExistingRouterByNameOrID(t *testing.T) {
	t.Parallel()
	w := tofu.New(t)
	w.Load(golden(t, "cloudify-existing", "terraform-openstack"))
	w.Init()
	// The stub echoes an id, and gives its own for a name.
	const id = "0b6a3f0e-6a55-4c6b-9d0a-3f1f6f1c2a77"
	for router, wantOwn := range map[string]bool{id: true, "edge": false} {
		plan := w.Plan("-var", "router="+router)
		found := plan.OfType("", "openstack_networking_router_interface_v2")[0].Change.After["router_id"]
		if found == nil || found == "edge" || (found == id) != wantOwn {
			t.Errorf("for %s, the subnet joins the router %v", router, found)
		}
		if made := plan.OfType("", "openstack_networking_router_v2"); len(made) > 0 {
			t.Errorf("the plan makes a router: %v", made)
		}
	}
}

// givePortsIDs puts the instances of "port" in the state, so that a plan shows which server has which.
func givePortsIDs(t *testing.T, w *tofu.Workspace, count int) {
	t.Helper()
	instances := make([]string, count)
	for i := range instances {
		instances[i] = fmt.Sprintf(`{"index_key": %d, "attributes": {"id": "port-%d"}}`, i, i)
	}
	for name, text := range map[string]string{
		"keep_override.tf": "resource \"openstack_networking_port_v2\" \"port\" {\n  lifecycle {\n    ignore_changes = [network_id, fixed_ip]\n  }\n}\n",
		"terraform.tfstate": `{"version": 4, "serial": 1, "lineage": "test", "resources": [{"mode": "managed", "type": "openstack_networking_port_v2",
			"name": "port", "provider": "provider[\"terraform-provider-openstack/openstack\"]", "instances": [` + strings.Join(instances, ",") + `]}]}`,
	} {
		if err := os.WriteFile(filepath.Join(w.Dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
