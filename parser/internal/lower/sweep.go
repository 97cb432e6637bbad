package lower

import (
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/source/remote"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
	"github.com/tosca-translate/tosca-translate/parser/internal/unread"
)

// sweeper reports all that the author wrote and no step has used.
type sweeper struct {
	valueSweeper
	policies policySet
	files    *artifactReader
	mappings siteMappings
}

func (s sweeper) sweep(n *node) {
	if !n.reported && n.siteEntry == nil && n.role != roleSelected {
		s.sweepNode(n)
	}
	sweepReplaced(s.diags, n)
}

// sweepShared covers the groups and policies.
func (s sweeper) sweepShared(t *model.Topology) {
	for _, group := range t.Groups {
		s.sweepAll(&group.Properties, valueOwner{what: "property", kind: "group", name: group.Name, worst: unread.Optional})
		for _, operation := range group.Operations {
			if hasScript(operation) {
				s.diags.Lossf(operation.Pos, codes.NoHost, "operation %s.%s of group %q has no server to run on", operation.Interface, operation.Name, group.Name).
					WithRemedy("Move it to the group's members.")
			}
		}
	}
	for _, policy := range t.Policies {
		s.sweepPolicy(policy)
	}
}

func (s sweeper) sweepPolicy(policy *model.Policy) {
	if !s.policies[policy] {
		// A normative type asks for nothing by itself, but another type's name may.
		normative := strings.HasPrefix(policy.Type.Canonical, "tosca.policies.") && strings.Count(policy.Type.Canonical, ".") == 2
		report := lossIf(s.diags, !normative || policy.Triggers.Len() > 0 || verdictOn(&policy.Properties) >= unread.Request)
		report(policy.Pos, codes.NoEffect, "policy %q of type %s is not translated", policy.Name, policy.Type.Name).
			WithRemedy("Only placement of servers or containers, and scaling with counts or thresholds, have counterparts.")
		return
	}
	if policy.Type.Is("tosca.policies.Scaling") && policy.Triggers.Len() == 0 {
		// Without triggers, scaling is done by hand, so these are only worth a warning.
		for _, name := range [...]string{"increment", "adjustment", "cooldown"} {
			if value := policy.Properties.Get(name); value != nil {
				s.sweepValue(value, valueOwner{what: "property", kind: "policy", name: policy.Name, worst: unread.Optional})
				value.Used = true
			}
		}
	}
	s.sweepAll(&policy.Properties, valueOwner{what: "property", kind: "policy", name: policy.Name, worst: unread.Request})
	for name, trigger := range policy.Triggers.All() {
		if !trigger.Used {
			s.diags.Lossf(trigger.Pos, codes.NoEffect, "trigger %q of policy %q is not translated", name, policy.Name).
				WithRemedy("Only a trigger of a scaling policy that compares one metric with a threshold can be translated.")
		}
	}
}

// verdictOn returns the most severe verdict on the assigned values.
func verdictOn(values *model.Values) unread.Verdict {
	verdict := unread.Nothing
	for name, value := range values.All() {
		if value.Assigned {
			verdict = max(verdict, unread.Judge(name, value.Expr, value.Definition))
		}
	}
	return verdict
}

func (s sweeper) sweepNode(n *node) {
	_, onServer := n.main.(*ir.Software)
	switch {
	case onServer && n.isSoftware():
		checkInstalled(s.mappings, s.diags, n)
	case (n.main == nil || onServer && !n.src.Document.Dialect.Placeholders) && !n.contributes():
		reportNoEffect(s.diags, n)
		return
	}
	h := valueOwner{what: "property", kind: "node", name: n.name(), worst: unread.Optional, storage: n.role == roleVolume || n.role == roleBucket}
	if n.isInfrastructure() {
		h.worst = unread.Request
	}
	s.sweepAll(&n.src.Properties, h)
	s.sweepAttributes(n, h)
	for name, capability := range n.src.Capabilities.All() {
		s.sweepCapability(name, capability, h)
	}
	for _, l := range n.links {
		of := valueOwner{what: "relationship property", kind: "node", name: n.name(), worst: unread.Optional, storage: true}
		if l.joinsResources() {
			of.worst = unread.Request
		}
		s.sweepAll(&l.src.Properties, of)
		sweepInputs(s.diags, n, l.src.Operations, of.worst)
	}
	sweepInputs(s.diags, n, n.src.Operations, h.worst)
	for _, artifact := range n.src.Artifacts.All() {
		if !s.files.used[artifact] {
			reportUnused(s.diags, n, artifact)
		}
		if artifact != n.image {
			s.files.verifyChecksum(artifact, false)
		}
	}
}

func (n *node) isInfrastructure() bool {
	return n.role != roleOther || n.is(tierType) || n.is(operatingSystemType)
}

// sweepCapability counts the normative properties of an endpoint as
// infrastructure on any node, since they decide how it is reached.
func (s sweeper) sweepCapability(name string, capability *model.Capability, h valueOwner) {
	h.what = name + " property"
	if h.worst == unread.Request || !isEndpoint(capability.Definition) {
		s.sweepAll(&capability.Properties, h)
		return
	}
	for _, value := range capability.Properties.All() {
		own := h
		if slices.Contains([]string{"ports", "network_name", "port_name", "dns_name", "initiator"}, value.Name) {
			own.worst = unread.Request
		}
		s.sweepValue(value, own)
	}
}

