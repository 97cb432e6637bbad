// Package boot turns what must happen on a server into a POSIX shell script,
// which Heat and Terraform deliver by cloud-init and Kubernetes as a
// container's command.
//
// A script holds only what is known at translation and is no secret. All else
// is a [Value], which a backend delivers beside the script and never splices
// into it.
//
// A backend calls [Plans] once, then [Plan.CloudConfig] or its own way to
// deliver [Plan.Script], [Plan.Files] and [Plan.Values]. [Tasks] is for a target
// that runs each step by itself, and [Waits] for a container in a cluster. Package
// boottest runs the results.
package boot

import (
	"io/fs"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/query"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Places on a host. Scripts prefix each with $TOSCA_ROOT, which tests set.
const (
	// Dir holds a plan's files. It may be read-only.
	Dir = "/opt/tosca"
	// ScriptPath is the boot script. Run it as root, with "sh". It carries on
	// where its last run ended. With the argument "stop" it stops what it has started.
	ScriptPath = Dir + "/" + scriptName
	// SignalPath is an optional shell script that a backend adds. It is run
	// when the boot script ends, until that has succeeded, with one argument:
	// {"status": "SUCCESS" or "FAILURE", "reason": "..."}.
	SignalPath = Dir + "/signal.sh"
	// StateDir is where scripts write.
	StateDir = "/var/lib/tosca"
	// DonePath exists while the boot script's last run has succeeded.
	DonePath = StateDir + "/done"

	scriptName = "boot.sh"
)

// Options say what the target does by itself.
type Options struct {
	// Environment delivers each value as the environment variable of its Name,
	// instead of as the file at its Path.
	Environment bool
	// SkipMounts is for a target that mounts volumes, and that itself runs the
	// script at each start and with "stop" at each end.
	SkipMounts bool
	// SkipContainers is for a target that runs containers, with or without a server.
	SkipContainers bool
	// DNSNames is for servers in a cluster. Their addresses arrive as names, whose
	// IP addresses may change, and an autoscaler's members share one.
	DNSNames bool
	// Routes has the servers that are offered several default routes, each with
	// the one to keep first.
	Routes map[*ir.Server][]Route
}

// Plan is what one server needs in order to do its work.
type Plan struct {
	Server *ir.Server
	// Script is the file at [ScriptPath].
	Script Text
	// Files are the artifacts, sorted by path.
	Files Files
	// Values is sorted by name.
	Values []Value
	// Digest stands for all that the source asks of the server, apart from the
	// texts of Values. A change to our own runtime leaves it as it is.
	Digest string
}

// File is a file whose content is known at translation.
type File struct {
	// Path is relative to [Dir] and slash-separated.
	Path string
	// Data may be any bytes. As a string, it is shared by all servers and with their output.
	Data string
	Mode fs.FileMode
	// Source is nil for the boot script.
	Source *ir.File
	// cloud is an artifact as cloud-init gets it.
	cloud *CloudFile
}

// Value is something that a script learns at deployment.
//
// A backend delivers its text byte for byte and adds no newline. Null is the
// empty text. A boolean may be "true" or "True": the script puts that right.
type Value struct {
	// Name is a valid environment variable and file name, and is unique in its
	// script. It depends only on what the value is, or where it is used.
	Name string
	// Expr is read in the server's scale group. It holds no [ir.FilePath], and
	// no [ir.OperationOutput] except in a [Task]. It is a literal only if Secret.
	Expr   ir.Expr
	Secret bool
	// JSON asks for the value, a list or map, in JSON. It is false where the type
	// is not known until deployment (an input of ir.KindAny, a native attribute).
	JSON bool
}

// Path is the file that holds the value, unless [Options.Environment] is set.
func (v Value) Path() string { return Dir + "/values/" + v.Name }

// Plans returns the plan of each server that has work to do: operations,
// deployed files, volumes to mount or containers to run. It also reports all
// that boot scripts cannot do: delete, orders between hosts that have
// no port to wait on, and operation outputs that are needed off their host,
// as in a template's output. Use [ReadsOutput] to leave such an output out.
func Plans(t *ir.Template, options Options) (map[*ir.Server]*Plan, diag.List) {
	return plans(t, options)
}

// ReadsOutput reports whether e needs the output of an operation.
func ReadsOutput(e ir.Expr) bool { return query.Holds[*ir.OperationOutput](e) }

// Script is a shell script that needs no other file. Its values arrive as
// environment variables.
type Script struct {
	Text Text
	// Values is sorted by name.
	Values []Value
	// Digest is as in [Plan].
	Digest string
}

// Task is the work of one step, for a target whose agent runs steps one by
// one, keeps their order and carries their outputs.
type Task struct {
	Script
	// ID has the step's node, the role "step", and the step's label ("create",
	// "add_target/db") as its qualifier. A server's volumes are mounted by a
	// task with the qualifier "mount", which the backend starts after the
	// server's attachments.
	ID     ir.ID
	Pos    diag.Pos
	Server *ir.Server
	// Operation is nil for a task that only mounts, copies or starts a container.
	Operation *ir.Operation
	// Outputs are the names of Operation's outputs. The script writes each to
	// the file "$heat_outputs_path.NAME".
	Outputs []string
	// Undeploy marks stop, delete and the remove operations of links.
	Undeploy bool
	// After are the tasks of the same workflow, on any server, that must end
	// before this one begins. They include the one before it on its server.
	After []*Task
}

// Tasks returns the deployment's tasks, then the undeployment's, each in order.
// routes is as in [Options].
func Tasks(t *ir.Template, routes map[*ir.Server][]Route) ([]*Task, diag.List) {
	return tasks(t, routes)
}
