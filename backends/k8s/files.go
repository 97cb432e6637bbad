package k8s

import (
	"encoding/base64"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/naming"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

const (
	// scriptsVolume can be no claim's name, which starts with a node's.
	scriptsVolume = "tosca--scripts"

	// maxAppliedBytes is the limit on annotations, in one of which a
	// client-side apply keeps a copy of the whole object.
	maxAppliedBytes = 256 << 10
)

// fileSet is a ConfigMap with a server's scripts, or a container's files or wait script.
type fileSet struct {
	from         *ir.Meta
	name, volume string
	files        boot.Files
	// digest stands for the source's part of a script of ours. It is "" for a container's files.
	digest string
}

func (e *emitter) findFiles() {
	e.filePlaces, e.runtime = map[fileID]filePlace{}, boot.Parts{}
	contents := map[*ir.File]string{}
	for _, w := range e.workloads {
		if w.script != nil && !w.isVM {
			w.files = append(w.files, fileSet{w.server.Info(), w.name, scriptsVolume, w.script.WithScript(e.bootScript(w.script.Script)), w.script.Digest})
		}
		for _, c := range w.containers {
			var files boot.Files
			for _, deployed := range c.Node.Files {
				if deployed.File.Secret != nil {
					continue
				}
				if _, ok := contents[deployed.File]; !ok {
					contents[deployed.File] = string(deployed.File.Data)
				}
				files = append(files, boot.File{Path: deployed.File.Path, Data: contents[deployed.File], Mode: deployed.File.Perm(), Source: deployed.File})
			}
			slices.SortFunc(files, func(a, b boot.File) int { return strings.Compare(a.Path, b.Path) })
			if files = slices.Compact(files); len(files) > 0 {
				w.files = append(w.files, fileSet{c.Info(), filesVolume(c), filesVolume(c), files, ""})
			}
		}
	}
}

func filesVolume(c *ir.Container) string { return objectName(c.ID, "files") }

// fileMounts mounts each file by itself, so that it hides no other file of the image.
func (e *emitter) fileMounts(c *ir.Container, s *scope) []mount {
	var mounts []mount
	for _, deployed := range c.Node.Files {
		if place := e.text(deployed.Path, s, "the place of "+deployed.File.Path); place != "" {
			volume := filesVolume(c)
			if deployed.File.Secret != nil {
				volume = secretFilesVolume
			}
			mounts = append(mounts, mount{volume: volume, path: path.Join("/", place), file: deployed.File.Path})
		}
	}
	slices.SortFunc(mounts, func(a, b mount) int { return strings.Compare(a.path, b.path) })
	return mounts
}

// fileID is all that a file's place depends on.
type fileID struct {
	path   string
	mode   fs.FileMode
	isOurs bool
}

// filePlace is a file's key in a ConfigMap, which cannot hold a path, and its item in a volume.
type filePlace struct {
	key  string
	item y.Value
}

func (e *emitter) filePlace(file boot.File) filePlace {
	id := fileID{file.Path, file.Mode, file.Source == nil}
	place, ok := e.filePlaces[id]
	if !ok {
		key := path.Base(file.Path)
		if !id.isOurs {
			key = naming.Style{Hyphens: true, MaxLength: 100}.Name(file.Path)
		}
		place = filePlace{key, fileItem(key, file.Path, file.Mode)}
		e.filePlaces[id] = place
	}
	return place
}

func (e *emitter) filesPodVolume(set fileSet) *y.Map {
	items := y.ListOf(set.files, func(file boot.File) y.Value { return e.filePlace(file).item })
	volume, own := y.Pair("name", y.String(set.volume)), y.Pair("name", y.String(set.name)).Add("items", items)
	if set.volume != scriptsVolume {
		return volume.Add("configMap", own)
	}
	return volume.Add("projected", y.Pair("sources", y.List{y.Pair("configMap", own), e.runtimeSource}))
}

// fileItem gives a key of a ConfigMap or Secret its place in a volume.
func fileItem(key, name string, mode fs.FileMode) y.Value {
	item := y.Pair("key", y.String(key)).Add("path", y.String(name))
	if mode != 0o644 {
		item.Add("mode", y.Int(int64(mode)))
	}
	return y.Flow(item)
}

func (e *emitter) writeFiles(w *workload, set fileSet) {
	text, binary, bytes := mapFor(len(set.files)), y.NewMap(), 0
	for _, file := range set.files {
		bytes += len(file.Data)
		if utf8.ValidString(file.Data) {
			text.Add(e.filePlace(file).key, y.String(file.Data))
		} else {
			binary.Add(e.filePlace(file).key, y.String(base64.StdEncoding.EncodeToString([]byte(file.Data))))
		}
	}
	switch from := set.from; {
	case bytes > maxDataBytes:
		e.diags.Errorf(from.Pos, codes.Limit, "the files of %q have %d bytes, and a ConfigMap holds 1 MiB; the largest are %s", from.ID.Node, bytes, set.files.Largest()).
			WithRemedy("Let a script download large files, or put them in the image.")
	case bytes > maxAppliedBytes*2/3: // quoting and base64 take the rest
		e.diags.Warnf(from.Pos, codes.Limit, "the files of %q have %d bytes, which may be too many for a client-side apply", from.ID.Node, bytes).
			WithRemedy("Use `kubectl apply --server-side`.")
	}
	e.write(object{set.from.ID, "v1", "ConfigMap", set.name, w.name}, y.NewMap().AddNonEmpty("data", text).AddNonEmpty("binaryData", binary))
}
