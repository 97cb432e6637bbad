// Package builder holds the part of the translation that is the same on every
// cloud: variables, expressions, scale groups, user data, native resources and
// outputs. A [Cloud] adds the resources of one provider.
package builder

import (
	"strings"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/backends/internal/billing"
	"github.com/tosca-translate/tosca-translate/backends/internal/mapped"
	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/query"
	"github.com/tosca-translate/tosca-translate/internal/model/site"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Cloud maps resources to those of one Terraform provider.
type Cloud interface {
	// Provider names the provider and the releases that the mappings suit.
	Provider() Provider
	Definer
	// Autoscale reports whether the cloud's autoscaler runs a resource's group. If
	// so, it has added what the resource becomes, and the [Definer] is not called.
	Autoscale(r ir.Resource) bool
	// Primary returns the object whose id is the resource's, or nil if it has none.
	Primary(r ir.Resource) *Object
	// Attribute returns a's value as seen from a scale group, or nil if the cloud has none.
	Attribute(from *ir.Group, a *ir.Attribute) tf.Expr
}

// Provider is an entry of required_providers.
type Provider struct {
	Name, Source, Versions string
}

// Builder makes one module.
type Builder struct {
	Template *ir.Template
	Site     *site.Site
	Diags    diag.List
	// Child asks for a module that another one calls.
	Child bool
	// Routes is for a new [Cloud] to set. It is as in [boot.Options].
	Routes map[*ir.Server][]boot.Route

	options backends.Options
	cloud   Cloud
	module  tf.Module
	objects map[objectKey]*Object
	defined []*Object
	// protected has the addresses of the objects that hold data as its keys.
	protected tf.Object
	variables
	// instances holds, for each nested group, the local that lists its instances.
	instances map[*ir.Group]*tf.Block
	plans     map[*ir.Server]*boot.Plan
	// These measure scripts in a cloud-config, and in an archive of one.
	encodedOnce, encodedTwice boot.Meter
	// artifacts holds the local with each file's entry for cloud-init.
	artifacts map[string]*tf.Block
	// inputFiles holds the entries for inputs, which are the same on every server.
	inputFiles map[inputFile]valueFile
	locals     map[string]*tf.Block
	// inOutput and mapping say what the expression at hand is for.
	inOutput bool
	mapping  string
	// booting is the server whose user data is being made. The two flags say
	// whether the expression at hand is a value of its boot script, and whether
	// it differs between its instances.
	booting                 *ir.Server
	inValueFile, readsIndex bool
	// subject is the value under test while a constraint is translated.
	subject operand
}

// Result is a finished module.
type Result struct {
	Module *tf.Module
	// Secrets are the values, given at translation, of sensitive variables.
	Secrets []Secret
	Objects []backends.Object

	builder *Builder
}

// Build translates t for the cloud that newCloud returns.
func Build(t *ir.Template, s *site.Site, options backends.Options, newCloud func(*Builder) Cloud) (*Result, diag.List) {
	b := &Builder{
		Template: t, Site: s, options: options,
		objects:    make(map[objectKey]*Object, len(t.Resources)),
		defined:    make([]*Object, 0, 2*len(t.Resources)),
		instances:  map[*ir.Group]*tf.Block{},
		artifacts:  map[string]*tf.Block{},
		inputFiles: map[inputFile]valueFile{},
		locals:     map[string]*tf.Block{},

		encodedOnce:  boot.NewMeter(newEscapeCosts(false).size),
		encodedTwice: boot.NewMeter(newEscapeCosts(true).size),
	}
	b.module = tf.Module{Comment: t.Description, Blocks: make([]*tf.Block, 0, 2*len(t.Resources))}
	b.declareInputs()
	for _, group := range t.Groups {
		b.checkCount(group)
	}
	b.forgetReads()
	b.cloud = newCloud(b)
	b.Diags = append(b.Diags, mapped.Check(t, s.PrivateNetwork.Existing.IsSet())...)
	plans, diags := boot.Plans(t, boot.Options{Routes: b.Routes})
	b.plans, b.Diags = plans, append(diags, b.Diags...)
	// The cloud may have added to the template.
	for _, resource := range b.Template.Resources {
		if options.Cancelled(&b.Diags) {
			return nil, b.Diags
		}
		b.define(resource)
	}
	b.inOutput = true
	for _, output := range t.Outputs {
		b.output(output)
	}
	b.guardRemovals()
	b.markUnread()
	b.settings()
	b.order()
	return &Result{Module: &b.module, Secrets: b.secrets, Objects: b.created(), builder: b}, b.Diags
}

// Add adds a block that belongs to no resource.
func (b *Builder) Add(block *tf.Block) *tf.Block {
	b.module.Blocks = append(b.module.Blocks, block)
	return block
}

func (b *Builder) primary(resource ir.Resource) *Object {
	switch r := resource.(type) {
	case *ir.Software:
		return b.cloud.Primary(r.Server)
	case *ir.Container:
		if r.Server == nil {
			return b.cloud.Primary(r)
		}
		return b.cloud.Primary(r.Server)
	case *ir.Native:
		return b.nativeObject(r)
	}
	return b.cloud.Primary(resource)
}

func (b *Builder) output(output *ir.Output) {
	if boot.ReadsOutput(output.Value) {
		return
	}
	block := b.Add(&tf.Block{Kind: tf.Output, Name: objectStyle().Name(output.Name)})
	value := b.Expr(nil, output.Value)
	if value == nil {
		value = tf.Null
	}
	block.Set("description", description(output.Description)).Set("value", value)
	if ir.IsSecret(output.Value) || b.readsSecret(value) {
		block.Set("sensitive", tf.True)
	}
}

func description(text string) tf.Expr {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	return tf.Literal{Value: tf.Text(text)}
}

func (b *Builder) settings() {
	// 1.5 has all the functions in use. A validation that reads another variable came with 1.9.
	language := ">= 1.5"
	if b.crossChecked {
		language = ">= 1.9"
	}
	provider := b.cloud.Provider()
	block := b.Add(&tf.Block{Kind: tf.Settings})
	block.Set("required_version", tf.Text(language))
	block.Nest("required_providers").Set(provider.Name, tf.Object{
		{Key: "source", Value: tf.Text(provider.Source)},
		{Key: "version", Value: tf.Text(provider.Versions)},
	})
}

func (b *Builder) order() {
	cycle := b.module.Order()
	if cycle == nil {
		return
	}
	pos := b.Template.Pos
	for _, object := range b.defined {
		if &object.Block == cycle[0] {
			pos = object.owner.Pos.Or(pos)
		}
	}
	addresses := collect.Map(append(cycle, cycle[0]), (*tf.Block).Address)
	b.Diags.Errorf(pos, codes.Cycle, "Terraform could create none of these first: %s", strings.Join(addresses, " -> ")).
		WithRemedy("Let one of them read an address, which exists before its server, instead of an id.")
}

func (b *Builder) created() []backends.Object {
	objects := make([]backends.Object, 0, len(b.defined))
	for _, object := range b.defined {
		if object.Kind == tf.Resource {
			objects = append(objects, backends.Object{From: object.owner.ID, Type: object.Type, Name: object.Name, Billed: object.Billed})
		}
	}
	return billing.Mark(b.Template, objects)
}

// Ignore warns that the cloud has no use for a value, if the source gives one.
func (b *Builder) Ignore(owner *ir.Meta, value ir.Expr, what, reason string) {
	if value != nil {
		b.Diags.Warnf(query.Where(owner, value), codes.IgnoredSetting, "%s of %q is left out: %s", what, owner.ID, reason).
			WithRemedy("Remove it from the template, or arrange it outside the module.")
	}
}

// Lose reports that the cloud cannot honour a value, if the source gives one.
func (b *Builder) Lose(owner *ir.Meta, value ir.Expr, what, reason, remedy string) {
	if value != nil {
		b.Diags.Lossf(query.Where(owner, value), codes.IgnoredSetting, "%s of %q would be left out: %s", what, owner.ID, reason).WithRemedy("%s", remedy)
	}
}
