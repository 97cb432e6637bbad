package boot

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/lifecycle"
	"github.com/tosca-translate/tosca-translate/ir"
)

const byteOrderMark = "\xef\xbb\xbf"

// operation runs a step's script, and returns the outputs that it leaves.
func (s *script) operation(step *lifecycle.Step) (outputs []string) {
	s.subshell(func() { outputs = s.runOperation(step) })
	return outputs
}

// runOperation writes the commands of a subshell that becomes the step's script.
func (s *script) runOperation(step *lifecycle.Step) (outputs []string) {
	operation := step.Operation
	u := usage{path: []string{step.Node.Name, step.Label()}, pos: operation.Pos.Or(step.Node.Pos)}
	s.addFile(operation.Script, true)
	for _, dependency := range operation.Dependencies {
		for _, file := range dependency.Leaves() {
			s.addFile(file, isProgram(file))
		}
	}
	if outputs = s.usableOutputs(operation); len(outputs) > 0 {
		s.use("outputs")
		s.line("tosca_collect", outputFolder(step), strings.Join(outputs, " "))
	}
	runner, script := s.runner(operation, len(outputs) > 0), s.scriptPath(operation)
	s.use("exec")
	command := append([]string{"tosca_exec"}, s.environment(operation.Inputs, u)...)
	if operation.TimeoutSeconds > 0 {
		command = append(command, "timeout -k 10", strconv.FormatInt(operation.TimeoutSeconds, 10))
	}
	s.line(slices.Concat(command, runner, []string{script})...)
	return outputs
}

func outputFolder(step *lifecycle.Step) string { return names().Name(step.Node.Name, step.Label()) }

// readOutputs follows a step whether or not it was due, since its outputs stay on the disk.
func (s *script) readOutputs(step *lifecycle.Step, outputs []string) {
	for _, output := range outputs {
		name := "tosca_output_" + names().Name(step.Node.Name, step.Label(), output)
		s.outputs[outputKey{step.Operation, output}] = name
		s.line("tosca_output", name, outputFolder(step)+"/"+output)
		if s.agent {
			s.line("printf %s", variable(name).String(), `>"$heat_outputs_path".`+output)
		}
	}
}

// scriptPath returns the word for the script to run. A playbook finds its
// dependencies beside it by their base names, as under xOpera.
func (s *script) scriptPath(operation *ir.Operation) string {
	if operation.Runner != ir.Ansible {
		return quote("./" + operation.Script.Path)
	}
	folder := path.Dir(operation.Script.Path)
	var elsewhere []string
	for _, file := range operation.Dependencies {
		if base := path.Base(file.Path); path.Dir(file.Path) != folder && base != "." && base != path.Base(operation.Script.Path) {
			elsewhere = append(elsewhere, quote(file.Path))
		}
	}
	if len(elsewhere) == 0 {
		return quote("./" + operation.Script.Path)
	}
	slices.Sort(elsewhere)
	s.use("beside")
	s.line("tosca_beside", quote(folder), strings.Join(elsewhere, " "))
	return joined(variable("tosca_beside"), literal("/"+path.Base(operation.Script.Path))).String()
}

// isProgram goes by content, since a file from Windows has no permission to be run.
func isProgram(file *ir.File) bool {
	return path.Ext(file.Path) == ".sh" || len(shebang(file.Data)) > 0 || isBinary(file.Data)
}

func isBinary(data []byte) bool { return bytes.HasPrefix(data, []byte("\x7fELF")) }

// usableOutputs returns the outputs whose names need no quoting and can be those of files.
func (s *script) usableOutputs(operation *ir.Operation) []string {
	var usable []string
	for _, name := range operation.Outputs {
		if isBare(name) && !strings.Contains(name, "/") && name[0] != '.' {
			usable = append(usable, name)
			continue
		}
		s.diags.Lossf(operation.Pos, codes.ScriptValue, "a script cannot set an output named %q", name).
			WithRemedy("Name it with letters, digits and underscores.")
	}
	slices.Sort(usable)
	return slices.Compact(usable)
}

