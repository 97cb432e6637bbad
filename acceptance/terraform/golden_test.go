//go:build acceptance

package terraform

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosca-translate/tosca-translate/acceptance/internal/engines"
	"github.com/tosca-translate/tosca-translate/acceptance/internal/tofu"
	"github.com/tosca-translate/tosca-translate/backends/terraform"
)

func golden(t *testing.T, name, variant string) string {
	return filepath.Join(engines.Repository(t), "golden", name, variant)
}

// modules returns a provider's golden modules, and one with every kind of
// resource, by names such as "shop" and "shop-hcl".
func modules(t *testing.T, provider terraform.Provider) map[string]string {
	target := "terraform-" + string(provider)
	folders := map[string]string{
		"everything":     emit(t, terraform.Backend{Provider: provider}, everything()),
		"everything-hcl": emit(t, terraform.Backend{Provider: provider, Syntax: terraform.HCL}, everything()),
	}
	for _, folder := range engines.Goldens(t, target) {
		folders[filepath.Base(filepath.Dir(folder))+strings.TrimPrefix(filepath.Base(folder), target)] = folder
	}
	return folders
}

func TestOpenStackGoldens(t *testing.T) {
	t.Parallel()
	folders := modules(t, terraform.OpenStack)
	w := tofu.New(t)
	w.LoadChildren(folders)
	w.Init()
	w.Validate()
	w.Run("fmt", "-check", "-recursive", "-list=true")
	plan := w.Plan()
	checkSyntaxesAgree(t, plan, folders)
	checkCounts(t, plan, "module.shop", map[string]int{
		"openstack_compute_instance_v2": 4, "openstack_lb_loadbalancer_v2": 1, "openstack_lb_member_v2": 3,
		"openstack_blockstorage_volume_v3": 1, "openstack_objectstorage_container_v1": 1, "openstack_networking_floatingip_v2": 1,
	})
	checkCounts(t, plan, "module.nested-groups", map[string]int{"openstack_compute_instance_v2": 2 + 2*3 + 1})
}

func TestAWSGoldens(t *testing.T) {
	t.Parallel()
	folders := modules(t, terraform.AWS)
	w := tofu.New(t)
	w.LoadChildren(folders)
	w.StartMoto()
	w.Init()
	w.Validate()
	w.Run("fmt", "-check", "-recursive", "-list=true")
	var targets []string
	for name, folder := range folders {
		if usesExistingVPC(t, folder) {
			delete(folders, name)
		} else {
			targets = append(targets, "-target=module."+name)
		}
	}
	plan := w.Plan(targets...)
	checkSyntaxesAgree(t, plan, folders)
	checkCounts(t, plan, "module.shop", map[string]int{"aws_instance": 4, "aws_lb": 1, "aws_lb_target_group_attachment": 3})
	checkCounts(t, plan, "module.autoscaling", map[string]int{"aws_instance": 0, "aws_autoscaling_group": 1, "aws_cloudwatch_metric_alarm": 2})
}

// usesExistingVPC reports whether a module looks up a VPC, which a fresh moto does not have.
func usesExistingVPC(t *testing.T, folder string) bool {
	entries, err := filepath.Glob(filepath.Join(folder, "main.tf*"))
	if err != nil || len(entries) != 1 {
		t.Fatalf("%s has the entry files %v: %v", folder, entries, err)
	}
	text, err := os.ReadFile(entries[0])
	if err != nil {
		t.Fatal(err)
	}
	return bytes.Contains(text, []byte("data.aws_vpc."))
}

func checkCounts(t *testing.T, plan tofu.Plan, module string, want map[string]int) {
	t.Helper()
	for typ, count := range want {
		if got := len(plan.OfType(module, typ)); got != count {
			t.Errorf("%s plans %d of %s, want %d", module, got, typ, count)
		}
	}
}

// checkSyntaxesAgree compares the plan of each module in HCL with that of its twin in JSON.
func checkSyntaxesAgree(t *testing.T, plan tofu.Plan, folders map[string]string) {
	t.Helper()
	byModule := map[string]map[string]any{}
	for _, change := range plan.Resources {
		if byModule[change.Module] == nil {
			byModule[change.Module] = map[string]any{}
		}
		byModule[change.Module][strings.TrimPrefix(change.Address, change.Module)] = change.Change
	}
	compared := 0
	for name := range folders {
		twin, isHCL := strings.CutSuffix(name, "-hcl")
		if !isHCL {
			continue
		}
		compared += len(byModule["module."+name])
		if diff := cmp.Diff(byModule["module."+twin], byModule["module."+name]); diff != "" {
			t.Errorf("%s plans otherwise in HCL (-json +hcl):\n%s", twin, diff)
		}
	}
	if compared == 0 {
		t.Error("no module in HCL was planned")
	}
}

func TestPoolGivesEachPortItsOwnAddress(t *testing.T) {
	t.Parallel()
	w := tofu.New(t)
	w.Load(golden(t, "pool", "terraform-openstack"))
	w.Init()
	var addresses []any
	for _, port := range w.Plan().OfType("", "openstack_networking_port_v2") {
		addresses = append(addresses, port.Change.After["fixed_ip"].([]any)[0].(map[string]any)["ip_address"])
	}
	if diff := cmp.Diff([]any{"10.0.0.20", "10.0.0.21", "10.0.0.22"}, addresses); diff != "" {
		t.Errorf("the ports have (-want +got):\n%s", diff)
	}
	if _, err := w.Try("plan", "-no-color", "-var", "size=5"); err == nil || !strings.Contains(err.Error(), "needs its own entry") {
		t.Errorf("a group larger than its pool gives %v", err)
	}
}

func TestValidationsRefuseBadValues(t *testing.T) {
	t.Parallel()
	w := tofu.New(t)
	w.Load(golden(t, "typed-inputs", "terraform-openstack"))
	w.Init()
	w.Plan("-var", "disk=1000 gb", "-var", "retries=5", "-var", "label=007", "-var", `owner={name="me"}`)
	refused := map[string]string{
		"stage": "prod", "label": "abc", "workers": "1.5", "share": "1", "zones": "[]",
		"owner": `{name="x"}`, "disk": "1100 GB", "retries": "6", "api_token": "short",
	}
	args := []string{"plan", "-no-color"}
	for name, value := range refused {
		args = append(args, "-var", name+"="+value)
	}
	_, err := w.Try(args...)
	for name := range refused {
		if err == nil || !strings.Contains(err.Error(), "The value of "+name) {
			t.Errorf("%s=%s is not refused: %v", name, refused[name], err)
		}
	}
}
