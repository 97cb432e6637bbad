// Package diff holds the tests that compare the predictions of the diff command
// with what the engines do: Heat's stack update, OpenTofu's plan, and the
// Kubernetes API server's refusals.
package diff
