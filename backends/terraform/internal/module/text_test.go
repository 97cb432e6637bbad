package module_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"pgregory.net/rapid"

	"github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
)

// awkwardText mixes arbitrary text with all that means something to HCL or JSON.
func awkwardText() *rapid.Generator[string] {
	piece := rapid.OneOf(rapid.StringN(0, 3, -1), rapid.SampledFrom([]string{
		"$", "$", "%", "{", "}", "${", "%{", "$${", "~", `"`, `\`, "\n", "\n", "\r", "\t", " ", "EOT", "\nEOT\n",
		"\ufeff", "\u0301", "\u0600", "\u0d4e", "\U000111c2", "\u2028", "\x00", "#", "//", "for", "null", "@",
	}))
	return rapid.Map(rapid.SliceOfN(piece, 0, 8), func(pieces []string) string { return strings.Join(pieces, "") })
}

// readBack parses a file as Terraform does and evaluates the arguments of its one block.
func readBack(t *rapid.T, file module.File, header hcl.BlockHeaderSchema, ctx *hcl.EvalContext) map[string]cty.Value {
	must := func(diags hcl.Diagnostics) {
		if diags.HasErrors() {
			t.Fatalf("%v in\n%s", diags, file.Data)
		}
	}
	var parsed *hcl.File
	var diags hcl.Diagnostics
	if strings.HasSuffix(file.Path, ".json") {
		parsed, diags = hcljson.Parse(file.Data, file.Path)
	} else {
		parsed, diags = hclsyntax.ParseConfig(file.Data, file.Path, hcl.InitialPos)
		if !bytes.Equal(hclwrite.Format(file.Data), file.Data) {
			t.Fatalf("not formatted:\n%s", file.Data)
		}
	}
	must(diags)
	content, diags := parsed.Body.Content(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{header}})
	must(diags)
	arguments, diags := content.Blocks[0].Body.JustAttributes()
	must(diags)
	values := map[string]cty.Value{}
	for name, argument := range arguments {
		values[name], diags = argument.Expr.Value(ctx)
		must(diags)
	}
	return values
}

func checkBothSyntaxes(t *rapid.T, m *module.Module, header hcl.BlockHeaderSchema, ctx *hcl.EvalContext, want map[string]cty.Value) {
	for _, file := range []module.File{m.JSON(), m.SingleHCL()} {
		if got := cty.ObjectVal(readBack(t, file, header, ctx)); !got.RawEquals(cty.ObjectVal(want)) {
			t.Fatalf("read %#v\nwant %#v\nfrom %s", got, cty.ObjectVal(want), file.Data)
		}
	}
}

func TestTextSurvivesInExpressions(t *testing.T) {
	ctx := &hcl.EvalContext{
		Variables: map[string]cty.Value{"x": cty.StringVal("|")},
		Functions: map[string]function.Function{"coalesce": stdlib.CoalesceFunc},
	}
	rapid.Check(t, func(t *rapid.T) {
		a, b := awkwardText().Draw(t, "a"), awkwardText().Draw(t, "b")
		joined := module.Concat(module.Text(a), module.Symbol("x"), module.Text(b))
		block := &module.Block{Kind: module.Resource, Type: "t", Name: "n", Comment: a}
		block.Set("plain", module.Text(a)).Set("lines", module.Text(a+"\n"+b+"\n")).Set("joined", joined)
		block.Set("called", module.Call("coalesce", joined)).Set("keyed", module.Object{{Key: a, Value: module.Text(b)}})
		block.Set("member", module.Attr(module.Object{{Key: a, Value: module.Text(b)}}, a))
		header := hcl.BlockHeaderSchema{Type: "resource", LabelNames: []string{"type", "name"}}
		checkBothSyntaxes(t, &module.Module{Comment: b, Blocks: []*module.Block{block}}, header, ctx, map[string]cty.Value{
			"plain":  cty.StringVal(a),
			"lines":  cty.StringVal(a + "\n" + b + "\n"),
			"joined": cty.StringVal(a + "|" + b),
			"called": cty.StringVal(a + "|" + b),
			"keyed":  cty.ObjectVal(map[string]cty.Value{a: cty.StringVal(b)}),
			"member": cty.StringVal(b),
		})
	})
}

func TestTextSurvivesInDefaults(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := awkwardText().Draw(t, "a"), awkwardText().Draw(t, "b")
		block := &module.Block{Kind: module.Variable, Name: "v"}
		block.Set("description", module.Literal{Value: module.Text(a)})
		block.Set("default", module.Literal{Value: module.Object{{Key: a, Value: module.Text(a + "\n" + b + "\n")}}})
		header := hcl.BlockHeaderSchema{Type: "variable", LabelNames: []string{"name"}}
		checkBothSyntaxes(t, &module.Module{Blocks: []*module.Block{block}}, header, nil, map[string]cty.Value{
			"description": cty.StringVal(a),
			"default":     cty.ObjectVal(map[string]cty.Value{a: cty.StringVal(a + "\n" + b + "\n")}),
		})
	})
}
