package diag

import (
	"cmp"
	"fmt"
	"slices"
)

// List collects diagnostics. The zero List is empty and ready for use.
type List []*Diagnostic

// Errorf adds an error after which no output is written.
func (l *List) Errorf(pos Pos, code Code, format string, args ...any) *Diagnostic {
	return l.add(Error, pos, code, format, args...)
}

// Lossf adds an error about something that is left out of the output and
// would make the deployment wrong. The caller carries on without it.
func (l *List) Lossf(pos Pos, code Code, format string, args ...any) *Diagnostic {
	d := l.add(Error, pos, code, format, args...)
	d.Loss = true
	return d
}

// Warnf adds a warning.
func (l *List) Warnf(pos Pos, code Code, format string, args ...any) *Diagnostic {
	return l.add(Warning, pos, code, format, args...)
}

// Notef adds a note, which no policy turns into an error.
func (l *List) Notef(pos Pos, code Code, format string, args ...any) *Diagnostic {
	return l.add(Note, pos, code, format, args...)
}

// A list stops growing at mostErrors, which it counts at each multiple of that
// length, and at mostDiagnostics of any kind. A file can hold millions of faults.
const (
	mostErrors      = 10_000
	mostDiagnostics = 100 * mostErrors
)

func (l *List) add(severity Severity, pos Pos, code Code, format string, args ...any) *Diagnostic {
	if n := len(*l); n > 0 && n%mostErrors == 0 && (n >= mostDiagnostics || l.blocking() >= mostErrors) {
		*l = append(*l, &Diagnostic{
			Severity: Error, Code: "limit", Pos: pos, Remedy: "Mend those that are shown, and run again.", endsList: true,
			Message: fmt.Sprintf("the limit of %d errors or %d diagnostics is reached, and no more are reported", mostErrors, mostDiagnostics),
		})
	}
	if n := len(*l); n > 0 && (*l)[n-1].endsList {
		return &Diagnostic{}
	}
	d := &Diagnostic{Severity: severity, Code: code, Pos: pos, Message: fmt.Sprintf(format, args...)}
	*l = append(*l, d)
	return d
}

func (l List) blocking() (count int) {
	for _, d := range l {
		if d.Severity == Error && !d.Loss {
			count++
		}
	}
	return count
}

// HasErrors reports whether l holds an error of any kind.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d *Diagnostic) bool { return d.Severity == Error })
}

// Blocked reports whether l holds an error other than loss, so that the next
// stage has nothing sound to work on.
func (l List) Blocked() bool {
	return slices.ContainsFunc(l, func(d *Diagnostic) bool { return d.Severity == Error && !d.Loss })
}

// Policy is how much imperfection the user accepts.
type Policy struct {
	// AllowPartial turns loss into warnings.
	AllowPartial bool
	// Strict turns warnings into errors, except loss that AllowPartial accepts.
	Strict bool
}

// Settle returns the diagnostics as the user should see them: with the policy
// applied, sorted by position and without repeats. Of very much loss, the last
// entry counts the rest. It leaves l unchanged.
func (l List) Settle(policy Policy) List {
	settled := make(List, len(l))
	for i, d := range l {
		own := *d
		switch {
		case d.Loss && policy.AllowPartial:
			own.Severity = Warning
		case d.Severity == Warning && policy.Strict:
			own.Severity = Error
		}
		if d.HideSource {
			// The end would tell the length of the secret.
			own.Pos = d.Pos.Start()
		}
		settled[i] = &own
	}
	// Of one problem reported at two severities, the graver sorts first and stays.
	slices.SortStableFunc(settled, func(a, b *Diagnostic) int { return cmp.Or(compareProblems(a, b), cmp.Compare(b.Severity, a.Severity)) })
	settled = slices.CompactFunc(settled, func(a, b *Diagnostic) bool { return compareProblems(a, b) == 0 })
	slices.SortStableFunc(settled, func(a, b *Diagnostic) int {
		return cmp.Or(comparePlaces(a.Pos, b.Pos), cmp.Compare(b.Severity, a.Severity))
	})
	return settled.withLossCapped()
}

// withLossCapped keeps mostErrors entries of loss. A list itself takes more,
// since to end it there would refuse what [Policy.AllowPartial] accepts.
func (l List) withLossCapped() List {
	var last *Diagnostic
	count := 0
	l = slices.DeleteFunc(l, func(d *Diagnostic) bool {
		if !d.Loss {
			return false
		}
		if count++; count == mostErrors {
			last = d
		}
		return count > mostErrors
	})
	if count > mostErrors {
		*last = Diagnostic{
			Severity: last.Severity, Code: "limit", Pos: last.Pos.Start(), Loss: true, HideSource: last.HideSource,
			Message: fmt.Sprintf("%d more losses, from here on, are not shown", count-mostErrors+1), Remedy: "Mend those that are shown, and run again.",
		}
	}
	return l
}

func compareProblems(a, b *Diagnostic) int {
	if order := comparePlaces(a.Pos, b.Pos); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
}

func comparePlaces(a, b Pos) int {
	return cmp.Or(cmp.Compare(fileName(a), fileName(b)), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}

func fileName(p Pos) string {
	if p.File == nil {
		return ""
	}
	return p.File.Name
}
