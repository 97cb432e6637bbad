package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestTheMappingNamesWhatGoldensHold finds each type in the table of
// docs/mapping.md in its target's goldens, which real engines accept.
func TestTheMappingNamesWhatGoldensHold(t *testing.T) {
	targets := []string{"heat", "terraform-openstack", "terraform-aws", "k8s"}
	quoted := regexp.MustCompile("`([A-Za-z][^`]*)`")
	page := readIfExists(t, filepath.Join(repository, "docs", "mapping.md"))
	for column, target := range targets {
		goldens, count := goldenText(t, target), 0
		for line := range strings.Lines(page) {
			cells := strings.Split(line, " | ")
			if len(cells) != len(targets)+1 {
				continue
			}
			for _, name := range quoted.FindAllStringSubmatch(cells[column+1], -1) {
				count++
				if !strings.Contains(goldens, "type: "+name[1]+"\n") && !strings.Contains(goldens, "kind: "+name[1]+"\n") && !strings.Contains(goldens, `"`+name[1]+`": {`) {
					t.Errorf("no golden for %s has %s", target, name[1])
				}
			}
		}
		if count == 0 {
			t.Errorf("the table names no type for %s", target)
		}
	}
}

func goldenText(t *testing.T, target string) string {
	t.Helper()
	var text strings.Builder
	golden := os.DirFS(filepath.Join(repository, "golden"))
	for _, name := range must(fs.Glob(golden, "*/"+target+"*/*")) {
		if info := must(fs.Stat(golden, name)); !info.IsDir() {
			text.Write(must(fs.ReadFile(golden, name)))
		}
	}
	return text.String()
}
