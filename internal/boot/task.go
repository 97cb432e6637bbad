package boot

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/lifecycle"
	"github.com/tosca-translate/tosca-translate/ir"
)

// A taskList gathers the tasks of one workflow.
type taskList struct {
	script   *script
	undeploy bool
	tasks    []*Task
	// latest is each server's last task so far.
	latest map[*ir.Server]*Task
}

func tasks(t *ir.Template, routes map[*ir.Server][]Route) ([]*Task, diag.List) {
	up, diags := lifecycle.Deploy(t)
	down, more := lifecycle.Undeploy(t)
	if diags = append(diags, more...); up == nil || down == nil {
		return nil, diags
	}
	s := newScript(t, Options{Environment: true}, &diags)
	s.agent = true
	deploy := taskList{script: s, latest: map[*ir.Server]*Task{}}
	named := namedServers(t.Hosts)
	for _, server := range ir.ResourcesOf[*ir.Server](t) {
		if server.Account != nil {
			task := &Task{ID: taskID(server.ID.Node, "account"), Pos: server.Pos, Server: server}
			deploy.add(task, true, func(s *script) { s.account(server.Account) })
		}
		if len(routes[server]) > 0 {
			task := &Task{ID: taskID(server.ID.Node, "routes"), Pos: server.Pos, Server: server}
			deploy.add(task, true, func(s *script) { s.route(routes[server]) })
		}
		if named[server] {
			deploy.add(&Task{ID: taskID(server.ID.Node, "hosts"), Pos: server.Pos, Server: server}, true, (*script).nameHosts)
		}
		if mounts := sortedMounts(server.Attachments); len(mounts) > 0 {
			task := &Task{ID: taskID(server.ID.Node, "mount"), Pos: server.Pos, Server: server}
			checkMounts(mounts, Options{}, &diags)
			deploy.add(task, true, func(s *script) { s.mount(mounts) })
		}
		if named[server] && logInToEachOther(t.Hosts) {
			deploy.add(&Task{ID: taskID(server.ID.Node, "trust"), Pos: server.Pos, Server: server}, true, (*script).trust)
		}
	}
	deploy.addSteps(up)
	undeploy := taskList{script: s, undeploy: true, latest: map[*ir.Server]*Task{}}
	undeploy.addSteps(down)
	return append(deploy.tasks, undeploy.tasks...), diags
}

func taskID(node, label string) ir.ID { return ir.ID{Node: node, Role: "step", Qualifier: label} }

func (l *taskList) addSteps(graph *lifecycle.Graph) {
	// ends holds the tasks whose end is that of each step.
	ends := make([][]*Task, len(graph.Steps))
	for i, step := range graph.Steps {
		ends[i] = tasksBefore(step, ends)
		if !(Options{}).hasWork(step) && !stopsAtShutdown(step) {
			continue
		}
		task := &Task{
			ID: taskID(step.Node.Name, step.Label()), Pos: step.Node.Pos, Server: step.Server(),
			Operation: step.Operation, After: slices.Clone(ends[i]),
		}
		if step.Operation != nil {
			task.Pos, task.Outputs = step.Operation.Pos, step.Operation.Outputs
		}
		l.add(task, step.Name == ir.OpStart, func(s *script) {
			if l.undeploy && step.Link == nil {
				s.line("rm -rf", joined(variable("tosca_state"), literal("/tasks/"+names().Resource(taskID(step.Node.Name, ir.OpStart)))).String())
			}
			if s.step(step, nil); stopsAtShutdown(step) {
				s.stop(step)
			}
		})
		ends[i] = []*Task{task}
	}
}

// stopsAtShutdown reports whether a start task also holds its node's stop. It
// cannot if that reads an output, which a later task may set.
func stopsAtShutdown(step *lifecycle.Step) bool {
	stop := stopOperation(step)
	return (Options{}).stops(step) && (stop == nil || !slices.ContainsFunc(stop.Inputs, func(input ir.Binding) bool { return ReadsOutput(input.Value) }))
}

func tasksBefore(step *lifecycle.Step, ends [][]*Task) []*Task {
	if len(step.Needs) == 1 {
		return ends[step.Needs[0].From.Index]
	}
	var before []*Task
	seen := map[*Task]bool{}
	for _, edge := range step.Needs {
		for _, task := range ends[edge.From.Index] {
			if !seen[task] {
				seen[task], before = true, append(before, task)
			}
		}
	}
	return before
}

// add writes a task. A repeated one runs again at each boot, which the agent would not have it do.
func (l *taskList) add(task *Task, repeated bool, write func(*script)) {
	s := l.script
	s.begin(task.Server)
	write(s)
	task.Undeploy = l.undeploy
	task.Script = s.finish("#!/bin/sh\n# Runs one step. Made by tosca-translate.\n", func(string) {
		if repeated {
			s.use("write", "service", "replay")
			s.line("tosca_replay", names().Resource(task.ID))
		}
		s.loadValues()
		s.embedFiles()
	})
	// Two package managers at once would fail on each other's locks.
	if previous := l.latest[task.Server]; previous != nil && !slices.Contains(task.After, previous) {
		task.After = append(task.After, previous)
	}
	l.latest[task.Server], l.tasks = task, append(l.tasks, task)
}

// embedFiles writes the commands that create the script's files.
func (s *script) embedFiles() {
	if len(s.files) == 0 {
		return
	}
	s.line("tosca_files=$tosca_state/" + filesFolder)
	s.line(`rm -rf "$tosca_files"`)
	for _, file := range s.files {
		if !file.Mode.IsDir() {
			s.use("put")
			s.line(file.put())
		}
	}
	s.stage()
}
