package aws

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tosca-translate/tosca-translate/backends/terraform/internal/builder"
	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

const everywhere = tf.Text("0.0.0.0/0")

func tableName(way egressKind) string { return [...]string{"main", "private", "public"}[way] }

func (c *cloud) routeTable(v *vpc, way egressKind) *builder.Object {
	return c.Resource(&v.Meta, "aws_route_table", tableName(way))
}

func (c *cloud) defaultRoute(v *vpc, way egressKind) *builder.Object {
	return c.Resource(&v.Meta, "aws_route", tableName(way))
}

// routeLink returns what gives a subnet its default route, or nil if it has none or
// keeps that of an existing VPC.
func (c *cloud) routeLink(s *ir.Subnet) *builder.Object {
	if s == nil || c.tables[s] == nil && (c.reach[s] == isolated || s.Network.Existing != nil) {
		return nil
	}
	return c.Resource(&s.Meta, "aws_route_table_association")
}

// associate defines link, unless it is nil, to give a subnet one of its VPC's route tables.
func (c *cloud) associate(link, subnet *builder.Object, v *vpc, way egressKind) {
	if link != nil {
		link.Define().Set("subnet_id", link.ID(subnet)).Set("route_table_id", link.ID(c.routeTable(v, way)))
		link.After(c.defaultRoute(v, way))
	}
}

// routes adds a new VPC's gateways, their route tables and the subnets at its edge.
func (c *cloud) routes(v *vpc) {
	if v.hasGateway() {
		gateway := c.Resource(&v.Meta, "aws_internet_gateway").Define()
		gateway.Set("vpc_id", gateway.ID(c.Primary(v.Network)))
		tag(gateway, nil)
		c.replaceWithVPC(gateway, v)
		c.egressRoute(v, direct, "gateway_id", gateway)
	}
	if v.edgeZones > 0 {
		c.edge(v)
	}
	if v.hasInnerRange() {
		c.inner(v)
	}
	if v.has[throughNAT] {
		address := c.Resource(&v.Meta, "aws_eip", "nat").Define()
		address.Set("domain", tf.Text("vpc"))
		tagPart(address, "nat")
		gateway := c.Resource(&v.Meta, "aws_nat_gateway").Define()
		gateway.Set("allocation_id", gateway.ID(address)).Set("subnet_id", gateway.ID(c.edgeSubnet(v, 0)))
		tag(gateway, nil)
		gateway.After(c.edgeLink(v, 0))
		c.egressRoute(v, throughNAT, "nat_gateway_id", gateway)
	}
}

// replaceWithVPC is for an object that the provider would move to a new VPC only
// after deleting the old one, which AWS refuses while the object is in it.
func (c *cloud) replaceWithVPC(o *builder.Object, v *vpc) {
	if v.isNew() {
		o.Track("vpc", o.ID(c.Primary(v.Network)))
	}
	o.ReplaceOnChange()
}

func (c *cloud) egressRoute(v *vpc, way egressKind, argument string, gateway *builder.Object) {
	table := c.routeTable(v, way).Define()
	table.Set("vpc_id", table.ID(c.Primary(v.Network)))
	tagPart(table, tableName(way))
	route := c.defaultRoute(v, way).Define()
	route.Set("route_table_id", route.ID(table)).Set("destination_cidr_block", everywhere).Set(argument, route.ID(gateway))
}

func edgeName(n int) string { return [...]string{"edge_a", "edge_b"}[n] }

func (c *cloud) edgeRange(v *vpc) *builder.Object {
	return c.Resource(&v.Meta, "aws_vpc_ipv4_cidr_block_association", "edge")
}

func (c *cloud) edgeSubnet(v *vpc, n int) *builder.Object {
	return c.Resource(&v.Meta, "aws_subnet", edgeName(n))
}

// edgeLink is like routeLink for a subnet at the edge.
func (c *cloud) edgeLink(v *vpc, n int) *builder.Object {
	if !v.publicEdge {
		return nil
	}
	return c.Resource(&v.Meta, "aws_route_table_association", edgeName(n))
}

// edge adds the subnets for a NAT gateway and load balancers. They have a range
// of their own, which leaves all of the template's addresses to its servers.
func (c *cloud) edge(v *vpc) {
	octets := c.spareRange(v.ID)
	block := c.edgeRange(v).Define()
	block.Comment = "A range for gateways and load balancers, apart from the servers'."
	block.Set("vpc_id", block.ID(c.Primary(v.Network))).Set("cidr_block", tf.Text(octets+".0/24"))
	for n := range v.edgeZones {
		subnet := c.edgeSubnet(v, n).Define()
		subnet.Set("vpc_id", vpcID(subnet, block)).Set("cidr_block", tf.Text(fmt.Sprintf("%s.%d/25", octets, 128*n))).
			Set("availability_zone", c.zone(v, n))
		tagPart(subnet, edgeName(n))
		c.associate(c.edgeLink(v, n), subnet, v, direct)
	}
}

// peer joins two VPCs for the sake of a resource, and returns the connection. It
// reports loss and returns nil if they cannot be joined. Only VPCs that talk are
// joined: a mesh of all on one router would grow with the square of their number.
func (c *cloud) peer(a, b *vpc, needed *ir.Meta) *builder.Object {
	if !a.isNew() || !b.isNew() || a.Group != nil || b.Group != nil {
		c.Diags.Lossf(needed.Pos, codes.NoRoute, "%q needs a route between %q and %q, and only new VPCs outside scale groups can be peered", needed.ID, a.ID, b.ID).
			WithRemedy("Put both ends on one network.")
		return nil
	}
	if b.ID.String() < a.ID.String() {
		a, b = b, a
	}
	o := c.Resource(&a.Meta, "aws_vpc_peering_connection", builder.Parts(b.ID)...)
	if o.DefineOnce() {
		o.Set("vpc_id", o.ID(c.Primary(a.Network))).Set("peer_vpc_id", o.ID(c.Primary(b.Network))).Set("auto_accept", tf.True)
		tagPart(o, cmp.Or(b.ID.Node, b.ID.Role))
		c.peerRoutes(a, b, o)
		c.peerRoutes(b, a, o)
	}
	return o
}

// peerRoutes leads from each of from's route tables to each of to's ranges.
func (c *cloud) peerRoutes(from, to *vpc, connection *builder.Object) {
	inUse := from.has
	inUse[direct] = from.hasGateway()
	inUse[isolated] = inUse[isolated] || from.edgeZones > 0 && !from.publicEdge
	for way := range direct + 1 {
		if !inUse[way] {
			continue
		}
		table := tf.Attr(&c.Primary(from.Network).Block, "main_route_table_id")
		if way != isolated {
			table = tf.Attr(&c.routeTable(from, way).Block, "id")
		}
		route := func(holder *builder.Object, group *ir.Group, name []string) {
			o := c.Resource(builder.In(group, &from.Meta), "aws_route", slices.Concat([]string{tableName(way), "to"}, name)...).Define()
			o.Set("route_table_id", table).Set("destination_cidr_block", o.Of(holder, "cidr_block")).Set("vpc_peering_connection_id", o.ID(connection))
		}
		for _, subnet := range to.Subnets {
			route(c.Primary(subnet), subnet.Group, builder.Parts(subnet.ID))
		}
		if to.hasInnerRange() {
			route(c.innerBlock(to), nil, append(builder.Parts(to.ID), "inner"))
		}
		if to.edgeZones > 0 {
			route(c.edgeRange(to), nil, append(builder.Parts(to.ID), "edge"))
		}
	}
}
