package k8s

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/model/query"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// term is an operand of a template, with what is known of its value.
//
// Helm reads every number of a values file as a float, so it is the type that
// says how a number is written. A whole number too large for that is a string.
type term struct {
	code string
	typ  *ir.Type
	// optional says that the value may be null.
	optional bool
}

func termOf(code string, kind ir.Kind) term { return term{code: code, typ: &ir.Type{Kind: kind}} }

// is reports whether the term always has a value, of one of the kinds.
func (t term) is(kinds ...ir.Kind) bool { return !t.optional && slices.Contains(kinds, t.typ.Kind) }

func (t term) isText() bool {
	return slices.Contains([]ir.Kind{ir.KindString, ir.KindVersion, ir.KindTimestamp, ir.KindQuantity}, t.typ.Kind)
}

// text returns the code for the term as a script receives it.
func (t term) text() string {
	switch {
	case !t.isText():
		return include("text", t.code, shapeCode(t.typ))
	case t.optional:
		return apply("default", `""`, t.code)
	}
	return t.code
}

func (t term) json() string { return include("json", t.code, shapeCode(t.typ)) }

func (t term) integer() string {
	if strings.HasPrefix(t.code, "(int64 ") {
		return t.code
	}
	return apply("int64", t.text())
}

// shapeOf says where a type has numbers, as the json helper takes it. It is nil if there are none.
func shapeOf(t *ir.Type) ir.Expr {
	if t.Kind == ir.KindInt || t.Kind == ir.KindFloat {
		return &ir.String{Value: string(t.Kind)}
	}
	fields := t.Fields
	if t.Elem != nil {
		fields = []ir.Field{{Name: ir.AnyKey, Type: t.Elem}}
	}
	shape := &ir.Map{}
	for _, field := range fields {
		if inner := shapeOf(field.Type); inner != nil {
			shape.Entries = append(shape.Entries, ir.Binding{Name: field.Name, Value: inner})
		}
	}
	if shape.Entries == nil {
		return nil
	}
	return shape
}

func shapeCode(t *ir.Type) string {
	if shape := shapeOf(t); shape != nil {
		return literal(shape).code
	}
	return `""`
}

func literal(x ir.Expr) term {
	t, _ := new(chart).compile(x)
	return t
}

// isIdentifier holds for no name that starts with a capital, which could be a method of Helm's, such as .Values.Table.
func isIdentifier(name string) bool {
	isOther := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	}
	return name != "" && name[0] >= '_' && !strings.ContainsFunc(name, isOther)
}

func valueCode(name string) string {
	if isIdentifier(name) {
		return ".Values." + name
	}
	return apply("index", ".Values", strconv.Quote(name))
}

// canCompute reports whether a template has all the functions that x calls.
func (c *chart) canCompute(x ir.Expr) bool {
	scratch := chart{read: map[*ir.Input]bool{}, checked: map[string]bool{}}
	_, ok := scratch.compile(x)
	return ok
}

// compile returns x as an operand, and notes which inputs it reads and what it requires of them.
func (c *chart) compile(x ir.Expr) (term, bool) {
	text, _ := ir.Text(x)
	switch x := x.(type) {
	case *ir.Null:
		return term{"nil", &ir.Type{Kind: ir.KindAny}, true}, true
	case *ir.Bool:
		return termOf(text, ir.KindBool), true
	case *ir.Int:
		return termOf(apply("int64", text), ir.KindInt), true
	case *ir.Float:
		return termOf(apply("float64", strconv.Quote(text)), ir.KindFloat), true
	case *ir.String:
		return termOf(strconv.Quote(text), ir.KindString), true
	case *ir.Quantity:
		return termOf(strconv.Quote(text), ir.KindQuantity), true
	case *pending:
		return termOf(operandOf(x.text), ir.KindString), true
	case *ir.InputRef:
		c.read[x.Input] = true
		return term{valueCode(x.Input.Name), query.InputType(x.Input), !x.Input.Required && x.Input.Value() == nil || query.Is[*ir.Null](x.Input.Value())}, true
	case *ir.List:
		return c.list(x)
	case *ir.Map:
		return c.object(x)
	case *ir.Call:
		return c.call(x)
	case *ir.Index: // This and the next reach no template: each instance gets its own value first.
		return termOf("", ir.KindInt), true
	case *ir.Attribute:
		return termOf("", ir.KindString), true
	}
	return term{}, false
}

func (c *chart) compileAll(exprs []ir.Expr) (terms []term, ok bool) {
	terms = make([]term, len(exprs))
	for i, x := range exprs {
		if terms[i], ok = c.compile(x); !ok {
			return nil, false
		}
	}
	return terms, true
}

func (t term) value() string { return t.code }

