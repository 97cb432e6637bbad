package k8s

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/ground/lazy"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

var (
	hostInURL    = lazy.Regexp(`(?://|@)([a-z][-a-z0-9]*)(?:[:/]|$)`)
	hostAndPort  = lazy.Regexp(`(?:^|[\s,=])([a-z][-a-z0-9]*):(\d+)\b`)
	hostVariable = lazy.Regexp(`(?i)(?:^|_)(?:host|hostname|addr|address|server)$`)
)

// reportSpelledHosts finds a value that spells a Service's name as a host. That
// reaches it in plain manifests, but in a release the Service has a prefix.
func (e *emitter) reportSpelledHosts(binding ir.Binding) {
	c := e.chart
	if c == nil || c.bound {
		return
	}
	if c.services == nil {
		c.services = map[string]*workload{}
		for _, w := range e.workloads {
			if w.stated() == nil {
				c.services[w.name] = w
			}
		}
	}
	bound, _, _ := ir.Bind(binding.Value)
	ir.Walk(bound, func(part ir.Expr) bool {
		text, ok := part.(*ir.String)
		if !ok {
			return true
		}
		if w := c.spelledHost(text.Value, binding.Name, part == bound); w != nil {
			e.diags.Lossf(binding.Value.From().Pos.Or(w.pos), codes.UnavailableValue, "this value names the host %q, whose name in a release starts with the release's", w.name).
				WithRemedy("Read the address of %q with get_attribute.", w.id.Node).HideSource = ir.IsSecret(binding.Value)
		}
		return true
	})
}

// spelledHost takes a text that is the whole value of a variable, or a part of it.
func (c *chart) spelledHost(text, variable string, isWhole bool) *workload {
	if w := c.services[text]; w != nil && isWhole && hostVariable().MatchString(variable) {
		return w
	}
	if !strings.ContainsAny(text, "/@:") {
		return nil
	}
	for _, match := range hostInURL().FindAllStringSubmatch(text, -1) {
		if w := c.services[match[1]]; w != nil {
			return w
		}
	}
	for _, match := range hostAndPort().FindAllStringSubmatch(text, -1) {
		// Any other number may be an image's tag.
		isItsPort := func(p *port) bool { return strconv.FormatInt(p.outside, 10) == match[2] }
		if w := c.services[match[1]]; w != nil && slices.ContainsFunc(w.ports, isItsPort) {
			return w
		}
	}
	return nil
}
