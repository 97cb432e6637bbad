//go:build acceptance

package parser_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/parser"
)

// rightVerdicts is the total of docs/conformance.md. Raise both together.
const rightVerdicts = 652

// TestConformance validates each case of the corpus, if that is present.
func TestConformance(t *testing.T) {
	corpus := os.Getenv("TOSCA_CORPUS")
	if corpus == "" {
		t.Skip("no corpus: set TOSCA_CORPUS to its folder")
	}
	importMap := map[string]string{}
	for _, row := range table(t, filepath.Join(corpus, "remote", "map.tsv")) {
		importMap[row[0]] = filepath.Join(corpus, "remote", row[1])
	}
	cases, right := table(t, filepath.Join(corpus, "cases.tsv"))[1:], 0
	for _, row := range cases {
		path, expected, inputs := row[0], row[2], row[4]
		options := parser.Options{ImportMap: importMap}
		if inputs != "" {
			options.InputFiles = []*diag.File{{Name: inputs, Text: contents(t, filepath.Join(corpus, inputs))}}
		}
		if isValid(t, corpus, path, options) == (expected == "valid") {
			right++
		} else {
			t.Logf("the suite says %s: %s", expected, path)
		}
	}
	t.Logf("%d of %d verdicts agree", right, len(cases))
	if right < rightVerdicts {
		t.Errorf("want at least %d", rightVerdicts)
	}
}

func isValid(t *testing.T, corpus, path string, options parser.Options) bool {
	t.Helper()
	source, diags, err := csar.Open(filepath.Join(corpus, path), csar.Options{Root: corpus})
	if err != nil {
		t.Fatal(err)
	}
	valid := !diags.HasErrors() && !parser.Validate(source, options).HasErrors()
	if err := source.Close(); err != nil {
		t.Fatal(err)
	}
	return valid
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func table(t *testing.T, path string) (rows [][]string) {
	t.Helper()
	for line := range strings.Lines(string(contents(t, path))) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return rows
}
