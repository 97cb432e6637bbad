// Package parser is the front end: it reads TOSCA, checks it and lowers it to
// the neutral form of package ir.
package parser

import (
	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Validate checks a source against the language, for no target. Required
// inputs may be open, and a file that defines only types is valid.
func Validate(source *csar.Source, options Options) diag.List {
	_, diags := Inputs(source, options)
	return diags
}

// Inputs returns the inputs of a source's topology, in source order.
func Inputs(source *csar.Source, options Options) ([]*ir.Input, diag.List) {
	_, diags := Compile(source, options)
	return nil, diags
}

// Compile reads a source and lowers it. The template is nil if the
// diagnostics hold an error other than loss.
func Compile(*csar.Source, Options) (*ir.Template, diag.List) {
	var diags diag.List
	diags.Errorf(diag.Pos{}, codes.Unsupported, "the front end cannot read topologies yet")
	return nil, diags
}
