package lifecycle

import (
	"cmp"
	"container/heap"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/ground/digraph"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
)

// sorted always takes the ready step with the lowest Index. The order of
// two steps then depends only on what they need, directly or not.
func sorted(steps []*Step) (*Graph, diag.List) {
	unmet := make([]int, len(steps))
	var ready readySteps
	for _, step := range steps {
		step.Needs = merged(step.Needs)
		for _, edge := range step.Needs {
			edge.From.Succs = append(edge.From.Succs, step)
		}
		if unmet[step.Index] = len(step.Needs); len(step.Needs) == 0 {
			heap.Push(&ready, step)
		}
	}
	order := make([]*Step, 0, len(steps))
	for len(ready) > 0 {
		step, _ := heap.Pop(&ready).(*Step)
		order = append(order, step)
		for _, next := range step.Succs {
			if unmet[next.Index]--; unmet[next.Index] == 0 {
				heap.Push(&ready, next)
			}
		}
	}
	if len(order) < len(steps) {
		return nil, reportCycles(steps, unmet)
	}
	for i, step := range order {
		step.Index = i
	}
	for _, step := range steps {
		slices.SortFunc(step.Needs, byOrigin)
		slices.SortFunc(step.Succs, byIndex)
	}
	return &Graph{Steps: order}, nil
}

func byIndex(a, b *Step) int { return cmp.Compare(a.Index, b.Index) }

func byOrigin(a, b Edge) int { return byIndex(a.From, b.From) }

// merged makes one edge of those that come from the same step.
func merged(edges []Edge) []Edge {
	slices.SortStableFunc(edges, byOrigin)
	kept := edges[:0]
	for _, edge := range edges {
		if len(kept) == 0 || kept[len(kept)-1].From != edge.From {
			kept = append(kept, edge)
			continue
		}
		last := &kept[len(kept)-1]
		last.Links = append(last.Links, edge.Links...)
		last.Output = last.Output || edge.Output
	}
	return kept
}

// reportCycles follows the first unmet need of each step that was never ready.
// Each such step has one, so every walk ends in a cycle.
func reportCycles(steps []*Step, unmet []int) (diags diag.List) {
	firstUnmet := func(step *Step) Edge {
		return step.Needs[slices.IndexFunc(step.Needs, func(e Edge) bool { return unmet[e.From.Index] > 0 })]
	}
	blocked := slices.DeleteFunc(slices.Clone(steps), func(step *Step) bool { return unmet[step.Index] == 0 })
	slices.SortFunc(blocked, byIndex)
	for cycle := range digraph.Cycles(blocked, func(step *Step) []*Step { return []*Step{firstUnmet(step).From} }) {
		var edges []Edge
		for _, step := range slices.Backward(cycle) {
			edges = append(edges, firstUnmet(step))
		}
		reportCycle(&diags, edges)
	}
	return diags
}

func reportCycle(diags *diag.List, cycle []Edge) {
	names := make([]string, 0, len(cycle)+1)
	blamed := cycle[0]
	for _, edge := range cycle {
		names = append(names, edge.From.String())
		// Links alone form no cycle, so an output or a workflow closed this one.
		if edge.Output || len(edge.Links) == 0 && edge.Pos != edge.From.Node.Pos {
			blamed = edge
		}
	}
	diags.Errorf(blamed.Pos, codes.Cycle, "these steps wait for each other: %s", strings.Join(append(names, names[0]), " -> ")).
		WithRemedy("Remove one of the requirements, workflow steps or uses of an operation's output that order them.")
}

type readySteps []*Step

func (r *readySteps) Len() int           { return len(*r) }
func (r *readySteps) Less(i, j int) bool { return (*r)[i].Index < (*r)[j].Index }
func (r *readySteps) Swap(i, j int)      { (*r)[i], (*r)[j] = (*r)[j], (*r)[i] }

func (r *readySteps) Push(x any) { *r = append(*r, x.(*Step)) }

func (r *readySteps) Pop() any {
	last := (*r)[len(*r)-1]
	*r = (*r)[:len(*r)-1]
	return last
}
