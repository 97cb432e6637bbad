// Package acceptance puts the golden outputs before the targets' real engines,
// offline and on loopback. Its tests need the build tag "acceptance":
//
//	scripts/install-engines
//	go test -tags acceptance ./acceptance/...
//
// A missing engine fails the run.
package acceptance
