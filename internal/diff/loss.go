package diff

import (
	"reflect"
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/inventory"
	"github.com/tosca-translate/tosca-translate/ir"
)

const fewerInstances = "the instances that go take their data with them"

func holdsData(resource ir.Resource) bool {
	switch r := resource.(type) {
	case *ir.Volume:
		return r.Existing == nil
	case *ir.Bucket:
		return true
	}
	return isDatabase(resource)
}

func isDatabase(resource ir.Resource) bool {
	switch r := resource.(type) {
	case *ir.Software:
		return r.HoldsData
	case *ir.Container:
		return r.HoldsData
	}
	return false
}

// findLossInSource finds the loss that needs no target to be sure: what held
// data is gone, has become something else, or has fewer instances.
func (c *comparison) findLossInSource() {
	for _, old := range c.before.Resources {
		if !holdsData(old) {
			continue
		}
		id, loss := old.Info().ID, inventory.Differs
		current := c.after.resources[id]
		if volume, isVolume := current.(*ir.Volume); reflect.TypeOf(current) == reflect.TypeOf(old) && (!isVolume || volume.Existing == nil) {
			_, loss = compareCounts(old.Info().Group, current.Info().Group)
		}
		if loss == inventory.Same {
			continue
		}
		change := c.change(ownerName(id))
		if change.DataLoss = max(change.DataLoss, loss); change.Action == Update && len(change.Causes) == 0 {
			change.note(fewerInstances)
		}
	}
	c.findAbandonedData()
}

// findLoss marks the data that goes with a node's objects.
func (c *comparison) findLoss(change *Change) {
	var wiped, replaced inventory.Difference
	for _, o := range change.Objects {
		ended := o.ended()
		if change.Uncertain {
			ended = min(ended, inventory.Maybe)
		}
		switch {
		case o.old == nil:
		case o.old.Role == inventory.Store:
			change.DataLoss = max(change.DataLoss, ended)
		case o.old.Role == inventory.Machine:
			wiped = max(wiped, ended)
			// Where instances are objects of their own, to remove some replaces nothing.
			if o.Action != Update && change.Action != Update {
				replaced = max(replaced, ended)
			}
		}
	}
	if wiped != inventory.Same {
		c.wipe(change, wiped, replaced)
	}
}

// wipe follows the end of a server's disk to what was installed on it.
func (c *comparison) wipe(server *Change, wiped, replaced inventory.Difference) {
	nodes := c.before.hosted[server.Node]
	if own := c.before.nodes[server.Node]; own != nil && own.Container() != nil {
		nodes = []*ir.Node{own}
	}
	for _, node := range nodes {
		atRisk := slices.ContainsFunc(node.Resources, holdsData)
		if !atRisk && replaced == inventory.Same {
			continue
		}
		hosted := c.change(node.Name)
		hosted.Follows = append(hosted.Follows, server.Node)
		if hosted.Action == Update && replaced != inventory.Same {
			hosted.Action, hosted.Uncertain = Replace, replaced == inventory.Maybe
		}
		if !atRisk {
			continue
		}
		loss, why := wiped, note{format: fewerInstances}
		if replaced != inventory.Same {
			loss, why = c.riskOf(node)
			loss = min(loss, wiped)
		}
		hosted.remark(why)
		hosted.DataLoss, server.DataLoss = max(hosted.DataLoss, loss), max(server.DataLoss, loss)
	}
}

// findAbandonedData marks the databases that go, or move to another server,
// even if the server that they leave stays.
func (c *comparison) findAbandonedData() {
	for _, node := range c.before.Nodes {
		if current := c.after.nodes[node.Name]; !slices.ContainsFunc(node.Resources, isDatabase) || current != nil && home(current) == home(node) {
			continue
		}
		risk, why := c.riskOf(node)
		if risk == inventory.Same {
			continue
		}
		change := c.change(node.Name)
		change.DataLoss, change.Uncertain = max(change.DataLoss, risk), false
		change.remark(why)
		if change.Action == Update && c.stores != nil {
			change.Action = Replace
		}
	}
}

// home names the node whose root disk a node writes to: its server, or a container without one.
func home(node *ir.Node) string {
	if node.Server != nil {
		return ownerName(node.Server.ID)
	}
	return node.Name
}

// mounts returns the volumes that a node sees as folders.
func mounts(node *ir.Node) []*ir.Attachment {
	var all []*ir.Attachment
	container := node.Container()
	if container != nil {
		all = container.Attachments
	} else if node.Server != nil {
		all = node.Server.Attachments
	}
	return slices.DeleteFunc(slices.Clone(all), func(a *ir.Attachment) bool { return a.MountPath == nil || a.Container != container })
}

// riskOf says whether a database of the old version loses its data with its
// root disk, and why. Only its scripts know where it writes, so a volume that
// the author mounted beside it is taken to be meant for its data.
func (c *comparison) riskOf(node *ir.Node) (inventory.Difference, note) {
	current := c.after.nodes[node.Name]
	if current == nil {
		return inventory.Differs, note{}
	}
	if node.Container() == nil && current.Server != nil {
		// Where a target has no boot volumes, it makes no object for one.
		if root := node.Server.BootVolume; root != nil && (root.Existing != nil || c.stores == nil || c.stores[root.ID]) && c.keeps(root, current.Server.BootVolume) {
			return inventory.Same, note{"its data survives on the boot volume %s", []string{root.ID.Node}}
		}
	}
	risk, why := inventory.Differs, note{"its data is on %s, and on no volume that stays", []string{home(node)}}
	kept := mounts(current)
	for _, old := range mounts(node) {
		i := slices.IndexFunc(kept, func(a *ir.Attachment) bool { return c.keeps(old.Volume, a.Volume) })
		if i < 0 {
			continue
		}
		texts := []string{old.Volume.ID.Node, (&fact{expr: kept[i].MountPath}).show()}
		if ir.Describe(bound(old.MountPath)) == ir.Describe(bound(kept[i].MountPath)) {
			return inventory.Same, note{"its data survives on the volume %s, if all of it is under %s", texts}
		}
		risk, why = inventory.Maybe, note{"its data stays on the volume %s, but it must now look under %s", texts}
	}
	return risk, why
}

// keeps reports whether current, which may be nil, is the old volume with its content.
func (c *comparison) keeps(old, current *ir.Volume) bool {
	change := c.changes[old.ID.Node]
	return current != nil && current.ID == old.ID && (change == nil || change.Action == Update)
}
