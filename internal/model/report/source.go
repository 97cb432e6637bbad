package report

import (
	"bytes"

	"github.com/tosca-translate/tosca-translate/diag"
)

const (
	// maxExcerpt bounds the characters shown of a source line.
	maxExcerpt = 120
	ellipsis   = "..."
)

type lineID struct {
	file string
	line int32
}

// sources finds the lines that a report may show.
type sources struct {
	files  map[*diag.File]*sourceFile
	hidden map[lineID]bool
	// shown caches long lines, so that many diagnostics on one huge line stay cheap.
	shown map[lineID][]rune
}

func newSources(diags diag.List) *sources {
	s := &sources{map[*diag.File]*sourceFile{}, map[lineID]bool{}, map[lineID][]rune{}}
	for _, d := range diags {
		if d.HideSource && d.Pos.IsValid() {
			s.hidden[lineID{d.Pos.File.Name, d.Pos.Line}] = true
		}
	}
	return s
}

// excerpt returns the part of a line around pos, the cells before pos in
// it, and the cells that pos covers there, which are at least one.
func (s *sources) excerpt(pos diag.Pos) (text string, offset, width int, ok bool) {
	line := s.line(pos)
	if len(line) == 0 {
		return "", 0, 0, false
	}
	column := min(max(int(pos.Column)-1, 0), len(line))
	start := max(min(column-maxExcerpt/2, len(line)-maxExcerpt), 0)
	end := min(start+maxExcerpt, len(line))
	before, after := Printable(string(line[start:column])), Printable(string(line[column:end]))
	if start > 0 {
		before = ellipsis + before
	}
	if end < len(line) {
		after += ellipsis
	}
	last := end
	if pos.EndLine <= pos.Line {
		last = max(min(int(pos.EndColumn)-1, end), column)
	}
	return before + after, displayWidth(before), max(displayWidth(Printable(string(line[column:last]))), 1), true
}

// line returns the line at pos, or nothing if it cannot or must not be shown.
func (s *sources) line(pos diag.Pos) []rune {
	if !pos.IsValid() {
		return nil
	}
	id := lineID{pos.File.Name, pos.Line}
	if line, cached := s.shown[id]; cached || s.hidden[id] {
		return line
	}
	if s.files[pos.File] == nil {
		s.files[pos.File] = newSourceFile(pos.File.Text)
	}
	file := s.files[pos.File]
	if pos.Line < 1 || int(pos.Line) > len(file.depths) {
		return nil
	}
	if file.mayHoldSecret(int(pos.Line) - 1) {
		s.hidden[id] = true
		return nil
	}
	line := bytes.Runes(bytes.TrimRight(file.line(int(pos.Line)-1), " \t"))
	if len(line) > maxExcerpt {
		s.shown[id] = line
	}
	return line
}
