package site

import (
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/yamltree"
)

// K8s describes a Kubernetes cluster.
type K8s struct {
	Namespace, StorageClass, IngressClass Text
	// Images are the base images on which servers' scripts run.
	Images []Image
	// IngressHosts are in the file's order.
	IngressHosts []IngressHost
}

// IngressHost is the host name under which an Ingress publishes a node.
type IngressHost struct {
	Node string
	// Pos is the place of the node's name.
	Pos  diag.Pos
	Host Text
}

// IngressHost returns the host name of a node. It searches linearly.
func (k K8s) IngressHost(node string) Text {
	for _, entry := range k.IngressHosts {
		if entry.Node == node {
			return entry.Host
		}
	}
	return Text{}
}

func (r *reader) k8s(n *yamltree.Node) K8s {
	var k K8s
	r.fields(n, "the k8s section", fields{
		"namespace":     r.into(&k.Namespace),
		"storage_class": r.into(&k.StorageClass),
		"ingress_class": r.into(&k.IngressClass),
		"images":        func(n *yamltree.Node) { k.Images = listOf(r, n, "images", r.image) },
		"ingress_hosts": func(n *yamltree.Node) {
			for _, entry := range r.entries(n, "ingress_hosts") {
				k.IngressHosts = append(k.IngressHosts, IngressHost{entry.Key.Text, entry.Key.Pos, r.text(entry.Value)})
			}
		},
	})
	return k
}
