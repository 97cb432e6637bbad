package diff

import (
	"bytes"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/inventory"
	"github.com/tosca-translate/tosca-translate/ir"
)

const fewerInstances = "the instances that go take their data with them"

func holdsData(resource ir.Resource) bool {
	switch r := resource.(type) {
	case *ir.Volume:
		return r.Existing == nil
	case *ir.Software:
		return r.HoldsData
	case *ir.Bucket:
		return true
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
	for _, node := range c.before.hosted[server.Node] {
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
	for _, software := range ir.ResourcesOf[*ir.Software](c.before.Template) {
		if !software.HoldsData || software.Node == nil || software.Server == nil {
			continue
		}
		current := c.after.nodes[software.Node.Name]
		if current != nil && current.Server != nil && current.Server.ID == software.Server.ID {
			continue
		}
		risk, why := c.riskOf(software.Node)
		if risk == inventory.Same {
			continue
		}
		change := c.change(software.Node.Name)
		change.DataLoss, change.Uncertain = max(change.DataLoss, risk), false
		change.remark(why)
		if change.Action == Update && c.stores != nil {
			change.Action = Replace
		}
	}
}

// riskOf says whether a database of the old version loses its data with its
// server's root disk, and why. Which folder it writes to is known only to its
// scripts, so a mounted volume protects it only if the source points there.
func (c *comparison) riskOf(node *ir.Node) (inventory.Difference, note) {
	current := c.after.nodes[node.Name]
	if current == nil || current.Server == nil {
		return inventory.Differs, note{}
	}
	// Where a target has no boot volumes, it makes no object for one.
	if root := node.Server.BootVolume; root != nil && (root.Existing != nil || c.stores == nil || c.stores[root.ID]) && c.keeps(root, current.Server.BootVolume) {
		return inventory.Same, note{"its data survives on the boot volume %s", []string{root.ID.Node}}
	}
	risk, why := inventory.Differs, note{"its data is on %s, and on no volume that stays", []string{ownerName(node.Server.ID)}}
	for _, old := range node.Server.Attachments {
		i := slices.IndexFunc(current.Server.Attachments, func(a *ir.Attachment) bool { return a.MountPath != nil && c.keeps(old.Volume, a.Volume) })
		if old.MountPath == nil || i < 0 {
			continue
		}
		kept := current.Server.Attachments[i]
		texts := []string{old.Volume.ID.Node, (&fact{expr: old.MountPath}).show()}
		switch {
		case !c.before.storesDataOn(old):
			risk, why = inventory.Maybe, note{"its data survives only if it is on the volume %s, and nothing tells it to write under %s", texts}
		case !c.after.storesDataOn(kept):
			risk, why = inventory.Maybe, note{"its data stays on the volume %s, but nothing tells it to look under %s", []string{texts[0], (&fact{expr: kept.MountPath}).show()}}
		default:
			return inventory.Same, note{"its data survives on the volume %s, if all of it is under %s", texts}
		}
	}
	return risk, why
}

// keeps reports whether current, which may be nil, is the old volume with its content.
func (c *comparison) keeps(old, current *ir.Volume) bool {
	change := c.changes[old.ID.Node]
	return current != nil && current.ID == old.ID && (change == nil || change.Action == Update)
}

// storesDataOn remembers [version.keepsDataUnder], which each of a server's databases asks.
func (v *version) storesDataOn(attachment *ir.Attachment) bool {
	stores, known := v.dataMounts[attachment]
	if !known {
		stores = v.keepsDataUnder(attachment.Server, attachment.MountPath)
		v.dataMounts[attachment] = stores
	}
	return stores
}

// packagedData is where the databases of Linux distributions keep their data.
const packagedData = "/var/lib"

// keepsDataUnder reports whether a server's databases have a reason to use a folder:
// their packages would, or one of their scripts, files or operations' inputs names it.
func (v *version) keepsDataUnder(server *ir.Server, mount ir.Expr) bool {
	mount = bound(mount)
	folder, known := ir.Text(mount)
	if folder = path.Clean(folder); known && (folder == path.Dir(packagedData) || strings.HasPrefix(folder+"/", packagedData+"/")) {
		return true
	}
	inFile := func(file *ir.File) bool { return known && bytes.Contains(file.Data, []byte(folder)) }
	inValue := func(input ir.Binding) (found bool) {
		ir.Walk(bound(input.Value), func(part ir.Expr) bool {
			if text, isText := ir.Text(part); known {
				found = found || isText && strings.Contains(text, folder)
			} else {
				found = found || ir.Describe(part) == ir.Describe(mount)
			}
			return !found
		})
		return found
	}
	inOperation := func(o *ir.Operation) bool {
		return inFile(o.Script) || slices.ContainsFunc(o.Dependencies, inFile) || slices.ContainsFunc(o.Inputs, inValue)
	}
	return slices.ContainsFunc(v.hosted[ownerName(server.ID)], func(node *ir.Node) bool {
		return slices.ContainsFunc(node.Resources, holdsData) && (slices.ContainsFunc(node.Operations, inOperation) ||
			slices.ContainsFunc(node.Files, func(f ir.DeployedFile) bool { return inFile(f.File) }))
	})
}