// environment exports the inputs. It returns the start of a command that
// passes those that our own shell cannot hold.
func (s *script) environment(inputs []ir.Binding, u usage) []string {
	var passed []string
	for _, input := range s.passable(inputs, u) {
		_, null := input.Value.(*ir.Null)
		text := s.text(input.Value, u.in(input.Name))
		switch exportable := isExportable(input.Name); {
		case null && exportable:
			s.line("unset", input.Name)
		case exportable:
			s.line("export", input.Name+"="+text.String())
		case !null:
			passed = append(passed, joined(literal(input.Name+"="), text).String())
		}
	}
	if len(passed) == 0 {
		return nil
	}
	return append([]string{"env --"}, passed...)
}

// passable returns the inputs that an environment can hold. They are sorted,
// because a change to the script replaces its server.
func (s *script) passable(inputs []ir.Binding, u usage) []ir.Binding {
	usable := make([]ir.Binding, 0, len(inputs))
	for _, input := range inputs {
		if input.Name == "" || strings.Contains(input.Name, "=") || strings.Contains(input.Name, "\x00") {
			s.diags.Lossf(u.pos, codes.ScriptValue, "the input %q cannot be an environment variable", input.Name).
				WithRemedy("Name it with letters, digits and underscores.")
		} else if input.Value != nil {
			usable = append(usable, input)
		}
	}
	slices.SortStableFunc(usable, func(a, b ir.Binding) int { return cmp.Compare(a.Name, b.Name) })
	return usable
}

// runner makes sure of the program that runs the operation, and returns the
// command that takes the script's path as its last argument.
func (s *script) runner(operation *ir.Operation, outputs bool) []string {
	if operation.Runner == ir.Ansible {
		return s.ansible(operation, outputs)
	}
	command := shebang(operation.Script.Data)
	if len(command) == 0 && operation.Runner == ir.Python {
		command = []string{"python3"}
	}
	program := "sh"
	if len(command) > 0 {
		program = path.Base(command[0])
	}
	for i, arg := range command {
		command[i] = quote(arg)
	}
	wrapper := ""
	switch {
	case len(command) == 0:
		command, wrapper = []string{`"$(command -v bash || echo sh)"`}, "shell_outputs"
	case strings.HasPrefix(program, "python"):
		s.use("need", "python")
		s.line("tosca_python", command[0])
		command[0], wrapper = `"$tosca_python"`, "python_outputs"
	case program == "bash":
		s.use("need")
		s.line("tosca_need bash bash")
		command[0], wrapper = program, "shell_outputs"
	case slices.Contains([]string{"sh", "dash", "ash", "ksh"}, program):
		wrapper = "shell_outputs"
	case outputs && !bytes.Contains(operation.Script.Data, []byte("TOSCA_OUTPUTS")):
		s.diags.Lossf(operation.Pos, codes.ScriptValue, "the variables that a %q script sets cannot be read as outputs", program).
			WithRemedy("Have it write each output to the file $TOSCA_OUTPUTS/NAME.")
	}
	if !outputs || wrapper == "" {
		return command
	}
	s.use(wrapper)
	// A lone "-" ends the options, and would hide the one that we add.
	command = slices.DeleteFunc(command, func(arg string) bool { return arg == "-" || arg == "--" })
	return append(command, "-c", `"$tosca_`+wrapper+`"`)
}

// shebang returns the command of a script's #! line, without "env".
func shebang(data []byte) []string {
	line, _, _ := bytes.Cut(bytes.TrimPrefix(data, []byte(byteOrderMark)), []byte("\n"))
	line, ok := bytes.CutPrefix(line, []byte("#!"))
	if !ok || bytes.IndexByte(line, 0) >= 0 {
		return nil
	}
	command := strings.Fields(string(line))
	if len(command) > 1 && path.Base(command[0]) == "env" {
		rest := command[1:]
		if rest[0] == "-S" {
			rest = rest[1:]
		}
		if len(rest) > 0 && !strings.HasPrefix(rest[0], "-") && !strings.Contains(rest[0], "=") {
			return rest
		}
	}
	return command
}

// isFromWindows looks at the first line only: a script may hold a payload.
func isFromWindows(data []byte) bool {
	line, _, _ := bytes.Cut(data, []byte("\n"))
	return bytes.HasPrefix(line, []byte(byteOrderMark)) || bytes.HasSuffix(line, []byte("\r"))
}
