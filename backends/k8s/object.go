package k8s

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/backends"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// The files of a folder.
const (
	manifestsFile     = "manifests.yaml"
	secretsFile       = "secrets.yaml"
	kustomizationFile = "kustomization.yaml"
)

// object is the identity of one manifest.
type object struct {
	from             ir.ID
	apiVersion, kind string
	name             string
	// component is the value of the name label: the workload that the object
	// serves, or else its own name.
	component string
}

// stream holds the manifests as text, so that a huge template is never in
// memory as a tree.
type stream struct {
	manifests, secrets []byte
	// inlineSecrets keeps the Secret objects among the manifests.
	inlineSecrets bool
	hasSecrets    bool
	// rolled are the workloads whose Pod templates get a fingerprint from kustomize.
	rolled  []object
	objects []backends.Object
	// divert, if set, gets the manifests in place of the stream.
	divert func(object, *y.Map)
}

func diverted(to func(object, *y.Map)) stream { return stream{inlineSecrets: true, divert: to} }

func (s *stream) add(o object, document *y.Map) {
	if s.divert != nil {
		s.divert(o, document)
		return
	}
	isSecret := o.kind == "Secret"
	s.hasSecrets = s.hasSecrets || isSecret
	if isSecret && !s.inlineSecrets {
		s.secrets = y.Append(s.secrets, document)
	} else {
		s.manifests = y.Append(s.manifests, document)
	}
	s.objects = append(s.objects, backends.Object{From: o.from, Type: o.kind, Name: o.name})
}

func (s *stream) result() *backends.Result {
	if len(s.manifests) == 0 {
		s.manifests = y.AppendComment(nil, "The template has nothing that Kubernetes creates.")
	}
	files := []backends.File{{Path: manifestsFile, Data: s.manifests, Secret: s.inlineSecrets && s.hasSecrets}}
	if s.inlineSecrets {
		return &backends.Result{Files: files, Objects: s.objects}
	}
	resources := y.Strings(manifestsFile)
	if s.hasSecrets {
		files = append(files, backends.File{Path: secretsFile, Data: s.secrets, Secret: true})
		resources = slices.Insert(resources, 0, y.Value(y.String(secretsFile)))
	}
	kustomization := header("kustomize.config.k8s.io/v1beta1", "Kustomization").Add("resources", resources).
		AddNonEmpty("replacements", s.replacements())
	files = append(files, backends.File{Path: kustomizationFile, Data: y.Encode(kustomization)})
	return &backends.Result{Files: files, Objects: s.objects}
}

// mapFor returns an empty map with room for the entries that it usually gets.
func mapFor(entries int) *y.Map { return &y.Map{Entries: make([]y.Entry, 0, entries)} }

func header(apiVersion, kind string) *y.Map {
	return y.NewMap().Add("apiVersion", y.String(apiVersion)).Add("kind", y.String(kind))
}

// write adds a manifest whose fields after its metadata are those of body.
func (e *emitter) write(o object, body *y.Map) {
	document := header(o.apiVersion, o.kind).Add("metadata", e.metadata(o))
	document.Entries = append(document.Entries, body.Entries...)
	e.out.add(o, document)
}

func (e *emitter) metadata(o object) *y.Map {
	return mapFor(2).Add("name", y.String(e.scoped(o.name))).
		AddNonEmpty("namespace", y.String(e.namespace())).
		Add("labels", e.labels(o.component))
}

// namespace is "" for a chart, whose objects go where the release does.
func (e *emitter) namespace() string {
	if e.chart != nil {
		return ""
	}
	return e.site.Namespace.Value
}

func (e *emitter) labels(component string) *y.Map {
	return selector(component).Add(instanceLabel, y.String(e.application))
}

// selector matches a workload's Pods. It leaves out the application's name:
// a selector can never change, and that name may be no more than a file's.
func selector(component string) *y.Map {
	return mapFor(2).Add(nameLabel, y.String(component)).Add(managedByLabel, y.String(manager))
}

// writeNamespace creates the site's namespace. It has no labels, so that
// removing an application by label leaves its neighbours alone.
func (e *emitter) writeNamespace() {
	name := e.namespace()
	if name == "" || name == "default" {
		return
	}
	e.out.add(object{kind: "Namespace", name: name}, header("v1", "Namespace").Add("metadata", e.protect(y.Pair("name", y.String(name)), "Namespace")))
}

// expectedObjects is a guess that spares most of the growing of a list of them.
func (e *emitter) expectedObjects() int { return len(e.template.Resources) }

// expectedBytes is a little more than the manifests usually take, since growing
// a huge buffer costs twice its size.
func (e *emitter) expectedBytes() int {
	const perPod, perResource = 4500, 300
	bytes := perResource * len(e.template.Resources)
	for _, w := range e.workloads {
		bytes += perPod * len(w.pods)
		for _, set := range w.files {
			for _, file := range set.files {
				bytes += min(len(file.Data), maxDataBytes) * 5 / 4
			}
		}
	}
	return bytes
}
