package ir

import "github.com/tosca-translate/tosca-translate/diag"

// Kind is the shape of a value.
type Kind string

// The kinds, each with the literal that holds its values.
const (
	KindAny       Kind = "any"
	KindString    Kind = "string"    // String
	KindInt       Kind = "integer"   // Int
	KindFloat     Kind = "float"     // Float or Int
	KindBool      Kind = "boolean"   // Bool
	KindVersion   Kind = "version"   // String with that Format
	KindTimestamp Kind = "timestamp" // String with that Format
	KindQuantity  Kind = "quantity"  // Quantity; text such as "2 GiB" in a target
	KindRange     Kind = "range"     // List of two: Int, and Int or the String "UNBOUNDED"
	KindList      Kind = "list"      // List
	KindMap       Kind = "map"       // Map
	KindObject    Kind = "object"    // Map with the type's Fields
)

// Type describes the values of an input. Types form a tree: where a source's
// type contains itself, the inner one is KindAny.
type Type struct {
	Kind Kind
	// Dimension and Units describe a KindQuantity.
	Dimension Dimension
	Units     []Unit
	// Elem is the type of a list's or a map's entries. It is never nil for those.
	Elem *Type
	// Fields are an object's.
	Fields      []Field
	Constraints []Constraint
}

// Field is one member of an object.
type Field struct {
	Name        string
	Description string
	Type        *Type
	Required    bool
	// Default is a literal, or nil.
	Default Expr
}

// Dimension is what a quantity measures. A source may define its own.
type Dimension string

// The built-in dimensions, each with the unit of [Quantity.Magnitude].
const (
	Size      Dimension = "size"      // bytes
	Time      Dimension = "time"      // seconds
	Frequency Dimension = "frequency" // hertz
	Bitrate   Dimension = "bitrate"   // bits per second
)

// Unit is a symbol and its worth in the dimension's base unit.
type Unit struct {
	Symbol string
	Factor float64
}

// Rule is a kind of constraint.
type Rule string

// The rules. Each takes one literal argument unless it says otherwise.
const (
	RuleEqual          Rule = "equal"
	RuleGreater        Rule = "greater_than"
	RuleGreaterOrEqual Rule = "greater_or_equal"
	RuleLess           Rule = "less_than"
	RuleLessOrEqual    Rule = "less_or_equal"
	RuleInRange        Rule = "in_range"     // two, inclusive; Null leaves an end open
	RuleOneOf          Rule = "valid_values" // any number
	RuleLength         Rule = "length"
	RuleMinLength      Rule = "min_length"
	RuleMaxLength      Rule = "max_length"
	RulePattern        Rule = "pattern" // a regular expression for the whole value
	RuleClause         Rule = "clause"  // a boolean expression over [Subject]
)

// Constraint limits the values of a type.
type Constraint struct {
	Rule Rule
	Args []Expr
	Pos  diag.Pos
}
