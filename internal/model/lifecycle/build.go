package lifecycle

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/ir"
)

// A workflow is the steps that every node has, and the places of a link's.
type workflow struct {
	own    []string
	places []insertionPoint
}

// An insertionPoint puts a link's operation between two steps of one of its ends.
type insertionPoint struct {
	operation     string
	atTarget      bool
	after, before string
}

// The places follow the Configure interface (TOSCA 1.3, 5.8.5).
var (
	deployment = workflow{
		own: []string{ir.OpCreate, ir.OpConfigure, ir.OpStart},
		places: []insertionPoint{
			{ir.OpPreConfigureSource, false, ir.OpCreate, ir.OpConfigure},
			{ir.OpPreConfigureTarget, true, ir.OpCreate, ir.OpConfigure},
			{ir.OpPostConfigureSource, false, ir.OpConfigure, ir.OpStart},
			{ir.OpPostConfigureTarget, true, ir.OpConfigure, ir.OpStart},
			{ir.OpAddTarget, false, ir.OpStart, ""},
			{ir.OpAddSource, false, ir.OpStart, ""},
		},
	}
	undeployment = workflow{
		own: []string{ir.OpStop, ir.OpDelete},
		places: []insertionPoint{
			{ir.OpRemoveSource, false, "", ir.OpStop},
			{ir.OpRemoveTarget, false, "", ir.OpStop},
		},
	}
)

type builder struct {
	workflow
	steps  []*Step
	byNode map[*ir.Node][]*Step
}

func newBuilder(t *ir.Template, w workflow) *builder {
	b := &builder{workflow: w, byNode: make(map[*ir.Node][]*Step, len(t.Nodes))}
	b.steps = make([]*Step, 0, len(t.Nodes)*len(w.own))
	for _, node := range t.Nodes {
		first := len(b.steps)
		b.addOwnSteps(node)
		b.addLinkSteps(node)
		b.byNode[node] = b.steps[first:len(b.steps):len(b.steps)]
	}
	for _, step := range b.steps {
		if step.Link != nil {
			b.place(step)
		}
	}
	// Until the steps are sorted, their indexes are the order that breaks ties.
	index := 0
	for _, node := range slices.SortedFunc(slices.Values(t.Nodes), func(x, y *ir.Node) int { return strings.Compare(x.Name, y.Name) }) {
		for _, step := range b.byNode[node] {
			step.Index = index
			index++
		}
	}
	return b
}

func (b *builder) addOwnSteps(node *ir.Node) {
	steps := make([]Step, len(b.own))
	for i, name := range b.own {
		steps[i] = Step{Node: node, Name: name, Operation: named(node.Operations, name)}
		if i > 0 {
			b.need(&steps[i], &steps[i-1], nil)
		}
		b.steps = append(b.steps, &steps[i])
	}
}

func (b *builder) addLinkSteps(node *ir.Node) {
	for _, place := range b.places {
		first := len(b.steps)
		for _, link := range node.Links {
			if operation := named(link.Operations, place.operation); operation != nil {
				b.steps = append(b.steps, &Step{Node: node, Link: link, Name: operation.Name, Operation: operation})
			}
		}
		if alike := b.steps[first:]; len(alike) > 1 {
			disambiguate(alike)
		}
	}
}

func disambiguate(steps []*Step) {
	slices.SortStableFunc(steps, func(x, y *Step) int {
		return cmp.Or(cmp.Compare(x.Link.Target.Name, y.Link.Target.Name), cmp.Compare(x.Link.Name, y.Link.Name))
	})
	repeat := 0
	for i, step := range steps {
		step.suffix = "/" + step.Link.Target.Name
		if i == 0 || steps[i-1].Link.Target != step.Link.Target {
			repeat = 1
			continue
		}
		repeat++
		step.suffix += "/" + strconv.Itoa(repeat)
	}
}

func named(operations []*ir.Operation, name string) *ir.Operation {
	return collect.First(operations, func(operation *ir.Operation) bool { return operation.Name == name })
}

func (b *builder) place(step *Step) {
	place := collect.First(b.places, func(p insertionPoint) bool { return p.operation == step.Name })
	end := step.Link.Source
	if place.atTarget {
		end = step.Link.Target
	}
	b.need(step, b.step(end, place.after), step.Link)
	b.need(b.step(end, place.before), step, step.Link)
}

// step returns one of a node's own steps, or nil if the workflow has no such.
func (b *builder) step(node *ir.Node, name string) *Step {
	i, steps := slices.Index(b.own, name), b.byNode[node]
	if i < 0 || steps == nil {
		return nil
	}
	return steps[i]
}

// firstSteps returns the steps with which a node's undeployment begins.
func (b *builder) firstSteps(node *ir.Node) []*Step {
	steps := b.byNode[node]
	if len(steps) > len(b.own) {
		return steps[len(b.own):]
	}
	return steps[:min(1, len(steps))]
}

func (b *builder) need(step, first *Step, link *ir.Link) {
	if step == nil || first == nil {
		return
	}
	edge := Edge{From: first, Pos: step.Node.Pos}
	if link != nil {
		edge.Links, edge.Pos = []*ir.Link{link}, link.Pos
	}
	step.Needs = append(step.Needs, edge)
}

// readOutputs puts each step after those whose outputs it reads.
func (b *builder) readOutputs() {
	writers := map[*ir.Operation]*Step{}
	for _, step := range b.steps {
		if step.Operation != nil && len(step.Operation.Outputs) > 0 {
			writers[step.Operation] = step
		}
	}
	if len(writers) == 0 {
		return
	}
	for _, step := range b.steps {
		for _, value := range step.reads() {
			for output := range ir.PartsOf[*ir.OperationOutput](value) {
				if writers[output.Operation] != nil {
					step.Needs = append(step.Needs, Edge{From: writers[output.Operation], Output: true, Pos: output.Pos.Or(step.Node.Pos)})
				}
			}
		}
	}
}

// Files returns the files that the step puts on its server, or in its container.
func (s *Step) Files() []ir.DeployedFile {
	if s.Name != ir.OpCreate {
		return nil
	}
	return s.Node.Files
}

// Container returns the container that the step starts, or nil.
func (s *Step) Container() *ir.Container {
	if s.Name != ir.OpStart {
		return nil
	}
	return s.Node.Container()
}

func (s *Step) reads() []ir.Expr {
	var values []ir.Expr
	if s.Operation != nil {
		for _, input := range s.Operation.Inputs {
			values = append(values, input.Value)
		}
	}
	for _, file := range s.Files() {
		values = append(values, file.Path)
	}
	if container := s.Container(); container != nil {
		values = append(values, container.Values()...)
	}
	return values
}
