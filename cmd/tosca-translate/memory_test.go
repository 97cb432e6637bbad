package main

import "testing"

func TestASmallHeapIsNotCollected(t *testing.T) {
	const mib = 1 << 20
	for live, want := range map[uint64]int{0: 3500, 16 * mib: 800, 48 * mib: 200, 2048 * mib: 100} {
		if got := percentFor(live, 144*mib); got != want {
			t.Errorf("with %d bytes live: %d%%, want %d%%", live, got, want)
		}
	}
}
