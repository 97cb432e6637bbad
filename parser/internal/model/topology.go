package model

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/model/yamltree"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Topology is a service template, ready for lowering: substitutions are
// flattened into it, requirements are matched, and no value holds a [Call].
// What only lowering can resolve is left as the placeholders of this package.
type Topology struct {
	Document    *Document
	Description string
	Pos         diag.Pos
	Inputs      []*ir.Input
	Outputs     []*ir.Output
	Nodes       []*Node
	Groups      []*Group
	Policies    []*Policy
	Workflows   []*Workflow
	Renames     []ir.Rename
	// Evaluate reads a value from outside the source (the site file), with
	// TOSCA 2.0's function syntax, as if self had been assigned it.
	Evaluate func(self *Node, value *yamltree.Node, diags *diag.List) ir.Expr
	// Secrets are the places of the secrets that the source spells out.
	Secrets []diag.Pos
	// ClusterSecret is the value given for [ClusterSecretInput], or nil.
	ClusterSecret *ir.String
	// Undeclared are the given values that no input has taken yet.
	Undeclared []Undeclared
}

// ClusterSecretInput is added by lowering, for [ir.Host.Secret]. It takes a
// value as a declared input does, so that one can come from a file.
const ClusterSecretInput = "cluster_ssh_secret"

// HideSecrets keeps diagnostics from quoting a line that holds a secret.
func (t *Topology) HideSecrets(diags diag.List) {
	lines := collect.SetBy(t.Secrets, func(pos diag.Pos) diag.Pos { return diag.Pos{File: pos.File, Line: pos.Line} })
	for _, d := range diags {
		d.HideSource = d.HideSource || lines[diag.Pos{File: d.Pos.File, Line: d.Pos.Line}]
	}
}

// Value is a property or attribute that has a value: assigned, or by default.
type Value struct {
	Name string
	// Pos is the key of the assignment, or else the definition.
	Pos  diag.Pos
	Expr ir.Expr
	// Definition is nil for a value that no type declares.
	Definition *Property
	// Assigned is false for a type's default.
	Assigned bool
	// Used is set once a function or lowering has read the value. What is
	// assigned and never used is reported.
	Used bool
	// ReadPaths lead to the fields that functions read of an assigned value, where that does not make it Used.
	ReadPaths [][]string
	// Readers are the other nodes whose functions read it. A relationship counts as its source.
	// They are listed by the node that they read it of, since nodes share a default.
	Readers map[*Node][]*Node
}

// IsRead reports whether anything has read the value or a part of it.
func (v *Value) IsRead() bool { return v.Used || len(v.ReadPaths) > 0 }

// Values are properties or attributes by name.
type Values = Table[*Value]

// SoftwareTypes are those of which a node is something to run, not data.
var SoftwareTypes = [...]string{
	"tosca.nodes.SoftwareComponent", "tosca.nodes.Database", "tosca.nodes.WebApplication", "tosca.nodes.Container.Application",
}

// Node is a node template.
type Node struct {
	// Name is qualified ("web.server") for a node that came by substitution.
	// It is the name that the node is deployed under. SourceName is set where the source has another.
	Name, SourceName string
	Description      string
	Pos              diag.Pos
	Document         *Document
	Type             *Type
	// Metadata is as written, or nil.
	Metadata   *yamltree.Node
	Directives []string
	// Synthesized marks a server that stands for a node filter, and that the author cannot edit.
	Synthesized bool
	// Scripted marks a node that had scripts, which are reported or replaced and no longer in Operations.
	Scripted bool
	// Count is 2.0's count or 1.3's instance_count, or nil. Min and Max are
	// 1.3's occurrences, or nil.
	Count, Min, Max        ir.Expr
	Properties, Attributes Values
	// Capabilities holds only those that the template assigns or that a
	// relationship or function reaches. Use [Node.Capability] to get any.
	Capabilities Table[*Capability]
	// Relationships are the outgoing ones, in the order of the requirements.
	Relationships []*Relationship
	// Host is the target of the hosted-on relationship, or nil.
	Host *Node
	// Operations are those with an implementation or with assigned inputs.
	Operations []*Operation
	// Artifacts are the template's and its type's, with their values evaluated.
	Artifacts Table[*Artifact]
	// AttributeNames maps a dialect's names of attributes to those that lowering knows.
	AttributeNames map[string]string
	// Existing is set by a dialect for a router, port, public address or firewall that is not to be created.
	Existing *Existing
	// Rules are those that a dialect gives a firewall or a port.
	Rules []Rule
	// LimitsEgress has a firewall let out only what its rules allow. A port does so as soon as it has an outgoing rule.
	LimitsEgress bool
	// HostName is set by a dialect for each server that the others know by name. It may hold
	// [HostNumber], and empty text stands for [DefaultHostName].
	HostName ir.Expr
	// Machine is what a dialect adds to a server, or nil.
	Machine *Machine
	// StandIn is set for an abstract node with a count. It is one of the nodes
	// that replace it, whose instances have the same indices.
	StandIn *Node
	// NewCapability builds a capability that has only its defaults, evaluated.
	NewCapability func(*Node, *CapabilityDefinition) *Capability
}

