package lower

import (
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// defineOrderings honours the order of a custom deploy workflow, and reports
// whatever else a workflow does.
func (l *lowerer) defineOrderings() {
	for _, workflow := range l.src.Workflows {
		if workflow.Name != "deploy" {
			l.diags.Warnf(workflow.Pos, codes.Unsupported, "no target will run workflow %q", workflow.Name).
				WithRemedy("Only the order of a workflow named deploy is honoured.")
			continue
		}
		for _, other := range workflow.Other {
			l.diags.Lossf(other.Pos, codes.Unsupported, "the deploy workflow does more than order operations: %s", other.Message).
				WithRemedy("Move it into a create, configure or start operation.")
		}
		steps := make([]ir.Step, len(workflow.Calls))
		for i, call := range workflow.Calls {
			steps[i] = l.stepOf(call)
		}
		l.order(workflow, steps)
		l.reportUncalled(workflow, steps)
	}
}

// stepOf returns the step that a call is, or the zero Step.
func (l *lowerer) stepOf(call model.WorkflowCall) ir.Step {
	n := l.bySrc[call.Node]
	if n == nil {
		return ir.Step{}
	}
	operation := &model.Operation{Interface: call.Interface[strings.LastIndex(call.Interface, ".")+1:], Name: call.Operation}
	if definition := n.src.Type.Interfaces.Get(call.Interface); definition != nil {
		operation.InterfaceType = definition.Type
	}
	if name := lifecycleName(operation, false); deploys(name) {
		return ir.Step{Node: n.out, Operation: name}
	}
	l.diags.Lossf(call.Pos, codes.Unsupported, "the deploy workflow calls %s.%s of %q, which is no step of a deployment", call.Interface, call.Operation, n.name()).
		WithRemedy("Move it into a create, configure or start operation.")
	return ir.Step{}
}

// order adds the workflow's orderings, bridging the calls that were left out.
func (l *lowerer) order(workflow *model.Workflow, steps []ir.Step) {
	next := make([][]int, len(steps))
	for _, pair := range workflow.Order {
		next[pair[0]] = append(next[pair[0]], pair[1])
	}
	for first, before := range steps {
		if before.Node == nil {
			continue
		}
		seen := map[int]bool{}
		for pending := slices.Clone(next[first]); len(pending) > 0; pending = pending[1:] {
			i := pending[0]
			switch {
			case seen[i]:
			case steps[i].Node == nil:
				pending = append(pending, next[i]...)
			case steps[i] != before:
				l.out.Orderings = append(l.out.Orderings, ir.Ordering{Before: before, After: steps[i], Pos: workflow.Calls[i].Pos})
			}
			seen[i] = true
		}
	}
}

func (l *lowerer) reportUncalled(workflow *model.Workflow, steps []ir.Step) {
	called := make(map[ir.Step]bool, len(steps))
	for _, step := range steps {
		called[step] = true
	}
	for _, n := range l.nodes {
		for _, operation := range n.out.Operations {
			if deploys(operation.Name) && !called[ir.Step{Node: n.out, Operation: operation.Name}] {
				l.diags.Warnf(operation.Pos, codes.Unsupported, "the deploy workflow does not call %s of %q, but it will run all the same", operation.Name, n.name()).
					WithRelated(workflow.Pos, "the workflow")
			}
		}
	}
}
