package k8s

import (
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/boot"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// One ConfigMap has the boot runtime, and each boot script reads its parts from
// there. No Pod template names a part, so a changed runtime rolls no Pod.

var runtimeID = ir.ID{Role: "runtime"}

// A part's key is its name between these.
const runtimePrefix, runtimeSuffix = "runtime-", ".sh"

// bootScript returns a script that reads its runtime from the files beside it.
func (e *emitter) bootScript(text boot.Text) string {
	e.runtime.Add(text)
	const usualPieces = 32
	pieces := append(make([]string, 0, usualPieces), text.Head)
	for _, part := range text.Runtime {
		pieces = append(pieces, `. "${TOSCA_ROOT:-}`+boot.Dir+"/"+runtimePrefix, part.Name, runtimeSuffix+"\"\n")
	}
	return strings.Join(append(pieces, text.Body), "")
}

func (e *emitter) writeRuntime() {
	if len(e.runtime) == 0 {
		return
	}
	data := y.NewMap()
	for _, name := range e.runtime.Names() {
		data.Add(runtimePrefix+name+runtimeSuffix, y.String(e.runtime[name]))
	}
	// The name differs between the applications in one namespace.
	name := objectName(runtimeID, e.application)
	e.runtimeSource = y.Pair("configMap", y.Pair("name", y.String(name)))
	e.write(object{runtimeID, "v1", "ConfigMap", name, objectName(runtimeID)}, y.Pair("data", data))
}
