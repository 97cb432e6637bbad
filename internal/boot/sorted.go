package boot

import (
	"cmp"
	"slices"

	"github.com/tosca-translate/tosca-translate/ir"
)

// SortedKeys returns e with the keys of its maps in order, at every depth. A
// map's text would otherwise change, and replace a server, when only the order
// of the source does.
func SortedKeys(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.List:
		items := make([]ir.Expr, len(e.Items))
		for i, item := range e.Items {
			items[i] = SortedKeys(item)
		}
		return &ir.List{Origin: e.Origin, Items: items}
	case *ir.Map:
		entries := SortedBindings(e.Entries)
		for i, entry := range entries {
			entries[i].Value = SortedKeys(entry.Value)
		}
		return &ir.Map{Origin: e.Origin, Entries: entries}
	}
	return e
}

// SortedBindings returns a copy of bindings in the order of their names.
func SortedBindings(bindings []ir.Binding) []ir.Binding {
	return slices.SortedStableFunc(slices.Values(bindings), func(a, b ir.Binding) int { return cmp.Compare(a.Name, b.Name) })
}