// HostNumber stands for the number of an instance among those of all servers.
const HostNumber = "#N#"

// DefaultHostName is that of a server to which the source gives none.
const DefaultHostName = "vnode-" + HostNumber

// Capability returns the node's capability of that name, or nil if its type has none.
func (n *Node) Capability(name string) *Capability {
	if capability := n.Capabilities.Get(name); capability != nil {
		return capability
	}
	definition := n.Type.Capabilities.Get(name)
	if definition == nil {
		return nil
	}
	capability := n.NewCapability(n, definition)
	n.Capabilities.Set(name, capability)
	return capability
}

// Capability is a capability of one node.
type Capability struct {
	Definition *CapabilityDefinition
	// Pos is the assignment, or else the node.
	Pos                    diag.Pos
	Node                   *Node
	Properties, Attributes Values
}

// Relationship is a requirement that has been assigned or matched.
type Relationship struct {
	// Name is the requirement's.
	Name string
	Pos  diag.Pos
	// Type is nil only where no definition or assignment names one.
	Type   *Type
	Source *Node
	// Target is nil for an assigned requirement that no node of the template
	// meets. That is valid TOSCA, and for lowering to report.
	Target *Node
	// Capability is the target's that was matched, or nil.
	Capability *Capability
	// TargetIndex selects one instance of Target (`node: [server, 0]`), or is nil.
	TargetIndex            ir.Expr
	Properties, Attributes Values
	Operations             []*Operation
}

// Operation is an operation of one node or relationship, ready to run.
type Operation struct {
	// Interface is the interface's name in the template; InterfaceType may be nil.
	Interface     string
	InterfaceType *Type
	Name          string
	Pos           diag.Pos
	// Notification marks one that the outside calls.
	Notification bool
	// Implementation may be nil. Its artifacts have had names resolved to the
	// node's own *Artifact, and their values evaluated. Nodes may share it, so a dialect changes a copy.
	Implementation *Implementation
	// Inputs are the interface's and the operation's that have a value.
	Inputs []ir.Binding
	// Playbook is set by a dialect. Lowering adds the roles and collections that are artifacts.
	Playbook *ir.Playbook
}

// Group is a named set of nodes.
type Group struct {
	// Name and SourceName are as in [Node].
	Name, SourceName string
	Pos              diag.Pos
	Type             *Type
	Properties       Values
	Members          []*Node
	// Groups are members that are themselves groups.
	Groups     []*Group
	Operations []*Operation
}

// Members returns the nodes, and those of the groups and of the groups in them, each once.
func Members(nodes []*Node, groups []*Group) []*Node {
	var all []*Node
	seen := map[any]bool{}
	add := func(nodes []*Node) {
		for _, n := range nodes {
			if !seen[n] {
				all, seen[n] = append(all, n), true
			}
		}
	}
	add(nodes)
	for pending := slices.Clone(groups); len(pending) > 0; pending = pending[1:] {
		if group := pending[0]; !seen[group] {
			seen[group] = true
			add(group.Members)
			pending = append(pending, group.Groups...)
		}
	}
	return all
}

// Policy is a rule that applies to nodes and groups.
type Policy struct {
	// Name and SourceName are as in [Node].
	Name, SourceName string
	Pos              diag.Pos
	Type             *Type
	Properties       Values
	Nodes            []*Node
	Groups           []*Group
	// Triggers holds each trigger's body as data, by name: real files agree on
	// little of its grammar.
	Triggers Values
}

// Workflow is an imperative workflow, reduced to what a translation can honour.
type Workflow struct {
	Name string
	Pos  diag.Pos
	// Scope starts the names of its template's nodes: "" or, in a template that replaces a node, "NODE.".
	Scope string
	// Calls are the operations that its steps call.
	Calls []WorkflowCall
	// Order holds pairs of indices into Calls: the first ends before the second begins.
	Order [][2]int
	// Other is everything in it that does more than order operations.
	Other []diag.Related
}

// WorkflowCall is one call of an operation in a workflow. One without a Node
// calls nothing: it is a point at which orderings meet.
type WorkflowCall struct {
	Pos                  diag.Pos
	Node                 *Node
	Interface, Operation string
	// Delegated marks a call of the node's own lifecycle, which runs its relationships' operations too.
	Delegated bool
}
