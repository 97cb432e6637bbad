package module

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// writer prints expressions in the native syntax.
type writer struct {
	buf []byte
	// spread allows line breaks. Indentation is left to the formatter.
	spread bool
}

func (w *writer) add(s string) { w.buf = append(w.buf, s...) }

func (s Scalar) write(w *writer)  { w.add(string(s)) }
func (s Symbol) write(w *writer)  { w.add(string(s)) }
func (l Literal) write(w *writer) { l.Value.write(w) }
func (s Static) write(w *writer)  { s.Value.write(w) }

func (l *staticList) write(w *writer) { l.members.write(w) }

func (b *Block) write(w *writer) {
	w.add(b.prefix())
	w.add(".")
	w.add(b.Name)
}

func (t Text) write(w *writer) {
	w.add(`"`)
	w.quoted(string(t), false)
	w.add(`"`)
}

func (t template) write(w *writer) {
	w.add(`"`)
	w.parts(t, (*writer).quoted)
	w.add(`"`)
}

// parts writes the inside of a template, whose literal parts go through text.
func (w *writer) parts(t template, text func(w *writer, s string, more bool)) {
	for i, part := range t {
		if literal, ok := part.(Text); ok {
			text(w, string(literal), i < len(t)-1)
			continue
		}
		spread := w.spread
		w.spread = false
		w.add("${")
		part.write(w)
		w.add("}")
		w.spread = spread
	}
}

// quoted writes literal text that stands between quotes. more says that an
// interpolation follows.
func (w *writer) quoted(s string, more bool) {
	for i, r := range s {
		switch {
		case r == '"' || r == '\\':
			w.buf = append(w.buf, '\\', byte(r))
		case r == '\n':
			w.add(`\n`)
		case r == '\r':
			w.add(`\r`)
		case r == '\t':
			w.add(`\t`)
		case opensSequence(s[i:]):
			w.buf = append(w.buf, byte(r), byte(r))
		case startsAmbiguously(s[i:], more):
			w.buf = fmt.Appendf(w.buf, `\u%04x`, r)
		case ' ' <= r && r <= '~':
			w.buf = append(w.buf, byte(r))
		case isStandaloneRune(r):
			w.buf = utf8.AppendRune(w.buf, r)
		case r <= 0xffff:
			w.buf = fmt.Appendf(w.buf, `\u%04x`, r)
		default:
			w.buf = fmt.Appendf(w.buf, `\U%08x`, r)
		}
	}
}

// isStandaloneRune reports whether r is visible and joins neither of its neighbours,
// which may be quotes, into one character.
func isStandaloneRune(r rune) bool {
	const malayalamDotReph = 0xd4e // the one letter of the basic plane that joins the next
	return r <= 0xffff && r != malayalamDotReph && unicode.IsPrint(r) && !unicode.Is(unicode.M, r)
}

// opensSequence reports whether s starts like an interpolation or a directive.
func opensSequence(s string) bool {
	return len(s) > 1 && s[1] == '{' && (s[0] == '$' || s[0] == '%')
}

// startsAmbiguously reports whether s starts with a sign that would be read as
// part of the escape or the interpolation behind it.
func startsAmbiguously(s string, more bool) bool {
	return (s[0] == '$' || s[0] == '%') && (opensSequence(s[1:]) || more && len(s) == 1)
}

// bare writes literal text in a template that has no backslash escapes: a
// heredoc, or a string of the JSON syntax.
func (w *writer) bare(s string, more bool) {
	if !fitsBare(s) {
		w.add("${")
		Text(s).write(w)
		w.add("}")
		return
	}
	for brace := true; brace; {
		var before string
		before, s, brace = strings.Cut(s, "{")
		plain := strings.TrimRight(before, "$%")
		w.add(plain)
		switch signs := before[len(plain):]; {
		case brace && len(signs) == 1:
			w.add(signs + signs)
		case signs != "" && (brace || more):
			w.add(`${"` + signs + `"}`)
		default:
			w.add(signs)
		}
		if brace {
			w.add("{")
		}
	}
}

