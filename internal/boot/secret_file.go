package boot

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/ground/secret"
	"github.com/tosca-translate/tosca-translate/ir"
)

// A secretFile is a file whose content the target delivers as a value.
type secretFile struct {
	content word
	run     bool
}

func (s *script) addSecretFile(file *ir.File, run bool) {
	s.use("secret_file")
	s.secretFiles[file] = secretFile{s.deliver(file.Secret, usage{pos: file.Pos}), run || s.secretFiles[file].run}
}

func (s *script) sortedSecretFiles() []*ir.File {
	if len(s.secretFiles) == 0 {
		return nil
	}
	return slices.SortedFunc(maps.Keys(s.secretFiles), func(a, b *ir.File) int { return cmp.Compare(a.Path, b.Path) })
}

// writeSecretFiles writes the commands that put them in the working folder, and enter it.
func (s *script) writeSecretFiles() {
	for _, file := range s.sortedSecretFiles() {
		source, mode := "printf %s "+s.secretFiles[file].content.String(), privateMode(file)
		if s.secretFiles[file].run {
			if mode |= 0o100; isFromWindows(file.Data) {
				source += ` | LC_ALL=C sed "$(printf '1s/^\357\273\277//; s/\r$//')"`
			}
		}
		s.line(source, "| tosca_secret_file", quote(file.Path), octal(mode))
	}
	if len(s.secretFiles) > 0 {
		s.line(`cd "$tosca_work"`)
	}
}

// privateMode closes a private key that anyone could read, as happens to any
// file in an archive. Settings keep their mode: the software must read them.
func privateMode(file *ir.File) fs.FileMode {
	if file.Perm()&0o004 != 0 && secret.HasPrivateKey(string(file.Data)) {
		return file.Perm() &^ 0o077
	}
	return file.Perm()
}

// deploy copies a file to a place on the host.
func (s *script) deploy(file *ir.File, place word) {
	s.use("deploy")
	s.addFile(file, false)
	command := []string{"tosca_deploy", quote(file.Path), place.String()}
	if file.Secret != nil {
		command = append(command, variable("tosca_secrets").String())
	}
	s.line(command...)
}
