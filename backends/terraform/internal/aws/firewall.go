package aws

import (
	"cmp"
	"slices"

	"github.com/tosca-translate/tosca-translate/backends/terraform/internal/builder"
	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

const (
	groupType   = "aws_security_group"
	ingressType = "aws_vpc_security_group_ingress_rule"
	egressType  = "aws_vpc_security_group_egress_rule"
)

// inVPC returns the object that a firewall, or one of its rules, has in one of its VPCs.
func (c *cloud) inVPC(owner *ir.Meta, typ string, f *ir.Firewall, v *vpc) *builder.Object {
	if v == c.homes[f][0] {
		return c.Resource(builder.In(v.Group, owner), typ)
	}
	return c.Resource(builder.In(v.Group, owner), typ, builder.Parts(v.ID)...)
}

func (c *cloud) securityGroup(f *ir.Firewall, v *vpc) *builder.Object {
	return c.inVPC(&f.Meta, groupType, f, v)
}

func (c *cloud) firewall(f *ir.Firewall) {
	c.reportExisting(&f.Meta, f.Existing, "security group")
	if len(c.homes[f]) == 0 {
		c.Diags.Warnf(f.Pos, codes.Unsupported, "firewall %q is left out: a security group needs a VPC, and it guards no port", f.ID).
			WithRemedy("Attach it to a server, or remove it.")
	}
	for _, v := range c.homes[f] {
		c.defineGroup(c.securityGroup(f, v), c.inVPC(&f.Meta, egressType, f, v), v, f.Name)
	}
}

// defineGroup adds a security group that lets everything out.
func (c *cloud) defineGroup(group, egress *builder.Object, v *vpc, name ir.Expr) {
	group.Define().Set("vpc_id", group.ID(c.Primary(v.Network)))
	tag(group, name)
	egress.Define().Set("security_group_id", egress.ID(group)).Set("ip_protocol", tf.Text("-1")).Set("cidr_ipv4", everywhere)
}

// groupsOf returns the ids of a port's security groups, or nil for the VPC's default.
func (c *cloud) groupsOf(from *ir.Group, p *ir.Port) tf.Expr {
	v := c.vpcs[p.Network]
	var ids tf.Tuple
	for _, firewall := range p.Firewalls {
		ids = append(ids, tf.Attr(c.Instance(from, c.securityGroup(firewall, v)), "id"))
	}
	if p.Unfiltered {
		ids = append(ids, tf.Attr(c.Instance(from, c.openGroup(v)), "id"))
	}
	if ids == nil {
		return nil
	}
	return ids
}

// afterEgress makes an object wait until a port's security groups let a boot script out.
func (c *cloud) afterEgress(o *builder.Object, p *ir.Port) {
	for _, firewall := range p.Firewalls {
		o.After(c.inVPC(&firewall.Meta, egressType, firewall, c.vpcs[p.Network]))
	}
}

// openGroup returns the security group for ports without filtering, since each needs one.
func (c *cloud) openGroup(v *vpc) *builder.Object {
	group := c.Resource(&v.Meta, groupType, "unfiltered")
	if ingress := c.Resource(&v.Meta, ingressType, "unfiltered"); ingress.DefineOnce() {
		ingress.Set("security_group_id", ingress.ID(group)).Set("ip_protocol", tf.Text("-1")).Set("cidr_ipv4", everywhere)
		c.defineGroup(group, c.Resource(&v.Meta, egressType, "unfiltered"), v, nil)
	}
	return group
}

func (c *cloud) firewallRule(r *ir.FirewallRule) {
	homes := c.homes[r.Firewall]
	sources, groupIn := c.sourceOf(r)
	if r.FromCIDR != nil {
		argument := "cidr_ipv4"
		if r.IPv6 {
			argument = "cidr_ipv6"
		}
		for _, v := range homes {
			c.rule(r, v).Put(argument, r.FromCIDR)
		}
	}
	if len(homes) == 0 || len(sources) == 0 {
		return
	}
	shared := slices.DeleteFunc(slices.Clone(homes), func(v *vpc) bool { return !slices.Contains(sources, v) })
	var connection *builder.Object
	if len(shared) == 0 {
		if connection = c.peer(homes[0], sources[0], &r.Meta); connection == nil {
			return
		}
	}
	if groupIn == nil {
		return
	}
	for _, v := range shared {
		o := c.rule(r, v)
		o.Set("referenced_security_group_id", o.ID(groupIn(v)))
	}
	if connection != nil {
		o := c.rule(r, homes[0])
		o.Set("referenced_security_group_id", o.ID(groupIn(sources[0])))
		o.After(connection)
	}
}

// sourceOf returns the VPCs that a rule's traffic comes from and, unless it
// admits a range, the security group that it admits in each.
func (c *cloud) sourceOf(r *ir.FirewallRule) (sources []*vpc, groupIn func(*vpc) *builder.Object) {
	switch lb := r.FromLoadBalancer; {
	case r.FromFirewall != nil:
		return c.homes[r.FromFirewall], func(v *vpc) *builder.Object { return c.securityGroup(r.FromFirewall, v) }
	case lb != nil && lb.Network != nil:
		return []*vpc{c.vpcs[lb.Network]}, func(*vpc) *builder.Object { return c.Resource(&lb.Meta, groupType) }
	}
	cidr := builder.Known(r.FromCIDR)
	ownRange := func(v *vpc) bool {
		return slices.ContainsFunc(v.Subnets, func(s *ir.Subnet) bool { return builder.Known(s.CIDR) == cidr })
	}
	if v := c.byRange[cidr]; v != nil && !slices.ContainsFunc(c.homes[r.Firewall], ownRange) {
		return []*vpc{v}, nil
	}
	return nil, nil
}

// rule adds all of a rule but its source.
func (c *cloud) rule(r *ir.FirewallRule, v *vpc) *builder.Object {
	o := c.inVPC(&r.Meta, ingressType, r.Firewall, v).Define()
	protocol := cmp.Or(string(r.Transport), "-1")
	if r.Transport == ir.ICMP && r.IPv6 {
		protocol = "icmpv6"
	}
	o.Set("security_group_id", o.ID(c.securityGroup(r.Firewall, v))).Set("ip_protocol", tf.Text(protocol))
	switch low, high := builder.PortRange(r); {
	case low != nil:
		o.Put("from_port", low).Put("to_port", high)
	case r.Transport == ir.ICMP:
		o.Set("from_port", tf.Int(-1)).Set("to_port", tf.Int(-1))
	case r.Transport != ir.AnyTransport:
		o.Set("from_port", tf.Int(0)).Set("to_port", tf.Int(65535))
	}
	return o
}
