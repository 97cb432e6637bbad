// Package secgroup lays a template's firewalls out as Neutron's security groups,
// for the backends that deploy to OpenStack.
package secgroup

import (
	"fmt"
	"slices"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/query"
	"github.com/tosca-translate/tosca-translate/internal/model/site"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Group is a security group.
type Group struct {
	// Firewall gives the group its name and settings. It is made up for a group
	// that is shared or a companion.
	*ir.Firewall
	Rules []Rule
	// Serves are the template's firewalls that the group is made for.
	Serves []*ir.Firewall
	// companion is a second group on the same ports, or nil.
	companion *Group
}

// Rule has one remote end: Remote, Segment or the FromCIDR of its FirewallRule.
type Rule struct {
	ir.FirewallRule
	// Suffixes distinguish the rules that one rule of the template expands to.
	Suffixes []string
	Remote   *Group
	// Segment stands for a range that the template does not know.
	Segment Segment
	// Separate marks a rule that cannot be listed in its group. See [Options].
	Separate bool
}

// Segment is a subnet, or an existing network whose subnets are not known.
type Segment struct {
	Network *ir.Network
	Subnet  *ir.Subnet
}

// Options say what a backend needs of a layout.
type Options struct {
	Site *site.Site
	// Listed is for a target that creates a group and its rules in one step.
	// Groups then do not admit each other in a cycle, and a group whose list
	// can change has no rules outside it.
	Listed bool
}

// Layout is the security groups of one template.
type Layout struct {
	groups []*Group
	of     map[*ir.Firewall]*Group
}

// Plan gives each firewall a group of its own if the project's quota allows,
// and otherwise lets equal firewalls share one.
func Plan(t *ir.Template, options Options) (*Layout, diag.List) {
	quota := quotaOf(options.Site)
	own := unsharedLayout(t).finish(options)
	if quota.holds(own.usage()) {
		return own, nil
	}
	if own.unshareable() < quota.groups {
		shared := unsharedLayout(t).share(options.Site.AdminCIDR.Value).finish(options)
		if quota.holds(shared.usage()) {
			return shared, quota.noteSharing(t.Pos, own.usage())
		}
	}
	// The quota must be raised anyway, so a deployment keeps the groups that it has.
	return own, quota.reportExcess(t.Pos, own.usage())
}

// At returns the groups to write in a firewall's place. One that is shared is
// written in the place of the first that it serves.
func (l *Layout) At(f *ir.Firewall) []*Group {
	if g := l.of[f]; g.Serves[0] == f {
		return g.withCompanion()
	}
	return nil
}

// Of returns the groups of a port.
func (l *Layout) Of(p *ir.Port) []*Group {
	var groups []*Group
	for _, f := range p.Firewalls {
		if g := l.of[f]; !slices.Contains(groups, g) {
			groups = append(groups, g.withCompanion()...)
		}
	}
	return groups
}

func (g *Group) withCompanion() []*Group {
	if g.companion == nil {
		return []*Group{g}
	}
	return []*Group{g, g.companion}
}

func unsharedLayout(t *ir.Template) *Layout {
	l := &Layout{of: map[*ir.Firewall]*Group{}}
	for _, f := range ir.ResourcesOf[*ir.Firewall](t) {
		l.of[f] = &Group{Firewall: f, Serves: []*ir.Firewall{f}}
		l.groups = append(l.groups, l.of[f])
	}
	segments := memberSegments(t)
	for _, g := range l.groups {
		g.Rules = slices.Grow(g.Rules, len(g.Firewall.Rules))
		for _, r := range g.Firewall.Rules {
			if r.FromLoadBalancer == nil {
				g.Rules = append(g.Rules, Rule{FirewallRule: *r, Remote: l.of[r.FromFirewall], Segment: Segment{Network: r.FromNetwork}})
			}
			for i, on := range segments[admission{r.FromLoadBalancer, g.Firewall}] {
				g.Rules = append(g.Rules, fromSegment(r, on, i))
			}
		}
	}
	return l
}

// admission is a load balancer's way to the ports that have a firewall.
type admission struct {
	from *ir.LoadBalancer
	to   *ir.Firewall
}

// memberSegments finds where a load balancer's traffic comes from: Octavia
// takes an address on the subnet of each member.
func memberSegments(t *ir.Template) map[admission][]Segment {
	segments := map[admission][]Segment{}
	for _, lb := range ir.ResourcesOf[*ir.LoadBalancer](t) {
		for _, member := range lb.Members {
			port := member.Interface()
			if port == nil {
				continue
			}
			for _, firewall := range port.Firewalls {
				if key, on := (admission{lb, firewall}), (Segment{port.Network, port.Subnet}); !slices.Contains(segments[key], on) {
					segments[key] = append(segments[key], on)
				}
			}
		}
	}
	return segments
}

func fromSegment(r *ir.FirewallRule, on Segment, n int) Rule {
	rule := Rule{FirewallRule: *r, Segment: on}
	rule.FromLoadBalancer = nil
	if n > 0 {
		rule.Suffixes = []string{fmt.Sprint(n + 1)}
	}
	if subnet := on.Subnet; subnet != nil {
		rule.IPv6 = subnet.IPv6
		if subnet.CIDR != nil && (subnet.Group == nil || ir.IsLiteral(subnet.CIDR)) {
			rule.FromCIDR, rule.Segment = subnet.CIDR, Segment{}
		}
	}
	return rule
}

func (l *Layout) finish(options Options) *Layout {
	for _, g := range l.groups {
		// Heat removes the default egress rules only from a group that lists an egress rule.
		if g.LimitsEgress && g.Existing == nil && (options.Listed || !g.Marker) {
			g.Rules = append(g.Rules, metadataRule(g.Firewall))
		}
		if len(g.Rules) > 1 {
			g.dropRepeats()
		}
	}
	if options.Listed {
		l.list()
	}
	return l
}

// metadataRule lets a server fetch its user data. Neutron lets DHCP out by itself.
func metadataRule(f *ir.Firewall) Rule {
	origin := ir.Origin{Pos: f.Pos}
	return Rule{Suffixes: []string{"metadata"}, FirewallRule: ir.FirewallRule{
		Meta: ir.Meta{ID: f.ID, Pos: f.Pos}, Firewall: f, Egress: true, Transport: ir.TCP,
		Port: &ir.Int{Origin: origin, Value: 80}, FromCIDR: &ir.String{Origin: origin, Value: "169.254.169.254/32"},
	}}
}

// traffic is all that a rule says but its remote end.
func (r Rule) traffic() string {
	return fmt.Sprintf("%t %t %q %s %s", r.Egress, r.IPv6, r.Transport, ir.Describe(r.Port), ir.Describe(r.PortMax))
}

// dropRepeats is needed because Neutron refuses a rule that its group has already.
func (g *Group) dropRepeats() {
	seen := map[string]bool{}
	g.Rules = slices.DeleteFunc(g.Rules, func(r Rule) bool {
		key := r.key()
		repeated := seen[key] && !r.isSecret()
		seen[key] = true
		return repeated
	})
}

// key is the same for rules that say the same, whatever the inputs are.
func (r Rule) key() string {
	switch {
	case r.Remote != nil:
		return fmt.Sprintf("%s group %q", r.traffic(), r.Remote.ID)
	case r.Segment.Subnet != nil:
		return fmt.Sprintf("%s subnet %q", r.traffic(), r.Segment.Subnet.ID)
	case r.Segment.Network != nil:
		return fmt.Sprintf("%s network %q", r.traffic(), r.Segment.Network.ID)
	}
	return r.traffic() + " " + ir.Describe(r.FromCIDR)
}

// isSecret reports whether a rule's key hides some of what it says.
func (r Rule) isSecret() bool {
	return slices.ContainsFunc([]ir.Expr{r.Port, r.PortMax, r.FromCIDR}, ir.IsSecret)
}

// IsLate reports whether a rule reads a resource that may need its group first.
func (r Rule) IsLate() bool {
	return query.ReadsResource(r.FromCIDR) || query.ReadsResource(r.Port)
}
