package csar

import (
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
)

// field is one `Name: value` pair of TOSCA.meta or of a manifest.
type field struct {
	// key is in lower case.
	key, value string
	pos        diag.Pos
}

// block is a run of fields between empty lines.
type block []field

func (b block) get(key string) (field, bool) {
	for _, f := range b {
		if f.key == key {
			return f, true
		}
	}
	return field{}, false
}

// fieldFile is a file in the format of TOSCA.meta (TOSCA 2.0, section 17.2).
type fieldFile struct {
	blocks []block
	// malformed is the first line that is no field, and signature the first line of a PEM block.
	malformed, signature diag.Pos
}

// parseFields reads file. A line that starts with a space continues a value,
// unless nested is set: a manifest indents the fields of its sections.
func parseFields(file *diag.File, nested bool) fieldFile {
	var result fieldFile
	var current block
	var value []string // the lines of the last field's value
	endField := func() {
		if value != nil {
			current[len(current)-1].value = unquoted(strings.TrimSpace(strings.Join(value, " ")))
			value = nil
		}
	}
	pos, inSignature := diag.Pos{File: file, Column: 1}, false
	for line := range strings.Lines(string(file.Text) + "\n\n") {
		pos.Line++
		trimmed := strings.TrimSpace(line)
		key, rest, isField := strings.Cut(trimmed, ":")
		switch {
		case inSignature || strings.HasPrefix(trimmed, "-----BEGIN"):
			result.signature = result.signature.Or(pos)
			inSignature = !strings.HasPrefix(trimmed, "-----END")
		case trimmed == "":
			if endField(); current != nil {
				result.blocks, current = append(result.blocks, current), nil
			}
		case trimmed[0] == '#' || trimmed == "---":
		case value != nil && (line[0] == ' ' || line[0] == '\t') && (!nested || !isField):
			value = append(value, trimmed)
		case isField:
			endField()
			current = append(current, field{key: strings.ToLower(strings.TrimSpace(key)), pos: pos})
			value = []string{strings.TrimSpace(rest)}
		default:
			result.malformed = result.malformed.Or(pos)
		}
	}
	if endField(); current != nil {
		result.blocks = append(result.blocks, current)
	}
	return result
}

// unquoted drops the single quotes that a YAML writer puts around a value.
// Double quotes are part of the format; see splitNames.
func unquoted(value string) string {
	if len(value) > 1 && value[0] == '\'' && value[len(value)-1] == '\'' {
		return value[1 : len(value)-1]
	}
	return value
}

// splitNames splits a list of file names at spaces, except in double quotes.
// SOL004 separates them with commas.
func splitNames(list string) []string {
	var names []string
	for i, part := range strings.Split(list, `"`) {
		if i%2 == 1 {
			names = append(names, part)
		} else {
			names = append(names, strings.Fields(strings.ReplaceAll(part, ",", " "))...)
		}
	}
	return names
}
