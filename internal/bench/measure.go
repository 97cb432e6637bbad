//go:build unix

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// job is a command line to measure.
type job struct {
	name    string
	command []string
}

// cost is what a job took. CPU time is that of user and system, on all cores.
type cost struct {
	cpu          time.Duration
	peak, output int64
	status       int
	// complaint is the last line of standard error, if the job failed.
	complaint string
}

// costs are by the names of their jobs.
type costs map[string]cost

// measure returns each job's usual cost. The jobs take turns, so that a busy
// spell of the machine does not fall on one of them alone.
func (b *bench) measure(jobs []job, runs int) (costs, error) {
	samples := map[string][]cost{}
	for range runs {
		for _, j := range jobs {
			sample, err := b.once(j.command)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", j.name, err)
			}
			samples[j.name] = append(samples[j.name], sample)
		}
	}
	usual := costs{}
	for name, all := range samples {
		usual[name] = summarise(all)
	}
	return usual, nil
}

// summarise takes the middle peak and the least time, since a neighbour on the
// same hardware can only add to it.
func summarise(samples []cost) cost {
	slices.SortFunc(samples, func(a, b cost) int { return cmp.Compare(a.peak, b.peak) })
	usual := samples[len(samples)/2]
	usual.cpu = slices.MinFunc(samples, func(a, b cost) int { return cmp.Compare(a.cpu, b.cpu) }).cpu
	return usual
}

// once sends the output to files: a child's peak memory starts at its parent's,
// so this program must stay small.
func (b *bench) once(command []string) (cost, error) {
	stdout, err := os.Create(filepath.Join(b.dir, "stdout"))
	if err != nil {
		return cost{}, err
	}
	defer func() { _ = stdout.Close() }()
	stderr, err := os.Create(filepath.Join(b.dir, "stderr"))
	if err != nil {
		return cost{}, err
	}
	defer func() { _ = stderr.Close() }()

	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr, cmd.Env = stdout, stderr, slices.DeleteFunc(os.Environ(), tunesRuntime)
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		return cost{}, err
	}
	state := cmd.ProcessState
	c := cost{cpu: state.UserTime() + state.SystemTime(), peak: peakMemory(state), status: state.ExitCode()}
	if c.status != 0 {
		c.complaint = lastLine(stderr)
	}
	c.output, err = stdout.Seek(0, io.SeekEnd)
	return c, err
}

func tunesRuntime(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains([]string{"GOGC", "GOMEMLIMIT", "GOMAXPROCS", "GODEBUG"}, name)
}

// peakMemory returns the largest resident set, in bytes.
func peakMemory(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	unit := int64(1024)
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	return unit * int64(int(usage.Maxrss))
}

func lastLine(file *os.File) string {
	tail := make([]byte, 1024)
	size, _ := file.Seek(0, io.SeekEnd)
	n, _ := file.ReadAt(tail, max(size-int64(len(tail)), 0)) // A short read ends in an error.
	tail = bytes.TrimSpace(tail[:n])
	return string(tail[bytes.LastIndexByte(tail, '\n')+1:])
}
