package k8s

import (
	"bytes"
	"cmp"
	"compress/gzip"
	_ "embed" // for the helpers
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/internal/ground/generated"
	"github.com/tosca-translate/tosca-translate/internal/ground/lazy"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

//go:embed chart_helpers.tpl
var helpers string

// secretValuesFile lies in the chart's folder, but is no part of the chart.
const secretValuesFile = "secrets.values.yaml"

const templateNotice = "{{- /* " + generated.Notice + " */ -}}\n"

func (e *emitter) chartName() string {
	if isValidName(e.application) {
		return e.application
	}
	return nameStyle().Name(e.application)
}

// prologueName has the chart's name, since named templates are shared with other charts.
func (e *emitter) prologueName() string { return strconv.Quote(e.chartName() + ".values") }

func (e *emitter) newTemplates() *templates {
	label := e.chartName() + "-" + chartVersion(e.template)
	label = strings.TrimRight(label[:min(len(label), 63)], "-.")
	return &templates{
		releaser: releaser{names: make(map[[2]string]y.Value, e.expectedObjects()), application: y.String(e.application), chart: y.String(label), openHost: e.openHost},
		head:     templateNotice + "{{- include " + e.prologueName() + " . -}}\n",
		files:    map[string]*templateFile{},
		objects:  make([]backends.Object, 0, e.expectedObjects()),
		allWait:  slices.ContainsFunc(e.template.Resources, namesObjects),
	}
}

func (e *emitter) writeChart(t *templates) *backends.Result {
	result := &backends.Result{Objects: t.objects}
	if i := slices.IndexFunc(t.objects, func(o backends.Object) bool { return !isOpen(o.Name) }); i >= 0 {
		e.diags.Notef(e.template.Pos, codes.OnlyOne, "the %s %q keeps the name that it is given, so each release needs a namespace of its own", t.objects[i].Type, t.objects[i].Name)
	}
	for i, o := range result.Objects {
		result.Objects[i].Name = withNames(o.Name, anyRelease)
	}
	// The objects that wait may add values.
	objectFiles := t.finish()
	values := e.chartValues()
	add := func(path string, data []byte) {
		result.Files = append(result.Files, backends.File{Path: path, Data: data})
	}
	add("Chart.yaml", y.Encode(y.Comment(generated.Notice, y.Pair("apiVersion", y.String("v2")).Add("name", y.String(e.chartName())).
		AddNonEmpty("description", y.String(strings.TrimSpace(e.template.Description))).
		Add("type", y.String("application")).Add("version", y.String(chartVersion(e.template))))))
	add("values.yaml", values.defaults())
	add("values.schema.json", values.schema())
	// Helm would copy these into every package of the chart, and into the record of each release.
	add(".helmignore", []byte("# "+generated.Notice+"\n/secrets.*\n/.[a-zA-Z]*\n"))
	add("templates/_helpers.tpl", []byte(templateNotice+helpers))
	add("templates/_values.tpl", []byte(templateNotice+values.prologue(e.prologueName())))
	add("templates/NOTES.txt", appendTemplate([]byte(t.head), notesText(e.chart.notes)))
	result.Files = append(result.Files, objectFiles...)
	e.checkReleaseSize(result.Files)
	if secrets := values.secrets(); secrets != nil {
		result.Files = append(result.Files, backends.File{Path: secretValuesFile, Data: secrets, Secret: true})
	}
	return result
}

var semanticVersion = lazy.Regexp(`^(0|[1-9]\d{0,8})(?:\.(0|[1-9]\d{0,8}))?(?:\.(0|[1-9]\d{0,8}))?(-[a-zA-Z][-a-zA-Z0-9]*)?$`)

// chartVersion is the template's own, if Helm takes that.
func chartVersion(t *ir.Template) string {
	for _, label := range t.Metadata {
		if m := semanticVersion().FindStringSubmatch(label.Value); m != nil && label.Key == "template_version" {
			return m[1] + "." + cmp.Or(m[2], "0") + "." + cmp.Or(m[3], "0") + m[4]
		}
	}
	return "0.1.0"
}

// noteOutputs puts the outputs in NOTES.txt. Helm prints that at every install, so a secret one is only named.
func (e *emitter) noteOutputs(open, secret []ir.Binding, secretName string) {
	if e.chart == nil {
		return
	}
	var notes strings.Builder
	if len(open)+len(secret) > 0 {
		notes.WriteString("\nOutputs:\n")
	}
	for _, output := range open {
		text, _ := e.textOf(output.Value)
		notes.WriteString("  " + output.Name + ": " + text + "\n")
	}
	for _, output := range secret {
		notes.WriteString("  " + output.Name + ": (secret)\n")
	}
	if len(secret) > 0 {
		notes.WriteString("\nTo read the secret ones:\n  kubectl get secret --namespace " + marked(".Release.Namespace") + " " + e.scoped(secretName) +
			` --output 'go-template={{index .data "` + outputsKey + `" | base64decode}}'` + "\n")
	}
	e.chart.notes = notes.String()
}

func notesText(notes string) []byte {
	parts := strings.Split("Release "+marked(".Release.Name")+" is in the namespace "+marked(".Release.Namespace")+".\n"+notes, mark)
	for i, part := range parts {
		part = strings.ToValidUTF8(part, "\uFFFD")
		if i%2 == 1 {
			part = action(operandOf(marked(part)))
		} else if rest, found := strings.CutSuffix(part, "{"); found {
			// It would run into the braces of the next action.
			part = strings.TrimRight(rest, "{") + action(operandOf(part[len(strings.TrimRight(rest, "{")):]))
		}
		parts[i] = part
	}
	return []byte(strings.Join(parts, ""))
}

// checkReleaseSize foresees the Secret in which Helm records a release: the
// chart in base64 and the rendered objects, compressed, and in base64 again.
func (e *emitter) checkReleaseSize(files []backends.File) {
	size := 0
	for _, file := range files {
		size += base64.StdEncoding.EncodedLen(len(file.Data)) + len(file.Data)
	}
	if size < maxDataBytes/2 {
		return
	}
	var packed bytes.Buffer
	var record []byte
	w := gzip.NewWriter(&packed)
	for _, file := range files {
		// Compressing is slow, and what is over the limit stays so.
		if base64.StdEncoding.EncodedLen(packed.Len()) > maxDataBytes {
			break
		}
		record = append(base64.StdEncoding.AppendEncode(record[:0], file.Data), file.Data...)
		_, _ = w.Write(record) // A buffer never fails.
	}
	_ = w.Close()
	if size := base64.StdEncoding.EncodedLen(packed.Len()); size > maxDataBytes {
		e.diags.Lossf(e.template.Pos, codes.Limit, "Helm's record of a release would have %d bytes or more, and the Secret that holds it at most 1 MiB", size).
			WithRemedy("Let scripts download large files, or use --to k8s. If Helm keeps its records in SQL, pass --allow-partial.")
	}
}
