package diag_test

import (
	"slices"
	"testing"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
)

func TestAFloodOfErrorsEndsInOneThatSaysSo(t *testing.T) {
	var list diag.List
	for i := range 50_000 {
		list.Errorf(diag.Pos{}, codes.BadValue, "fault %d", i).WithRemedy("Mend it.")
	}
	if last := list[len(list)-1]; len(list) != 10_001 || last.Code != codes.Limit || last.Severity != diag.Error {
		t.Errorf("%d diagnostics, of which the last is %v", len(list), last)
	}
}

func TestLossThatMayBeAcceptedIsAllKept(t *testing.T) {
	var list diag.List
	for i := range 50_000 {
		list.Lossf(diag.Pos{}, codes.Unsupported, "part %d", i)
	}
	if len(list) != 50_000 || list.Blocked() {
		t.Errorf("%d diagnostics, blocked: %t", len(list), list.Blocked())
	}
}

func TestAFloodOfLossIsCountedAndCanBeAccepted(t *testing.T) {
	var list diag.List
	for i := range 25_000 {
		list.Lossf(diag.Pos{}, codes.BadValue, "loss %05d", i)
	}
	list.Warnf(diag.Pos{}, codes.BadValue, "a warning")
	settled := list.Settle(diag.Policy{})
	if last := settled[9_999]; len(settled) != 10_001 || last.Message != "15001 more losses, from here on, are not shown" || last.Severity != diag.Error {
		t.Errorf("%d diagnostics, of which the last loss is %v", len(settled), last)
	}
	if list.Settle(diag.Policy{AllowPartial: true}).HasErrors() {
		t.Error("the cap refuses loss that is accepted")
	}
}

func TestSettleSortsByPlaceAndSeverityAndKeepsTheGraverOfARepeat(t *testing.T) {
	at := func(line int32) diag.Pos { return diag.Pos{File: &diag.File{Name: "f"}, Line: line, Column: 1} }
	var list diag.List
	list.Notef(at(2), "b", "twice")
	list.Warnf(at(2), "a", "between")
	list.Errorf(at(2), "b", "twice")
	list.Notef(at(1), "b", "twice")
	var got []string
	for _, d := range list.Settle(diag.Policy{}) {
		got = append(got, d.String())
	}
	if want := []string{"f:1:1: note[b]: twice", "f:2:1: error[b]: twice", "f:2:1: warning[a]: between"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
