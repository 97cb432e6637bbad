package boot

import (
	"cmp"
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/lifecycle"
	"github.com/tosca-translate/tosca-translate/ir"
)

// hasWork reports whether a script has something to do for the step.
func (o Options) hasWork(step *lifecycle.Step) bool {
	return step.Server() != nil && (step.Operation != nil || len(o.files(step)) > 0 || len(o.containers(step)) > 0)
}

// files returns those that a script copies at the step.
func (o Options) files(step *lifecycle.Step) []ir.DeployedFile {
	if step.Node.Container() != nil {
		return nil // They are copied when it starts, by whoever starts it.
	}
	return byPath(step.Files())
}

func byPath(files []ir.DeployedFile) []ir.DeployedFile {
	return slices.SortedStableFunc(slices.Values(files), func(a, b ir.DeployedFile) int { return cmp.Compare(a.File.Path, b.File.Path) })
}

// containers returns those that a script starts at the step.
func (o Options) containers(step *lifecycle.Step) []*ir.Container {
	if o.SkipContainers {
		return nil
	}
	return slices.DeleteFunc(step.Containers(), func(c *ir.Container) bool { return c.Server == nil })
}

// step writes a step's work, after waiting for the given connections.
func (s *script) step(step *lifecycle.Step, waits []connection) {
	s.begin(step.String())
	u := usage{path: []string{step.Node.Name, step.Label()}, pos: step.Node.Pos}
	s.wait(waits, step.Node)
	own := usage{path: []string{step.Node.Name}, pos: step.Node.Pos}
	for i, file := range s.options.files(step) {
		s.use("deploy")
		s.line("tosca_deploy", s.addFile(file.File, false), s.text(file.Path, own.in("file").at(i)).String())
	}
	for i, container := range s.options.containers(step) {
		s.container(container, own.in("container").at(i))
	}
	if step.Operation != nil {
		u.pos = step.Operation.Pos.Or(u.pos)
		s.operation(step, u)
	}
}

// sortedMounts returns the attachments that have a path, an outer folder
// before those inside it.
func sortedMounts(attachments []*ir.Attachment) []*ir.Attachment {
	mounts := slices.DeleteFunc(slices.Clone(attachments), func(a *ir.Attachment) bool { return a.MountPath == nil })
	folder := func(a *ir.Attachment) string {
		bound, _, _ := ir.Bind(a.MountPath)
		text, _ := ir.Text(bound)
		return text
	}
	slices.SortFunc(mounts, func(a, b *ir.Attachment) int {
		return cmp.Or(cmp.Compare(folder(a), folder(b)), cmp.Compare(a.ID.String(), b.ID.String()))
	})
	return mounts
}

// mount waits for each volume by its own id. An attachment follows its server,
// so the server's user data can hold nothing of it.
func (s *script) mount(attachments []*ir.Attachment) {
	s.use("retry", "mount")
	for _, attachment := range attachments {
		volume := attachment.Volume
		s.begin(s.server.ID.Node + ":mount/" + volume.ID.Node)
		u := usage{path: []string{volume.ID.Node, "mount", attachment.ID.String()}, pos: attachment.Pos}
		id := volume.Existing
		if id == nil {
			id = &ir.Attribute{Origin: ir.Origin{Pos: attachment.Pos}, Resource: volume, Name: ir.AttrID}
		}
		folder := literal(volumeFolder(attachment))
		if attachment.Container == nil {
			folder = s.text(attachment.MountPath, u.in("path"))
		}
		s.line("tosca_mount", s.text(id, u.in("id")).String(), s.text(attachment.Device, u.in("device")).String(), folder.String())
	}
}

// volumeFolder is where a server mounts a container's volume.
func volumeFolder(attachment *ir.Attachment) string {
	return StateDir + "/volumes/" + names().Resource(attachment.Volume.ID)
}
