package yamlout

import (
	"math"
	"strings"
)

// JSON returns the value as indented JSON, the subset of YAML that other tools
// read. Comments are left out, and a float that JSON lacks becomes a string.
func JSON(value Value) []byte {
	var w writer
	w.json(value, 0)
	return append(w.out, '\n')
}

func (w *writer) json(v Value, indent int) {
	switch v := v.(type) {
	case commented:
		w.json(v.Value, indent)
	case flow:
		w.json(v.Value, indent)
	case *Map:
		w.json(Stream(v.all), indent)
	case Stream:
		w.text("{")
		count := 0
		for key, value := range v {
			w.jsonMember(count, indent)
			w.out = append(appendDoubleQuoted(w.out, key), ": "...)
			w.json(value, indent+indentStep)
			count++
		}
		w.jsonEnd("}", count, indent)
	case List:
		w.text("[")
		for i, item := range v {
			w.jsonMember(i, indent)
			w.json(item, indent+indentStep)
		}
		w.jsonEnd("]", len(v), indent)
	case String:
		w.out = appendDoubleQuoted(w.out, string(v))
	case Float:
		text := formatFloat(float64(v))
		if math.IsInf(float64(v), 0) || math.IsNaN(float64(v)) {
			text = `"` + strings.Replace(text, ".", "", 1) + `"`
		}
		w.text(text)
	default:
		w.out = appendScalar(w.out, v, true)
	}
}

func (w *writer) jsonMember(index, indent int) {
	if index > 0 {
		w.text(",")
	}
	w.text("\n")
	w.indent(indent + indentStep)
}

func (w *writer) jsonEnd(bracket string, count, indent int) {
	if count > 0 {
		w.text("\n")
		w.indent(indent)
	}
	w.text(bracket)
}
