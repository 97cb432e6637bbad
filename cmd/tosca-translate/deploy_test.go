package main

import (
	"strings"
	"testing"
)

// TestDeploying runs the commands against the stand-in clients in $CLIENTS.
func TestDeploying(t *testing.T) { runScripts(t, "testdata/deploy") }

func TestAMissingClientIsNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("TOSCA_TERRAFORM", "")
	for target, client := range map[string]string{"heat": "openstack", "terraform": "tofu or terraform", "k8s": "kubectl"} {
		got := execute("undeploy", "--to", target, "--name", "shop", "--yes", "--state", t.TempDir())
		if got.status != 2 || !strings.Contains(got.stderr, "needs the program "+client+", which is not on the PATH") {
			t.Errorf("%s: exit status %d\n%s", target, got.status, got.stderr)
		}
	}
}
