package heat

import (
	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/yamlout"
)

// emitTasks makes a software deployment of each step. Heat deletes in the
// reverse order of creation, so the order of undeploying is written backwards.
func (e *emitter) emitTasks() {
	type place struct {
		task  *boot.Task
		scope *scope
	}
	made := make(map[place]*resource, len(e.tasks))
	for _, task := range e.tasks {
		for _, s := range e.scopes[task.Server.Group] {
			made[place{task, s}] = s.deployment(task)
		}
	}
	for _, task := range e.tasks {
		for _, before := range task.After {
			waiter, awaited := task, before
			if task.Undeploy {
				waiter, awaited = before, task
			}
			for _, s := range e.scopes[waiter.Server.Group] {
				s.after(made[place{waiter, s}], awaited.Server.Group, label{id: awaited.ID})
			}
		}
	}
}

func (s *scope) deployment(task *boot.Task) *resource {
	values := yamlout.NewMap()
	var inputs, outputs yamlout.List
	for _, value := range task.Values {
		inputs = append(inputs, yamlout.Pair("name", yamlout.String(value.Name)))
		values.Add(value.Name, s.text(value.Expr))
	}
	for _, name := range task.Outputs {
		outputs = append(outputs, yamlout.Pair("name", yamlout.String(name)))
	}
	s.doc.scriptBytes += len(task.Text)
	config := s.add(label{task.ID, []string{"config"}}, task.Pos, "OS::Heat::SoftwareConfig",
		yamlout.Pair("group", yamlout.String("script")).
			AddNonEmpty("inputs", inputs).
			AddNonEmpty("outputs", outputs).
			Add("config", yamlout.String(task.Text)))
	properties := yamlout.Pair("config", getResource(config.name)).Add("server", s.id(task.Server))
	if task.Undeploy {
		properties.Add("actions", yamlout.Flow(yamlout.Strings("DELETE")))
	}
	deployment := s.add(label{id: task.ID}, task.Pos, "OS::Heat::SoftwareDeployment", properties.AddNonEmpty("input_values", dataMap(values)))
	s.afterAttachments(deployment, task.Server)
	return deployment
}
