package k8s

import (
	"path"
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

const claimKind = "PersistentVolumeClaim"

// claim is how a volume is used.
type claim struct {
	// users are the workloads that it is attached to.
	users []*workload
	// raw makes it a block device rather than a file system.
	raw bool
}

// isDisk reports whether v is for a virtual machine. Its claim then holds a disk's image, not files.
func (e *emitter) isDisk(v *ir.Volume) bool { return e.disks[v] }

// mount is a volume's place in a container.
type mount struct {
	volume, path string
	// file is the one file of the volume that is mounted, or "" for all of it.
	file string
	raw  bool
}

// podVolume is a volume of a Pod, with the claim of the Pod's instance. The
// claim is "" where that is left to a StatefulSet.
type podVolume struct {
	volume *ir.Volume
	name   string
	claim  string
	spec   *y.Map
	raw    bool
}

func podVolumeName(v *ir.Volume) string { return objectName(v.ID, "claim") }

// owner returns the workload whose every instance has a v of its own, or nil.
func (e *emitter) owner(v *ir.Volume) *workload {
	if c := e.claims[v]; c != nil && v.Group != nil && len(c.users) == 1 && c.users[0].group == v.Group {
		return c.users[0]
	}
	return nil
}

// claimName names one instance's claim. Where a StatefulSet could make it, the
// name is the one that it would give, so that data survives a change of controller.
func (e *emitter) claimName(v *ir.Volume, position []int64) string {
	if e.isDisk(v) {
		// Under a Pod's name for it, the claim would keep its files where no guest sees them.
		return instanceName(v.ID, position, "disk")
	}
	if w := e.owner(v); w != nil {
		return podVolumeName(v) + "-" + e.scoped(w.name) + ordinalSuffix(position)
	}
	return instanceName(v.ID, position)
}

func (e *emitter) findClaims() {
	e.claims, e.disks = map[*ir.Volume]*claim{}, map[*ir.Volume]bool{}
	for _, v := range ir.ResourcesOf[*ir.Volume](e.template) {
		if isGiven(v.Existing) || v.GiB == nil {
			e.diags.Lossf(v.Pos, codes.ExistingResource, "%q is a volume that exists in a cloud, which a claim cannot name", v.ID.Node).
				WithRemedy("Give it a size instead of an id, or map its type to a claim under `types` in the site file.")
			continue
		}
		e.claims[v], e.disks[v] = &claim{}, e.vms
	}
	for _, w := range e.workloads {
		if w.server != nil {
			// A machine writes its root disk itself. A Pod has none, which the choice of its image reports.
			delete(e.claims, w.server.BootVolume)
		}
	}
	attachments := ir.ResourcesOf[*ir.Attachment](e.template)
	for _, a := range attachments {
		if a.Server == nil {
			delete(e.disks, a.Volume)
		}
	}
	for _, a := range attachments {
		w := e.workloadOf(a.Container)
		if w == nil {
			w = e.workloadOf(a.Server)
		}
		if c := e.claims[a.Volume]; c != nil && w != nil {
			e.attach(a, c, w)
		}
	}
}

func (e *emitter) attach(a *ir.Attachment, c *claim, w *workload) {
	if w.isVM {
		e.attachDisk(a, c, w)
		return
	}
	if !a.Volume.Group.Contains(w.group) {
		e.diags.Lossf(a.Pos, codes.UnsupportedStorage, "a Pod of %q cannot attach all instances of %q", w.id.Node, a.Volume.ID.Node).
			WithRemedy("Scale the two together, or write a node for each volume.")
		return
	}
	raw := !isGiven(a.MountPath)
	if len(c.users) > 0 && c.raw != raw {
		e.diags.Lossf(a.Pos, codes.UnsupportedStorage, "%q is used both as a device and as a file system, and a claim is only one of them", a.Volume.ID.Node).
			WithRemedy("Give all of its attachments a location, or none.")
		return
	}
	if !raw && isGiven(a.Device) {
		e.diags.Warnf(a.Device.From().Pos.Or(a.Pos), codes.UnsupportedStorage, "a Pod sees a mounted volume only at its location, not as a device").
			WithRemedy("Remove the device, or the location if scripts need the raw device.")
	}
	if c.raw = raw; e.isLeftOut(a.Volume) {
		return
	}
	if !slices.Contains(c.users, w) {
		c.users = append(c.users, w)
	}
	w.attachments = append(w.attachments, a)
}

func startsWithData(v *ir.Volume) bool { return isGiven(v.Snapshot) || isGiven(v.Image) }

// isLeftOut reports whether v is a device whose data no claim can have. An empty
// file system still keeps what is written to it, but a blank device stands for nothing.
func (e *emitter) isLeftOut(v *ir.Volume) bool { return e.claims[v].raw && startsWithData(v) }

func (e *emitter) devicePath(a *ir.Attachment, s *scope) string {
	if device := e.text(a.Device, s, "the device of "+a.Volume.ID.Node); device != "" {
		return device
	}
	return "/dev/" + objectName(a.Volume.ID)
}

func (e *emitter) planMounts(w *workload, p *pod, s *scope) {
	for _, a := range w.attachments {
		m := mount{volume: podVolumeName(a.Volume), raw: e.claims[a.Volume].raw}
		if m.raw {
			m.path = e.devicePath(a, s)
		} else {
			m.path = e.text(a.MountPath, s, "the location of "+a.Volume.ID.Node)
		}
		if m.path == "" {
			continue
		}
		m.path = path.Join("/", m.path)
		c := p.containers[max(0, slices.IndexFunc(p.containers, func(c *container) bool { return c.from == a.Container }))]
		if m.path == "/" || slices.ContainsFunc(c.mounts, func(other mount) bool { return other.path == m.path || other.volume == m.volume && m.raw }) {
			e.diags.Lossf(a.Pos, codes.ManifestValue, "%q cannot be mounted at %s on %q, since that path is in use", a.Volume.ID.Node, m.path, w.id.Node).
				WithRemedy("Give each volume a location of its own.")
			continue
		}
		c.mounts = append(c.mounts, m)
		if !slices.ContainsFunc(p.volumes, func(v podVolume) bool { return v.volume == a.Volume }) {
			v := e.podVolume(a.Volume, s)
			v.name, v.raw = m.volume, m.raw
			p.volumes = append(p.volumes, v)
		}
	}
}

func (e *emitter) podVolume(v *ir.Volume, s *scope) podVolume {
	depth := len(fixedLevels(v.Group))
	switch {
	case e.isTemplated(v):
		return podVolume{volume: v, spec: e.claimSpec(v, s)}
	case depth > len(s.position):
		s.differs = true
		return podVolume{volume: v}
	}
	return podVolume{volume: v, claim: e.claimName(v, s.position[:depth])}
}

// isTemplated reports whether a StatefulSet makes the claims of v.
func (e *emitter) isTemplated(v *ir.Volume) bool {
	w := e.owner(v)
	return w != nil && (!w.split || w.isElastic())
}

func (e *emitter) claimSpec(v *ir.Volume, s *scope) *y.Map {
	c, access := e.claims[v], "ReadWriteOnce"
	if e.owner(v) == nil && (len(c.users) > 1 || len(c.users) == 1 && c.users[0].group != v.Group) {
		access = "ReadWriteMany"
		e.diags.Warnf(v.Pos, codes.SharedClaim, "several Pods use %q, so its claim needs a storage class that offers ReadWriteMany", v.ID.Node).
			WithRemedy("Name such a class as `k8s.storage_class` in the site file, or give each a volume of its own.")
	}
	gib := e.openInteger(s, v.GiB, "the size in GiB of "+v.ID.Node, 1, maxGiB)
	spec := y.Pair("accessModes", y.Flow(y.Strings(access))).AddNonEmpty("storageClassName", y.String(e.site.StorageClass.Value))
	if c.raw {
		spec.Add("volumeMode", y.String("Block"))
	}
	return spec.Add("resources", y.Pair("requests", y.Pair("storage", y.String(gib+"Gi"))))
}

// writeClaims writes those that no StatefulSet makes. Unlike a StatefulSet's
// template, such a claim can grow.
func (e *emitter) writeClaims() {
	for _, v := range ir.ResourcesOf[*ir.Volume](e.template) {
		if e.claims[v] == nil || e.isLeftOut(v) || e.isTemplated(v) {
			continue
		}
		if len(elasticLevels(v.Group)) > 0 {
			e.diags.Lossf(v.Pos, codes.UnsupportedScaling, "only a workload that has %q to itself can add claims as it scales; its instances share one", v.ID.Node).
				WithRemedy("Attach the volume to exactly one member of its group.")
		}
		e.writeClaim(v)
	}
}

func (e *emitter) writeClaim(v *ir.Volume) {
	for _, s := range e.instances(v.Group) {
		if e.isDisk(v) && isGiven(v.Image) {
			e.writeDataVolume(v.ID, e.claimName(v, s.position), e.volumeSpec(v, s))
			continue
		}
		o := object{v.ID, "v1", claimKind, e.claimName(v, s.position), objectName(v.ID)}
		e.out.add(o, header(o.apiVersion, o.kind).Add("metadata", e.protect(e.metadata(o), o.kind)).Add("spec", e.claimSpec(v, s)))
	}
}

func claimTemplates(p *pod) y.List {
	var templates y.List
	for _, v := range p.volumes {
		if v.claim == "" {
			templates = append(templates, y.Pair("metadata", y.Pair("name", y.String(v.name))).Add("spec", v.spec))
		}
	}
	return templates
}

func (e *emitter) podVolumes(w *workload, p *pod) y.List {
	volumes := y.ListOf(w.files, e.filesPodVolume)
	if volume := secretFilesPodVolume(p); volume != nil {
		volumes = append(volumes, volume)
	}
	for _, v := range p.volumes {
		if v.claim != "" {
			volumes = append(volumes, y.Pair("name", y.String(v.name)).Add("persistentVolumeClaim", y.Pair("claimName", y.String(v.claim))))
		}
	}
	return volumes
}
