package topology

import (
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/ground/suggest"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/yamltree"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
	"github.com/tosca-translate/tosca-translate/parser/internal/types"
	"github.com/tosca-translate/tosca-translate/parser/internal/values"
)

// node is a node template while it is being built.
type node struct {
	model.Node
	template *template
	body     *yamltree.Node
	// filter is the node_filter in body, or nil.
	filter *yamltree.Node
	// counted says that the template itself asks for several instances.
	counted bool

	relationships []*relationship
	incoming      []*relationship
	operations    []operation
	interfaces    model.Table[*model.Interface]
	// written holds the operation outputs that are mapped to its attributes.
	written map[attributeKey][]*model.OutputRef
	// hosts remembers, for each name, the nearest node below that has it.
	hosts map[hostKey]*node

	substitution progress
	// inner is the template that replaces the node, or nil.
	inner *template
	// alias is the node of an enclosing template that this one stands for, or nil.
	alias *node
	// renamedAt is the metadata that gives it a SourceName.
	renamedAt diag.Pos
}

func (t *template) declareNodes() {
	if t.r.Is20() && t.tree.IsMap() && t.tree.Get("node_templates") == nil {
		t.r.Require(t.tree, t.tree.Pos, "a service template", "node_templates")
	}
	entries := t.section("node_templates")
	copies := copier{template: t, entries: entries}
	deployed := t.readDeployedNames(entries, "nodes")
	t.nodes.Grow(len(entries))
	for _, entry := range entries {
		t.r.Fields(entry.Value, "a node template", "type", "description", "metadata", "directives", "properties", "attributes",
			"requirements", "capabilities", "interfaces", "artifacts", "node_filter", "copy", "count", "occurrences", "instance_count")
		body := copies.resolve(entry.Value)
		nodeType := t.typeOf(model.NodeType, entry, body, "a node template")
		for _, placed := range t.oneForEachHost(yamltree.Entry{Key: entry.Key, Value: body}, nodeType) {
			n := t.newNode(placed.Key, nodeType, placed.Value)
			name, pos := deployed.of(entry.Key.Text), deployed.pos(entry.Key.Text)
			if host, isCopy := strings.CutPrefix(placed.Key.Text, entry.Key.Text+"."); isCopy {
				name, pos = name+"."+deployed.of(host), pos.Or(deployed.pos(host))
			}
			n.rename(name, placed.Key.Text, pos)
			t.nodes.Set(placed.Key.Text, n)
			n.read()
		}
	}
}

func (t *template) newNode(key *yamltree.Node, nodeType *model.Type, body *yamltree.Node) *node {
	n := &node{template: t, body: body, filter: body.Get("node_filter")}
	n.counted = body.Get("count") != nil || body.Get("instance_count") != nil || body.Get("occurrences") != nil
	n.Name, n.Pos, n.Document, n.Type = t.qualify(key.Text), key.Pos, t.r.Document, nodeType
	n.NewCapability = n.defaultCapability
	t.builder.nodes[&n.Node] = n
	return n
}

func (n *node) read() {
	t, r := n.template, n.template.r
	n.Description, n.Metadata = r.Description(n.body), n.body.Get("metadata")
	r.Metadata(n.body)
	for _, directive := range r.List(n.body.Get("directives"), "directives") {
		n.addDirective(directive)
	}
	if !n.filter.IsNull() && len(n.Directives) == 0 && !n.Type.Is(computeType) {
		n.Directives = []string{"select"}
	}
	t.assignValues(entity{node: n}, n.body)
	n.readCapabilities()
	n.readArtifacts()
	n.interfaces = t.assignInterfaces(n.Type, n.Type.Interfaces, n.body)
	n.operations = operationsOf(&n.interfaces)
}

func (n *node) addDirective(written *yamltree.Node) {
	r, known := n.template.r, []string{"create", "select", "substitute"}
	directive := r.Text(written, "a directive")
	switch directive {
	case "selectable": // The names before 1.3.
		directive = "select"
	case "substitutable":
		directive = "substitute"
	}
	if directive != "" && !slices.Contains(known, directive) {
		r.Loose(written.Pos, suggest.Remedy(directive, known, "Write create, select or substitute."), "the directive %q is not known, and is ignored", directive)
	}
	n.Directives = append(n.Directives, directive)
}

// selected reports whether the node stands for one that exists already.
func (n *node) selected() bool { return slices.Contains(n.Directives, "select") }

// abstract reports whether the node asks to be replaced by a template.
func (n *node) abstract() bool { return slices.Contains(n.Directives, "substitute") }

func (n *node) readCapabilities() {
	t := n.template
	for _, entry := range t.r.Map(n.body.Get("capabilities"), "capabilities") {
		definition := n.Type.Capabilities.Get(entry.Key.Text)
		if definition == nil {
			n.reportUnknown("capability", entry.Key, n.Type.Capabilities.Names())
			continue
		}
		entry.Value = t.withPropertiesKey(entry.Value, definition)
		t.r.Element(entry.Value, "a capability assignment", "properties", "attributes", "occurrences", "directives")
		t.r.Occurrences(entry.Value.Get("occurrences"), "occurrences")
		t.checkReach(entry.Value.Get("directives"))
		capability := &model.Capability{Definition: definition, Pos: entry.Key.Pos, Node: &n.Node}
		n.Capabilities.Set(definition.Name, capability)
		t.assignValues(entity{node: n, capability: capability}, entry.Value)
	}
	if !n.selected() && !n.abstract() {
		n.checkUnassignedCapabilities()
	}
}

