package ir

import (
	"strings"
	"testing"
)

func str(s string) Expr       { return &String{Value: s} }
func num(n int64) Expr        { return &Int{Value: n} }
func list(items ...Expr) Expr { return &List{Items: items} }
func version(s string) Expr   { return &String{Value: s, Format: KindVersion} }
func size(text string, bytes float64) Expr {
	return &Quantity{Text: text, Magnitude: bytes, Dimension: Size}
}

func TestApply(t *testing.T) {
	open := &InputRef{Input: &Input{Name: "x", Required: true}}
	yes, no := &Bool{Value: true}, &Bool{}
	table := &Map{Entries: []Binding{{"a", num(1)}, {"b", open}}}
	for _, c := range []struct {
		f    Func
		args []Expr
		want string
	}{
		{Concat, []Expr{str("a"), num(0), no, &Float{Value: 2}}, `"a0false2.0"`},
		{Concat, []Expr{str("a"), str("b"), open, str("")}, `concat("ab", input(x))`},
		{Concat, []Expr{list(num(1)), list(open)}, `[1, input(x)]`},
		{Join, []Expr{list(str("a"), open), str(",")}, `concat("a,", input(x))`},
		{Join, []Expr{open, str(",")}, `join(input(x), ",")`},
		{Token, []Expr{str("a::b/c"), str(":/"), num(2)}, `"b"`},
		{Token, []Expr{str("a"), str(":"), num(1)}, `token: "a" has no token 1`},
		{Lookup, []Expr{table, str("b")}, `input(x)`},
		{Lookup, []Expr{list(num(7)), num(1)}, `lookup: a list of 1 has no entry 1`},
		{Length, []Expr{str("東京")}, `2`},
		{Union, []Expr{list(num(1), num(2)), list(num(2), num(3))}, `[1, 2, 3]`},
		{Intersection, []Expr{list(num(1), num(2)), list(num(2), num(3))}, `[2]`},
		{And, []Expr{open, no}, `false`},
		{Or, []Expr{open, no}, `or(input(x), false)`},
		{Not, []Expr{yes}, `false`},
		{Xor, []Expr{yes, no}, `true`},
		{Equal, []Expr{size("1 KiB", 1024), size("1024 B", 1024)}, `true`},
		{Greater, []Expr{version("14.10"), version("14.9")}, `true`},
		{Less, []Expr{version("1.0.0.beta-2"), version("1.0")}, `true`},
		{Less, []Expr{str("a"), num(1)}, `less_than: "a" and 1 cannot be compared`},
		{Contains, []Expr{list(num(1), num(2), num(3)), list(num(2), num(3))}, `true`},
		{HasAllKeys, []Expr{&Map{Entries: table.Entries[:1]}, list(str("a"), str("z"))}, `false`},
		{Matches, []Expr{str("abc"), str("b")}, `true`},
		{Sum, []Expr{num(1), &Float{Value: 0.5}}, `1.5`},
		{Sum, []Expr{size("0 B", 0), size("2 KiB", 2048)}, `2 KiB`},
		{Product, []Expr{size("2 KiB", 2048), num(3)}, `6 KiB`},
		{Product, []Expr{num(1 << 62), num(2)}, `product: the result is too large`},
		{Quotient, []Expr{num(1), num(0)}, `quotient: division by zero`},
		{Round, []Expr{&Float{Value: 3.5}}, `3`},
		{Not, nil, `not cannot take 0 arguments`},
	} {
		result, err := Apply(Origin{}, c.f, c.args...)
		got := Describe(result)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s(%s) = %s, want %s", c.f, describeAll(c.args), got, c.want)
		}
	}
}

func TestWhatIsComputedFromASecretIsSecret(t *testing.T) {
	password := &InputRef{Input: &Input{Name: "password", Sensitive: true, Given: str("hunter:2")}}
	url, _ := Apply(Origin{}, Concat, str("db://"), password)
	part, _ := Apply(Origin{}, Token, password, str(":"), num(0))
	missing, _ := Apply(Origin{}, Token, password, str(":"), num(5))
	for _, e := range []Expr{url, part, missing} {
		bound, _, err := Bind(e)
		if !IsSecret(bound) || strings.Contains(Describe(bound), "hunter") || err != nil && strings.Contains(err.Error(), "hunter") {
			t.Errorf("%s shows its secret: %s, %v", Describe(e), Describe(bound), err)
		}
	}
}

func TestBindListsOpenInputs(t *testing.T) {
	required := &Input{Name: "a", Required: true}
	e := list(&InputRef{Input: required}, &InputRef{Input: &Input{}}, &InputRef{Input: &Input{Default: num(1), Given: num(2)}})
	bound, open, err := Bind(e)
	if got := Describe(bound); got != "[input(a), null, 2]" || len(open) != 1 || open[0] != required || err != nil {
		t.Errorf("got %s, %v, %v", got, open, err)
	}
}

func TestConstraints(t *testing.T) {
	even, _ := Apply(Origin{}, Remainder, &Subject{}, num(2))
	even, _ = Apply(Origin{}, Equal, even, num(0))
	for _, c := range []struct {
		constraint Constraint
		good, bad  Expr
	}{
		{Constraint{Rule: RuleInRange, Args: []Expr{num(1), &Null{}}}, num(1), num(0)},
		{Constraint{Rule: RuleInRange, Args: []Expr{num(1), num(9)}}, list(num(2), num(9)), list(num(2), str("UNBOUNDED"))},
		{Constraint{Rule: RuleGreaterOrEqual, Args: []Expr{size("1 kB", 1000)}}, size("1 KiB", 1024), size("999 B", 999)},
		{Constraint{Rule: RuleOneOf, Args: []Expr{num(1), num(2)}}, &Float{Value: 2}, num(3)},
		{Constraint{Rule: RuleMinLength, Args: []Expr{num(2)}}, str("ab"), list(num(1))},
		{Constraint{Rule: RulePattern, Args: []Expr{str("a|b")}}, str("b"), str("ab")},
		{Constraint{Rule: RuleClause, Args: []Expr{even}}, num(4), num(5)},
	} {
		if met, known := c.constraint.Check(c.good); !met || !known {
			t.Errorf("%s should %s", Describe(c.good), c.constraint)
		}
		if met, known := c.constraint.Check(c.bad); met || !known {
			t.Errorf("%s should not %s", Describe(c.bad), c.constraint)
		}
	}
}
