package boot

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/lifecycle"
	"github.com/tosca-translate/tosca-translate/ir"
)

func plans(t *ir.Template, options Options) (map[*ir.Server]*Plan, diag.List) {
	graph, diags := lifecycle.Deploy(t)
	if graph == nil {
		return nil, diags
	}
	named := namedServers(t.Hosts)
	if options.SkipMounts {
		named = nil
		reportPodNames(t.Hosts, &diags)
	}
	turns := turnsOf(graph, options, &diags)
	plans := make(map[*ir.Server]*Plan, len(turns))
	s := newScript(t, options, &diags)
	for _, server := range ir.ResourcesOf[*ir.Server](t) {
		s.begin(server)
		s.setUp(named[server])
		for _, turn := range turns[server] {
			s.take(turn)
		}
		if len(s.body) > 0 {
			plans[server] = s.plan()
		}
	}
	reportUndeployment(t, &diags)
	reportOutputs(t, &diags)
	return plans, diags
}

// A turn is a step, with what its server must wait for first.
type turn struct {
	step  *lifecycle.Step
	waits []connection
}

// turnsOf returns each server's turns, in order.
func turnsOf(graph *lifecycle.Graph, options Options, diags *diag.List) map[*ir.Server][]turn {
	turns := map[*ir.Server][]turn{}
	order := newOrder(graph, options, diags)
	for _, step := range graph.Steps {
		if waits := order.waits(step); len(waits) > 0 || options.hasWork(step) || options.stops(step) || announcedBy(step) != nil {
			turns[step.Server()] = append(turns[step.Server()], turn{step, waits})
		}
	}
	return turns
}

// setUp writes what comes before all steps. named says that other servers know this one by name.
func (s *script) setUp(named bool) {
	if s.server.Account != nil && !s.options.SkipMounts {
		s.account(s.server.Account)
	}
	if routes := s.options.Routes[s.server]; len(routes) > 0 {
		s.route(routes)
	}
	if named {
		s.nameHosts()
	}
	mounts := sortedMounts(s.server.Attachments)
	if checkMounts(mounts, s.options, s.diags); len(mounts) > 0 && !s.options.SkipMounts {
		s.mount(mounts)
	}
	if named && logInToEachOther(s.hosts) {
		s.trust()
	}
}

func (s *script) take(t turn) {
	s.step(t.step, t.waits)
	if endpoint := announcedBy(t.step); endpoint != nil {
		s.announce(endpoint)
	}
}

func (s *script) plan() *Plan {
	for _, start := range slices.Backward(s.stops) {
		s.stop(start)
	}
	boot := s.finish("#!/bin/sh\n# Sets up this server, step by step. Made by tosca-translate.\n", s.openPlan)
	plan := &Plan{Server: s.server, Script: boot.Text, Values: boot.Values, Digest: boot.Digest}
	plan.Files = slices.Grow(plan.Files, len(s.files))
	for _, file := range s.files {
		if !file.Mode.IsDir() {
			plan.Files = append(plan.Files, file.delivered())
		}
	}
	return plan
}

func (s *script) openPlan(digest string) {
	s.use("steps")
	s.line("tosca_open", digest)
	if !s.options.SkipMounts {
		s.use("write", "service")
		s.line("tosca_service")
	}
	s.loadValues()
	if len(s.files) > 0 {
		s.line("tosca_files=$tosca_root" + Dir + "/" + filesFolder)
		s.indented("if tosca_once files; then", "fi", func() {
			s.stage()
			s.line("tosca_done")
		})
		s.line(`cd "$tosca_work"`)
	}
}

func reportUndeployment(t *ir.Template, diags *diag.List) {
	report := func(operations []*ir.Operation) {
		for _, operation := range operations {
			switch operation.Name {
			case ir.OpDelete, ir.OpRemoveSource, ir.OpRemoveTarget:
				diags.Warnf(operation.Pos, codes.NeverRun, "%s will not run, since a boot script does not run at undeployment", operationName(operation)).
					WithRemedy(agentRemedy + "if it does more than deleting the server would.")
			}
		}
	}
	for _, node := range t.Nodes {
		report(node.Operations)
		for _, link := range node.Links {
			report(link.Operations)
		}
	}
}

func reportOutputs(t *ir.Template, diags *diag.List) {
	for _, output := range t.Outputs {
		if ReadsOutput(output.Value) {
			diags.Lossf(output.Pos, codes.OutputOffHost, "the output %q needs an operation's output, which a boot script cannot send back", output.Name).
				WithRemedy(agentRemedy + "or remove the output.")
		}
	}
}
