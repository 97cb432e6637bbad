package yamlout_test

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/internal/model/yamltree"
	"github.com/tosca-translate/tosca-translate/ir"
)

func TestLayout(t *testing.T) {
	first := y.NewMap().
		Add("plain", y.String("OS::Nova::Server")).
		Add("absent", nil).
		AddNonEmpty("empty", y.List{}).
		Add("numbers", y.Flow(y.List{y.Int(1), y.Float(2), y.Float(1e30), y.Float(math.Inf(-1)), y.Null{}})).
		Add("noted", y.Comment("two\nlines", y.Flow(y.Pair("get_param", y.String("a,b"))))).
		Add("list", y.List{y.Pair("a", y.Bool(true)).Add("b", y.NewMap()), y.Strings("x", "z")}).
		Add("script", y.Flow(y.Strings("#!/bin/sh\n\n\techo\n"))).
		Add("bytes", y.String("\xff"))
	second := y.Stream(func(yield func(string, y.Value) bool) { yield("on", y.String(" a\n\n")) })
	want := `# head
plain: OS::Nova::Server
numbers: [1, 2.0, 1.0e+30, -.inf, null]
# two
# lines
noted: {get_param: "a,b"}
list:
  - a: true
    b: {}
  - - x
    - z
script:
  - |
    #!/bin/sh

    ` + "\t" + `echo
bytes: !!binary "/w=="
---
"on": |2+
   a

`
	if diff := cmp.Diff(want, string(y.Encode(y.Comment("head", first), second))); diff != "" {
		t.Error(diff)
	}
}

// A reader of YAML 1.2 cannot tell whether these are quoted, so the round trip does not cover them.
func TestQuotesWhatYAML11WouldMisread(t *testing.T) {
	for _, text := range []string{
		"on", "Off", "NO", "yes", "y", "N", "~", "=", "<<", "1:30", "-1:30", "190:20:30.15", "010", "0b101", "0x_1F",
		"1_000", "1e3", "+.INF", "._1", "52:54:00:12:34:56", "2001-01-01", "2001-12-14 21:59:43.10 -5", "2001-12-14t21:59:43Z",
	} {
		if got, want := string(y.Encode(y.Pair(text, y.String(text)))), `"`+text+`": "`+text+"\"\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFromLiteral(t *testing.T) {
	size := &ir.Quantity{Text: "2 GiB"}
	value, ok := y.FromLiteral(&ir.Map{Entries: []ir.Binding{{Name: "a", Value: &ir.List{Items: []ir.Expr{size, &ir.Null{}}}}}})
	if got := string(y.Encode(y.Flow(value))); !ok || got != "{a: [2 GiB, null]}\n" {
		t.Errorf("got %q, %v", got, ok)
	}
	if _, ok := y.FromLiteral(&ir.List{Items: []ir.Expr{size, &ir.InputRef{}}}); ok {
		t.Error("an input passed for a literal")
	}
}

func texts() *rapid.Generator[string] {
	piece := rapid.SampledFrom([]string{
		"a", " ", "\n", "\n", "\t", "\r", "#", ":", "-", "?", ",", "[", "}", "'", `"`, `\`, "---", "...", "1", "e", ".", "0x",
		"null", "true", "é", "東", "\u0085", "\u2028", "\ufeff", "\u00a0", "\x00", "\x1b", "%", "|", "&", strings.Repeat("k", 600),
	})
	return rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOfN(piece, 0, 6), func(p []string) string { return strings.Join(p, "") }))
}

// drawValue returns a value, and what it must read back as.
func drawValue(t *rapid.T, depth int) (value y.Value, meaning any) {
	switch kind := rapid.IntRange(0, 4+min(depth, 1)*4).Draw(t, "kind"); kind {
	case 0:
		n := rapid.Int32().Draw(t, "int")
		value, meaning = y.Int(n), float64(n)
	case 1:
		f := rapid.Float64().Draw(t, "float")
		value, meaning = y.Float(f), f
	case 2, 3, 4:
		text := texts().Draw(t, "text")
		value, meaning = y.String(text), text
	case 5, 6:
		list, items := y.List{}, []any{}
		for range rapid.IntRange(0, 3).Draw(t, "items") {
			item, itemMeaning := drawValue(t, depth-1)
			list, items = append(list, item), append(items, itemMeaning)
		}
		value, meaning = list, items
	default:
		m, entries := y.NewMap(), map[string]any{}
		for _, key := range rapid.SliceOfNDistinct(texts(), 0, 3, rapid.ID).Draw(t, "keys") {
			item, itemMeaning := drawValue(t, depth-1)
			m.Add(key, item)
			entries[key] = itemMeaning
		}
		value, meaning = m, entries
	}
	switch rapid.IntRange(0, 3).Draw(t, "style") {
	case 0:
		value = y.Flow(value)
	case 1:
		value = y.Comment(texts().Draw(t, "comment"), value)
	}
	return value, meaning
}

func meaningOf(n *yamltree.Node) any {
	switch n.Kind {
	case yamltree.List:
		items := []any{}
		for _, item := range n.Items {
			items = append(items, meaningOf(item))
		}
		return items
	case yamltree.Map:
		entries := map[string]any{}
		for _, entry := range n.Entries {
			entries[entry.Key.Text] = meaningOf(entry.Value)
		}
		return entries
	case yamltree.Int, yamltree.Float:
		number, _ := strconv.ParseFloat(n.Text, 64)
		return number
	case yamltree.String:
		return n.Text
	default:
		return n.Kind
	}
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value, want := drawValue(t, 3)
		text := y.Encode(value)
		root, _, diags := yamltree.Parse("out.yaml", text)
		if len(diags) > 0 {
			t.Fatalf("%s in:\n%s", diags[0], text)
		}
		if diff := cmp.Diff(want, meaningOf(root)); diff != "" {
			t.Fatalf("%s in:\n%s", diff, text)
		}
		var fromJSON any
		if err := json.Unmarshal(y.JSON(value), &fromJSON); err != nil || !cmp.Equal(want, fromJSON) {
			t.Fatalf("%v in:\n%s", err, y.JSON(value))
		}
	})
}

func TestFlowPairsHoldsForItsKeysAndWithinItsValue(t *testing.T) {
	call := func(key string) y.Value { return y.Pair(key, y.String("a")) }
	inside := y.List{call("get_param"), call("other"), y.Pair("get_param", y.String("a")).Add("more", y.Int(1)), y.Pair("get_param", y.String("a\nb"))}
	got := string(y.Encode(y.Pair("inside", y.FlowPairs(inside, "get_param")).Add("outside", call("get_param"))))
	want := `inside:
  - {get_param: a}
  - other: a
  - get_param: a
    more: 1
  - get_param: |-
      a
      b
outside:
  get_param: a
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}
