package k8s

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/query"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// maxDataBytes is the API server's limit on a ConfigMap or Secret.
const maxDataBytes = 1 << 20

func (w *workload) kind() string {
	if w.isStateful() {
		return "StatefulSet"
	}
	if stated := w.stated(); stated != nil && stated.Kind != "" {
		return stated.Kind
	}
	return "Deployment"
}

// replicated returns the groups that one controller of w stands for.
func (w *workload) replicated() []*ir.Group {
	if w.split {
		return elasticLevels(w.group)
	}
	return query.Levels(w.group)
}

// podLabels returns the selector and the labels of the Pods of one template.
func (e *emitter) podLabels(w *workload, p *pod) (match, labels *y.Map) {
	match, labels = selector(w.name), e.labels(w.name)
	if w.split {
		position := y.String(ordinalSuffix(p.position)[1:])
		match.Add(positionLabel, position)
		labels.Add(positionLabel, position)
	}
	for _, label := range w.balancerLabels {
		labels.Add(label, y.String("member"))
	}
	for _, placement := range w.placements {
		labels.Add(placementLabel(placement), y.String("member"))
	}
	return match, labels
}

func (e *emitter) writeController(w *workload, p *pod, fingerprint string, autoscaled bool) {
	match, labels := e.podLabels(w, p)
	annotations := y.NewMap().
		AddNonEmpty(filesAnnotation, y.String(filesFingerprint(w.files))).
		AddNonEmpty(secretsAnnotation, e.out.templateFingerprint(w.kind(), p.name, fingerprint))

	spec := mapFor(6)
	// Each apply would reset an autoscaler's count.
	if !autoscaled {
		spec.Add("replicas", e.replicas(w.replicated()))
	}
	if w.isStateful() {
		// Instances may wait for each other, so none may wait for the one before to be ready.
		spec.Add("serviceName", y.String(w.name)).Add("podManagementPolicy", y.String("Parallel"))
	} else {
		spec.Add("strategy", strategy(w))
	}
	spec.Add("selector", y.Pair("matchLabels", match)).
		Add("template", y.Pair("metadata", y.Pair("labels", labels).AddNonEmpty("annotations", annotations)).Add("spec", e.podSpec(w, p))).
		AddNonEmpty("volumeClaimTemplates", claimTemplates(p))
	apiVersion, spec := e.restate(w, p, spec)
	e.write(object{w.id, apiVersion, w.kind(), p.name, w.name}, y.Pair("spec", spec))
}

// strategy returns nil where a Deployment may start new Pods beside the old.
func strategy(w *workload) *y.Map {
	switch {
	case w.split && !w.isElastic():
		// Two Pods must not share an instance's name and claims.
		return y.Pair("type", y.String("Recreate"))
	case slices.ContainsFunc(w.placements, func(p *ir.Placement) bool { return p.Apart && !p.Soft }):
		// With anti-affinity, an extra Pod might find no node to run on.
		return y.Pair("rollingUpdate", y.Pair("maxSurge", y.Int(0)).Add("maxUnavailable", y.Int(1)))
	}
	return nil
}

func (e *emitter) podSpec(w *workload, p *pod) *y.Map {
	// Service links would add variables such as DB_PORT, which scripts also use.
	spec := mapFor(8).Add("automountServiceAccountToken", y.Bool(false)).
		Add("enableServiceLinks", y.Bool(false)).
		Add("securityContext", y.Pair("seccompProfile", y.Pair("type", y.String("RuntimeDefault"))))
	if w.hasStopOperation() {
		spec.Add("terminationGracePeriodSeconds", y.Int(stopSeconds))
	}
	if w.split && !w.isElastic() {
		spec.Add("hostname", y.String(e.scoped(w.name)+ordinalSuffix(p.position))).Add("subdomain", y.String(w.name))
	}
	spec.AddNonEmpty("nodeSelector", y.NewMap().
		AddNonEmpty("kubernetes.io/arch", y.String(p.architecture)).AddNonEmpty("topology.kubernetes.io/zone", y.String(p.zone)))
	var containers y.List
	inits := y.ListOf(p.inits, func(c *container) *y.Map { return e.containerSpec(p, c, nil) })
	for i, c := range p.containers {
		containers = append(containers, e.containerSpec(p, c, containerPorts(w, c, i == 0)))
	}
	return spec.AddNonEmpty("affinity", affinity(w, false)).
		AddNonEmpty("topologySpreadConstraints", spread(w)).
		AddNonEmpty("imagePullSecrets", e.pullSecrets(w)).
		AddNonEmpty("initContainers", inits).
		Add("containers", containers).
		AddNonEmpty("volumes", e.podVolumes(w, p))
}

func (e *emitter) containerSpec(p *pod, c *container, ports y.List) *y.Map {
	var mounts, devices y.List
	for _, m := range c.mounts {
		item := mapFor(2).Add("name", y.String(m.volume))
		if m.raw {
			devices = append(devices, item.Add("devicePath", y.String(m.path)))
		} else {
			mounts = append(mounts, item.Add("mountPath", y.String(m.path)).AddNonEmpty("subPath", y.String(m.file)))
		}
	}
	return mapFor(8).Add("name", y.String(c.name)).
		Add("image", y.String(c.image)).
		AddNonEmpty("command", y.Strings(c.command...)).
		AddNonEmpty("args", y.Strings(c.args...)).
		AddNonEmpty("env", envList(p, c)).
		AddNonEmpty("envFrom", c.envFrom).
		AddNonEmpty("ports", ports).
		AddNonEmpty("resources", e.resources(c.size)).
		Add("startupProbe", c.startup).
		Add("readinessProbe", c.readiness).
		Add("livenessProbe", c.liveness).
		AddNonEmpty("volumeMounts", mounts).
		AddNonEmpty("volumeDevices", devices)
}

// writeSecret takes the fingerprint of the entries if a Pod reads them, and otherwise "".
func (e *emitter) writeSecret(from ir.ID, name, component string, entries []entry, fingerprint string) {
	if len(entries) == 0 {
		return
	}
	data, bytes := y.NewMap(), 0
	for _, secret := range entries {
		data.Add(secret.key, y.String(encodeBase64(secret.value)))
		bytes += len(secret.value)
	}
	if bytes > maxDataBytes {
		e.diags.Errorf(e.template.Pos, codes.Limit, "the Secret %q would have %d bytes; Kubernetes allows 1 MiB", name, bytes).
			WithRemedy("Let the workload fetch large secrets by itself.")
	}
	o := object{from, "v1", "Secret", name, component}
	annotations := y.NewMap()
	if !e.out.inlineSecrets {
		annotations.AddNonEmpty(secretsAnnotation, y.String(fingerprint))
	}
	e.out.add(o, header(o.apiVersion, o.kind).Add("metadata", e.metadata(o).AddNonEmpty("annotations", annotations)).Add("data", data))
}
