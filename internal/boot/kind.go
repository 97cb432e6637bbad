package boot

import (
	"github.com/tosca-translate/tosca-translate/ir"
)

// isTyped reports whether the text of e is JSON as it stands.
func (s *script) isTyped(e ir.Expr) bool {
	kind := s.typeOf(e).Kind
	return kind.IsCollection() || kind == ir.KindBool || kind == ir.KindInt || kind == ir.KindFloat
}

// typeOf returns what is known of the type of e, as the script sees it.
func (s *script) typeOf(e ir.Expr) *ir.Type { return ir.TypeOf(e, s.server.Group) }
