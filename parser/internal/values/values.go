// Package values reads YAML as values of a schema, and checks values that
// functions have computed. A value with an error becomes a [model.Unknown]
// without a reason, so that nothing reports it twice.
package values

import (
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/yamltree"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/grammar"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// Read reads n as a value of schema, which may be nil for any value. Calls, at
// any depth, become [model.Call]. Null gives an [ir.Null] for every schema.
func Read(r grammar.Reader, n *yamltree.Node, schema *model.Schema) ir.Expr { panic("unwritten") }

// ReadProperty is [Read] for the value of a definition, which may be nil. It names the
// definition in messages, and marks the value secret if [IsSecret] says so.
func ReadProperty(r grammar.Reader, n *yamltree.Node, definition *model.Property) ir.Expr {
	panic("unwritten")
}

// ReadData is [ReadProperty] for a value from outside the source, such as an
// inputs file: nothing in it is a call, and text converts to the type declared.
func ReadData(diags *diag.List, n *yamltree.Node, definition *model.Property) ir.Expr {
	panic("unwritten")
}

// ReadText is [ReadData] for the VALUE of `-i NAME=VALUE`. Errors are at the definition.
func ReadText(diags *diag.List, text string, definition *model.Property) ir.Expr {
	panic("unwritten")
}

// Check checks the result of a call against the call's Want, which may be nil,
// and returns it converted to that schema. Errors are reported at pos. What is
// not known yet passes, unless it is an input whose type cannot fit.
func Check(diags *diag.List, pos diag.Pos, value ir.Expr, schema *model.Schema) ir.Expr {
	panic("unwritten")
}

// IsSecret reports whether a definition's values must not be shown: by its
// metadata, its credential type or its name.
func IsSecret(definition *model.Property) bool { panic("unwritten") }

// IRType converts a schema to the type of an input.
func IRType(schema *model.Schema) *ir.Type { panic("unwritten") }

// Constraints reads a 1.x list of constraints (or one alone, as node filters
// have) or a 2.0 validation clause, for values of schema, which may be nil.
func Constraints(r grammar.Reader, n *yamltree.Node, schema *model.Schema) []ir.Constraint {
	panic("unwritten")
}
