package k8s

import (
	"strings"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/inventory"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/internal/traits"
	"github.com/tosca-translate/tosca-translate/ir"
)

// updateRules follow the API server's validation of updates. It replaces
// nothing by itself: it refuses.
func updateRules() inventory.Rules {
	const accessory, inPlace = inventory.Accessory, inventory.InPlace
	return inventory.Rules{
		"Deployment": {Refuse: "spec.selector", Otherwise: inPlace},
		"DaemonSet":  {Refuse: "spec.selector", Otherwise: inPlace},
		"Job":        {Refuse: "spec.template spec.completionMode", Otherwise: inPlace},
		"StatefulSet": {Otherwise: inventory.Refuse, InPlace: `metadata spec.replicas spec.ordinals spec.template spec.updateStrategy
			spec.minReadySeconds spec.persistentVolumeClaimRetentionPolicy`},
		claimKind: {Role: inventory.Store, InPlace: "metadata", GrowOnly: "spec.resources", Otherwise: inventory.Refuse},
		// A machine keeps its disks, and takes a change when it is restarted.
		vmKind: {Otherwise: inPlace},
		// A pool owns the disks of its machines.
		poolKind:              {Role: inventory.Store, Otherwise: inPlace},
		dataVolumeKind:        {Role: inventory.Store, InPlace: "metadata", Otherwise: inventory.Refuse},
		attachmentKind:        {Otherwise: inPlace},
		"Service":             {Refuse: "spec.clusterIP spec.loadBalancerClass", Otherwise: inPlace},
		"Secret":              {Role: accessory, Refuse: "type", Otherwise: inPlace},
		"ConfigMap":           {Role: accessory, Otherwise: inPlace},
		"Ingress":             {Role: accessory, Otherwise: inPlace},
		"Gateway":             {Otherwise: inPlace},
		"HTTPRoute":           {Role: accessory, Otherwise: inPlace},
		"PodDisruptionBudget": {Role: accessory, Otherwise: inPlace},
		// Its provisioner takes no other change.
		bucketClaimKind:           {Role: inventory.Store, InPlace: "metadata spec.additionalConfig", Otherwise: inventory.Refuse},
		"NetworkPolicy":           {Role: accessory, Otherwise: inPlace},
		"HorizontalPodAutoscaler": {Role: accessory, Otherwise: inPlace},
		"Namespace":               {Otherwise: inPlace},
	}
}

// Manifests are inventoried as a chart without a release is.
func init() {
	traits.Register(func(b Backend) *traits.Backend {
		return &traits.Backend{Backend: b, List: Chart{Backend: b}.releaseInventory}
	})
	traits.Register(func(b Chart) *traits.Backend { return &traits.Backend{Backend: b, List: b.releaseInventory} })
}

// inventory lists the objects that Emit would write, with what the API server does about each field.
func (b Backend) inventory(t *ir.Template, options backends.Options, c *chart) ([]*inventory.Object, diag.List) {
	e, diags := b.newEmitter(t, options)
	if e == nil {
		return nil, diags
	}
	// machines are the workloads that keep what matters on their own file system.
	machines := map[ir.ID]*ir.Meta{}
	for _, server := range ir.ResourcesOf[*ir.Server](t) {
		machines[server.ID] = server.Info()
	}
	for _, c := range ir.ResourcesOf[*ir.Container](t) {
		if _, found := unmountedDataFolder(c.Node); found {
			machines[c.ID] = c.Info()
		}
	}
	var objects []*inventory.Object
	rules := updateRules()
	e.chart, e.out = c, diverted(func(o object, document *y.Map) {
		// The diff lists outputs by itself.
		if o.component == outputsComponent && o.kind == "ConfigMap" {
			return
		}
		objects = append(objects, inventoried(o, document, rules.Of(o.kind), machines[o.from]))
	})
	if e.emit(); e.diags.Blocked() {
		return nil, e.diags
	}
	diags = e.diags // No manifest has these claims, so nothing is said of them.
	e.writeTemplatedClaims()
	return objects, diags
}

// writeTemplatedClaims writes the claims that StatefulSets make, which hold
// data like any other.
func (e *emitter) writeTemplatedClaims() {
	for _, v := range ir.ResourcesOf[*ir.Volume](e.template) {
		if e.claims[v] != nil && e.isTemplated(v) {
			e.writeClaim(v)
		}
	}
}

func inventoried(o object, document y.Value, rule inventory.Rule, machine *ir.Meta) *inventory.Object {
	result := &inventory.Object{Key: inventory.Key{Type: o.kind, Name: o.name}, From: o.from, Role: rule.Role}
	if name, ok := valueAt(document, "metadata", "name").(y.String); ok {
		result.Name = string(name)
	}
	if namespace, ok := valueAt(document, "metadata", "namespace").(y.String); ok {
		result.Name = string(namespace) + "/" + result.Name
	}
	if machine != nil && (o.kind == "Deployment" || o.kind == "StatefulSet") {
		// New Pods start from the image again, without what the old ones wrote.
		result.Role, result.Group = inventory.Machine, machine.Group
		rule.InPlace, rule.Rebuild = strings.Replace(rule.InPlace, "spec.template", "", 1), "spec.template"
	}
	if o.kind == dataVolumeKind {
		result.Refuse(inventory.Refusal{
			Field: "spec", Reason: "A disk keeps the image and size that it was made with.",
			Instead: "For more room, enlarge its claim by hand. For another image, rename the node: that replaces the disk.",
		})
	}
	if o.kind == poolKind {
		// A pool deletes the machines whose disks it would now make otherwise.
		result.Set("disks", inventory.Rebuild, inventory.FromYAML(valueAt(document, "spec", "virtualMachineTemplate", "spec", "dataVolumeTemplates"), nil))
		if machine != nil {
			result.Group = machine.Group
		}
	}
	for _, top := range entries(document) {
		if top.Key != "spec" {
			result.Set(top.Key, rule.Effect(top.Key), inventory.FromYAML(top.Value, nil))
			continue
		}
		for _, field := range entries(top.Value) {
			name := "spec." + field.Key
			if o.kind == vmKind && (field.Key == "template" || field.Key == "instancetype") || field.Key == "virtualMachineTemplate" && o.kind == poolKind {
				name += " (restarts the machine)"
			}
			result.Set(name, rule.Effect(name), inventory.FromYAML(field.Value, nil))
		}
	}
	return result
}

func entries(v y.Value) []y.Entry {
	if m, ok := y.Bare(v).(*y.Map); ok && m != nil {
		return m.Entries
	}
	return nil
}

func valueAt(v y.Value, path ...string) y.Value {
	for _, key := range path {
		m, _ := y.Bare(v).(*y.Map)
		v = m.Get(key)
	}
	return v
}
