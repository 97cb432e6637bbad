package ir_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/ir"
)

func TestJSONForm(t *testing.T) {
	pos := diag.Pos{File: &diag.File{Name: "/some/where/app.yaml"}, Line: 3, Column: 5}
	password := &ir.Input{Name: "password", Sensitive: true, Given: &ir.String{Value: "hunter2"}}
	node := &ir.Node{Name: "vm"}
	server := &ir.Server{Meta: ir.Meta{ID: ir.ID{Node: "vm"}, Node: node}, CPUs: &ir.Int{Origin: ir.Origin{Pos: pos}, Value: 2}}
	port := &ir.Port{Meta: ir.Meta{ID: ir.ID{Node: "vm", Role: "port"}}, Server: server, NICType: &ir.String{Value: "direct"}}
	server.Ports = []*ir.Port{port}
	salted := &ir.Call{Origin: ir.Origin{Secret: true}, Func: ir.Concat, Args: []ir.Expr{&ir.String{Value: "salt"}, &ir.InputRef{Input: password}}}
	node.Operations = []*ir.Operation{{Name: ir.OpCreate, Node: node, Script: &ir.File{Path: "a.sh"}, Inputs: []ir.Binding{{Name: "P", Value: salted}}}}
	template := &ir.Template{
		Pos: pos, Inputs: []*ir.Input{password}, Nodes: []*ir.Node{node}, Resources: []ir.Resource{server, port},
		Outputs: []*ir.Output{{Name: "ip", Value: &ir.Attribute{Resource: port, Name: ir.AttrAddress}}},
	}
	want := `{"ir_version": 1, "pos": "app.yaml:3:5",
		"inputs": [{"name": "password", "given": {"withheld": true, "secret": true}, "sensitive": true}],
		"nodes": [{"name": "vm", "operations": [{"name": "create", "node": "vm", "script": "a.sh", "inputs": [{"name": "P", "value":
			{"call": "concat", "args": [{"withheld": true, "secret": true}, {"input": "password", "secret": true}], "secret": true}}]}]}],
		"resources": [
			{"kind": "server", "id": "vm", "node": "vm", "cpus": {"value": 2, "pos": "app.yaml:3:5"}, "ports": ["vm/port"]},
			{"kind": "port", "id": "vm/port", "server": "vm", "nic_type": {"value": "direct"}}],
		"outputs": [{"name": "ip", "value": {"attribute": "address", "resource": "vm/port"}}],
		"files": [{"path": "a.sh", "sha256": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}]}`
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(want)); err != nil {
		t.Fatal(err)
	}
	got, err := json.Marshal(template)
	if diff := cmp.Diff(compact.String(), string(got)); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
