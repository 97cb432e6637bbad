package builder

import (
	"slices"
	"strings"

	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/internal/model/inventory"
	"github.com/tosca-translate/tosca-translate/internal/model/naming"
	"github.com/tosca-translate/tosca-translate/internal/model/query"
	"github.com/tosca-translate/tosca-translate/ir"
)

func objectStyle() naming.Style { return naming.Style{Hyphens: true} }

// Object is a resource or data source, with as many instances as its group has.
// It can be referred to before it is defined.
type Object struct {
	tf.Block
	Group *ir.Group
	// Refusals are the updates of the object that the cloud cannot carry out.
	Refusals []inventory.Refusal
	// Billed is as in [backends.Object].
	Billed string

	builder *Builder
	owner   *ir.Meta
	// sibling is the next object with the same [objectKey], which is of another type.
	sibling *Object
	// tracked holds what [Object.Track] was given, and standsFor the arguments that it takes the place of.
	tracked   tf.Object
	standsFor []string
	// setup is the result of [Object.Setup].
	setup tf.Expr
	// bookkeeping marks an object that exists only in Terraform's state.
	bookkeeping bool
	defined     bool
}

// objectKey leaves out the type, since a resource becomes few types and a small key is faster to find.
type objectKey struct {
	from    ir.ID
	variant string
}

// Resource returns the one resource of a type that is made for owner. Suffixes
// tell several apart.
func (b *Builder) Resource(owner *ir.Meta, typ string, suffixes ...string) *Object {
	return b.object(tf.Resource, owner, typ, suffixes)
}

// Data is like [Builder.Resource] for a data source.
func (b *Builder) Data(owner *ir.Meta, typ string, suffixes ...string) *Object {
	return b.object(tf.Data, owner, typ, suffixes)
}

// UsedOrMade is [Builder.Data] for a resource that exists, and else [Builder.Resource].
func (b *Builder) UsedOrMade(existing ir.Expr, owner *ir.Meta, typ string) *Object {
	if existing != nil {
		return b.Data(owner, typ)
	}
	return b.Resource(owner, typ)
}

func (b *Builder) object(kind tf.Kind, owner *ir.Meta, typ string, suffixes []string) *Object {
	key := objectKey{owner.ID, strings.Join(suffixes, "\x00")}
	first := b.objects[key]
	for object := first; object != nil; object = object.sibling {
		if object.Kind == kind && object.Type == typ {
			return object
		}
	}
	object := &Object{Group: owner.Group, builder: b, owner: owner, sibling: first}
	b.objects[key] = object
	object.Kind, object.Type, object.Name = kind, typ, objectStyle().Resource(owner.ID, suffixes...)
	return object
}

// Parts returns an id as suffixes, for an object that joins two resources.
func Parts(id ir.ID) []string {
	return slices.DeleteFunc([]string{id.Node, id.Role, id.Qualifier}, func(part string) bool { return part == "" })
}

// In returns the description of owner as if it were in another scale group.
func In(group *ir.Group, owner *ir.Meta) *ir.Meta {
	return &ir.Meta{ID: owner.ID, Pos: owner.Pos, Group: group}
}

// Define adds the object to the module, and returns it.
func (o *Object) Define() *Object {
	o.DefineOnce()
	return o
}

// DefineOnce adds the object to the module, and reports false if it was there.
func (o *Object) DefineOnce() bool {
	if o.defined {
		return false
	}
	o.defined = true
	o.builder.Add(&o.Block)
	o.builder.defined = append(o.builder.defined, o)
	o.builder.multiply(o)
	return true
}

// Expr translates a value of the object's own; nil stays nil.
func (o *Object) Expr(e ir.Expr) tf.Expr { return o.builder.Expr(o.Group, e) }

// Tags returns those that the source gives the object's resource, or nil.
func (o *Object) Tags() tf.Expr { return o.builder.TextMap(o.Group, o.owner.Tags) }

// Put sets an argument to a value of the object's own, unless that is nil.
func (o *Object) Put(name string, e ir.Expr) *Object {
	o.Set(name, o.Expr(e))
	return o
}

// Of returns an attribute of the instance of other that goes with this object's.
func (o *Object) Of(other *Object, attribute string) tf.Expr {
	return tf.Attr(o.builder.Instance(o.Group, other), attribute)
}

// ID is short for the attribute "id" of other.
func (o *Object) ID(other *Object) tf.Expr { return o.Of(other, "id") }

// After makes the object wait for those of others that are not nil.
func (o *Object) After(others ...*Object) {
	for _, other := range others {
		if other != nil && other != o {
			o.DependsOn = append(o.DependsOn, &other.Block)
		}
	}
}

// Label returns the name that the cloud shows for the object: the source's, or
// else one made of the node's name and the instance's number.
func (o *Object) Label(given ir.Expr) tf.Expr {
	return o.builder.Label(o.Group, o.owner.ID, o.Group, given)
}

// Label is [Object.Label] for a resource of group, as seen from inside it.
func (b *Builder) Label(from *ir.Group, id ir.ID, group *ir.Group, given ir.Expr) tf.Expr {
	if given != nil && !typeOf(given).nullable {
		return b.Text(from, given)
	}
	own := b.numbered(from, tf.Text(strings.Join(Parts(id), "-")), group)
	if given == nil {
		return own
	}
	return tf.Call("coalesce", b.Expr(from, given), own)
}

// UniqueLabel is like [Object.Label], where no two instances may share a name.
func (o *Object) UniqueLabel(given ir.Expr) tf.Expr {
	if given == nil || query.Holds[*ir.Index](given) {
		return o.Label(given)
	}
	return o.builder.numbered(o.Group, o.Label(given), o.Group)
}

func (b *Builder) numbered(from *ir.Group, name tf.Expr, group *ir.Group) tf.Expr {
	if group == nil {
		return name
	}
	return tf.Concat(name, tf.Text("-"), b.key(from, group))
}
