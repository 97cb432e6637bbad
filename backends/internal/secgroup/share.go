package secgroup

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/ir"
)

// share merges the groups that no packet could tell apart: they have the same
// rules, and the same groups name them in the same rules. A merged group is
// named after that and not after one of its servers, which may come and go.
func (l *Layout) share(adminCIDR string) *Layout {
	// A new admin_cidr changes a rule of every group, and must not replace them all.
	keyOf := func(r Rule) string {
		if text, ok := r.FromCIDR.(*ir.String); ok && text.Value == adminCIDR {
			return r.traffic() + " admin"
		}
		return r.key()
	}
	facts := make(map[*Group][]string, len(l.groups))
	for _, g := range l.groups {
		facts[g] = append(facts[g], fmt.Sprint(g.LimitsEgress))
		for _, rule := range g.Rules {
			facts[g] = append(facts[g], keyOf(rule))
			if rule.Remote != nil {
				facts[rule.Remote] = append(facts[rule.Remote], fmt.Sprintf("named by %q %s", g.ID, rule.traffic()))
			}
		}
	}
	equal, signatures := map[string][]*Group{}, map[*Group]string{}
	for _, g := range l.groups {
		if g.canShare() {
			slices.Sort(facts[g])
			signatures[g] = strings.Join(slices.Compact(facts[g]), "\n")
			equal[signatures[g]] = append(equal[signatures[g]], g)
		}
	}
	var kept, merged []*Group
	for _, g := range l.groups {
		switch twins := equal[signatures[g]]; {
		case len(twins) < 2:
			kept = append(kept, g)
		case twins[0] == g:
			merged = append(merged, l.merge(twins, signatures[g]))
		}
	}
	l.groups = slices.Concat(kept, merged)
	for _, g := range l.groups {
		l.follow(g, keyOf, len(g.Serves) > 1)
	}
	return l
}

// canShare reports whether a group is the translator's own idea, and says all in its rules' keys.
func (g *Group) canShare() bool {
	return g.ID.Role != "" && !g.Marker && !g.Named && !slices.ContainsFunc(g.Rules, func(r Rule) bool { return r.isSecret() || r.IsLate() })
}

// unshareable counts the new groups that remain however many are shared.
func (l *Layout) unshareable() (count int64) {
	for _, g := range l.groups {
		if g.Existing == nil && !g.canShare() {
			count++
		}
	}
	return count
}

func (l *Layout) merge(twins []*Group, signature string) *Group {
	first := twins[0]
	meta := ir.Meta{ID: ir.ID{Role: "firewall", Qualifier: "shared_" + digest(signature)}, Pos: first.Pos}
	g := &Group{Firewall: &ir.Firewall{Meta: meta, LimitsEgress: first.LimitsEgress}, Rules: first.Rules}
	for _, twin := range twins {
		l.of[twin.Firewall], g.Serves = g, append(g.Serves, twin.Firewall)
	}
	return g
}

// follow leads a group's rules to the merged groups. A rule that has become
// that of several nodes, or is about several, is named after what it says.
func (l *Layout) follow(g *Group, keyOf func(Rule) string, isMerged bool) {
	for i := range g.Rules {
		rule := &g.Rules[i]
		if rule.Remote != nil {
			rule.Remote = l.of[rule.FromFirewall]
		}
		if isMerged || rule.Remote != nil && len(rule.Remote.Serves) > 1 {
			rule.ID, rule.Suffixes = g.ID, []string{"rule", digest(keyOf(*rule))}
		}
	}
	if isMerged {
		slices.SortFunc(g.Rules, func(a, b Rule) int { return strings.Compare(a.key(), b.key()) })
	}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:5])
}
