// Package tofu runs OpenTofu with the real providers against stand-in clouds on
// loopback: moto for AWS, and a read-only OpenStack that answers look-ups.
//
// The CLI sees none of the user's settings or credentials. $TOSCA_TERRAFORM
// names another CLI to run, and $TOSCA_PROVIDER_MIRROR another set of providers.
package tofu

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/tosca-translate/tosca-translate/acceptance/internal/engines"
)

// Workspace is a scratch root module and its state.
type Workspace struct {
	// Dir holds the module.
	Dir string
	// Env is the CLI's whole environment, as "NAME=value". Later entries win.
	Env []string
	// CLI is the path of the program.
	CLI string

	t testing.TB
}

// New returns an empty workspace. Its OpenStack can be planned against; for
// AWS, call [Workspace.StartMoto].
func New(t testing.TB) *Workspace {
	t.Helper()
	root, home := engines.Dir(t, "terraform"), t.TempDir()
	w := &Workspace{Dir: filepath.Join(home, "module"), t: t}
	w.CLI = cmp.Or(os.Getenv("TOSCA_TERRAFORM"), filepath.Join(root, "env", "bin", "tofu"))
	mirror := cmp.Or(os.Getenv("TOSCA_PROVIDER_MIRROR"), filepath.Join(root, "mirror"))
	w.must(os.Mkdir(w.Dir, 0o700))
	settings := filepath.Join(home, "cli.tfrc")
	w.must(os.WriteFile(settings, fmt.Appendf(nil, "provider_installation {\n  filesystem_mirror { path = %s }\n}\n", strconv.Quote(mirror)), 0o600))
	stub := startOpenStack(t)
	w.Env = []string{
		"HOME=" + home, "TF_CLI_CONFIG_FILE=" + settings, "TF_INPUT=0", "TF_IN_AUTOMATION=1", "CHECKPOINT_DISABLE=1",
		// A request for any other host ends at the stub, which forwards nothing.
		"HTTP_PROXY=" + stub, "HTTPS_PROXY=" + stub, "NO_PROXY=127.0.0.1",
		"OS_AUTH_URL=" + stub + "/v3", "OS_USER_ID=test", "OS_PASSWORD=test", "OS_REGION_NAME=RegionOne",
		"AWS_ENDPOINT_URL=" + stub, "AWS_EC2_METADATA_DISABLED=true", "AWS_MAX_ATTEMPTS=2",
		"AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test", "AWS_REGION=us-east-1",
	}
	return w
}

func (w *Workspace) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// Try runs the CLI and returns its standard output. The error holds all that it printed.
func (w *Workspace) Try(args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(w.t.Context(), w.CLI, args...)
	command.Dir, command.Env, command.Stdout, command.Stderr = w.Dir, w.Env, &stdout, &stderr
	command.SysProcAttr = engines.EndWithParent()
	if err := command.Run(); err != nil {
		const shown = 600
		return nil, fmt.Errorf("%s %v: %w\n%s%s", filepath.Base(w.CLI), args, err, stdout.Bytes()[max(0, stdout.Len()-shown):], &stderr)
	}
	return stdout.Bytes(), nil
}

// Run is like Try, and fails the test if the CLI fails.
func (w *Workspace) Run(args ...string) []byte {
	w.t.Helper()
	out, err := w.Try(args...)
	w.must(err)
	return out
}

// Init installs the providers from the mirror.
func (w *Workspace) Init() {
	w.t.Helper()
	w.Run("init", "-no-color")
}

// Validate fails the test on any error or warning, such as a deprecated argument.
func (w *Workspace) Validate() {
	w.t.Helper()
	if out := w.Run("validate", "-no-color"); bytes.Contains(out, []byte("Warning:")) {
		w.t.Errorf("validate warns:\n%s", out)
	}
}

// Plan is what an apply would do.
type Plan struct {
	Resources []Change `json:"resource_changes"`
	Outputs   map[string]struct {
		After any `json:"after"`
	} `json:"output_changes"`
}

// Change is what would happen to one instance of a resource.
type Change struct {
	Address string `json:"address"`
	// Module is "" or "module.NAME".
	Module   string `json:"module_address"`
	Provider string `json:"provider_name"`
	Mode     string `json:"mode"`
	Type     string `json:"type"`
	Name     string `json:"name"`
	Change   struct {
		// Actions are of "no-op", "create", "read", "update" and "delete". A replacement has two.
		Actions []string       `json:"actions"`
		Before  map[string]any `json:"before"`
		After   map[string]any `json:"after"`
		// Unknown marks what only the apply will tell.
		Unknown any `json:"after_unknown"`
		// Sensitive marks what is not shown.
		Sensitive any `json:"after_sensitive"`
	} `json:"change"`
}

// Plan plans with more arguments, such as "-var", "size=4".
func (w *Workspace) Plan(args ...string) Plan {
	w.t.Helper()
	w.Run(append([]string{"plan", "-no-color", "-out=saved.plan"}, args...)...)
	var plan Plan
	w.must(json.Unmarshal(w.Run("show", "-json", "saved.plan"), &plan))
	return plan
}

// OfType returns the changes of one resource type in a module.
func (p Plan) OfType(module, typ string) []Change {
	var found []Change
	for _, change := range p.Resources {
		if change.Module == module && change.Type == typ && change.Mode == "managed" {
			found = append(found, change)
		}
	}
	return found
}

// State is what an apply made.
type State struct {
	Outputs map[string]struct {
		Value any `json:"value"`
	} `json:"outputs"`
	Root struct {
		Resources []Resource `json:"resources"`
	} `json:"root_module"`
}

// Resource is one instance of a resource or data source.
type Resource struct {
	Address string         `json:"address"`
	Type    string         `json:"type"`
	Values  map[string]any `json:"values"`
}

// Get returns the attributes of the instance at an address, or nil.
func (s State) Get(address string) map[string]any {
	for _, resource := range s.Root.Resources {
		if resource.Address == address {
			return resource.Values
		}
	}
	return nil
}

// Apply applies with more arguments, and returns the state.
func (w *Workspace) Apply(args ...string) State {
	w.t.Helper()
	// Most of an apply on moto is the provider's own waiting, so do much at once.
	w.Run(append([]string{"apply", "-no-color", "-auto-approve", "-parallelism=30"}, args...)...)
	var shown struct {
		Values State `json:"values"`
	}
	w.must(json.Unmarshal(w.Run("show", "-json"), &shown))
	return shown.Values
}
