package secgroup_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tosca-translate/tosca-translate/backends/internal/secgroup"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/site"
	"github.com/tosca-translate/tosca-translate/ir"
)

type design struct {
	ir.Template
	site site.Site
}

func (d *design) firewall(node string) *ir.Firewall {
	f := &ir.Firewall{Meta: ir.Meta{ID: ir.ID{Node: node, Role: "firewall"}}}
	d.Resources = append(d.Resources, f)
	return f
}

// admit adds a rule, whose source is a range or a firewall.
func admit(f *ir.Firewall, port int64, from any) {
	rule := &ir.FirewallRule{Firewall: f, Transport: ir.TCP, Port: &ir.Int{Value: port}}
	if cidr, ok := from.(string); ok {
		rule.FromCIDR = &ir.String{Value: cidr}
	}
	rule.FromFirewall, _ = from.(*ir.Firewall)
	f.Rules = append(f.Rules, rule)
}

func (d *design) webServers(names ...string) (all []*ir.Firewall) {
	for _, name := range names {
		f := d.firewall(name)
		admit(f, 80, "0.0.0.0/0")
		all = append(all, f)
	}
	return all
}

func (d *design) plan() (*secgroup.Layout, diag.List) {
	return secgroup.Plan(&d.Template, secgroup.Options{Site: &d.site, Listed: true})
}

func groupsOf(l *secgroup.Layout, f *ir.Firewall) []*secgroup.Group {
	return l.Of(&ir.Port{Firewalls: []*ir.Firewall{f}})
}

var twelve = strings.Fields("b c d e f g h i j k l m")

func TestGroupsAreSharedOnlyPastTheQuota(t *testing.T) {
	for count, want := range map[int]bool{9: false, 10: true} {
		var d design
		webs := d.webServers(twelve[:count]...)
		l, _ := d.plan()
		if shared := groupsOf(l, webs[0])[0] == groupsOf(l, webs[1])[0]; shared != want {
			t.Errorf("with %d firewalls, shared is %t", count, shared)
		}
	}
}

func TestSharingWidensNothing(t *testing.T) {
	var d design
	webs, db := d.webServers(twelve...), d.firewall("db")
	for _, client := range webs[:6] {
		admit(db, 5432, client)
	}
	admit(webs[11], 443, "0.0.0.0/0")
	l, diags := d.plan()
	rules := groupsOf(l, db)[0].Rules
	if len(rules) != 1 || !slices.Equal(rules[0].Remote.Serves, webs[:6]) {
		t.Errorf("the database has the rules %v", rules)
	}
	if got := groupsOf(l, webs[6])[0].Serves; !slices.Equal(got, webs[6:11]) {
		t.Errorf("the other group serves %d firewalls", len(got))
	}
	if groupsOf(l, webs[11])[0].Firewall != webs[11] || len(diags) != 1 || diags[0].Severity != diag.Note {
		t.Errorf("the odd one is not alone, or there is more than a note: %v", diags)
	}
}

func TestSharedNameDependsOnNoServerAndNoAdminRange(t *testing.T) {
	name := func(admin string, names ...string) ir.ID {
		d := design{site: site.Site{AdminCIDR: site.Text{Value: admin}}}
		webs := d.webServers(names...)
		for _, f := range webs {
			admit(f, 22, admin)
		}
		l, _ := d.plan()
		return groupsOf(l, webs[0])[0].ID
	}
	if a, b := name("192.0.2.0/24", twelve...), name("198.51.100.0/24", append([]string{"a"}, twelve[1:]...)...); a != b || a.Node != "" {
		t.Errorf("the names are %s and %s", a, b)
	}
}

func TestWhatCannotFitIsReported(t *testing.T) {
	var groups, rules design
	for i, f := range groups.webServers(twelve...) {
		admit(f, int64(1000+i), "0.0.0.0/0")
	}
	f := rules.firewall("a")
	for port := range int64(95) {
		admit(f, port+1, "0.0.0.0/0")
	}
	for want, d := range map[string]*design{"needs 13 security groups": &groups, "needs 101 security group rules": &rules} {
		if _, diags := d.plan(); len(diags) != 1 || !strings.Contains(fmt.Sprint(diags), want) {
			t.Errorf("got %v, want %s", diags, want)
		}
	}
}

func TestCompanionTakesWhatAListCannot(t *testing.T) {
	var d design
	b, a, c := d.firewall("b"), d.firewall("a"), d.firewall("c")
	admit(a, 1, b)
	admit(b, 2, a)
	admit(c, 3, a)
	c.Rules = append(c.Rules, &ir.FirewallRule{Firewall: c, FromCIDR: &ir.Attribute{Resource: &ir.Port{}, Name: ir.AttrAddress}})
	l, _ := d.plan()
	ofA, ofB, ofC := groupsOf(l, a), groupsOf(l, b), groupsOf(l, c)
	if len(ofA) != 2 || len(ofB) != 1 || len(ofC) != 2 {
		t.Fatalf("the ports have %d, %d and %d groups", len(ofA), len(ofB), len(ofC))
	}
	if ofA[0].Rules[0].Remote != ofB[0] || ofB[0].Rules[0].Remote != ofA[1] || ofC[0].Rules[0].Remote != ofA[0] {
		t.Error("the circle is not broken at its one rule that points back")
	}
	separate := func(r secgroup.Rule) bool { return r.Separate }
	if slices.ContainsFunc(ofC[0].Rules, separate) || !slices.ContainsFunc(ofC[1].Rules, separate) {
		t.Error("the rule that reads an address is not the companion's")
	}
}

func TestLoadBalancerRepeatsNoRule(t *testing.T) {
	var d design
	f, subnet := d.firewall("web"), &ir.Subnet{CIDR: &ir.String{Value: "10.0.0.0/24"}}
	server := &ir.Server{Ports: []*ir.Port{{Network: &ir.Network{}, Subnet: subnet, Firewalls: []*ir.Firewall{f}}}}
	lb := &ir.LoadBalancer{Members: []ir.Member{{Server: server}}}
	d.Resources = append(d.Resources, lb)
	f.Rules = []*ir.FirewallRule{{Firewall: f, Transport: ir.TCP, Port: &ir.Int{Value: 80}, FromLoadBalancer: lb}}
	admit(f, 80, "10.0.0.0/24")
	l, _ := d.plan()
	if rules := groupsOf(l, f)[0].Rules; len(rules) != 1 || rules[0].FromCIDR != subnet.CIDR {
		t.Errorf("the rules are %v", rules)
	}
}

func TestSharingMayFillTheQuota(t *testing.T) {
	// The default group and the shared one leave room for eight.
	for named, want := range map[int]bool{8: true, 9: false} {
		var d design
		for _, f := range d.webServers(twelve[:named]...) {
			f.Named = true
		}
		webs := d.webServers("x", "y", "z")
		l, _ := d.plan()
		if shared := groupsOf(l, webs[0])[0] == groupsOf(l, webs[1])[0]; shared != want {
			t.Errorf("beside %d groups that stay, shared is %t", named, shared)
		}
	}
}
