package builder

import (
	"slices"
	"strconv"

	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/internal/model/inventory"
)

// Updates is what a provider does when a module changes.
type Updates struct {
	Rules inventory.Rules
	// Refine, if set, applies the rules that depend on more than one argument.
	Refine func(*inventory.Object)
}

// Inventory lists the module's resources.
func (r *Result) Inventory(updates Updates) []*inventory.Object {
	v := &tf.Evaluator{Known: map[*tf.Block]*inventory.Value{}, Follows: func(typ, attribute string) string {
		if _, known := updates.Rules[typ]; !known && attribute != "id" {
			return inventory.AnyField
		}
		return attribute
	}}
	r.builder.bindVariables(v)
	objects := make([]*inventory.Object, 0, len(r.builder.defined))
	for _, o := range r.builder.defined {
		if o.Kind != tf.Resource || o.bookkeeping {
			continue
		}
		object := o.inventoried(v, updates.Rules.Of(o.Type))
		if updates.Refine != nil {
			updates.Refine(object)
		}
		objects = append(objects, object)
	}
	return objects
}

func (b *Builder) bindVariables(v *tf.Evaluator) {
	bind := func(block *tf.Block, identity string) {
		v.Known[block] = inventory.Open(identity)
		if value := block.Get("default"); value != nil {
			v.Known[block] = v.Value(value)
		}
	}
	for input, variable := range b.inputs {
		bind(&variable.Block, input.Name)
	}
	for _, declared := range b.declared {
		if declared.choice != (choiceKey{}) {
			// The description states the need. With another need, the deployer may have to choose another value.
			bind(&declared.Block, declared.Name+"\x00"+v.Value(declared.Get("description")).Digest())
		}
	}
	for _, secret := range b.secrets {
		v.Known[&b.inputs[secret.Input].Block] = v.Value(secret.Value)
	}
}

func (o *Object) inventoried(v *tf.Evaluator, rule inventory.Rule) *inventory.Object {
	object := &inventory.Object{Key: o.Key(), From: o.owner.ID, Role: rule.Role, Group: o.Group, Refusals: slices.Clone(o.Refusals)}
	ignored := o.Lifecycled("ignore_changes")
	v.Arguments(&o.Body, func(name string, value *inventory.Value) {
		isIgnored := slices.ContainsFunc(ignored, func(e tf.Expr) bool { symbol, _ := e.(tf.Symbol); return string(symbol) == name })
		if name == "security_groups" || name == "security_group_ids" || name == "vpc_security_group_ids" {
			value = value.Unordered()
		}
		switch {
		case name == "count" || name == "for_each" || slices.Contains(o.standsFor, name):
		case isIgnored:
			object.Set(name, inventory.Ignored, value)
		default:
			object.Set(name, rule.Effect(name), value)
		}
	})
	// Terraform moves a single resource to the first of a count and back, but to no key of a for_each.
	if levels := depth(o.Group); levels > 1 {
		object.Set("for_each", inventory.Replace, inventory.Text(strconv.Itoa(levels)))
	}
	effect := inventory.Rebuild
	var triggers []*inventory.Value
	for _, trigger := range o.Lifecycled("replace_triggered_by") {
		if trigger == o.setup {
			effect = inventory.Replace
		} else {
			triggers = append(triggers, v.Value(trigger))
		}
	}
	for _, field := range o.tracked {
		object.Set(field.Key, effect, v.Value(field.Value))
	}
	if len(triggers) > 0 {
		object.Set("replace_triggered_by", inventory.Replace, inventory.List(triggers...))
	}
	return object
}
