package heat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/inventory"
	"github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/internal/traits"
	"github.com/tosca-translate/tosca-translate/ir"
)

func init() {
	traits.Register(func(b Backend) *traits.Backend {
		dataless := []string{"OS::Heat::", "OS::Neutron::", "OS::Octavia::", "OS::Aodh::", "OS::Designate::", "OS::Nova::Flavor", "OS::Cinder::VolumeType"}
		return &traits.Backend{Backend: b, List: b.inventory, Rules: updateRules(), Cloud: traits.Cloud{Dataless: dataless}}
	})
}

// inventory lists the resources that Emit would write, with what a stack update does about each property.
func (b Backend) inventory(t *ir.Template, options backends.Options) ([]*inventory.Object, diag.List) {
	src, diags := b.read(t, options)
	if diags.Blocked() {
		return nil, diags
	}
	e := layOut(src)
	if diags = append(diags, e.diags...); diags.Blocked() {
		return nil, diags
	}
	root := newStack(e.root, nil, updateRules())
	for _, in := range e.inputs {
		root.parameters[in.parameter] = in.deployed()
	}
	return root.list(nil), diags
}

// deployed returns the value that an input has unless the deployer gives another.
func (in *input) deployed() *inventory.Value {
	value := in.absentValue()
	if literal := in.Value(); literal != nil {
		value = in.literal(literal)
	}
	if value == nil {
		return inventory.Open(in.Name)
	}
	return inventory.FromYAML(value, nil)
}

// stack reads one document as Heat would.
type stack struct {
	*scope
	outer *stack
	rules inventory.Rules
	// prefix has the names of the enclosing groups.
	prefix    string
	resources map[string]*resource
	members   map[*resource]*stack
	// definitions and arguments are the document's, by name.
	definitions, arguments, outputs map[string]yamlout.Value
	parameters                      map[string]*inventory.Value
	// stated has the properties that were read as attributes, by resource and name.
	stated map[[2]string]*inventory.Value
}

func newStack(s *scope, outer *stack, rules inventory.Rules) *stack {
	k := &stack{
		scope: s, outer: outer, rules: rules,
		resources: make(map[string]*resource, len(s.doc.resources)), members: map[*resource]*stack{},
		definitions: byKey(s.doc.parameters), arguments: byKey(s.doc.arguments), outputs: byKey(s.doc.outputs),
		parameters: map[string]*inventory.Value{}, stated: map[[2]string]*inventory.Value{},
	}
	if outer != nil {
		k.prefix = outer.prefix + s.doc.owner.name + "/"
	}
	for _, r := range s.doc.resources {
		k.resources[r.name] = r
	}
	for _, inner := range s.inner {
		if len(inner) == 1 && inner[0].doc != s.doc {
			k.members[inner[0].doc.owner] = newStack(inner[0], k, rules)
		}
	}
	return k
}

func byKey(m *yamlout.Map) map[string]yamlout.Value {
	values := make(map[string]yamlout.Value, m.Len())
	for i := range m.Len() {
		values[m.Entries[i].Key] = m.Entries[i].Value
	}
	return values
}

func valueAt(v yamlout.Value, key string) yamlout.Value {
	m, _ := yamlout.Bare(v).(*yamlout.Map)
	return m.Get(key)
}

func (k *stack) key(r *resource) inventory.Key {
	return inventory.Key{Type: r.kind, Name: k.prefix + r.name}
}

