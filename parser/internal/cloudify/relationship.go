package cloudify

import (
	"fmt"
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// is reports whether a relationship has one of the plugin's types, in either naming scheme.
func is(relationship *model.Relationship, name string) bool {
	return relationship.Type.Is("cloudify.openstack."+name) || relationship.Type.Is("cloudify.relationships.openstack."+name)
}

// join has lowering make one resource a part of another. The kinds of the two say how.
func join(source, target *node, pos diag.Pos) *model.Relationship {
	for _, known := range source.Relationships {
		if known.Target == target.Node && known.Type == nil && known.Name != "dependency" {
			return known
		}
	}
	relationship := &model.Relationship{Name: strings.ToLower(string(target.kind)), Pos: pos, Source: source.Node, Target: target.Node}
	source.Relationships = append(source.Relationships, relationship)
	return relationship
}

func bind(p, s *node, pos diag.Pos) {
	before := len(p.Relationships)
	if join(p, s, pos); len(p.Relationships) > before {
		set(&p.Properties, "order", &ir.Int{Origin: ir.Origin{Pos: pos}, Value: s.ports})
		s.ports++
	}
}

func (r *rewriter) rewriteRelationships(n *node) {
	for _, relationship := range n.written {
		target := r.bySource[relationship.Target]
		if target == nil || target.gone {
			continue
		}
		// Waiting for the whole target covers waiting for one of its operations.
		if operation := relationship.Properties.Get("operation"); operation != nil {
			operation.Used = true
		}
		if connection := relationship.Properties.Get("connection_type"); connection != nil && ir.Same(connection.Expr, &ir.String{Value: "all_to_all"}) {
			connection.Used = true
		}
		relationship.Name = relationship.Type.Name[strings.LastIndex(relationship.Type.Name, ".")+1:]
		if r.structure(n, target, relationship) && len(relationship.Operations) == 0 {
			continue
		}
		if isCloud(n.kind) || isCloud(target.kind) {
			relationship.Name, relationship.Type, relationship.Capability = "dependency", nil, nil
		}
		n.Relationships = append(n.Relationships, relationship)
	}
}

// isCloud reports whether a kind is a resource that can neither host software nor serve it.
func isCloud(k kind) bool { return k != other && k != server && k != host && k != fileSystem }

// structure does what the plugin would for a relationship, and reports whether
// that is anything. The plugin finds most parts by the type of the target alone.
func (r *rewriter) structure(n, target *node, relationship *model.Relationship) bool {
	pos := relationship.Pos
	if shapes[n.kind].lowersAs != "" && shapes[target.mappedKind].lowersAs != "" && !relationship.Type.Is(dependsOnType) {
		r.diags.Lossf(pos, codes.Unsupported, "%q cannot be joined to %q, whose type the site file maps", n.Name, target.Name).
			WithRemedy("Map %s too.", n.Type.Name)
	}
	switch [2]kind{n.kind, target.kind} {
	case [2]kind{server, port}:
		bind(target, n, pos)
	case [2]kind{port, server}:
		if !is(relationship, "port_connected_to_server") {
			return false
		}
		bind(n, target, pos)
	case [2]kind{server, network}, [2]kind{port, network}, [2]kind{subnet, network}, [2]kind{port, subnet},
		[2]kind{server, securityGroup}, [2]kind{port, securityGroup}, [2]kind{server, keyPair}:
		join(n, target, pos)
	case [2]kind{server, floatingIP}, [2]kind{port, floatingIP}, [2]kind{subnet, router}:
		if !is(relationship, "server_connected_to_floating_ip") && !is(relationship, "port_connected_to_floating_ip") && !is(relationship, "subnet_connected_to_router") {
			return false
		}
		join(n, target, pos)
	case [2]kind{floatingIP, port}:
		if n.legacy {
			return false
		}
		join(target, n, pos)
	case [2]kind{router, network}, [2]kind{floatingIP, network}:
		if !target.external {
			return false
		}
		set(&n.Properties, "external_network", target.name)
	case [2]kind{volume, server}:
		if !is(relationship, "volume_attached_to_server") {
			return false
		}
		n.attachment = join(target, n, pos)
	case [2]kind{server, volume}:
		if !target.boots {
			return false
		}
		set(&join(n, target, pos).Properties, "boot", &ir.Bool{Origin: ir.Origin{Pos: pos}, Value: true})
	case [2]kind{server, serverGroup}:
		r.placement(target).Nodes = append(r.placement(target).Nodes, n.Node)
	default:
		if is(relationship, "port_connected_to_router") {
			r.diags.Lossf(pos, codes.Unsupported, "port %q cannot be an interface of router %q", n.Name, target.Name).
				WithRemedy("Connect the port's subnet to the router.")
		}
		return false
	}
	return true
}

// related returns the first node of a kind that n has a relationship to in the blueprint, or nil.
func (r *rewriter) related(n *node, k kind) *node {
	for _, relationship := range n.written {
		if target := r.bySource[relationship.Target]; target != nil && target.kind == k {
			return target
		}
	}
	return nil
}

// referred returns the node of a kind that a setting names: by one of its attributes, or by its name in the cloud.
func (r *rewriter) referred(e ir.Expr, k kind) *node {
	if ref, ok := e.(*model.AttributeRef); ok && r.bySource[ref.Node] != nil && r.bySource[ref.Node].kind == k {
		return r.bySource[ref.Node]
	}
	return r.named[resourceName{k, key(e)}]
}

// key is equal for equal texts and for reads of the same input.
func key(e ir.Expr) string {
	if text, ok := ir.Text(e); ok {
		return "text " + text
	}
	if ref, ok := e.(*ir.InputRef); ok {
		return "input " + ref.Input.Name
	}
	return fmt.Sprintf("%p", e)
}

// need is referred for a resource that must be in the blueprint. It returns nil for a nil e.
func (r *rewriter) need(n *node, e ir.Expr, k kind) *node {
	if e == nil {
		return nil
	}
	target := r.referred(e, k)
	if target == nil {
		r.diags.Lossf(e.From().Pos, codes.Unsupported, "%q names a %s that is no node of the blueprint", n.Name, k).
			WithRemedy("Add a node for it, and a relationship to that.")
	}
	return target
}

// joinTo joins n to the node that a setting names.
func (r *rewriter) joinTo(n *node, e ir.Expr, k kind) {
	if target := r.need(n, e, k); target != nil {
		join(n, target, e.From().Pos)
	}
}

// joinNetwork is joinTo for a network, which gets a node if it has none.
func (r *rewriter) joinNetwork(n *node, e ir.Expr, byID bool) {
	if e == nil {
		return
	}
	target := r.referred(e, network)
	if target == nil {
		name := n.Name + "_network"
		if ref, ok := e.(*ir.InputRef); ok {
			name = ref.Input.Name
		} else if text, ok := ir.Text(e); ok && !ir.IsSecret(e) {
			name = text
		}
		for r.byName[name] != nil {
			name += "_network"
		}
		existing := &model.Type{Kind: model.NodeType, Name: "cloudify.nodes.Network", Document: n.Type.Document}
		target = r.add(&model.Node{Name: name, Pos: e.From().Pos, Document: n.Document, Type: existing})
		target.kind, target.external, target.name, target.settings = network, true, e, r.part(target, nil)
		r.named[resourceName{network, key(e)}] = target
		useNetwork(target, byID)
	}
	join(n, target, e.From().Pos)
}
