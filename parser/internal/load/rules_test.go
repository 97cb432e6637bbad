package load

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/diag"
)

// loadArchive loads one file of a txtar archive.
func loadArchive(t testing.TB, archive *txtar.Archive, entry string, options Options) (*Unit, *csar.Source, diag.List) {
	t.Helper()
	files := fstest.MapFS{}
	for _, file := range archive.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	source, diags, err := csar.FromFS(files, entry, "")
	if err != nil || source == nil {
		t.Fatalf("open %s: %v %v", entry, err, diags)
	}
	unit, diags := Load(source, options)
	return unit, source, diags.Settle(diag.Policy{})
}

var expectation = regexp.MustCompile(`# ((?:error|warning|note)\[[a-z-]+\]) ?(.*)`)

// TestRules loads each file of testdata/*.txtar that is not in a folder. A line
// that ends in `# severity[code] text` must have that diagnostic, with the text
// in its message or remedy, and no other line may have one.
func TestRules(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no test data", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var got diag.List
			for _, file := range archive.Files {
				if !strings.Contains(file.Name, "/") {
					_, _, diags := loadArchive(t, archive, file.Name, Options{})
					got = append(got, diags...)
				}
			}
			compare(t, archive, got.Settle(diag.Policy{}))
		})
	}
}

func compare(t *testing.T, archive *txtar.Archive, got diag.List) {
	t.Helper()
	for _, file := range archive.Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			want := expectation.FindStringSubmatch(line)
			if want == nil {
				continue
			}
			found := slices.IndexFunc(got, func(d *diag.Diagnostic) bool {
				return d.Pos.File.Name == file.Name && int(d.Pos.Line) == i+1 &&
					fmt.Sprintf("%s[%s]", d.Severity, d.Code) == want[1] && strings.Contains(d.Message+" "+d.Remedy, want[2])
			})
			if found < 0 {
				t.Errorf("%s:%d: missing %s %s", file.Name, i+1, want[1], want[2])
				continue
			}
			got = slices.Delete(got, found, found+1)
		}
	}
	for _, d := range got {
		t.Errorf("unexpected %s (%s)", d, d.Remedy)
	}
}
