package main

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "refresh golden files, the expected files of scripts and generated docs")

// repository is the top folder, as seen from this package.
const repository = "../.."

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tosca-translate": main})
}

// outcome is what a command line did.
type outcome struct {
	status         int
	stdout, stderr string
}

func execute(args ...string) outcome {
	var stdout, stderr bytes.Buffer
	status := run(args, strings.NewReader(""), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// readIfExists returns "" for a file that does not exist.
func readIfExists(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		t.Fatal(err)
	}
	return string(data)
}

func TestPanicBecomesAFailure(t *testing.T) {
	err := withoutPanic(func() error { panic("boom") })
	if err == nil || !strings.Contains(err.Error(), "internal error: boom") {
		t.Errorf("got %v", err)
	}
}
