//go:build acceptance

package parser_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/parser"
)

// compileAll compiles each file of a folder by the grammar of the version that its name starts with. It runs none.
const compileAll = `
import ast, pathlib, sys
for path in pathlib.Path(sys.argv[1]).iterdir():
    minor = int(path.name.split("-")[0])
    compile(ast.parse(path.read_bytes(), path.name, feature_version=(3, minor)), path.name, "exec")
`

func TestCPythonCompilesWhatIsWritten(t *testing.T) {
	folder, count := t.TempDir(), 0
	write := func(t *testing.T, source *csar.Source, options parser.Options) {
		for _, minor := range []int{8, 9, 10} {
			conversion, _ := parser.ToPython(source, options, parser.PythonOptions{Minor: minor})
			if conversion == nil {
				return
			}
			for _, module := range conversion.Documents {
				count++
				name := fmt.Sprintf("%d-%d-%s", minor, count, filepath.Base(module.Path))
				if err := os.WriteFile(filepath.Join(folder, name), module.Data, 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	eachGoldenCase(t, write)
	write(t, constructs(t), parser.Options{})
	t.Run("corpus", func(t *testing.T) {
		eachValidTopology(t, func(_, dialect string, source *csar.Source, options parser.Options) {
			if strings.HasPrefix(dialect, "1.") {
				write(t, source, options)
			}
		})
	})
	if output, err := exec.CommandContext(t.Context(), "python3", "-W", "error", "-c", compileAll, folder).CombinedOutput(); err != nil || count == 0 {
		t.Fatalf("%d modules: %v\n%s", count, err, output)
	}
	t.Logf("%d modules compile", count)
}
