// Package report renders diagnostics: as text for people, and as JSON, SARIF
// and GitHub workflow commands for tools. No form lets a source's control
// characters or secrets through.
package report

import (
	"strconv"
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
)

const (
	// maxMessage bounds the characters of a message or of one line of a remedy.
	maxMessage = 2000
	// leastMargin is the room for a line's number.
	leastMargin = 5
)

// Text returns the diagnostics with their source lines, remedies and related
// places. Color is for a terminal only.
func Text(diags diag.List, color bool) []byte {
	const usualBytes = 320
	w := textWriter{out: make([]byte, 0, usualBytes*len(diags)), sources: newSources(diags), color: color}
	for _, d := range diags {
		w.diagnostic(d)
	}
	return w.out
}

type textWriter struct {
	out     []byte
	sources *sources
	color   bool
}

// style is the parameter of an ANSI escape sequence.
type style string

const (
	bold style = "1"
	dim  style = "2"
)

var styles = map[diag.Severity]style{diag.Note: "1;36", diag.Warning: "1;33", diag.Error: "1;31"}

func (w *textWriter) paint(s style, text string) string {
	if !w.color {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (w *textWriter) line(parts ...string) {
	for _, part := range parts {
		w.out = append(w.out, part...)
	}
	w.out = append(w.out, '\n')
}

func (w *textWriter) diagnostic(d *diag.Diagnostic) {
	label := d.Severity.String() + "[" + string(d.Code) + "]:"
	w.heading("", d.Pos, w.paint(styles[d.Severity], label), d.Message)
	w.excerpt(d.Pos, styles[d.Severity])
	for line := range strings.Lines(d.Remedy) {
		if line = strings.TrimRight(clipped(strings.TrimSuffix(line, "\n")), " "); line == "" {
			w.line()
		} else {
			w.line("  ", line)
		}
	}
	for _, related := range d.Related {
		w.heading("  ", related.Pos, w.paint(styles[diag.Note], "note:"), related.Message)
		w.excerpt(related.Pos, styles[diag.Note])
	}
}

func (w *textWriter) heading(indent string, pos diag.Pos, label, message string) {
	place, space := "", ""
	if pos.IsValid() {
		place, space = w.paint(bold, Printable(pos.String())+":"), " "
	}
	w.line(indent, place, space, label, " ", clipped(message))
}

func (w *textWriter) excerpt(pos diag.Pos, caret style) {
	line, offset, width, ok := w.sources.excerpt(pos)
	if !ok {
		return
	}
	number := strconv.Itoa(int(pos.Line))
	margin := strings.Repeat(" ", max(len(number), leastMargin))
	w.line(w.paint(dim, margin[len(number):]+number+" |"), " ", line)
	w.line(w.paint(dim, margin+" |"), " ", strings.Repeat(" ", offset), w.paint(caret, "^"+strings.Repeat("~", width-1)))
}

func clipped(text string) string {
	if len(text) > maxMessage {
		if runes := []rune(text); len(runes) > maxMessage {
			text = string(runes[:maxMessage*3/4]) + ellipsis + string(runes[len(runes)-maxMessage/4:])
		}
	}
	return Printable(text)
}
