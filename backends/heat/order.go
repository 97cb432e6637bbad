package heat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/ground/digraph"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/yamlout"
)

// checkOrder reports resources of a template that wait for each other. The IR
// has no cycle, but a nested template waits as a whole, and user data is part
// of its server.
func (e *emitter) checkOrder(doc *document) {
	cycle := digraph.FindCycle(doc.resources, e.needs(doc))
	if cycle == nil {
		return
	}
	names := make([]string, len(cycle))
	remedy := "Pass one of the values as an input, or use `--software deployment`."
	for i, r := range cycle {
		names[i] = r.name
		if slices.ContainsFunc(e.documents, func(d *document) bool { return d.owner == r }) {
			e.cannotNest = fmt.Sprintf("as a nested stack, %s would wait for itself", names[i])
			remedy = "Heat creates a group as a whole. Give every group a count that is known and no triggers, so that each instance can be a separate resource."
		}
	}
	e.diags.Errorf(cycle[0].pos.Or(e.Pos), codes.Cycle, "in Heat these would wait for each other: %s -> %s",
		strings.Join(names, " -> "), names[0]).WithRemedy("%s", remedy)
}

// needs returns a function that gives the resources that one waits for.
func (e *emitter) needs(doc *document) func(*resource) []*resource {
	byName := make(map[string]*resource, len(doc.resources))
	for _, r := range doc.resources {
		if byName[r.name] != nil || doc.taken[r.name] {
			e.diags.Errorf(r.pos.Or(e.Pos), codes.DuplicateKey, "two parts of the template would both be named %q in Heat", r.name).
				WithRemedy("Rename the node or input.")
		}
		byName[r.name] = r
	}
	return func(r *resource) (needs []*resource) {
		need := func(name string) {
			if other := byName[name]; other != nil {
				needs = append(needs, other)
			}
		}
		for _, name := range r.dependsOn {
			need(name)
		}
		eachMap(r.properties, func(m *yamlout.Map) { need(referent(m)) })
		return needs
	}
}

// referent returns the resource that a call reads, or "".
func referent(m *yamlout.Map) string {
	function, args := asCall(m)
	if path, ok := args.(yamlout.List); ok && len(path) > 0 && function == "get_attr" {
		args = path[0]
	} else if function != "get_resource" {
		return ""
	}
	name, _ := args.(yamlout.String)
	return string(name)
}
