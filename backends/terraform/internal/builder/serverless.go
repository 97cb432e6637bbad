package builder

import (
	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/ir"
)

// Serverless is a [Cloud] that runs containers without a server.
type Serverless interface {
	DefineContainer(*ir.Container)
}

// Local returns a local that the whole module shares. value is called at the first use.
func (b *Builder) Local(name string, value func() tf.Expr) tf.Expr {
	local := b.locals[name]
	if local == nil {
		local = b.Add(&tf.Block{Kind: tf.Local, Name: objectStyle().Resource(ir.ID{Role: name}), Value: value()})
		b.locals[name] = local
	}
	return local
}

// String is like [Builder.Text] outside any group, but the result is a string in every case.
func (b *Builder) String(e ir.Expr) tf.Expr {
	if text, ok := ir.Text(e); ok {
		return b.literal(e, text)
	}
	return asString(b.operand(nil, e))
}

// Number is like [Builder.String] for a number, which an input may hold as text.
func (b *Builder) Number(e ir.Expr) tf.Expr {
	value := b.operand(nil, e)
	if value.kind == ir.KindInt {
		return value.expr
	}
	return tf.Call("tonumber", value.expr)
}

// Numbered ends a name in the number of the object's instance, if it has several.
func (o *Object) Numbered(name tf.Expr) tf.Expr { return o.builder.numbered(o.Group, name, o.Group) }

// InOutput reports whether the value at hand is an output, which is read from outside the cloud.
func (b *Builder) InOutput() bool { return b.inOutput }

// Mapping returns the type of the native resource whose values are at hand, or "".
func (b *Builder) Mapping() string { return b.mapping }

// GuardsData is false if the user has agreed to lose data.
func (b *Builder) GuardsData() bool { return !b.options.AllowDataLoss }
