package builder

import (
	"cmp"
	"slices"

	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/internal/model/query"
	"github.com/tosca-translate/tosca-translate/ir"
)

// KeepUntilUnused has Terraform take a security group off its ports before it
// destroys the group. By default it tries the other way round, which a cloud refuses.
func (o *Object) KeepUntilUnused() { o.Lifecycle().Set("create_before_destroy", tf.True) }

// RuleSet holds the rules of one security group, by what they say with today's inputs.
type RuleSet map[ruleKey]*ir.FirewallRule

type ruleKey struct {
	egress, ipv6 bool
	transport    ir.Transport
	remote       string
	parts        [3]string
}

// Add records r, for which o is made and whose remote end, if no range, is
// named by remote. A cloud refuses the same rule twice, so if the inputs make
// it repeat an earlier one, o exists only while they do not.
func (s RuleSet) Add(o *Object, r *ir.FirewallRule, remote string) {
	parts := partsOf(r)
	if o.Group != nil || slices.ContainsFunc(parts, ir.IsSecret) {
		return
	}
	key := ruleKey{egress: r.Egress, ipv6: r.IPv6, transport: r.Transport, remote: remote}
	for i, part := range parts {
		if key.parts[i] = query.Known(part); key.parts[i] == "" {
			key.parts[i] = ir.Describe(part)
		}
	}
	earlier := s[key]
	if earlier == nil {
		s[key] = r
		return
	}
	var own, others tf.Tuple
	for i, other := range partsOf(earlier) {
		if ir.Describe(other) != ir.Describe(parts[i]) {
			own, others = append(own, tf.Call("tostring", o.Expr(parts[i]))), append(others, tf.Call("tostring", o.Expr(other)))
		}
	}
	o.Set("count", tf.Operation("@ == @ ? 0 : 1", own, others))
}

func partsOf(r *ir.FirewallRule) []ir.Expr {
	return []ir.Expr{r.Port, cmp.Or(r.PortMax, r.Port), r.FromCIDR}
}
