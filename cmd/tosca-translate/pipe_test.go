//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAClosedPipeEndsARunInOrder(t *testing.T) {
	reader, closed, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer closed.Close()
	_ = reader.Close()

	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "tosca-translate", "outputs", repository+"/examples/crm")
	cmd.Stdout, cmd.Stderr = closed, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 2 || strings.Contains(stderr.String(), "tosca-translate:") {
		t.Errorf("with standard output closed: %v\n%s", err, &stderr)
	}

	// The shop has warnings, which come before the result.
	folder := t.TempDir()
	cmd = exec.CommandContext(t.Context(), "tosca-translate", "--to", "heat", repository+"/examples/shop", "-o", folder)
	cmd.Stderr = closed
	if err := cmd.Run(); err != nil || readIfExists(t, filepath.Join(folder, "template.yaml")) == "" {
		t.Errorf("with standard error closed there is no result: %v", err)
	}
}
