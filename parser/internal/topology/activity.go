package topology

import (
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/internal/suggest"
	"github.com/tosca-translate/tosca-translate/internal/yamltree"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
	"github.com/tosca-translate/tosca-translate/parser/internal/types"
	"github.com/tosca-translate/tosca-translate/parser/internal/values"
)

// activity is one thing that a workflow step or a trigger does (TOSCA 2.0, 13.2.3).
type activity struct {
	kind string
	// name is that of the operation, workflow or state. It is nil after an error.
	name   *yamltree.Node
	inputs *yamltree.Node
}

func (t *template) readActivity(entry yamltree.Entry) activity {
	kinds := []string{"delegate", "set_state", "call_operation", "inline"}
	a, name := activity{kind: entry.Key.Text}, entry.Value
	if !slices.Contains(kinds, a.kind) {
		t.r.UnknownKey(entry.Key, "an activity", kinds)
		return a
	}
	if body := entry.Value; body.IsMap() && a.kind != "set_state" {
		key := "workflow"
		if a.kind == "call_operation" {
			key = "operation"
		}
		t.r.Fields(body, "an activity", key, "inputs")
		name, a.inputs = t.r.Require(body, entry.Key.Pos, "an activity", key), body.Get("inputs")
	}
	switch {
	case name == nil:
	case !name.IsScalar():
		t.r.WrongShape(name, "what an activity names", "a string")
	case a.kind == "call_operation" && !strings.Contains(name.Text, "."):
		t.diags.Errorf(name.Pos, codes.BadWorkflow, "%q does not say which interface the operation belongs to", name.Text).
			WithRemedy("Write INTERFACE.OPERATION, such as Standard.start.")
	default:
		a.name = name
	}
	return a
}

// splitOperation splits at the last dot, since an interface may go by its type's name.
func splitOperation(name string) (interfaceName, operation string) {
	dot := strings.LastIndex(name, ".")
	return name[:dot], name[dot+1:]
}

// check checks a call of an operation of s.self.
func (a activity) check(s scope) {
	if a.kind != "call_operation" || a.name == nil {
		return
	}
	r := s.template.r
	interfaceName, operationName := splitOperation(a.name.Text)
	known, _ := s.self.operations()
	found := types.FindInterface(r, known, interfaceName)
	if !s.declaresOperation(s.self, found, a.name.Pos, interfaceName, operationName) {
		return
	}
	declared := inputsOf(found, found.Operations.Get(operationName))
	for _, entry := range r.Map(a.inputs, "an activity's inputs") {
		a.checkInput(s, entry, declared)
	}
	for name, input := range declared.All() {
		if r.Is20() && input.Required && input.Default == nil && a.inputs.Get(name) == nil {
			s.diags.Errorf(a.name.Pos, codes.BadWorkflow, "the call of %s lacks its required input %q", a.name.Text, name).
				WithRelated(input.Pos, "the input is declared here").WithRemedy("Add it to the activity's `inputs`.")
		}
	}
}

func (a activity) checkInput(s scope, entry yamltree.Entry, declared *model.Table[*model.Property]) {
	r, name := s.template.r, entry.Key.Text
	definition := declared.Get(name)
	if definition == nil && r.Is20() {
		s.diags.Errorf(entry.Key.Pos, codes.BadWorkflow, "operation %s has no input %q", a.name.Text, name).
			Remedy = suggest.Remedy(name, declared.Names(), "Declare it in the operation or its interface.")
		return
	}
	ref, isInput := s.evaluate(values.ReadProperty(r, entry.Value, definition)).(*ir.InputRef)
	if isInput && r.Is20() && definition.Required && definition.Default == nil && !ref.Input.Required && ref.Input.Default == nil {
		s.diags.Errorf(entry.Value.Pos, codes.BadWorkflow, "the required input %q of %s comes from the optional input %q", name, a.name.Text, ref.Input.Name).
			WithRemedy("Make that input required, or give it a default.")
	}
}
