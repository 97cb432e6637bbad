package lower

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/internal/site"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// role is what a node is to the infrastructure.
type role uint8

const (
	// roleOther is software if it runs on a server, and otherwise only data.
	roleOther role = iota
	roleServer
	roleContainer
	roleVolume
	roleBucket
	roleNetwork
	rolePort
	roleBalancer
	roleNative
	// These five are no normative types.
	roleSubnet
	roleRouter
	rolePublicAddress
	roleFirewall
	roleKeyPair
	// roleSelected exists already, so its attributes are parameters.
	roleSelected
)

// roles maps the canonical names of the types that lowering knows.
var roles = map[string]role{
	"tosca.nodes.Compute":               roleServer,
	"tosca.nodes.Abstract.Compute":      roleServer,
	"tosca.nodes.Storage.BlockStorage":  roleVolume,
	"tosca.nodes.Storage.ObjectStorage": roleBucket,
	"tosca.nodes.network.Network":       roleNetwork,
	"tosca.nodes.network.Port":          rolePort,
	floatingIPType:                      rolePublicAddress,
	operatingSystemType:                 roleOther,
	"tosca.nodes.LoadBalancer":          roleBalancer,

	model.NetworkType:       roleNetwork,
	model.SubnetType:        roleSubnet,
	model.RouterType:        roleRouter,
	model.PublicAddressType: rolePublicAddress,
	model.FirewallType:      roleFirewall,
	model.KeyPairType:       roleKeyPair,
}

// node is a node template on its way into the IR.
type node struct {
	src  *model.Node
	out  *ir.Node
	role role
	// main is the resource that the node is, or nil.
	main ir.Resource
	// machine is the server that the node is or runs on, or nil.
	machine *node
	// leader is the node whose instances this one follows, or nil.
	leader   *node
	links    []*link
	incoming []*link
	// guests are all the nodes that run on a server, the server itself first.
	guests    []*node
	endpoints []*endpoint
	// image is a container's artifact.
	image *model.Artifact
	// native and stated are what the site file says of the node's type and of the node.
	native *site.Native
	stated *site.Node
	// public is a server's or port's public address, once something needs it.
	public *ir.PublicAddress
	// read is set once a value has asked for an attribute of it that no target knows.
	read bool
	// lost is set once the whole node has been reported, so that its parts are not.
	lost bool
}

func (n *node) name() string { return n.src.Name }

func (n *node) is(canonical string) bool { return n.src.Type.Is(canonical) }

func (n *node) isDatabase() bool { return n.is("tosca.nodes.Database") || n.is("tosca.nodes.DBMS") }

func (n *node) selected() bool { return slices.Contains(n.src.Directives, "select") }

// meta starts a resource of the node.
func (n *node) meta(role, qualifier string) ir.Meta {
	return ir.Meta{ID: ir.ID{Node: n.name(), Role: role, Qualifier: qualifier}, Pos: n.src.Pos, Node: n.out, Group: n.out.Group}
}

// own adds a resource to the node and returns it.
func own[R ir.Resource](n *node, resource R) R {
	n.out.Resources = append(n.out.Resources, resource)
	return resource
}

func (l *lowerer) declareNodes() {
	nodes, outs := make([]node, len(l.src.Nodes)), make([]ir.Node, len(l.src.Nodes))
	for i, src := range l.src.Nodes {
		outs[i] = ir.Node{Name: src.Name, TypeName: src.Type.Name, Description: src.Description, Pos: src.Pos}
		n := &nodes[i]
		*n = node{src: src, out: &outs[i], stated: l.site.Node(src.Name)}
		n.role = l.roleOf(n)
		l.nodes, l.out.Nodes = append(l.nodes, n), append(l.out.Nodes, n.out)
		l.bySrc[src] = n
	}
	l.checkStatedNodes()
}

func (l *lowerer) roleOf(n *node) role {
	for t := n.src.Type; t != nil; t = t.Parent {
		if n.native = l.nativeMapping(t); n.native != nil {
			return roleNative
		}
		if known, ok := roles[t.Canonical]; ok {
			if n.selected() && known != roleNetwork && known != roleVolume && known != roleSubnet && known != roleKeyPair {
				return roleSelected
			}
			return known
		}
	}
	if n.selected() {
		return roleSelected
	}
	if n.image = containerImage(n.src); n.image != nil {
		return roleContainer
	}
	return roleOther
}

