package cloudify_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/parser"
)

const heading = "tosca_definitions_version: cloudify_dsl_1_3\n"

// open takes names and contents in turn. The first file is the blueprint.
func open(t testing.TB, files ...string) *csar.Source {
	t.Helper()
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	source, _, err := csar.FromFS(fsys, files[0], "")
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestOnlySecretsThatAreReadBecomeInputs(t *testing.T) {
	template, diags := parser.Compile(open(t, "b.yaml", heading+`
inputs: {greeting: {default: hello}}
node_templates:
  vm:
    type: cloudify.openstack.nodes.Server
    properties:
      openstack_config: {password: {get_secret: keystone_password}}
      server: {userdata: {concat: [{get_secret: greeting}, {get_secret: [site, motd]}]}}
`), parser.Options{})
	if template == nil || diags.HasErrors() {
		t.Fatal(diags)
	}
	var got []string
	for _, input := range template.Inputs {
		got = append(got, fmt.Sprint(input.Name, " ", input.Sensitive))
	}
	if want := "greeting false, secret_greeting true, site true"; strings.Join(got, ", ") != want {
		t.Errorf("the inputs are %q, want %q", got, want)
	}
}

func TestImportsAddToTheTopology(t *testing.T) {
	template, diags := parser.Compile(open(t,
		"b.yaml", heading+"imports: [lib/more.yaml, lib/types.yaml]\nnode_templates: {vm: {type: cloudify.nodes.Compute}}",
		// A copy of a built-in type changes nothing.
		"lib/types.yaml", "node_types: {cloudify.nodes.Compute: {interfaces: {cloudify.interfaces.lifecycle: {create: x.y.z}}}}",
		"lib/more.yaml", `inputs: {port: {default: 80}}
node_templates:
  app:
    type: cloudify.nodes.WebServer
    properties: {port: {get_input: port}}
    interfaces: {cloudify.interfaces.lifecycle: {start: scripts/start.sh}}
    relationships: [{type: cloudify.relationships.contained_in, target: vm}]`,
		"scripts/start.sh", "true"), parser.Options{})
	if template == nil || len(diags) > 0 {
		t.Fatal(diags)
	}
	if app := template.Nodes[1]; app.Server == nil || len(app.Operations) != 1 || app.Operations[0].Script.Path != "scripts/start.sh" {
		t.Errorf("the imported node is %+v", app)
	}
}

func TestValidation(t *testing.T) {
	const node = "node_templates: {n: {type: cloudify.nodes.Root"
	for source, want := range map[string]string{
		"imports: [other.yaml]\ninputs: {a: {}}":                                         "error[duplicate-key]",
		"imports: ['plugin:cloudify-fabric-plugin?version=2']":                           `warning[bad-import]: plugin "plugin:cloudify-fabric-plugin"`,
		"imports: ['lib--blueprint:shared']":                                             "error[bad-import]",
		node + ", properties: {colour: red}}}":                                           "error[unknown-property]",
		node + ", relationships: [{target: n}]}}":                                        "error[missing-key]",
		node + ", interfaces: {i: {o: missing.sh}}}}":                                    "warning[missing-file]",
		node + ", instances: {deploy: many}}}":                                           "b.yaml:2:",
		node + "}}\ngroups: {g: {members: [nobody]}}":                                    "error[unknown-template]",
		"node_types: {T: {properties: {p: {}}}}\nnode_templates: {n: {type: T}}":         "error[missing-property]",
		"node_types: {T: {properties: {p: {type: dict}}}}\n" + node + "}, m: {type: U}}": "error[unknown-type]",
	} {
		diags := parser.Validate(open(t, "b.yaml", heading+source, "other.yaml", "inputs: {a: {}}"), parser.Options{})
		if len(diags) != 1 || !strings.Contains(diags[0].String(), want) {
			t.Errorf("%s\ngives %v, want one %s", source, diags, want)
		}
	}
}

func TestConversionRefusesABlueprint(t *testing.T) {
	conversion, diags := parser.ToYAML(open(t, "b.yaml", heading+"node_templates: {vm: {type: cloudify.nodes.Compute}}"), parser.Options{})
	if conversion != nil || !diags.HasErrors() {
		t.Errorf("got %v, %v", conversion, diags)
	}
}
