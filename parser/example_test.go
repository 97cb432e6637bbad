package parser_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser"
)

func Example() {
	source, diags, err := csar.Read("service.yaml", strings.NewReader(`
tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  inputs:
    cpus: {type: integer, default: 1}
  node_templates:
    web:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties: {num_cpus: {get_input: cpus}, mem_size: 2 GB}
`), csar.Options{})
	if source == nil {
		log.Fatal(err, diags)
	}
	template, diags := parser.Compile(source, parser.Options{InputValues: []parser.InputValue{{Name: "cpus", Text: "4"}}})
	if diags.HasErrors() {
		log.Fatal(diags.Settle(diag.Policy{}))
	}
	for _, server := range ir.ResourcesOf[*ir.Server](template) {
		fmt.Println(server.ID, "has", ir.Describe(server.CPUs), "CPUs and", ir.Describe(server.Memory))
	}
	// Output: web has 4 CPUs and 2 GB
}

func ExampleValidate() {
	source, diags, err := csar.Read("service.yaml", strings.NewReader(`tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    server: {type: Compute}
    web: {type: WebServer, requirements: [host: sever]}
`), csar.Options{})
	if source == nil {
		log.Fatal(err, diags)
	}
	for _, d := range parser.Validate(source, parser.Options{}).Settle(diag.Policy{}) {
		fmt.Println(d)
		fmt.Println(d.Remedy)
	}
	// Output:
	// service.yaml:5:49: error[unknown-template]: there is no node template "sever"
	// Did you mean "server"?
}
