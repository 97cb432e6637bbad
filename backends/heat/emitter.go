package heat

import (
	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/backends/internal/exposure"
	"github.com/tosca-translate/tosca-translate/backends/internal/kinds"
	"github.com/tosca-translate/tosca-translate/backends/internal/neutron"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// emitter is one attempt to lay a template out.
type emitter struct {
	*source
	// unrolled is why the instances of groups are written out, or "" if groups nest.
	unrolled string
	// cannotNest is why the groups of this template cannot nest, or "".
	cannotNest string

	root *scope
	// scopes has each group's scopes: one if it nests, else one for each instance.
	scopes    map[*ir.Group][]*scope
	documents []*document
	inputs    map[*ir.Input]*input
	objects   []backends.Object
	diags     diag.List
}

func emit(src *source, unrolled string) *emitter {
	e := &emitter{source: src, unrolled: unrolled, scopes: map[*ir.Group][]*scope{}}
	// A little more than is usual, since growing costs twice the size.
	e.objects = make([]backends.Object, 0, len(src.Resources)*9/8+2*len(src.plans)+2*len(src.tasks))
	e.root = &scope{emitter: e, doc: e.newDocument(entryFile, src.Description)}
	e.scopes[nil] = []*scope{e.root}
	e.nameInputs()
	for _, group := range src.groups {
		e.openGroup(group)
	}
	for _, r := range src.Resources {
		if src.cancelled(&e.diags) {
			return e
		}
		for _, s := range e.scopes[r.Info().Group] {
			s.emit(r)
		}
	}
	e.emitTasks()
	for _, group := range src.groups {
		e.closeGroup(group)
	}
	for _, output := range src.Outputs {
		e.root.output(output)
	}
	e.declareInputs()
	for _, doc := range e.documents {
		e.addRuntime(doc)
		e.checkOrder(doc)
	}
	return e
}

func (s *scope) emit(r ir.Resource) {
	if existing(r) != nil {
		s.use(r)
		return
	}
	switch r := r.(type) {
	case *ir.Server:
		s.server(r)
	case *ir.KeyPair:
		s.keyPair(r)
	case *ir.Placement:
		s.placement(r)
	case *ir.Container:
		s.container(r)
	case *ir.Volume:
		s.volume(r)
	case *ir.Attachment:
		s.attachment(r)
	case *ir.Bucket:
		s.bucket(r)
	case *ir.Network:
		s.network(r)
	case *ir.Subnet:
		s.subnet(r)
	case *ir.Router:
		s.router(r)
	case *ir.Port:
		s.port(r)
	case *ir.PublicAddress:
		if !neutron.IsPortAddress(r) {
			s.publicAddress(r)
		}
	case *ir.Firewall:
		s.firewall(r)
	case *ir.LoadBalancer:
		s.loadBalancer(r)
	case *ir.Native:
		s.native(r)
	case *ir.Software:
		s.markInstalled(&r.Meta, r.Server)
	case *ir.FirewallRule: // written with its firewall
	default:
		kinds.ReportUnknown(&s.diags, "Heat", r)
	}
}

func (s *scope) native(n *ir.Native) {
	properties := yamlout.NewMap()
	if n.Properties != nil {
		for _, entry := range n.Properties.Entries {
			properties.Add(entry.Name, s.optional(entry.Value))
		}
	}
	s.create(n, n.Type, properties)
}

func (s *scope) output(o *ir.Output) {
	if s.backend.Software != Deployment && boot.ReadsOutput(o.Value) {
		return // boot.Plans has reported it
	}
	if exposure.IsSecret(o.Value) {
		s.diags.Lossf(o.Pos, codes.HeatSecretOutput, "output %q holds a secret, and Heat shows outputs to all who may read the stack", o.Name).
			WithRemedy("Remove the output, or mark what it reads `metadata: {sensitive: false}`. With --allow-partial it is left out.").HideSource = true
		return
	}
	s.doc.outputs.Add(o.Name, yamlout.NewMap().
		AddNonEmpty("description", yamlout.String(o.Description)).
		Add("value", orNull(s.value(o.Value))))
}
