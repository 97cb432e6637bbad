package k8s

import (
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/backends"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// templates holds a chart's objects as text, in one file for each node, which
// takes far less memory than their trees. An object that refers to one that may
// still come waits for the end.
type templates struct {
	releaser
	// head starts each file.
	head  string
	files map[string]*templateFile
	// objects have the names that they get in a release, which are open unless the source gives them.
	objects []backends.Object
	// allWait is set if the source may name objects. A name that is known may then go to a later one.
	allWait bool
	// yaml and template are buffers for one document.
	yaml, template []byte
}

type templateFile struct {
	text []byte
	// waiting are the documents that follow text.
	waiting []*y.Map
}

// namesObjects holds for a mapped node and for a container with settings for a cluster.
func namesObjects(r ir.Resource) bool {
	c, isContainer := r.(*ir.Container)
	_, isNative := r.(*ir.Native)
	return isNative || isContainer && c.Cluster != nil
}

func (t *templates) add(o object, document *y.Map) {
	name := valueAt(document, "metadata", "name")
	t.names[[2]string{o.kind, o.name}] = name
	scoped, _ := name.(y.String)
	t.objects = append(t.objects, backends.Object{From: o.from, Type: o.kind, Name: string(scoped)})

	file := t.files[o.from.Node]
	if file == nil {
		file = &templateFile{}
		t.files[o.from.Node] = file
	}
	if t.allWait || file.waiting != nil || !t.release(document) {
		file.waiting = append(file.waiting, document)
	} else {
		t.write(file, document)
	}
}

func (t *templates) write(file *templateFile, document *y.Map) {
	t.addMetadata(document)
	before := "---\n"
	if file.text == nil {
		before = t.head
	}
	t.yaml = y.Append(t.yaml[:0], document)
	t.template = appendTemplate(append(t.template[:0], before...), t.yaml)
	file.text = append(file.text, t.template...)
}

// finish writes the objects that wait, and returns the files in the order of their paths.
func (t *templates) finish() []backends.File {
	files := make([]backends.File, 0, len(t.files))
	for node, file := range t.files {
		for _, document := range file.waiting {
			t.release(document)
			t.write(file, document)
		}
		file.waiting = nil
		files = append(files, backends.File{Path: "templates/" + objectName(ir.ID{Node: node}) + ".yaml", Data: file.text})
	}
	slices.SortFunc(files, func(a, b backends.File) int { return strings.Compare(a.Path, b.Path) })
	return files
}
