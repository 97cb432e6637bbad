package boot

import (
	"github.com/tosca-translate/tosca-translate/ir"
)

func isCollection(kind ir.Kind) bool {
	return kind == ir.KindList || kind == ir.KindMap || kind == ir.KindObject || kind == ir.KindRange
}

// isTyped reports whether the text of e is JSON as it stands.
func (s *script) isTyped(e ir.Expr) bool {
	kind := s.typeOf(e).Kind
	return isCollection(kind) || kind == ir.KindBool || kind == ir.KindInt || kind == ir.KindFloat
}

// typeOf returns what is known of the type of e, as the script sees it.
func (s *script) typeOf(e ir.Expr) *ir.Type {
	kind := ir.KindString
	switch e := e.(type) {
	case *ir.Bool:
		kind = ir.KindBool
	case *ir.Int, *ir.Index:
		kind = ir.KindInt
	case *ir.Float:
		kind = ir.KindFloat
	case *ir.List:
		return &ir.Type{Kind: ir.KindList, Elem: s.commonType(e.Items)}
	case *ir.Map:
		values := make([]ir.Expr, len(e.Entries))
		for i, entry := range e.Entries {
			values[i] = entry.Value
		}
		return &ir.Type{Kind: ir.KindMap, Elem: s.commonType(values)}
	case *ir.InputRef:
		return orAny(e.Input.Type)
	case *ir.Attribute:
		return s.attributeType(e)
	case *ir.Call:
		return s.resultType(e)
	}
	return &ir.Type{Kind: kind}
}

func orAny(t *ir.Type) *ir.Type {
	if t == nil {
		return &ir.Type{Kind: ir.KindAny}
	}
	return t
}

func (s *script) commonType(items []ir.Expr) *ir.Type {
	var common *ir.Type
	for _, item := range items {
		own := s.typeOf(item)
		if common != nil && common.Kind != own.Kind {
			return orAny(nil)
		}
		common = &ir.Type{Kind: own.Kind}
	}
	return orAny(common)
}

func (s *script) attributeType(e *ir.Attribute) *ir.Type {
	one := &ir.Type{Kind: ir.KindString}
	if _, native := e.Resource.(*ir.Native); native && e.Name != ir.AttrID {
		one.Kind = ir.KindAny
	}
	if e.Instance == nil && !e.Resource.Info().Group.Contains(s.group) {
		return &ir.Type{Kind: ir.KindList, Elem: one}
	}
	return one
}

func (s *script) resultType(call *ir.Call) *ir.Type {
	switch call.Func {
	case ir.Concat, ir.Join, ir.Token:
		return &ir.Type{Kind: ir.KindString}
	case ir.Lookup:
		whole := s.typeOf(call.Args[0])
		key, _ := ir.Text(call.Args[1])
		for _, field := range whole.Fields {
			if field.Name == key {
				return orAny(field.Type)
			}
		}
		return orAny(whole.Elem)
	case ir.ConcatLists, ir.Union, ir.Intersection:
		return &ir.Type{Kind: ir.KindList, Elem: s.typeOf(call.Args[0]).Elem}
	case ir.Length, ir.Round, ir.Floor, ir.Ceil:
		return &ir.Type{Kind: ir.KindInt}
	case ir.Sum, ir.Difference, ir.Product, ir.Quotient, ir.Remainder:
		return s.typeOf(call.Args[0])
	default:
		return &ir.Type{Kind: ir.KindBool}
	}
}
