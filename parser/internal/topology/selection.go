package topology

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/ground/limits"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/yamltree"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// need is what a requirement asks of its target's type. Any part may be absent.
type need struct {
	node, capability *model.Type
	// capabilityName names a capability of the target or, failing that, namedType.
	capabilityName string
	namedType      *model.Type
}

func (n need) capabilityType() *model.Type { return cmp.Or(n.namedType, n.capability) }

// takes reports whether one capability of a node type meets the need.
func (n need) takes(owner *model.Type, definition *model.CapabilityDefinition) bool {
	isA := func(wanted *model.Type) bool {
		return wanted == nil || definition.Type == nil || definition.Type.DerivesFrom(wanted)
	}
	switch {
	case n.capabilityName == "":
		return isA(n.capability)
	case owner.Capabilities.Get(n.capabilityName) != nil:
		return definition.Name == n.capabilityName && isA(n.capability)
	}
	return n.namedType != nil && isA(n.namedType)
}

func (n need) satisfiedBy(nodeType *model.Type) bool {
	if n.node != nil && !nodeType.DerivesFrom(n.node) {
		return false
	}
	for _, definition := range nodeType.Capabilities.All() {
		if n.takes(nodeType, definition) {
			return true
		}
	}
	return n.capability == nil && n.capabilityName == ""
}

// nodesThatMeet returns the nodes whose type meets a need. The nodes are searched once for each need.
func (t *template) nodesThatMeet(wanted need) []*node {
	found, searched := t.fitting[wanted]
	if searched {
		return found
	}
	verdicts := map[*model.Type]bool{}
	for _, n := range t.nodes.All() {
		meets, known := verdicts[n.Type]
		if !known {
			meets = wanted.satisfiedBy(n.Type)
			verdicts[n.Type] = meets
		}
		if meets {
			found = append(found, n)
		}
	}
	t.fitting[wanted] = found
	return found
}

// listed is how many candidates a message names.
const listed = 5

// selectTarget meets a requirement that names no node, if the choice is clear.
func (rel *relationship) selectTarget() {
	t := rel.template
	rel.filters() // Reading them reports their faults, even if no node is tried.
	wanted, known := rel.count()
	if rel.implied {
		wanted = rel.definition.Min
	}
	if known && wanted == 0 || rel.isExternal() {
		return
	}
	fits, doubtful := rel.candidates(int(min(wanted, 1<<20)) + listed)
	switch {
	case len(fits) == 1 && (wanted == 1 || fits[0].counted), known && len(fits) > 1 && int64(len(fits)) == wanted:
		rel.settleOn(fits)
	case len(fits) == 0 && !rel.optional() && rel.synthesizeHost():
	case len(fits) > 1 && !rel.implied && !rel.optional() && t.options.Translate:
		t.diags.Lossf(rel.Pos, codes.Selection, "several nodes fit requirement %q of node %q: %s", rel.Name, rel.source.Name, listNodes(fits)).
			WithRemedy("Name the one that is meant with `node:`, or narrow the requirement with a node_filter.")
		rel.failed = true
	case len(fits) == 0 && len(doubtful) > 0 && !rel.implied && !rel.optional() && t.options.Translate:
		t.diags.Lossf(rel.Pos, codes.Selection, "whether %s fits requirement %q of node %q is not known before deployment",
			listNodes(doubtful), rel.Name, rel.source.Name).
			WithRemedy("Name the node with `node:`, or give values to the inputs that the filter reads.")
		rel.failed = true
	}
}

// isExternal reports whether the assignment wants a node from outside the template.
func (rel *relationship) isExternal() bool {
	directives := rel.body.Get("directives")
	return directives.IsList() && len(directives.Items) == 1 && directives.Items[0].Text == "external"
}

// candidates returns up to most nodes that fit, and as many that may.
func (rel *relationship) candidates(most int) (fits, doubtful []*node) {
	t := rel.template
	defer func() { rel.to, rel.Capability = nil, nil }()
	for i, n := range rel.worthTrying() {
		// The first few trials are not counted, so the limit applies to searches and not to large templates.
		if len(fits) >= most || i >= most && !t.allowTrial(rel) {
			break
		}
		n = n.resolved()
		definition := rel.capabilityOf(n)
		if n == rel.source || !rel.allows(n, definition) || n.takenBy(rel) {
			continue
		}
		rel.setTarget(n)
		switch verdict := min(rel.passesFilters(), rel.hasRoom()); {
		case verdict == passes:
			fits = append(fits, n)
		case verdict == undecidable && len(doubtful) < most:
			doubtful = append(doubtful, n)
		}
	}
	return fits, doubtful
}

// takenBy reports whether another assignment of the same requirement has the node as its target.
func (n *node) takenBy(rel *relationship) bool {
	return !n.counted && slices.ContainsFunc(rel.source.relationships, func(other *relationship) bool {
		return other != rel && other.Name == rel.Name && other.to == n
	})
}

func (b *builder) allowTrial(rel *relationship) bool {
	if b.budget.trials++; b.budget.trials == limits.SelectionTrials {
		b.diags.Errorf(rel.Pos, codes.Limit, "selecting targets needs more than %d trials", limits.SelectionTrials).
			WithRemedy("Name the targets of requirements with `node:`.")
	}
	return b.budget.trials < limits.SelectionTrials
}

func (rel *relationship) setTarget(n *node) {
	rel.to, rel.Capability = n, nil
	if definition := rel.capabilityOf(n); definition != nil {
		rel.Capability = n.Capability(definition.Name)
	}
}

// settleOn takes the first node as the target, and makes a like relationship to each of the others.
func (rel *relationship) settleOn(targets []*node) {
	rel.setTarget(targets[0])
	rel.open, rel.selected = targets[0].counted, true
	if rel.implied {
		rel.assign(nil)
	}
	for _, to := range targets[1:] {
		twin := rel.source.newRelationship(textNode(rel.Name, rel.Pos))
		twin.body, twin.need, twin.implied, twin.to, twin.open = rel.body, rel.need, rel.implied, to, false
		twin.selected = true
		twin.describe(rel.body.Get("relationship"))
	}
}

// noteSelection tells the user of a target that the translator chose.
func (rel *relationship) noteSelection() {
	if t := rel.template; t.options.Translate && rel.selected {
		t.diags.Notef(rel.Pos, codes.Selection, "requirement %q of node %q is met by node %q, which fits it", rel.Name, rel.source.Name, rel.to.Name).
			WithRemedy("Name the target in the template to keep this choice when nodes are added.")
	}
}

func listNodes(nodes []*node) string {
	names := collect.Map(nodes[:min(len(nodes), listed)], func(n *node) string { return strconv.Quote(n.Name) })
	if len(nodes) > listed {
		names = append(names, "and more")
	}
	return strings.Join(names, ", ")
}

// filters returns the definition's filter and the assignment's, as far as they have one.
func (rel *relationship) filters() []*filter {
	var filters []*filter
	add := func(document *model.Document, tree *yamltree.Node) {
		if !tree.IsNull() {
			filters = append(filters, rel.template.readFilter(document, tree))
		}
	}
	if rel.definition != nil {
		for _, written := range rel.definition.NodeFilters {
			add(written.Document, written.Tree)
		}
	}
	add(rel.template.r.Document, rel.body.Get("node_filter"))
	return filters
}

func (rel *relationship) passesFilters() verdict {
	result := passes
	for _, f := range rel.filters() {
		result = min(result, f.try(rel.template.scope(entity{relationship: rel}), rel.to))
	}
	return result
}
