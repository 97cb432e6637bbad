package model

import (
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Dialect is what a language adds to the grammar that it is rewritten to. Its
// nodes have any attribute and interface without declaring it, and what departs
// from TOSCA is not reported.
type Dialect struct {
	// Functions are its own, beside get_input, get_property, get_attribute and concat.
	Functions map[string]Computation
	// Untranslated reports what the rewriting left out. It concerns only a translation.
	Untranslated diag.List
}

// Computation returns the value of a call, whose arguments are evaluated.
type Computation func(call *Call, args []ir.Expr) ir.Expr

// The canonical names of resources that TOSCA implies and dialects spell out.
// Lowering joins their nodes by the relationships between them, of any type.
const (
	// NetworkType has the subnets that relate to it, not one of its own.
	NetworkType       = "tosca-translate.nodes.Network"
	SubnetType        = "tosca-translate.nodes.Subnet"
	RouterType        = "tosca-translate.nodes.Router"
	PublicAddressType = "tosca-translate.nodes.PublicAddress"
	FirewallType      = "tosca-translate.nodes.Firewall"
	KeyPairType       = "tosca-translate.nodes.KeyPair"
)
