//go:build unix

// Command bench measures tosca-translate beside the floor, a program that only
// parses the same YAML, and beside OpenStack's tosca-parser. It prints Markdown
// tables of CPU time and peak memory. Run it from within the module; see
// docs/performance.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const module = "github.com/tosca-translate/tosca-translate"

// bench holds the settings of one run.
type bench struct {
	generator, sizes, archive string
	rival                     string
	only                      *regexp.Regexp
	runs                      int
	// dir holds the programs, the generated topologies and the last output.
	dir string
}

func main() {
	b := &bench{only: regexp.MustCompile("")}
	flag.StringVar(&b.generator, "generator", "", "the `PROGRAM` that writes topologies, called as PROGRAM N --operation-inputs [--chain] -o DIR")
	flag.StringVar(&b.sizes, "nodes", "1000,10000", "the `SIZES` to generate")
	flag.StringVar(&b.archive, "archive", "", "a small `CSAR`, to measure start-up")
	flag.StringVar(&b.rival, "tosca-parser", "tosca-parser", "tosca-parser's `PROGRAM`, or nothing to leave it out")
	flag.IntVar(&b.runs, "runs", 3, "the `NUMBER` of runs, of which the least time and the median memory are shown")
	flag.Func("only", "measure only the commands that match `REGEXP`", func(pattern string) (err error) {
		b.only, err = regexp.Compile(pattern)
		return err
	})
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: bench [FLAGS] [FOLDER...]\nEach FOLDER holds a ready "+entryFile+".")
		flag.PrintDefaults()
	}
	flag.Parse()
	if b.runs < 1 || b.generator == "" && b.archive == "" && flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := b.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(folders []string) (err error) {
	if b.dir, err = os.MkdirTemp("", "tosca-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	// Both are static, as a release is.
	if err := prepare("env", "CGO_ENABLED=0", "go", "build", "-o", b.dir, module+"/cmd/tosca-translate", module+"/internal/bench/floor"); err != nil {
		return err
	}
	for _, folder := range folders {
		if _, err := b.topology(folder, folder, nil); err != nil {
			return err
		}
	}
	if b.generator != "" {
		if err := errors.Join(b.series("Fleet"), b.series("Chain", "--chain")); err != nil {
			return err
		}
	}
	if b.archive != "" {
		return b.startUp()
	}
	return nil
}

// series measures one shape of topology at each size.
func (b *bench) series(shape string, flags ...string) error {
	var previous costs
	for size := range strings.SplitSeq(b.sizes, ",") {
		folder := filepath.Join(b.dir, shape+size)
		err := prepare(b.generator, append([]string{size, "--operation-inputs", "-o", folder}, flags...)...)
		if err == nil {
			previous, err = b.topology(shape+" of "+size+" nodes", folder, previous)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// prepare runs a program that is not measured.
func prepare(program string, args ...string) error {
	if output, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}
