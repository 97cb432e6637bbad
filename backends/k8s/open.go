package k8s

import (
	"crypto/rand"
	"encoding/base64"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/query"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// A chart leaves some texts open until Helm renders it. Such a text is an
// ordinary string with template code between two marks, so the code that builds
// objects may join it with others, escape it and put it in any field. It must
// not parse, measure or hash it. Manifests have no open texts.
//
// resolve, plain, text and integer fix the inputs that they read, and a chart
// then refuses other values for them. Their twins in this file leave them open.

// mark is random, so that no text of a user's can pass for code. No output has it.
var mark = "\xff" + rand.Text()

// marked returns the open text that a template operand gives.
func marked(operand string) string { return mark + operand + mark }

func isOpen(text string) bool { return strings.Contains(text, mark) }

// operandOf returns the template code that gives a text.
func operandOf(text string) string {
	const usualParts = 4
	parts, isCode := make([]string, 0, usualParts), false
	for part := range strings.SplitSeq(text, mark) {
		if isCode {
			parts = append(parts, part)
		} else if part != "" || text == "" {
			parts = append(parts, strconv.Quote(part))
		}
		isCode = !isCode
	}
	operand := parts[0]
	if len(parts) > 1 {
		operand = apply("print", parts...)
	}
	// Braces are only ever inside a string, where they must not look like a user's text to appendTemplate.
	return strings.ReplaceAll(operand, "{{", `{\x7b`)
}

func apply(function string, operands ...string) string {
	return "(" + strings.Join(append([]string{function}, operands...), " ") + ")"
}

// include calls a helper of chart_helpers.tpl.
func include(helper string, operands ...string) string {
	if len(operands) > 1 {
		operands = []string{apply("list", operands...)}
	}
	return apply(`include "tosca.`+helper+`"`, operands...)
}

func encodeBase64(text string) string {
	if isOpen(text) {
		return marked(apply("b64enc", operandOf(text)))
	}
	return base64.StdEncoding.EncodeToString([]byte(text))
}

// scoped returns the name that an object has in the cluster, which in a chart
// starts with the release's. Only a name inside a longer text or a value needs
// this: metadata, and the fields that referenceKinds lists, get it by themselves.
func (e *emitter) scoped(name string) string {
	if e.chart == nil || isOpen(name) {
		return name
	}
	return marked(nameStart + strconv.Quote(name) + nameEnd)
}

// A scoped name is the quoted plain one between these, which call the name helper.
const nameStart, nameEnd = `(include "tosca.name" (list $ `, "))"

// plainName undoes scoped for an operand.
func plainName(operand string) (name string, ok bool) {
	quoted, isName := strings.CutPrefix(operand, nameStart)
	name, err := strconv.Unquote(strings.TrimSuffix(quoted, nameEnd))
	return name, isName && err == nil
}

// pending is an open text as an expression, which no function can compute yet.
type pending struct {
	ir.Origin
	text string
}

// lift keeps functions from reading the open texts in x as literals.
func (e *emitter) lift(x ir.Expr) ir.Expr {
	if e.chart == nil {
		return x
	}
	lifted, _ := ir.Rewrite(x, func(part ir.Expr) ir.Expr { // What gets less known fails no call.
		if text, ok := part.(*ir.String); ok && isOpen(text.Value) {
			// Only the IR's own types keep their origin when they are copied.
			return &ir.Call{Origin: text.Origin, Func: ir.Concat, Args: []ir.Expr{&pending{text: text.Value}}}
		}
		return part
	})
	return lifted
}

// open is resolve, but in a chart the inputs stay wherever a template can
// compute the value. Read the result with textOf or yamlOf.
func (e *emitter) open(x ir.Expr, s *scope) ir.Expr {
	if e.chart == nil || e.chart.bound || x == nil {
		return e.resolve(x, s)
	}
	value := e.resolveParts(x, e.lift(x), s)
	if value == nil || e.chart.canCompute(value) {
		return value
	}
	if value = e.resolve(x, s); value != nil && !e.chart.canCompute(value) {
		e.diags.Lossf(x.From().Pos.Or(e.template.Pos), codes.UnavailableValue, "a chart cannot compute this from a name that depends on the release").
			WithRemedy("Use only concat, join and token on addresses and names.").HideSource = ir.IsSecret(value)
		return nil
	}
	return value
}

// isSettled reports whether a value is the same for all that a scope stands for.
func isSettled(value ir.Expr) bool {
	return value != nil && !query.Holds[*ir.Index](value) && !query.Holds[*ir.Attribute](value)
}

// textOf is [ir.Text] for a value that may be open.
func (e *emitter) textOf(value ir.Expr) (string, bool) {
	if e.chart == nil || !isSettled(value) {
		return ir.Text(value)
	}
	return e.chart.text(value)
}

// yamlOf is [y.FromLiteral] for a value that may be open.
func (e *emitter) yamlOf(value ir.Expr) (y.Value, bool) {
	if e.chart == nil || !isSettled(value) || ir.IsLiteral(value) {
		return y.FromLiteral(value)
	}
	return e.chart.yaml(value)
}

// openPlain is plain for a value that may stay open.
func (e *emitter) openPlain(x ir.Expr, s *scope, what string) ir.Expr {
	return e.field(x, s, what, e.open)
}

// openText is text for one that may stay open.
func (e *emitter) openText(x ir.Expr, s *scope, what string) string {
	text, _ := e.textOf(e.openPlain(x, s, what))
	return text
}

// openInteger is integerIn for a number that may stay open. It returns its
// digits, or "" for no value; number makes a field of them.
func (e *emitter) openInteger(s *scope, x ir.Expr, what string, least, most int64) string {
	if e.chart != nil && !e.chart.bound && x != nil && !ir.IsLiteral(x) {
		value := e.openPlain(x, s, what)
		if value == nil {
			return ""
		}
		if t, ok := e.chart.compile(value); ok && t.is(ir.KindInt) && !ir.IsLiteral(value) {
			e.chart.peek(func() { e.integerIn(s, x, what, least, most) })
			e.chart.checkRange(t.integer(), what, least, most)
			return marked(t.text())
		}
	}
	if n, ok := e.integerIn(s, x, what, least, most); ok {
		return strconv.FormatInt(n, 10)
	}
	return ""
}

// number returns the field for the result of openInteger, or nil.
func number(digits string) y.Value {
	if isOpen(digits) {
		return y.Plain(digits)
	}
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return y.Int(n)
	}
	return nil
}

