package diff

import (
	"slices"
	"strings"
)

// findRenames pairs removed nodes with added ones: first those that say all the
// same, then those that differ only in their requirements, whose targets may
// have been renamed too, and last those of one type that agree for the most part.
func (c *comparison) findRenames() {
	c.pair(func(v *version, o *owner) string { return signature(v.written(o), true) }, nil)
	c.pair(func(v *version, o *owner) string { return signature(v.written(o), false) }, nil)
	c.pair(func(_ *version, o *owner) string { return o.typeName() }, func(old, current *owner) bool {
		before, after := c.before.written(old), c.after.written(current)
		return 2*len(compareFacts("", before, after)) < max(len(before), len(after))
	})
}

func signature(facts []fact, withLinks bool) string {
	var parts []string
	for _, f := range facts {
		if withLinks || !strings.HasPrefix(f.name, "requirement ") {
			parts = append(parts, f.name+f.value.Digest())
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, "")
}

// pair joins each removed node and added node that are alone with their key,
// and that alike, if it is set, accepts.
func (c *comparison) pair(key func(*version, *owner) string, alike func(old, current *owner) bool) {
	type candidates struct{ removed, added []*Change }
	byKey := map[string]*candidates{}
	for _, change := range c.ordered {
		side := c.after
		if change.Action == Remove {
			side = c.before
		}
		owner := side.owners[change.Node]
		if change.Action == Update || owner.node == nil || change.RenamedFrom != "" || change.RenamedTo != "" {
			continue
		}
		k := key(side, owner)
		if byKey[k] == nil {
			byKey[k] = &candidates{}
		}
		if found := byKey[k]; change.Action == Remove {
			found.removed = append(found.removed, change)
		} else {
			found.added = append(found.added, change)
		}
	}
	for _, found := range byKey {
		if len(found.removed) != 1 || len(found.added) != 1 {
			continue
		}
		removed, added := found.removed[0], found.added[0]
		if alike == nil || alike(c.before.owners[removed.Node], c.after.owners[added.Node]) {
			removed.RenamedTo, added.RenamedFrom = added.Node, removed.Node
		}
	}
}
