package topology

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/ground/suggest"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/yamltree"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

func (n *node) readRequirements() {
	section := n.template.reindented(n.body.Get("requirements"))
	for _, entry := range n.template.r.LoosePairs(section, "requirements", "Put a dash before each.", "requirements are written as a map, not a list") {
		n.readRequirement(entry)
	}
	n.checkRequirementCounts()
}

// reindented repairs, before TOSCA 2.0, a requirement whose one `node` key stands level with its name.
func (t *template) reindented(section *yamltree.Node) *yamltree.Node {
	isFlat := func(item *yamltree.Node) bool {
		return len(item.Entries) == 2 && item.Entries[0].Value.IsNull() && item.Entries[1].Key.Text == "node"
	}
	if t.r.Is20() || !section.IsList() || !slices.ContainsFunc(section.Items, isFlat) {
		return section
	}
	mended := &yamltree.Node{Kind: yamltree.List, Pos: section.Pos, Items: slices.Clone(section.Items)}
	for i, item := range mended.Items {
		if isFlat(item) {
			t.r.Loose(item.Entries[1].Key.Pos, "Indent it further.", "`node` is indented level with the name of its requirement")
			mended.Items[i] = &yamltree.Node{Kind: yamltree.Map, Pos: item.Pos, Entries: []yamltree.Entry{{Key: item.Entries[0].Key, Value: item.Entries[1].Value}}}
		}
	}
	return mended
}

func (n *node) newRelationship(key *yamltree.Node) *relationship {
	rel := &relationship{template: n.template, source: n, definition: n.Type.Requirements.Get(key.Text), open: true}
	rel.Name, rel.Pos, rel.Source = key.Text, key.Pos, &n.Node
	if d := rel.definition; d != nil {
		rel.need = need{node: d.Node, capability: d.Capability, capabilityName: d.CapabilityName}
	}
	n.relationships = append(n.relationships, rel)
	return rel
}

func (n *node) readRequirement(entry yamltree.Entry) {
	r := n.template.r
	rel := n.newRelationship(entry.Key)
	target := entry.Value
	if entry.Value.IsMap() && !n.template.isInputCall(entry.Value) {
		rel.body, target = entry.Value, entry.Value.Get("node")
		r.Element(rel.body, "a requirement assignment", "node", "capability", "relationship", "node_filter",
			"occurrences", "count", "optional", "allocation", "directives")
		r.Occurrences(rel.body.Get("occurrences"), "occurrences")
		n.template.checkReach(rel.body.Get("directives"))
	}
	if rel.definition == nil {
		// An assignment that is explicit enough needs no definition.
		if !r.Is20() && rel.body != nil {
			r.Loose(entry.Key.Pos, "Declare it in the node's type.", "the type of node %q does not declare requirement %q", n.Name, rel.Name)
		} else {
			n.reportUnknown("requirement", entry.Key, n.Type.Requirements.Names())
		}
	}
	rel.describe(rel.body.Get("relationship"))
	rel.readCapability(rel.body.Get("capability"))
	rel.readTarget(target)
}

// readCapability reads the name of a capability type, or else of the target's capability.
func (rel *relationship) readCapability(written *yamltree.Node) {
	r := rel.template.r
	name := r.Text(written, "a requirement's capability")
	if name == "" {
		return
	}
	if fixed := rel.need.capabilityName; fixed != "" && fixed != name {
		rel.reportMismatch(written.Pos, "Remove it.", "the definition of requirement %q names the capability %q, which cannot be changed", rel.Name, fixed)
	}
	rel.need.capabilityName = name
	rel.need.namedType = r.Document.Scope.Type(model.CapabilityType, name)
}

// readTarget reads a node template, with or without an index, or a node type.
func (rel *relationship) readTarget(written *yamltree.Node) {
	t := rel.template
	if t.isInputCall(written) {
		if written = rel.nameFromInput(written); written == nil {
			rel.fail()
		}
	}
	if written.IsList() && len(written.Items) == 2 {
		written, rel.index = written.Items[0], written.Items[1]
	}
	switch {
	case written.IsNull():
		return
	case !written.IsScalar():
		t.r.WrongShape(written, "the target of a requirement", "the name of a node template or node type")
		rel.fail()
		return
	}
	if rel.to = t.nodes.Get(written.Text); rel.to != nil {
		rel.open = false
		return
	}
	nodeType := t.r.Document.Scope.Type(model.NodeType, written.Text)
	if nodeType == nil {
		if !t.r.Document.Incomplete {
			t.namedNode(written)
		}
		rel.fail()
		return
	}
	if declared := rel.need.node; declared != nil && !nodeType.DerivesFrom(declared) {
		rel.reportMismatch(written.Pos, "Name a type that derives from it.",
			"requirement %q needs a node of type %q, which %q is not", rel.Name, declared.Name, nodeType.Name)
	}
	rel.need.node = nodeType
}

