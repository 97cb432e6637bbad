// Package module is a model of one Terraform module, and prints it in either of
// Terraform's syntaxes. It knows the language, and neither a cloud nor the IR.
package module

import "github.com/tosca-translate/tosca-translate/internal/ground/collect"

// Kind is the kind of a top-level block.
type Kind string

// The kinds. A Local is one entry of a locals block.
const (
	Settings Kind = "terraform"
	Provider Kind = "provider"
	Variable Kind = "variable"
	Local    Kind = "locals"
	Data     Kind = "data"
	Resource Kind = "resource"
	Output   Kind = "output"
)

// Module is a list of blocks.
type Module struct {
	// Comment heads the entry file.
	Comment string
	Blocks  []*Block
}

// Block is a top-level block. As an [Expr] it is a reference to itself.
type Block struct {
	Kind Kind
	// Type is set for Data and Resource. Type and Name are identifiers.
	Type, Name string
	Comment    string
	Body
	// Value is a Local's.
	Value Expr
	// DependsOn are blocks that must exist first. [Module.Order] trims them.
	DependsOn []*Block

	// node is set by [Module.Order], for the blocks that are in the module.
	node *node
}

// Address returns the name by which Terraform refers to the block.
func (b *Block) Address() string {
	return b.prefix() + "." + b.Name
}

// prefix returns the part of the address before the name.
func (b *Block) prefix() string {
	switch b.Kind {
	case Resource:
		return b.Type
	case Data:
		return "data." + b.Type
	case Variable:
		return "var"
	case Local:
		return "local"
	default:
		return string(b.Kind)
	}
}

// Body is the content of a block.
type Body struct {
	items []item
}

// item is an argument, or else a nested block.
type item struct {
	name  string
	value Expr
	body  *Body
}

// Set adds an argument, unless value is nil.
func (b *Body) Set(name string, value Expr) *Body {
	if value != nil {
		b.add(item{name: name, value: value})
	}
	return b
}

// Nest adds a nested block and returns its body.
func (b *Body) Nest(name string) *Body {
	body := new(Body)
	b.add(item{name: name, body: body})
	return body
}

// Lifecycle returns the body of the lifecycle block, of which there is only one.
func (b *Body) Lifecycle() *Body {
	if body := b.lifecycle(); body != nil {
		return body
	}
	return b.Nest("lifecycle")
}

func (b *Body) lifecycle() *Body {
	return collect.First(b.items, func(it item) bool { return it.name == "lifecycle" }).body
}

// Extend adds a member to an argument that is a list of references, such as ignore_changes.
func (b *Body) Extend(name string, member Expr) {
	list, ok := b.Get(name).(*staticList)
	if !ok {
		list = new(staticList)
		b.Set(name, list)
	}
	list.members = append(list.members, member)
}

func (b *Body) add(it item) {
	if b.items == nil {
		b.items = make([]item, 0, 4)
	}
	b.items = append(b.items, it)
	// The lifecycle block stays last.
	if last := len(b.items) - 1; last > 0 && b.items[last-1].name == "lifecycle" {
		b.items[last-1], b.items[last] = it, b.items[last-1]
	}
}

// Get returns the value of an argument, or nil.
func (b *Body) Get(name string) Expr {
	return collect.First(b.items, func(it item) bool { return it.name == name }).value
}

// File is a printed file.
type File struct {
	Path string
	Data []byte
}

// ofKind returns the blocks of one kind, in order.
func (m *Module) ofKind(kind Kind) []*Block {
	return collect.Where(m.Blocks, func(block *Block) bool { return block.Kind == kind })
}

// printedSize guesses high, so that the buffer for a large module need not grow.
func (m *Module) printedSize() int {
	const perBlock = 450
	size := perBlock * len(m.Blocks)
	for _, block := range m.Blocks {
		size += textSize(block.Value) * 5 / 4
	}
	return size
}

// textSize measures the literal text in a local, which is where scripts are.
func textSize(e Expr) (size int) {
	const perField = 40
	switch e := e.(type) {
	case Text:
		return len(e)
	case template:
		return perField*len(e) + textSize(Tuple(e))
	case Tuple:
		for _, item := range e {
			size += textSize(item)
		}
	case Object:
		for _, field := range e {
			size += perField + textSize(field.Value)
		}
	}
	return size
}

// dependsOn returns the value of the depends_on argument.
func (b *Block) dependsOn() Expr {
	return &staticList{collect.Map(b.DependsOn, func(other *Block) Expr { return other })}
}
