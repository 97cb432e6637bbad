package diff

import (
	"cmp"
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/inventory"
	"github.com/tosca-translate/tosca-translate/ir"
)

// applyObjects turns what happens to objects into what happens to nodes.
func (c *comparison) applyObjects(objects []*ObjectChange) {
	edited := make(map[string][]Edit, len(c.ordered))
	for _, change := range c.ordered {
		edited[change.Node] = change.Causes
		if change.Action != Update {
			edited[change.Node] = []Edit{{Node: change.Node, Action: change.Action, Pos: change.Pos}}
		}
	}
	for _, o := range objects {
		change := c.change(ownerName(o.object().From))
		change.Objects = append(change.Objects, o)
	}
	near := c.editedNeighbours(edited)
	affected := slices.DeleteFunc(slices.Clone(c.ordered), func(change *Change) bool { return len(change.Objects) == 0 })
	for _, change := range affected {
		c.explain(change, edited, near)
		c.decide(change)
	}
	for _, change := range affected {
		c.findLoss(change)
	}
	c.findAbandonedData()
	for _, change := range c.ordered {
		slices.Sort(change.Follows)
		change.Follows = slices.DeleteFunc(slices.Compact(change.Follows), func(name string) bool { return name == change.Node })
		if len(change.Causes)+len(change.Follows) == 0 && c.before.owners[change.Node] != nil && c.after.owners[change.Node] != nil {
			change.note("its own source means the same: the cause is in the site file or in another node")
		}
	}
}

// editedNeighbours returns, for each node, the edited ones that a link joins it to.
func (c *comparison) editedNeighbours(edited map[string][]Edit) map[string][]string {
	near := map[string][]string{}
	join := func(a, b *ir.Node) {
		if edited[b.Name] == nil {
			return
		}
		near[a.Name] = append(near[a.Name], b.Name)
		if a.Server != nil && a.Server.Node != a {
			server := ownerName(a.Server.ID)
			near[server] = append(near[server], b.Name)
		}
	}
	for _, node := range slices.Concat(c.before.Nodes, c.after.Nodes) {
		for _, link := range node.Links {
			join(node, link.Target)
			join(link.Target, node)
		}
	}
	return near
}

// explain finds why a node's objects change.
func (c *comparison) explain(change *Change, edited map[string][]Edit, near map[string][]string) {
	if change.Action != Update {
		return
	}
	own := false
	for _, o := range change.Objects {
		own = own || o.own
		if _, scaled := o.hits[instancesField]; scaled {
			for group := cmp.Or(o.current.Group, o.old.Group); group != nil; group = group.Parent {
				if name := ownerName(group.ID); name != change.Node && edited[name] != nil {
					change.Follows = append(change.Follows, name)
				}
			}
		}
		for _, other := range o.follows {
			if name := ownerName(other.object().From); name != change.Node {
				change.Follows = append(change.Follows, name)
			}
		}
	}
	if !own {
		return
	}
	seen := map[string]bool{}
	for _, node := range slices.Concat(c.after.hosted[change.Node], c.before.hosted[change.Node]) {
		if !seen[node.Name] {
			seen[node.Name], change.Causes = true, append(change.Causes, edited[node.Name]...)
		}
	}
	if len(change.Causes)+len(change.Follows) == 0 {
		change.Follows = near[change.Node]
	}
}

// decide gives a node that both versions have the action of its principal objects.
func (c *comparison) decide(change *Change) {
	if change.Action != Update {
		return
	}
	var replaced, updated inventory.Difference
	principals := map[Action]bool{}
	for _, o := range change.Objects {
		sureness := inventory.Differs
		if o.Uncertain {
			sureness = inventory.Maybe
		}
		updated = max(updated, sureness)
		if o.object().Role != inventory.Accessory || o.Refused {
			principals[o.Action] = true
			if o.Action == Replace {
				replaced = max(replaced, sureness)
			}
		}
	}
	switch {
	case principals[Add] && principals[Remove]:
		change.Action = Replace
	case replaced != inventory.Same:
		change.Action, change.Uncertain = Replace, replaced == inventory.Maybe
	case c.after.owners[change.Node] == nil && len(principals) == 1 && !principals[Update]:
		// What the template shares comes and goes with the need for it.
		change.Action = Remove
		if principals[Add] {
			change.Action = Add
		}
	case principals[Remove] && slices.ContainsFunc(change.Objects, c.isNodeItself):
		change.Action = Remove
	default:
		change.Uncertain = updated == inventory.Maybe
	}
	// The values that stood in for open inputs prove nothing.
	if c.assumed && len(change.Causes) > 0 && !slices.ContainsFunc(change.Causes, func(e Edit) bool { return !e.open }) {
		change.Uncertain = true
	}
}

// isNodeItself reports whether o is a removed object that a node of one instance was.
func (c *comparison) isNodeItself(o *ObjectChange) bool {
	if o.Action != Remove || o.old.Role == inventory.Accessory || o.old.From.Role != "" {
		return false
	}
	switch r := c.after.resources[o.old.From].(type) {
	case *ir.Volume:
		return r.Existing != nil
	case *ir.Network:
		return r.Existing != nil
	}
	return c.after.resources[o.old.From] == nil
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
		if place := c.survivingPlace(node); place != nil && replaced != inventory.Same {
			hosted.notes = append(hosted.notes, *place)
			continue
		}
		hosted.DataLoss, server.DataLoss = max(hosted.DataLoss, wiped), max(server.DataLoss, wiped)
		hosted.note("its data is on %s, and on no volume that stays", server.Node)
	}
}

// findAbandonedData marks the databases that go, or move to another server
// without their volume, even if the server that they leave stays.
func (c *comparison) findAbandonedData() {
	for _, software := range ir.ResourcesOf[*ir.Software](c.before.Template) {
		if !software.HoldsData || software.Node == nil || software.Server == nil {
			continue
		}
		current := c.after.nodes[software.Node.Name]
		stays := current != nil && current.Server != nil && current.Server.ID == software.Server.ID
		if stays || c.survivingPlace(software.Node) != nil {
			continue
		}
		change := c.change(software.Node.Name)
		change.DataLoss, change.Uncertain = inventory.Differs, false
		if change.Action == Update {
			change.Action = Replace
		}
	}
}

// survivingPlace says where an old node's data outlives its server, or is nil. Which folder
// a database writes to is known only to its scripts.
func (c *comparison) survivingPlace(node *ir.Node) *note {
	stays := func(volume *ir.Volume) bool {
		change := c.changes[volume.ID.Node]
		return c.after.resources[volume.ID] != nil && (change == nil || change.Action == Update)
	}
	if c.after.nodes[node.Name] == nil || c.after.nodes[node.Name].Server == nil {
		return nil
	}
	server, current := node.Server, c.after.nodes[node.Name].Server
	for _, attachment := range server.Attachments {
		kept := slices.ContainsFunc(current.Attachments, func(a *ir.Attachment) bool { return a.Volume.ID == attachment.Volume.ID })
		if attachment.MountPath != nil && kept && stays(attachment.Volume) {
			place := fact{expr: attachment.MountPath}
			return &note{"its data survives only if it is on the volume %s, under %s", []string{attachment.Volume.ID.Node, place.show()}}
		}
	}
	// Where a target has no boot volumes, it makes no object for this one.
	if root := server.BootVolume; root != nil && (root.Existing != nil || c.stores[root.ID]) && current.BootVolume != nil && current.BootVolume.ID == root.ID && stays(root) {
		return &note{"its data survives on the boot volume %s", []string{root.ID.Node}}
	}
	return nil
}