func (rel *relationship) fail() { rel.failed, rel.progress, rel.to = true, done, nil }

func (rel *relationship) optional() bool {
	r := rel.template.r
	low, _, bounded := r.Occurrences(rel.body.Get("occurrences"), "occurrences")
	return r.Bool(rel.body.Get("optional"), "optional", false) || bounded && low == 0
}

// count returns how many relationships the assignment stands for, if that is known.
func (rel *relationship) count() (int64, bool) {
	written := rel.body.Get("count")
	if written.IsNull() {
		return 1, true
	}
	count, known := rel.template.scope(entity{relationship: rel}).count(written).(*ir.Int)
	if !known {
		return 0, false
	}
	return count.Value, true
}

// checkRequirementCounts checks the assignments of each requirement against its range (TOSCA 2.0, 8.5.4).
func (n *node) checkRequirementCounts() {
	type tally struct {
		total, optional int64
		open            bool
		last            *relationship
	}
	var tallies model.Table[tally]
	for _, rel := range n.relationships {
		if rel.definition == nil {
			continue
		}
		count, known := int64(1), true
		if written := rel.body.Get("count"); written != nil {
			count, known = written.Int()
		}
		before := tallies.Get(rel.Name)
		if n.template.r.Bool(rel.body.Get("optional"), "optional", false) {
			before.optional += count
		}
		tallies.Set(rel.Name, tally{before.total + count, before.optional, before.open || !known, rel})
	}
	for name, t := range tallies.All() {
		switch d := t.last.definition; {
		case d.Max != model.Unbounded && t.total > d.Max:
			t.last.reportMismatch(t.last.Pos, "Remove some, or raise the upper bound in the node's type.",
				"node %q assigns requirement %q %d times, but its type allows %d", n.Name, name, t.total, d.Max)
		case t.total-t.optional < d.Min && !t.open && !n.template.mappings.mapsRequirement(n, name):
			t.last.reportMismatch(t.last.Pos, "Add more, or lower the lower bound in the node's type.",
				"node %q assigns requirement %q %d times without `optional`, but its type needs %d", n.Name, name, t.total-t.optional, d.Min)
		}
	}
}

// addImpliedRequirements adds the mandatory requirements that the template
// leaves out, where the one node that fits is sure to be the one meant.
func (n *node) addImpliedRequirements() {
	if n.selected() || n.alias != nil {
		return
	}
	for name, definition := range n.Type.Requirements.All() {
		assigned := func(rel *relationship) bool { return rel.Name == name }
		if definition.Min == 0 || !n.canBeImplied(definition) || slices.ContainsFunc(n.relationships, assigned) ||
			n.template.mappings.mapsRequirement(n, name) {
			continue
		}
		if isHosting(name, definition.Relationship) && slices.ContainsFunc(n.relationships, (*relationship).isHosting) {
			continue
		}
		rel := n.newRelationship(textNode(name, n.Pos))
		rel.implied, rel.Type = true, definition.Relationship
	}
}

// canBeImplied is false where nearly any node would do. The normative types
// ask for a container's storage and network that way, and authors do not intend them.
// It is also false where the relationship needs values that only the author has.
func (n *node) canBeImplied(d *model.RequirementDefinition) bool {
	if slices.ContainsFunc(n.template.options.Openers, func(o Opener) bool { return o.LeavesOpen(n.Type, d) }) {
		return false
	}
	if d.Document.BuiltIn {
		return isHosting(d.Name, d.Relationship) || d.Relationship.Is("tosca.relationships.network.LinksTo")
	}
	if d.Relationship != nil {
		for _, property := range d.Relationship.Properties.All() {
			if property.Required && property.Default == nil {
				return false
			}
		}
	}
	specific := func(t *model.Type) bool {
		return t != nil && t.Canonical != "tosca.nodes.Root" && t.Canonical != "tosca.capabilities.Node"
	}
	// Before 2.0 a requirement is mandatory unless it says otherwise, which few types bother to.
	meant := d.Document.Version >= model.TOSCA20 || isHosting(d.Name, d.Relationship)
	return specific(d.Node) || d.NodeFilters != nil || meant && specific(d.Capability)
}

// target returns the node that meets the requirement, or nil.
func (rel *relationship) target() *node {
	if rel.progress != waiting {
		return rel.to
	}
	rel.progress = running
	if rel.open {
		rel.selectTarget()
	} else {
		rel.to = rel.to.resolved()
		rel.checkTarget()
	}
	if rel.to != nil {
		rel.to.incoming = append(rel.to.incoming, rel)
		rel.allocate()
	}
	rel.progress = done
	return rel.to
}

