// Package heatapi runs Heat's real API and engine on loopback, in front of the
// pretend cloud of acceptance/heat. Stacks live in memory.
package heatapi

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tosca-translate/tosca-translate/acceptance/internal/engines"
)

// Python is Debian's, which has Heat's packages.
const Python = "/usr/bin/python3"

// Cloud is a running Heat. It is safe for concurrent use.
type Cloud struct {
	// Endpoint is the API's URL, with the project.
	Endpoint string
	// Env points the openstack client at it, as "NAME=value".
	Env []string
}

// Start starts a Heat that ends with t. That takes seconds, so share one among subtests.
func Start(t testing.TB) *Cloud {
	t.Helper()
	server := exec.CommandContext(t.Context(), Python, "-B", filepath.Join(engines.Repository(t), "acceptance", "heat", "api.py"))
	server.Env, server.Stderr, server.SysProcAttr = []string{"LC_ALL=C.UTF-8"}, os.Stderr, engines.EndWithParent()
	stdout, err := server.StdoutPipe()
	if err := errors.Join(err, server.Start()); err != nil {
		t.Fatal(err)
	}
	// The end of the test's context kills it, which Wait reports as an error.
	t.Cleanup(func() { _ = server.Wait() })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("Heat did not start (%v): run scripts/install-engines heat", err)
	}
	endpoint := strings.TrimSpace(line)
	return &Cloud{Endpoint: endpoint, Env: []string{"OS_AUTH_TYPE=none", "OS_ENDPOINT=" + endpoint, "NO_PROXY=127.0.0.1"}}
}

// Call sends a request to a path such as "/stacks", and decodes the answer into
// result. body and result may be nil. The test fails if Heat refuses.
func (c *Cloud) Call(t testing.TB, method, path string, body, result any) {
	t.Helper()
	var content []byte
	var err error
	if body != nil {
		content, err = json.Marshal(body)
	}
	request, requestErr := http.NewRequestWithContext(t.Context(), method, c.Endpoint+path, bytes.NewReader(content))
	if err := errors.Join(err, requestErr); err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode < http.StatusBadRequest && result != nil {
		err = json.Unmarshal(answer, result)
	}
	if err != nil || response.StatusCode >= http.StatusBadRequest {
		t.Fatalf("%s %s: %s: %v\n%s", method, path, response.Status, err, answer)
	}
}

// Await waits until a stack has completed an action, such as "UPDATE". stack is
// its name, or "name/id". The test fails if the action does.
func (c *Cloud) Await(t testing.TB, stack, action string) {
	t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); time.Now().Before(deadline); time.Sleep(250 * time.Millisecond) {
		var shown struct {
			Stack struct {
				Status string `json:"stack_status"`
				Reason string `json:"stack_status_reason"`
			}
		}
		c.Call(t, http.MethodGet, "/stacks/"+stack+"?resolve_outputs=false", nil, &shown)
		switch shown.Stack.Status {
		case action + "_COMPLETE":
			return
		case action + "_FAILED":
			t.Fatalf("%s of %s failed: %s", action, stack, shown.Stack.Reason)
		}
	}
	t.Fatalf("%s of %s does not end", action, stack)
}
