package load

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// FuzzLoad holds that every fault has a place, and that nothing panics.
func FuzzLoad(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			f.Add(string(file.Data))
		}
	}
	f.Add(family)
	f.Fuzz(func(t *testing.T, text string) {
		archive := &txtar.Archive{Files: []txtar.File{{Name: "main.yaml", Data: []byte("#\n" + text)}}}
		unit, _, diags := loadArchive(t, archive, "main.yaml", Options{})
		if unit.Entry == nil && !diags.HasErrors() {
			t.Error("no document, and no error")
		}
		for _, d := range diags {
			if !d.Pos.IsValid() {
				t.Errorf("%s has no place", d)
			}
		}
	})
}
