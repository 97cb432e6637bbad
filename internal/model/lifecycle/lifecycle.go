// Package lifecycle orders the work of a deployment: it is the directed graph
// of steps, such as "db:configure", that boot scripts, `graph` and `plan` share.
package lifecycle

import (
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Graph is one workflow.
type Graph struct {
	// Steps is sorted so that each step follows all that it needs. Names break
	// ties, so neither the order of the source nor a node that two steps do not
	// depend on decides which of them comes first.
	Steps []*Step
}

// Step is one operation of a node or link, whether or not a script implements it.
type Step struct {
	// Index is the step's place in [Graph.Steps].
	Index int
	// Node owns the step. For a link's step it is the link's source.
	Node *ir.Node
	Link *ir.Link
	// Name is one of the ir.Op constants.
	Name string
	// Operation is nil for a step without a script. A link's step has one.
	Operation *ir.Operation
	// Needs are the edges that end here, and Succs the steps that need this
	// one. Both are sorted by Index and without repeats.
	Needs []Edge
	Succs []*Step

	// suffix tells apart the steps of links that implement the same operation.
	suffix string
}

// Edge says that From must end before the step that holds the edge begins.
type Edge struct {
	From *Step
	// Links are those that ask for the edge. There are none for an edge that
	// only a node's own order, a workflow or an operation's output asks for.
	Links []*ir.Link
	// Output marks an edge that carries an operation's output.
	Output bool
	Pos    diag.Pos
}

// Label is the step's name within its node: the operation, followed by
// "/target" if several of the node's links implement it.
func (s *Step) Label() string { return s.Name + s.suffix }

// String returns "node:operation".
func (s *Step) String() string { return s.Node.Name + ":" + s.Label() }

// Server returns the server on which the step takes place, or nil.
func (s *Step) Server() *ir.Server {
	if s.Operation != nil {
		return s.Operation.Server
	}
	return s.Node.Server
}

// Group returns the innermost scale group that multiplies the step, or nil.
func (s *Step) Group() *ir.Group {
	if s.Link != nil && s.Operation.Server != s.Node.Server {
		return s.Operation.Server.Group
	}
	return s.Node.Group
}

// Deploy returns the steps that create t. Every node has create, configure and
// start, and a link's source is created after its target has started. The
// graph is nil if the steps form a cycle.
func Deploy(t *ir.Template) (*Graph, diag.List) {
	b := newBuilder(t, deployment)
	for _, node := range t.Nodes {
		for _, link := range node.Links {
			b.need(b.step(node, ir.OpCreate), b.step(link.Target, ir.OpStart), link)
		}
	}
	for _, ordering := range t.Orderings {
		before := b.step(ordering.Before.Node, ordering.Before.Operation)
		if after := b.step(ordering.After.Node, ordering.After.Operation); before != nil && after != nil && before != after {
			after.Needs = append(after.Needs, Edge{From: before, Pos: ordering.Pos})
		}
	}
	b.readOutputs()
	return sorted(b.steps)
}

// Undeploy returns the steps that remove t. Every node has stop and delete,
// and a link's target stops after its source is deleted. The graph is nil if
// the steps form a cycle.
func Undeploy(t *ir.Template) (*Graph, diag.List) {
	b := newBuilder(t, undeployment)
	for _, node := range t.Nodes {
		for _, link := range node.Links {
			for _, first := range b.firstSteps(link.Target) {
				b.need(first, b.step(node, ir.OpDelete), link)
			}
		}
	}
	b.readOutputs()
	return sorted(b.steps)
}
