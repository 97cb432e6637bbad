package topology

import (
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

// checkClauses checks the node's properties against those of their constraints
// that read the topology, which its type could not do.
func (n *node) checkClauses() {
	s := n.template.scope(place{node: n})
	s.checkClauses(s.self)
	for _, capability := range n.Capabilities.All() {
		s.capability = capability
		s.checkClauses(place{node: n, capability: capability})
	}
}

func (s scope) checkClauses(owner place) {
	for name, value := range owner.properties().values.All() {
		if value.Definition == nil {
			continue
		}
		for _, constraint := range value.Definition.Schema.Contextual {
			constraint.Args = s.evaluateAll(constraint.Args)
			for i, arg := range constraint.Args {
				constraint.Args[i] = bound(arg)
			}
			have := bound(s.template.force(value))
			if met, known := constraint.Check(have); known && !met {
				d := s.diags.Errorf(value.Pos, codes.Constraint, "property %q of %s must %s", name, owner, constraint).
					WithRelated(constraint.Pos, "the constraint is here").WithRemedy("Change the value, or what it is compared with.")
				d.HideSource = ir.IsSecret(have)
			}
		}
	}
}
