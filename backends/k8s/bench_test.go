package k8s

import (
	"fmt"
	"testing"

	"github.com/tosca-translate/tosca-translate/ir"
)

// BenchmarkChain translates servers whose scripts each read the address of the one before.
func BenchmarkChain(b *testing.B) {
	for _, servers := range []int{500, 5_000, 50_000} {
		template := newBuilder()
		previous := template.server("first", nil)
		for i := range servers {
			s := template.server(fmt.Sprint("host", i), nil)
			template.script(fmt.Sprint("app", i), s, "true\n", ir.Binding{Name: "PEER", Value: addressOf(previous.Ports[0])})
			previous = s
		}
		b.Run(fmt.Sprint(2*servers, " nodes"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, diags := template.emit(false); diags.HasErrors() {
					b.Fatal(diags)
				}
			}
		})
	}
}
