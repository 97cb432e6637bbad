package k8s

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// The protocols of a Service.
const (
	tcp = "TCP"
	udp = "UDP"
)

// portRange is the ports from port to last. A port of 0 means all, and a last
// of 0 only the one.
type portRange struct {
	protocol   string
	port, last int64
}

// endpoint is an [ir.Endpoint] with its numbers known.
type endpoint struct {
	portRange
	// outside is the port that clients dial, which a Service forwards to port.
	outside int64
	source  *ir.Endpoint
	// container is nil for an endpoint of the server or its software.
	container *ir.Container
}

// port is one that a Pod declares.
type port struct {
	protocol string
	// number is the Pod's, and outside a Service's.
	number, outside int64
	// name is set where a load balancer's members listen on different numbers.
	name      string
	container *ir.Container
	// audience is that of the Service that publishes it.
	audience audience
}

func protocolOf(transport ir.Transport) string {
	if transport == ir.UDP {
		return udp
	}
	return tcp
}

func (e *emitter) portNumber(x ir.Expr) int64 {
	number, _ := e.integer(x, "the port", 0, 65535)
	return number
}

func (e *emitter) portRange(transport ir.Transport, first, last ir.Expr) portRange {
	r := portRange{protocolOf(transport), e.portNumber(first), e.portNumber(last)}
	if r.port == 0 && r.last > 0 {
		r.port = 1
	}
	if r.last <= r.port {
		r.last = 0
	}
	return r
}

func (e *emitter) findPorts() {
	for _, w := range e.workloads {
		for _, node := range w.nodes {
			for _, source := range node.Endpoints {
				inside := source.Inside()
				if w.isVM {
					inside = source.Port // The guest forwards to its containers.
				}
				served := endpoint{e.portRange(source.Transport, inside, source.PortMax), e.portNumber(source.Port), source, node.Container()}
				w.endpoints = append(w.endpoints, served)
				w.openEnded = w.openEnded || served.port == 0 || served.last > 0
				if served.port > 0 {
					w.declare(served.protocol, served.port, served.outside, served.container)
				}
			}
		}
	}
}

// declare adds a port to the workload's Pods, unless they have it.
func (w *workload) declare(protocol string, number, outside int64, c *ir.Container) *port {
	i := slices.IndexFunc(w.ports, func(p *port) bool { return p.protocol == protocol && p.number == number && p.outside == outside })
	if i < 0 {
		i, w.ports = len(w.ports), append(w.ports, &port{protocol: protocol, number: number, outside: outside, container: c})
	}
	w.ports[i].container = cmp.Or(w.ports[i].container, c)
	return w.ports[i]
}

// containerPorts lists the ports of c. A Pod's first container also has the server's.
func containerPorts(w *workload, c *container, isFirst bool) y.List {
	var list y.List
	for i, p := range w.ports {
		isRepeated := p.name == "" && slices.ContainsFunc(w.ports[:i], func(other *port) bool { return other.protocol == p.protocol && other.number == p.number })
		if !isRepeated && (p.container == c.from || p.container == nil && isFirst) {
			list = append(list, y.Flow(y.NewMap().AddNonEmpty("name", y.String(p.name)).
				Add("containerPort", y.Int(p.number)).Add("protocol", y.String(p.protocol))))
		}
	}
	return list
}

func servicePort(protocol string, number int64, target y.Value) y.Value {
	name := fmt.Sprintf("%s-%d", strings.ToLower(protocol), number)
	return y.Flow(y.NewMap().Add("name", y.String(name)).Add("port", y.Int(number)).Add("protocol", y.String(protocol)).Add("targetPort", target))
}

// maxPublishedRange limits the ports of one range that a Service lists.
const maxPublishedRange = 100

// publish declares the ports of r for a Service of type LoadBalancer, which
// has to list each of them. outside is what the first is published as.
func (e *emitter) publish(w *workload, r portRange, outside int64, to audience, pos diag.Pos) {
	if to.isEmpty() {
		return
	}
	if r.port == 0 || r.last-r.port >= maxPublishedRange {
		e.diags.Lossf(pos.Or(w.pos), codes.UnenforcedRule, "%q cannot be opened to the outside on all ports, or on more than %d: a Service must list them", w.id.Node, maxPublishedRange).
			WithRemedy("Give the endpoint a port.")
		return
	}
	for number := r.port; number <= max(r.port, r.last); number++ {
		p := w.declare(r.protocol, number, outside+number-r.port, nil)
		if p.audience = p.audience.with(to); !slices.Contains(w.published, p) {
			w.published = append(w.published, p)
		}
	}
}
