package boot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/model/lifecycle"
	"github.com/tosca-translate/tosca-translate/ir"
)

// hasWork reports whether a script has something to do for the step.
func (o Options) hasWork(step *lifecycle.Step) bool {
	return step.Server() != nil && (step.Operation != nil || len(hostFiles(step)) > 0 || o.container(step) != nil)
}

// hostFiles returns those that a script copies to its server at the step.
func hostFiles(step *lifecycle.Step) []ir.DeployedFile {
	if step.Node.Container() != nil {
		return nil // They are copied when it starts, by whoever starts it.
	}
	return step.Files()
}

func byPath(files []ir.DeployedFile) []ir.DeployedFile {
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b ir.DeployedFile) int { return cmp.Compare(a.File.Path, b.File.Path) })
	return files
}

// container returns the one that a script starts at the step, or nil.
func (o Options) container(step *lifecycle.Step) *ir.Container {
	if c := step.Container(); c != nil && c.Server != nil && !o.SkipContainers {
		return c
	}
	return nil
}

// stopOperation returns the one that undoes a start step, or nil.
func stopOperation(start *lifecycle.Step) *ir.Operation {
	for _, operation := range start.Node.Operations {
		if operation.Name == ir.OpStop && start.Name == ir.OpStart {
			return operation
		}
	}
	return nil
}

// stops reports whether a shutdown has something to undo for the step.
func (o Options) stops(step *lifecycle.Step) bool {
	return step.Server() != nil && (stopOperation(step) != nil || o.container(step) != nil)
}

// A frequency is the runtime's function that tells whether a step is due.
type frequency string

const (
	once      frequency = "tosca_once"
	everyBoot frequency = "tosca_every_boot"
)

// stepWord returns a step's name as the log shows it.
func stepWord(name string) string {
	return quote(strings.ToValidUTF8(strings.ReplaceAll(name, "\x00", ""), "?"))
}

// mark names the file that says that a step has run.
func mark(name string) string {
	const longest = 200
	if isBare(name) && !strings.Contains(name, "/") && len(name) <= longest {
		return name
	}
	return names().Name(name)
}

// block writes commands that run when the named step is due. For an agent's
// task, that is whenever it is asked to start.
func (s *script) block(when frequency, name string, write func()) {
	s.line()
	if s.agent {
		s.indented(`if [ "$tosca_action" = start ]; then`, "fi", func() {
			s.line("tosca_begin", stepWord(name))
			write()
		})
		return
	}
	condition := string(when) + " " + stepWord(name)
	if file := mark(name); file != name {
		condition += " " + file
	}
	s.indented("if "+condition+"; then", "fi", func() {
		write()
		s.line("tosca_done")
	})
}

// step writes a step's work, after waiting for the given connections.
func (s *script) step(step *lifecycle.Step, waits []connection) {
	if len(waits) > 0 {
		s.block(waitFrequency(step.Node, waits), step.Node.Name+":wait", func() { s.wait(waits, step.Node) })
	}
	own := usage{path: []string{step.Node.Name}, pos: step.Node.Pos}
	container := s.options.container(step)
	if container != nil {
		s.container(container, own.in("container").at(0))
	}
	when := once
	if step.Name == ir.OpStart {
		when = everyBoot
	}
	if s.options.stops(step) {
		s.stops = append(s.stops, step)
	}
	if !s.options.hasWork(step) {
		if s.options.stops(step) && !s.agent {
			s.line("tosca_started", mark(step.String()))
		}
		return
	}
	var outputs []string
	s.block(when, step.String(), func() {
		s.deployFiles(hostFiles(step), own.in("file"))
		if container != nil {
			s.line("tosca_control start", names().Resource(container.ID))
		}
		if step.Operation != nil {
			outputs = s.operation(step)
		}
		if container != nil && container.Health != nil {
			s.awaitHealth(container.Health, own.in("health"))
		}
	})
	s.readOutputs(step, outputs)
}

func (s *script) deployFiles(files []ir.DeployedFile, u usage) {
	for i, file := range byPath(files) {
		place := s.text(file.Path, u.at(i))
		if file.File.Mode.IsDir() {
			s.line("mkdir -p", joined(variable("tosca_root"), literal("/"), place).String())
			continue
		}
		s.deploy(file.File, place)
	}
}

// stop writes what undoes a start step at shutdown.
func (s *script) stop(start *lifecycle.Step) {
	step := &lifecycle.Step{Node: start.Node, Name: ir.OpStop, Operation: stopOperation(start)}
	condition, failed := "tosca_stopping "+mark(start.String())+" "+stepWord(step.String()), " || tosca_not_stopped $?"
	if s.agent {
		condition, failed = `[ "$tosca_action" = stop ]`, ""
	}
	s.line()
	var outputs []string
	s.indented("if "+condition+"; then", "fi", func() {
		if step.Operation != nil {
			s.indented("(", ")"+failed, func() { outputs = s.runOperation(step) })
		}
		if container := s.options.container(start); container != nil {
			s.line("tosca_control stop", names().Resource(container.ID)+failed)
		}
		if !s.agent {
			s.readOutputs(step, outputs)
		}
	})
}