// list appends the stack's objects. A group's members are listed by themselves,
// not as a property of the group.
func (k *stack) list(objects []*inventory.Object) []*inventory.Object {
	for _, r := range k.doc.resources {
		if r.inert || r.kind == valueType {
			continue // It is nothing in the cloud.
		}
		rule, member := k.rules.Of(r.kind), k.members[r]
		object := &inventory.Object{Key: k.key(r), From: r.from, Role: rule.Role, Group: k.group}
		for i := range r.properties.Len() {
			name, value := r.properties.Entries[i].Key, r.properties.Entries[i].Value
			switch {
			case member != nil && (name == "resource_def" || name == "resource"):
			case name == "scheduler_hints" && r.limits == nil && valueAt(value, revisionHint) != nil: // Limits refer to the hints by name.
				k.addRevision(value, object)
			case name == "value_specs" && r.refusals != nil: // Neutron refuses changes to only some of them.
				for _, spec := range asMap(yamlout.Bare(value)).Entries {
					object.Set(name+"."+spec.Key, rule.Effect(name), k.resolve(spec.Value))
				}
			case name == "rules" || name == "security_groups":
				object.Set(name, rule.Effect(name), k.resolve(value).Unordered())
			default:
				policy, _ := r.properties.Get(name + "_update_policy").(yamlout.String)
				object.Set(name, rule.EffectUnder(string(policy), name), k.resolve(value))
			}
		}
		k.addLimits(r.limits, object)
		k.refuseAnotherServer(r, object)
		k.refuseSecondListener(r, object)
		k.addRefusals(r, object)
		if k.outer != nil {
			object.Set("its group", inventory.Replace, inventory.Refer(inventory.Reference{To: k.outer.key(k.doc.owner)}))
		}
		if objects = append(objects, object); member != nil {
			objects = member.list(objects)
		}
	}
	return objects
}

func (k *stack) addRefusals(r *resource, object *inventory.Object) {
	if r.refusals == nil {
		return
	}
	for _, refusal := range r.refusals() {
		refusal.While = k.keyNamed(refusal.While.Name)
		object.Refuse(refusal)
	}
}

// addRevision lists what a server's revision holds in place of the hint that refers to it, so that a change has its own name.
func (k *stack) addRevision(hints yamlout.Value, object *inventory.Object) {
	labels := map[string]string{"script": bootField, "values": bootField + " inputs", "sizes": "volume sizes", "user_data": "own user_data"}
	for _, hint := range asMap(yamlout.Bare(hints)).Entries {
		if hint.Key != revisionHint {
			object.Set("scheduler_hints."+hint.Key, inventory.Replace, k.resolve(hint.Value))
			continue
		}
		name, _ := valueAt(hint.Value, "get_resource").(yamlout.String)
		for _, fact := range asMap(yamlout.Bare(k.resources[string(name)].properties.Get("config"))).Entries {
			object.Set(cmp.Or(labels[fact.Key], fact.Key), inventory.Replace, k.resolve(fact.Value))
		}
	}
}

func (k *stack) addLimits(limits *updateLimits, object *inventory.Object) {
	if limits == nil {
		return
	}
	if limits.boot != nil {
		object.Set(bootField, inventory.Replace, k.resolve(limits.boot))
	}
	for _, field := range limits.refused {
		object.Refuse(inventory.Refusal{Field: field, While: k.keyNamed(limits.while), Reason: limits.reason, Instead: limits.instead})
	}
}

// refuseAnotherServer is for a port or boot volume that stays while its server is renamed.
func (k *stack) refuseAnotherServer(r *resource, object *inventory.Object) {
	const field = "its server"
	server := k.takenBy[r.from]
	if server == nil || len(r.suffixes) > 0 {
		return
	}
	object.Set(field, inventory.InPlace, inventory.Text(nameOf(server.ID)))
	object.Refuse(inventory.Refusal{
		Field: field, While: object.Key,
		Reason:  "Heat gives this to the new server while the old one still has it.",
		Instead: "If the server was renamed, give it its old name as `deployed_as`. Otherwise rename this node too.",
	})
}

// keyNamed returns the key of a resource of this stack or an enclosing one, or else the zero key.
func (k *stack) keyNamed(name string) inventory.Key {
	for home := k; home != nil; home = home.outer {
		if r := home.resources[name]; r != nil {
			return home.key(r)
		}
	}
	return inventory.Key{}
}

func (k *stack) resolve(v yamlout.Value) *inventory.Value { return inventory.FromYAML(v, k.evaluate) }

