package builder

import (
	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/ir"
)

// IgnoreChanges keeps Terraform from acting on later changes of some arguments.
func (o *Object) IgnoreChanges(arguments ...string) {
	for _, argument := range arguments {
		o.Lifecycle().Extend("ignore_changes", tf.Symbol(argument))
	}
}

// Track records what the source asks of an object, where the argument itself
// is no measure of that: it also changes with the cloud's images, or with our
// runtime. The ignored arguments then change nothing. A nil value is not tracked.
//
// [Object.ReplaceOnChange] or [Object.Setup] must follow.
func (o *Object) Track(name string, value tf.Expr, ignored ...string) {
	if value != nil {
		o.tracked = append(o.tracked, tf.Field{Key: name, Value: value})
		o.standsFor = append(append(o.standsFor, name), ignored...)
		o.IgnoreChanges(ignored...)
	}
}

// Setup returns an id that changes with the values that the object tracks. It
// is for an argument whose change rebuilds the object.
func (o *Object) Setup() tf.Expr {
	setup := o.builder.Resource(In(o.Group, o.owner), "terraform_data", "setup").Define()
	setup.Comment = "What the source asks of " + o.Address() + ", which is made anew when this changes."
	setup.Set("triggers_replace", o.tracked)
	setup.bookkeeping = true
	o.setup = o.ID(setup)
	return o.setup
}

// ReplaceOnChange replaces the object when a value that it tracks changes.
// Terraform does not count the creation of the trigger as a change, so an
// object that may come to track something needs the trigger from the start.
func (o *Object) ReplaceOnChange() {
	// The whole resource would also trigger when a value merely becomes sensitive.
	o.Lifecycle().Extend("replace_triggered_by", o.Setup())
}

// Protect marks an object whose end loses data.
func (o *Object) Protect() {
	b := o.builder
	b.protected = append(b.protected, tf.Field{Key: o.Address(), Value: tf.True})
	b.preventDestroy(&o.Block)
}

func (b *Builder) preventDestroy(block *tf.Block) {
	if !b.options.AllowDataLoss {
		block.Lifecycle().Set("prevent_destroy", tf.True)
	}
}

// guardRemovals covers what prevent_destroy misses: it leaves the module with
// its resource. This block is in every module, so that it outlasts the last of them.
func (b *Builder) guardRemovals() {
	block := b.Add(&tf.Block{Kind: tf.Resource, Type: "terraform_data", Name: objectStyle().Resource(ir.ID{Role: "data"})})
	block.Comment = "The resources that hold data. Unless the module is translated with --allow-data-loss, a plan fails if one of them goes."
	block.Set("for_each", b.protected)
	b.preventDestroy(block)
}
