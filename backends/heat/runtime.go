package heat

import (
	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Each template file has the boot runtime once, and Heat joins each script from
// it. It is a resource, since a form that shows a parameter sends it back
// without its line breaks. A group does not pass it to its nested template:
// Heat would copy it for every member into one template of limited size.

const valueType = "OS::Heat::Value"

var (
	runtimeID   = ir.ID{Role: "runtime"}
	runtimeName = nameOf(runtimeID)
)

// content returns what Heat resolves to text.
func (d *document) content(text boot.Text) yamlout.Value {
	if d.expect(text); len(text.Runtime) == 0 {
		return yamlout.String(text.Body)
	}
	d.runtime.Add(text)
	pieces := append(make(yamlout.List, 0, len(text.Runtime)+2), yamlout.String(text.Head))
	for _, part := range text.Runtime {
		if d.reads[part.Name] == nil {
			d.reads[part.Name] = yamlout.Flow(getAttr(runtimeName, "value", yamlout.String(part.Name)))
		}
		pieces = append(pieces, d.reads[part.Name])
	}
	return joined(append(pieces, yamlout.String(text.Body))...)
}

// addRuntime writes the parts that the scripts of a document read.
func (e *emitter) addRuntime(d *document) {
	if len(d.runtime) == 0 {
		return
	}
	parts := yamlout.NewMap()
	for _, name := range d.runtime.Names() {
		parts.Add(name, yamlout.String(d.runtime[name]))
	}
	d.resources = append(d.resources, &resource{
		name: runtimeName, kind: valueType, from: runtimeID, pos: e.Pos, properties: yamlout.Pair("value", parts),
		comment: "The shell functions that the scripts share.",
	})
	e.objects = append(e.objects, backends.Object{From: runtimeID, Type: valueType, Name: runtimeName})
}
