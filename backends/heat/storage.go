package heat

import (
	"math"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/internal/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

func (s *scope) volume(v *ir.Volume) {
	snapshot, image := s.optionalText(v.Snapshot), s.optionalText(v.Image)
	if snapshot != nil && image != nil {
		s.diags.Errorf(v.Pos, codes.BadValue, "volume %q cannot start from both a snapshot and an image", v.ID.Node).WithRemedy("Remove one.")
	}
	if server := s.bootedFrom[v]; server != nil && snapshot == nil && image == nil {
		image = s.image(server)
	}
	s.create(v, "OS::Cinder::Volume", yamlout.NewMap().
		Add("name", s.optionalText(v.Name)).
		Add("size", s.bounded(v.GiB, 1, math.MaxInt32, "a size of at least 1 GiB")).
		Add("snapshot_id", snapshot).
		Add("image", image).
		Add("volume_type", s.optionalText(v.Class)).
		Add("availability_zone", s.optionalText(v.Zone)))
}

func (s *scope) attachment(a *ir.Attachment) {
	if !isCreated(a) {
		return // reported with its container
	}
	s.create(a, "OS::Cinder::VolumeAttachment", yamlout.Pair("instance_uuid", s.id(a.Server)).
		Add("volume_id", s.id(a.Volume)).
		Add("mountpoint", s.optionalText(a.Device)))
}

// afterAttachments makes r wait until a server has its volumes.
func (s *scope) afterAttachments(r *resource, server *ir.Server) {
	for _, attachment := range server.Attachments {
		s.after(r, attachment.Group, labelOf(attachment))
	}
}

func (s *scope) bucket(b *ir.Bucket) {
	properties := yamlout.NewMap().Add("name", s.distinct(s.present(b.Name)))
	if quota := s.optionalText(b.MaxBytes); quota != nil {
		properties.Add("X-Container-Meta", yamlout.Pair("Quota-Bytes", quota))
	}
	s.create(b, "OS::Swift::Container", properties)
}
