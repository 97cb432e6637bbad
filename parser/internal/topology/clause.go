package topology

import (
	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// checkClauses checks the node's properties against those of their constraints
// that read the topology, which its type could not do.
func (n *node) checkClauses() {
	s := n.template.scope(entity{node: n})
	s.checkClauses(s.self)
	for _, capability := range n.Capabilities.All() {
		s.capability = capability
		s.checkClauses(entity{node: n, capability: capability})
	}
}

func (s scope) checkClauses(owner entity) {
	properties := owner.properties()
	for name, definition := range properties.definitions.All() {
		if len(definition.Schema.Contextual) == 0 {
			continue
		}
		value := properties.values.Get(name)
		if value == nil || value.Definition == nil {
			continue
		}
		for _, constraint := range value.Definition.Schema.Contextual {
			constraint.Args = collect.Map(s.evaluateAll(constraint.Args), bound)
			have := bound(s.template.force(value))
			if met, known := constraint.Check(have); known && !met {
				d := s.diags.Errorf(value.Pos, codes.Constraint, "property %q of %s must %s", name, owner, constraint).
					WithRelated(constraint.Pos, "the constraint is here").WithRemedy("Change the value, or what it is compared with.")
				d.HideSource = ir.IsSecret(have)
			}
		}
	}
}

// checkScalable applies the Simple Profile's rule that the default number of
// instances lies between the least and the most, as far as those are assigned.
// A translation leaves it to lowering, which also knows policies and inputs.
func (n *node) checkScalable() {
	if n.template.options.Translate || n.Document.Dialect.Lenient {
		return
	}
	for _, capability := range n.Capabilities.All() {
		if !capability.Definition.Type.Is("tosca.capabilities.Scalable") {
			continue
		}
		var below *model.Value
		for _, name := range []string{"min_instances", "default_instances", "max_instances"} {
			value := capability.Properties.Get(name)
			if value == nil || !value.Assigned || !ir.IsLiteral(value.Expr) {
				continue
			}
			if below != nil {
				if order, known := ir.Compare(below.Expr, value.Expr); known && order > 0 {
					n.template.diags.Errorf(value.Pos, codes.BadScale, "%s of node %q is less than its %s", name, n.Name, below.Name).
						WithRelated(below.Pos, "that is here").WithRemedy("Keep default_instances between min_instances and max_instances.")
				}
			}
			below = value
		}
	}
}
