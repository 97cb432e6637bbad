package aws

import (
	"fmt"
	"net/netip"
	"strings"

	"github.com/tosca-translate/tosca-translate/backends/terraform/internal/builder"
	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/internal/model/inventory"
	"github.com/tosca-translate/tosca-translate/ir"
)

// The inner subnets are private, and in two zones, as RDS demands. They hold
// what is on no server. Like those at the edge they have a range of their own.

const innerZones = 2

func innerName(n int) string { return [innerZones]string{"inner_a", "inner_b"}[n] }

// innerRange returns a /20, of which each zone takes a /22.
func (c *cloud) innerRange(v *vpc) netip.Prefix {
	const width = 16 // in /24s
	id := v.ID
	id.Qualifier = "inner"
	first := c.spareBlock(id, width)
	return netip.PrefixFrom(netip.AddrFrom4([4]byte{100, byte(64 + first/256), byte(first % 256), 0}), 20)
}

func (c *cloud) innerBlock(v *vpc) *builder.Object {
	return c.Resource(&v.Meta, "aws_vpc_ipv4_cidr_block_association", "inner")
}

func (c *cloud) innerSubnet(v *vpc, n int) *builder.Object {
	return c.Resource(&v.Meta, "aws_subnet", innerName(n))
}

// innerLink is like routeLink for an inner subnet.
func (c *cloud) innerLink(v *vpc, n int) *builder.Object {
	if !v.isNew() || v.innerReach == isolated {
		return nil
	}
	return c.Resource(&v.Meta, "aws_route_table_association", innerName(n))
}

// innerPart returns the nth /22 of the inner range.
func (c *cloud) innerPart(v *vpc, n int) tf.Text {
	at := c.innerRange(v).Addr().As4()
	return tf.Text(fmt.Sprintf("100.%d.%d.0/22", at[1], int(at[2])+4*n))
}

func (v *vpc) hasInnerRange() bool { return v.hasInner || v.spread != nil }

func (c *cloud) inner(v *vpc) {
	block := c.innerBlock(v).Define()
	block.Comment = "A range for containers, databases and a second zone."
	block.Set("vpc_id", block.ID(c.Primary(v.Network))).Set("cidr_block", tf.Text(c.innerRange(v).String()))
	if v.spread != nil {
		c.defineTwin(v)
	}
	if !v.hasInner {
		return
	}
	for n := range innerZones {
		subnet := c.innerSubnet(v, n).Define()
		subnet.Set("vpc_id", vpcID(subnet, block)).Set("cidr_block", c.innerPart(v, n)).
			Set("availability_zone", c.zone(v, n))
		tagPart(subnet, innerName(n))
		// Tasks and databases move to a new subnet while they run.
		subnet.KeepUntilUnused()
		subnet.Refusals = append(subnet.Refusals, inventory.Refusal{
			Field: "availability_zone", While: c.Primary(v.Network).Key(),
			Reason:  "AWS does not move a subnet that is in use to another zone.",
			Instead: "Keep the first two zones in the site file, in their order.",
		})
		c.associate(c.innerLink(v, n), subnet, v, v.innerReach)
	}
}

// innerSubnetID returns the id of one of a VPC's two inner subnets.
func (c *cloud) innerSubnetID(from *ir.Group, v *vpc, n int) tf.Expr {
	if !v.isNew() {
		return tf.Index(c.innerSubnetIDs(from, v), tf.Int(int64(n)))
	}
	return tf.Attr(c.Instance(from, c.innerSubnet(v, n)), "id")
}

func (c *cloud) innerSubnetIDs(from *ir.Group, v *vpc) tf.Expr {
	if !v.isNew() {
		need := "Ids of private subnets in two zones of the existing VPC of " + v.ID.String() + ", for what is on no server. Containers need a route out."
		return c.Choose(builder.Choice{Owner: v.ID, Name: "subnet_ids", Description: need, Type: "list(string)"})
	}
	return tf.Tuple{c.innerSubnetID(from, v, 0), c.innerSubnetID(from, v, 1)}
}

// subnetGroup returns the group of a VPC's inner subnets that a type of resource takes.
func (c *cloud) subnetGroup(v *vpc, forType string) *builder.Object {
	service := "db"
	for _, other := range [...]string{"elasticache", "memorydb", "redshift"} {
		if strings.HasPrefix(forType, "aws_"+other+"_") {
			service = other
		}
	}
	owner := builder.In(v.Group, &v.Meta)
	owner.ID.Role = service
	o := c.Resource(owner, "aws_"+service+"_subnet_group")
	if !o.DefineOnce() {
		return o
	}
	if service == "db" {
		o.Set("name_prefix", tf.Text("private-"))
		// RDS can move a database to the new group.
		o.KeepUntilUnused()
	} else {
		o.Set("name", tf.Concat(o.Numbered(shortName(24, builder.Parts(v.ID)...)), tf.Text("-"), c.stackID()))
	}
	o.Set("subnet_ids", c.innerSubnetIDs(v.Group, v))
	c.replaceWithVPC(o, v)
	return o
}
