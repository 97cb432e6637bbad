package builder

import (
	"cmp"
	"slices"

	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/internal/model/naming"
	"github.com/tosca-translate/tosca-translate/ir"
)

func variableStyle() naming.Style {
	return naming.Style{Hyphens: true, Reserved: []string{
		"count", "depends_on", "for_each", "lifecycle", "locals", "provider", "providers", "source", "version",
	}}
}

// Secret is the value of a sensitive variable.
type Secret struct {
	Input    *ir.Input
	Variable string
	Value    tf.Expr
}

type variables struct {
	inputs map[*ir.Input]*variable
	// declared holds all variables by their names: inputs, and choices.
	declared map[string]*variable
	secrets  []Secret
	// crossChecked says that a validation reads a second variable.
	crossChecked bool
}

type variable struct {
	tf.Block
	rank int
	// read says that something other than a validation refers to it.
	read bool
	// choice is zero for an input.
	choice choiceKey
}

type choiceKey struct {
	owner ir.ID
	name  string
}

func (b *Builder) declareInputs() {
	b.inputs = make(map[*ir.Input]*variable, len(b.Template.Inputs))
	b.declared = map[string]*variable{}
	for rank, input := range b.Template.Inputs {
		v := &variable{Block: tf.Block{Kind: tf.Variable, Name: variableStyle().Name(input.Name)}, rank: rank}
		b.inputs[input], b.declared[v.Name] = v, v
		b.Add(&v.Block)
	}
	for _, input := range b.Template.Inputs {
		b.declareInput(input, &b.inputs[input].Block)
	}
}

// markUnread tells a reader of the module which variables would change nothing.
func (b *Builder) markUnread() {
	for _, v := range b.inputs {
		if !v.read {
			v.Comment = "Nothing in the module reads this. If it decided something, that was fixed at translation."
		}
	}
}

// forgetReads is called once the validations, which do not count as uses of a variable, are built.
func (b *Builder) forgetReads() {
	for _, v := range b.inputs {
		v.read = false
	}
}

func (b *Builder) declareInput(input *ir.Input, block *tf.Block) {
	typ, _ := b.typeExpr(input.Type)
	block.Set("description", description(input.Description)).Set("type", tf.Static{Value: typ})
	value := input.Value()
	switch {
	case input.IsWithheld():
		// No default may stand in for a value that went missing.
		b.secrets = append(b.secrets, Secret{input, block.Name, b.Expr(nil, value)})
	case value != nil:
		block.Set("default", tf.Literal{Value: b.Expr(nil, value)})
	case !input.Required:
		block.Set("default", tf.Null)
	}
	if input.Sensitive {
		block.Set("sensitive", tf.True)
	}
	if !mayBeNull(input) {
		block.Set("nullable", tf.False)
	}
	b.validations(input, block)
}

// mayBeNull is false for an input with a default, since Terraform puts that in for null.
func mayBeNull(input *ir.Input) bool {
	_, isNull := input.Value().(*ir.Null)
	return isNull || !input.Required && input.Value() == nil
}

// typeExpr returns a type constraint. It is not exact if it has "any" in it.
func (b *Builder) typeExpr(t *ir.Type) (constraint tf.Expr, exact bool) {
	const anything = tf.Symbol("any")
	switch kindOf(t) {
	case ir.KindString, ir.KindVersion, ir.KindTimestamp, ir.KindQuantity:
		return tf.Symbol("string"), true
	case ir.KindInt, ir.KindFloat:
		return tf.Symbol("number"), true
	case ir.KindBool:
		return tf.Symbol("bool"), true
	case ir.KindList, ir.KindMap:
		// Terraform would convert the entries of a list(any) to one common type.
		if elem, exact := b.typeExpr(t.Elem); exact {
			return tf.Call(string(t.Kind), elem), true
		}
	case ir.KindObject:
		if hasObjectType(t) {
			return b.objectType(t)
		}
	}
	return anything, false
}

// hasObjectType reports whether a type constraint can name all of t's fields.
func hasObjectType(t *ir.Type) bool {
	return len(t.Fields) > 0 && !slices.ContainsFunc(t.Fields, func(f ir.Field) bool {
		return !tf.IsIdentifier(f.Name) || tf.IsKeyword(f.Name)
	})
}

func (b *Builder) objectType(t *ir.Type) (constraint tf.Expr, exact bool) {
	exact = true
	fields := make(tf.Object, len(t.Fields))
	for i, field := range t.Fields {
		typ, fieldExact := b.typeExpr(field.Type)
		exact = exact && fieldExact
		switch {
		case field.Default != nil:
			typ = tf.Call("optional", typ, b.Expr(nil, field.Default))
		case !field.Required:
			typ = tf.Call("optional", typ)
		}
		fields[i] = tf.Field{Key: field.Name, Value: typ}
	}
	return tf.Call("object", fields), exact
}

// Choice is a variable for something that only the cloud's user knows.
type Choice struct {
	// Owner is the zero ID for a choice that the whole module shares.
	Owner       ir.ID
	Name        string
	Description string
	// Type is "string" if empty.
	Type string
	// Default is nil for a variable that must be given.
	Default tf.Expr
}

// Choose returns the variable for a choice, which it declares on first use.
func (b *Builder) Choose(c Choice) tf.Expr {
	key, name := choiceKey{c.Owner, c.Name}, c.Name
	if c.Owner != (ir.ID{}) {
		name = objectStyle().Resource(c.Owner) + "_" + c.Name
	}
	v := b.declared[name]
	if v != nil && v.choice != key {
		name = objectStyle().Resource(c.Owner, c.Name)
		v = b.declared[name]
	}
	if v != nil && v.choice == key {
		return &v.Block
	}
	v = &variable{Block: tf.Block{Kind: tf.Variable, Name: name}, choice: key}
	b.declared[name] = v
	block := b.Add(&v.Block)
	block.Set("description", description(c.Description)).Set("type", tf.Static{Value: tf.Symbol(cmp.Or(c.Type, "string"))})
	if c.Default != nil {
		block.Set("default", tf.Literal{Value: c.Default})
	}
	return block
}

// Setting is [Builder.Choose] for a text that has the site file's value, if any, as its default.
func (b *Builder) Setting(owner ir.ID, name, description, value string) tf.Expr {
	choice := Choice{Owner: owner, Name: name, Description: description}
	if value != "" {
		choice.Default = tf.Text(value)
	}
	return b.Choose(choice)
}

// TextOrNull returns a setting of the site file as the default of a [Choice].
func TextOrNull(text string) tf.Expr {
	if text == "" {
		return tf.Null
	}
	return tf.Text(text)
}

// readsSecret reports whether e reads a sensitive variable.
func (b *Builder) readsSecret(e tf.Expr) (found bool) {
	tf.References(e, func(block *tf.Block) {
		found = found || block.Kind == tf.Variable && block.Get("sensitive") != nil
	})
	return found
}
