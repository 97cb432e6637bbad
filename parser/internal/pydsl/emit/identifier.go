package emit

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/tosca-translate/tosca-translate/parser/internal/load"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
	"github.com/tosca-translate/tosca-translate/parser/internal/pydsl/names"
)

// reserved are the words that written code uses, and the members that all of the package's classes have.
var reserved = strings.Fields(`tosca typing tosca_metadata dsl_definitions self cls classmethod setattr Inputs Outputs Eval operation
	Optional Union Annotated Repository TopologyInputs TopologyOutputs ToscaInputs ValueType placeholder
	patch substitute execute find_artifact set_operation set_inputs get_field get_ref has_default to_yaml`)

func isReserved(word string) bool {
	unit := names.UnitNamed(word)
	return names.IsKeyword(word) || slices.Contains(reserved, word) || slices.Contains(names.Constraints, word) || unit != nil && unit.Name == word ||
		slices.ContainsFunc(names.Primitives, func(p names.Primitive) bool { return p.Python == word }) ||
		slices.ContainsFunc(names.Specifiers, func(s names.Specifier) bool { return s.Name == word })
}

// sanitise returns a name in ASCII letters, digits and underscores. It starts
// with a letter, since the DSL ignores a name that starts with an underscore.
func sanitise(name string) string {
	word := strings.TrimLeft(strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '_'
	}, name), "_")
	if word == "" || unicode.IsDigit(rune(word[0])) {
		return "n" + word
	}
	return word
}

// isKeywordArgument reports whether a name can stand before "=" in a call.
func isKeywordArgument(name string) bool {
	return sanitise(name) == name && !names.IsKeyword(name) && name != "self"
}

// identifiers are the words of one scope. Each has the number to try next when it is wanted again.
type identifiers map[string]int

// claim returns a new identifier that is like name.
func (taken identifiers) claim(name string) string {
	wanted := sanitise(name)
	if isReserved(wanted) {
		wanted += "_"
	}
	word := wanted
	for taken[word] > 0 {
		taken[wanted]++
		word = fmt.Sprintf("%s_%d", wanted, taken[wanted])
	}
	taken[word] = 1
	return word
}

// member is a name in one section of a type.
type member struct{ section, name string }

// layout holds the identifiers of a class's members, which share one scope in Python and not in TOSCA.
type layout struct {
	words map[member]string
	taken identifiers
	// outer are the names that a member must not hide, since the class body may use them.
	outer identifiers
}

func (l *layout) word(section, name string) string { return l.words[member{section, name}] }

var suffixes = map[string]string{
	"properties": "_property", "attributes": "_attribute", "requirements": "_requirement",
	"capabilities": names.CapabilitySuffix, "artifacts": "_artifact", "operations": "_operation",
}

func (l *layout) add(section string, members ...string) {
	for _, name := range members {
		if l.word(section, name) != "" {
			continue
		}
		wanted := name
		if l.taken[name] > 0 || l.outer[sanitise(name)] > 0 {
			wanted += suffixes[section]
		}
		l.words[member{section, name}] = l.taken.claim(wanted)
	}
}

func (l *layout) clone() *layout { return &layout{maps.Clone(l.words), maps.Clone(l.taken), l.outer} }

func newLayout(outer identifiers) *layout { return &layout{map[member]string{}, identifiers{}, outer} }

// layoutOf returns the layout of a type, which may be nil.
func (p *project) layoutOf(t *model.Type) *layout {
	if t == nil {
		return newLayout(nil)
	}
	if l := p.layouts[t]; l != nil {
		return l
	}
	if twin := packaged(t); twin != nil && twin != t {
		// The package's names come first. An older version may have more members.
		p.layouts[t] = p.layoutOf(twin).clone()
	} else {
		p.layouts[t] = p.layoutOf(t.Parent).clone()
	}
	l := p.layouts[t]
	if !isNormative(t.Document) {
		l.outer = p.typeNames
	}
	if t.Kind == model.ArtifactType && t.Parent == nil {
		for _, word := range strings.Fields(artifactFields) {
			l.taken[word] = 1
		}
	}
	l.add("properties", t.Properties.Names()...)
	l.add("attributes", t.Attributes.Names()...)
	l.add("requirements", t.Requirements.Names()...)
	l.add("capabilities", t.Capabilities.Names()...)
	l.add("artifacts", t.Artifacts.Names()...)
	for _, i := range t.Interfaces.All() {
		l.add("operations", i.Operations.Names()...)
	}
	if t.Interface != nil {
		l.add("operations", t.Interface.Operations.Names()...)
	}
	return l
}

// artifactFields are those that the package gives every artifact.
const artifactFields = "file repository deploy_path version checksum checksum_algorithm permissions intent target order contents dependencies"

// isNormative reports whether a document is a version of the Simple Profile, which the package has as classes.
func isNormative(d *model.Document) bool {
	return d.BuiltIn && strings.HasPrefix(d.Profile, "org.oasis-open.simple:")
}

// packaged returns the TOSCA 1.3 type that a normative type of any version is in the DSL, or nil.
func packaged(t *model.Type) *model.Type {
	if !isNormative(t.Document) {
		return nil
	}
	name := t.Canonical
	// Until 1.1, this had the properties that then moved to Compute.
	if name == "tosca.capabilities.Container" && t.Properties.Get("num_cpus") != nil {
		name = "tosca.capabilities.Compute"
	}
	return load.Normative(model.Simple13).Scope.Type(t.Kind, name)
}
