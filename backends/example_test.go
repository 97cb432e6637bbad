package backends_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser"
)

// Backend lists a template's servers.
type Backend struct{}

func (Backend) Platform() string { return "inventory" }

func (Backend) Emit(t *ir.Template, _ backends.Options) (*backends.Result, diag.List) {
	var diags diag.List
	var text []byte
	result := &backends.Result{}
	for _, resource := range t.Resources {
		switch r := resource.(type) {
		case *ir.Server:
			text = fmt.Appendf(text, "%q\n", r.ID)
			result.Objects = append(result.Objects, backends.Object{From: r.ID, Type: "host", Name: r.ID.String()})
		default:
			diags.Lossf(r.Info().Pos, "unsupported", "an inventory cannot hold %s", r.Info().ID).
				WithRemedy("Leave it out with --allow-partial.")
		}
	}
	result.Files = []backends.File{{Path: "inventory.txt", Data: text}}
	return result, diags
}

func ExampleBackend() {
	const text = `
tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    web: {type: Compute}
`
	source, _, err := csar.Read("app.yaml", strings.NewReader(text), csar.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer source.Close()
	var backend backends.Backend = Backend{}
	template, _ := parser.Compile(source, parser.Options{Platform: backend.Platform()})
	result, diags := backend.Emit(template, backends.Options{})
	fmt.Printf("%s", result.Files[0].Data)
	for _, d := range diags {
		fmt.Println(d.Message)
	}
	// Output:
	// "web"
	// an inventory cannot hold web/port
	// an inventory cannot hold web/firewall
	// an inventory cannot hold network
	// an inventory cannot hold subnet
}

func TestTheManualShowsThisBackend(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	_, sample, _ := strings.Cut(read("../docs/writing-a-backend.md"), "```go\n")
	if sample, _, _ = strings.Cut(sample, "```"); sample == "" || !strings.Contains(read("example_test.go"), sample) {
		t.Errorf("the manual's sample is not the one that is compiled here:\n%s", sample)
	}
}
