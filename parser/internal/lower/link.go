package lower

import (
	"cmp"
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// link is a relationship between two nodes of the template.
type link struct {
	src            *model.Relationship
	out            *ir.Link
	source, target *node
	attachment     *ir.Attachment
}

// linkKinds maps the canonical names of relationship types.
var linkKinds = map[string]ir.LinkKind{
	"tosca.relationships.HostedOn":        ir.HostedOn,
	"tosca.relationships.ConnectsTo":      ir.ConnectsTo,
	"tosca.relationships.AttachesTo":      ir.AttachesTo,
	"tosca.relationships.RoutesTo":        ir.RoutesTo,
	"tosca.relationships.network.LinksTo": ir.LinksTo,
	"tosca.relationships.network.BindsTo": ir.BindsTo,
}

func (l *lowerer) linkNodes() {
	for _, n := range l.nodes {
		for _, relationship := range n.src.Relationships {
			target := l.bySrc[relationship.Target]
			if target == nil {
				l.reportUnmet(n, relationship)
				continue
			}
			k := &link{src: relationship, source: n, target: target}
			k.out = &ir.Link{Name: relationship.Name, Kind: k.kind(), Pos: relationship.Pos, Source: n.out, Target: target.out}
			if k.out.Kind == ir.HostedOn && !l.host(k) {
				k.out.Kind = ir.DependsOn
			}
			n.links, target.incoming = append(n.links, k), append(target.incoming, k)
			n.out.Links = append(n.out.Links, k.out)
			l.links[relationship] = k
		}
	}
	l.findMachines()
}

// kind goes by the two ends first, since real files often leave the
// relationship's type out or give one that says less.
func (k *link) kind() ir.LinkKind {
	from, to := k.source.role, k.target.role
	stated := ir.DependsOn
	for t := k.src.Type; t != nil && stated == ir.DependsOn; t = t.Parent {
		stated = cmp.Or(linkKinds[t.Canonical], ir.DependsOn)
	}
	onlyOrders := stated == ir.DependsOn && k.src.Name == "dependency"
	switch {
	case onlyOrders:
		return ir.DependsOn
	case from == rolePort && to == roleServer:
		return ir.BindsTo
	case (from == rolePort || from == roleServer) && to == roleNetwork:
		return ir.LinksTo
	case to == roleVolume && (from == roleServer || from == roleContainer || stated == ir.AttachesTo):
		return ir.AttachesTo
	case from == roleBalancer && (stated == ir.RoutesTo || stated == ir.ConnectsTo || k.src.Name == "application"):
		return ir.RoutesTo
	case k.src.Target == k.source.src.Host, stated == ir.HostedOn:
		return ir.HostedOn
	case stated == ir.ConnectsTo, stated == ir.RoutesTo, k.src.Capability != nil && isEndpoint(k.src.Capability.Definition):
		return ir.ConnectsTo
	}
	return ir.DependsOn
}

// host records where the link's source is hosted, and reports whether it could.
func (l *lowerer) host(k *link) bool {
	if first := k.source.out.Host; first != nil && first != k.target.out {
		l.diags.Lossf(k.src.Pos, codes.Unsupported, "node %q is hosted on %q, so it cannot be on %q too", k.source.name(), first.Name, k.target.name()).
			WithRemedy("Only software that nothing refers to is repeated on each host. Write one node for each (copy: repeats a node), or make one host scalable.")
		return false
	}
	k.source.out.Host, k.source.leader = k.target.out, k.target
	return true
}

// findMachines follows each chain of hosts once.
func (l *lowerer) findMachines() {
	done := make(map[*node]bool, len(l.nodes))
	var chain []*node
	for _, n := range l.nodes {
		chain = chain[:0]
		for ; n != nil && !done[n]; n = n.leader {
			done[n] = true
			chain = append(chain, n)
		}
		for _, guest := range slices.Backward(chain) {
			switch {
			case guest.role == roleServer:
				guest.machine = guest
			case guest.leader != nil && (guest.role == roleOther || guest.role == roleContainer):
				guest.machine = guest.leader.machine
			}
		}
	}
}

func (l *lowerer) reportUnmet(n *node, relationship *model.Relationship) {
	if n.stated != nil {
		return
	}
	l.diags.Lossf(relationship.Pos, codes.UnmetRequirement, "no node of the template meets requirement %q of node %q", relationship.Name, n.name()).
		WithRemedy("Add a node that does, and name it in the requirement. If it exists already, give it directives: [select], and what is read of it becomes parameters.")
}

// linksOf returns the node's outgoing links of one kind.
func (n *node) linksOf(kind ir.LinkKind) []*link {
	var found []*link
	for _, k := range n.links {
		if k.out.Kind == kind {
			found = append(found, k)
		}
	}
	return found
}

// defineDependencies orders resources where a link implies no reference.
// Between pieces of software the boot scripts keep the order instead: a cloud
// calls a server ready long before its software is.
func (l *lowerer) defineDependencies() {
	ordered := map[[2]ir.Resource]bool{}
	for _, n := range l.nodes {
		for _, k := range n.links {
			if k.target.out.Group != nil && k.target.out.Group != n.out.Group {
				k.out.Instance = l.expr(k.src.TargetIndex, reader{group: n.out.Group})
			}
			if l.handled[k] || k.out.Kind != ir.DependsOn && k.out.Kind != ir.ConnectsTo && k.out.Kind != ir.HostedOn {
				continue
			}
			from, to := n.created(), k.target.created()
			if from == nil || to == nil || from == to || k.target.machine != nil && n.machine != nil && (n != n.machine || k.target != k.target.machine) {
				continue
			}
			if meta := from.Info(); !precedes(from, to) && !ordered[[2]ir.Resource{from, to}] {
				ordered[[2]ir.Resource{from, to}] = true
				meta.DependsOn = append(meta.DependsOn, to)
			}
		}
	}
}

// created returns the resource whose creation brings the node about, or nil.
func (n *node) created() ir.Resource {
	if n.machine != nil {
		return n.machine.main
	}
	return n.main
}

// precedes reports whether a is a part of b, which must exist before b does.
func precedes(a, b ir.Resource) bool {
	port, isPort := a.(*ir.Port)
	return isPort && port.Server != nil && ir.Resource(port.Server) == b
}
