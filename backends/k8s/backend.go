// Package k8s translates the IR to plain Kubernetes manifests, or to a Helm chart of the same objects.
//
// Each server, with all that it hosts, and each container without a server is
// one workload. Manifests have no parameters, so inputs are bound here; open.go
// says how a chart leaves them open.
//
// With KubeVirt, a server is a virtual machine instead: see vm.go.
//
// Emit plans the Pods of all workloads before it writes any: what one workload
// reads of another decides whether that other's Pods need stable names.
package k8s

import (
	"cmp"
	"net/netip"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/backends/internal/exposure"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/ground/lazy"
	"github.com/tosca-translate/tosca-translate/internal/model/site"
	"github.com/tosca-translate/tosca-translate/internal/model/weight"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Backend writes Kubernetes manifests. The zero Backend is ready for use.
type Backend struct {
	// Instance is the value of every object's app.kubernetes.io/instance label.
	// It defaults to the template's name, and is made a valid label if it is none.
	Instance string
	// Servers says what servers become.
	Servers ServerMode
}

// Platform implements [backends.Backend].
func (Backend) Platform() string { return "k8s" }

// Hosting tells the front end that everything runs in a cluster.
func (b Backend) Hosting() ir.Hosting {
	switch b.Servers {
	case Pods:
		return ir.HostsPods
	case VirtualMachines:
		return ir.HostsMachines
	}
	return ir.HostsCluster
}

// Emit implements [backends.Backend].
func (b Backend) Emit(t *ir.Template, options backends.Options) (*backends.Result, diag.List) {
	e, diags := b.newEmitter(t, options)
	if e == nil {
		return nil, diags
	}
	if e.emit(); e.diags.Blocked() {
		return nil, e.diags
	}
	// A field that no manifest has is refused too, so that a source is as safe on the next target.
	if exposed := exposure.Check(t); exposed != nil {
		return nil, append(e.diags, exposed...)
	}
	return e.out.result(), e.diags
}

// newEmitter returns nil if the site file has errors.
func (b Backend) newEmitter(t *ir.Template, options backends.Options) (*emitter, diag.List) {
	settings, diags := site.Read(options.Context, options.Site)
	if diags.Blocked() {
		return nil, diags
	}
	settings.UseDeployedNames(t.Renames)
	return &emitter{
		template:    t,
		site:        settings.K8s,
		application: labelValue(cmp.Or(b.Instance, t.Name)),
		diags:       diags,
		cancelled:   options.Cancelled,
		missing:     map[*ir.Input]bool{},
		counts:      map[*ir.Group]int64{},
		scaled:      map[*ir.Group]*workload{},
		sizes:       map[size]*y.Map{},
		out:         stream{inlineSecrets: options.SingleDocument},

		allowDataLoss: options.AllowDataLoss,
		vms:           settings.K8s.HasMachines(b.Hosting()),
	}, diags
}

func (e *emitter) emit() {
	e.plan()
	e.writeAll()
	e.reportLoss()
	e.reportUnusedHosts()
	e.reportMissingInputs()
}

// emitter is the state of one translation.
type emitter struct {
	template    *ir.Template
	site        site.K8s
	application string
	diags       diag.List
	cancelled   func(*diag.List) bool
	out         stream
	// chart is nil unless the manifests are for one.
	chart *chart
	// allowDataLoss leaves out what protects claims.
	allowDataLoss bool
	// vms makes servers virtual machines.
	vms bool

	// missing are the inputs without a value that a manifest needs.
	missing map[*ir.Input]bool
	counts  map[*ir.Group]int64
	// repeated is the size of the instances written one by one, and weights that of one instance.
	repeated int64
	weights  weight.Groups
	// scaled is the latest workload of each group that got an autoscaler.
	scaled map[*ir.Group]*workload
	// hosts are the site's host names, by node.
	hosts     map[string]site.Text
	usedHosts map[string]bool
	// routed are the routes written so far, by host name and path.
	routed map[string]route

	workloads []*workload
	// owners maps servers and containers to their workloads.
	owners    map[ir.Resource]*workload
	claims    map[*ir.Volume]*claim
	buckets   map[*ir.Bucket]bucket
	balancers []*balancer
	// routedBalancers has the default pool of each load balancer behind an Ingress or a Gateway.
	routedBalancers map[ir.Resource]*balancer
	// filePlaces and sizes are made once, since many workloads share them.
	filePlaces map[fileID]filePlace
	sizes      map[size]*y.Map
	// runtime has the parts that the boot scripts read, and runtimeSource gives a volume their ConfigMap.
	runtime       boot.Parts
	runtimeSource *y.Map
	// nested are the workloads of nested groups that need stable names.
	nested []*workload

	// disks are the volumes of virtual machines.
	disks    map[*ir.Volume]bool
	segments segments
	// addresses are those on segments, by [portInstance].
	addresses map[string]netip.Prefix
	// named are the servers among the template's hosts, and public the ports behind a public address.
	named  map[*ir.Server]bool
	public map[*ir.Port]bool
}

func (e *emitter) plan() {
	options := boot.Options{DNSNames: true}
	if !e.vms {
		options = boot.Options{Environment: true, SkipMounts: true, SkipContainers: true}
	}
	plans, diags := boot.Plans(e.template, options)
	e.diags = append(e.diags, diags...)
	e.chart.peek(e.bindCounts)
	e.findHosts()
	e.findWorkloads(plans)
	e.findFiles()
	e.findClaims()
	e.findBuckets()
	e.findPorts()
	e.findPublic()
	e.findBalancers()
	e.findWaits()
	e.findSegments()
	needInit := map[*ir.File]bool{}
	for _, w := range e.workloads {
		if w.isVM {
			e.planMachines(w)
			continue
		}
		e.planPods(w)
		e.reportInitSystem(w, needInit)
		e.reportVolatileData(w)
	}
	e.splitNested()
}

func (e *emitter) writeAll() {
	if e.out.divert == nil {
		e.out.manifests, e.out.objects = make([]byte, 0, e.expectedBytes()), make([]backends.Object, 0, e.expectedObjects())
	}
	e.writeNamespace()
	e.writeNatives()
	e.writeClaims()
	e.writeBucketClaims()
	e.writeAttachments()
	e.writeKeyPairs()
	e.writeRuntime()
	fingerprintOf := e.chartFingerprint
	if e.chart == nil {
		fingerprintOf = newKeyDeriver(e.workloads, e.site.RolloutKey.Value).fingerprint
	}
	for _, w := range e.workloads {
		if e.cancelled(&e.diags) {
			return
		}
		e.writeService(w)
		e.writePublic(w)
		e.writePullSecrets(w)
		for _, set := range w.files {
			e.writeFiles(w, set)
		}
		for _, p := range w.pods {
			secrets, fingerprint := p.secrets(), ""
			if len(secrets) > 0 {
				fingerprint = fingerprintOf(secrets)
			}
			if w.isVM {
				e.writeMachine(w, p, fingerprint)
				continue
			}
			autoscaler := e.autoscaler(w, p)
			e.writeSecret(w.id, p.name, w.name, secrets, fingerprint)
			e.writeController(w, p, fingerprint, autoscaler != nil)
			e.writeAutoscaler(w, p, autoscaler)
		}
		e.writeDisruptionBudget(w)
	}
	for _, b := range e.balancers {
		e.writeBalancer(b)
	}
	e.writePolicies()
	e.writeOutputs()
}

var validLabelValue = lazy.Regexp(`^[a-zA-Z0-9]([-._a-zA-Z0-9]{0,61}[a-zA-Z0-9])?$`)

func labelValue(text string) string {
	if validLabelValue().MatchString(text) {
		return text
	}
	return nameStyle().Name(text)
}
