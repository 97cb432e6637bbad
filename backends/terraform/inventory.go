package terraform

import (
	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/backends/terraform/internal/aws"
	"github.com/tosca-translate/tosca-translate/backends/terraform/internal/openstack"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/inventory"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Inventory lists the resources that Emit would write, with what a plan does
// about each argument. It serves the diff command, and its result is no stable
// interface.
func (b Backend) Inventory(t *ir.Template, options backends.Options) ([]*inventory.Object, diag.List) {
	built, diags := b.build(t, options)
	switch {
	case built == nil:
		return nil, diags
	case b.Provider == AWS:
		return built.Inventory(aws.Updates()), diags
	}
	return built.Inventory(openstack.Updates()), diags
}
