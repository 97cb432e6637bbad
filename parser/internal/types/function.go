package types

import (
	"github.com/tosca-translate/tosca-translate/internal/yamltree"
	"github.com/tosca-translate/tosca-translate/parser/internal/grammar"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// DeclareFunctions returns the functions of a `functions` section (TOSCA 2.0,
// 10.4), and a function that reads their signatures once types are resolved.
func DeclareFunctions(r grammar.Reader, section *yamltree.Node) (functions []*model.Function, resolve func()) {
	var bodies []*yamltree.Node
	for _, entry := range r.Map(section, "`functions`") {
		if isName(r, entry, "a function") {
			functions = append(functions, &model.Function{Name: entry.Key.Text, Pos: entry.Key.Pos})
			bodies = append(bodies, entry.Value)
		}
	}
	return functions, func() {
		for i, function := range functions {
			reader{Reader: r}.function(function, bodies[i])
		}
	}
}

func (r reader) function(f *model.Function, body *yamltree.Node) {
	const what = "a function definition"
	if !r.Fields(body, what, "signatures", "description", "metadata") {
		return
	}
	r.Description(body)
	r.Metadata(body)
	signatures := r.Require(body, f.Pos, what, "signatures")
	for _, n := range r.List(signatures, "`signatures`") {
		f.Signatures = append(f.Signatures, r.signature(n))
	}
	if signatures.IsList() && len(f.Signatures) == 0 {
		r.badDefinition(signatures.Pos, "Add one; `- {}` takes no arguments.", "function %q has no signature", f.Name)
	}
}

func (r reader) signature(n *yamltree.Node) model.Signature {
	r.Fields(n, "a signature", "arguments", "optional_arguments", "variadic", "result", "implementation", "description", "metadata")
	schemas := func(key string) (list []*model.Schema) {
		for _, item := range r.List(n.Get(key), "`"+key+"`") {
			list = append(list, r.schemaDefinition(item, nil))
		}
		return list
	}
	signature := model.Signature{
		Arguments: schemas("arguments"),
		Optional:  schemas("optional_arguments"),
		Variadic:  r.Bool(n.Get("variadic"), "`variadic`", false),
	}
	if result := n.Get("result"); !result.IsNull() {
		signature.Result = r.schemaDefinition(result, nil)
	}
	if implementation := n.Get("implementation"); !implementation.IsNull() {
		r.implementation(implementation)
	}
	return signature
}
