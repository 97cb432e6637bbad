package cloudify_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tosca-translate/tosca-translate/parser"
)

// TestAnyShapeAnywhere puts wrong values in place of each value of a blueprint.
// The result must be a template or an error, and never a panic.
func TestAnyShapeAnywhere(t *testing.T) {
	for _, name := range []string{"cloudify-stack", "cloudify-pool"} {
		data, err := os.ReadFile("../../../golden/" + name + "/source/blueprint.yaml")
		if err != nil {
			t.Fatal(err)
		}
		const library = "node_types: {example.nodes.Wiki: {derived_from: cloudify.nodes.WebServer}}"
		lines := strings.Split(string(data), "\n")
		for i, line := range lines {
			start := regexp.MustCompile(`^ *(- |[\w.]+:)`).FindString(line)
			if start == "" {
				continue
			}
			end := i + 1
			for end < len(lines) && (indent(lines[end]) > indent(line) || lines[end] == "") {
				end++
			}
			for _, value := range []string{"", "7", "[[]]", "{x: null}", "{get_secret: []}", "{get_attribute: [port, x]}"} {
				source := strings.Join(lines[:i], "\n") + "\n" + start + " " + value + "\n" + strings.Join(lines[end:], "\n")
				if template, diags := parser.Compile(open(t, "b.yaml", source, "types/wiki.yaml", library), parser.Options{}); template == nil && !diags.HasErrors() {
					t.Errorf("%s, line %d: %q gives neither a template nor an error", name, i+1, value)
				}
			}
		}
	}
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
