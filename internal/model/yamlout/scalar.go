package yamlout

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tosca-translate/tosca-translate/internal/ground/jsonout"
)

// appendScalar writes a scalar on one line.
func appendScalar(out []byte, v Value, inFlow bool) []byte {
	switch v := v.(type) {
	case String:
		return appendString(out, string(v), kindsIn(string(v)), inFlow)
	case Plain:
		return append(out, v...)
	case Int:
		return strconv.AppendInt(out, int64(v), 10)
	case Float:
		return append(out, formatFloat(float64(v))...)
	case Bool:
		return strconv.AppendBool(out, bool(v))
	default:
		return append(out, "null"...)
	}
}

// formatFloat always writes a point, without which YAML 1.1 sees no float.
func formatFloat(f float64) string {
	switch {
	case math.IsNaN(f):
		return ".nan"
	case math.IsInf(f, 1):
		return ".inf"
	case math.IsInf(f, -1):
		return "-.inf"
	}
	format := byte('f')
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		format = 'e'
	}
	digits, exponent, hasExponent := strings.Cut(strconv.FormatFloat(f, format, -1, 64), "e")
	if !strings.Contains(digits, ".") {
		digits += ".0"
	}
	if hasExponent {
		return digits + "e" + exponent
	}
	return digits
}

func appendString(out []byte, s string, kinds byteKinds, inFlow bool) []byte {
	switch {
	case kinds == 0 && s != "" && startsWord(s[0]) && !isKeyword(s): // Most keys and names are such words.
		return append(out, s...)
	case kinds&unusual != 0 && !utf8.ValidString(s):
		out = append(out, `!!binary "`...)
		return append(base64.StdEncoding.AppendEncode(out, []byte(s)), '"')
	case kinds&^sign != 0 && strings.ContainsFunc(s, func(r rune) bool { return !printable(r) }):
		return appendDoubleQuoted(out, s)
	case isPlain(s, inFlow):
		return append(out, s...)
	case strings.ContainsAny(s, `"\`):
		out = append(out, '\'')
		return append(append(out, strings.ReplaceAll(s, "'", "''")...), '\'')
	default:
		return appendDoubleQuoted(out, s)
	}
}

func appendDoubleQuoted(out []byte, s string) []byte { return jsonout.AppendString(out, s, escape) }

// escape is the [jsonout.Escaper] whose strings are YAML as well.
func escape(out []byte, r rune) []byte {
	switch {
	case r == '\r':
		return append(out, `\r`...)
	case printable(r):
		return utf8.AppendRune(out, r)
	}
	return fmt.Appendf(out, `\u%04X`, r)
}

// printable reports whether r may stand unescaped within a line. YAML 1.1
// breaks lines at U+0085, U+2028 and U+2029 too.
func printable(r rune) bool {
	if r < 0xA0 {
		return r >= ' ' && r <= '~'
	}
	return r != 0x2028 && r != 0x2029 && r != 0xFEFF && r != 0xFFFE && r != 0xFFFF
}

// isPlain reports whether printable text s reads back as itself without quotes.
func isPlain(s string, inFlow bool) bool {
	if s == "" || strings.IndexByte("-?:,[]{}#&*!|>'\"%@`", s[0]) >= 0 || s[len(s)-1] == ':' {
		return false
	}
	first, _ := utf8.DecodeRuneInString(s)
	last, _ := utf8.DecodeLastRuneInString(s)
	switch {
	case unicode.IsSpace(first), unicode.IsSpace(last):
		return false
	case strings.Contains(s, ": "), strings.Contains(s, " #"):
		return false
	case inFlow && strings.ContainsAny(s, ",[]{}?:"):
		return false
	}
	return !isKeyword(s) && !mayBeNumberOrDate(s)
}

func isKeyword(s string) bool {
	if len(s) > len("false") {
		return false
	}
	switch strings.ToLower(s) {
	case "y", "n", "yes", "no", "on", "off", "true", "false", "null", "~", "=", "<<", ".inf", "+.inf", ".nan":
		return true
	}
	return false
}

// mayBeNumberOrDate errs on the side of quotes: readers differ on underscores,
// bases, exponents, base 60 and time zones. It also covers the "..." marker.
func mayBeNumberOrDate(s string) bool {
	if c := s[0]; c != '+' && c != '.' && (c < '0' || c > '9') {
		return false
	}
	return strings.HasPrefix(s, "...") || strings.Trim(s, "0123456789abcdefABCDEFxXoOtTzZ_.:+-, ") == ""
}