// fitsBare reports whether s is free of what HCL's scanner treats specially
// outside quotes: a carriage return, and a byte order mark at the start.
func fitsBare(s string) bool {
	return !strings.Contains(s, "\r") && !strings.HasPrefix(s, "\ufeff")
}

func (c *call) write(w *writer) {
	w.add(c.name)
	w.add("(")
	w.sequence(c.args)
	w.add(")")
}

func (w *writer) sequence(items []Expr) {
	for i, item := range items {
		if i > 0 {
			w.add(", ")
		}
		item.write(w)
	}
}

func (f *formula) write(w *writer) {
	rest := f.pattern
	for _, operand := range f.operands {
		var before string
		before, rest, _ = strings.Cut(rest, "@")
		w.add(before)
		w.operand(operand)
	}
	w.add(rest)
}

// operand writes e on one line, and in parentheses if an operator beside it
// could take it apart.
func (w *writer) operand(e Expr) {
	spread := w.spread
	w.spread = false
	if f, ok := e.(*formula); ok && f.loose {
		w.enclosed(e)
	} else {
		e.write(w)
	}
	w.spread = spread
}

func (w *writer) enclosed(e Expr) {
	w.add("(")
	e.write(w)
	w.add(")")
}

// collection writes a value from which a member is taken. Behind a splat that
// would be taken from each item.
func (w *writer) collection(e Expr) {
	if _, ok := e.(*splat); ok {
		w.enclosed(e)
	} else {
		w.operand(e)
	}
}

func (a *attribute) write(w *writer) {
	w.collection(a.of)
	w.add(".")
	w.add(a.name)
}

func (i *index) write(w *writer) {
	w.collection(i.of)
	w.add("[")
	i.key.write(w)
	w.add("]")
}

func (s *splat) write(w *writer) {
	w.collection(s.of)
	s.each.write(w)
}

// lineWidth is the length past which a tuple gets a line for each item.
const lineWidth = 80

func (t Tuple) write(w *writer) {
	spread, start := w.spread, len(w.buf)
	w.spread = false
	w.add("[")
	w.sequence(t)
	w.add("]")
	w.spread = spread
	if !spread || len(w.buf)-start <= lineWidth {
		return
	}
	w.buf = append(w.buf[:start], "[\n"...)
	for _, item := range t {
		item.write(w)
		w.add(",\n")
	}
	w.add("]")
}

func (o Object) write(w *writer) {
	if len(o) == 0 {
		w.add("{}")
		return
	}
	open, between, end := "{ ", ", ", " }"
	if w.spread {
		open, between, end = "{\n", "\n", "\n}"
	}
	w.add(open)
	for i, field := range o {
		if i > 0 {
			w.add(between)
		}
		if IsIdentifier(field.Key) && !IsKeyword(field.Key) {
			w.add(field.Key)
		} else {
			Text(field.Key).write(w)
		}
		w.add(" = ")
		w.lastOnLine(field.Value)
	}
	w.add(end)
}

// IsKeyword reports whether a name means something else as the key of an object.
func IsKeyword(name string) bool {
	return name == "for" || name == "null" || name == "true" || name == "false"
}

// lastOnLine writes a value that a line break follows, so that it may be a heredoc.
func (w *writer) lastOnLine(e Expr) {
	parts, _ := e.(template)
	if _, isText := e.(Text); isText {
		parts = template{e}
	}
	if !w.spread || !fitsHeredoc(parts.outline()) {
		e.write(w)
		return
	}
	marker := "EOT"
	for n := 2; strings.Contains(parts.outline(), marker); n++ {
		marker = fmt.Sprintf("EOT%d", n)
	}
	w.add("<<" + marker + "\n")
	w.parts(parts, (*writer).bare)
	w.add(marker)
}

// outline returns the literal text, with a space for each other part.
func (t template) outline() string {
	var out strings.Builder
	for _, part := range t {
		if text, ok := part.(Text); ok {
			out.WriteString(string(text))
		} else {
			out.WriteByte(' ')
		}
	}
	return out.String()
}

// fitsHeredoc reports whether s is several whole lines of visible text.
func fitsHeredoc(s string) bool {
	return strings.HasSuffix(s, "\n") && strings.Count(s, "\n") > 1 &&
		!strings.ContainsFunc(s, func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsPrint(r) })
}
