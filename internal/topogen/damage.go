package topogen

import (
	"math"
	"testing/fstest"
)

// Damaged is [Topology.Files] with one value replaced by an odd one. The topology is of no use afterwards.
func (g *Topology) Damaged() fstest.MapFS {
	document := g.document()
	places := leaves(nil, document)
	place := places[g.between(0, math.MaxInt16)*7919%len(places)] // The prime spreads small draws.
	*place = pick[any](g, pick(g, texts...), pick(g, g.nodes...).key, g.value(), -1, 0, 70000, math.MaxInt64, 1.5, true, nil,
		call("get_input", pick(g, g.inputs...).key), call("get_attribute", pick(g, g.nodes...).key, "tosca_id"),
		"0 B", "1e30 TB", "::/0", "10.0.0.1/32", []any{nil})
	return g.files(document)
}

// leaves appends the places of the scalars in value.
func leaves(places []*any, value any) []*any {
	add := func(place *any) {
		switch (*place).(type) {
		case object, []any:
			places = leaves(places, *place)
		default:
			places = append(places, place)
		}
	}
	switch value := value.(type) {
	case object:
		for i := range value {
			// A wrong type only stops the front end early.
			if value[i].key != "type" {
				add(&value[i].value)
			}
		}
	case []any:
		for i := range value {
			add(&value[i])
		}
	}
	return places
}
