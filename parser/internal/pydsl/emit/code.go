package emit

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	lineWidth = 88
	indent    = "    "
)

// code is an expression or a simple statement: text, and optionally a list in
// brackets that may be broken over lines. The zero code is nothing.
type code struct {
	head  string
	items []code
	// tail closes the brackets that head opens. Code without it is only head.
	tail string
	// width is that of the code on one line.
	width int
}

func word(text string) code { return code{head: text, width: utf8.RuneCountInString(text)} }

func brackets(head, tail string, items ...code) code {
	c := word(head + tail)
	c.head, c.tail = head, tail
	for _, item := range items {
		if !item.isZero() {
			c.items, c.width = append(c.items, item), c.width+item.width+len(", ")
		}
	}
	if len(c.items) > 0 {
		c.width -= len(", ")
	}
	return c
}

// call leaves out arguments that are nothing.
func call(function string, args ...code) code { return brackets(function+"(", ")", args...) }

func list(items ...code) code { return brackets("[", "]", items...) }

func (c code) isZero() bool { return c.width == 0 }

// after puts text before the code, unless that is nothing.
func (c code) after(text string) code {
	if !c.isZero() {
		c.head, c.width = text+c.head, c.width+utf8.RuneCountInString(text)
	}
	return c
}

// before puts text after the code.
func (c code) before(text string) code {
	if c.tail == "" {
		return word(c.head + text)
	}
	c.tail, c.width = c.tail+text, c.width+utf8.RuneCountInString(text)
	return c
}

func keyword(name string, value code) code { return value.after(name + "=") }

// String returns the code on one line.
func (c code) String() string {
	var b strings.Builder
	c.flat(&b)
	return b.String()
}

func (c code) flat(b *strings.Builder) {
	b.WriteString(c.head)
	for i, item := range c.items {
		if i > 0 {
			b.WriteString(", ")
		}
		item.flat(b)
	}
	b.WriteString(c.tail)
}

// write puts the code on one line if it fits, and else each item on its own.
func (c code) write(b *strings.Builder, margin, end string) {
	b.WriteString(margin)
	if len(c.items) == 0 || len(margin)+c.width+len(end) <= lineWidth {
		c.flat(b)
	} else {
		b.WriteString(c.head + "\n")
		// A comma after the only item of a subscript would make it a tuple.
		comma := ","
		if len(c.items) == 1 && isSubscript(c.head) {
			comma = ""
		}
		for _, item := range c.items {
			item.write(b, margin+indent, comma)
		}
		b.WriteString(margin + c.tail)
	}
	b.WriteString(end + "\n")
}

func isSubscript(head string) bool {
	before, ok := strings.CutSuffix(head, "[")
	return ok && before != "" && !strings.ContainsAny(before[len(before)-1:], " =:[(")
}

// quote returns a string literal.
func quote(text string) code {
	mark := '"'
	if strings.Count(text, `"`) > strings.Count(text, `'`) {
		mark = '\''
	}
	return word(string(mark) + escape(text, mark) + string(mark))
}

// escape leaves nothing that is invisible or ends a line.
func escape(text string, mark rune) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == mark || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\t':
			b.WriteString(`\t`)
		case unicode.IsPrint(r):
			b.WriteRune(r)
		case r <= 0xFFFF:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			fmt.Fprintf(&b, `\U%08x`, r)
		}
	}
	return b.String()
}

// block is a run of statements at one depth.
type block struct {
	text   strings.Builder
	margin string
	// gap is the number of empty lines that are due before the next statement.
	gap int
}

func (b *block) space(lines int) { b.gap = max(b.gap, lines) }

func (b *block) isEmpty() bool { return b.text.Len() == 0 }

func (b *block) begin() {
	if !b.isEmpty() {
		b.text.WriteString(strings.Repeat("\n", b.gap))
	}
	b.gap = 0
}

func (b *block) add(statement code) {
	if !statement.isZero() {
		b.begin()
		statement.write(&b.text, b.margin, "")
	}
}

// assign adds an assignment, unless the value is nothing. Only the last line of target counts for its width.
func (b *block) assign(target string, value code) {
	statement := value.after(target + " = ")
	if end := strings.LastIndexByte(target, '\n'); end >= 0 && !value.isZero() {
		statement.width -= utf8.RuneCountInString(target[:end+1]) + len(b.margin)
	}
	b.add(statement)
}

func (b *block) inner() *block { return &block{margin: b.margin + indent} }

// define adds a class or function. The last of the heading's lines is before the colon.
func (b *block) define(body *block, heading ...code) {
	lines := 1
	if b.margin == "" {
		lines = 2
	}
	b.space(lines)
	colon := ":"
	if body.isEmpty() {
		colon = ": ..."
	}
	heading[len(heading)-1] = heading[len(heading)-1].before(colon)
	for _, line := range heading {
		b.add(line)
	}
	b.text.WriteString(body.text.String())
	b.space(lines)
}

// docstring adds the description of a definition, if it has one.
func (b *block) docstring(definition *node) {
	description := definition.Get("description")
	if !description.IsScalar() || strings.TrimSpace(description.Text) == "" {
		return
	}
	lines := strings.Split(strings.TrimSpace(description.Text), "\n")
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(escape(line, -1), `"""`, `\"\"\"`)
	}
	b.begin()
	if len(lines) == 1 && !strings.HasPrefix(lines[0], `"`) && !strings.HasSuffix(lines[0], `"`) {
		b.text.WriteString(b.margin + `"""` + lines[0] + `"""` + "\n")
	} else {
		for _, line := range append(append([]string{`"""`}, lines...), `"""`) {
			if line != "" {
				b.text.WriteString(b.margin + line)
			}
			b.text.WriteByte('\n')
		}
	}
	b.space(1)
}
