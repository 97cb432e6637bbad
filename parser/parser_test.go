package parser_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser"
)

func single(tb testing.TB, text string) *csar.Source {
	tb.Helper()
	return open(tb, fstest.MapFS{"main.yaml": {Data: []byte(text)}})
}

// onlyError fails unless diags has exactly one error, with that code and text.
func onlyError(t *testing.T, diags diag.List, code diag.Code, text string) {
	t.Helper()
	var errors diag.List
	for _, d := range diags.Settle(diag.Policy{}) {
		if d.Severity == diag.Error {
			errors = append(errors, d)
		}
	}
	if len(errors) != 1 || errors[0].Code != code || !strings.Contains(errors[0].Message, text) || !errors[0].Pos.IsValid() {
		t.Errorf("got %v, want one error[%s] about %q", errors, code, text)
	}
}

const withInputs = `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  inputs:
    workers: {type: integer, description: How many., constraints: [less_than: 10]}
    fixed: {type: string, value: always}
    password: {type: string, constraints: [min_length: 8]}
`

func TestInputs(t *testing.T) {
	inputs, diags := parser.Inputs(single(t, withInputs), parser.Options{})
	if len(diags) != 0 || len(inputs) != 2 {
		t.Fatalf("got %d inputs and %v, want 2 and no diagnostics", len(inputs), diags)
	}
	if in := inputs[0]; in.Description != "How many." || !in.Required || in.Sensitive || in.Type.Kind != ir.KindInt || len(in.Type.Constraints) != 1 {
		t.Errorf("workers is %+v", in)
	}
	if !inputs[1].Sensitive {
		t.Error("password is not sensitive")
	}
}

func TestWrongValuesForInputs(t *testing.T) {
	for _, c := range []struct {
		value parser.InputValue
		code  diag.Code
		text  string
	}{
		{parser.InputValue{Name: "workers", Text: "37"}, "constraint", "37"},
		{parser.InputValue{Name: "workers", Text: "many"}, "bad-value", "integer"},
		{parser.InputValue{Name: "wrokers", Text: "1"}, "unknown-input", "wrokers"},
		{parser.InputValue{Name: "fixed", Text: "never"}, "bad-value", "fixed value"},
		{parser.InputValue{Name: "password", Text: "hunter2"}, "constraint", "at least 8"},
	} {
		diags := parser.Validate(single(t, withInputs), parser.Options{InputValues: []parser.InputValue{c.value}})
		onlyError(t, diags, c.code, c.text)
		if strings.Contains(fmt.Sprint(diags), "hunter2") {
			t.Errorf("a secret is shown: %v", diags)
		}
	}
}

func TestMissingScriptIsAnErrorOnlyInAnArchive(t *testing.T) {
	source := single(t, `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    server: {type: Compute, interfaces: {Standard: {operations: {create: gone.sh}}}}
`)
	if diags := parser.Validate(source, parser.Options{}); len(diags) != 1 || diags.HasErrors() {
		t.Errorf("a loose file gets %v, want one warning", diags)
	}
	source.Archive = true
	onlyError(t, parser.Validate(source, parser.Options{}), "missing-file", "gone.sh")
}

func TestSubstituteFromOutside(t *testing.T) {
	const head = `tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Store: {derived_from: tosca.nodes.Root}
topology_template:
`
	path := filepath.Join(t.TempDir(), "store.yaml")
	offer := head + "  substitution_mappings: {node_type: Store}\n  node_templates: {server: {type: Compute}}\n"
	if err := os.WriteFile(path, []byte(offer), 0o600); err != nil {
		t.Fatal(err)
	}
	source := single(t, head+"  node_templates: {store: {type: Store, directives: [substitute]}}\n")
	template, diags := parser.Compile(source, parser.Options{Substitutes: []string{path}})
	if got := summary(template); diags.HasErrors() || got != "node store.server\n" {
		t.Errorf("got %q and %v", got, diags)
	}
	_, diags = parser.Compile(source, parser.Options{Substitutes: []string{path + ".gone"}})
	onlyError(t, diags, "substitution", "cannot be opened")
}

// chain returns a template in which each node's text and host are those of the
// next, so that evaluating the first goes through them all.
func chain(length int, text, last string) string {
	var b strings.Builder
	b.WriteString(`tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Link:
    derived_from: tosca.nodes.Root
    properties: {text: {type: string}, rack: {type: string, required: false}}
    capabilities: {host: tosca.capabilities.Container}
    requirements: [host: {capability: tosca.capabilities.Container, relationship: HostedOn, occurrences: [0, 1]}]
  Base: {derived_from: Link, properties: {floor: {type: string, default: ground}}}
topology_template:
  outputs:
    both: {value: [{get_property: [n0, text]}, {get_property: [n0, rack]}]}
  node_templates:
`)
	for i := range length {
		next := fmt.Sprintf("n%d", i+1)
		fmt.Fprintf(&b, "    n%d: {type: Link, requirements: [host: %s], properties: {text: %s, rack: {get_property: [HOST, floor]}}}\n",
			i, next, strings.ReplaceAll(text, "NEXT", "{get_property: ["+next+", text]}"))
	}
	fmt.Fprintf(&b, "    n%d: {type: Base, properties: {text: %s}}\n", length, last)
	return b.String()
}

func TestLongChain(t *testing.T) {
	template, diags := parser.Compile(single(t, chain(10_000, "NEXT", "end")), parser.Options{})
	if diags.HasErrors() {
		t.Fatal(diags[0])
	}
	if got := ir.Describe(template.Outputs[0].Value); got != `["end", "ground"]` {
		t.Errorf("got %s", got)
	}
}

func TestLongCycleIsPrintedShort(t *testing.T) {
	diags := parser.Validate(single(t, chain(2_000, "NEXT", "{get_property: [n0, text]}")), parser.Options{})
	onlyError(t, diags, "cycle", "n9.text -> ... -> n1991.text")
}

func TestValuesThatDoubleAreStopped(t *testing.T) {
	diags := parser.Validate(single(t, chain(64, "{concat: [NEXT, NEXT]}", "x")), parser.Options{})
	onlyError(t, diags, "limit", "functions copy")
}

func TestSubstitutionThatMultipliesIsStopped(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds as many nodes as the limit allows")
	}
	const levels = 8
	files := fstest.MapFS{}
	types := "tosca_definitions_version: tosca_2_0\nnode_types:\n"
	for level := range levels {
		types += fmt.Sprintf("  T%d: {}\n", level+1)
		name, text := "main.yaml", "tosca_definitions_version: tosca_2_0\nimports: [types.yaml"
		if level+1 < levels {
			text += fmt.Sprintf(", %d.yaml", level+1)
		}
		text += "]\nservice_template:\n"
		if level > 0 {
			name, text = fmt.Sprintf("%d.yaml", level), text+fmt.Sprintf("  substitution_mappings: {node_type: T%d}\n", level)
		}
		text += "  node_templates:\n"
		for i := range 100 {
			text += fmt.Sprintf("    n%d: {type: T%d, directives: [substitute]}\n", i, level+1)
		}
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	files["types.yaml"] = &fstest.MapFile{Data: []byte(types)}
	onlyError(t, parser.Validate(open(t, files), parser.Options{}), "limit", "substitution brings in")
}

func BenchmarkChain(b *testing.B) {
	for _, length := range []int{1_000, 10_000, 100_000} {
		source := single(b, chain(length, "NEXT", "end"))
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			for b.Loop() {
				if diags := parser.Validate(source, parser.Options{}); len(diags) > 0 {
					b.Fatal(diags[0])
				}
			}
		})
	}
}
