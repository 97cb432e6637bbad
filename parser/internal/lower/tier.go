package lower

import (
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

// The types of the built-in tiers profile that lowering knows.
const (
	tierType            = "tosca.nodes.Tier"
	operatingSystemType = "tosca.nodes.OperatingSystem"
	containsType        = "tosca.relationships.Contains"
)

// joinTier makes what a tier contains follow it. To contain software is to
// contain its server.
func (l *lowerer) joinTier(tier *node) {
	for _, k := range tier.links {
		if !k.src.Type.Is(containsType) {
			continue
		}
		root := k.target
		for seen := map[*node]bool{}; root.leader != nil && !root.is(tierType) && !seen[root]; root = root.leader {
			seen[root] = true
		}
		switch {
		case root == tier:
		case root.leader != nil || root != k.target && root.is(tierType):
			l.diags.Errorf(k.src.Pos, codes.BadScale, "node %q is in another tier already", k.target.name()).
				WithRemedy("A server and all that it hosts belong to one tier. Tiers may contain tiers.")
		default:
			root.leader = tier
		}
	}
}

// defineGuestOS takes a server's system from the node that stands for it.
func (l *lowerer) defineGuestOS(n *node, server *ir.Server) {
	for _, guest := range n.guests {
		if guest.is(operatingSystemType) {
			l.defineOS(guest, &server.OS, &guest.src.Properties)
		}
	}
}