// checkUnassignedCapabilities reports the required properties of the capabilities that the template leaves out.
func (n *node) checkUnassignedCapabilities() {
	t := n.template
	lacks, known := t.demands[n.Type]
	if !known {
		for name, capability := range n.Type.Capabilities.All() {
			for _, property := range capability.Properties.All() {
				if property.Required && property.Default == nil && !normative(property) {
					lacks = append(lacks, requiredProperty{name, property.Name})
				}
			}
		}
		t.demands[n.Type] = lacks
	}
	for _, lack := range lacks {
		if n.Capabilities.Get(lack.capability) == nil {
			t.reportMismatch(n.Pos, codes.MissingProperty, "Assign it under `capabilities`, or give it a default.",
				"capability %q of node %q needs a value for the required property %q", lack.capability, n.Name, lack.property)
		}
	}
}

// requiredProperty is a property of a capability that every node of a type must assign.
type requiredProperty struct{ capability, property string }

// withPropertiesKey repairs an assignment that holds a capability's properties directly, as drafts of 1.0 did.
func (t *template) withPropertiesKey(body *yamltree.Node, definition *model.CapabilityDefinition) *yamltree.Node {
	isOther := func(entry yamltree.Entry) bool {
		return definition.Properties.Get(entry.Key.Text) == nil || entry.Key.Text == "properties"
	}
	if t.r.Is20() || len(body.Entries) == 0 || slices.ContainsFunc(body.Entries, isOther) {
		return body
	}
	t.r.Loose(body.Pos, "Put them under `properties:`.", "a capability's properties are written directly under its name, without `properties`")
	return mapNode(textNode("properties", body.Pos), body)
}

// checkReach checks the directives of a capability or requirement.
func (t *template) checkReach(directives *yamltree.Node) {
	for _, directive := range t.r.List(directives, "directives") {
		if directive.Text != "internal" && directive.Text != "external" {
			t.diags.Errorf(directive.Pos, codes.BadValue, "%q is not a directive for a capability or requirement", directive.Text).
				WithRemedy("Write internal or external.")
		}
	}
}

// defaultCapability implements [model.Node.NewCapability].
func (n *node) defaultCapability(_ *model.Node, definition *model.CapabilityDefinition) *model.Capability {
	capability := &model.Capability{Definition: definition, Pos: n.Pos, Node: &n.Node}
	// A default may read its own capability, which must be found by then.
	n.Capabilities.Set(definition.Name, capability)
	self := entity{node: n, capability: capability}
	n.template.addDefaults(self, self.properties())
	n.template.addDefaults(self, self.attributes())
	if n.template.settled() {
		n.template.evaluateSlots()
	}
	return capability
}

// reportUnknown reports a name that the node's type does not have.
func (n *node) reportUnknown(what string, name *yamltree.Node, known []string) {
	n.template.reportUndeclared(n.Type, what, name, known)
}

func (t *template) reportUndeclared(owner *model.Type, what string, name *yamltree.Node, known []string) {
	if !owner.Incomplete {
		t.diags.Errorf(name.Pos, codes.UnknownName, "%s %q has no %s %q", owner.Kind, owner.Name, what, name.Text).
			Remedy = suggest.Remedy(name.Text, known, "Declare it in the type, or in one derived from it.")
	}
}

func (n *node) readArtifacts() {
	r := n.template.r
	for name, artifact := range n.Type.Artifacts.All() {
		n.Artifacts.Set(name, new(*artifact))
	}
	section := n.body.Get("artifacts")
	var entries []yamltree.Entry
	if section.IsList() && !r.Is20() {
		entries = r.Pairs(section, "artifacts")
	} else {
		entries = r.Map(section, "artifacts")
	}
	for _, entry := range entries {
		if artifact := types.Artifact(r, entry, n.Type.Artifacts.Get(entry.Key.Text)); artifact != nil {
			n.Artifacts.Set(entry.Key.Text, artifact)
		}
	}
}

func (n *node) evaluate() {
	s := n.template.scope(entity{node: n})
	if n.counted {
		n.evaluateCount(s)
	}
	n.applyOwnFilter()
	n.checkClauses()
	n.checkScalable()
	for _, artifact := range n.Artifacts.All() {
		s.evaluateArtifact(artifact)
	}
	n.Operations = s.evaluateOperations(n.operations)
	for _, rel := range n.relationships {
		rel.evaluate()
	}
}

// wholeNumber is the schema of a count or an index.
func wholeNumber() *model.Schema {
	return &model.Schema{Kind: ir.KindInt, Constraints: []ir.Constraint{{Rule: ir.RuleGreaterOrEqual, Args: []ir.Expr{&ir.Int{}}}}}
}

// count evaluates a count or an index, or returns nil if there is none.
func (s scope) count(n *yamltree.Node) ir.Expr {
	if n.IsNull() {
		return nil
	}
	return s.evaluate(values.Read(s.template.r, n, wholeNumber()))
}

func (n *node) evaluateCount(s scope) {
	if n.Count = s.count(n.body.Get("count")); n.Count == nil {
		n.Count = s.count(n.body.Get("instance_count"))
	}
	occurrences := n.body.Get("occurrences")
	low, high, ok := n.template.r.Occurrences(occurrences, "occurrences")
	if !ok {
		return
	}
	origin := ir.Origin{Pos: occurrences.Pos}
	n.Min = &ir.Int{Origin: origin, Value: low}
	if high != model.Unbounded {
		n.Max = &ir.Int{Origin: origin, Value: high}
	}
	if count, known := bound(n.Count).(*ir.Int); known && (count.Value < low || high != model.Unbounded && count.Value > high) {
		s.diags.Errorf(n.Count.From().Pos, codes.Constraint, "the count %s of node %q is outside its occurrences", ir.Describe(count), n.Name).
			WithRemedy("Change the count, or widen the occurrences.")
	}
}