// replicas is total as a field. A count stays open as long as nothing else asks for it.
func (e *emitter) replicas(chain []*ir.Group) y.Value {
	if e.chart == nil || !slices.ContainsFunc(chain, func(g *ir.Group) bool { return !ir.IsLiteral(g.Count) }) {
		return y.Int(e.total(chain))
	}
	counts := make([]string, len(chain))
	for i, g := range chain {
		counts[i] = e.openInteger(nil, g.Count, "the count of "+g.ID.Node, 0, math.MaxInt32)
		if counts[i] == "" {
			counts[i] = "1"
		}
		e.checkCount(g, counts[i])
	}
	if len(counts) == 1 {
		return number(counts[0])
	}
	for i, count := range counts {
		counts[i] = operandOf(count)
	}
	return number(marked(apply("mul", counts...)))
}

// checkCount has the chart hold a count to the bounds of its group.
func (e *emitter) checkCount(g *ir.Group, count string) {
	for i, bound := range []ir.Expr{g.Min, g.Max} {
		limit := e.openInteger(nil, bound, "a bound on the count of "+g.ID.Node, 0, math.MaxInt64)
		if limit != "" && isOpen(count+limit) {
			isPast := apply([]string{"lt", "gt"}[i], apply("int64", operandOf(count)), apply("int64", operandOf(limit)))
			e.chart.failIf(isPast, "the count of "+g.ID.Node+" must be "+[]string{"at least ", "at most "}[i]+limit)
		}
	}
}
