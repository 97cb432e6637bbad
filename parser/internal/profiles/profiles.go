// Package profiles holds the type libraries that are built into the translator.
package profiles

import (
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/yamltree"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// Profile is a built-in document of type definitions. It is read on first use,
// shared by all callers and never changed.
type Profile struct {
	// Name is what [Named] finds it by.
	Name string
	// Version is the grammar to read Tree by.
	Version model.Version
	File    *diag.File
	// Tree is a TOSCA document. It refers to its own types by the names that it
	// defines them under, never by an alias.
	Tree *yamltree.Node
	// Aliases maps, for each model.TypeKind, the other names of a type (short,
	// with "tosca:", or from another version) to the name in Tree. A user's own
	// type of the same name should win over an alias.
	Aliases [model.PolicyType + 1]map[string]string

	canonical map[string]string
}

// Canonical returns the 1.3 name of the type that Tree defines under name.
func (p *Profile) Canonical(kind model.TypeKind, name string) string {
	_ = kind
	if canonical, ok := p.canonical[name]; ok {
		return canonical
	}
	return name
}

// Simple returns the normative types that a document of that version has
// without an import. It is nil for TOSCA 2.0, which has none.
func Simple(version model.Version) *Profile {
	return nil
}

// Named returns the profile that is imported by that name, such as
// "org.oasis-open.simple:2.0", or nil.
func Named(name string) *Profile {
	return nil
}

// Names lists what [Named] accepts.
func Names() []string {
	return nil
}
