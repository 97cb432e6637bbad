package boot

import (
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

func pending() (diags diag.List) {
	diags.Lossf(diag.Pos{}, codes.Unsupported, "boot scripts are not generated yet")
	return diags
}

func plans(*ir.Template, Options) (map[*ir.Server]*Plan, diag.List) { return nil, pending() }
func tasks(*ir.Template) ([]*Task, diag.List)                       { return nil, pending() }
func containerWaits(*ir.Container) (*Script, diag.List)             { return nil, pending() }

func contains(e ir.Expr, match func(ir.Expr) bool) (found bool) {
	ir.Walk(e, func(part ir.Expr) bool {
		found = found || match(part)
		return !found
	})
	return found
}
