package lower

import (
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/internal/limits"
	"github.com/tosca-translate/tosca-translate/internal/weight"
	"github.com/tosca-translate/tosca-translate/ir"
)

// allowCopies reports whether that many copies of e fit the budget, and charges them.
func (l *lowerer) allowCopies(pos diag.Pos, count int64, e ir.Expr) bool {
	return !l.budget.Exhausted() && l.budget.Spend(&l.diags, pos, count*l.budget.Expr(e))
}

// checkSize refuses a template that no backend could write, before one tries.
func (l *lowerer) checkSize() {
	var total int64
	for _, bytes := range weight.Template(l.out) {
		total += bytes
	}
	if total > limits.WrittenBytes {
		l.diags.Errorf(l.out.Pos, codes.Limit, "the servers' scripts and values come to %d MiB, which is past the output size limit of %s",
			total>>20, limits.Size(limits.WrittenBytes)).
			WithRemedy("Have a script download large files, or make like servers the instances of one node.")
	}
}
