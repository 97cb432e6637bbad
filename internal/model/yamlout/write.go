package yamlout

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	indentStep = 2
	// maxFlow is the most bytes that a collection may take on one line.
	maxFlow = 100
	// maxKey stays below the 1024 characters that YAML allows a key without "? ".
	maxKey = 1000
)

// Encode returns the documents, separated by "---" lines.
func Encode(documents ...Value) []byte {
	var out []byte
	for _, document := range documents {
		out = Append(out, document)
	}
	return out
}

// Append adds a document to out, after a "---" line unless out is empty.
func Append(out []byte, document Value) []byte {
	w := writer{out: out}
	if len(out) > 0 {
		w.text("---\n")
	}
	w.value(w.comments(document, 0), 0, atLineStart)
	return w.out
}

// AppendComment adds text to out as comment lines.
func AppendComment(out []byte, text string) []byte {
	w := writer{out: out}
	w.comments(Comment(text, Null{}), 0)
	return w.out
}

type writer struct {
	out []byte
	// flowKeys are those of the enclosing [FlowPairs].
	flowKeys []string
}

// linePrefix is what stands before a value on its line.
type linePrefix uint8

const (
	atLineStart linePrefix = iota
	afterKey
	afterDash
)

func (w *writer) text(s string) { w.out = append(w.out, s...) }

func (w *writer) indent(width int) { w.text(strings.Repeat(" ", width)) }

// makeRoom doubles a buffer that is nearly full. Left to append, a large one
// would grow by quarters, and be copied five times over.
func (w *writer) makeRoom() {
	const enough = 64 << 10 // Few entries are larger.
	if cap(w.out)-len(w.out) < min(len(w.out)/16, enough) {
		w.out = append(make([]byte, 0, 2*cap(w.out)), w.out...)
	}
}

// value writes v and ends its last line. Lines after the first get the indent.
func (w *writer) value(v Value, indent int, at linePrefix) {
	switch v := v.(type) {
	case commented:
		w.value(v.Value, indent, at)
	case flow:
		if !w.flowLine(v.Value, at) {
			w.value(v.Value, indent, at)
		}
	case flowPairs:
		outer := w.flowKeys
		w.flowKeys = v.keys
		w.value(v.Value, indent, at)
		w.flowKeys = outer
	case *Map:
		if v.Len() == 1 && slices.Contains(w.flowKeys, v.Entries[0].Key) && w.flowLine(v, at) {
			return
		}
		for i := range v.Len() {
			w.entry(v.Entries[i].Key, v.Entries[i].Value, indent, at, i == 0)
		}
		w.ifEmpty(v.Len(), "{}\n", at)
	case Stream:
		w.stream(v, indent, at)
	case List:
		for i, item := range v {
			item = w.begin(item, indent, at, i == 0)
			w.text("-")
			w.value(item, indent+indentStep, afterDash)
		}
		w.ifEmpty(len(v), "[]\n", at)
	case String:
		w.space(at)
		// Readers disagree on the indentation of a block that is a whole document.
		if text, kinds := string(v), kindsIn(string(v)); at != atLineStart && fitsBlock(text, kinds) {
			w.block(text, indent)
		} else {
			w.out = append(appendString(w.out, text, kinds, false), '\n')
		}
	default:
		w.space(at)
		w.out = append(appendScalar(w.out, v, false), '\n')
	}
}

// flowLine writes v on the rest of the line if it fits there, and else nothing.
func (w *writer) flowLine(v Value, at linePrefix) bool {
	start := len(w.out)
	if w.space(at); !w.flow(v, len(w.out)+maxFlow) {
		w.out = w.out[:start]
		return false
	}
	w.text("\n")
	return true
}

func (w *writer) stream(entries Stream, indent int, at linePrefix) {
	count := 0
	for key, value := range entries {
		w.entry(key, value, indent, at, count == 0)
		count++
	}
	w.ifEmpty(count, "{}\n", at)
}

func (w *writer) space(at linePrefix) {
	if at != atLineStart {
		w.text(" ")
	}
}