func (l *lowerer) declareResources() {
	for _, n := range l.nodes {
		if n.role == roleServer {
			n.out.Server = own(n, &ir.Server{Meta: n.meta("", "")})
			n.main, n.guests = n.out.Server, []*node{n}
		}
	}
	for _, n := range l.nodes {
		if n.role == roleServer {
			continue
		}
		if n.machine != nil {
			n.out.Server = n.machine.out.Server
			n.machine.guests = append(n.machine.guests, n)
		}
		n.main = l.declareResource(n)
	}
}

func (l *lowerer) declareResource(n *node) ir.Resource {
	if explicit := l.declareExplicit(n); explicit != nil {
		return explicit
	}
	meta := n.meta("", "")
	switch n.role {
	case roleContainer:
		return own(n, &ir.Container{Meta: meta, Server: n.out.Server, HoldsData: n.isDatabase()})
	case roleVolume:
		return own(n, &ir.Volume{Meta: meta})
	case roleBucket:
		return own(n, &ir.Bucket{Meta: meta})
	case roleNetwork:
		return l.declareNetwork(n)
	case rolePort:
		return own(n, &ir.Port{Meta: meta})
	case roleBalancer:
		meta.Group = nil
		return own(n, &ir.LoadBalancer{Meta: meta})
	case roleNative:
		return own(n, &ir.Native{Meta: meta, Type: n.native.Type.Value})
	case roleOther:
		if n.machine != nil {
			return own(n, &ir.Software{Meta: meta, Server: n.out.Server, HoldsData: n.isDatabase()})
		}
		l.checkFoldsAway(n)
	}
	return nil
}

func (l *lowerer) defineResources() {
	for _, n := range l.nodes {
		if l.defineExplicit(n) {
			continue
		}
		switch resource := n.main.(type) {
		case *ir.Server:
			l.defineServer(n, resource)
			l.giveKey(n, resource)
		case *ir.Container:
			l.defineContainer(n, resource)
		case *ir.Volume:
			l.defineVolume(n, resource)
		case *ir.Bucket:
			l.defineBucket(n, resource)
		case *ir.Network:
			l.defineNetwork(n, resource)
		case *ir.Port:
			l.definePort(n, resource)
		case *ir.Native:
			l.defineNative(n, resource)
		}
		l.defineAttachments(n)
	}
	// Ports are checked once all networks have their ranges.
	for _, n := range l.nodes {
		if port, ok := n.main.(*ir.Port); ok {
			if len(l.parts(n, roleSubnet)) == 0 {
				l.chooseSubnet(n, port)
			}
			l.checkWithin(port.Address, port.Subnet)
		}
	}
}

// checkFoldsAway reports a node that became no resource although it stands for one.
func (l *lowerer) checkFoldsAway(n *node) {
	switch {
	case n.stated != nil, n.is("tosca.nodes.Container.Runtime") && !hasScripts(n.src.Operations):
		// A runtime that is on no server is the target's own cluster.
		return
	case slices.Contains(n.src.Directives, "substitute"):
		l.diags.Lossf(n.src.Pos, codes.NoHost, "node %q is abstract, and no template substitutes it", n.name()).
			WithRemedy("Pass a template that does with --substitute FILE.")
	case l.mappedElsewhere(n.src.Type):
		l.diags.Lossf(n.src.Pos, codes.Unsupported, "the site file maps the type of node %q, but not for %s", n.name(), l.options.Platform).
			WithRemedy("Add a mapping for this target under types: in the site file.")
	case slices.ContainsFunc(model.SoftwareTypes[:], n.is) && n.leader != nil && n.leader.role == roleSelected:
		l.diags.Lossf(n.src.Pos, codes.NoHost, "node %q is hosted on %q, which exists already, and no target can install software there", n.name(), n.leader.name()).
			WithRemedy("Let the template create %q, or give %q directives: [select] too.", n.leader.name(), n.name())
	case slices.ContainsFunc(model.SoftwareTypes[:], n.is):
		l.diags.Lossf(n.src.Pos, codes.NoHost, "node %q is software, but is not hosted on a server and has no container image", n.name()).
			WithRemedy("Give it a host requirement that leads to a Compute node, or map %s under types: in the site file.", n.src.Type.Name)
	default:
		return
	}
	n.lost = true
}
