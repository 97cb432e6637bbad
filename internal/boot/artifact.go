package boot

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tosca-translate/tosca-translate/ir"
)

const filesFolder = "files"

// An artifact is a file or empty folder of the source, in the forms that
// scripts need. Many servers have the same one, so each form is made once.
type artifact struct {
	*ir.File
	// number tells apart two with one path, as inline files may have.
	number int
	// word is its quoted path from the working folder.
	word string
	// heading stands before its data in a digest.
	heading []byte
	// delivered is for a plan, and put is the command by which a task writes it.
	delivered func() File
	put       func() string
}

func newArtifact(file *ir.File) *artifact {
	return &artifact{
		File:    file,
		word:    quote("./" + file.Path),
		heading: fmt.Appendf(nil, "%q %o %d ", file.Path, file.Perm(), len(file.Data)),
		delivered: sync.OnceValue(func() File {
			f := File{Path: filesFolder + "/" + file.Path, Data: string(file.Data), Mode: file.Perm(), Source: file}
			f.cloud = cloudFile(Dir+"/"+f.Path, f.Mode, Text{Body: f.Data}, file)
			return f
		}),
		put: sync.OnceValue(func() string {
			source := quote(string(file.Data))
			if !isPlainText(string(file.Data)) {
				source = base64.StdEncoding.EncodeToString(file.Data) + " | base64 -d"
			}
			return "printf %s " + source + " | tosca_put " + quote(file.Path) + " " + octal(file.Perm())
		}),
	}
}

func (s *script) artifact(file *ir.File) *artifact {
	found := s.artifacts[file]
	if found == nil {
		found = newArtifact(file)
		found.number, s.artifacts[file] = len(s.artifacts), found
	}
	return found
}

// A scriptFile is an artifact in one script. One that is run needs Unix line ends and the permission.
type scriptFile struct {
	*artifact
	run bool
}

// addFile makes a file or folder one of the script's.
func (s *script) addFile(file *ir.File, run bool) {
	for _, leaf := range file.Leaves() {
		if leaf.Secret != nil {
			s.addSecretFile(leaf, run)
		} else {
			s.files = append(s.files, scriptFile{s.artifact(leaf), run})
		}
	}
}

// distinctFiles sorts the files by path. One that is run anywhere is run.
func distinctFiles(files []scriptFile) []scriptFile {
	slices.SortFunc(files, func(a, b scriptFile) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.number-b.number) })
	distinct := files[:0]
	for _, file := range files {
		if last := len(distinct) - 1; last < 0 || distinct[last].artifact != file.artifact {
			distinct = append(distinct, file)
		} else if file.run {
			distinct[last].run = true
		}
	}
	return distinct
}

// stage writes the commands that copy the files from $tosca_files to the working folder, and enter it.
func (s *script) stage() {
	s.use("stage")
	s.line("tosca_stage")
	for _, file := range s.files {
		switch {
		case file.Mode.IsDir():
			s.line("mkdir -p", file.word)
		case file.run && file.Perm()&0o100 == 0:
			s.line("chmod u+x", file.word)
		}
		if file.run && isFromWindows(file.Data) && !isBinary(file.Data) {
			s.use("unix")
			s.line("tosca_unix", quote(file.Path))
		}
	}
}
