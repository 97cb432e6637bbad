package builder

import (
	"slices"

	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/ir"
)

// static is what is known of a value before a deployment.
type static struct {
	kind ir.Kind
	// typ is set for an input and its parts.
	typ      *ir.Type
	nullable bool
}

// operand is a translated value.
type operand struct {
	expr tf.Expr
	static
}

func (b *Builder) operand(from *ir.Group, e ir.Expr) operand {
	return operand{b.Expr(from, e), b.typeIn(from, e)}
}

func kindOf(t *ir.Type) ir.Kind {
	if t == nil {
		return ir.KindAny
	}
	return t.Kind
}

func staticOf(t *ir.Type, nullable bool) static { return static{kindOf(t), t, nullable} }

func (s static) isCollection() bool {
	return s.kind == ir.KindList || s.kind == ir.KindMap || s.kind == ir.KindObject || s.kind == ir.KindRange
}

// typeOf is [Builder.typeIn] for a value outside groups and constraints.
func typeOf(e ir.Expr) static { return new(Builder).typeIn(nil, e) }

// typeIn infers the type that e has for an object in from.
func (b *Builder) typeIn(from *ir.Group, e ir.Expr) static {
	switch e := e.(type) {
	case *ir.Null:
		return static{kind: ir.KindAny, nullable: true}
	case *ir.Bool:
		return static{kind: ir.KindBool}
	case *ir.Int, *ir.Index:
		return static{kind: ir.KindInt}
	case *ir.Float:
		return static{kind: ir.KindFloat}
	case *ir.String:
		if e.Format != "" {
			return static{kind: e.Format}
		}
		return static{kind: ir.KindString}
	case *ir.Quantity:
		return static{kind: ir.KindQuantity}
	case *ir.List:
		return static{kind: ir.KindList}
	case *ir.Map:
		return static{kind: ir.KindMap}
	case *ir.InputRef:
		return staticOf(e.Input.Type, mayBeNull(e.Input))
	case *ir.Subject:
		return static{kind: b.subject.kind, typ: b.subject.typ}
	case *ir.Attribute:
		return attributeType(from, e)
	case *ir.Call:
		return b.resultType(from, e)
	}
	return static{kind: ir.KindAny}
}

func attributeType(from *ir.Group, a *ir.Attribute) static {
	if a.Instance == nil && !a.Resource.Info().Group.Contains(from) {
		return static{kind: ir.KindList, typ: &ir.Type{Kind: ir.KindList, Elem: &ir.Type{Kind: attributeKind(a)}}}
	}
	return static{kind: attributeKind(a)}
}

func attributeKind(a *ir.Attribute) ir.Kind {
	if _, ok := a.Resource.(*ir.Native); ok && a.Name != ir.AttrID {
		return ir.KindAny
	}
	return ir.KindString
}

func (b *Builder) resultType(from *ir.Group, call *ir.Call) static {
	switch call.Func {
	case ir.Concat:
		if b.joinsLists(from, call) {
			return static{kind: ir.KindList}
		}
		return static{kind: ir.KindString}
	case ir.Join, ir.Token:
		return static{kind: ir.KindString}
	case ir.Lookup:
		return memberType(b.typeIn(from, call.Args[0]), call.Args[1])
	case ir.ConcatLists, ir.Union, ir.Intersection:
		return static{kind: ir.KindList}
	case ir.Length, ir.Round, ir.Floor, ir.Ceil:
		return static{kind: ir.KindInt}
	case ir.Sum, ir.Difference, ir.Product, ir.Quotient, ir.Remainder:
		return static{kind: ir.KindFloat}
	}
	return static{kind: ir.KindBool}
}

// joinsLists reports whether a concat is one of lists, which only types can tell.
func (b *Builder) joinsLists(from *ir.Group, call *ir.Call) bool {
	return len(call.Args) > 1 && !slices.ContainsFunc(call.Args, func(arg ir.Expr) bool {
		return b.typeIn(from, arg).kind != ir.KindList
	})
}

func memberType(base static, key ir.Expr) static {
	if base.typ == nil {
		return static{kind: ir.KindAny, nullable: base.nullable}
	}
	name, _ := ir.Text(key)
	for _, field := range base.typ.Fields {
		if field.Name == name {
			return staticOf(field.Type, base.nullable || !field.Required && field.Default == nil)
		}
	}
	return staticOf(base.typ.Elem, base.nullable)
}
