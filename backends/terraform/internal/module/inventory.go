package module

import (
	"cmp"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/model/inventory"
)

// Evaluator reads a module's expressions as a plan would.
type Evaluator struct {
	// Known has the values of variables, and gains those of locals and data sources.
	Known map[*Block]*inventory.Value
	// Follows returns the [inventory.Reference.Follows] of a resource's attribute.
	Follows func(typ, attribute string) string

	attributes map[attribute]*inventory.Value
}

// Arguments calls visit for each argument of a body. Those of nested blocks are
// named "block.argument"; where a block repeats, the value is a list.
func (v *Evaluator) Arguments(body *Body, visit func(name string, value *inventory.Value)) {
	var names []string
	values := map[string][]*inventory.Value{}
	for _, it := range body.items {
		switch {
		case it.body == nil:
			visit(it.name, v.Value(it.value))
		case it.name != "lifecycle":
			v.Arguments(it.body, func(inner string, value *inventory.Value) {
				name := it.name + "." + inner
				if values[name] = append(values[name], value); len(values[name]) == 1 {
					names = append(names, name)
				}
			})
		}
	}
	for _, name := range names {
		if all := values[name]; len(all) == 1 {
			visit(name, all[0])
		} else {
			visit(name, inventory.List(all...))
		}
	}
}

// Lifecycled returns the members of a list in a block's lifecycle, such as ignore_changes.
func (b *Block) Lifecycled(argument string) Tuple {
	if list, ok := cmp.Or(b.lifecycle(), &Body{}).Get(argument).(*staticList); ok {
		return list.members
	}
	return nil
}

// Key returns a resource's identity.
func (b *Block) Key() inventory.Key { return inventory.Key{Type: b.Type, Name: b.Name} }

// Value returns what an expression will be.
func (v *Evaluator) Value(e Expr) *inventory.Value {
	switch e := e.(type) {
	case nil:
		return nil
	case Text:
		return inventory.Text(string(e))
	case Scalar:
		if e == Null {
			return nil
		}
		return inventory.Text(string(e))
	case Literal:
		return v.Value(e.Value)
	case Tuple:
		return inventory.List(collect.Map(e, v.Value)...)
	case Object:
		entries := collect.Map(e, func(field Field) inventory.Entry { return inventory.Entry{Key: field.Key, Value: v.Value(field.Value)} })
		return inventory.Map(entries)
	case template:
		return inventory.Concat(collect.Map(e, v.Value)...)
	case *call:
		if len(e.args) == 1 && (e.name == "tostring" || e.name == "sensitive" || e.name == "nonsensitive") {
			return v.Value(e.args[0])
		}
		return inventory.Call(e.name, collect.Map(e.args, v.Value)...)
	case *formula:
		return inventory.Call(e.pattern, collect.Map(e.operands, v.Value)...)
	}
	return v.reference(e)
}

func (v *Evaluator) reference(e Expr) *inventory.Value {
	switch e := e.(type) {
	case *Block:
		return v.block(e)
	case *attribute:
		return v.attribute(e)
	case *index:
		if symbol, _ := e.of.(Symbol); symbol == "each.value" {
			return inventory.Instance()
		}
		return inventory.Pick(v.Value(e.of), v.Value(e.key))
	case *splat:
		if block, ok := e.of.(*Block); ok && block.Kind == Resource {
			return inventory.Call("each", v.size(block), v.Value(rebased(e.each, block)))
		}
		return inventory.Call("each", v.Value(e.of), v.Value(e.each))
	}
	var w writer
	if e.write(&w); string(w.buf) == "count.index" {
		return inventory.Instance()
	}
	return inventory.Call(string(w.buf))
}

// rebased returns what a splat takes from each member, as taken from block.
func rebased(each Expr, block *Block) Expr {
	switch e := each.(type) {
	case *attribute:
		return &attribute{rebased(e.of, block), e.name}
	case *index:
		return &index{rebased(e.of, block), e.key}
	}
	return block
}

func (v *Evaluator) size(b *Block) *inventory.Value {
	return inventory.List(v.Value(b.Get("count")), v.Value(b.Get("for_each")))
}

func (v *Evaluator) block(b *Block) *inventory.Value {
	value, known := v.Known[b]
	switch {
	case known:
		return value
	case b.Kind == Local:
		value = v.Value(b.Value)
	case b.Kind == Data:
		var entries []inventory.Entry
		v.Arguments(&b.Body, func(name string, value *inventory.Value) {
			entries = append(entries, inventory.Entry{Key: name, Value: value})
		})
		value = inventory.Call(b.Type, inventory.Map(entries))
	default:
		// It is not known which attribute is read, so any update counts.
		value = inventory.Call("each", v.size(b), inventory.Refer(inventory.Reference{To: b.Key(), Follows: inventory.AnyField}))
	}
	v.Known[b] = value
	return value
}

func (v *Evaluator) attribute(a *attribute) *inventory.Value {
	of, instance := a.of, Expr(nil)
	if selected, ok := of.(*index); ok {
		of, instance = selected.of, selected.key
	}
	block, ok := of.(*Block)
	if !ok || block.Kind != Resource {
		return inventory.Pick(v.Value(a.of), inventory.Text(a.name))
	}
	// A plan knows an attribute that is also an argument, even of a resource that it replaces.
	key := attribute{block, a.name}
	value := v.attributes[key]
	if value == nil {
		if value = v.Value(block.Get(a.name)); !value.IsAtom() {
			follows := v.Follows(block.Type, a.name)
			value = inventory.Refer(inventory.Reference{To: block.Key(), Attribute: a.name, Follows: follows})
		}
		if v.attributes == nil {
			v.attributes = map[attribute]*inventory.Value{}
		}
		v.attributes[key] = value
	}
	if symbol, _ := instance.(Symbol); instance == nil || symbol == "count.index" || strings.HasPrefix(string(symbol), "each.") {
		return value
	}
	return inventory.Call("instance", value, v.Value(instance))
}
