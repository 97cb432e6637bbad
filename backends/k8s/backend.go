// Package k8s translates the IR to plain Kubernetes manifests.
package k8s

import (
	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Backend writes Kubernetes manifests. The zero Backend is ready for use.
type Backend struct{}

// Platform implements [backends.Backend].
func (Backend) Platform() string { return "k8s" }

// Emit implements [backends.Backend].
func (Backend) Emit(t *ir.Template, _ backends.Options) (*backends.Result, diag.List) {
	var diags diag.List
	diags.Errorf(t.Pos, codes.Unsupported, "the Kubernetes target is not written yet")
	return nil, diags
}
