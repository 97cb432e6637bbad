package builder

import (
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func TestEncodedSizeIsThatOfJSONEncode(t *testing.T) {
	encode := func(text string) string {
		encoded, err := stdlib.JSONEncode(cty.StringVal(text))
		if err != nil {
			t.Fatal(err)
		}
		return encoded.AsString()[1 : len(encoded.AsString())-1]
	}
	const script = "if true; then\n\techo \"Zoë\\n\" >&2 <x\r\nfi\x01"
	if got, want := newEscapeCosts(false).size(script), len(encode(script)); got != want {
		t.Errorf("once: got %d, want %d", got, want)
	}
	if got, want := newEscapeCosts(true).size(script), len(encode(encode(script))); got != want {
		t.Errorf("twice: got %d, want %d", got, want)
	}
}
