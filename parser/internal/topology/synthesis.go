package topology

import (
	"fmt"
	"slices"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
	"github.com/tosca-translate/tosca-translate/parser/internal/values"
)

const computeType = "tosca.nodes.Compute"

// synthesizeHost makes a server for a host that only a filter describes, and reports whether it did.
func (rel *relationship) synthesizeHost() bool {
	t, filters := rel.template, rel.filters()
	serverType := rel.need.node
	if !serverType.Is(computeType) {
		serverType = t.computeType()
	}
	if !t.options.Translate || len(filters) == 0 || !rel.isHosting() || serverType == nil || !rel.need.satisfiedBy(serverType) {
		return false
	}
	name := rel.source.localName() + ".host"
	for t.nodes.Get(name) != nil {
		name += "_"
	}
	server := t.newNode(textNode(name, rel.Pos), serverType, nil)
	server.Synthesized = true
	if source := rel.source; source.SourceName != "" {
		server.SourceName = source.SourceName + ".host"
		t.renamedNodes = append(t.renamedNodes, ir.Rename{Name: server.SourceName, DeployedAs: server.Name, Pos: source.renamedAt})
	}
	server.read()
	rel.setTarget(server)
	s := t.scope(entity{relationship: rel})
	for _, f := range filters {
		f.shape(s, server)
	}
	if rel.passesFilters() < undecidable {
		t.diags.Lossf(rel.Pos, codes.Selection, "the server made for node %q does not meet all of its node filter", rel.source.Name).
			WithRemedy("Only equalities and lower bounds on a server's properties are applied. Add a Compute node, and name it as the host.")
	} else {
		t.diags.Notef(rel.Pos, codes.Selection, "node %q gets a server %q of the size that its node filter asks for", rel.source.Name, server.Name)
	}
	t.synthesized = append(t.synthesized, server)
	rel.open = false
	if rel.implied {
		rel.assign(nil)
	}
	return true
}

// computeType returns the normative server type, under the name that the template has for it.
func (t *template) computeType() *model.Type {
	scope := t.r.Document.Scope
	if found := scope.Type(model.NodeType, computeType); found != nil {
		return found
	}
	if !t.searchedCompute {
		t.searchedCompute = true
		for _, name := range scope.TypeNames(model.NodeType) {
			if found := scope.Type(model.NodeType, name); found != nil && found.Canonical == computeType {
				t.compute = found
			}
		}
	}
	return t.compute
}

// localName returns the node's name within its template.
func (n *node) localName() string {
	if outer := n.template.abstract; outer != nil {
		return n.Name[len(outer.Name)+1:]
	}
	return n.Name
}

// applyOwnFilter reads a node template's filter. That of a server which is not
// to be selected describes the server.
func (n *node) applyOwnFilter() {
	if n.filter.IsNull() {
		return
	}
	if f := n.template.readFilter(n.Document, n.filter); n.Type.Is(computeType) && !n.selected() {
		f.shape(n.template.scope(entity{node: n}), n)
	}
}

// shape gives a server the least values that the filter allows.
func (f *filter) shape(s scope, server *node) {
	for _, test := range f.tests {
		at := entity{node: server}
		if test.capability != "" {
			at.capability = server.capabilityNamed(f.document, test.capability)
		}
		if definition := at.properties().definitions.Get(test.property); definition != nil {
			for _, constraint := range test.evaluated(s, f.document, definition.Schema) {
				raise(at, definition, constraint.Rule, firstOf(constraint.Args))
			}
		}
	}
	f.shapeByCondition(s, server, f.condition)
}

// shapeByCondition applies the comparisons of a property with a value that a conjunction holds.
func (f *filter) shapeByCondition(s scope, server *node, condition ir.Expr) {
	call, ok := condition.(*model.Call)
	if ok && call.Name == "and" {
		for _, part := range call.Args {
			f.shapeByCondition(s, server, part)
		}
		return
	}
	if !ok || len(call.Args) != 2 {
		return
	}
	read, ok := call.Args[0].(*model.Call)
	if !ok || read.Name != "get_property" && read.Name != "available_allocation" {
		return
	}
	q := query{scope: s.quietly(), call: read, rest: 1}
	q.finish = func(at entity, rest []ir.Expr) ir.Expr {
		name, _ := nameOf(rest, 0)
		if len(rest) == 2 && at.node == server {
			at.capability = server.Capability(name)
			name, _ = nameOf(rest, 1)
		}
		if definition := at.properties().definitions.Get(name); definition != nil && at.node == server {
			limit := s.evaluate(call.Args[1])
			if list, isList := limit.(*ir.List); isList {
				limit = firstOf(list.Items)
			}
			raise(at, definition, ir.Rule(call.Name), values.Check(new(diag.List), call.Pos, limit, definition.Schema))
		}
		return nil
	}
	q.run(read.Args)
}

// raise sets a property to the least value that a rule allows, unless it has a greater one.
func raise(at entity, definition *model.Property, rule ir.Rule, limit ir.Expr) {
	if rule == ir.RuleGreater {
		limit = successor(bound(limit))
	} else if !slices.Contains([]ir.Rule{ir.RuleEqual, ir.RuleGreaterOrEqual, ir.RuleInRange, ir.RuleOneOf}, rule) {
		return
	}
	switch limit.(type) {
	case nil, *ir.Null, *model.Unknown:
		return
	}
	have := at.properties().values
	if old := have.Get(definition.Name); old != nil && old.Assigned {
		if order, known := ir.Compare(old.Expr, limit); !known || order >= 0 {
			return
		}
	}
	have.Set(definition.Name, &model.Value{Name: definition.Name, Pos: limit.From().Pos, Expr: limit, Definition: definition, Assigned: true})
}

// successor returns the next whole number or mebibyte, or nil for another value.
func successor(limit ir.Expr) ir.Expr {
	const mebibyte = 1 << 20
	switch limit := limit.(type) {
	case *ir.Int:
		return &ir.Int{Origin: limit.Origin, Value: limit.Value + 1}
	case *ir.Quantity:
		if next := int64(limit.Magnitude/mebibyte) + 1; limit.Dimension == ir.Size {
			return &ir.Quantity{Origin: limit.Origin, Text: fmt.Sprintf("%d MiB", next), Magnitude: float64(next) * mebibyte, Dimension: ir.Size}
		}
	}
	return nil
}
