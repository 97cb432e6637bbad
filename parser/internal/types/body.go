package types

import (
	"cmp"
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/yamltree"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// inherit gives a type what its parents have. Tables are shared until a type changes one.
func inherit(t *model.Type) {
	for _, parent := range []*model.Type{t.Parent, t.Declared} {
		if parent == nil {
			continue
		}
		t.Properties = complete(t.Properties, parent.Properties)
		t.Attributes = complete(t.Attributes, parent.Attributes)
		t.Capabilities = complete(t.Capabilities, parent.Capabilities)
		t.Requirements = complete(t.Requirements, parent.Requirements)
		t.Interfaces = complete(t.Interfaces, parent.Interfaces)
		t.Artifacts = complete(t.Artifacts, parent.Artifacts)
	}
	if parent := t.Parent; parent != nil {
		t.Interface, t.FileExtensions, t.Triggers = parent.Interface, parent.FileExtensions, parent.Triggers
		t.ValidSources, t.ValidTargets = parent.ValidSources, parent.ValidTargets
		t.ValidCapabilities, t.ValidRelationships = parent.ValidCapabilities, parent.ValidRelationships
	}
}

// complete returns base with those entries of more that it lacks.
func complete[V comparable](base, more model.Table[V]) model.Table[V] {
	if base.Len() == 0 {
		return more
	}
	base = base.Clone()
	var absent V
	for name, value := range more.All() {
		if base.Get(name) == absent {
			base.Set(name, value)
		}
	}
	return base
}

// refine returns inherited with each of entries read over it. read returns nil to leave one out.
func refine[V any](inherited model.Table[*V], entries []yamltree.Entry, read func(yamltree.Entry, *V) *V) model.Table[*V] {
	if len(entries) == 0 {
		return inherited
	}
	table := inherited.Clone()
	if table.Len() == 0 {
		table.Grow(len(entries))
	}
	for _, entry := range entries {
		if value := read(entry, table.Get(entry.Key.Text)); value != nil {
			table.Set(entry.Key.Text, value)
		}
	}
	return table
}

// typeKeys returns the keys of a kind besides the common ones, or nil if any key may be an operation.
func (r reader) typeKeys(kind model.TypeKind) []string {
	byVersion := func(simple, tosca20 []string, both ...string) []string {
		if r.Is20() {
			return append(both, tosca20...)
		}
		return append(both, simple...)
	}
	switch kind {
	case model.DataType:
		return byVersion([]string{"constraints", "type"}, append([]string{"validation"}, scalarKeys...), "properties", "entry_schema", "key_schema")
	case model.ArtifactType:
		return []string{"properties", "mime_type", "file_ext"}
	case model.CapabilityType:
		return byVersion([]string{"valid_source_types"}, []string{"valid_source_node_types", "valid_relationship_types"}, "properties", "attributes")
	case model.InterfaceType:
		return byVersion(nil, []string{"inputs", "operations", "notifications"})
	case model.RelationshipType:
		return byVersion([]string{"valid_target_types", "workflows"},
			[]string{"valid_capability_types", "valid_target_node_types", "valid_source_node_types"}, "properties", "attributes", "interfaces")
	case model.NodeType:
		return byVersion([]string{"workflows"}, nil, "properties", "attributes", "capabilities", "requirements", "interfaces", "artifacts")
	case model.GroupType:
		return byVersion([]string{"targets", "interfaces", "capabilities", "requirements"}, nil, "properties", "attributes", "members")
	default: // a policy type
		// `action` and `reservation` are in OpenStack's policy types.
		return byVersion([]string{"action", "reservation"}, nil, "properties", "targets", "triggers")
	}
}

// typeBody reads any kind of type but a data type.
func (r reader) typeBody(t *model.Type, body *yamltree.Node) {
	keys := r.typeKeys(t.Kind)
	r.header(t, body, keys)
	if t.Kind == model.InterfaceType {
		t.Interface = r.interfaceType(t, body)
		return
	}
	get := func(key string) *yamltree.Node {
		if slices.Contains(keys, key) {
			return body.Get(key)
		}
		return nil
	}
	t.Properties = r.properties(t.Properties, get("properties"), propertyRole)
	t.Attributes = r.properties(t.Attributes, get("attributes"), attributeRole)
	t.Capabilities = refine(t.Capabilities, r.Names(get("capabilities"), "`capabilities`"), r.capability)
	t.Requirements = r.requirements(t.Requirements, get("requirements"))
	t.Interfaces = r.interfaces(t.Interfaces, get("interfaces"))
	t.Artifacts = refine(t.Artifacts, r.Names(get("artifacts"), "`artifacts`"), r.typeArtifact)
	t.Triggers = r.typeTriggers(t.Triggers, get("triggers"))
	r.Text(get("mime_type"), "`mime_type`")
	if extensions := get("file_ext"); !extensions.IsNull() {
		t.FileExtensions = collect.Map(r.List(extensions, "`file_ext`"), func(item *yamltree.Node) string { return r.Text(item, "a file extension") })
	}
	r.limits(t, get)
	r.ignoredWorkflows(get("workflows"))
	if deploy := get("workflows").Get("deploy"); deploy != nil {
		t.DeployWorkflow = deploy.Pos
	}
}

// limits reads the lists of types that a type may be used with.
func (r reader) limits(t *model.Type, get func(string) *yamltree.Node) {
	t.ValidSources = r.limit(t.ValidSources, cmp.Or(get("valid_source_types"), get("valid_source_node_types")), model.NodeType)
	t.ValidRelationships = r.limit(t.ValidRelationships, get("valid_relationship_types"), model.RelationshipType)
	t.ValidCapabilities = r.limit(t.ValidCapabilities, get("valid_capability_types"), model.CapabilityType)
	t.ValidTargets = r.limit(t.ValidTargets, get("valid_target_node_types"), model.NodeType)
	t.ValidTargets = r.limit(t.ValidTargets, cmp.Or(get("members"), get("targets")), model.NodeType, model.GroupType)

	// 1.x's valid_target_types are capability types, but files also list node types there.
	if targets := r.limit(nil, get("valid_target_types"), model.CapabilityType, model.NodeType); targets != nil {
		isNode := func(target *model.Type) bool { return target.Kind == model.NodeType }
		switch {
		case !slices.ContainsFunc(targets, isNode):
			t.ValidCapabilities = targets
		case !slices.ContainsFunc(targets, func(target *model.Type) bool { return !isNode(target) }):
			t.ValidCapabilities, t.ValidTargets = nil, targets
		default:
			t.ValidCapabilities = nil
		}
	}
}

// limit reads a list of types of some kinds, which replaces the inherited one.
// A list with an unknown name limits nothing, so that it causes no more errors.
func (r reader) limit(inherited []*model.Type, n *yamltree.Node, kinds ...model.TypeKind) []*model.Type {
	if n.IsNull() {
		return inherited
	}
	var list []*model.Type
	items := r.List(n, "a list of types")
	for _, item := range items {
		kind := kinds[0]
		if i := slices.IndexFunc(kinds, func(k model.TypeKind) bool { return r.Document.Scope.Type(k, item.Text) != nil }); i >= 0 {
			kind = kinds[i]
		}
		var t *model.Type
		r.Tolerating(func() { t = r.Type(kind, item) })
		if t == nil {
			continue
		}
		list = append(list, t)
		if r.isRefining() && inherited != nil && !t.Incomplete && !slices.ContainsFunc(inherited, t.DerivesFrom) {
			r.widened(item.Pos, inherited[0].Pos, "%s %q does not derive from any type in the inherited list", t.Kind, t.Name)
		}
	}
	if len(list) < len(items) {
		return nil
	}
	return list
}

// ignoredWorkflows reports the per-type workflows of TOSCA 1.1, which later versions dropped.
func (r reader) ignoredWorkflows(n *yamltree.Node) {
	if !n.IsNull() {
		r.Diags.Warnf(n.Pos, codes.WorkflowNotRun, "a type's own workflows are not followed: operations run in the standard order").
			WithRemedy("Move the order into a workflow of the topology.")
	}
}
