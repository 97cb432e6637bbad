// Package lower turns a TOSCA topology into the neutral IR.
//
// A node lowers as its nearest known ancestor does. Every step marks what it
// has used, and a last sweep reports the rest, so that nothing is lost silently.
//
// [Lower] lists the steps. Resources are first declared, which creates and joins
// them, and then defined, which lowers their values.
package lower

import (
	"cmp"
	"context"
	"maps"
	"path"
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/model/site"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// Options are what lowering needs besides the topology.
type Options struct {
	// Context, unless nil, stops lowering once it is done.
	Context context.Context
	// Site names nodes as the topology does. It is not nil.
	Site *site.Site
	// Platform selects the site file's native mappings. With "" any will do.
	Platform string
	Hosting  ir.Hosting
}

// Lower translates t, or returns nil if it is cancelled. It changes the marks in t that say what was used.
func Lower(t *model.Topology, options Options) (*ir.Template, diag.List) {
	var diags diag.List
	cancelled := func() bool { return options.Context != nil && options.Context.Err() != nil }
	mappings := siteMappings{options.Site, options.Platform}
	b := &binder{diags: &diags, noted: map[boundFor]bool{}}
	params := newParameters(t, &diags)
	files := newArtifactReader(b, params)

	// Declare all that a value may refer to.
	g := buildGraph(t, mappings, b)
	switch options.Hosting {
	case ir.HostsServers:
		addHosts(g)
	case ir.HostsCluster, ir.HostsPods:
		if !options.Site.K8s.HasMachines(options.Hosting) {
			detachContainers(g.nodes)
		}
	case ir.HostsAnything, ir.HostsMachines:
	}
	groups, policies := formGroups(g, b)
	private := &privateNetwork{graph: g, setting: options.Site.PrivateNetwork, diags: &diags}
	declareResources(g, private, mappings, params, b)
	scripts := declareOperations(g, files)
	if cancelled() {
		return nil, diags
	}

	// Lower the values.
	ev := newEvaluator(g, scripts, files)
	defineResources(g, ev)
	cloud := defineCloud(g.nodes, ev)
	defineCluster(g.nodes, ev, options)
	fields := defineEndpoints(g.nodes, ev)
	defineOperations(g.nodes, scripts, ev)
	finishContainers(g.nodes, ev)
	if options.Hosting != ir.HostsAnything {
		reportPlainServices(g.nodes, &diags)
	}
	connectBuckets(g.nodes, ev)
	members := defineBalancers(g.nodes, private, ev)
	maps.Copy(policies, definePlacements(g, b))
	spreadHosts(g)
	outputs, orderings := lowerOutputs(ev, t.Outputs), lowerWorkflows(g, &diags)
	if cancelled() {
		return nil, diags
	}

	hosts := defineHosts(g, ev)
	definePlaybooks(g, hosts, ev)

	// Derive what follows from the links and from the attributes that were read.
	announceStarts(g.nodes)
	defineFirewalls(g, members, ev.reads, options.Site.AdminCIDR, options.Hosting.IsCluster(), ev)
	defineRouters(g, scripts, ev.reads, b)
	defineDependencies(g.nodes, ev)
	locateData(g.nodes, &diags)
	forbidEmptyInputs(g.nodes, &diags)
	if cancelled() {
		return nil, diags
	}

	out := &ir.Template{
		Name: templateName(t.Document), Description: cmp.Or(t.Document.Description, t.Description),
		Pos: t.Pos, Metadata: t.Document.Metadata, Renames: t.Renames, Cloud: cloud,
		Inputs: params.inputs, Groups: groups, Resources: g.resources(), Outputs: outputs, Hosts: hosts, Orderings: orderings,
	}
	out.Nodes = collect.Map(g.nodes, func(n *node) *ir.Node { return n.out })
	check(out, g.nodes, ev.reads, &diags)
	unused, secrets := sweeper{valueSweeper{&diags, fields}, policies, files, mappings}, newLifter(t.Secrets, params)
	for _, n := range g.nodes { // Both read all of a node's values, which one visit fetches from memory once.
		listProperties(n, secrets)
		unused.sweep(n)
	}
	unused.sweepShared(t)
	foldHosts(out, g.nodes)
	secrets.liftTemplate(out)
	return out, diags
}

func templateName(document *model.Document) string {
	for _, label := range document.Metadata {
		if label.Key == "template_name" && label.Value != "" {
			return label.Value
		}
	}
	base := path.Base(strings.ReplaceAll(document.File.Name, `\`, "/"))
	return strings.TrimSuffix(base, path.Ext(base))
}
