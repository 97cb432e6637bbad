package module

import (
	"math"
	"strconv"
)

// Expr is an expression of Terraform's language.
type Expr interface {
	// write appends the expression in the native syntax.
	write(w *writer)
}

// Text is a literal string. Any valid UTF-8 is read back as it was, but for the
// normalisation to NFC that Terraform applies to all strings.
type Text string

// Scalar is a number, a truth value or null, spelt as both syntaxes spell it.
type Scalar string

// The scalars that are words.
const (
	True  Scalar = "true"
	False Scalar = "false"
	Null  Scalar = "null"
)

// Bool returns a truth value.
func Bool(value bool) Scalar { return Scalar(strconv.FormatBool(value)) }

// Int returns a whole number.
func Int(n int64) Scalar { return Scalar(strconv.FormatInt(n, 10)) }

// Float returns a finite number.
func Float(f float64) Scalar {
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		return Scalar(strconv.FormatFloat(f, 'e', -1, 64))
	}
	return Scalar(strconv.FormatFloat(f, 'f', -1, 64))
}

// Symbol is a name of the language, such as count.index.
type Symbol string

// Tuple is a sequence of values.
type Tuple []Expr

// Object is a set of named values.
type Object []Field

// Field is one member of an [Object]. Its key is literal text.
type Field struct {
	Key   string
	Value Expr
}

// Literal marks a value that Terraform reads without evaluating it, such as a
// variable's default. The JSON syntax has no escapes there.
type Literal struct{ Value Expr }

// Static marks an expression that Terraform analyses and does not evaluate,
// such as a type. The JSON syntax holds it in a bare string.
type Static struct{ Value Expr }

// staticList is a list of references, each of which is [Static].
type staticList struct{ members Tuple }

// template is a string made of parts. No two neighbours are both [Text].
type template []Expr

// Concat returns the string that is its parts in a row. Each must be a string,
// a number or a truth value.
func Concat(parts ...Expr) Expr {
	joined := make(template, 0, len(parts))
	for _, part := range parts {
		joined = joined.with(part)
	}
	if len(joined) == 0 {
		return Text("")
	}
	if len(joined) == 1 {
		return joined[0]
	}
	return joined
}

func (t template) with(part Expr) template {
	switch part := part.(type) {
	case template:
		for _, inner := range part {
			t = t.with(inner)
		}
		return t
	case Scalar:
		return t.with(Text(part))
	case Text:
		if part == "" {
			return t
		}
		if len(t) > 0 {
			if last, ok := t[len(t)-1].(Text); ok {
				t[len(t)-1] = last + part
				return t
			}
		}
	}
	return append(t, part)
}

type call struct {
	name string
	args []Expr
}

// Call returns a call of one of Terraform's functions.
func Call(name string, args ...Expr) Expr { return &call{name, args} }

// formula is source text in which each @ stands for an operand.
type formula struct {
	pattern  string
	operands []Expr
	// loose says that it needs parentheses to be an operand itself.
	loose bool
}

// Term returns an expression that binds tightly, such as "[for x in @ : x]".
// Each @ in the pattern stands for the next operand.
func Term(pattern string, operands ...Expr) Expr { return &formula{pattern, operands, false} }

// Operation is like [Term] for a pattern with an operator, such as "@ + @".
func Operation(pattern string, operands ...Expr) Expr { return &formula{pattern, operands, true} }

type attribute struct {
	of   Expr
	name string
}

// Attr returns the member of a value that has a name, which may be any text.
func Attr(of Expr, name string) Expr {
	if !IsIdentifier(name) {
		return Index(of, Text(name))
	}
	return &attribute{of, name}
}

type index struct{ of, key Expr }

// Index returns the member of a value that has a key.
func Index(of, key Expr) Expr { return &index{of, key} }

// splat is an attribute of all members of a list.
type splat struct{ of, each Expr }

// Splat returns the list of pick(x) for each x in a list. pick may only apply
// [Attr] and [Index].
func Splat(of Expr, pick func(Expr) Expr) Expr { return &splat{of, pick(Symbol("[*]"))} }

// IsIdentifier reports whether name may stand without quotes. It is stricter
// than the language, which also allows letters outside ASCII.
func IsIdentifier(name string) bool {
	for i := range len(name) {
		c := name[i]
		letter := c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if !letter && (i == 0 || c != '-' && (c < '0' || c > '9')) {
			return false
		}
	}
	return name != ""
}

// References calls visit for each block that e refers to directly.
func References(e Expr, visit func(*Block)) {
	var parts []Expr
	switch e := e.(type) {
	case *Block:
		visit(e)
	case Tuple:
		parts = e
	case template:
		parts = e
	case *call:
		parts = e.args
	case *formula:
		parts = e.operands
	case *attribute:
		References(e.of, visit)
	case *index:
		References(e.of, visit)
		References(e.key, visit)
	case *splat:
		References(e.of, visit)
	case Object:
		for _, field := range e {
			References(field.Value, visit)
		}
	}
	for _, part := range parts {
		References(part, visit)
	}
}
