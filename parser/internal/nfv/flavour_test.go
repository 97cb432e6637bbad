package nfv_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser"
)

// gateway returns the golden package with one text replaced.
func gateway(t *testing.T, old, replacement string) fstest.MapFS {
	t.Helper()
	root, files, found := os.DirFS("../../../golden/vnf/source"), fstest.MapFS{}, false
	names, _ := fs.Glob(root, "*/*")
	for _, name := range names {
		data, err := fs.ReadFile(root, name)
		if err != nil {
			t.Fatal(err)
		}
		found = found || strings.Contains(string(data), old)
		files[name] = &fstest.MapFile{Data: []byte(strings.Replace(string(data), old, replacement, 1))}
	}
	if !found {
		t.Fatalf("the package lacks %q", old)
	}
	return files
}

func TestFlavoursAndLevels(t *testing.T) {
	const preset = "flavour_id: {type: string, default: cluster}"
	for _, c := range []struct {
		name, entry, old, replacement string
		options                       parser.Options
		want                          string
	}{
		{name: "the defaults", want: "servers controller worker; inputs worker_instances=3 access_network_name"},
		{name: "a flavour's own file gives the same", entry: "cluster", want: "servers controller worker; inputs worker_instances=3 access_network_name"},
		{name: "a flavour by flag", options: parser.Options{Flavour: "single"}, want: "servers gateway; inputs access_network_name"},
		{name: "a flavour by input", options: parser.Options{InputValues: []parser.InputValue{{Name: "selected_flavour", Text: "single"}}}, want: "servers gateway;"},
		{name: "the flag beats the node", old: "{get_input: selected_flavour}", replacement: "cluster", options: parser.Options{Flavour: "single"}, want: "servers gateway;"},
		{name: "an unknown flavour", options: parser.Options{Flavour: "big"}, want: `no deployment flavour "big"; the source has "cluster", "single"`},
		{name: "another file's flavour", entry: "cluster", options: parser.Options{Flavour: "single"}, want: `no deployment flavour "single"; the source has "cluster"`},
		{name: "no default flavour", old: preset, replacement: "flavour_id: {type: string}", want: `several deployment flavours and no default: "cluster", "single"`},
		{name: "one flavour twice", old: "{flavour_id: single}", replacement: "{flavour_id: cluster}", want: `two files describe the deployment flavour "cluster"`},
		{name: "the lowest level", options: parser.Options{Level: "lab"}, want: "worker_instances=1"},
		{name: "one delta serves all steps", options: parser.Options{Level: "city"}, want: "worker_instances=5"},
		{name: "an unknown level", options: parser.Options{Level: "world"}, want: `no instantiation level "world"; the source has "city", "lab", "town"`},
		{name: "a flavour without levels", options: parser.Options{Flavour: "single", Level: "lab"}, want: "the source has none"},
		{name: "an unknown default level", old: "default_level: town", replacement: "default_level: moon", want: `no instantiation level "moon"`},
		{name: "past the profile", old: "max_number_of_instances: 5", replacement: "max_number_of_instances: 2", want: "start with 3 instances, but its vdu_profile allows 1 to 2"},
		{
			name: "a level's own count beats the steps", old: "    - spread:", want: "worker_instances=4",
			replacement: "    - exact: {type: tosca.policies.nfv.VduInstantiationLevels, targets: [worker], properties: {levels: {town: {number_of_instances: 4}}}}\n    - spread:",
		},
		{
			name: "operations of the VNF's type", old: "    properties:\n      descriptor_id:", want: `the operations of node "VNF" do not run`,
			replacement: "    interfaces: {Vnflcm: {operations: {instantiate_end: end.sh}}}\n    properties:\n      descriptor_id:",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.entry == "" {
				c.entry = "gateway"
			}
			source, _, err := csar.FromFS(gateway(t, c.old, c.replacement), "Definitions/"+c.entry+".yaml", "")
			if err != nil {
				t.Fatal(err)
			}
			template, diags := parser.Compile(source, c.options)
			got := summary(template)
			for _, d := range diags {
				got += "\n" + d.String()
			}
			if !strings.Contains(got, c.want) {
				t.Errorf("want %s, got\n%s", c.want, got)
			}
		})
	}
}

func summary(t *ir.Template) string {
	if t == nil {
		return ""
	}
	text := "servers"
	for _, server := range ir.ResourcesOf[*ir.Server](t) {
		text += " " + server.ID.Node
	}
	text += "; inputs"
	for _, input := range t.Inputs {
		if text += " " + input.Name; input.Value() != nil {
			text += "=" + ir.Describe(input.Value())
		}
	}
	return text
}

func TestTheSelectingInputListsTheFlavours(t *testing.T) {
	source, _, err := csar.FromFS(gateway(t, "", ""), "Definitions/gateway.yaml", "")
	if err != nil {
		t.Fatal(err)
	}
	inputs, diags := parser.Inputs(source, parser.Options{})
	if len(inputs) != 1 || len(inputs[0].Type.Constraints) != 1 {
		t.Fatalf("got %v and %v, want one input with one constraint", inputs, diags)
	}
	if got := ir.Describe(&ir.List{Items: inputs[0].Type.Constraints[0].Args}); got != `["cluster", "single"]` {
		t.Errorf("valid values = %s, want the default flavour and then the other", got)
	}
}
