// Package heat translates the IR to a Heat Orchestration Template (HOT).
package heat

import (
	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

// SoftwareMode is the way in which operations reach a server.
type SoftwareMode string

// The software modes.
const (
	// CloudInit runs one boot script for each server, on stock cloud images.
	CloudInit SoftwareMode = "cloud-init"
	// Deployment makes a SoftwareDeployment of each operation, for images with Heat's agents.
	Deployment SoftwareMode = "deployment"
)

// Backend writes HOT. The zero Backend has the default options.
type Backend struct {
	// Software is [CloudInit] if empty.
	Software SoftwareMode
	// Wait keeps the stack in progress until every boot script has ended, and
	// fails it if one fails. Servers must be able to reach Heat's API.
	Wait bool
}

// Platform implements [backends.Backend].
func (Backend) Platform() string { return "heat" }

// Emit implements [backends.Backend].
func (Backend) Emit(t *ir.Template, _ backends.Options) (*backends.Result, diag.List) {
	var diags diag.List
	diags.Errorf(t.Pos, codes.Unsupported, "the Heat backend writes no templates yet")
	return nil, diags
}
