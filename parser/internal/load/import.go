package load

import (
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/internal/fetch"
	"github.com/tosca-translate/tosca-translate/internal/yamltree"
	"github.com/tosca-translate/tosca-translate/parser/internal/grammar"
	"github.com/tosca-translate/tosca-translate/parser/internal/profiles"
)

// maxImportDepth bounds a chain of imports.
const maxImportDepth = 100

// request is an import as written. One of file and profile is set.
type request struct {
	file, profile, repository *yamltree.Node
	prefix                    string
}

func (b *batch) imports(s *scope) {
	r, section := b.reader(s), s.document.Tree.Get("imports")
	s.document.Incomplete = !section.IsNull() && !section.IsList()
	for _, item := range r.List(section, "`imports`") {
		var imported *scope
		req, ok := readRequest(r, item)
		switch {
		case !ok:
		case req.profile != nil:
			imported = b.importProfile(s, req.profile)
		default:
			imported = b.importFile(s, req)
		}
		if imported != nil {
			s.links = append(s.links, link{req.prefix, imported, item.Pos})
			clear(s.imported)
		}
		s.document.Incomplete = s.document.Incomplete || imported == nil || imported.document.Incomplete
	}
}

func readRequest(r grammar.Reader, n *yamltree.Node) (request, bool) {
	const what = "an import"
	keys := []string{"file", "repository", "namespace_prefix", "namespace_uri", "description"}
	fileKey, prefixKey := "file", "namespace_prefix"
	if r.Is20() {
		keys = []string{"url", "profile", "repository", "namespace", "description", "metadata"}
		fileKey, prefixKey = "url", "namespace"
	} else if len(n.Entries) == 1 && (!slices.Contains(keys, n.Entries[0].Key.Text) || n.Entries[0].Value.IsMap()) {
		// 1.0 and 1.1 give each import a name, which means nothing.
		n = n.Entries[0].Value
	}
	if n.IsScalar() {
		return request{file: n}, r.Text(n, what) != ""
	}
	if !r.Fields(n, what, keys...) {
		return request{}, false
	}
	req := request{repository: n.Get("repository"), prefix: r.Text(n.Get(prefixKey), "`"+prefixKey+"`")}
	if profile := n.Get("profile"); profile != nil && r.Is20() {
		if n.Get(fileKey) != nil || req.repository != nil {
			r.Diags.Errorf(profile.Pos, codes.BadImport, "the import of a profile cannot have `url` or `repository`").WithRemedy("Remove one or the other.")
			return req, false
		}
		req.profile = profile
		return req, true
	}
	req.file = r.Require(n, n.Pos, what, fileKey)
	return req, r.Text(req.file, "`"+fileKey+"`") != ""
}

func (b *batch) importFile(s *scope, req request) *scope {
	reference := req.file.Text
	if !req.repository.IsNull() {
		repository := s.Repository(req.repository.Text)
		switch isURL := strings.Contains(reference, "://"); {
		case repository == nil:
			b.diags.Errorf(req.repository.Pos, codes.BadImport, "there is no repository %q", req.repository.Text).WithRemedy("Define it under `repositories`.")
			return nil
		case isURL && b.reader(s).Is20():
			b.diags.Errorf(req.repository.Pos, codes.BadImport, "an import with a full URL cannot name a repository").WithRemedy("Remove `repository`, or make the URL relative.")
			return nil
		case repository.URL == "":
			return nil
		case !isURL:
			reference = fetch.Join(repository.URL, reference)
		}
	}
	file, err := b.resolver.Read(s.file, reference)
	if err == nil {
		return b.follow(s, file, req.file.Pos)
	}
	// Before 2.0, a file name is the only way to ask for a library that the processor has.
	if profile := profiles.Named(reference); profile != nil {
		return builtIn(profile)
	}
	fetch.Report(b.diags, req.file.Pos, codes.BadImport, err)
	return nil
}

// follow opens an imported file, unless that closes a cycle or goes too deep.
func (b *batch) follow(s *scope, file *fetch.File, pos diag.Pos) *scope {
	if start := slices.IndexFunc(b.importing, func(above *scope) bool { return above.file == file }); start >= 0 {
		var paths []string
		for _, member := range b.importing[start:] {
			paths = append(paths, member.file.Name)
		}
		b.diags.Errorf(pos, codes.Cycle, "imports form a cycle: %s", strings.Join(append(paths, file.Name), " -> ")).
			WithRemedy("Remove one of the imports. A file sees the types of those that import it.")
		return nil
	}
	if len(b.importing) > maxImportDepth {
		b.diags.Errorf(pos, codes.Limit, "imports nest more than %d deep", maxImportDepth).WithRemedy("Import the files from one place.")
		return nil
	}
	return b.open(file, s)
}
