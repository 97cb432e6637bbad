package parser_test

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/parser"
)

var (
	word = regexp.MustCompile(`[\w.$]+`)
	flow = regexp.MustCompile(`\{[^{}\n]*\}|\[[^\[\]\n]*\]`)
)

// mutate replaces a word or a small collection by another, or drops a line.
// Unlike a change of bytes, that mostly leaves YAML that reaches the later phases.
func mutate(random *rand.Rand, text string) string {
	pattern := []*regexp.Regexp{word, word, flow, regexp.MustCompile(`\n.*`)}[random.IntN(4)]
	places := pattern.FindAllStringIndex(text, -1)
	if places == nil {
		return text
	}
	at, other := places[random.IntN(len(places))], places[random.IntN(len(places))]
	odd := []string{"", "~", "[]", "{}", "[[]]", "[~]", "-1", "0", "[a, b]", "{a: b}", "SELF", "HOST", "TARGET", "ALL", "CAPABILITY", "RELATIONSHIP", "$node_index"}
	replacement := text[other[0]:other[1]]
	if random.IntN(2) == 0 {
		replacement = odd[random.IntN(len(odd))]
	}
	return text[:at[0]] + replacement + text[at[1]:]
}

// FuzzMutatedCases holds that a damaged source gives a template or an error with a place.
func FuzzMutatedCases(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	var cases []fstest.MapFS
	for i, path := range paths {
		cases = append(cases, readCase(f, path))
		f.Add(uint64(i))
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		files := maps.Clone(cases[seed%uint64(len(cases))])
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return !strings.HasSuffix(name, ".yaml") })
		for range 1 + random.IntN(2) {
			name := names[random.IntN(len(names))]
			text := mutate(random, wantComment.ReplaceAllString(string(files[name].Data), ""))
			files[name] = &fstest.MapFile{Data: []byte(text)}
		}
		source, _, _ := csar.FromFS(files, "main.yaml", "")
		if source == nil {
			return
		}
		template, diags := parser.Compile(source, parser.Options{})
		if template == nil && !diags.HasErrors() {
			t.Error("there is neither a template nor an error")
		}
		for _, d := range append(diags, parser.Validate(source, parser.Options{})...) {
			if d.Severity == diag.Error && !d.Pos.IsValid() {
				t.Errorf("an error has no place: %s", d)
			}
		}
	})
}