// checkTarget checks a target that the source names, and finds its capability.
func (rel *relationship) checkTarget() {
	to := rel.to
	if to.Type.Incomplete {
		return
	}
	definition := rel.capabilityOf(to)
	if definition != nil {
		rel.Capability = to.Capability(definition.Name)
	}
	switch written := rel.body.Get("capability"); {
	case definition == nil && written.IsScalar() && to.Type.Capabilities.Get(written.Text) == nil && rel.need.namedType == nil:
		rel.template.diags.Errorf(written.Pos, codes.UnknownName, "node %q has no capability %q", to.Name, written.Text).
			Remedy = suggest.Remedy(written.Text, to.Type.Capabilities.Names(), "Name one of its capabilities, or a capability type.")
	case definition == nil && rel.need.capabilityType() != nil:
		rel.reportMismatch(rel.Pos, rel.missingCapabilityRemedy(),
			"requirement %q needs a capability of type %q, which node %q lacks", rel.Name, rel.need.capabilityType().Name, to.Name)
	case definition != nil && rel.need.capability != nil && !isAmong(definition.Type, []*model.Type{rel.need.capability}):
		rel.reportMismatch(rel.Pos, "Name a capability of that type.",
			"requirement %q needs a capability of type %q, which %q is not", rel.Name, rel.need.capability.Name, definition.Name)
	case rel.need.node != nil && !to.Type.DerivesFrom(rel.need.node):
		rel.reportMismatch(rel.Pos, "Name a node of that type.", "requirement %q needs a node of type %q, which node %q is not", rel.Name, rel.need.node.Name, to.Name)
	case !rel.allows(to, definition):
		rel.reportMismatch(rel.Pos, "See the valid source, target and capability types of the relationship's type and of the capability.",
			"requirement %q may not join a node of type %q to node %q", rel.Name, rel.source.Type.Name, to.Name)
	default:
		rel.checkFilteredTarget()
	}
}

func (rel *relationship) missingCapabilityRemedy() string {
	if !rel.to.isBucket() {
		return "Name another node, or add the capability to this one's type."
	}
	requirement := "dependency"
	if rel.source.Type.Requirements.Get("connects_to") != nil {
		requirement = "connects_to"
	}
	return "To use a bucket, write `" + requirement + ": " + rel.to.Name + "`."
}

func (n *node) isBucket() bool { return n.Type.Is("tosca.nodes.Storage.ObjectStorage") }

func (rel *relationship) checkFilteredTarget() {
	switch diags := rel.template.diags; rel.passesFilters() {
	case fails:
		diags.Errorf(rel.Pos, codes.BadRequirement, "node %q does not pass the node filter of requirement %q", rel.to.Name, rel.Name).
			WithRemedy("Name another node, or change the filter.")
	case inapplicable:
		rel.template.omissions()(rel.Pos, codes.BadRequirement, "the node filter of requirement %q reads what node %q does not have", rel.Name, rel.to.Name).
			WithRemedy("Give the node those properties, or correct the filter.")
	case undecidable, passes:
	}
}

// allows applies the valid types that the relationship's type and the capability, which may be nil, declare.
func (rel *relationship) allows(to *node, capability *model.CapabilityDefinition) bool {
	from := rel.source.Type
	if capability != nil && (!isAmong(from, capability.ValidSources) || rel.Type != nil && !isAmong(rel.Type, capability.ValidRelationships)) {
		return false
	}
	if rel.Type == nil {
		return true
	}
	// 1.x files, and all users of the normative relationships, reach capabilities that the type does not list.
	reaches := capability == nil || !rel.template.r.Is20() || isNormative(rel.Type) || isAmong(capability.Type, rel.Type.ValidCapabilities)
	return reaches && isAmong(from, rel.Type.ValidSources) && isAmong(to.Type, rel.Type.ValidTargets)
}

// isAmong reports whether t derives from one of the valid types. No types allow all.
func isAmong(t *model.Type, valid []*model.Type) bool {
	return len(valid) == 0 || t.Incomplete || slices.ContainsFunc(valid, t.DerivesFrom)
}

// capabilityOf returns the capability of a node that meets the requirement, or
// nil. Of several it takes the one that fits most closely.
func (rel *relationship) capabilityOf(to *node) (best *model.CapabilityDefinition) {
	for _, definition := range to.Type.Capabilities.All() {
		if rel.need.takes(to.Type, definition) && (best == nil || rel.fit(to, definition) > rel.fit(to, best)) {
			best = definition
		}
	}
	return best
}

// fit scores a capability that meets the requirement. Each merit outweighs all after it.
func (rel *relationship) fit(to *node, definition *model.CapabilityDefinition) (score int) {
	for _, merit := range [...]bool{
		rel.Type == nil || definition.Type != nil && isAmong(definition.Type, rel.Type.ValidCapabilities),
		isAmong(rel.source.Type, definition.ValidSources),
		definition.Name == rel.Name,
		definition.Type == rel.need.capabilityType(),
		rel.need.capabilityType() != nil && to.body.Get("capabilities").Get(definition.Name) != nil,
	} {
		if score *= 2; merit {
			score++
		}
	}
	return score
}
