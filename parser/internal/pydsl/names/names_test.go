package names

import (
	"slices"
	"testing"

	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

func TestClass(t *testing.T) {
	for _, c := range []struct {
		kind        model.TypeKind
		name, class string
		inPackage   bool
	}{
		{model.NodeType, "tosca.nodes.network.Port", "nodes.NetworkPort", true},
		{model.InterfaceType, "tosca.interfaces.node.lifecycle.Standard", "interfaces.NodeLifecycleStandard", true},
		{model.DataType, "tosca.datatypes.json", "datatypes.Json", true},
		{model.CapabilityType, "tosca.capabilities.Network", "capabilities.Network", false},
	} {
		if class, inPackage := Class(c.kind, c.name); class != c.class || inPackage != c.inPackage {
			t.Errorf("Class(%s) = %s, %v", c.name, class, inPackage)
		}
	}
}

func TestUnitNamed(t *testing.T) {
	for python, want := range map[string]string{"gb": "GB", "KB": "kB", "MS": "ms", "M": "m", "GIBPS": "Gibps"} {
		if unit := UnitNamed(python); unit == nil || unit.Name != want {
			t.Errorf("UnitNamed(%s) = %v, want %s", python, unit, want)
		}
	}
	if unit := UnitNamed("Gb"); unit != nil {
		t.Errorf("UnitNamed(Gb) = %v", unit)
	}
}

func TestKeywordsAreSorted(t *testing.T) {
	if !slices.IsSorted(keywords) || !IsKeyword("lambda") || IsKeyword("match") {
		t.Error("IsKeyword cannot search the keywords")
	}
}
