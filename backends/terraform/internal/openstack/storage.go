package openstack

import (
	"github.com/tosca-translate/tosca-translate/backends/terraform/internal/builder"
	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/ir"
)

func (c *cloud) volume(v *ir.Volume) {
	if v.Existing != nil {
		return
	}
	o := c.Primary(v).Define()
	o.Set("name", o.Label(v.Name))
	o.Put("size", v.GiB).Put("volume_type", v.Class).Put("availability_zone", v.Zone).Put("snapshot_id", v.Snapshot)
	// Without it the provider refuses to grow a volume that is attached.
	o.Set("enable_online_resize", tf.True)
	switch {
	case v.Image == nil:
	case isUUID(builder.Known(v.Image)):
		o.Put("image_id", v.Image)
	default:
		image := c.Data(&v.Meta, "openstack_images_image_v2").Define()
		image.Put("name", v.Image).Set("most_recent", tf.True)
		o.Set("image_id", o.ID(image))
		// A newer image of the same name must not wipe the volume.
		o.IgnoreChanges("image_id")
	}
}

func (c *cloud) volumeID(from *ir.Group, v *ir.Volume) tf.Expr {
	if v.Existing != nil {
		return c.Expr(from, v.Existing)
	}
	return tf.Attr(c.Instance(from, c.Primary(v)), "id")
}

func (c *cloud) attachment(a *ir.Attachment) {
	if a.Server == nil {
		return
	}
	o := c.Primary(a).Define()
	o.Set("instance_id", o.ID(c.Primary(a.Server))).Set("volume_id", c.volumeID(a.Group, a.Volume))
	if a.Device != nil {
		o.Put("device", a.Device)
		// Most hypervisors pick their own name, which would then replace the attachment at every apply.
		o.IgnoreChanges("device")
	}
}

func (c *cloud) bucket(b *ir.Bucket) {
	o := c.Primary(b).Define()
	o.Set("name", o.UniqueLabel(b.Name))
	if b.MaxBytes != nil {
		o.Set("metadata", tf.Object{{Key: "Quota-Bytes", Value: c.Text(b.Group, b.MaxBytes)}})
	}
}
