//go:build acceptance

package heat

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/backends/heat"
	"github.com/tosca-translate/tosca-translate/ir"
)

// literal returns a Go value as an expression.
func literal(value any) ir.Expr {
	switch v := value.(type) {
	case ir.Expr:
		return v
	case bool:
		return &ir.Bool{Value: v}
	case int:
		return &ir.Int{Value: int64(v)}
	case float64:
		return &ir.Float{Value: v}
	case string:
		return &ir.String{Value: v}
	case []any:
		list := &ir.List{}
		for _, item := range v {
			list.Items = append(list.Items, literal(item))
		}
		return list
	case map[string]any:
		m := &ir.Map{}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			m.Entries = append(m.Entries, ir.Binding{Name: key, Value: literal(v[key])})
		}
		return m
	}
	return &ir.Null{}
}

func call(name ir.Func, args ...any) ir.Expr {
	return &ir.Call{Func: name, Args: literal(args).(*ir.List).Items}
}

// Heat must compute at deployment what the IR would have computed at translation.
func TestFunctionsAgreeWithTheIR(t *testing.T) {
	template := &ir.Template{}
	input := func(kind *ir.Type, value any) ir.Expr {
		in := &ir.Input{Name: fmt.Sprint("in", len(template.Inputs)), Type: kind, Required: true, Default: literal(value)}
		template.Inputs = append(template.Inputs, in)
		return &ir.InputRef{Input: in}
	}
	whole, text := &ir.Type{Kind: ir.KindInt}, &ir.Type{Kind: ir.KindString}
	var (
		seven, minus = input(whole, 7), input(whole, -7)
		half, below  = input(&ir.Type{Kind: ir.KindFloat}, 2.5), input(&ir.Type{Kind: ir.KindFloat}, -2.5)
		yes          = input(&ir.Type{Kind: ir.KindBool}, true)
		line         = input(text, "a,b;;<1> $.data 'é'")
		numbers      = input(&ir.Type{Kind: ir.KindList, Elem: whole}, []any{1, 2, 2, 3})
		words        = input(&ir.Type{Kind: ir.KindList, Elem: text}, []any{"x,y", "no"})
		table        = input(&ir.Type{Kind: ir.KindMap, Elem: whole}, map[string]any{"a": 1, "b": 2})
		code         = input(&ir.Type{Kind: ir.KindMap, Elem: text}, map[string]any{"get_file": "absent.txt"})
		gib          = &ir.Quantity{Text: "1 GiB", Magnitude: 1 << 30, Dimension: ir.Size}
		size         = input(&ir.Type{Kind: ir.KindQuantity, Dimension: ir.Size, Units: []ir.Unit{{Symbol: "GB", Factor: 1e9}, {Symbol: "GiB", Factor: 1 << 30}}},
			&ir.Quantity{Text: "10.5gb", Magnitude: 10.5e9, Dimension: ir.Size})
	)
	for i, e := range []ir.Expr{
		call(ir.Concat, "a ", seven, half, yes, line), call(ir.Concat, "<1>", seven, yes, line),
		call(ir.Join, words, "+"), call(ir.Join, numbers, line),
		call(ir.Token, line, ",", 0), call(ir.Token, line, ",;", 2), call(ir.Token, line, ";.", 2),
		call(ir.Lookup, numbers, 3), call(ir.Lookup, table, "b"), call(ir.Lookup, []any{"p", "q"}, call(ir.Lookup, table, "a")),
		call(ir.Length, line), call(ir.Length, table),
		call(ir.ConcatLists, numbers, words), call(ir.Union, numbers, []any{9, 1}), call(ir.Intersection, numbers, []any{3, 2}),
		call(ir.And, yes, call(ir.Not, yes)), call(ir.Or, false, yes), call(ir.Xor, yes, true),
		call(ir.Equal, numbers, []any{1, 2, 2, 3}), call(ir.Equal, line, "a"), call(ir.Greater, seven, half), call(ir.Less, minus, -7),
		call(ir.GreaterOrEqual, size, gib), call(ir.LessOrEqual, minus, -7), call(ir.OneOf, seven, numbers),
		call(ir.Matches, line, ";+<"), call(ir.HasPrefix, line, "a,"), call(ir.HasSuffix, line, "a"),
		call(ir.Contains, line, "$.d"), call(ir.Contains, numbers, []any{2, 3}), call(ir.Contains, numbers, []any{1, 3}),
		call(ir.HasEntry, table, 2), call(ir.HasEntry, numbers, 4), call(ir.HasKey, table, "a"),
		call(ir.HasAllEntries, numbers, []any{1, 4}), call(ir.HasAnyEntry, table, []any{1, 4}),
		call(ir.HasAllKeys, table, []any{"a", "b"}), call(ir.HasAnyKey, table, []any{"c"}),
		call(ir.Sum, seven, half, -1), call(ir.Difference, seven, -2), call(ir.Product, call(ir.Sum, seven, 1), 2),
		call(ir.Quotient, seven, 2), call(ir.Remainder, minus, 2), call(ir.Remainder, seven, -4),
		call(ir.Round, half), call(ir.Round, below), call(ir.Floor, below), call(ir.Ceil, half), call(ir.Ceil, seven),
		call(ir.Ceil, call(ir.Quotient, size, gib)),
		// Data that looks like Heat's functions, or like a file for its client to load.
		code, literal(map[string]any{"get_param": "in0"}), literal(map[string]any{"type": "absent.yaml", "size": seven}),
	} {
		template.Outputs = append(template.Outputs, &ir.Output{Name: fmt.Sprint("out", i), Value: e})
	}
	if _, diags := (heat.Backend{}).Emit(template, backends.Options{}); len(diags) > 0 {
		t.Fatalf("not all is left to Heat: %v", diags)
	}
	s := create(t, translate(t, template, backends.Options{}), nil)
	for _, output := range template.Outputs {
		bound, _, err := ir.Bind(output.Value)
		var want any
		if err = errors.Join(err, json.Unmarshal([]byte(ir.JSON(bound)), &want)); err != nil {
			t.Fatal(err)
		}
		same(t, ir.Describe(output.Value), s.Outputs[output.Name], want)
	}
}
