// Package sizing matches a server's needs with the machine sizes and images on
// offer, and puts those needs into words where nothing is on offer.
package sizing

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

// wording returns a need as text, or "" if there is none.
func wording(e ir.Expr) string {
	if e == nil {
		return ""
	}
	if size, ok := e.(*ir.Quantity); ok && size.Dimension == ir.Size && !ir.IsSecret(e) {
		return sizeInWords(size.Magnitude)
	}
	if text, ok := ir.Text(e); ok && !ir.IsSecret(e) {
		return text
	}
	if input := firstInput(e); input != nil {
		return "<input " + input.Name + ">"
	}
	return ir.Describe(e)
}

// sizeInWords uses the unit that gives the least whole number, so that a need
// reads the same however it is written.
func sizeInWords(bytes float64) string {
	whole := int64(math.Round(bytes))
	for _, unit := range [...]ir.Unit{
		{Symbol: "TiB", Factor: 1 << 40}, {Symbol: "TB", Factor: 1e12}, {Symbol: "GiB", Factor: 1 << 30}, {Symbol: "GB", Factor: 1e9},
		{Symbol: "MiB", Factor: 1 << 20}, {Symbol: "MB", Factor: 1e6}, {Symbol: "KiB", Factor: 1 << 10}, {Symbol: "kB", Factor: 1e3},
	} {
		if factor := int64(unit.Factor); whole%factor == 0 {
			return strconv.FormatInt(whole/factor, 10) + " " + unit.Symbol
		}
	}
	return fmt.Sprintf("%d B", whole)
}

func firstInput(e ir.Expr) *ir.Input {
	for ref := range ir.PartsOf[*ir.InputRef](e) {
		return ref.Input
	}
	return nil
}

// requireKnown reports each need that is not known at translation.
func requireKnown(server *ir.Server, choice string, needs ...ir.Expr) diag.List {
	var diags diag.List
	for _, need := range needs {
		if need == nil || ir.IsLiteral(need) {
			continue
		}
		pos := need.From().Pos.Or(server.Pos)
		if input := firstInput(need); input != nil {
			diags.Errorf(pos, codes.MissingInput, "the %s of %q depends on input %q, which has no value", choice, server.ID.Node, input.Name).
				WithRemedy("Give it with `-i %s=VALUE`.", input.Name).WithRelated(input.Pos, "the input is declared here")
			continue
		}
		diags.Errorf(pos, codes.UnavailableValue, "the %s of %q depends on a value that only a deployment knows", choice, server.ID.Node).
			WithRemedy("Write the value here, or take it from an input.")
	}
	return diags
}

// inWords joins parts as "a, b and c".
func inWords(parts []string) string {
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	last := len(parts) - 1
	return strings.Join(parts[:last], ", ") + " and " + parts[last]
}

// Architecture returns the one name that an architecture's aliases share:
// "x86_64", "aarch64", or else the name in lower case.
func Architecture(name string) string {
	switch name = strings.ToLower(name); name {
	case "amd64", "x64", "x86-64":
		return "x86_64"
	case "arm64":
		return "aarch64"
	}
	return name
}

// knownText returns a literal's text, and "" for anything else.
func knownText(e ir.Expr) string {
	if !ir.IsLiteral(e) {
		return ""
	}
	text, _ := ir.Text(e)
	return text
}
