package module

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/ground/digraph"
)

// searchBudget bounds the search for a path between two blocks, to keep long
// chains linear. A depends_on that a longer path implies stays, and does no harm.
const searchBudget = 64

// Order removes each depends_on that a reference or another depends_on implies.
// If the blocks depend on each other in a cycle, it returns that cycle.
func (m *Module) Order() (cycle []*Block) {
	nodes := make([]node, len(m.Blocks))
	for i, block := range m.Blocks {
		nodes[i].block, block.node = block, &nodes[i]
	}
	var scratch []*node
	for i := range nodes {
		scratch = nodes[i].link(scratch[:0])
	}
	roots := collect.Map(m.Blocks, func(b *Block) *node { return b.node })
	if found := digraph.FindCycle(roots, func(n *node) []*node { return n.needs }); found != nil {
		return collect.Map(found, func(n *node) *Block { return n.block })
	}
	for i := range nodes {
		scratch = nodes[i].trim(scratch[:0])
	}
	return nil
}

type node struct {
	block *Block
	// needs holds the referenced blocks, then from explicit on those of depends_on.
	needs    []*node
	explicit int
	// impliedFor is the last node that was found to wait for this one anyway.
	impliedFor *node
}

// link finds what the block needs. It returns its scratch space for the next call.
func (n *node) link(needs []*node) []*node {
	add := func(other *Block) {
		// A variable's validation refers to the variable itself.
		if other.node != nil && other.Kind != Variable {
			needs = append(needs, other.node)
		}
	}
	References(n.block.Value, add)
	n.block.references(add)
	n.explicit = len(needs)
	for _, other := range n.block.DependsOn {
		add(other)
	}
	n.needs = slices.Clone(needs)
	return needs
}

func (b *Body) references(visit func(*Block)) {
	for _, it := range b.items {
		if it.body != nil {
			it.body.references(visit)
		} else {
			References(it.value, visit)
		}
	}
}

// trim searches breadth first. It returns its queue for the next call.
func (n *node) trim(queue []*node) []*node {
	if n.explicit == len(n.needs) {
		return queue
	}
	for _, referenced := range n.needs[:n.explicit] {
		referenced.impliedFor = n
	}
	queue = append(queue, n.needs...)
	for i, budget := 0, searchBudget+len(queue); i < len(queue) && budget > 0; i++ {
		for _, further := range queue[i].needs[:min(budget, len(queue[i].needs))] {
			budget--
			if further.impliedFor != n {
				further.impliedFor = n
				queue = append(queue, further)
			}
		}
	}
	n.block.DependsOn = n.block.DependsOn[:0]
	for _, need := range n.needs[n.explicit:] {
		if need.impliedFor != n {
			need.impliedFor = n
			n.block.DependsOn = append(n.block.DependsOn, need.block)
		}
	}
	return queue
}
