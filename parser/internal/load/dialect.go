package load

import (
	"maps"
	"path"
	"slices"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/fetch"
	"github.com/tosca-translate/tosca-translate/internal/yamltree"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
	"github.com/tosca-translate/tosca-translate/parser/internal/profiles"
	"github.com/tosca-translate/tosca-translate/parser/internal/pydsl"
)

// parse turns a file into a tree, which is nil if the text is not well-formed.
func (u *Unit) parse(file *fetch.File) (*yamltree.Node, *diag.File, diag.List) {
	if path.Ext(file.Path) == pydsl.Extension {
		return u.python.Read(file)
	}
	return yamltree.Parse(file.Name, file.Data)
}

// dialect is what a value of tosca_definitions_version selects.
type dialect struct {
	// grammar reads the document, after rewrite.
	grammar model.Version
	// profile names the built-in profile that needs no import, if that is not the grammar's own.
	profile string
	// draft marks a file written for an early draft of TOSCA 2.0: 1.3, but for its imports.
	draft bool
	// rewrite, if set, returns the document in the grammar's terms, with the source's positions.
	rewrite func(tree *yamltree.Node, diags *diag.List) *yamltree.Node
}

// dialects also applies to an imported file that names no version: it has its importer's.
var dialects = map[string]dialect{
	"tosca_simple_yaml_1_0":   {grammar: model.Simple10},
	"tosca_simple_yaml_1_0_0": {grammar: model.Simple10},
	"tosca_simple_yaml_1_1":   {grammar: model.Simple11},
	"tosca_simple_yaml_1_2":   {grammar: model.Simple12},
	"tosca_simple_yaml_1_3":   {grammar: model.Simple13},
	"tosca_2_0":               {grammar: model.TOSCA20},

	"tosca_simple_profile_for_nfv_1_0_0": {grammar: model.Simple10, profile: profiles.SimpleNFV},
	"tosca_simple_profile_for_nfv_1_0":   {grammar: model.Simple12, profile: profiles.SimpleNFV},

	"http://docs.oasis-open.org/tosca/ns/simple/yaml/1.0": {grammar: model.Simple10},
	"http://docs.oasis-open.org/tosca/ns/simple/yaml/1.1": {grammar: model.Simple11},
	"http://docs.oasis-open.org/tosca/ns/simple/yaml/1.2": {grammar: model.Simple12},
	"http://docs.oasis-open.org/tosca/ns/simple/yaml/1.3": {grammar: model.Simple13},
}

func dialectNames() []string { return slices.Sorted(maps.Keys(dialects)) }
