package catalog

import (
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/catalog/store"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/internal/yamltree"
)

// Metadata is how a catalog presents an application.
type Metadata struct {
	Name, Version, Author, Description string
	Tags                               []string
}

func (p *Package) readManifest(diags *diag.List) {
	data := p.read(manifestFile, diags)
	if data == nil {
		return
	}
	root, _, faults := yamltree.Parse(p.place(manifestFile).File.Name, data)
	if *diags = append(*diags, faults...); root == nil {
		return
	}
	p.Metadata = Metadata{
		Name: textOf(root.Get("Name")), Version: textOf(root.Get("Version")), Author: textOf(root.Get("Author")),
		Description: textOf(root.Get("Description")), Tags: tagsOf(root.Get("Tags")),
	}
	refuse := func(key string, err error) {
		if err != nil {
			diags.Errorf(posOf(root.Get(key)).Or(p.place(manifestFile)), codes.CatalogPackage, "%v", err).WithRemedy("Correct %s in the manifest.", key)
		}
	}
	refuse("Name", store.CheckName(p.Name))
	refuse("Version", store.CheckVersion(p.Version))
}

func tagsOf(n *yamltree.Node) []string {
	var tags []string
	if n.IsList() {
		for _, item := range n.Items {
			tags = append(tags, textOf(item))
		}
	}
	return tags
}

func textOf(n *yamltree.Node) string {
	if !n.IsScalar() {
		return ""
	}
	return n.Text
}

func posOf(n *yamltree.Node) diag.Pos {
	if n == nil {
		return diag.Pos{}
	}
	return n.Pos
}
