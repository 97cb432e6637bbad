package pydsl

import (
	"cmp"
	"slices"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// instance is a template, or a value of a capability, artifact or data type.
// Two instances can be views of one object: a capability as two nodes have it,
// or a relationship with two targets.
type instance struct {
	*object
	// owner has it as its field slot.
	owner *instance
	slot  *field
	// target is where a relationship ends, or nil.
	target value
}

type object struct {
	pos   diag.Pos
	class *class
	// module made it.
	module *module
	// name is the one that it was given, and variable the one that it was bound to.
	name, variable string
	settings       model.Table[setting]
	// private holds the attributes that start with an underscore.
	private    model.Table[binding]
	operations model.Table[*function]
	// inputs are those that set_inputs gave an artifact.
	inputs *dict
	// patch marks one that is merged over another, external one that find_node
	// stands in for, and hidden one that was bound to a private name.
	patch, external, hidden bool
}

// setting is the value of one field.
type setting struct {
	pos   diag.Pos
	field *field
	value value
}

func (o *object) templateName() string { return cmp.Or(o.name, o.variable) }

func (o *object) isTemplate() bool {
	return !o.patch && !o.external && (o.class.is(model.NodeType) || o.class.is(model.GroupType) || o.class.is(model.PolicyType) ||
		o.class.is(model.RelationshipType) && o.name != "")
}

func (r *Reader) newInstance(c *class, pos diag.Pos, m *module) *instance {
	r.finish(c)
	c.used = true
	return &instance{object: &object{pos: pos, class: c, module: m}}
}

func (c *class) isValueType() bool {
	return slices.ContainsFunc(c.lineage, func(each *class) bool { return each.primitive != "" })
}

func (r *Reader) instantiate(c *class, a *arguments) value {
	first := a.at(0, "_name")
	_, named := asText(first)
	switch {
	case c.role == plain && c.cause != nil:
		return c.cause
	case !c.hasFields():
		return &opaque{pos: a.pos, what: "an instance of class " + c.name, inert: true}
	case c.is(model.DataType) && first != nil && first != patchName && (c.isValueType() || c.fields.Len() == 0 && a.keywords.entries.Len() == 0):
		return first
	case len(a.positional) > 1:
		return r.fault(a.pos, "Give the fields by name.", "class %s takes only a name as an argument without a name", c.name)
	case first != nil && first != patchName && !named:
		return r.refuse(first, a.pos, "a name")
	}
	r.enter(a.pos)
	defer r.leave()
	i := r.newInstance(c, a.pos, a.scope.module)
	i.name, _ = asText(first)
	i.patch = first == patchName
	var patches []entry
	for name, e := range a.keywords.entries.All() {
		if asPatch(e.value) != nil && !i.patch {
			patches = append(patches, e)
		} else if name != "_name" {
			r.set(i, name, e.key.Pos, e.value)
		}
	}
	if init, ok := c.attribute("_template_init").(*function); ok && init.syntax != nil && !i.patch {
		r.invoke(init, forTemplate, i)
	}
	for _, e := range patches {
		r.set(i, e.key.Text, e.key.Pos, e.value)
	}
	if a.scope.declaresTemplates() && (a.scope.class == nil || a.scope.class.role != blueprint) && i.isTemplate() {
		a.scope.module.created = append(a.scope.module.created, i)
	}
	return i
}

func asPatch(v value) *instance {
	if i, ok := v.(*instance); ok && i.patch {
		return i
	}
	return nil
}

// fieldOf returns the field of a name, or nil.
func (o *object) fieldOf(name string) *field {
	return cmp.Or(o.settings.Get(name).field, o.class.fields.Get(name))
}

// set assigns an attribute.
func (r *Reader) set(i *instance, name string, pos diag.Pos, v value) {
	f := i.fieldOf(name)
	operation, isFunction := v.(*function)
	_, isSpecifier := v.(*specifier)
	switch {
	case name == "_name":
		i.name, _ = asText(v)
	case i.class.is(model.RelationshipType) && (name == "_target" || name == "target" && f == nil):
		i.target = v
	case isPrivate(name):
		i.private.Set(name, binding{pos, v})
	case isFunction && f == nil:
		own := *operation
		own.name = name
		i.operations.Set(own.operationName(), &own)
	default:
		if f == nil || isSpecifier {
			f = newField(i.class, i.class.fields.Get(name), name, pos, v)
		}
		if isSpecifier {
			v = r.initial(f)
		} else if v == byDefault {
			v = r.initial(&field{pos: pos, owner: i.class, inherited: f, initial: v, factory: f.factory})
		}
		if patch := asPatch(v); patch != nil && !i.patch {
			v = r.patched(i, f, patch)
		}
		i.settings.Set(name, setting{pos, f, v})
	}
}

// patched returns the value of a field with a patch merged over it.
func (r *Reader) patched(owner *instance, f *field, patch *instance) *instance {
	current, ok := owner.settings.Get(f.name).value.(*instance)
	if !ok {
		current = r.copyOfDefault(f, patch.class, patch.pos, patch.module)
	}
	r.merge(current, patch)
	return current
}

// copyOfDefault returns a field's default for one template to change, or else an empty instance of c.
func (r *Reader) copyOfDefault(f *field, c *class, pos diag.Pos, m *module) *instance {
	shared, ok := r.initial(f).(*instance)
	if !ok || shared.patch {
		return r.newInstance(c, pos, m)
	}
	return r.clone(shared, pos)
}

// clone copies an instance without its name. What its fields hold is copied when it is patched.
func (r *Reader) clone(shared *instance, pos diag.Pos) *instance {
	r.spend(pos, shared.settings.Len()+shared.private.Len()+shared.operations.Len(), 0)
	own := r.newInstance(shared.class, pos, shared.module)
	own.settings, own.private, own.operations = shared.settings.Clone(), shared.private.Clone(), shared.operations.Clone()
	own.target = shared.target
	return own
}

func (r *Reader) merge(i, patch *instance) {
	r.enter(patch.pos)
	defer r.leave()
	r.spend(patch.pos, patch.settings.Len(), 0)
	for name, s := range patch.settings.All() {
		// A value without a name may be shared with the class's default.
		if held, ok := i.settings.Get(name).value.(*instance); ok && asPatch(s.value) != nil && held.variable == "" {
			own := r.clone(held, held.pos)
			i.settings.Set(name, setting{s.pos, i.fieldOf(name), own})
		}
		r.set(i, name, s.pos, s.value)
	}
}

// leadingTo folds relationship[target].
func (i *instance) leadingTo(target value) *instance {
	if i.target == nil {
		i.target = target
		return i
	}
	return &instance{object: i.object, target: target}
}

// callOnTemplate folds a call of one of the package's functions on templates, or returns nil.
func (r *Reader) callOnTemplate(name string, a *arguments) value {
	switch name {
	case "select_node", "substitute_node":
		made := r.apply(a.at(0, ""), a.afterFirst())
		if i, ok := made.(*instance); ok {
			directive := text(a.pos, name[:len(name)-len("_node")])
			r.set(i, "_directives", a.pos, &list{a.pos, append(slices.Clone(itemsOf(a.keyword("_directives"))), directive)})
		}
		return made
	case "find_node":
		return r.standIn(a, a.at(1, "node_type"), model.NodeType)
	case "find_relationship":
		return r.standIn(a, a.at(1, "relationship_type"), model.RelationshipType)
	case "set_operations":
		i, ok := a.at(0, "obj").(*instance)
		if !ok {
			i = r.newInstance(r.root(model.NodeType), a.pos, a.scope.module)
		}
		for operation, e := range a.keywords.entries.All() {
			if operation != "obj" {
				i.setOperation(operation, e.value, e.key.Pos, a.scope)
			}
		}
		return i
	case "patch_template":
		if p, ok := a.at(0, "module").(*importPath); ok && p.module != nil {
			template, _ := asText(a.at(1, "template_name"))
			if i, ok := p.module.scope.get(template).(*instance); ok && asPatch(a.at(2, "patch")) != nil {
				r.merge(i, asPatch(a.at(2, "patch")))
				return i
			}
		}
	}
	return nil
}

// standIn returns an instance for a template that is defined elsewhere.
func (r *Reader) standIn(a *arguments, given value, kind model.TypeKind) value {
	name, ok := asText(a.at(0, "name"))
	if !ok {
		return r.refuse(a.at(0, "name"), a.pos, "the name of a template")
	}
	c, _ := given.(*class)
	i := r.newInstance(cmp.Or(c, r.root(kind)), a.pos, a.scope.module)
	i.name, i.external = name, true
	return i
}

// setOperation makes a function or an artifact an operation. name may be "" for a function.
func (o *object) setOperation(name string, v value, pos diag.Pos, s *scope) {
	f, ok := v.(*function)
	if !ok {
		f = &function{pos: pos, name: name, scope: s, artifact: v}
	}
	o.operations.Set(cmp.Or(name, f.operationName()), f)
}

// templateMethods are those that the package gives every instance.
var templateMethods = wordSet(`execute set_inputs set_operation find_artifact patch extend has_default get_ref substitute
	set_to_property_source find_required_by find_all_required_by find_hosted_on find_configured_by from_owner`)

// callTemplateMethod folds a call of one of templateMethods, or returns nil.
func (r *Reader) callTemplateMethod(m method, a *arguments) value {
	first := a.at(0, "")
	switch m.name {
	case "execute", "set_inputs":
		return r.execute(m, a)
	case "find_artifact":
		return artifactName{first}
	}
	i, ok := m.receiver.(*instance)
	name, _ := asText(first)
	if ref, ok := first.(*reference); ok && ref.field != nil {
		name = ref.field.name
	}
	switch {
	case !ok:
		return nil
	case m.name == "set_operation" && first != nil:
		given, _ := asText(a.at(1, "name"))
		if like, ok := a.at(1, "name").(*function); ok {
			given = like.operationName()
		}
		i.setOperation(given, first, a.pos, a.scope)
	case m.name == "patch" && asPatch(first) != nil:
		r.merge(i, asPatch(first))
	case m.name == "extend":
		for name, e := range a.keywords.entries.All() {
			r.set(i, name, e.key.Pos, e.value)
		}
	case m.name == "has_default" && name != "":
		return boolean(a.pos, i.settings.Get(name).field == nil)
	case m.name == "get_ref" && name != "":
		return r.follow(i.reference(a.pos), name, a.pos)
	default:
		return nil
	}
	return i
}