func (c *chart) list(x *ir.List) (term, bool) {
	items, ok := c.compileAll(x.Items)
	return term{code: apply("list", collect.Map(items, term.value)...), typ: &ir.Type{Kind: ir.KindList, Elem: commonType(items)}}, ok
}

func (c *chart) object(x *ir.Map) (term, bool) {
	var operands []string
	typ := &ir.Type{Kind: ir.KindObject}
	for _, entry := range x.Entries {
		t, ok := c.compile(entry.Value)
		if !ok {
			return term{}, false
		}
		operands = append(operands, strconv.Quote(entry.Name), t.code)
		typ.Fields = append(typ.Fields, ir.Field{Name: entry.Name, Type: t.typ, Required: !t.optional})
	}
	return term{code: apply("dict", operands...), typ: typ}, true
}

// commonType returns the type that all terms can be written by.
func commonType(terms []term) *ir.Type {
	differs := func(t term) bool {
		first := terms[0].typ
		return t.optional || t.typ != first && (t.typ.Kind != first.Kind || t.typ.Elem != nil || t.typ.Fields != nil || t.typ.Kind == ir.KindQuantity)
	}
	if len(terms) == 0 || slices.ContainsFunc(terms, differs) {
		return &ir.Type{Kind: ir.KindAny}
	}
	return terms[0].typ
}

// text is [ir.Text], with open texts for the parts that are not known yet.
func (c *chart) text(x ir.Expr) (string, bool) {
	if text, known := ir.Text(x); known {
		return text, true
	}
	switch x := x.(type) {
	case *pending:
		return x.text, true
	case *ir.List, *ir.Map:
		return c.json(x)
	case *ir.Call:
		if x.Func == ir.Concat && !c.joinsLists(x) {
			return joinTexts(x.Args, "", c.text)
		}
	}
	t, ok := c.compile(x)
	if !ok {
		return "", false
	}
	return marked(t.text()), true
}

func (c *chart) joinsLists(concat *ir.Call) bool {
	first, ok := c.compile(concat.Args[0])
	return ok && first.typ.Kind == ir.KindList
}

func joinTexts[T any](items []T, separator string, text func(T) (string, bool)) (joined string, ok bool) {
	texts := make([]string, len(items))
	for i, item := range items {
		if texts[i], ok = text(item); !ok {
			return "", false
		}
	}
	return strings.Join(texts, separator), true
}

func (c *chart) json(x ir.Expr) (string, bool) {
	switch x := x.(type) {
	case *ir.List:
		items, ok := joinTexts(x.Items, ",", c.json)
		return "[" + items + "]", ok
	case *ir.Map:
		entries, ok := joinTexts(x.Sorted(), ",", func(entry ir.Binding) (string, bool) {
			value, ok := c.json(entry.Value)
			return ir.JSON(&ir.String{Value: entry.Name}) + ":" + value, ok
		})
		return "{" + entries + "}", ok
	}
	if ir.IsLiteral(x) {
		return ir.JSON(x), true
	}
	t, ok := c.compile(x)
	if !ok {
		return "", false
	}
	return marked(t.json()), true
}

// yaml is [y.FromLiteral], with open scalars for the parts that are not known yet.
func (c *chart) yaml(x ir.Expr) (y.Value, bool) {
	if value, known := y.FromLiteral(x); known {
		return value, true
	}
	t, ok := c.compile(x)
	if !ok {
		return nil, false
	}
	switch x := x.(type) {
	case *ir.List:
		list := make(y.List, len(x.Items))
		for i, item := range x.Items {
			list[i], _ = c.yaml(item)
		}
		return list, true
	case *ir.Map:
		fields := y.NewMap()
		for _, entry := range x.Entries {
			value, _ := c.yaml(entry.Value)
			fields.Add(entry.Name, value)
		}
		return fields, true
	}
	if t.isText() && !t.optional {
		return y.String(marked(t.code)), true
	}
	return y.Plain(marked(include("yaml", t.json()))), true
}

// failIf stops Helm with a message, which may be an open text, if a condition holds.
func (c *chart) failIf(condition, message string) {
	check := "{{- if " + bare(condition) + " }}{{ fail " + operandOf(message) + " }}{{ end }}"
	if !c.checked[check] {
		c.checked[check], c.checks = true, append(c.checks, check)
	}
}

func (c *chart) checkRange(integer, what string, least, most int64) {
	isOutside := apply("or", apply("lt", integer, fmt.Sprint(least)), apply("gt", integer, fmt.Sprint(most)))
	c.failIf(isOutside, fmt.Sprintf("%s must be from %d to %d", what, least, most))
}

// bare drops the parentheses around an operand that stands alone.
func bare(operand string) string {
	if inner, ok := strings.CutPrefix(operand, "("); ok {
		return strings.TrimSuffix(inner, ")")
	}
	return operand
}
