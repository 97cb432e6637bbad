// Package load reads a source's documents, follows their imports and resolves
// their types. It leaves topologies as they are written.
package load

import (
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// Options are the user's choices that bear on loading.
type Options struct {
	// Aliases maps the name of a type to the name of the one that it is to be
	// read and lowered as.
	Aliases map[string]string
}

// Unit is an entry document with all that it imports.
type Unit struct {
	// Entry is nil if it could not be read.
	Entry *model.Document
	// Documents are all that were read from the source, imports first.
	Documents []*model.Document
}

// To come, once package csar has its API:
//
//	func Load(source *csar.Source, options Options) (*Unit, diag.List)
//	func (u *Unit) Add(source *csar.Source, path string, diags *diag.List) *model.Document
var _ diag.List
