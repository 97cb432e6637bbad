package heat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/internal/yamlout"
)

// checkOrder reports resources of a template that wait for each other. The IR
// has no cycle, but a nested template waits as a whole, and user data is part
// of its server.
func (e *emitter) checkOrder(doc *document) {
	cycle := findCycle(e.needs(doc))
	if cycle == nil {
		return
	}
	names := make([]string, len(cycle))
	remedy := "Pass one of the values as an input, or use `--software deployment`."
	for i, n := range cycle {
		names[i] = doc.resources[n].name
		if slices.ContainsFunc(e.documents, func(d *document) bool { return d.owner == doc.resources[n] }) {
			e.cannotNest = fmt.Sprintf("as a nested stack, %s would wait for itself", names[i])
			remedy = "Heat creates a group as a whole. Give every group a count that is known and no triggers, so that instances can be written out."
		}
	}
	e.diags.Errorf(doc.resources[cycle[0]].pos.Or(e.Pos), codes.Cycle, "in Heat these would wait for each other: %s -> %s",
		strings.Join(names, " -> "), names[0]).WithRemedy("%s", remedy)
}

// needs returns, for each resource, the numbers of those that it waits for.
func (e *emitter) needs(doc *document) [][]int {
	numbers := make(map[string]int, len(doc.resources))
	for i, r := range doc.resources {
		if _, repeated := numbers[r.name]; repeated || doc.taken[r.name] {
			e.diags.Errorf(r.pos.Or(e.Pos), codes.DuplicateKey, "two parts of the template would both be named %q in Heat", r.name).
				WithRemedy("Rename the node or input.")
		}
		numbers[r.name] = i
	}
	needs := make([][]int, len(doc.resources))
	for i, r := range doc.resources {
		need := func(name string) {
			if n, ok := numbers[name]; ok {
				needs[i] = append(needs[i], n)
			}
		}
		for _, name := range r.dependsOn {
			need(name)
		}
		eachMap(r.properties, func(m *yamlout.Map) { need(referent(m)) })
	}
	return needs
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

// findCycle returns the vertices of one cycle, or nil.
func findCycle(edges [][]int) []int {
	const (
		unseen = iota
		onPath
		done
	)
	state, next := make([]uint8, len(edges)), make([]int, len(edges))
	var path []int
	for start := range edges {
		for path = append(path, start); len(path) > 0; {
			v := path[len(path)-1]
			if next[v] == len(edges[v]) {
				state[v], path = done, path[:len(path)-1]
				continue
			}
			state[v] = onPath
			w := edges[v][next[v]]
			next[v]++
			switch state[w] {
			case onPath:
				return path[slices.Index(path, w):]
			case unseen:
				path = append(path, w)
			}
		}
	}
	return nil
}
