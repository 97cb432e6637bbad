// Package stray finds secrets that lie in a folder beside its templates, and
// that packing the folder would hand to whoever gets the archive.
package stray

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/internal/yamltree"
	"github.com/tosca-translate/tosca-translate/parser"
)

// largest is the size past which a file is taken to be no key and no file of values.
const largest = 1 << 20

const moveIt = "Move the file out of the folder, or start its name with a dot."

// Secrets warns of each file of a packed source that gives a secret input a
// value, holds a private key, or is Terraform's state.
func Secrets(packed *csar.Source, options parser.Options) diag.List {
	inputs, _ := parser.Inputs(packed, options) // The caller validates the source.
	s := search{secret: map[string]bool{}}
	for _, input := range inputs {
		s.secret[input.Name] = input.Sensitive
	}
	// A file that cannot be read would not have been packed.
	_ = fs.WalkDir(packed.FS, packed.Base, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s.file(packed, name)
		}
		return nil
	})
	return s.diags
}

type search struct {
	secret map[string]bool
	diags  diag.List
}

func (s *search) file(packed *csar.Source, name string) {
	top := diag.Pos{File: &diag.File{Name: packed.Name(name)}, Line: 1, Column: 1}
	if strings.HasSuffix(strings.TrimSuffix(name, ".backup"), ".tfstate") {
		s.diags.Warnf(top, codes.PackedSecret, "the archive gets Terraform's state, which holds secrets in the clear").WithRemedy(moveIt)
		return
	}
	if info, err := fs.Stat(packed.FS, name); err != nil || info.Size() > largest {
		return
	}
	data, _ := fs.ReadFile(packed.FS, name)
	if isPrivateKey(data) {
		s.diags.Warnf(top, codes.PackedSecret, "the archive gets a private key").WithRemedy(moveIt)
	} else if slices.Contains([]string{".yaml", ".yml", ".json", ".env"}, strings.ToLower(path.Ext(name))) {
		root, _, _ := yamltree.ParseSecret(top.File.Name, data)
		if root.Get("tosca_definitions_version") == nil && root.Get("heat_template_version") == nil {
			s.values(root)
		}
	}
}

func isPrivateKey(data []byte) bool {
	for line := range bytes.Lines(data) {
		if bytes.HasPrefix(line, []byte("-----BEGIN ")) && bytes.Contains(line, []byte("PRIVATE KEY")) {
			return true
		}
	}
	return false
}

// values looks where an inputs file, Terraform's variables, Heat's environment and ours keep values.
func (s *search) values(root *yamltree.Node) {
	places := []*yamltree.Node{root, root.Get("parameters"), root.Get("inputs")}
	if applications := root.Get("applications"); applications.IsList() {
		for _, application := range applications.Items {
			places = append(places, application.Get("inputs"))
		}
	}
	for _, place := range places {
		if !place.IsMap() {
			continue
		}
		for _, entry := range place.Entries {
			if value := entry.Value; s.secret[entry.Key.Text] && !value.IsNull() && (value.Text != "" || !value.IsScalar()) {
				s.diags.Warnf(entry.Key.Pos, codes.PackedSecret, "the archive gets this file, with a value for secret input %q", entry.Key.Text).WithRemedy(moveIt)
			}
		}
	}
}
