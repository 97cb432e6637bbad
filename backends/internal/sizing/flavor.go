package sizing

import (
	"cmp"
	"slices"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/site"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Flavor returns the smallest of flavors that fits server: fewest GPUs, then least
// memory, fewest CPUs, least disk, and then the first. If it returns nil, the
// diagnostics say why. It does not look at a flavor that the server names itself.
func Flavor(server *ir.Server, flavors []site.Flavor) (*site.Flavor, diag.List) {
	diags := requireKnown(server, "size", server.CPUs, server.Memory, diskNeed(server))
	if len(diags) > 0 {
		return nil, diags
	}
	needs := flavorNeeds(server)
	var best *site.Flavor
	for i := range flavors {
		flavor := &flavors[i]
		fits := !slices.ContainsFunc(needs, func(n flavorNeed) bool { return !n.metBy(flavor) })
		if fits && (best == nil || smaller(flavor, best)) {
			best = flavor
		}
	}
	if best != nil {
		return best, nil
	}
	pos, lacking := unmet(server, needs, flavors)
	diags.Errorf(pos, codes.NoFlavor, "no machine size has %s, which %q needs", lacking, server.ID.Node).
		WithRemedy("Add a size that fits to the site file, or lower the need.")
	return nil, diags
}

// FlavorNeed states a server's size in a sentence, for the description of a
// parameter: "Needs at least 2 CPUs and 4 GB of memory."
func FlavorNeed(server *ir.Server) string {
	needs := sizeNeeds(server)
	if len(needs) == 0 {
		return "Any size will do."
	}
	return "Needs at least " + needsInWords(needs) + "."
}

func smaller(a, b *site.Flavor) bool {
	return cmp.Or(cmp.Compare(a.GPUs, b.GPUs), cmp.Compare(a.Memory, b.Memory), cmp.Compare(a.CPUs, b.CPUs), cmp.Compare(a.Disk, b.Disk)) < 0
}

type flavorNeed struct {
	value ir.Expr
	words string
	metBy func(*site.Flavor) bool
}

// diskNeed is nil for a server that boots from a volume: it has no use for a flavor's disk.
func diskNeed(server *ir.Server) ir.Expr {
	if server.BootVolume != nil {
		return nil
	}
	return server.Disk
}

func sizeNeeds(server *ir.Server) []flavorNeed {
	needs := make([]flavorNeed, 0, 3)
	add := func(value ir.Expr, unit string, metBy func(f *site.Flavor, amount float64) bool) {
		if text := wording(value); text != "" {
			needs = append(needs, flavorNeed{value, text + unit, func(f *site.Flavor) bool { return metBy(f, amount(value)) }})
		}
	}
	cpus := " CPUs"
	if amount(server.CPUs) == 1 {
		cpus = " CPU"
	}
	add(server.CPUs, cpus, func(f *site.Flavor, n float64) bool { return float64(f.CPUs) >= n })
	add(server.Memory, " of memory", func(f *site.Flavor, n float64) bool { return float64(f.Memory) >= n })
	add(diskNeed(server), " of disk", func(f *site.Flavor, n float64) bool { return f.Disk == 0 || float64(f.Disk) >= n })
	if server.GPU != nil {
		needs = append(needs, gpuNeed(server.GPU))
	}
	return needs
}

func flavorNeeds(server *ir.Server) []flavorNeed {
	needs := sizeNeeds(server)
	if want := Architecture(knownText(server.OS.Architecture)); want != "" {
		needs = append(needs, flavorNeed{server.OS.Architecture, "the architecture " + wording(server.OS.Architecture),
			func(f *site.Flavor) bool { return f.Architecture == "" || Architecture(f.Architecture) == want }})
	}
	return needs
}

// unmet names the one need that no flavor meets, or else all of them together.
func unmet(server *ir.Server, needs []flavorNeed, flavors []site.Flavor) (diag.Pos, string) {
	for _, need := range needs {
		if !slices.ContainsFunc(flavors, func(f site.Flavor) bool { return need.metBy(&f) }) {
			return need.value.From().Pos.Or(server.Pos), need.words
		}
	}
	return server.Pos, cmp.Or(needsInWords(needs), "a name")
}

func needsInWords(needs []flavorNeed) string {
	return inWords(collect.Map(needs, func(need flavorNeed) string { return need.words }))
}

func amount(e ir.Expr) float64 {
	switch e := e.(type) {
	case *ir.Int:
		return float64(e.Value)
	case *ir.Float:
		return e.Value
	case *ir.Quantity:
		return e.Magnitude
	}
	return 0
}
