//go:build acceptance

package terraform

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosca-translate/tosca-translate/acceptance/internal/tofu"
	"github.com/tosca-translate/tosca-translate/backends/terraform"
	"github.com/tosca-translate/tosca-translate/ir"
)

func call(f ir.Func, args ...ir.Expr) ir.Expr { return &ir.Call{Func: f, Args: args} }

// input adds an input with a default, which a module leaves open.
func (d design) input(typ *ir.Type, value ir.Expr) ir.Expr {
	input := &ir.Input{Name: fmt.Sprint("in", len(d.Inputs)), Type: typ, Default: value}
	d.Inputs = append(d.Inputs, input)
	return &ir.InputRef{Input: input}
}

// calls applies each function to open inputs.
func calls(d design) []ir.Expr {
	of := func(kind ir.Kind) *ir.Type { return &ir.Type{Kind: kind} }
	pair := &ir.Map{Entries: []ir.Binding{{Name: "a b", Value: number(1)}, {Name: "c", Value: number(2)}}}
	word, seven, half := d.input(of(ir.KindString), text("a.b$$c/d")), d.input(of(ir.KindInt), number(7)), d.input(of(ir.KindFloat), &ir.Float{Value: 2.5})
	yes, unset, loose := d.input(of(ir.KindBool), &ir.Bool{Value: true}), d.input(of(ir.KindString), nil), d.input(of(ir.KindAny), list(number(1), text("x")))
	words := d.input(&ir.Type{Kind: ir.KindList, Elem: of(ir.KindString)}, list(text("x"), text("y"), text("x"), text("z")))
	table := d.input(&ir.Type{Kind: ir.KindMap, Elem: of(ir.KindInt)}, pair)
	absent := d.input(&ir.Type{Kind: ir.KindObject, Fields: []ir.Field{{Name: "name", Type: of(ir.KindString), Required: true}}}, nil)
	size := d.input(&ir.Type{Kind: ir.KindQuantity, Dimension: ir.Size, Units: []ir.Unit{{Symbol: "GB", Factor: 1e9}, {Symbol: "GiB", Factor: 1 << 30}}},
		&ir.Quantity{Text: "2 gib", Magnitude: 2 << 30, Dimension: ir.Size})
	twoGB := &ir.Quantity{Text: "2 GB", Magnitude: 2e9, Dimension: ir.Size}
	yx, xq := list(text("y"), text("x")), list(text("x"), text("q"))
	return []ir.Expr{
		call(ir.Concat, text("$"), word, seven, half, yes, unset, loose, words, text("%")), call(ir.Concat, seven), call(ir.Concat, words, words),
		call(ir.Join, words, text("${")), call(ir.Token, word, text("."), number(1)), call(ir.Token, word, text("$./"), number(2)), call(ir.Token, word, text("/$"), number(3)),
		call(ir.Lookup, words, call(ir.Difference, seven, number(4))), call(ir.Lookup, table, text("a b")), call(ir.Concat, text("<"), call(ir.Lookup, absent, text("name"))),
		call(ir.Length, word), call(ir.Length, table), call(ir.ConcatLists, words, xq), call(ir.Union, words, xq), call(ir.Intersection, words, yx, xq),
		call(ir.And, yes, call(ir.Not, call(ir.Or, call(ir.Less, seven, half), call(ir.Xor, yes, yes)))), call(ir.Not, yes),
		call(ir.Equal, table, pair), call(ir.Equal, words, yx), call(ir.Greater, size, twoGB), call(ir.OneOf, size, list(twoGB)),
		call(ir.GreaterOrEqual, seven, number(7)), call(ir.LessOrEqual, seven, half), call(ir.OneOf, seven, list(number(1), number(7))),
		call(ir.Matches, word, text(`b\$+`)), call(ir.Matches, word, text(`^b`)), call(ir.HasPrefix, word, text("a.")), call(ir.HasSuffix, word, text("a.")),
		call(ir.Contains, word, text("c/")), call(ir.Contains, words, yx), call(ir.Contains, words, xq),
		call(ir.HasEntry, table, number(2)), call(ir.HasEntry, words, text("q")), call(ir.HasKey, table, text("c")),
		call(ir.HasAllEntries, words, xq), call(ir.HasAnyEntry, words, xq), call(ir.HasAllKeys, table, list(text("c"))), call(ir.HasAnyKey, table, yx),
		call(ir.Product, call(ir.Sum, seven, half, number(-1)), number(2)), call(ir.Difference, number(1), call(ir.Difference, seven, number(-2))),
		call(ir.Quotient, seven, number(2)), call(ir.Remainder, seven, number(4)), call(ir.Round, half), call(ir.Floor, half), call(ir.Ceil, half),
		call(ir.Sum, size, twoGB), call(ir.Less, word, text("b")),
	}
}