// sweepAttributes reports the attributes that are assigned to a resource, which has its own.
func (s sweeper) sweepAttributes(n *node, h valueOwner) {
	h.what = "attribute"
	for name, value := range n.src.Attributes.All() {
		if n.isInfrastructure() && name != "state" && ir.IsLiteral(value.Expr) {
			s.sweepValue(value, h)
		}
	}
}

// reportNoEffect reports a node that is no resource, installs nothing, and is read by nothing.
func reportNoEffect(diags *diag.List, n *node) {
	// A node of the bare root type is a placeholder in any dialect.
	placeholder := n.src.Document.Dialect.Placeholders || n.src.Type.Canonical == "tosca.nodes.Root"
	report := lossIf(diags, !placeholder || n.src.Artifacts.Len() > 0)
	report(n.src.Pos, codes.NoEffect, "node %q of type %s is not translated: its type is not a known kind of resource, and nothing refers to it", n.name(), n.src.Type.Name).
		WithRemedy("If it stands for a resource, map its type under types: in the site file. If it is provided some other way, list it under nodes: there.")
}

// reportUnused reports an artifact that nothing deploys or runs.
func reportUnused(diags *diag.List, n *node, artifact *model.Artifact) {
	isImage := containsAny(strings.Join(typeNames(artifact.Type), " "), "image", "docker", "container")
	report := lossIf(diags, artifact.DeployPath != nil || artifact.Type.Is("tosca.artifacts.Deployment") || isImage)
	report(artifact.Pos, codes.NoEffect, "artifact %q of node %q is not deployed, since nothing uses it", artifact.Name, n.name()).
		WithRemedy("On a server or in a container, give it a deploy_path, or name it in an operation or in get_artifact.")
}

// sweepReplaced names the scripts that do not run because something else stands for their node.
func sweepReplaced(diags *diag.List, n *node) {
	report, format := reporter(diags.Notef), "the site file's mapping replaces operation %s.%s of %q"
	switch {
	case n.role == roleNative:
	case n.role == roleSelected:
		format = "operation %s.%s of %q does not run, since the node exists already"
	case n.siteEntry == nil:
		return
	case n.server != nil:
		// These could run, so the user may have meant only to add an attribute.
		report, format = diags.Warnf, "operation %s.%s of %q does not run, since the site file lists the node under nodes:"
	default:
		return
	}
	for _, operation := range n.operations() {
		if hasScript(operation) {
			report(operation.Pos, codes.NoEffect, format, operation.Interface, operation.Name, n.name())
		}
	}
}

// contributes reports whether a node without a resource still has an effect, or has had its operations
// reported.
func (n *node) contributes() bool {
	authoredAndRead := func(value *model.Value) bool { return value.IsRead() && authored(value) }
	for _, capability := range n.src.Capabilities.All() {
		if anyValue(&capability.Properties, authoredAndRead) {
			return true
		}
	}
	hostsResource := func(l *link) bool { return l.out.Kind == ir.HostedOn && l.source.main != nil }
	return anyValue(&n.src.Properties, (*model.Value).IsRead) || anyValue(&n.src.Attributes, authoredAndRead) ||
		n.attributeRead || n.isInfrastructure() || n.installsItself() || hasScripts(n.src.Operations) || slices.ContainsFunc(n.incoming, hostsResource)
}

// sweepInputs reports inputs that no script receives. An input that any script has is skipped, since it may be
// the interface's, which every operation inherits.
func sweepInputs(diags *diag.List, n *node, operations []*model.Operation, worst unread.Verdict) {
	unreceived := func(input ir.Binding) bool {
		return unread.Judge(input.Name, input.Value, nil) > unread.Documentation && !slices.ContainsFunc(operations, func(other *model.Operation) bool {
			return (hasScript(other) || n.startsImage(other)) && slices.ContainsFunc(other.Inputs, func(b ir.Binding) bool { return b.Name == input.Name })
		})
	}
	for _, operation := range operations {
		if hasScript(operation) || !slices.ContainsFunc(operation.Inputs, unreceived) {
			continue
		}
		verdict := unread.Optional
		if deploys(lifecycleName(operation, false)) || deploys(lifecycleName(operation, true)) {
			verdict = worst
		}
		verdict.Reporter(diags)(operation.Pos, codes.NoEffect, "operation %s.%s of %q has inputs, but no implementation to receive them", operation.Interface, operation.Name, n.name()).
			WithRemedy("Give it a script, or remove the inputs.")
		if verdict == worst {
			return
		}
	}
}

// sweepArtifact reports the version and the assigned properties of a file, which is deployed as it is.
func sweepArtifact(diags *diag.List, artifact *model.Artifact, file string) {
	if version, known := ir.Text(peek(artifact.Version)); artifact.Version != nil && (!known || !strings.Contains(file, version)) {
		// A file in the source is fixed, but a URL may serve any version.
		verdict := unread.Documentation
		if strings.Contains(file, "://") && artifact.Checksum == "" {
			verdict = unread.Request
		}
		verdict.Reporter(diags)(artifact.Pos, codes.NoEffect, "the version of artifact %q has no effect on which file is used", remote.Redacted(file)).
			WithRemedy("To pin it, put the version in its path, or give its checksum.")
	}
	for _, property := range artifact.Properties {
		if artifact.Type != nil {
			if definition := artifact.Type.Properties.Get(property.Name); definition != nil && ir.Same(definition.Default, property.Value) {
				continue
			}
		}
		d := diags.Warnf(artifact.Pos, codes.NoEffect, "property %q of artifact %q has no effect on the deployment", property.Name, file)
		d.Remedy, d.HideSource = "Pass it to the operation as an input, or remove it.", ir.IsSecret(property.Value)
	}
}
