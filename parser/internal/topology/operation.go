package topology

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/ground/suggest"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/yamltree"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
	"github.com/tosca-translate/tosca-translate/parser/internal/types"
)

// operation is a [model.Operation] with what it is made from. It exists before
// its inputs are evaluated, since any value may refer to its outputs.
type operation struct {
	*model.Operation
	in         *model.Interface
	definition *model.OperationDefinition
}

type interfaces = model.Table[*model.Interface]

// assignInterfaces returns inherited with the `interfaces` of body merged over it.
func (t *template) assignInterfaces(owner *model.Type, inherited interfaces, body *yamltree.Node) interfaces {
	entries := t.r.Map(body.Get("interfaces"), "interfaces")
	if len(entries) == 0 {
		return inherited
	}
	merged := inherited.Clone()
	for _, entry := range entries {
		name := entry.Key.Text
		below := types.FindInterface(t.r, &merged, name)
		switch {
		case below != nil:
			name = below.Name
		case t.r.Document.Dialect.OpenNodes:
		case name == "Standard" && !t.r.Is20() && hasOperationsOf(entry.Value, merged.Get("Configure")):
			t.r.Loose(entry.Key.Pos, "Write `Configure`.", "a relationship's operations are listed under `Standard`, which is a node's interface")
			name, below = "Configure", merged.Get("Configure")
		case len(entry.Value.Entries) == 1 && entry.Value.Get("inputs") != nil:
			// The specification's own examples do this (2.0, 6.9.4). With no operations it says nothing.
			t.r.Loose(entry.Key.Pos, "Declare the interface in the type, or remove it.", "inputs are given to %q, which is not an interface of the type", name)
			continue
		case entry.Value.Get("type") == nil && t.r.Document.Scope.Type(model.InterfaceType, name) == nil:
			t.reportUndeclared(owner, "interface", entry.Key, merged.Names())
			continue
		}
		assigned := types.AssignInterface(t.r, entry, below)
		assigned.Name = name
		merged.Set(name, assigned)
	}
	return merged
}

// hasOperationsOf reports whether every key of an assignment is an operation of in, which may be nil.
func hasOperationsOf(assignment *yamltree.Node, in *model.Interface) bool {
	return in != nil && len(assignment.Entries) > 0 &&
		!slices.ContainsFunc(assignment.Entries, func(entry yamltree.Entry) bool { return in.Operations.Get(entry.Key.Text) == nil })
}

// operationsOf returns the operations that have an implementation or assigned inputs.
func operationsOf(in *interfaces) []operation {
	var operations []operation
	for name, each := range in.All() {
		add := func(definitions *model.Table[*model.OperationDefinition], notification bool) {
			for _, definition := range definitions.All() {
				if definition.Implementation != nil || hasValues(&definition.Inputs) {
					op := &model.Operation{Interface: name, InterfaceType: each.Type, Name: definition.Name, Pos: definition.Pos, Notification: notification}
					operations = append(operations, operation{op, each, definition})
				}
			}
		}
		add(&each.Operations, false)
		add(&each.Notifications, true)
	}
	return operations
}

func hasValues(inputs *model.Table[*model.Property]) bool {
	for _, input := range inputs.All() {
		if input.Default != nil {
			return true
		}
	}
	return false
}

// inputsOf returns the interface's inputs, with the operation's over them.
func inputsOf(in *model.Interface, definition *model.OperationDefinition) *model.Table[*model.Property] {
	if in.Inputs.Len() == 0 {
		return &definition.Inputs
	}
	merged := in.Inputs.Clone()
	for name, input := range definition.Inputs.All() {
		if input.Default != nil || merged.Get(name) == nil {
			merged.Set(name, input)
		}
	}
	return &merged
}

func (p entity) operations() (*interfaces, []operation) {
	switch {
	case p.node != nil:
		return &p.node.interfaces, p.node.operations
	case p.relationship != nil:
		return &p.relationship.interfaces, p.relationship.operations
	}
	return new(interfaces), nil
}

// declaresOperation reports an interface, which is nil then, or an operation that a place lacks.
func (s scope) declaresOperation(at entity, found *model.Interface, pos diag.Pos, interfaceName, name string) bool {
	known, _ := at.operations()
	switch {
	case found != nil && found.Operations.Get(name) != nil:
		return true
	case at.typ().Incomplete:
	case found == nil:
		s.diags.Errorf(pos, codes.UnknownName, "%s has no interface %q", at, interfaceName).
			Remedy = suggest.Remedy(interfaceName, known.Names(), "Declare it in the type.")
	default:
		s.diags.Errorf(pos, codes.UnknownName, "interface %q of %s has no operation %q", interfaceName, at, name).
			Remedy = suggest.Remedy(name, found.Operations.Names(), "Declare it in the interface's type.")
	}
	return false
}