func (w *writer) ifEmpty(count int, text string, at linePrefix) {
	if count == 0 {
		w.space(at)
		w.text(text)
	}
}

// begin moves to where the entry or item with value v starts, and returns v
// without its comments.
func (w *writer) begin(v Value, indent int, at linePrefix, first bool) Value {
	if first && at != atLineStart {
		if _, hasComment := v.(commented); at == afterDash && !hasComment {
			w.text(" ")
			return v
		}
		w.text("\n")
	}
	v = w.comments(v, indent)
	w.indent(indent)
	return v
}

func (w *writer) entry(key string, v Value, indent int, at linePrefix, first bool) {
	w.makeRoom()
	v = w.begin(v, indent, at, first)
	start := len(w.out)
	w.out = appendString(w.out, key, kindsIn(key), false)
	if plain, ok := v.(plainKey); ok {
		w.out, v = append(w.out[:start], key...), plain.Value
	}
	if len(w.out)-start > maxKey {
		w.out = appendString(append(w.out[:start], "? "...), key, kindsIn(key), false)
		w.text("\n")
		w.indent(indent)
	}
	w.text(":")
	w.value(v, indent+indentStep, afterKey)
}

// comments writes the comments around v, and returns what they wrap.
func (w *writer) comments(v Value, indent int) Value {
	for {
		c, ok := v.(commented)
		if !ok {
			return v
		}
		for line := range strings.SplitSeq(strings.TrimRight(c.text, "\r\n"), "\n") {
			w.indent(indent)
			w.text(strings.TrimRight("# "+strings.Map(spaceUnlessPrintable, line), " "))
			w.text("\n")
		}
		v = c.Value
	}
}

func spaceUnlessPrintable(r rune) rune {
	if printable(r) {
		return r
	}
	return ' '
}

// flow writes v on one line. It gives up if the output grows past limit.
func (w *writer) flow(v Value, limit int) bool {
	switch v := v.(type) {
	case commented, plainKey, flowPairs, Stream:
		return false
	case flow:
		return w.flow(v.Value, limit)
	case List:
		w.text("[")
		for i, item := range v {
			if w.separate(i); !w.flow(item, limit) {
				return false
			}
		}
		w.text("]")
	case *Map:
		w.text("{")
		for i := range v.Len() {
			key := v.Entries[i].Key
			w.separate(i)
			w.out = append(appendString(w.out, key, kindsIn(key), true), ": "...)
			if !w.flow(v.Entries[i].Value, limit) {
				return false
			}
		}
		w.text("}")
	case String:
		kinds := kindsIn(string(v))
		if len(v) > maxFlow || fitsBlock(string(v), kinds) {
			return false
		}
		w.out = appendString(w.out, string(v), kinds, true)
	default:
		w.out = appendScalar(w.out, v, true)
	}
	return len(w.out) <= limit
}

func (w *writer) separate(index int) {
	if index > 0 {
		w.text(", ")
	}
}

// fitsBlock reports whether text spans lines and a literal block holds it exactly.
func fitsBlock(text string, kinds byteKinds) bool {
	if kinds&lineFeed == 0 || !strings.ContainsFunc(text, func(r rune) bool { return r != ' ' && r != '\t' && r != '\n' }) {
		return false
	}
	return kinds&unusual == 0 ||
		utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && r != '\t' && !printable(r) })
}

func (w *writer) block(text string, indent int) {
	w.text("|")
	if first := strings.TrimLeft(text, "\n")[0]; first == ' ' || first == '\t' {
		w.out = append(w.out, '0'+indentStep)
	}
	body, endsLine := strings.CutSuffix(text, "\n")
	switch {
	case !endsLine:
		w.text("-")
	case strings.HasSuffix(body, "\n"):
		w.text("+")
	}
	w.text("\n")
	for line := range strings.SplitSeq(body, "\n") {
		if line != "" {
			w.indent(indent)
			w.text(line)
		}
		w.text("\n")
	}
}
