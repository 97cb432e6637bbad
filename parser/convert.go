package parser

import (
	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/normal"
	"github.com/tosca-translate/tosca-translate/parser/internal/topology"
)

// Conversion is a source written anew. Its paths are relative to one folder.
type Conversion struct {
	// Documents hold the definitions. The first is the main template.
	Documents []*ir.File
	// Artifacts are the scripts and other files that the documents name.
	Artifacts []*ir.File
}

// ToYAML writes a source as normalised TOSCA YAML that compiles to the same
// template: imports are inlined, and short notations expanded. There is one
// document, unless the source has templates that replace nodes. The values of
// inputs are not written. The result is nil if the source is not valid.
func ToYAML(source *csar.Source, options Options) (*Conversion, diag.List) {
	r := read(source, options, topology.Options{Files: topology.WarnOfFiles})
	defer r.close()
	if !r.convertible() {
		return nil, r.diags
	}
	var files normal.Files
	documents, diags := normal.Write(r.entry, r.documents, &files)
	return &Conversion{documents, files.All}, r.with(append(diags, files.Diags...))
}

// convertible reports whether a source is valid, and means the same when written as TOSCA.
func (r *reading) convertible() bool {
	if r.entry != nil && r.entry.Dialect != nil {
		r.diags.Errorf(r.entry.Tree.Pos, codes.Unsupported, "a Cloudify blueprint cannot be converted, since TOSCA has no words for its plugins").
			WithRemedy("Translate it to a target as it is.")
	}
	return !r.diags.Blocked()
}

// with returns the reading's diagnostics and those of a later step, which quote no secret.
func (r *reading) with(diags diag.List) diag.List {
	if r.topology != nil {
		r.topology.HideSecrets(diags)
	}
	return append(r.diags, diags...)
}
