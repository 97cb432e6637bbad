// Package yamlout writes YAML for people to read that means the same under
// YAML 1.1, which Heat and Kubernetes read, and YAML 1.2, which TOSCA uses.
//
// A document is a tree of [Value]s, written straight into a buffer. Keys keep
// their order, and every string reads back byte for byte.
package yamlout

import (
	"iter"

	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Value is one of [String], [Int], [Float], [Bool], [Null], [List], [*Map] and
// [Stream], or the result of [Flow], [FlowPairs] or [Comment]. A nil Value is written as null.
type Value interface{ isValue() }

// The scalars and the sequence.
type (
	// String is text. Bytes that are not UTF-8 make it a !!binary scalar.
	String string
	// Int is a whole number.
	Int int64
	// Float is a real number. It reads back as one even if it is whole.
	Float float64
	// Bool is a truth value.
	Bool bool
	// Plain is a scalar that is written as it is, such as the number 1.10. It
	// is for the caller to know that it needs no quotes.
	Plain string
	// Null is the absence of a value.
	Null struct{}
	// List is a sequence.
	List []Value
)

// Map is a mapping that keeps its order. It does not check for repeated keys.
type Map struct {
	Entries []Entry
}

// Entry is one key of a map, with its value.
type Entry struct {
	Key   string
	Value Value
}

// Stream is a mapping whose entries are made while it is written, so that a
// huge one is never in memory as a whole. It is iterated once per writing.
type Stream iter.Seq2[string, Value]

type flow struct{ Value }

type flowPairs struct {
	Value
	keys []string
}

type plainKey struct{ Value }

type commented struct {
	Value
	text string
}

func (String) isValue() {}
func (Plain) isValue()  {}
func (Int) isValue()    {}
func (Float) isValue()  {}
func (Bool) isValue()   {}
func (Null) isValue()   {}
func (List) isValue()   {}
func (*Map) isValue()   {}
func (Stream) isValue() {}

// NewMap returns an empty map.
func NewMap() *Map { return &Map{} }

// Pair returns a map of one entry.
func Pair(key string, value Value) *Map {
	// Most maps stay this small, so the entry shares the map's allocation.
	pair := &struct {
		Map
		entry [1]Entry
	}{entry: [1]Entry{{key, value}}}
	pair.Entries = pair.entry[:]
	return &pair.Map
}

// usualEntries is the room that a map gets at once, in place of growing twice.
const usualEntries = 4

// Add appends an entry, unless value is nil or a nil *Map, and returns m.
func (m *Map) Add(key string, value Value) *Map {
	if inner, isMap := value.(*Map); value == nil || isMap && inner == nil {
		return m
	}
	if len(m.Entries) == cap(m.Entries) && len(m.Entries) < usualEntries {
		m.Entries = append(make([]Entry, 0, usualEntries), m.Entries...)
	}
	m.Entries = append(m.Entries, Entry{key, value})
	return m
}

// AddNonEmpty is like [Map.Add], but also leaves out an empty string, list or map.
func (m *Map) AddNonEmpty(key string, value Value) *Map {
	switch v := value.(type) {
	case String:
		if v == "" {
			return m
		}
	case List:
		if len(v) == 0 {
			return m
		}
	case *Map:
		if v.Len() == 0 {
			return m
		}
	}
	return m.Add(key, value)
}

// Get returns the value of a key, or nil. It searches linearly.
func (m *Map) Get(key string) Value {
	for name, value := range m.all {
		if name == key {
			return value
		}
	}
	return nil
}

// Len returns the number of entries. A nil map has none.
func (m *Map) Len() int {
	if m == nil {
		return 0
	}
	return len(m.Entries)
}

func (m *Map) all(yield func(string, Value) bool) {
	for i := range m.Len() {
		if !yield(m.Entries[i].Key, m.Entries[i].Value) {
			return
		}
	}
}

// Strings returns a list of texts.
func Strings(texts ...string) List {
	return ListOf(texts, func(text string) String { return String(text) })
}

// ListOf returns the list of what convert makes of each item.
func ListOf[T any, V Value](items []T, convert func(T) V) List {
	return collect.Map(items, func(item T) Value { return convert(item) })
}

// Flow asks for a list or map on one line, as in `{get_input: name}`. It gets
// block style all the same if it is long, or holds comments or multi-line text.
func Flow(value Value) Value {
	if value == nil {
		return nil
	}
	return flow{value}
}

// FlowPairs asks for [Flow] for each map within value whose only entry has one of the keys.
func FlowPairs(value Value, keys ...string) Value { return flowPairs{value, keys} }

// PlainKey has the key of the entry that value is written like a [Plain].
func PlainKey(value Value) Value { return plainKey{value} }

// Comment puts text, which may be any text, on comment lines above the entry,
// item or document that value is.
func Comment(text string, value Value) Value {
	if text == "" || value == nil {
		return value
	}
	return commented{value, text}
}

// FromLiteral converts a literal expression; a quantity becomes its text. It
// returns false if any part of e is not a literal.
func FromLiteral(e ir.Expr) (Value, bool) {
	switch e := e.(type) {
	case *ir.Null:
		return Null{}, true
	case *ir.Bool:
		return Bool(e.Value), true
	case *ir.Int:
		return Int(e.Value), true
	case *ir.Float:
		return Float(e.Value), true
	case *ir.String:
		return String(e.Value), true
	case *ir.Quantity:
		return String(e.Text), true
	case *ir.List:
		list := make(List, len(e.Items))
		for i, item := range e.Items {
			value, ok := FromLiteral(item)
			if !ok {
				return nil, false
			}
			list[i] = value
		}
		return list, true
	case *ir.Map:
		entries := make([]Entry, len(e.Entries))
		for i, entry := range e.Entries {
			value, ok := FromLiteral(entry.Value)
			if !ok {
				return nil, false
			}
			entries[i] = Entry{entry.Name, value}
		}
		return &Map{Entries: entries}, true
	}
	return nil, false
}

// Bare returns value without what [Flow] and [Comment] have put around it.
func Bare(value Value) Value {
	switch v := value.(type) {
	case flow:
		return Bare(v.Value)
	case commented:
		return Bare(v.Value)
	}
	return value
}
