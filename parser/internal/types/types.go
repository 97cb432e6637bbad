// Package types reads type definitions and merges into each what it inherits.
// Templates share part of that grammar, which is exported for them.
package types

import (
	"github.com/tosca-translate/tosca-translate/internal/yamltree"
	"github.com/tosca-translate/tosca-translate/parser/internal/grammar"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// Parameter reads the definition of a topology's input or output. Its `value`
// or `default` is the Default, and `value` makes it Fixed. It is never nil.
func Parameter(r grammar.Reader, entry yamltree.Entry) *model.Property { panic("unwritten") }

// Artifact reads an artifact's definition, short or long. It is nil after an error.
func Artifact(r grammar.Reader, entry yamltree.Entry) *model.Artifact { panic("unwritten") }

// AssignInterface reads a template's assignment to an interface, and returns
// it merged over inherited, which it does not change. inherited is nil where
// the template's type has no such interface: the caller decides if that is an
// error. The result is never nil.
func AssignInterface(r grammar.Reader, entry yamltree.Entry, inherited *model.Interface) *model.Interface {
	panic("unwritten")
}
