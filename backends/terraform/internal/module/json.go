package module

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/ground/generated"
	"github.com/tosca-translate/tosca-translate/internal/ground/jsonout"
)

// JSON prints the module as one main.tf.json.
func (m *Module) JSON() File {
	w := jsonWriter{Writer: jsonout.Writer{Out: make([]byte, 0, m.printedSize()), Escape: appendJSONRune}}
	w.Open('{')
	w.comment(strings.TrimSpace(generated.Notice + " " + m.Comment))
	groups := byType(m.Blocks)
	for _, kind := range [...]Kind{Settings, Provider, Variable, Local, Data, Resource, Output} {
		if own := collect.Where(groups, func(same []*Block) bool { return same[0].Kind == kind }); own != nil {
			w.Key(string(kind))
			w.section(kind, own)
		}
	}
	w.Close('}')
	return File{"main.tf.json", append(w.Out, '\n')}
}

// ValuesJSON prints a file of variable values.
func ValuesJSON(values Object) []byte {
	w := jsonWriter{Writer: jsonout.Writer{Escape: appendJSONRune}}
	w.value(values, true)
	return append(w.Out, '\n')
}

type jsonWriter struct {
	jsonout.Writer
	// native holds an expression on its way into a string.
	native writer
}

func (w *jsonWriter) comment(text string) {
	if text = strings.TrimSpace(text); text != "" {
		w.Key("//")
		w.Text(text)
	}
}

func (w *jsonWriter) section(kind Kind, groups [][]*Block) {
	switch kind {
	case Settings:
		w.block(groups[0][0])
	case Data, Resource:
		w.Open('{')
		for _, same := range groups {
			w.Key(same[0].Type)
			w.named(same)
		}
		w.Close('}')
	default:
		w.named(groups[0])
	}
}

// byType groups blocks by their kind and type, in the order in which those first appear.
func byType(blocks []*Block) [][]*Block {
	var groups [][]*Block
	place := map[[2]string]int{}
	for _, block := range blocks {
		key := [2]string{string(block.Kind), block.Type}
		at, ok := place[key]
		if !ok {
			at = len(groups)
			place[key] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], block)
	}
	return groups
}

func (w *jsonWriter) named(blocks []*Block) {
	w.Open('{')
	for _, block := range blocks {
		w.Key(block.Name)
		if block.Kind == Local {
			w.value(block.Value, false)
		} else {
			w.block(block)
		}
	}
	w.Close('}')
}

func (w *jsonWriter) block(b *Block) {
	w.Open('{')
	w.comment(b.Comment)
	w.items(b.items)
	if len(b.DependsOn) > 0 {
		w.Key("depends_on")
		w.value(b.dependsOn(), false)
	}
	w.Close('}')
}

func (w *jsonWriter) items(items []item) {
	var written []string
	for i, it := range items {
		switch {
		case it.body == nil:
			w.Key(it.name)
			w.value(it.value, false)
		case !slices.Contains(written, it.name):
			written = append(written, it.name)
			w.Key(it.name)
			w.nested(items[i:])
		}
	}
}

// nested writes the first item's body, or an array if more have its name.
func (w *jsonWriter) nested(items []item) {
	name := items[0].name
	several := slices.ContainsFunc(items[1:], func(it item) bool { return it.name == name })
	if several {
		w.Open('[')
	}
	for _, it := range items {
		if it.name != name || it.body == nil {
			continue
		}
		if several {
			w.Member()
		}
		w.Open('{')
		w.items(it.body.items)
		w.Close('}')
	}
	if several {
		w.Close(']')
	}
}

// value writes an expression. Unless it is literal, each string is a template.
func (w *jsonWriter) value(e Expr, literal bool) {
	switch e := e.(type) {
	case Scalar:
		w.Out = append(w.Out, e...)
	case Text:
		w.text(string(e), literal)
	case Literal:
		w.value(e.Value, true)
	case Static:
		w.static(e.Value)
	case *staticList:
		w.Open('[')
		for _, member := range e.members {
			w.Member()
			w.static(member)
		}
		w.Close(']')
	case Tuple:
		w.Open('[')
		for _, item := range e {
			w.Member()
			w.value(item, literal)
		}
		w.Close(']')
	case Object:
		w.Open('{')
		for _, field := range e {
			w.Member()
			w.text(field.Key, literal)
			w.Raw(": ")
			w.value(field.Value, literal)
		}
		w.Close('}')
	case template:
		w.native.parts(e, (*writer).bare)
		w.flush()
	default:
		w.native.add("${")
		e.write(&w.native)
		w.native.add("}")
		w.flush()
	}
}

func (w *jsonWriter) text(s string, literal bool) {
	if literal || fitsBare(s) && !strings.Contains(s, "{") {
		w.Text(s)
		return
	}
	w.native.bare(s, false)
	w.flush()
}

func (w *jsonWriter) static(e Expr) {
	e.write(&w.native)
	w.flush()
}

// flush writes the pending native text as a string.
func (w *jsonWriter) flush() {
	w.Out = jsonout.AppendString(w.Out, w.native.buf, w.Escape)
	w.native.buf = w.native.buf[:0]
}

// appendJSONRune escapes all but characters that stand alone. HCL scans
// JSON by grapheme clusters, so a character that joins the next would swallow
// a closing quote.
func appendJSONRune(buf []byte, r rune) []byte {
	if isStandaloneRune(r) {
		return utf8.AppendRune(buf, r)
	}
	if r > 0xffff {
		high, low := utf16.EncodeRune(r)
		return fmt.Appendf(buf, `\u%04x\u%04x`, high, low)
	}
	return fmt.Appendf(buf, `\u%04x`, r)
}
