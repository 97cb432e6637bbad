package topology

import (
	"github.com/tosca-translate/tosca-translate/internal/ground/suggest"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/yamltree"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
	"github.com/tosca-translate/tosca-translate/parser/internal/values"
)

// allocationKey is a property of a capability that relationships take shares of (TOSCA 2.0, 8.5.5).
type allocationKey struct {
	capability *model.Capability
	name       string
}

// remaining returns what the allocations so far have left of a capability's
// property, or nil if there is no such property.
func (q query) remaining(at entity, name string) ir.Expr {
	if left := q.template.allocations[allocationKey{at.capability, name}]; left != nil {
		return left
	}
	return q.propertyOf(at, name)
}

func (rel *relationship) shares() []yamltree.Entry {
	return rel.template.r.Map(rel.body.Get("allocation"), "an allocation")
}

// remainingAfter returns what would be left of a property of the target's
// capability after one share. It is nil if that is not known.
func (rel *relationship) remainingAfter(s scope, share yamltree.Entry) (left ir.Expr, enough verdict) {
	if rel.Capability == nil {
		return nil, undecidable
	}
	at, name := entity{node: rel.to, capability: rel.Capability}, share.Key.Text
	definition := rel.Capability.Definition.Properties.Get(name)
	if definition == nil {
		s.diags.Warnf(share.Key.Pos, codes.UnknownProperty, "%s has no property %q to allocate", at, name).
			Remedy = suggest.Remedy(name, rel.Capability.Definition.Properties.Names(), "Name one of its numeric properties.")
		return nil, inapplicable
	}
	if kind := definition.Schema.Kind; kind != ir.KindInt && kind != ir.KindFloat && kind != ir.KindQuantity && kind != ir.KindAny {
		s.diags.Errorf(share.Key.Pos, codes.BadRequirement, "property %q is of type %s, and cannot be allocated", name, kind).
			WithRemedy("Name a property that is a number or a scalar.")
		return nil, inapplicable
	}
	call := &model.Call{Origin: ir.Origin{Pos: share.Key.Pos}, Name: "allocation", Document: s.template.r.Document}
	amount := bound(s.evaluate(values.Read(s.reader(call), share.Value, unconstrained(definition.Schema))))
	have := bound(query{scope: s, call: call}.remaining(at, name))
	order, known := ir.Compare(have, amount)
	// Each instance of a counted node has its own capacity, and takes its own share.
	if !known || rel.to.counted {
		return nil, passes
	}
	if order < 0 {
		return nil, fails
	}
	return s.apply(call, ir.Difference, have, amount), passes
}

func (rel *relationship) hasRoom() verdict {
	result := passes
	for _, share := range rel.shares() {
		_, enough := rel.remainingAfter(rel.template.scope(entity{relationship: rel}).quietly(), share)
		result = min(result, enough)
	}
	return result
}

// allocate takes the relationship's shares of its target's capability.
func (rel *relationship) allocate() {
	t := rel.template
	for _, share := range rel.shares() {
		left, enough := rel.remainingAfter(t.scope(entity{relationship: rel}), share)
		switch {
		case left != nil:
			t.allocations[allocationKey{rel.Capability, share.Key.Text}] = left
		case enough == fails:
			t.diags.Errorf(share.Key.Pos, codes.BadRequirement, "node %q has too little of %q left for this allocation", rel.to.Name, share.Key.Text).
				WithRemedy("Raise the capability's property, or allocate less.")
		}
	}
}

// unconstrained returns a schema that takes any value of the same type.
func unconstrained(schema *model.Schema) *model.Schema {
	plain := *schema
	plain.Constraints, plain.Contextual = nil, nil
	return &plain
}
