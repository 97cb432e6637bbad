package topology

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// knots returns the strongly connected components of a graph that hold a
// cycle. It is Tarjan's algorithm with its own stack, for long chains.
func knots[V comparable](vertices []V, next func(V) []V) [][]V {
	type visit struct {
		vertex      V
		pending     []V
		number, low int
	}
	const closed = -1
	var found [][]V
	var open []V
	// numbers holds each open vertex's place in open, counting from 1.
	numbers := make(map[V]int, len(vertices))
	path := []visit{{pending: vertices}}
	for {
		top := &path[len(path)-1]
		if len(top.pending) > 0 {
			v := top.pending[0]
			top.pending = top.pending[1:]
			if number := numbers[v]; number == 0 {
				open = append(open, v)
				numbers[v] = len(open)
				path = append(path, visit{v, next(v), len(open), len(open) + 1})
			} else if number != closed {
				top.low = min(top.low, number)
			}
			continue
		}
		if len(path) == 1 {
			return found
		}
		path = path[:len(path)-1]
		if top.low < top.number {
			path[len(path)-1].low = min(path[len(path)-1].low, top.low)
			continue
		}
		component := open[top.number-1:]
		if top.low == top.number {
			found = append(found, slices.Clone(component))
		}
		for _, v := range component {
			numbers[v] = closed
		}
		open = open[:top.number-1]
	}
}

// cycleIn returns one cycle of a component that knots found.
func cycleIn[V comparable](component []V, next func(V) []V) []V {
	places := make(map[V]int, len(component))
	for _, v := range component {
		places[v] = -1
	}
	inside := func(v V) bool { _, ok := places[v]; return ok }
	var path []V
	v := component[0]
	for places[v] < 0 {
		places[v] = len(path)
		path = append(path, v)
		following := next(v)
		v = following[slices.IndexFunc(following, inside)]
	}
	return path[places[v]:]
}

// dropImpliedCycles takes back each implied relationship that closes a cycle:
// the author cannot have meant it.
func (t *template) dropImpliedCycles() {
	var sources []*node
	for _, n := range t.nodes.All() {
		if slices.ContainsFunc(n.relationships, func(rel *relationship) bool { return rel.implied && rel.to != nil }) {
			sources = append(sources, n)
		}
	}
	for _, component := range knots(sources, (*node).targets) {
		inside := setOf(component)
		for _, n := range component {
			for _, rel := range n.relationships {
				if rel.implied && inside[rel.to] {
					rel.to, rel.Capability = nil, nil
				}
			}
		}
	}
}

func (n *node) targets() []*node {
	var targets []*node
	for _, rel := range n.relationships {
		if rel.to != nil {
			targets = append(targets, rel.to)
		}
	}
	return targets
}

// checkDependencies reports the nodes that wait for each other. TOSCA lets
// relationships of the source's own types form a cycle, as between peers, but
// a translation orders its nodes by all of them.
func (b *builder) checkDependencies(nodes []*model.Node) {
	ordering := func(rel *model.Relationship) bool {
		return isNormative(rel.Type) || rel.Name == "dependency" || rel.Target == rel.Source.Host
	}
	if reportCycles(nodes, ordering, b.diags.Errorf) != nil || !b.options.Translate {
		return
	}
	for _, component := range reportCycles(nodes, func(*model.Relationship) bool { return true }, b.diags.Lossf) {
		inside := setOf(component)
		for _, n := range component {
			n.Relationships = slices.DeleteFunc(n.Relationships, func(rel *model.Relationship) bool { return inside[rel.Target] && !ordering(rel) })
		}
	}
}

type reporter func(diag.Pos, diag.Code, string, ...any) *diag.Diagnostic

// reportCycles reports one cycle of each knot that some relationships tie, and returns the knots.
func reportCycles(nodes []*model.Node, counts func(*model.Relationship) bool, report reporter) [][]*model.Node {
	next := func(n *model.Node) []*model.Node {
		var targets []*model.Node
		for _, rel := range n.Relationships {
			if rel.Target != nil && counts(rel) {
				targets = append(targets, rel.Target)
			}
		}
		return targets
	}
	components := knots(nodes, next)
	for _, component := range components {
		cycle := cycleIn(component, next)
		names := make([]string, len(cycle))
		for i, n := range cycle {
			names[i] = n.Name
		}
		first := slices.IndexFunc(cycle[0].Relationships, func(rel *model.Relationship) bool { return rel.Target == cycle[1%len(cycle)] })
		report(cycle[0].Relationships[first].Pos, codes.Cycle, "nodes depend on each other: %s", printCycle(names)).
			WithRemedy("Remove one of the requirements. A node can read another's address without requiring it.")
	}
	return components
}

func setOf[V comparable](items []V) map[V]bool {
	set := make(map[V]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
