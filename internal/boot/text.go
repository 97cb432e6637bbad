package boot

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
)

// Text is the content of a file: Head, the parts of Runtime and Body, in a row.
// Only a script of ours has more than a Body. Its parts stay apart, so that a
// backend can write each once for all scripts.
type Text struct {
	Head    string
	Runtime []Part
	Body    string
}

// Part is one file of the runtime. Name is an identifier, and Code is whole lines of ASCII.
type Part struct{ Name, Code string }

func (t Text) String() string {
	return t.Head + strings.Join(collect.Map(t.Runtime, func(part Part) string { return part.Code }), "") + t.Body
}

// Meter measures texts, and each part of the runtime only once.
type Meter struct {
	size  func(string) int
	parts map[string]int
}

// NewMeter takes a size that is the sum of the sizes of a text's pieces.
func NewMeter(size func(string) int) Meter { return Meter{size, map[string]int{}} }

// Size returns that of t.
func (m Meter) Size(t Text) int {
	total := m.size(t.Head) + m.size(t.Body)
	for _, part := range t.Runtime {
		if _, known := m.parts[part.Name]; !known {
			m.parts[part.Name] = m.size(part.Code)
		}
		total += m.parts[part.Name]
	}
	return total
}

// Parts gathers the runtime of several scripts: the code of each part, by its name.
type Parts map[string]string

// Add takes in the parts of t.
func (p Parts) Add(t Text) {
	for _, part := range t.Runtime {
		p[part.Name] = part.Code
	}
}

// Names returns the names in order.
func (p Parts) Names() []string { return slices.Sorted(maps.Keys(p)) }

// runtime holds the shell functions. A script gets only those that it calls,
// and none of their comments, since user data is small.
//
//go:embed runtime/*.sh runtime/*.py
var runtime embed.FS

// runtimeParts has each of the runtime's files, by its name without its extension. One is read when it is first needed.
var runtimeParts = sync.OnceValue(func() map[string]func() string {
	parts := map[string]func() string{}
	entries, _ := runtime.ReadDir("runtime") // Reading what is built in cannot fail.
	for _, entry := range entries {
		name, _, _ := strings.Cut(entry.Name(), ".")
		parts[name] = sync.OnceValue(func() string { return readPart(entry.Name()) })
	}
	return parts
})

func runtimePart(name string) Part { return Part{name, runtimeParts()[name]()} }

// readPart returns a file's code. A Python program becomes the shell variable tosca_NAME.
func readPart(file string) string {
	text, _ := runtime.ReadFile("runtime/" + file)
	var code strings.Builder
	for line := range strings.Lines(string(text)) {
		// A checkout on Windows may have changed the line ends.
		if line = strings.TrimRight(line, "\r\n"); line != "" && !strings.HasPrefix(strings.TrimSpace(line), "# ") {
			code.WriteString(line + "\n")
		}
	}
	if name, isPython := strings.CutSuffix(file, ".py"); isPython {
		return "tosca_" + name + "=" + quote(code.String()) + "\n"
	}
	return code.String()
}