func (k *stack) evaluate(v yamlout.Value) (*inventory.Value, bool) {
	name, argument := asCall(v)
	argument = yamlout.Bare(argument)
	path, isList := argument.(yamlout.List)
	if !isList {
		path = yamlout.List{argument}
	}
	var subject yamlout.String
	if len(path) > 0 {
		subject, _ = path[0].(yamlout.String)
	}
	switch r := k.resources[string(subject)]; {
	case name == "get_param" && subject != "":
		return k.follow(k.parameterValue(string(subject)), path[1:]), true
	case name == "get_resource" && r != nil:
		return inventory.Refer(inventory.Reference{To: k.key(r)}), true
	case name == "get_attr" && string(subject) == runtimeName: // Both sides of a diff have the same runtime.
		return k.resolve(path), true
	case name == "get_attr" && r != nil && len(path) > 1:
		return k.attributeValue(r, path[1:]), true
	case name == "str_replace":
		return k.replaced(argument), true
	case readsAsCode(asMap(v)):
		return inventory.Call(name, k.resolve(argument)), true
	}
	return nil, false
}

func asMap(v yamlout.Value) *yamlout.Map {
	if m, ok := v.(*yamlout.Map); ok && m != nil {
		return m
	}
	return yamlout.NewMap()
}

func (k *stack) follow(value *inventory.Value, path yamlout.List) *inventory.Value {
	for _, step := range path {
		value = inventory.Pick(value, k.resolve(step))
	}
	return value
}

func (k *stack) parameterValue(name string) *inventory.Value {
	value, known := k.parameters[name]
	switch {
	case known:
		return value
	case k.outer != nil && k.arguments[name] == yamlout.Value(yamlout.String(indexMark(k.group))):
		value = inventory.Instance()
	case k.outer != nil && k.arguments[name] != nil:
		value = k.outer.resolve(k.arguments[name])
	default:
		// The description of a flavor or an image states the need. With another
		// need, the deployer may have to choose another value.
		need, _ := valueAt(k.definitions[name], "description").(yamlout.String)
		value = inventory.Open(name + "\x00" + string(need))
	}
	k.parameters[name] = value
	return value
}

func (k *stack) attributeValue(r *resource, path yamlout.List) *inventory.Value {
	if member := k.members[r]; member != nil {
		output, _ := path[len(path)-1].(yamlout.String)
		count := slices.DeleteFunc(yamlout.List{r.properties.Get("count"), r.properties.Get("desired_capacity")}, func(v yamlout.Value) bool { return v == nil })
		return inventory.Call("each", k.resolve(count), member.resolve(valueAt(member.outputs[string(output)], "value")))
	}
	name, _ := path[0].(yamlout.String)
	// An attribute that the template sets, such as a fixed address, outlives its resource.
	stated, seen := k.stated[[2]string{r.name, string(name)}]
	if !seen {
		stated = k.resolve(r.properties.Get(string(name)))
		k.stated[[2]string{r.name, string(name)}] = stated
	}
	for _, step := range path[1:] {
		stated = stated.Member(k.resolve(step))
	}
	if stated.IsAtom() {
		return stated
	}
	follows := string(name)
	if _, known := k.rules[r.kind]; !known || r.kind == "OS::Heat::SoftwareDeployment" {
		follows = inventory.AnyField
	} else if r.kind == volumeAttachment {
		follows = "mountpoint"
	}
	return k.follow(inventory.Refer(inventory.Reference{To: k.key(r), Attribute: string(name), Follows: follows}), path[1:])
}

// replaced computes a str_replace if it can, so that a text is the same however it is put together.
func (k *stack) replaced(argument yamlout.Value) *inventory.Value {
	template, isText := valueAt(argument, "template").(yamlout.String)
	var pairs []string
	for _, entry := range asMap(yamlout.Bare(valueAt(argument, "params"))).Entries {
		text, known := k.resolve(entry.Value).Scalar()
		isText = isText && known
		pairs = append(pairs, entry.Key, text)
	}
	if !isText {
		return inventory.Call("str_replace", k.resolve(argument))
	}
	return inventory.Concat(inventory.Text(strings.NewReplacer(pairs...).Replace(string(template))))
}