// The translator computes a function where it can and leaves it to Terraform
// elsewhere, so the two must agree.
func TestTerraformComputesAsTheTranslatorDoes(t *testing.T) {
	for _, syntax := range []terraform.Syntax{terraform.JSON, terraform.HCL} {
		t.Run(string(syntax), func(t *testing.T) {
			t.Parallel()
			d := newDesign()
			for i, e := range calls(d) {
				d.report(fmt.Sprint("out", i), e)
			}
			w := tofu.New(t)
			w.Load(emit(t, terraform.Backend{Syntax: syntax}, d.Template))
			w.Init()
			w.Run("fmt", "-check")
			plan := w.Plan()
			for _, output := range d.Outputs {
				bound, _, err := ir.Bind(output.Value)
				var want any
				if err != nil || json.Unmarshal([]byte(ir.JSON(bound)), &want) != nil {
					t.Fatalf("%s: %v", ir.Describe(output.Value), err)
				}
				if got := plan.Outputs[output.Name].After; !cmp.Equal(got, want) {
					t.Errorf("%s is %#v, want %#v", ir.Describe(output.Value), got, want)
				}
			}
		})
	}
}

func TestNestedGroupsFindTheirOwnMembers(t *testing.T) {
	t.Parallel()
	d := newDesign()
	site := d.group("site", nil, 2)
	rack := d.group("rack", site, 2)
	slot := d.group("slot", rack, 2)
	// Names are known at planning, so buckets show which instances a reference means.
	leaf := add(d, "leaf", slot, &ir.Bucket{})
	names := func(instance ir.Expr) ir.Expr {
		return &ir.Attribute{Resource: leaf, Name: ir.AttrName, Instance: instance}
	}
	add(d, "of_rack", rack, &ir.Volume{GiB: number(1), Name: call(ir.Join, names(nil), text(" "))})
	add(d, "of_site", site, &ir.Volume{GiB: number(1), Name: names(number(2))})
	add(d, "of_slot", slot, &ir.Volume{GiB: number(1), Name: call(ir.Concat, names(nil), text(" "), names(number(0)), text(" "), &ir.Index{Group: rack})})
	d.report("last", names(number(7)))
	w := tofu.New(t)
	w.Load(emit(t, terraform.Backend{}, d.Template))
	w.Init()
	plan := w.Plan()
	got := map[string]any{"last": plan.Outputs["last"].After}
	for _, volume := range plan.OfType("", "openstack_blockstorage_volume_v3") {
		got[volume.Address[len(volume.Type)+1:]] = volume.Change.After["name"]
	}
	for key, want := range map[string]string{
		"last": "leaf-1-1-1", `of_rack["1-0"]`: "leaf-1-0-0 leaf-1-0-1", "of_site[1]": "leaf-1-1-0", `of_slot["0-1-1"]`: "leaf-0-1-1 leaf-0-1-0 1",
	} {
		if got[key] != want {
			t.Errorf("%s is %v, want %s", key, got[key], want)
		}
	}
}
