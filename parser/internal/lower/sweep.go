package lower

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// sweep reports all that the author wrote and no step consumed.
func (l *lowerer) sweep() {
	for _, n := range l.nodes {
		if !n.lost && n.stated == nil && n.role != roleSelected {
			l.sweepNode(n)
		}
		l.sweepReplaced(n)
	}
	for _, group := range l.src.Groups {
		l.sweepValues(&group.Properties, "property", "group", group.Name)
		for _, operation := range group.Operations {
			if hasScript(operation) {
				l.diags.Lossf(operation.Pos, codes.NoHost, "operation %s.%s of group %q has no server to run on", operation.Interface, operation.Name, group.Name).
					WithRemedy("Move it to the group's members.")
			}
		}
	}
	for _, policy := range l.src.Policies {
		if !l.handled[policy] {
			l.diags.Warnf(policy.Pos, codes.NoEffect, "policy %q of type %s is not translated", policy.Name, policy.Type.Name).
				WithRemedy("Only placement of servers or containers, and scaling with counts or thresholds, have counterparts.")
			continue
		}
		l.sweepValues(&policy.Properties, "property", "policy", policy.Name)
		for name, trigger := range policy.Triggers.All() {
			if !trigger.Used {
				l.diags.Warnf(trigger.Pos, codes.NoEffect, "trigger %q of policy %q is not translated", name, policy.Name).
					WithRemedy("Only a scaling policy's one comparison of a metric with a threshold has a counterpart.")
			}
		}
	}
}

func (l *lowerer) sweepNode(n *node) {
	if n.main == nil && !n.contributes() {
		l.diags.Warnf(n.src.Pos, codes.NoEffect, "node %q of type %s became nothing: it is no known kind of resource, and nothing reads it", n.name(), n.src.Type.Name).
			WithRemedy("If it stands for a resource, map its type under types: in the site file.")
		return
	}
	l.sweepValues(&n.src.Properties, "property", "node", n.name())
	for name, capability := range n.src.Capabilities.All() {
		l.sweepValues(&capability.Properties, name+" property", "node", n.name())
	}
	for _, k := range n.links {
		l.sweepValues(&k.src.Properties, "relationship property", "node", n.name())
		l.sweepInputs(n, k.src.Operations)
	}
	l.sweepInputs(n, n.src.Operations)
	for name, artifact := range n.src.Artifacts.All() {
		if !l.handled[artifact] {
			l.diags.Warnf(artifact.Pos, codes.NoEffect, "artifact %q of node %q is not deployed, since nothing uses it", name, n.name()).
				WithRemedy("On a server or in a container, give it a deploy_path, or name it in an operation or in get_artifact.")
		}
	}
}

// sweepReplaced names the scripts that do not run because something else stands for their node.
func (l *lowerer) sweepReplaced(n *node) {
	report, format := reporter(l.diags.Notef), "the site file's mapping replaces operation %s.%s of %q"
	switch {
	case n.role == roleNative:
	case n.role == roleSelected:
		format = "operation %s.%s of %q does not run, since the node exists already"
	case n.stated == nil:
		return
	case n.machine != nil:
		// These could run, so the user may have meant only to add an attribute.
		report, format = l.diags.Warnf, "operation %s.%s of %q does not run, since the site file lists the node under nodes:"
	default:
		return
	}
	operations := slices.Clip(n.src.Operations)
	for _, k := range n.links {
		operations = append(operations, k.src.Operations...)
	}
	for _, operation := range operations {
		if hasScript(operation) {
			report(operation.Pos, codes.NoEffect, format, operation.Interface, operation.Name, n.name())
		}
	}
}

// contributes reports whether a node without a resource matters all the same,
// or has had its operations reported.
func (n *node) contributes() bool {
	for _, value := range n.src.Properties.All() {
		if value.Used {
			return true
		}
	}
	for _, capability := range n.src.Capabilities.All() {
		for _, value := range capability.Properties.All() {
			if value.Used && authored(value) {
				return true
			}
		}
	}
	hostsResource := func(k *link) bool { return k.out.Kind == ir.HostedOn && k.source.main != nil }
	return n.read || n.is(tierType) || hasScripts(n.src.Operations) || slices.ContainsFunc(n.incoming, hostsResource)
}

func (l *lowerer) sweepValues(values *model.Values, what, ownerKind, owner string) {
	for name, value := range values.All() {
		if _, null := value.Expr.(*ir.Null); value.Assigned && !value.Used && !null {
			d := l.diags.Warnf(value.Pos, codes.NoEffect, "%s %q of %s %q has no effect on the deployment", what, name, ownerKind, owner)
			d.Remedy, d.HideSource = "No resource has it and no function reads it. Pass it to an operation as an input, or remove it.", ir.IsSecret(value.Expr)
			if definition := value.Definition; definition != nil && definition.Required && definition.Default == nil {
				d.Remedy = "Its type requires it, but no resource has it and no function reads it. If a script needs it, pass it as an input."
			}
		}
	}
}

// sweepInputs reports inputs that no script receives. One that any script has
// may be the interface's, which every operation inherits.
func (l *lowerer) sweepInputs(n *node, operations []*model.Operation) {
	unreceived := func(input ir.Binding) bool {
		return !slices.ContainsFunc(operations, func(other *model.Operation) bool {
			return (hasScript(other) || n.startsImage(other)) && slices.ContainsFunc(other.Inputs, func(b ir.Binding) bool { return b.Name == input.Name })
		})
	}
	for _, operation := range operations {
		if !hasScript(operation) && slices.ContainsFunc(operation.Inputs, unreceived) {
			l.diags.Warnf(operation.Pos, codes.NoEffect, "operation %s.%s of %q has inputs, but no implementation to receive them", operation.Interface, operation.Name, n.name())
			return
		}
	}
}

// sweepArtifact reports the assigned properties of a file, which is deployed as it is.
func (l *lowerer) sweepArtifact(artifact *model.Artifact, file string) {
	for _, property := range artifact.Properties {
		if artifact.Type != nil {
			if definition := artifact.Type.Properties.Get(property.Name); definition != nil && ir.Same(definition.Default, property.Value) {
				continue
			}
		}
		d := l.diags.Warnf(artifact.Pos, codes.NoEffect, "property %q of artifact %q has no effect on the deployment", property.Name, file)
		d.Remedy, d.HideSource = "Pass it to the operation as an input, or remove it.", ir.IsSecret(property.Value)
	}
}
