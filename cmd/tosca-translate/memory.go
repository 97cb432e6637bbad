package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"

	"github.com/tosca-translate/tosca-translate/ir"
)

// A collection costs as much as is live, and most of what a stage builds stays
// live to its end. So the command collects between stages, and seldom within one.
const (
	// The heap may reach these sizes within a stage. A backend's is the
	// smaller, since its output needs one large buffer on top.
	frontEndHeap, backendHeap = 160 << 20, 96 << 20
	// largeHeap is the size from which the next stage gains by reusing the memory of the last.
	largeHeap = 96 << 20
	// gcPercent is Go's default, which holds beyond those sizes.
	gcPercent = 100
	// smallestHeap is the size that the runtime applies the percentage to, however little is live.
	smallestHeap = 4 << 20
)

// inBackend is set once the front end has ended.
var inBackend atomic.Bool

// paceCollector lets the heap reach those sizes. The runtime has no
// setting for that, so the percentage is set anew after each collection.
func paceCollector(liveBytes uint64) {
	free := uint64(frontEndHeap)
	if inBackend.Load() {
		free = backendHeap
	}
	debug.SetGCPercent(percentFor(liveBytes, free))
	// The pointer keeps the object out of a block that it would share with live ones.
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector(readMetric("/gc/heap/live:bytes")) }, struct{}{})
}

func percentFor(liveBytes, free uint64) int {
	return max(gcPercent, int(100*free/max(liveBytes, smallestHeap))-100)
}

// collectIfLarge ends a stage.
func collectIfLarge() {
	if readMetric("/memory/classes/heap/objects:bytes") >= largeHeap {
		runtime.GC()
	}
}

func readMetric(name string) uint64 {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}

// compiled runs between the front end and the backend.
func (c *console) compiled(*ir.Template) {
	c.working("Translating")
	inBackend.Store(true)
	collectIfLarge()
}
