package heat

import (
	"github.com/tosca-translate/tosca-translate/backends/internal/neutron"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// diskByID is where udev links a virtio disk: the rest is its serial number,
// which Nova sets to the first 20 characters of the volume's id.
const diskByID = "/dev/disk/by-id/virtio-"

// id refers to a resource in s's group or an enclosing one: by its id or, if it exists, as the source does.
func (s *scope) id(r ir.Resource) yamlout.Value {
	// Most references stay within a scope, and need no fact to carry them.
	if r.Info().Group == s.group && isCreated(r) {
		return getResource(s.name(labelOf(r)))
	}
	attribute := ir.AttrID
	if found, by := findBy(r); found != nil {
		if attribute = by; r.Info().Group == nil {
			return s.requiredText(found)
		}
	}
	f, _ := factOf(r, attribute)
	return s.read(r.Info().Group, f)
}

// idOf returns the id of a further resource that was made for one of group.
func (s *scope) idOf(group *ir.Group, l label) yamlout.Value {
	return s.read(group, fact{nameOf(l.id, l.suffixes...), stringType, func(home *scope) yamlout.Value {
		return getResource(home.name(l))
	}})
}

func (s *scope) attribute(a *ir.Attribute) yamlout.Value {
	if subnets := neutron.Subnets(a); subnets != nil {
		return s.value(subnets)
	}
	a = neutron.Resolve(a)
	f, ok := factOf(a.Resource, a.Name)
	if !ok {
		s.diags.Lossf(a.Pos.Or(a.Resource.Info().Pos), codes.UnavailableValue, "Heat has no attribute for the %s of %q", a.Name, a.Resource.Info().ID).
			WithRemedy("Pass the value as an input.")
		return yamlout.Null{}
	}
	group := a.Resource.Info().Group
	switch {
	case a.Instance != nil && group != nil:
		return s.readInstance(group, f, a.Instance)
	case f.parameterType == "":
		return s.readUntyped(group, f)
	}
	return s.read(group, f)
}

func (s *scope) readInstance(group *ir.Group, f fact, index ir.Expr) yamlout.Value {
	home := s.commonScope(group.Parent)
	// Where each server reads each other, listing all of them for every read would take cubic time.
	if i, known := index.(*ir.Int); known && home.unrolled != "" && home.doc == s.doc && i.Value >= 0 && i.Value < int64(len(home.inner[group])) {
		return f.in(home.inner[group][i.Value])
	}
	return s.pick(s.readAll(home, group, f), index)
}

// readUntyped reads a fact of any type. No parameter takes that, so it enters
// a nested template inside a list.
func (s *scope) readUntyped(group *ir.Group, f fact) yamlout.Value {
	home := s.commonScope(group)
	if home.group != group || home.doc == s.doc {
		return s.read(group, f)
	}
	wrapped := fact{f.name, jsonType, func(home *scope) yamlout.Value { return yamlout.List{f.in(home)} }}
	return s.pick(s.receive(home, wrapped), &ir.Int{})
}

// factOf returns how to read an attribute, and false if Heat cannot.
func factOf(r ir.Resource, attribute ir.AttributeName) (fact, bool) {
	f := fact{name: nameOf(r.Info().ID, string(attribute)), parameterType: stringType}
	reading := func(l label, name string, path ...yamlout.Value) (fact, bool) {
		f.in = func(home *scope) yamlout.Value { return getAttr(home.name(l), name, path...) }
		return f, true
	}
	if existing(r) != nil {
		f.in = existingFact(r, attribute)
		return f, f.in != nil
	}
	if known := knownAttribute(r, attribute); known != nil {
		f.in = func(home *scope) yamlout.Value { return home.requiredText(known) }
		return f, true
	}
	if !isCreated(r) {
		return f, false
	}
	if attribute == ir.AttrID {
		f.in = func(home *scope) yamlout.Value { return getResource(home.name(labelOf(r))) }
		return f, true
	}
	switch r := r.(type) {
	case *ir.Native:
		f.parameterType = ""
		return reading(labelOf(r), string(attribute))
	case *ir.Server, *ir.Network:
		f, _ = reading(labelOf(r), "name")
		return f, attribute == ir.AttrName
	case *ir.Volume:
		f, _ = reading(labelOf(r), "display_name")
		return f, attribute == ir.AttrName
	case *ir.Bucket:
		if attribute == ir.AttrURL {
			return reading(labelOf(r), "WebsiteURL")
		}
		// A container's id is its name.
		f, _ = factOf(r, ir.AttrID)
		return f, attribute == ir.AttrName
	case *ir.Port:
		if attribute == ir.AttrMAC {
			return reading(labelOf(r), "mac_address")
		}
		return reading(labelOf(r), "fixed_ips", yamlout.Int(0), yamlout.String("ip_address"))
	case *ir.PublicAddress:
		return reading(labelOf(r), "floating_ip_address")
	case *ir.LoadBalancer:
		if r.Public {
			return reading(labelOf(r, "floating_ip"), "floating_ip_address")
		}
		return reading(labelOf(r), "vip_address")
	case *ir.Attachment:
		// Nova may ignore the device that is asked for. This path holds
		// regardless, and the server's own scripts can know it.
		f.in = func(home *scope) yamlout.Value {
			return yaql("'"+diskByID+"' + str($.data).substring(0, 20)", home.id(r.Volume))
		}
		return f, true
	}
	return f, false
}

// knownAttribute returns an attribute that the source itself sets, or nil.
// Reading it there needs no dependency, so a server may know its own name.
func knownAttribute(r ir.Resource, attribute ir.AttributeName) ir.Expr {
	if attribute != ir.AttrName {
		return nil
	}
	switch r := r.(type) {
	case *ir.Server:
		return r.Name
	case *ir.Volume:
		return r.Name
	case *ir.Network:
		return r.Name
	}
	return nil
}

func (s *scope) operationOutput(o *ir.OperationOutput) yamlout.Value {
	task := s.taskOf[o.Operation]
	if task == nil {
		s.diags.Lossf(o.Pos.Or(o.Operation.Pos), codes.UnavailableValue, "output %q of %s:%s stays on its server, so Heat cannot read it",
			o.Name, o.Operation.Node.Name, o.Operation.Name).
			WithRemedy("Use `--software deployment`, with images that have Heat's agents.")
		return yamlout.Null{}
	}
	return s.read(task.Server.Group, fact{nameOf(task.ID, "output", o.Name), stringType, func(home *scope) yamlout.Value {
		return getAttr(home.name(label{id: task.ID}), o.Name)
	}})
}
