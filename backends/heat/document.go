package heat

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/model/inventory"
	"github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

const (
	entryFile      = "template.yaml"
	secretsFile    = "secrets.env.yaml"
	protectionFile = "protect.env.yaml"
	// hotVersion is that of Rocky, which has every function that we use.
	hotVersion = "2018-08-31"
)

// document is one template file.
type document struct {
	path, description   string
	parameters, outputs *yamlout.Map
	resources           []*resource
	// scriptBytes is about the size of its cloud-configs and software configs.
	scriptBytes int
	// runtime has the parts that they read, and reads the one call that reads each.
	runtime boot.Parts
	reads   map[string]yamlout.Value
	// declared has the name of the parameter that was made for a purpose.
	declared map[string]string
	// taken and published have the names of the parameters and of the outputs.
	taken, published map[string]bool
	// immutable has the parameters that no update may change.
	immutable map[string]bool
	// owner is the group that a nested template is the member of, and arguments
	// are what it passes.
	owner     *resource
	arguments *yamlout.Map
}

// resource is an entry of a template's resources.
type resource struct {
	name, kind, comment string
	from                ir.ID
	pos                 diag.Pos
	properties          *yamlout.Map
	// suffixes follow from in the name, before the numbers of written-out instances.
	suffixes, dependsOn []string
	// retained keeps it in the cloud when it leaves the stack, and restricted forbids its replacement.
	retained, restricted bool
	updatePolicy         *yamlout.Map
	externalID           yamlout.Value
	// inert marks one that is nothing in the cloud.
	inert bool
	// limits is what the inventory cannot tell from the type and the properties, or nil.
	limits *updateLimits
	// refusals may be nil. Only the inventory calls it.
	refusals func() []inventory.Refusal
}

func (e *emitter) newDocument(path, description string) *document {
	doc := &document{
		path: path, description: description, parameters: yamlout.NewMap(), outputs: yamlout.NewMap(), runtime: boot.Parts{}, reads: map[string]yamlout.Value{},
		declared: map[string]string{}, taken: map[string]bool{}, published: map[string]bool{}, immutable: map[string]bool{},
	}
	e.documents = append(e.documents, doc)
	return doc
}

// claim returns name, lengthened until no other parameter has it. A group
// passes arguments in a map, which must not look like a call.
func (d *document) claim(name string) string {
	for base, n := name, 2; d.taken[name] || d.owner != nil && isFunction(name); n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	d.taken[name] = true
	return name
}

// expect counts the room that a script or file will take.
func (d *document) expect(text boot.Text) {
	const indent, readBytes = 20, 64
	d.scriptBytes += readBytes*(1+len(text.Runtime)) + len(text.Head) + len(text.Body) + indent*strings.Count(text.Body, "\n")
}

func (d *document) encode(metadata []ir.Label) []byte {
	resources := yamlout.Stream(func(yield func(string, yamlout.Value) bool) {
		definition := yamlout.NewMap()
		for _, r := range d.resources {
			if !yield(r.name, r.define(definition)) {
				return
			}
		}
	})
	for _, parameter := range d.parameters.Entries {
		if d.immutable[parameter.Key] {
			asMap(parameter.Value).Add("immutable", yamlout.Bool(true))
		}
	}
	top := yamlout.Pair("heat_template_version", yamlout.String(hotVersion)).
		AddNonEmpty("description", yamlout.String(strings.TrimSpace(d.description))).
		AddNonEmpty("parameters", d.parameters)
	if len(d.resources) > 0 {
		top.Add("resources", resources)
	}
	top.AddNonEmpty("outputs", d.outputs)
	header := "Written by tosca-translate. Change the source, not this file."
	for _, label := range metadata {
		header += "\n" + label.Key + ": " + label.Value
	}
	// A little more than the text usually takes, since growing a huge buffer costs twice its size.
	const entryBytes = 400
	buffer := make([]byte, 0, entryBytes*(len(d.resources)+d.parameters.Len())+d.scriptBytes)
	return yamlout.Append(buffer, yamlout.Comment(header, yamlout.FlowPairs(top, "get_param", "get_resource", "get_attr", "str_split")))
}

// define overwrites a map with the resource's definition.
func (r *resource) define(definition *yamlout.Map) yamlout.Value {
	definition.Entries = definition.Entries[:0]
	definition.Add("type", yamlout.String(r.kind))
	if len(r.dependsOn) > 0 {
		slices.Sort(r.dependsOn)
		definition.Add("depends_on", yamlout.Flow(yamlout.Strings(slices.Compact(r.dependsOn)...)))
	}
	if r.retained {
		definition.Add("deletion_policy", yamlout.String("Retain"))
	}
	definition.AddNonEmpty("update_policy", r.updatePolicy).Add("external_id", r.externalID)
	return yamlout.Comment(r.comment, definition.AddNonEmpty("properties", r.properties))
}

func (e *emitter) files() []backends.File {
	files := make([]backends.File, 0, len(e.documents)+1)
	metadata := e.Metadata
	for _, doc := range e.documents {
		files = append(files, backends.File{Path: doc.path, Data: doc.encode(metadata)})
		metadata = nil
	}
	if restrictions := e.root.restrictions(); restrictions.Len() > 0 && !e.singleDocument {
		usage := "Pass this file to Heat, which then replaces nothing that holds data: -e " + protectionFile
		registry := yamlout.Pair("resource_registry", yamlout.Pair("resources", restrictions))
		files = append(files, backends.File{Path: protectionFile, Data: yamlout.Encode(yamlout.Comment(usage, registry))})
	}
	e.checkSize(files)
	if secrets := e.secrets(); secrets.Len() > 0 {
		usage := "Pass this file to Heat: openstack stack create -t " + entryFile + " -e " + secretsFile + " NAME"
		data := yamlout.Encode(yamlout.Comment(usage, yamlout.Pair("parameters", secrets)))
		files = append(files, backends.File{Path: secretsFile, Data: data, Secret: true})
	}
	return files
}
