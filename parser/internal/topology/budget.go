package topology

import (
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/internal/limits"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// partBytes is what each part of an expression counts for, besides its text.
const partBytes = 32

// cycleReports bounds how many cycles are printed, since each may be as long as the template.
const cycleReports = 20

// budget bounds the work that a small source can cause.
type budget struct {
	copied      int64
	exhausted   bool
	trials      int
	substituted int
	cycles      int
	calls       int
	// inputs holds the weights of the inputs' values, which later stages copy too.
	inputs map[*ir.Input]int64
}

func (b *budget) noteInput(in *ir.Input) {
	if b.inputs == nil {
		b.inputs = map[*ir.Input]int64{}
	}
	b.inputs[in] = b.weigh(in.Value())
}

// weigh returns the size of an expression when written out.
func (b *budget) weigh(e ir.Expr) (weight int64) {
	ir.Walk(e, func(part ir.Expr) bool {
		weight += partBytes
		switch part := part.(type) {
		case *ir.String:
			weight += int64(len(part.Value))
		case *ir.InputRef:
			weight += b.inputs[part.Input]
		case *ir.Map:
			for _, entry := range part.Entries {
				weight += int64(len(entry.Name))
			}
		}
		return weight <= limits.ValueBytes
	})
	return weight
}

func (b *budget) allowCycleReport() bool {
	b.cycles++
	return b.cycles <= cycleReports
}

// charge counts a value that a call copies from elsewhere, and returns it if the limit allows.
func (s scope) charge(call *model.Call, value ir.Expr) ir.Expr {
	if b := &s.template.budget; b.exhausted || !s.spend(call, b.weigh(value)) {
		return unknown(call)
	}
	return value
}

func (s scope) spend(call *model.Call, weight int64) bool {
	b := &s.template.budget
	if b.copied += weight; (weight > limits.ValueBytes || b.copied > limits.EvaluatedBytes) && !b.exhausted {
		b.exhausted = true
		s.template.diags.Errorf(call.Pos, codes.Limit, "the values that functions copy are past the limit of %s each, or %s in all",
			limits.Size(limits.ValueBytes), limits.Size(limits.EvaluatedBytes)).
			WithRemedy("Look for a value that is built from copies of another, which is built the same way.")
	}
	return !b.exhausted
}
