package site

import (
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/yamltree"
)

// Node replaces a node's operations, and those of its relationships, by what
// they would compute.
type Node struct {
	Name string
	Pos  diag.Pos
	// Attributes is a map whose values may call TOSCA's functions, or nil.
	Attributes *yamltree.Node
}

// Node returns the entry for a node's name, or nil. It searches linearly.
func (s *Site) Node(name string) *Node {
	for _, node := range s.Nodes {
		if node.Name == name {
			return node
		}
	}
	return nil
}

func (r *reader) nodes(n *yamltree.Node) []*Node {
	var nodes []*Node
	for _, entry := range r.entries(n, "nodes") {
		node := &Node{Name: entry.Key.Text, Pos: entry.Key.Pos}
		r.fields(entry.Value, "a node's entry", fields{
			"attributes": func(n *yamltree.Node) { node.Attributes = r.rawMap(n, "attributes") },
		})
		nodes = append(nodes, node)
	}
	return nodes
}