func (s scope) evaluateOperations(operations []operation) []*model.Operation {
	var evaluated []*model.Operation
	for _, op := range operations {
		s.operation = op.Operation
		op.Implementation = s.implementation(op.definition.Implementation)
		for name, input := range inputsOf(op.in, op.definition).All() {
			if input.Default == nil {
				continue
			}
			written, value := input.Default, s.evaluate(input.Default)
			if isAllSecret(input, value) {
				written, value = markSecret(written), s.keepSecret(value)
			}
			s.template.noteSecrets(written, "the operation input", name)
			op.Inputs = append(op.Inputs, ir.Binding{Name: name, Value: value})
		}
		evaluated = append(evaluated, op.Operation)
	}
	return evaluated
}

func (s scope) implementation(written *model.Implementation) *model.Implementation {
	if written == nil {
		return nil
	}
	primary := s.artifact(written.Primary)
	if primary == written.Primary && written.Dependencies == nil {
		return written
	}
	resolved := *written
	resolved.Primary, resolved.Dependencies = primary, collect.Map(written.Dependencies, s.artifact)
	return &resolved
}

// artifact returns the node's artifact that an implementation names, or else its own, evaluated.
func (s scope) artifact(written *model.Artifact) *model.Artifact {
	if written == nil {
		return nil
	}
	if name, ok := written.File.(*ir.String); ok && written.Type == nil && s.self.owner() != nil {
		if own := s.self.owner().Artifacts.Get(name.Value); own != nil {
			return own
		}
	}
	if isOnlyPath(written) {
		s.template.noteFile(written)
		return written
	}
	own := *written
	s.evaluateArtifact(&own)
	return &own
}

// isOnlyPath reports whether an artifact has nothing to evaluate or check, so that nodes can share it.
func isOnlyPath(a *model.Artifact) bool {
	return ir.IsLiteral(a.File) && a.DeployPath == nil && a.Version == nil && a.Properties == nil && a.Repository == nil && a.Checksum == ""
}

func (s scope) evaluateArtifact(artifact *model.Artifact) {
	artifact.File = s.evaluate(artifact.File)
	artifact.DeployPath = s.evaluate(artifact.DeployPath)
	artifact.Version = s.evaluate(artifact.Version)
	artifact.Properties = s.evaluateBindings(artifact.Properties)
	s.evaluateLogin(artifact)
	s.template.noteFile(artifact)
}

// indexOutputMappings notes, at each attribute, the operation outputs that it receives.
func (t *template) indexOutputMappings() {
	for _, n := range t.nodes.All() {
		t.indexOutputsOf(entity{node: n})
		for _, rel := range n.relationships {
			t.indexOutputsOf(entity{relationship: rel})
		}
	}
}

func (t *template) indexOutputsOf(self entity) {
	_, operations := self.operations()
	for _, op := range operations {
		for name, mapping := range op.definition.Outputs.All() {
			at, attribute, ok := t.mappedTo(self, mapping)
			if !ok || op.definition.Implementation == nil || op.Notification {
				continue
			}
			owner := at.owner()
			if owner.written == nil {
				owner.written = map[attributeKey][]*model.OutputRef{}
			}
			key := attributeKey{at.capability, at.relationship, attribute}
			output := &model.OutputRef{Origin: ir.Origin{Pos: mapping.Pos}, Operation: op.Operation, Name: name}
			owner.written[key] = append(owner.written[key], output)
		}
	}
}

// mappedTo returns the attribute that an output mapping fills as a whole, if there is one.
func (t *template) mappedTo(self entity, mapping *model.OutputMapping) (at entity, name string, ok bool) {
	if len(mapping.Path) == 0 {
		return at, "", false
	}
	call := &model.Call{Origin: ir.Origin{Pos: mapping.Pos}, Name: "an output mapping", Document: t.r.Document}
	args := collect.Map(mapping.Path, func(step string) ir.Expr { return &ir.String{Origin: call.Origin, Value: step} })
	q := query{scope: t.scope(self), call: call, attribute: true, rest: 1}
	q.finish = func(end entity, rest []ir.Expr) ir.Expr {
		first, _ := nameOf(rest, 0)
		if second, _ := nameOf(rest, 1); end.node != nil && q.inCapability(end.node, first, second) {
			end.capability, first, rest = end.node.Capability(first), second, rest[1:]
		}
		if !end.has(first, true) {
			return q.unknownMember(end, first, rest[0])
		}
		at, name, ok = end, first, len(rest) == 1 && end.holder == nil
		return nil
	}
	q.run(args)
	return at, name, ok
}
