package openstack

import (
	"cmp"
	"slices"

	"github.com/tosca-translate/tosca-translate/backends/internal/secgroup"
	"github.com/tosca-translate/tosca-translate/backends/terraform/internal/builder"
	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/query"
	"github.com/tosca-translate/tosca-translate/ir"
)

func (c *cloud) DefineFirewall(f *ir.Firewall) {
	for _, g := range c.firewalls.At(f) {
		o := c.Primary(g.Firewall).Define()
		if g.Existing != nil {
			find(o, "secgroup_id", g.Existing, g.ExistingByID)
		} else {
			o.Set("name", o.Label(g.Name))
			if g.LimitsEgress {
				// Neutron's own rules let everything out.
				o.Set("delete_default_rules", tf.True)
			}
			o.KeepUntilUnused()
		}
		rules := builder.RuleSet{}
		for i := range g.Rules {
			c.firewallRule(o, &g.Rules[i], rules)
		}
	}
}

func (c *cloud) ruleObject(r *secgroup.Rule) *builder.Object {
	return c.Resource(&r.Meta, "openstack_networking_secgroup_rule_v2", r.Suffixes...)
}

func (c *cloud) firewallRule(group *builder.Object, r *secgroup.Rule, earlier builder.RuleSet) {
	o := c.ruleObject(r).Define()
	remote := ""
	if r.Remote != nil {
		remote = r.Remote.ID.String()
	}
	if r.Segment.Network == nil {
		earlier.Add(o, &r.FirewallRule, remote)
	}
	direction, ethertype, protocol := "ingress", "IPv4", string(r.Transport)
	if r.Egress {
		direction = "egress"
	}
	if r.IPv6 {
		ethertype = "IPv6"
		if r.Transport == ir.ICMP {
			protocol = "ipv6-icmp"
		}
	}
	o.Set("security_group_id", o.ID(group)).Set("direction", tf.Text(direction)).Set("ethertype", tf.Text(ethertype))
	if protocol != "" {
		o.Set("protocol", tf.Text(protocol))
	}
	var low, high ir.Expr
	switch r.Transport {
	case ir.ICMP:
		low, high = c.icmpMessage(&r.FirewallRule)
	case ir.SCTP:
		low, high = r.Port, cmp.Or(r.PortMax, r.Port)
	default:
		low, high = builder.PortRange(&r.FirewallRule)
	}
	o.Put("port_range_min", low).Put("port_range_max", high)
	switch on := r.Segment; {
	case r.Remote != nil:
		o.Set("remote_group_id", o.ID(c.Primary(r.Remote.Firewall)))
	case on.Subnet != nil:
		o.Set("remote_ip_prefix", o.Of(c.Primary(on.Subnet), "cidr"))
	case on.Network != nil:
		o.Set("remote_ip_prefix", c.rangeOf(on.Network))
	default:
		o.Put("remote_ip_prefix", r.FromCIDR)
	}
}

// icmpMessage returns a rule's type and code. The provider takes both or neither, and reads 0 as "any".
func (c *cloud) icmpMessage(r *ir.FirewallRule) (typ, code ir.Expr) {
	if r.Port == nil {
		return nil, nil
	}
	severalCodes := []string{"3", "5", "11", "12"}
	if r.IPv6 {
		severalCodes = []string{"1", "3", "4"}
	}
	if name := query.Known(r.Port); name == "0" || query.Known(r.PortMax) == "0" && slices.Contains(severalCodes, name) {
		c.Diags.Lossf(query.Where(&r.Meta, r.Port), codes.OpenPorts, "a rule of %q would admit more ICMP messages than it names, since the provider reads 0 as any", r.ID.Node).
			WithRemedy("Remove the 0 if that is meant, or translate with `--to heat`.")
	}
	return r.Port, cmp.Or(r.PortMax, ir.Expr(&ir.Int{}))
}

// rangeOf looks up the IPv4 range of an existing network. That fails if it has
// several subnets, so a variable can take the place of the look-up.
func (c *cloud) rangeOf(n *ir.Network) tf.Expr {
	given := c.Choose(builder.Choice{
		Owner: n.ID, Name: "subnet_cidr", Default: tf.Null,
		Description: "Range of addresses on the existing network " + n.ID.String() + ". May be null if it has only one IPv4 subnet.",
	})
	o := c.Data(builder.In(nil, &n.Meta), subnetType, "range")
	if o.DefineOnce() {
		o.Set("count", tf.Operation("@ == null ? 1 : 0", given))
		o.Set("network_id", o.ID(c.Primary(n))).Set("ip_version", tf.Int(4))
	}
	return tf.Operation("@ == null ? @ : @", given, tf.Attr(tf.Index(&o.Block, tf.Int(0)), "cidr"), given)
}

// guard gives a port its security groups. Where those limit what leaves, the
// port waits for the ways out, since its server needs them as it boots.
func (c *cloud) guard(o *builder.Object, p *ir.Port) {
	var ids tf.Tuple
	for _, g := range c.firewalls.Of(p) {
		ids = append(ids, o.ID(c.Primary(g.Firewall)))
		for i := range g.Rules {
			if rule := &g.Rules[i]; rule.Egress && !rule.IsLate() {
				o.After(c.ruleObject(rule))
			}
		}
	}
	o.Set("security_group_ids", ids)
}
