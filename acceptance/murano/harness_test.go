//go:build acceptance

package murano

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"testing"
)

// python is Debian's, which has Murano's and Heat's packages.
const python = "/usr/bin/python3"

// driver is a Python process that answers each line of JSON with one.
type driver struct {
	requests *json.Encoder
	reports  *json.Decoder
	stop     func() error
}

// The programs of all tests, which take seconds to start.
var (
	loader, heat driver
	translator   string
)

func TestMain(m *testing.M) {
	code, err := run(m)
	if err != nil {
		fmt.Fprintf(os.Stderr, "%v: has scripts/install-engines heat murano been run?\n", err)
		code = 1
	}
	os.Exit(code)
}

func run(m *testing.M) (int, error) {
	dir, err := os.MkdirTemp("", "murano-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	if err := errors.Join(loader.start("loader.py"), heat.start("../heat/engine.py")); err != nil {
		return 0, err
	}
	translator = filepath.Join(dir, "tosca-translate")
	if output, err := exec.CommandContext(context.Background(), "go", "build", "-o", translator, "../../cmd/tosca-translate").CombinedOutput(); err != nil {
		return 0, fmt.Errorf("%w: %s", err, output)
	}
	code := m.Run()
	return code, errors.Join(loader.stop(), heat.stop())
}

func (d *driver) start(script string) error {
	command := exec.CommandContext(context.Background(), python, "-B", script)
	command.Env, command.Stderr = []string{"LC_ALL=C.UTF-8"}, os.Stderr
	stdin, inErr := command.StdinPipe()
	stdout, outErr := command.StdoutPipe()
	d.requests, d.reports = json.NewEncoder(stdin), json.NewDecoder(stdout)
	d.stop = func() error { return errors.Join(stdin.Close(), command.Wait()) }
	return errors.Join(inErr, outErr, command.Start())
}

func (d *driver) ask(t *testing.T, request map[string]any, report any) {
	t.Helper()
	if err := errors.Join(d.requests.Encode(request), d.reports.Decode(report)); err != nil {
		t.Fatalf("the engine does not answer (%v): run scripts/install-engines heat murano", err)
	}
}

// create runs `catalog create` in dir and returns the package's path.
func create(t *testing.T, dir string, args ...string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "package.zip")
	command := exec.CommandContext(t.Context(), translator, append([]string{"catalog", "create", "--targets", "heat", "-o", file}, args...)...)
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return file
}

// application is what Murano made of a package and of the answers to its form.
type application struct {
	Error, Name, Template string
	Logo                  int
	Fields                []field
	Parameters            map[string]any
	Files                 map[string]string
}

type field struct {
	Name, Label, Type string
	Required          bool
}

type answers map[string]any

func load(t *testing.T, file string, given answers) *application {
	t.Helper()
	var app application
	loader.ask(t, map[string]any{"package": file, "answers": given}, &app)
	return &app
}

// stack is what Heat made of what Murano sent.
type stack struct {
	Error   string
	Outputs map[string]any
}

// deploy gives Heat the template, files and parameters that Murano would.
func (app *application) deploy(t *testing.T) *stack {
	t.Helper()
	if app.Error != "" {
		return &stack{Error: app.Error}
	}
	dir := t.TempDir()
	write := func(name, text string) {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	write("template.yaml", app.Template)
	// Heat finds a file by its name alone, and the client looks beside the template that names it.
	for user := range app.Files {
		for name, text := range app.Files {
			write(name, text)
			write(path.Join(path.Dir(user), name), text)
		}
	}
	var s stack
	heat.ask(t, map[string]any{"template": filepath.Join(dir, "template.yaml"), "environments": []string{}, "parameters": app.Parameters}, &s)
	return &s
}
