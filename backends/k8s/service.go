package k8s

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/site"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// writeService gives a workload its address. A headless Service's name stands
// for the Pods themselves, so that as on a server every port is reachable.
func (e *emitter) writeService(w *workload) {
	if w.stated() != nil {
		e.writeStatedServices(w)
		return
	}
	spec := y.NewMap()
	forwarded := slices.IndexFunc(w.endpoints, func(served endpoint) bool { return served.source.ContainerPort != nil && served.outside != served.port })
	// A database may come to forward its port, and a Service that is headless stays so.
	mayForward := forwarded >= 0 || w.server == nil && w.containers[0].Service != nil
	if w.server != nil || w.split || w.addressed || w.openEnded || len(w.ports) == 0 || w.isStateful() && !mayForward {
		spec.Add("clusterIP", y.String("None"))
		if forwarded >= 0 {
			served := w.endpoints[forwarded]
			e.diags.Lossf(served.source.Pos, codes.UnsupportedContainer, "clients reach the Pods of %q themselves, so nothing forwards port %d to %d", w.id.Node, served.outside, served.port).
				WithRemedy("Let the container listen on the published port, or give it no server and no clients that address one instance.")
		}
	}
	if w.server != nil || w.addressed {
		// Scripts use addresses, their own included, before they have finished.
		spec.Add("publishNotReadyAddresses", y.Bool(true))
	}
	spec.Add("selector", selector(w.name)).AddNonEmpty("ports", servicePorts(w.ports))
	if len(w.pods) > 0 {
		e.write(object{w.id, "v1", "Service", w.name, w.name}, y.Pair("spec", spec))
	}
}

func servicePorts(ports []*port) y.List {
	return y.ListOf(ports, func(p *port) y.Value { return servicePort(p.protocol, p.outside, y.Int(p.number)) })
}

func (e *emitter) findHosts() {
	e.hosts, e.usedHosts, e.routed = map[string]site.Text{}, map[string]bool{}, map[string]route{}
	for _, entry := range e.site.IngressHosts {
		e.hosts[entry.Node] = entry.Host
	}
}

// hostOf returns the site's host name for an endpoint: its node's, or its server's.
func (e *emitter) hostOf(w *workload, served endpoint) site.Text {
	return cmp.Or(e.hosts[served.source.Node.Name], e.hosts[w.id.Node])
}

// publicHost returns the name under which the world reaches w, or "".
func (e *emitter) publicHost(w *workload) string {
	if len(w.routes) == 0 {
		return ""
	}
	return e.hostOf(w, w.routes[0]).Value
}

// findPublic decides which ports the world reaches, and how.
func (e *emitter) findPublic() {
	for _, w := range e.workloads {
		for _, served := range w.endpoints {
			if served.source.Exposure != ir.ToWorld {
				continue
			}
			to := e.audienceOf(served.source.Sources, served.source.Pos)
			if e.hostOf(w, served).IsSet() && served.isRoutable() && e.canRoute(to, served.source.Node.Name, served.source.Pos) {
				w.routes = append(w.routes, served)
			} else {
				e.publish(w, served.portRange, max(served.outside, min(served.port, 1)), to, served.source.Pos)
			}
		}
	}
	for _, address := range ir.ResourcesOf[*ir.PublicAddress](e.template) {
		e.publishRules(address)
	}
}

// isRoutable reports whether an Ingress, which speaks HTTP, can serve the endpoint.
func (served endpoint) isRoutable() bool {
	return served.port > 0 && served.last == 0 && served.protocol == tcp && slices.Contains([]string{"", "tcp", "http"}, served.source.Protocol)
}

