package boot

import (
	"strings"
	"testing"
)

// Backends put the parts into YAML, JSON and names without looking at them.
func TestPartsNeedNoEncoding(t *testing.T) {
	for name, read := range runtimeParts() {
		code := read()
		if !isIdentifier(name) || !isPlainASCII(code) || !strings.HasSuffix(code, "\n") {
			t.Errorf("the part %q is not whole lines of ASCII under an identifier", name)
		}
	}
}
