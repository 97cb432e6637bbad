//go:build acceptance

package parser_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/parser"
)

// eachValidTopology calls visit with each valid topology of the corpus that opens, but for Cloudify's.
func eachValidTopology(t *testing.T, visit func(path, dialect string, source *csar.Source, options parser.Options)) {
	t.Helper()
	corpus := os.Getenv("TOSCA_CORPUS")
	if corpus == "" {
		t.Skip("no corpus: set TOSCA_CORPUS to its folder")
	}
	importMap := map[string]string{}
	for _, row := range table(t, filepath.Join(corpus, "remote", "map.tsv")) {
		importMap[row[0]] = filepath.Join(corpus, "remote", row[1])
	}
	for _, row := range table(t, filepath.Join(corpus, "cases.tsv"))[1:] {
		path, dialect, expected, kind, inputs := row[0], row[1], row[2], row[3], row[4]
		if expected != "valid" || kind != "topology" || dialect == "cloudify" {
			continue
		}
		options := parser.Options{ImportMap: importMap}
		if inputs != "" {
			options.InputFiles = []*diag.File{{Name: inputs, Text: contents(t, filepath.Join(corpus, inputs))}}
		}
		if source, _, _ := csar.Open(filepath.Join(corpus, path), csar.Options{Root: corpus}); source != nil {
			visit(path, dialect, source, options)
			_ = source.Close() // It was only read.
		}
	}
}

// firstError returns one for the log.
func firstError(diags diag.List) string {
	for _, d := range diags.Settle(diag.Policy{AllowPartial: true}) {
		if d.Severity == diag.Error {
			return d.String()
		}
	}
	return ""
}

// difference says why got is not want, or is "".
func difference(want, got string, diags diag.List) string {
	if got == want {
		return ""
	}
	return cmp.Or(firstError(diags), gocmp.Diff(want, got))
}

// typeName matches what the IR shows of a type, which one namespace may have to call otherwise.
var typeName = regexp.MustCompile(`"type_name":\s+"[^"]*"`)

func TestYAMLKeepsCorpus(t *testing.T) {
	compiled, same, renamed := 0, 0, 0
	eachValidTopology(t, func(path, _ string, source *csar.Source, options parser.Options) {
		want, _ := meaning(source, options)
		if want == "" {
			return
		}
		compiled++
		conversion, diags := parser.ToYAML(source, options)
		got := ""
		if conversion != nil {
			got, diags = meaning(conversion.Source(), options)
		}
		switch why := difference(typeName.ReplaceAllString(want, ""), typeName.ReplaceAllString(got, ""), diags); {
		case why != "":
			t.Logf("%s: %.600s", path, why)
		case got != want:
			renamed++
		default:
			same++
		}
	})
	t.Logf("%d of %d topologies that compile keep their IR, and %d more but for the names of types", same, compiled, renamed)
	if (same+renamed)*100 < compiled*98 {
		t.Error("want at least 98%")
	}
}

// TestPythonKeepsCorpus compares the HOT of each topology with that of its Python form.
func TestPythonKeepsCorpus(t *testing.T) {
	t.Run("1.x", func(t *testing.T) { checkPythonCorpus(t, "1.", 95) })
	t.Run("NFV", func(t *testing.T) { checkPythonCorpus(t, "nfv", 95) })
}

func checkPythonCorpus(t *testing.T, dialects string, percent int) {
	t.Helper()
	translated, same := 0, 0
	eachValidTopology(t, func(path, dialect string, source *csar.Source, options parser.Options) {
		if !strings.HasPrefix(dialect, dialects) {
			return
		}
		want, _ := hot(source, options)
		if want == "" {
			return
		}
		translated++
		conversion, diags := parser.ToPython(source, options, parser.PythonOptions{Minor: 10})
		got := ""
		if conversion != nil {
			var more diag.List
			got, more = hot(conversion.Source(), options)
			diags = append(diags, more...)
		}
		report := t.Logf
		if sample, _ := filepath.Match("heat-translator/tosca_*.yaml", path); sample {
			report = t.Errorf
		}
		if why := difference(want, got, diags); why != "" {
			report("%s: %.600s", path, why)
		} else {
			same++
		}
	})
	t.Logf("%d of %d topologies that translate keep their HOT", same, translated)
	if same*100 < translated*percent {
		t.Errorf("want at least %d%%", percent)
	}
}
