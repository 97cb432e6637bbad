// Package model is TOSCA as the front end understands it, whatever the
// version or syntax: documents, types with what they inherit, and a topology
// with its requirements matched and its functions evaluated.
package model

import (
	"iter"
	"maps"
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
)

// indexFrom is the size at which a hash index beats a linear search.
const indexFrom = 16

// Table maps names to values and keeps their order. The zero Table is empty.
// A copy shares its storage: use Clone before changing one.
type Table[V any] struct {
	entries []tableEntry[V]
	index   map[string]int
}

type tableEntry[V any] struct {
	name  string
	value V
}

func (t *Table[V]) find(name string) int {
	if t.index != nil {
		if i, ok := t.index[name]; ok {
			return i
		}
		return -1
	}
	for i := range t.entries {
		if t.entries[i].name == name {
			return i
		}
	}
	return -1
}

// Get returns the value of name, or the zero V.
func (t *Table[V]) Get(name string) V {
	if i := t.find(name); i >= 0 {
		return t.entries[i].value
	}
	var zero V
	return zero
}

// Set adds a value, or replaces one in its place.
func (t *Table[V]) Set(name string, value V) {
	if i := t.find(name); i >= 0 {
		t.entries[i].value = value
		return
	}
	t.entries = append(t.entries, tableEntry[V]{name, value})
	switch {
	case t.index != nil:
		t.index[name] = len(t.entries) - 1
	case len(t.entries) >= indexFrom:
		t.index = make(map[string]int, cap(t.entries))
		for i, entry := range t.entries {
			t.index[entry.name] = i
		}
	}
}

// Grow makes room for n more names.
func (t *Table[V]) Grow(n int) { t.entries = slices.Grow(t.entries, n) }

// Len returns the number of names.
func (t *Table[V]) Len() int { return len(t.entries) }

// All yields the names and values in order.
func (t *Table[V]) All() iter.Seq2[string, V] {
	return func(yield func(string, V) bool) {
		for _, entry := range t.entries {
			if !yield(entry.name, entry.value) {
				return
			}
		}
	}
}

// Names returns the names in order.
func (t *Table[V]) Names() []string {
	return collect.Map(t.entries, func(entry tableEntry[V]) string { return entry.name })
}

// Values returns the values in order.
func (t *Table[V]) Values() []V {
	return collect.Map(t.entries, func(entry tableEntry[V]) V { return entry.value })
}

// Clone returns a table that can be changed without changing t.
func (t *Table[V]) Clone() Table[V] {
	return Table[V]{entries: slices.Clone(t.entries), index: maps.Clone(t.index)}
}
