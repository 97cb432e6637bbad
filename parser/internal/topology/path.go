package topology

import (
	"fmt"

	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/ground/suggest"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// query is one call that reads the topology. It follows TOSCA 2.0's paths
// (10.3) and the shorter ones of 1.x alike, since real files mix them.
type query struct {
	scope
	call *model.Call
	// attribute also finds attributes. allocation finds what is left of a capability's property.
	attribute, allocation bool
	// finish, if set, takes over when only that many arguments are left.
	finish func(at entity, rest []ir.Expr) ir.Expr
	rest   int
	// instance selects one of the last node on the path, or is nil.
	instance ir.Expr
	// fields are the keys that lead into the property that is being read, as far as they are plain text.
	fields []string
	// lists, if set, holds the lists that an ALL has made, which an ALL before it merges (10.3).
	lists map[ir.Expr]bool
}

// all returns the list of the values that each step leads to.
func (q query) all(steps int, follow func(q query, step int) ir.Expr) ir.Expr {
	if q.lists == nil {
		q.lists = map[ir.Expr]bool{}
	}
	list := &ir.List{Origin: ir.Origin{Pos: q.call.Pos}}
	for step := range steps {
		if value := follow(q, step); q.lists[value] {
			list.Items = append(list.Items, value.(*ir.List).Items...)
		} else {
			list.Items = append(list.Items, value)
		}
	}
	q.lists[list] = true
	return list
}

func (q query) run(args []ir.Expr) ir.Expr {
	start, ok := nameOf(args, 0)
	if !ok || len(args) < 2 {
		return q.badCall(q.call, "needs a node or a keyword, and then a name", "[SELF, NAME] or [NODE, NAME]")
	}
	switch start {
	case "SELF":
		return q.fromSelf(args[1:])
	case "SOURCE", "TARGET":
		if q.self.relationship == nil {
			return q.badCall(q.call, "uses "+start+" outside a relationship", "SELF or the name of a node")
		}
		return q.fromRelationship(q.self.relationship, args)
	case "HOST":
		return q.fromHost(args[1:])
	}
	t := q.template
	if n := t.nodes.Get(start); n != nil {
		return q.fromNode(entity{node: n.resolved()}, args[1:])
	}
	if shared := t.relationships.Get(start); shared != nil {
		return q.fromRelationship(shared.instance(t), args[1:])
	}
	if g := t.groups.Get(start); g != nil {
		return q.member(entity{holder: &g.holder}, args[1:])
	}
	if p := t.policyCalled(start); p != nil {
		return q.member(entity{holder: &p.holder}, args[1:])
	}
	q.diags.Errorf(args[0].From().Pos, codes.UnknownTemplate, "there is no node template %q", start).Remedy = t.nodeRemedy(start)
	return unknown(q.call)
}

func (q query) fromSelf(args []ir.Expr) ir.Expr {
	name, _ := nameOf(args, 0)
	switch self := q.self; {
	case self.relationship != nil:
		return q.fromRelationship(self.relationship, args)
	case self.holder != nil:
		return q.member(self, args)
	case self.node == nil:
		return q.badCall(q.call, "uses SELF where there is no node", "the name of a node")
	case q.capability != nil && !q.reaches(self.node, args) && (entity{node: self.node, capability: q.capability}).has(name, q.attribute):
		return q.member(entity{node: self.node, capability: q.capability}, args)
	}
	return q.fromNode(q.self, args)
}

func (q query) fromNode(at entity, args []ir.Expr) ir.Expr {
	if q.finish != nil && len(args) <= q.rest {
		return q.finish(at, args)
	}
	name, isName := nameOf(args, 0)
	if len(args) > 1 && at.instance == nil && q.isIndex(args[0]) {
		return q.fromInstance(at.node, args[0], args[1:])
	}
	second, _ := nameOf(args, 1)
	q.instance = at.instance
	switch {
	case !isName || len(args) == 1:
	case name == "CAPABILITY" && len(args) > 2:
		if at.capability = at.node.Capability(second); at.capability == nil {
			return q.undeclared(at.node, "capability", args[1], at.node.Type.Capabilities.Names())
		}
		return q.fromCapability(at, args[2:])
	case name == "RELATIONSHIP" && len(args) > 2:
		if at.node.Type.Requirements.Get(second) == nil && at.node.requirement(second) == nil {
			return q.undeclared(at.node, "requirement", args[1], at.node.Type.Requirements.Names())
		}
		return q.fromRequirement(at.node, second, args[2:], query.fromRelationship)
	case q.finish != nil:
		return q.finish(at, args)
	case q.call.Document.Dialect.DirectPaths:
	case q.inCapability(at.node, name, second):
		at.capability = at.node.Capability(name)
		return q.member(at, args[1:])
	case at.has(name, q.attribute):
	case at.node.Type.Requirements.Get(name) != nil || at.node.requirement(name) != nil:
		return q.fromRequirement(at.node, name, args[1:], query.throughRequirement)
	case at.node.Type.Capabilities.Get(name) != nil:
		at.capability = at.node.Capability(name)
		return q.member(at, args[1:])
	}
	return q.member(at, args)
}

func (q query) undeclared(n *node, what string, arg ir.Expr, known []string) ir.Expr {
	if name, _ := ir.Text(arg); !n.Type.Incomplete {
		q.diags.Errorf(arg.From().Pos, codes.UnknownName, "node %q has no %s %q", n.Name, what, name).
			Remedy = suggest.Remedy(name, known, "Declare it in the node's type.")
	}
	return unknown(q.call)
}

func (q query) inCapability(n *node, capability, name string) bool {
	definition := n.Type.Capabilities.Get(capability)
	return definition != nil && (definition.Properties.Get(name) != nil || q.attribute && definition.Attributes.Get(name) != nil)
}

// isIndex reports whether a step of a path selects instances, and is no name.
func (q query) isIndex(step ir.Expr) bool {
	text, isText := step.(*ir.String)
	return !isText || text.Value == "ALL" || text.Value == "INDEX" && !q.reader(q.call).Is20()
}

func isAll(step ir.Expr) bool {
	text, ok := step.(*ir.String)
	return ok && text.Value == "ALL"
}

func (q query) fromInstance(n *node, index ir.Expr, args []ir.Expr) ir.Expr {
	if !isAll(index) {
		return q.fromNode(entity{node: n, instance: q.pathKey(q.call, index, nil)}, args)
	}
	if !n.multiplied() {
		return q.all(1, func(q query, _ int) ir.Expr { return q.fromNode(entity{node: n}, args) })
	}
	value := q.fromNode(entity{node: n}, args)
	if _, isAttribute := value.(*model.AttributeRef); isAttribute {
		// Without an index, an attribute of a scale group is the list of all.
		return value
	}
	count, known := q.template.scope(entity{node: n}).count(n.body.Get("count")).(*ir.Int)
	if !known || !q.spend(q.call, min(count.Value, 1<<30)*q.template.budget.Expr(value)) {
		return undecided(q.call, fmt.Sprintf("it lists a value for each instance of node %q, whose count is not known", n.Name))
	}
	return q.all(int(count.Value), func(q query, i int) ir.Expr {
		return q.fromNode(entity{node: n, instance: &ir.Int{Value: int64(i)}}, args)
	})
}

func (q query) fromCapability(at entity, args []ir.Expr) ir.Expr {
	if name, _ := nameOf(args, 0); name != "RELATIONSHIP" || len(args) < 2 {
		return q.member(at, args)
	}
	incoming := collect.Where(at.node.incoming, func(rel *relationship) bool { return rel.Capability == at.capability })
	q.instance = nil
	return q.fromRelationships(incoming, args[1:], query.fromRelationship)
}

// fromRequirement goes on from a node's requirement. One that may be left out, and is, gives null.
// When validating, an orchestrator may still meet it.
func (q query) fromRequirement(n *node, name string, args []ir.Expr, next func(query, *relationship, []ir.Expr) ir.Expr) ir.Expr {
	rels, definition := n.requirement(name), n.Type.Requirements.Get(name)
	if len(rels) == 0 && definition != nil && definition.Min == 0 && !isAll(args[0]) && q.template.options.Translate {
		return &ir.Null{Origin: ir.Origin{Pos: q.call.Pos}}
	}
	return q.fromRelationships(rels, args, next)
}

// fromRelationships goes on from the one of several relationships that an optional index selects.
func (q query) fromRelationships(rels []*relationship, args []ir.Expr, next func(query, *relationship, []ir.Expr) ir.Expr) ir.Expr {
	var index int64
	if len(args) > 1 && isAll(args[0]) {
		return q.all(len(rels), func(q query, i int) ir.Expr { return next(q, rels[i], args[1:]) })
	}
	if len(args) > 1 && q.isIndex(args[0]) {
		number, known := args[0].(*ir.Int)
		if !known {
			return undecided(q.call, "the index of its relationship is not known")
		}
		index, args = number.Value, args[1:]
	}
	if index < 0 || index >= int64(len(rels)) {
		return undecided(q.call, "it follows a requirement that no node of the template fulfills")
	}
	return next(q, rels[index], args)
}

func (q query) fromRelationship(rel *relationship, args []ir.Expr) ir.Expr {
	at := entity{relationship: rel}
	if q.finish != nil && len(args) <= q.rest {
		return q.finish(at, args)
	}
	name, _ := nameOf(args, 0)
	isStep := len(args) > 1 && (name == "SOURCE" || name == "TARGET" || name == "CAPABILITY")
	switch {
	case !isStep:
		return q.member(at, args)
	case rel.source == nil:
		return undecided(q.call, "no requirement uses its relationship template")
	case name == "SOURCE":
		return q.fromNode(entity{node: rel.source}, args[1:])
	case rel.target() == nil:
		return rel.unmet(q.call)
	}
	end := q.targetEntity(rel)
	second, _ := nameOf(args, 1)
	// 1.x files read the target's capability as if it were the target.
	lent := q.finish == nil && end.capability != nil && !q.reaches(end.node, args[1:]) && end.has(second, q.attribute)
	if name == "CAPABILITY" && end.capability != nil || lent {
		return q.fromCapability(end, args[1:])
	}
	end.capability = nil
	return q.fromNode(end, args[1:])
}

// targetEntity returns a relationship's target. One instance of a guest is on that instance of its host.
func (q query) targetEntity(rel *relationship) entity {
	end := entity{node: rel.to, capability: rel.Capability, instance: rel.targetIndex()}
	if end.instance == nil && rel.isHosting() {
		end.instance = q.instance
	}
	return end
}

// throughRequirement reads a name from the nearest thing at a requirement's far end that has it.
func (q query) throughRequirement(rel *relationship, args []ir.Expr) ir.Expr {
	name, _ := nameOf(args, 0)
	own := entity{relationship: rel}
	if rel.target() == nil {
		if own.has(name, q.attribute) {
			return q.member(own, args)
		}
		return rel.unmet(q.call)
	}
	end := q.targetEntity(rel)
	whole := entity{node: end.node, instance: end.instance}
	switch {
	case end.capability != nil && end.has(name, q.attribute) && (end.properties().values.Get(name) != nil || !q.reaches(end.node, args)):
		return q.member(end, args)
	case q.reaches(end.node, args):
		return q.fromNode(whole, args)
	case own.has(name, q.attribute):
		return q.member(own, args)
	case q.inCapability(end.node, rel.Name, name):
		whole.capability = end.node.Capability(rel.Name)
	}
	return q.member(whole, args)
}

// reaches reports whether a path names something that a node has.
func (q query) reaches(n *node, args []ir.Expr) bool {
	name, _ := nameOf(args, 0)
	second, _ := nameOf(args, 1)
	if name == "CAPABILITY" || name == "RELATIONSHIP" {
		return n.Type.Capabilities.Get(second) != nil || n.Type.Requirements.Get(second) != nil
	}
	return entity{node: n}.has(name, q.attribute) || q.inCapability(n, name, second)
}

// hostKey is what a search of the hosts below a node looks for.
type hostKey struct {
	function, first, second string
}

// fromHost goes on from the nearest host that has what the path names.
func (q query) fromHost(args []ir.Expr) ir.Expr {
	n := q.self.owner()
	switch {
	case n == nil && q.self.relationship != nil:
		return undecided(q.call, "no requirement uses its relationship template")
	case n == nil:
		return q.badCall(q.call, "uses HOST where there is no node", "the name of a node")
	case n.host() == nil && !n.needsHost():
		return q.badCall(q.call, fmt.Sprintf("uses HOST, but node %q is hosted on nothing", n.Name), "SELF, or add a `host` requirement")
	case n.host() == nil:
		return undecided(q.call, fmt.Sprintf("it reads the host of node %q, which is not in the template", n.Name))
	case q.finish != nil:
		return q.fromNode(entity{node: n.host()}, args)
	}
	key := hostKey{function: q.call.Name}
	key.first, _ = nameOf(args, 0)
	key.second, _ = nameOf(args, 1)
	host := n.nearestHost(key, func(host *node) bool { return q.reaches(host, args) })
	if !q.reaches(host, args) && host.host() == nil && host.needsHost() {
		return undecided(q.call, fmt.Sprintf("it reads the host of node %q, which is not in the template", host.Name))
	}
	return q.fromNode(entity{node: host}, args)
}

// nearestHost returns the nearest node below n that passes a test, or else the
// lowest. Each node on the way remembers the answer, so a tall stack is walked once.
func (n *node) nearestHost(key hostKey, test func(*node) bool) *node {
	var passed []*node
	at := n
	for at.hosts[key] == nil {
		if at.hosts == nil {
			at.hosts = map[hostKey]*node{}
		}
		// Until the answer is known this entry ends a walk round a cycle.
		at.hosts[key] = at.host()
		passed = append(passed, at)
		if next := at.host(); test(next) || next.host() == nil {
			break
		}
		at = at.host()
	}
	found := at.hosts[key]
	for _, each := range passed {
		each.hosts[key] = found
	}
	return found
}

// multiplied reports whether the node or one of its hosts has several instances.
func (n *node) multiplied() bool {
	several := func(n *node) bool { return n.counted || n.Capabilities.Get("scalable") != nil }
	return several(n) || n.host() != nil && several(n.nearestHost(hostKey{function: "count"}, several))
}
