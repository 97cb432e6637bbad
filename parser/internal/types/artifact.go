package types

import (
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/internal/suggest"
	"github.com/tosca-translate/tosca-translate/internal/yamltree"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/grammar"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
	"github.com/tosca-translate/tosca-translate/parser/internal/values"
)

// Artifact reads an artifact's definition, short or long. It is nil after an error.
func Artifact(r grammar.Reader, entry yamltree.Entry) *model.Artifact {
	artifact := reader{Reader: r}.artifact(entry.Value, entry.Key.Text)
	if artifact != nil {
		artifact.Pos = entry.Key.Pos
	}
	return artifact
}

func (r reader) artifact(n *yamltree.Node, name string) *model.Artifact {
	const what = "an artifact"
	a := &model.Artifact{Name: name, Pos: n.Pos, Document: r.Document}
	text := values.Primitive(r.Document.Version, "string")
	if n.IsScalar() || values.IsCall(r.Reader, n) {
		a.File = values.Read(r.Reader, n, text)
		return a
	}
	if !r.Fields(n, what, "type", "file", "repository", "description", "metadata", "deploy_path",
		"artifact_version", "version", "checksum", "checksum_algorithm", "properties") {
		return nil
	}
	r.Description(n)
	a.Type = r.artifactType(n.Get("type"))
	if n.Get("type") == nil && r.Is20() {
		r.Require(n, n.Pos, what, "type")
	}
	if n.Get("checksum") != nil && r.Is20() {
		r.Require(n, n.Pos, "an artifact with a checksum", "checksum_algorithm")
	}
	if repository := n.Get("repository"); !repository.IsNull() {
		a.Repository = r.repository(repository)
	}
	if path := n.Get("deploy_path"); !path.IsNull() {
		a.DeployPath = values.Read(r.Reader, path, text)
	}
	a.Properties = r.artifactProperties(a, n.Get("properties"))
	file := r.Require(n, n.Pos, what, "file")
	if file == nil {
		return nil
	}
	a.File = values.Read(r.Reader, file, text)
	return a
}

func (r reader) artifactType(n *yamltree.Node) *model.Type {
	if n.IsScalar() && r.Document.Scope.Type(model.ArtifactType, n.Text) == nil {
		r.unknownButHarmless(model.ArtifactType, n, "the artifact is taken for a plain file")
		return r.unknownType(model.ArtifactType, n.Text)
	}
	return r.Type(model.ArtifactType, n)
}

func (r reader) repository(n *yamltree.Node) *model.Repository {
	name := r.Text(n, "the name of a repository")
	repository := r.Document.Scope.Repository(name)
	if repository == nil && name != "" && !r.Document.Incomplete {
		r.Diags.Errorf(n.Pos, codes.UnknownName, "there is no repository %q", name).WithRemedy("Define it under `repositories`.")
	}
	return repository
}

// artifactProperties reads assigned properties, and adds the type's defaults.
func (r reader) artifactProperties(a *model.Artifact, n *yamltree.Node) []ir.Binding {
	t := a.Type
	if t == nil {
		t = r.unknownType(model.ArtifactType, "")
	}
	var properties []ir.Binding
	for _, entry := range r.Map(n, "`properties`") {
		name := entry.Key.Text
		definition := t.Properties.Get(name)
		switch {
		case definition != nil || t.Incomplete:
		case t.Properties.Len() == 0:
			// The specification's own example (2.0, 12.2) does this.
			r.Loose(entry.Key.Pos, "Define them in the type.", "artifact type %q defines no properties, so these are not checked", t.Name)
		default:
			r.Diags.Errorf(entry.Key.Pos, codes.UnknownKey, "artifact type %q has no property %q", t.Name, name).
				Remedy = suggest.Remedy(name, t.Properties.Names(), "Remove it, or add it to the type.")
			continue
		}
		properties = append(properties, ir.Binding{Name: name, Value: values.ReadProperty(r.Reader, entry.Value, definition)})
	}
	for name, definition := range t.Properties.All() {
		switch {
		case n.Get(name) != nil:
		case definition.Default != nil:
			properties = append(properties, ir.Binding{Name: name, Value: definition.Default})
		case definition.Required && r.Is20():
			r.Require(n, a.Pos, "an artifact of type "+t.Name, name)
		case definition.Required:
			r.Loose(a.Pos, "Add it under `properties`.", "an artifact lacks the required property %q", name)
		}
	}
	return properties
}
