package boot

import (
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/model/lifecycle"
	"github.com/tosca-translate/tosca-translate/ir"
)

// A script collects the text, files and values of a template's shell scripts,
// one at a time. [script.begin] starts the next.
type script struct {
	options Options
	hosts   []ir.Host
	// agent says that the target carries operation outputs.
	agent     bool
	diags     *diag.List
	artifacts map[*ir.File]*artifact
	draft
}

// A draft is the script that is being written.
type draft struct {
	server *ir.Server
	body   []byte
	depth  int
	parts  []string
	// values and files have repeats until [script.finish]. files has no folder that holds anything.
	values []loadedValue
	files  []scriptFile
	// secretFiles are not among files.
	secretFiles map[*ir.File]secretFile
	// outputs holds the variable of each output that earlier steps have left.
	outputs     map[outputKey]string
	temporaries int
	// stops are the start steps of the nodes that have something to stop.
	stops []*lifecycle.Step
}

type loadedValue struct {
	Value
	boolean bool
}

type outputKey struct {
	operation *ir.Operation
	name      string
}

// newScript returns one that has yet to begin.
func newScript(t *ir.Template, options Options, diags *diag.List) *script {
	return &script{options: options, hosts: t.Hosts, diags: diags, artifacts: map[*ir.File]*artifact{}}
}

// begin starts a script for a server, in the memory of the last one.
func (s *script) begin(server *ir.Server) {
	s.draft = draft{
		server: server, body: s.body[:0], parts: s.parts[:0], values: s.values[:0], files: s.files[:0],
		secretFiles: map[*ir.File]secretFile{}, outputs: map[outputKey]string{},
	}
}

// use adds files of the runtime to the script.
func (s *script) use(parts ...string) {
	for _, part := range parts {
		if !slices.Contains(s.parts, part) {
			s.parts = append(s.parts, part)
		}
	}
}

// line adds a command, whose words are already quoted.
func (s *script) line(words ...string) {
	separator := strings.Repeat(" ", 2*s.depth)
	for _, w := range words {
		s.body, separator = append(append(s.body, separator...), w...), " "
	}
	s.body = append(s.body, '\n')
}

// indented writes commands between two lines of their own.
func (s *script) indented(opening, closing string, write func()) {
	s.line(opening)
	s.depth++
	write()
	s.depth--
	s.line(closing)
}

// subshell keeps the variables that write exports from later steps.
func (s *script) subshell(write func()) { s.indented("(", ")", write) }

// finish puts the script together, once its steps are written. open writes the
// commands that come before them, and calls [script.loadValues] among those.
func (s *script) finish(head string, open func(digest string)) Script {
	s.files, s.values = distinctFiles(s.files), distinctValues(s.values)
	digest, steps := s.digest(), len(s.body)
	open(digest)
	s.writeSecretFiles()
	slices.Sort(s.parts)
	text := Text{
		Head:    head,
		Runtime: collect.Map(slices.Insert(s.parts, 0, "base"), runtimePart),
		Body:    "\n" + string(s.body[steps:]) + string(s.body[:steps]),
	}
	return Script{Text: text, Values: collect.Map(s.values, func(v loadedValue) Value { return v.Value }), Digest: digest}
}

// distinctValues sorts the values by name. One that is secret anywhere is secret.
func distinctValues(values []loadedValue) []loadedValue {
	slices.SortStableFunc(values, func(a, b loadedValue) int { return strings.Compare(a.Name, b.Name) })
	distinct := values[:0]
	for _, value := range values {
		if last := len(distinct) - 1; last < 0 || distinct[last].Name != value.Name {
			distinct = append(distinct, value)
		} else if !distinct[last].Secret {
			distinct[last] = value
		}
	}
	return distinct
}

// loadValues writes the commands that read the values into variables.
func (s *script) loadValues() {
	loader := "load_file"
	if s.options.Environment {
		loader = "load_environment"
	}
	mask := []string{"tosca_mask"}
	for _, value := range s.values {
		s.use(loader)
		s.line("tosca_load", value.Name)
		if value.boolean {
			s.use("boolean")
			s.line("tosca_boolean", value.Name)
		}
		if value.Secret {
			mask = append(mask, variable(value.Name).String())
		}
	}
	if len(mask) > 1 {
		s.use("mask")
		s.line(mask...)
	}
}
