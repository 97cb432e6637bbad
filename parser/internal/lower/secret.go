package lower

import (
	"slices"
	"strconv"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/ground/secret"
	"github.com/tosca-translate/tosca-translate/ir"
)

func newLifter(secrets []diag.Pos, params *parameters) *lifter {
	s := &lifter{params: params, places: map[diag.Pos]bool{}}
	for _, pos := range secrets {
		s.places[pos] = pos.IsValid()
	}
	return s
}

// marked returns e with a mark on each secret literal.
func (s *lifter) marked(e ir.Expr) ir.Expr { return s.replaceSecrets(e, nil, false, markLiteral) }

// liftTemplate makes each secret that the source spells out the default of a
// sensitive input, so that targets keep it apart as they do a given one.
func (s *lifter) liftTemplate(t *ir.Template) {
	for _, n := range t.Nodes {
		s.liftOperations(n.Operations, n.Name)
		for _, link := range n.Links {
			s.liftOperations(link.Operations, n.Name, link.Name)
		}
		for i := range n.Files {
			s.lift(&n.Files[i].Path, n.Name, "path")
		}
	}
	for _, resource := range t.Resources {
		s.liftResource(resource)
	}
	for _, output := range t.Outputs {
		s.lift(&output.Value, "output", output.Name)
	}
	t.Inputs = s.params.inputs
}

// lifter replaces secret literals by inputs.
type lifter struct {
	params *parameters
	// places are where secrets are written. A value that is read as a secret
	// in one place is one wherever else it is read.
	places map[diag.Pos]bool
}

// liftResource covers the fields that a target can keep secret. Backends refuse a secret in any other.
func (s *lifter) liftResource(resource ir.Resource) {
	owner := resource.Info().ID.Node
	switch r := resource.(type) {
	case *ir.Server:
		s.lift(&r.UserData, owner, "user_data")
	case *ir.Attachment:
		s.lift(&r.MountPath, owner, "location")
	case *ir.Container:
		s.lift(&r.Image, owner, "image")
		s.lift(&r.Entrypoint, owner, "entrypoint")
		s.lift(&r.Command, owner, "command")
		if r.Login != nil {
			s.lift(&r.Login.Password, "registry", r.Login.Registry, "token")
		}
		if r.Service != nil {
			s.lift(&r.Service.Password, owner, "password")
		}
		s.liftAll(r.Environment, owner)
	case *ir.Native:
		if r.Properties != nil {
			r.Properties = s.replaceSecrets(r.Properties, []string{owner}, false, s.params.forSecret).(*ir.Map)
		}
	}
}

func (s *lifter) liftOperations(operations []*ir.Operation, path ...string) {
	for _, operation := range operations {
		if len(operation.Inputs) > 0 {
			s.liftAll(operation.Inputs, append(slices.Clip(path), operation.Name)...)
		}
	}
}

func (s *lifter) liftAll(bindings []ir.Binding, path ...string) {
	for i, binding := range bindings {
		s.lift(&bindings[i].Value, append(slices.Clip(path), binding.Name)...)
	}
}

func (s *lifter) lift(e *ir.Expr, path ...string) {
	*e = s.replaceSecrets(*e, path, false, s.params.forSecret)
}

type replacer func(literal ir.Expr, path []string) ir.Expr

// replaceSecrets returns e with each secret scalar replaced. path names e, and
// within says that e is part of a secret.
func (s *lifter) replaceSecrets(e ir.Expr, path []string, within bool, replace replacer) ir.Expr {
	isMarked := func(part ir.Expr) bool { return part.From().Secret || s.places[part.From().Pos] }
	if e == nil || !within && !ir.Any(e, isMarked) {
		return e
	}
	if within = within || e.From().Secret; e.From().Property != "" {
		path = []string{e.From().Property}
	}
	part := func(e ir.Expr, name string) ir.Expr {
		return s.replaceSecrets(e, append(slices.Clip(path), name), within, replace)
	}
	switch e := e.(type) {
	case *ir.List:
		list := &ir.List{Origin: e.Origin, Items: make([]ir.Expr, len(e.Items))}
		for i, item := range e.Items {
			list.Items[i] = part(item, strconv.Itoa(i+1))
		}
		return list
	case *ir.Map:
		entries := &ir.Map{Origin: e.Origin, Entries: slices.Clone(e.Entries)}
		for i, entry := range e.Entries {
			entries.Entries[i].Value = part(entry.Value, entry.Name)
		}
		return entries
	case *ir.Call:
		call := &ir.Call{Origin: e.Origin, Func: e.Func, Args: slices.Clone(e.Args)}
		for i, arg := range e.Args {
			if !isSyntax(e.Func, i, arg) {
				call.Args[i] = part(arg, strconv.Itoa(i+1))
			}
		}
		return call
	}
	if ir.SpellsSecret(e, within || isMarked(e)) && ir.IsLiteral(e) {
		return replace(e, path)
	}
	return e
}

// isSyntax reports whether an argument of a call is a key, an index or a separator.
func isSyntax(function ir.Func, index int, arg ir.Expr) bool {
	text, known := ir.Text(arg)
	return known && (!secret.HasWord(text) || index > 0 && (function == ir.Token || function == ir.Lookup || function == ir.Join))
}

func markLiteral(literal ir.Expr, _ []string) ir.Expr {
	origin := *literal.From()
	origin.Secret = true
	return ir.WithOrigin(literal, origin)
}