// publishRules opens what the firewalls behind a public address open to the outside.
func (e *emitter) publishRules(address *ir.PublicAddress) {
	w := e.workloadOf(address.Port)
	if w != nil {
		for _, firewall := range address.Port.Firewalls {
			for _, rule := range firewall.Rules {
				// What the server's own firewall admits of a range is an endpoint's, or SSH.
				isWritten := firewall.ID.Node != w.id.Node
				if rule.Egress || !isFiltered(rule.Transport) || !e.isWorld(rule.FromCIDR) && (!isWritten || !isPublicRange(rule.FromCIDR)) {
					continue
				}
				r := e.portRange(rule.Transport, rule.Port, rule.PortMax)
				if !slices.ContainsFunc(w.endpoints, func(served endpoint) bool { return served.portRange == r && served.source.Exposure == ir.ToWorld }) {
					e.publish(w, r, r.port, e.audienceOf([]ir.Expr{rule.FromCIDR}, rule.Pos), rule.Pos)
				}
			}
		}
	}
	if isAuthored := address.ID.Role == ""; isAuthored && (w == nil || len(w.published)+len(w.routes) == 0) {
		e.diags.Warnf(address.Pos, codes.UnusedResource, "the public address %q is left out: its server has no public port", address.ID.Node).
			WithRemedy("Give its server a public endpoint with a port.")
	}
}

func (e *emitter) isWorld(cidr ir.Expr) bool {
	e.fixFor("the range of a firewall rule", cidr)
	bound, _, _ := ir.Bind(cidr)
	text, _ := ir.Text(bound)
	prefix, err := netip.ParsePrefix(text)
	return err == nil && prefix.Bits() == 0
}

func isPublicRange(cidr ir.Expr) bool {
	bound, _, _ := ir.Bind(cidr)
	text, _ := ir.Text(bound)
	first, _, _ := strings.Cut(text, "/")
	address, err := netip.ParseAddr(first)
	return err == nil && !address.IsPrivate()
}

// writePublished gives the ports of each audience a Service, which has one list
// of source ranges. The first has the plain name: everyone's, or that of the lowest port.
func (e *emitter) writePublished(w *workload) {
	byAudience, lowest := map[string][]*port{}, map[string]*port{}
	for _, p := range w.published {
		key := strings.Join(p.audience.ranges, " ")
		if byAudience[key] = append(byAudience[key], p); lowest[key] == nil || comparePorts(p, lowest[key]) < 0 {
			lowest[key] = p
		}
	}
	keys := slices.SortedFunc(maps.Keys(lowest), func(a, b string) int {
		return cmp.Or(cmp.Compare(min(len(a), 1), min(len(b), 1)), comparePorts(lowest[a], lowest[b]))
	})
	for i, key := range keys {
		name, first := objectName(w.id, "public"), lowest[key]
		if i > 0 {
			name = objectName(w.id, "public", fmt.Sprint(strings.ToLower(first.protocol), first.number))
		}
		spec := first.audience.service().Add("selector", selector(w.name)).Add("ports", servicePorts(byAudience[key]))
		e.write(object{w.id, "v1", "Service", name, w.name}, y.Pair("spec", spec))
	}
}

func comparePorts(a, b *port) int {
	return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.protocol, b.protocol))
}

func (e *emitter) writePublic(w *workload) {
	if len(w.pods) == 0 {
		return
	}
	e.writePublished(w)
	if len(w.routes) == 0 {
		return
	}
	// The workload's own Service may list Pods that are not ready.
	backend := objectName(w.id, "ingress")
	var routes []route
	var ports []*port
	for _, served := range w.routes {
		path := e.text(served.source.Path, nil, "the path of "+served.source.Node.Name)
		routes = append(routes, route{e.hostOf(w, served).Value, path, backend, served.outside, served.source.Pos})
		if p := w.declare(tcp, served.port, served.outside, nil); !slices.Contains(ports, p) {
			ports = append(ports, p)
		}
	}
	e.write(object{w.id, "v1", "Service", backend, w.name}, y.Pair("spec", y.Pair("selector", selector(w.name)).Add("ports", servicePorts(ports))))
	e.writeEntrance(entrance{object: object{from: w.id, name: w.name, component: w.name}, routes: routes})
}
