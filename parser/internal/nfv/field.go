package nfv

import (
	"fmt"
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
	"github.com/tosca-translate/tosca-translate/parser/internal/values"
)

// field is a property, or a part of one, that remembers whether it was read.
// A nil field is one that the descriptor leaves out; all methods accept it.
type field struct {
	r *rewriter
	// owner is the node or policy; path leads from it to the field, and key is its last step.
	owner, path, key string
	expr             ir.Expr
	parts            []*field
	split, read      bool
	// vital makes it loss, not just a warning, to leave a part unread.
	vital bool
}

// open starts reading a property, which takes it away from lowering's sweep.
func (r *rewriter) open(owner string, properties *model.Values, name string) *field {
	value := properties.Get(name)
	if value == nil || isNull(value.Expr) {
		return nil
	}
	if r.byValue[value] == nil {
		value.Used = true
		r.byValue[value] = &field{r: r, owner: owner, path: name, key: name, expr: value.Expr}
		if value.Assigned {
			r.opened = append(r.opened, r.byValue[value])
		}
	}
	return r.byValue[value]
}

func (r *rewriter) property(n *model.Node, name string) *field {
	return r.open(n.Name, &n.Properties, name)
}

func (r *rewriter) setting(p *model.Policy, name string) *field {
	return r.open(p.Name, &p.Properties, name)
}

func isNull(e ir.Expr) bool {
	_, null := e.(*ir.Null)
	return null || e == nil
}

// all returns the items of a list or the entries of a map.
func (f *field) all() []*field {
	if f == nil {
		return nil
	}
	if !f.split {
		f.split = true
		f.parts = f.splitUp()
	}
	return f.parts
}

func (f *field) splitUp() []*field {
	var parts []*field
	add := func(path, key string, e ir.Expr) {
		if !isNull(e) {
			parts = append(parts, &field{r: f.r, owner: f.owner, path: path, key: key, expr: e})
		}
	}
	whole := f.expr
	switch whole.(type) {
	case *ir.List, *ir.Map:
	default:
		whole = f.fix()
		f.read = whole == nil
	}
	switch whole := whole.(type) {
	case *ir.List:
		for i, item := range whole.Items {
			add(fmt.Sprintf("%s[%d]", f.path, i), "", item)
		}
	case *ir.Map:
		for _, entry := range whole.Entries {
			add(f.path+"."+entry.Name, entry.Name, entry.Value)
		}
	}
	return parts
}

// at follows keys through maps.
func (f *field) at(keys ...string) *field {
	if len(keys) == 0 {
		return f
	}
	for _, part := range f.all() {
		if part.key == keys[0] {
			return part.at(keys[1:]...)
		}
	}
	return nil
}

func (f *field) first() *field {
	if parts := f.all(); len(parts) > 0 {
		return parts[0]
	}
	return nil
}

// take returns the value, which may stay open until deployment, or nil.
func (f *field) take() ir.Expr {
	if f == nil {
		return nil
	}
	f.read = true
	return f.expr
}

// describes marks parts that say nothing to a cloud.
func (f *field) describes(keys ...string) {
	for _, key := range keys {
		f.at(key).take()
	}
}

// known is take for a value that decides the shape of the output.
func (f *field) known() ir.Expr {
	if f.take() == nil {
		return nil
	}
	return f.fix()
}

func (f *field) fix() ir.Expr { return f.r.binder.Fix(f.expr, f.path, f.owner) }

func (f *field) pos() diag.Pos { return f.expr.From().Pos }

func (f *field) text() string {
	text, _ := ir.Text(f.known())
	return text
}

func (f *field) integer() (int64, bool) {
	if n, ok := f.known().(*ir.Int); ok {
		return n.Value, true
	}
	return 0, false
}

// takeIf reads a field only where its value asks for what happens anyway.
func (f *field) takeIf(harmless ...string) {
	if f == nil {
		return
	}
	text, _ := ir.Text(f.expr)
	for _, value := range harmless {
		f.read = f.read || strings.EqualFold(text, value)
	}
}

// size is take for a size. Tacker declares sizes as text, where a bare number has a unit of its own.
func (f *field) size(bareUnit string) ir.Expr {
	e := f.take()
	if ref, ok := e.(*ir.InputRef); e == nil || ok && ref.Input.Type.Kind != ir.KindString && ref.Input.Type.Kind != ir.KindInt {
		return e
	}
	text, ok := ir.Text(f.fix())
	if !ok {
		return nil
	}
	if strings.Trim(text, "0123456789") == "" {
		text += " " + bareUnit
	}
	size, ok := values.ReadText(new(diag.List), text, &model.Property{Schema: values.Primitive(model.Simple13, "scalar-unit.size")}).(*ir.Quantity)
	if !ok {
		f.r.diags.Errorf(f.pos(), codes.BadResource, "%s of %q is not a size", f.path, f.owner).WithRemedy("Write it like 512 MiB.")
		return nil
	}
	return ir.WithOrigin(size, *e.From())
}

// unread appends the outermost parts that ask for something and were not read.
func (f *field) unread(into []*field) []*field {
	switch {
	case f.read || asksNothing(f.expr):
	case len(f.parts) == 0:
		into = append(into, f)
	default:
		for _, part := range f.parts {
			into = part.unread(into)
		}
	}
	return into
}

// asksNothing holds for what is empty or switched off, as the defaults of SOL001's data types are.
func asksNothing(e ir.Expr) bool {
	return !ir.Any(e, func(part ir.Expr) bool {
		switch part := part.(type) {
		case *ir.List, *ir.Map, *ir.Null:
			return false
		case *ir.Bool:
			return part.Value
		}
		return true
	})
}

// reportUnread gives one diagnostic for all that is left of a property.
func (f *field) reportUnread() {
	left := f.unread(nil)
	if len(left) == 0 {
		return
	}
	paths := make([]string, len(left))
	for i, part := range left {
		paths[i] = part.path
	}
	report := f.r.diags.Warnf
	if f.vital {
		report = f.r.diags.Lossf
	}
	d := report(left[0].pos(), codes.Unsupported, "%q is deployed without its %s", f.owner, strings.Join(paths, ", "))
	d.Remedy, d.HideSource = "Arrange it in the cloud, or remove it from the descriptor.", ir.IsSecret(f.expr)
}

// describes marks whole properties that say nothing to a cloud.
func describes(properties *model.Values, names ...string) {
	for _, name := range names {
		if value := properties.Get(name); value != nil {
			value.Used = true
		}
	}
}
