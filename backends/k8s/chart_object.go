package k8s

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"

	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
)

// referenceKinds has the fields that name another object, by their last keys,
// with its kind. A "name" beside a "kind" is one too.
var referenceKinds = map[string]string{
	"secretName": "Secret", "secret.name": "Secret", "secretRef.name": "Secret", "secretKeyRef.name": "Secret",
	"imagePullSecrets.name": "Secret", "networkDataSecretRef.name": "Secret",
	"configMap.name": "ConfigMap", "configMapRef.name": "ConfigMap", "configMapKeyRef.name": "ConfigMap",
	"serviceName": "Service", "subdomain": "Service", "service.name": "Service",
	"claimName": claimKind, "dataVolume.name": dataVolumeKind,
}

// textMaps have keys of the user's choice, none of which refers to an object.
var textMaps = []string{"data", "stringData", "labels", "matchLabels", "selector", "nodeSelector", "annotations"}

const (
	chartLabel     = "helm.sh/chart"
	resourcePolicy = "helm.sh/resource-policy"

	// An action of a template is between these bytes until its document is
	// encoded. No YAML has them, since they are not UTF-8.
	actionStart, actionEnd = "\xfe", "\xff"
	// removedByHelm is what Helm deletes from all that it renders.
	removedByHelm = "<no value>"
)

// releaser makes the objects of the manifests those of a release. It changes
// them in place. They share parts, so a second visit must change nothing more.
type releaser struct {
	// names has the name in the release of each kind and plain name.
	names       map[[2]string]y.Value
	application y.String
	chart       y.Value
	openHost    func(string) string
	// isDangling records a reference to an object that is not among names.
	isDangling bool
}

// release changes an object, and reports whether all that it refers to are known.
func (r *releaser) release(document *y.Map) bool {
	r.isDangling = false
	r.fields(document, "", "")
	return !r.isDangling
}

// addMetadata marks an object as the chart's. It is done once, after release.
func (r *releaser) addMetadata(document *y.Map) {
	metadata, _ := document.Get("metadata").(*y.Map)
	if labels, ok := metadata.Get("labels").(*y.Map); ok {
		labels.Add(chartLabel, r.chart)
	}
	// Helm must spare what other tools are asked to.
	if annotations, ok := metadata.Get("annotations").(*y.Map); ok && annotations.Get(fluxPrune) != nil && annotations.Get(resourcePolicy) == nil {
		annotations.Add(resourcePolicy, y.String("keep"))
	}
}

// appendTemplate adds a text to a template, with the text's actions as its only ones.
func appendTemplate(out, text []byte) []byte {
	if bytes.Contains(text, []byte("{{")) {
		text = bytes.ReplaceAll(text, []byte("{{"), []byte(`{{ "{{" }}`))
	}
	for {
		plain, rest, found := bytes.Cut(text, []byte(actionStart))
		if out = append(out, plain...); !found {
			return out
		}
		code, after, _ := bytes.Cut(rest, []byte(actionEnd))
		out, text = append(append(append(out, "{{ "...), code...), " }}"...), after
	}
}

func action(operand string) string { return actionStart + bare(operand) + actionEnd }

// value returns what stands for v, which is under a key of the map that is under parent.
func (r *releaser) value(v y.Value, parent, key string) y.Value {
	switch inner := v.(type) {
	case y.String:
		text := string(inner)
		if parent == "rules" && key == "host" || parent == "tls" && key == "hosts" {
			text = r.openHost(text)
		}
		if !survivesHelm(text) {
			return y.Plain(action(quoted(text)))
		}
	case y.Plain:
		if isOpen(string(inner)) {
			return y.Plain(action(operandOf(string(inner))))
		}
	case *y.Map:
		if inner != nil {
			r.fields(inner, parent, key)
		}
	case y.List:
		for i, item := range inner {
			inner[i] = r.value(item, parent, key)
		}
	default:
		switch collection := y.Bare(v).(type) {
		case *y.Map, y.List:
			r.value(collection, parent, key)
		}
	}
	return v
}

// quoted returns the code for a text as YAML.
func quoted(text string) string {
	operand := operandOf(text)
	for _, harmless := range []string{".Release.", nameStart, `(include "tosca.fingerprint"`, "(b64enc "} {
		if strings.HasPrefix(operand, harmless) {
			return bare(operand) + " | quote"
		}
	}
	return include("quote", operand)
}

// survivesHelm reports whether a text may be written as it is. Helm trims each
// document, which would shorten a block of text at its end.
func survivesHelm(text string) bool {
	endsInSpace := strings.TrimRightFunc(text, unicode.IsSpace) != strings.TrimSuffix(text, "\n") && strings.Contains(text, "\n")
	return !isOpen(text) && !strings.Contains(text, removedByHelm) && !endsInSpace
}

func (r *releaser) fields(m *y.Map, parent, key string) {
	if isSelector := key == "matchLabels" || key == "selector"; (isSelector || key == "labels") && slices.ContainsFunc(m.Entries, r.isOurLabel) {
		m.Entries = releaseLabels(m.Entries, isSelector)
	}
	for i, field := range m.Entries {
		if name, ok := field.Value.(y.String); ok && !slices.Contains(textMaps, key) {
			kind := referenceKinds[field.Key]
			if field.Key == "name" {
				kind = referenceKinds[key+".name"]
				if ownKind, ok := m.Get("kind").(y.String); ok && parent != "" {
					kind = cmp.Or(kind, string(ownKind))
				}
			}
			if kind != "" {
				field.Value = r.nameOf(kind, name)
			}
		}
		m.Entries[i].Value = r.value(field.Value, key, field.Key)
	}
}

// nameOf returns the name that an object has in the release.
func (r *releaser) nameOf(kind string, name y.String) y.Value {
	if scoped, isOurs := r.names[[2]string{kind, string(name)}]; isOurs {
		return scoped
	}
	r.isDangling = true
	return name
}

func (r *releaser) isOurLabel(label y.Entry) bool {
	value, _ := label.Value.(y.String)
	return label.Key == managedByLabel && value == manager || label.Key == instanceLabel && value == r.application ||
		strings.Contains(label.Key, manager+"/")
}

// releaseLabels follow Helm's conventions. A selector matches the release's Pods only.
func releaseLabels(labels []y.Entry, isSelector bool) []y.Entry {
	labels = slices.DeleteFunc(labels, func(label y.Entry) bool { return label.Key == managedByLabel || label.Key == instanceLabel })
	labels = append(labels, y.Entry{Key: instanceLabel, Value: y.Plain(actionStart + ".Release.Name | quote" + actionEnd)})
	if isSelector {
		return labels
	}
	return append(labels, y.Entry{Key: managedByLabel, Value: y.Plain(actionStart + ".Release.Service | quote" + actionEnd)})
}
