package k8s

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/backends/internal/exposure"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/inventory"
	"github.com/tosca-translate/tosca-translate/internal/model/naming"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Chart writes the objects of [Backend] as a Helm chart, whose values are the
// inputs. The site file's settings and mappings for "k8s" apply to it. The zero
// Chart is ready for use.
type Chart struct {
	// Backend has the options. Its Instance names the chart.
	Backend
	// Release, if set, gives objects the names that they have in that release when versions are compared.
	Release string
}

// Target returns the name that tells a chart from the manifests; see [backends.TargetOf].
func (Chart) Target() string { return "helm" }

// Emit implements [backends.Backend].
func (b Chart) Emit(t *ir.Template, options backends.Options) (*backends.Result, diag.List) {
	e, diags := b.newEmitter(t, options)
	if e == nil {
		return nil, diags
	}
	templates := e.newTemplates()
	e.chart, e.out = newChart(), diverted(templates.add)
	if e.emit(); e.diags.Blocked() {
		return nil, readable(e.diags)
	}
	result := e.writeChart(templates)
	if diags = append(readable(e.diags), exposure.Check(t)...); diags.Blocked() {
		return nil, diags
	}
	return result, diags
}

// releaseInventory is the inventory of a release with the values that the inputs have now.
func (b Chart) releaseInventory(t *ir.Template, options backends.Options) ([]*inventory.Object, diag.List) {
	if b.Release == "" {
		return b.inventory(t, options, nil)
	}
	c := newChart()
	c.bound = true
	objects, diags := b.inventory(t, options, c)
	for _, o := range objects {
		o.Name = withNames(o.Name, b.Release)
	}
	return objects, readable(diags)
}

// chart is what a translation gathers for a chart. It is nil for manifests.
type chart struct {
	// bound gives every input its value, and leaves only the release's name open.
	bound bool

	// read are the inputs that templates read, and ignored those for settings that a Pod does without.
	read, ignored map[*ir.Input]bool
	// fixed has the paths to the parts of each input that decided the chart's shape.
	fixed map[*ir.Input][][]string
	// peeking suspends that record.
	peeking bool
	// purpose says what the value that is being resolved decides.
	purpose string
	// checks are the actions that refuse values, each once.
	checks  []string
	checked map[string]bool

	// settings are the values that stand for keys of the site file, by name.
	settings map[string]*ir.Input
	// hostNodes has the first node of each of the site's host names.
	hostNodes map[string]string
	// services has the workloads by the plain names of their Services.
	services map[string]*workload
	// notes is the text of NOTES.txt, which may be open.
	notes string
}

func newChart() *chart {
	return &chart{
		checked: map[string]bool{}, settings: map[string]*ir.Input{},
		read: map[*ir.Input]bool{}, ignored: map[*ir.Input]bool{}, fixed: map[*ir.Input][][]string{},
	}
}

// anyRelease stands for the release in messages.
const anyRelease = "release"

// withNames writes an open text for a release. What is no name stays code.
func withNames(text, release string) string {
	parts := strings.Split(text, mark)
	for i := 1; i < len(parts); i += 2 {
		if name, ok := plainName(parts[i]); ok {
			parts[i] = releaseName(release, name)
		} else {
			parts[i] = "{{ " + bare(parts[i]) + " }}"
		}
	}
	return strings.Join(parts, "")
}

// isValidName reports whether every kind of object may have a name.
func isValidName(name string) bool {
	isOther := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' }
	return name != "" && len(name) <= maxNameLength && name[0] >= 'a' && !strings.ContainsFunc(name, isOther)
}

// releaseName is the name helper of chart_helpers.tpl.
func releaseName(release, name string) string {
	name = release + "-" + name
	if isValidName(name) {
		return name
	}
	stem := strings.ReplaceAll(name, ".", "-")
	if stem[0] >= '0' && stem[0] <= '9' {
		stem = "r" + stem
	}
	return fmt.Sprintf("%.43s-%.4x", stem, sha256.Sum256([]byte(name)))
}

// readable takes the marks out of messages that quote an open text.
func readable(diags diag.List) diag.List {
	quoted := strings.Trim(strconv.Quote(mark), `"`)
	for _, d := range diags {
		if before, rest, found := strings.Cut(d.Message, quoted); found {
			d.Message = before + strings.ReplaceAll(strings.ReplaceAll(mark+rest, quoted, mark), `\"`, `"`)
		}
		d.Message = withNames(d.Message, anyRelease)
	}
	return diags
}

// siteValue returns a key of the site file that each release may set for itself.
func (e *emitter) siteValue(name, description, value string, secret bool) string {
	if e.chart == nil || e.chart.bound {
		return value
	}
	input := e.chart.settings[name]
	if input == nil {
		input = &ir.Input{Name: name, Description: description, Type: &ir.Type{Kind: ir.KindString}, Generated: true}
		if value != "" {
			input.Given = &ir.String{Value: value}
		}
		if secret {
			input.MarkSecret()
		}
		e.chart.settings[name] = input
	}
	text, _ := e.chart.text(&ir.InputRef{Input: input})
	return text
}

// openHost returns one of the site's host names, for which each release needs its own.
// Nodes that share a host name share the value, which is named after the first.
func (e *emitter) openHost(host string) string {
	if e.chart == nil || host == "" {
		return host
	}
	if e.chart.hostNodes == nil {
		e.chart.hostNodes = map[string]string{}
		for _, entry := range slices.Backward(e.site.IngressHosts) {
			e.chart.hostNodes[entry.Host.Value] = entry.Node
		}
	}
	node, isSites := e.chart.hostNodes[host]
	if !isSites {
		return host
	}
	return e.siteValue(settingName("ingress_host", node), "The host name under which "+node+" is published.", host, false)
}

// settingName has the form of the inputs that the translator adds.
func settingName(parts ...string) string {
	return naming.Style{}.Name(append([]string{"k8s"}, parts...)...)
}

// chartFingerprint is [keyDeriver.fingerprint] for secrets that Helm is given.
func (e *emitter) chartFingerprint(secrets []entry) string {
	const description = "A random text, without which nobody can test a guess at a secret against the fingerprint in a Pod."
	operands := []string{"$", operandOf(e.siteValue(settingName("rollout_key"), description, e.site.RolloutKey.Value, true))}
	for _, secret := range secrets {
		operands = append(operands, operandOf(secret.value))
	}
	return marked(include("fingerprint", operands...))
}
