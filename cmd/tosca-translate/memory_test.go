package main

import "testing"

func TestASmallHeapIsNotCollected(t *testing.T) {
	const mib = 1 << 20
	for live, want := range map[uint64]int{0: 3900, 16 * mib: 900, 40 * mib: 300, 2048 * mib: 100} {
		if got := percentFor(live); got != want {
			t.Errorf("with %d bytes live: %d%%, want %d%%", live, got, want)
		}
	}
}
