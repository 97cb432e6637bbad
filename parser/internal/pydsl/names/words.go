package names

import (
	"slices"
	"strings"
	"unicode"
)

// Unit is a scalar unit. The package calls it by its TOSCA name, and by that in lower and in upper case.
type Unit struct {
	Name string
	// Type is the TOSCA type that it measures.
	Type string
	// Factor is its size in the type's smallest unit.
	Factor float64
}

const (
	size      = "scalar-unit.size"
	duration  = "scalar-unit.time"
	frequency = "scalar-unit.frequency"
	bitrate   = "scalar-unit.bitrate"
)

// Units lists every unit of the package. It has none for bytes a second.
var Units = []Unit{
	{"B", size, 1}, {"kB", size, 1e3}, {"KiB", size, 1 << 10}, {"MB", size, 1e6}, {"MiB", size, 1 << 20},
	{"GB", size, 1e9}, {"GiB", size, 1 << 30}, {"TB", size, 1e12}, {"TiB", size, 1 << 40},
	{"ns", duration, 1}, {"us", duration, 1e3}, {"ms", duration, 1e6}, {"s", duration, 1e9},
	{"m", duration, 60e9}, {"h", duration, 3600e9}, {"d", duration, 86400e9},
	{"Hz", frequency, 1}, {"kHz", frequency, 1e3}, {"MHz", frequency, 1e6}, {"GHz", frequency, 1e9},
	{"bps", bitrate, 1}, {"Kbps", bitrate, 1e3}, {"Kibps", bitrate, 1 << 10}, {"Mbps", bitrate, 1e6}, {"Mibps", bitrate, 1 << 20},
	{"Gbps", bitrate, 1e9}, {"Gibps", bitrate, 1 << 30}, {"Tbps", bitrate, 1e12}, {"Tibps", bitrate, 1 << 40},
}

// UnitNamed returns the unit that a Python name means, or nil.
func UnitNamed(name string) *Unit {
	for i, unit := range Units {
		if strings.EqualFold(name, unit.Name) && (name == unit.Name || name == strings.ToLower(name) || name == strings.ToUpper(name)) {
			return &Units[i]
		}
	}
	return nil
}

// Constraints have the same names in both languages. Each takes one argument, but in_range takes two.
var Constraints = []string{
	"equal", "greater_than", "greater_or_equal", "less_than", "less_or_equal", "in_range",
	"valid_values", "length", "min_length", "max_length", "pattern", "schema",
}

// Specifier is a call that says what kind of field a class has.
type Specifier struct {
	Name string
	// Section is the key of a TOSCA type that holds such fields.
	Section string
	// Keywords are its arguments beside `default`, `factory`, `name`, `metadata` and `options`.
	Keywords []string
}

// Specifiers lists the field specifiers.
var Specifiers = []Specifier{
	{"Property", "properties", []string{"constraints", "title", "status", "attribute"}},
	{"Attribute", "attributes", []string{"constraints", "title", "status", "init"}},
	{"Output", "attributes", []string{"constraints", "title", "status", "mapping"}},
	{"Capability", "capabilities", []string{"valid_source_types"}},
	{"Requirement", "requirements", []string{"capability", "node", "relationship", "node_filter"}},
	{"Artifact", "artifacts", nil},
}

// Functions are TOSCA's functions. The DSL writes a call as it is in YAML, inside Eval(...).
var Functions = []string{
	"get_input", "get_property", "get_attribute", "get_operation_output", "get_nodes_of_type", "get_artifact",
	"concat", "join", "token",
}

// ArtifactKey is a key of an artifact definition, which the DSL makes a field of every artifact.
type ArtifactKey struct{ TOSCA, Python string }

// ArtifactKeys lists those that TOSCA 1.3 has.
var ArtifactKeys = []ArtifactKey{
	{"file", "file"}, {"repository", "repository"}, {"deploy_path", "deploy_path"}, {"artifact_version", "version"},
	{"checksum", "checksum"}, {"checksum_algorithm", "checksum_algorithm"},
}

// InterfaceName returns the name under which a class has the interface type that it derives from.
func InterfaceName(typeName string) string {
	return typeName[strings.LastIndexByte(typeName, '.')+1:]
}

// DefaultInputs returns the class attribute that holds the inputs of all of an interface's operations.
func DefaultInputs(interfaceName string) string { return "_" + interfaceName + "_default_inputs" }

// IsKeyword reports whether Python reserves a word.
func IsKeyword(word string) bool {
	_, found := slices.BinarySearch(keywords, word)
	return found
}

// keywords is sorted.
var keywords = strings.Fields(`False None True and as assert async await break class continue def del elif else except
	finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`)

// Overlay names a dict of plain TOSCA that is merged over what a module, a class
// or a template declares. It says what the DSL cannot, and the package ignores it.
const Overlay = "_tosca_yaml"

// Profile names the constant by which a module says that it is a copy of a built-in profile.
const Profile = "_tosca_profile"

// Identifier returns a TOSCA name with an underscore for each character that a Python name cannot have.
func Identifier(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return c
		}
		return '_'
	}, name)
}
