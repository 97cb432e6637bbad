package cluster

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Client runs kubectl against a cluster.
type Client struct {
	// Namespace is the default one. Unlike kubectl's flag, it lets an object name its own.
	Namespace string
	// Kubeconfig is a file for other programs, as the value of $KUBECONFIG.
	Kubeconfig string

	cluster *Cluster
}

// Try runs kubectl and returns its standard output. The error holds its
// standard error. A warning of the server's is an error.
func (c *Client) Try(stdin string, args ...string) (string, error) {
	cmd := exec.Command(filepath.Join(c.cluster.Bin, "kubectl"), append([]string{"--warnings-as-errors"}, args...)...)
	var stderr strings.Builder
	cmd.Env = []string{"HOME=" + c.cluster.home, "KUBECONFIG=" + c.Kubeconfig}
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("kubectl %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(output), err
}

// Run is Try for a command that must succeed.
func (c *Client) Run(t testing.TB, args ...string) string {
	t.Helper()
	output, err := c.Try("", args...)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

// Apply builds a folder's kustomization, applies it with strict validation, and
// returns the objects as stored. The error is kubectl's, such as for a field
// that cannot change.
func (c *Client) Apply(folder string, flags ...string) ([]Object, error) {
	return c.objects(append([]string{"apply", "--server-side", "--validate=strict", "--kustomize=" + folder}, flags...))
}

// Get lists objects. kinds is a list such as "pods,services".
func (c *Client) Get(t testing.TB, kinds string, flags ...string) []Object {
	t.Helper()
	objects, err := c.objects(append([]string{"get", kinds}, flags...))
	if err != nil {
		t.Fatal(err)
	}
	return objects
}

func (c *Client) objects(args []string) ([]Object, error) {
	output, err := c.Try("", append(args, "--output=json")...)
	if err != nil {
		return nil, err
	}
	var list struct {
		Object
		Items []Object
	}
	if err := json.Unmarshal([]byte(output), &list); err != nil {
		return nil, fmt.Errorf("kubectl %s: %w", args[0], err)
	}
	if list.Kind == "List" {
		return list.Items, nil
	}
	return []Object{list.Object}, nil
}
