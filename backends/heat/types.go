package heat

import (
	"cmp"
	"slices"

	"github.com/tosca-translate/tosca-translate/ir"
)

// The types of parameters.
const (
	stringType  = "string"
	numberType  = "number"
	booleanType = "boolean"
	jsonType    = "json"
)

// parameterType returns the type of parameter for values of t. Lists are JSON
// too: a comma_delimited_list splits text at commas and makes numbers text.
func parameterType(t *ir.Type) string {
	switch t.Kind {
	case ir.KindInt, ir.KindFloat:
		return numberType
	case ir.KindBool:
		return booleanType
	case ir.KindList, ir.KindMap, ir.KindObject, ir.KindRange:
		return jsonType
	default:
		return stringType
	}
}

// isText reports whether Heat holds values of t as strings.
func isText(t *ir.Type) bool { return t.Kind != ir.KindAny && parameterType(t) == stringType }

// inputType returns an input's type. One of any type gets that of its value, or else is text.
func inputType(in *ir.Input) *ir.Type {
	if in.Type != nil && in.Type.Kind != ir.KindAny {
		return in.Type
	}
	t := &ir.Type{Kind: ir.KindString}
	if literal := literalType(in.Value()); literal.Kind != ir.KindAny {
		t = literal
	}
	if t.Kind == ir.KindInt {
		t.Kind = ir.KindFloat // nothing says that other values must be whole
	}
	if in.Type != nil {
		t.Constraints = in.Type.Constraints
	}
	return t
}

func literalType(e ir.Expr) *ir.Type {
	switch e := e.(type) {
	case *ir.Bool:
		return &ir.Type{Kind: ir.KindBool}
	case *ir.Int:
		return &ir.Type{Kind: ir.KindInt}
	case *ir.Float:
		return &ir.Type{Kind: ir.KindFloat}
	case *ir.String:
		return &ir.Type{Kind: cmp.Or(e.Format, ir.KindString)}
	case *ir.Quantity:
		return &ir.Type{Kind: ir.KindQuantity, Dimension: e.Dimension}
	case *ir.List:
		return &ir.Type{Kind: ir.KindList}
	case *ir.Map:
		return &ir.Type{Kind: ir.KindMap}
	}
	return &ir.Type{Kind: ir.KindAny}
}

// typeOf returns what is known of the type of e's value in s.
func (s *scope) typeOf(e ir.Expr) *ir.Type {
	switch e := e.(type) {
	case *ir.InputRef:
		return inputType(e.Input)
	case *ir.Index:
		return &ir.Type{Kind: ir.KindInt}
	case *ir.Attribute:
		t := &ir.Type{Kind: ir.KindString}
		if _, isNative := e.Resource.(*ir.Native); isNative && e.Name != ir.AttrID {
			t.Kind = ir.KindAny
		}
		if e.Instance != nil {
			return t
		}
		return s.multiplied(e.Resource.Info().Group, t)
	case *ir.OperationOutput:
		return s.multiplied(e.Operation.Server.Group, &ir.Type{Kind: ir.KindString})
	case *ir.Call:
		return s.resultType(e)
	}
	return literalType(e)
}

// multiplied returns the type that a value of group has as seen from s.
func (s *scope) multiplied(group *ir.Group, t *ir.Type) *ir.Type {
	if group.Contains(s.group) {
		return t
	}
	return &ir.Type{Kind: ir.KindList, Elem: t}
}

func (s *scope) resultType(c *ir.Call) *ir.Type {
	switch c.Func {
	case ir.Concat:
		if len(c.Args) > 0 && s.typeOf(c.Args[0]).Kind == ir.KindList {
			return &ir.Type{Kind: ir.KindList}
		}
		return &ir.Type{Kind: ir.KindString}
	case ir.Join, ir.Token:
		return &ir.Type{Kind: ir.KindString}
	case ir.Lookup:
		collection := s.typeOf(c.Args[0])
		if field := fieldOf(collection, c.Args[1]); field != nil && field.Type != nil && (field.Required || !isText(field.Type)) {
			return field.Type
		}
		return cmp.Or(collection.Elem, &ir.Type{Kind: ir.KindAny})
	case ir.Length, ir.Round, ir.Floor, ir.Ceil:
		return &ir.Type{Kind: ir.KindInt}
	case ir.ConcatLists, ir.Union, ir.Intersection:
		return &ir.Type{Kind: ir.KindList}
	case ir.Sum, ir.Difference, ir.Product, ir.Quotient, ir.Remainder:
		return s.arithmeticType(c)
	default:
		return &ir.Type{Kind: ir.KindBool}
	}
}

func (s *scope) arithmeticType(c *ir.Call) *ir.Type {
	result := &ir.Type{Kind: ir.KindInt}
	if c.Func == ir.Quotient {
		result.Kind = ir.KindFloat
	}
	for i, arg := range c.Args {
		switch t := s.typeOf(arg); {
		case t.Kind == ir.KindQuantity && c.Func == ir.Quotient && i == 1:
			return &ir.Type{Kind: ir.KindFloat}
		case t.Kind == ir.KindQuantity:
			result = t
		case t.Kind != ir.KindInt && result.Kind == ir.KindInt:
			result.Kind = ir.KindFloat
		}
	}
	return result
}

// fieldOf returns the field of an object that a literal key names, or nil.
func fieldOf(object *ir.Type, key ir.Expr) *ir.Field {
	if name, ok := key.(*ir.String); ok {
		if i := slices.IndexFunc(object.Fields, func(f ir.Field) bool { return f.Name == name.Value }); i >= 0 {
			return &object.Fields[i]
		}
	}
	return nil
}
