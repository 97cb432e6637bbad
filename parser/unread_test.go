package parser_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/parser"
)

func TestTemplatesBesideAnNFVDescriptorAreReported(t *testing.T) {
	for descriptor, want := range map[string]int{
		"tosca_simple_profile_for_nfv_1_0_0\ntopology_template: {node_templates: {a: {type: tosca.nodes.nfv.VDU}}}": 2,
		"tosca_simple_yaml_1_3\ntopology_template: {node_templates: {a: {type: Compute}}}":                          0,
	} {
		source, _, err := csar.FromFS(fstest.MapFS{
			"vnfd.yaml":                 {Data: []byte("tosca_definitions_version: " + descriptor)},
			"BaseHOT/simple/hot.yaml":   {},
			"Files/kubernetes/pod.yaml": {},
		}, "vnfd.yaml", "")
		if err != nil {
			t.Fatal(err)
		}
		_, diags := parser.Compile(source, parser.Options{})
		got := 0
		for _, d := range diags {
			got += strings.Count(d.Message, "are not read")
		}
		if got != want {
			t.Errorf("got %d warnings, want %d: %v", got, want, diags)
		}
	}
}
