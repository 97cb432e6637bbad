package boot

import (
	"cmp"
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/lifecycle"
	"github.com/tosca-translate/tosca-translate/ir"
)

// hasWork reports whether a script has something to do for the step.
func (o Options) hasWork(step *lifecycle.Step) bool {
	return step.Server() != nil && (step.Operation != nil || len(hostFiles(step)) > 0 || o.container(step) != nil)
}

// hostFiles returns those that a script copies to its server at the step.
func hostFiles(step *lifecycle.Step) []ir.DeployedFile {
	if step.Node.Container() != nil {
		return nil // They are copied when it starts, by whoever starts it.
	}
	return step.Files()
}

func byPath(files []ir.DeployedFile) []ir.DeployedFile {
	return slices.SortedStableFunc(slices.Values(files), func(a, b ir.DeployedFile) int { return cmp.Compare(a.File.Path, b.File.Path) })
}

// container returns the one that a script starts at the step, or nil.
func (o Options) container(step *lifecycle.Step) *ir.Container {
	if c := step.Container(); c != nil && c.Server != nil && !o.SkipContainers {
		return c
	}
	return nil
}

// step writes a step's work, after waiting for the given connections.
func (s *script) step(step *lifecycle.Step, waits []connection) {
	s.begin(step.String())
	u := usage{path: []string{step.Node.Name, step.Label()}, pos: step.Node.Pos}
	s.wait(waits, step.Node)
	own := usage{path: []string{step.Node.Name}, pos: step.Node.Pos}
	for i, file := range byPath(hostFiles(step)) {
		s.use("deploy")
		s.line("tosca_deploy", s.addFile(file.File, false), s.text(file.Path, own.in("file").at(i)).String())
	}
	if container := s.options.container(step); container != nil {
		s.container(container, own.in("container").at(0))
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
