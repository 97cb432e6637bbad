// Package terraform translates the IR into a Terraform module for OpenStack or
// AWS, in either of Terraform's two syntaxes.
package terraform

import (
	"cmp"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Provider is the cloud that a module is for.
type Provider string

// The providers.
const (
	OpenStack Provider = "openstack"
	AWS       Provider = "aws"
)

// Syntax is the form in which a module is written.
type Syntax string

// The syntaxes.
const (
	JSON Syntax = "json"
	HCL  Syntax = "hcl"
)

// Backend writes Terraform modules. The zero Backend writes JSON for OpenStack.
type Backend struct {
	Provider Provider
	Syntax   Syntax
}

// Platform implements [backends.Backend].
func (b Backend) Platform() string { return "terraform/" + string(cmp.Or(b.Provider, OpenStack)) }

// Emit implements [backends.Backend].
func (b Backend) Emit(t *ir.Template, _ backends.Options) (*backends.Result, diag.List) {
	var diags diag.List
	diags.Errorf(t.Pos, codes.Unsupported, "%s has no resource mappings", b.Platform())
	return nil, diags
}
