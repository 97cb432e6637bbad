package lifecycle

import (
	"cmp"
	"container/heap"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
)

// sorted always takes the ready step that comes first in steps. The order of
// two steps then depends only on what they need, directly or not.
func sorted(steps []*Step) (*Graph, diag.List) {
	for i, step := range steps {
		step.Index = i
	}
	unmet := make([]int, len(steps))
	var ready readySteps
	for i, step := range steps {
		step.Needs = merged(step.Needs)
		for _, edge := range step.Needs {
			edge.From.Succs = append(edge.From.Succs, step)
		}
		if unmet[i] = len(step.Needs); unmet[i] == 0 {
			ready = append(ready, step)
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
	for _, step := range order {
		slices.SortFunc(step.Needs, byOrigin)
		slices.SortFunc(step.Succs, func(a, b *Step) int { return cmp.Compare(a.Index, b.Index) })
	}
	return &Graph{Steps: order}, nil
}

func byOrigin(a, b Edge) int { return cmp.Compare(a.From.Index, b.From.Index) }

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

// reportCycles walks back from each step that was never ready. Each such step
// needs another, so a walk ends in a cycle: its own, or one already reported.
func reportCycles(steps []*Step, unmet []int) diag.List {
	var diags diag.List
	walkOf := make([]int, len(steps))
	for i, step := range steps {
		var path []Edge
		for unmet[step.Index] > 0 && walkOf[step.Index] == 0 {
			walkOf[step.Index] = i + 1
			edge := step.Needs[slices.IndexFunc(step.Needs, func(e Edge) bool { return unmet[e.From.Index] > 0 })]
			path, step = append(path, edge), edge.From
		}
		if walkOf[step.Index] == i+1 {
			if again := slices.IndexFunc(path, func(e Edge) bool { return e.From == step }); again < len(path)-1 {
				path = path[again+1:]
			}
			reportCycle(&diags, path)
		}
	}
	return diags
}

// reportCycle takes the edges of a cycle, last first.
func reportCycle(diags *diag.List, cycle []Edge) {
	slices.Reverse(cycle)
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

func (r *readySteps) Push(x any) {
	step, _ := x.(*Step)
	*r = append(*r, step)
}

func (r *readySteps) Pop() any {
	last := (*r)[len(*r)-1]
	*r = (*r)[:len(*r)-1]
	return last
}
