package main

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/tosca-translate/tosca-translate/"

// importGraph maps each of the module's packages to what it imports, tests aside.
func importGraph(t *testing.T) map[string][]string {
	graph := map[string][]string{}
	err := fs.WalkDir(os.DirFS(repository), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || path == "." {
			return err
		}
		if slices.Contains([]string{".git", "golden", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		// A folder without Go files gives an error and no imports.
		pkg, _ := build.ImportDir(filepath.Join(repository, path), 0)
		for _, imported := range pkg.Imports {
			graph[path] = append(graph[path], strings.TrimPrefix(imported, module))
		}
		return nil
	})
	if err != nil || len(graph["ir"]) == 0 {
		t.Fatalf("cannot read the packages: %v", err)
	}
	return graph
}

func within(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") })
}

// chainTo returns a chain of imports from pkg into one of folders, or nil.
func chainTo(graph map[string][]string, pkg string, folders []string) []string {
	if within(pkg, folders...) {
		return []string{pkg}
	}
	for _, imported := range graph[pkg] {
		if chain := chainTo(graph, imported, folders); chain != nil {
			return append([]string{pkg}, chain...)
		}
	}
	return nil
}

func TestLayering(t *testing.T) {
	forbidden := map[string][]string{
		"backends": {"parser", "csar"},
		"ir":       {"parser", "csar", "backends"},
		"parser":   {"backends"},
		"csar":     {"parser", "backends"},
	}
	graph := importGraph(t)
	for pkg := range graph {
		layer, _, _ := strings.Cut(pkg, "/")
		if chain := chainTo(graph, pkg, forbidden[layer]); chain != nil {
			t.Errorf("forbidden import: %s", strings.Join(chain, " -> "))
		}
	}
}
