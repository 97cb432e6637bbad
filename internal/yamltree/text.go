package yamltree

import (
	"bytes"
	"encoding/binary"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tosca-translate/tosca-translate/internal/codes"
)

// Text returns a text file as UTF-8 with line feeds and without a byte order
// mark, however it was saved. What is invalid in data is invalid in the result.
// A file that is clean already is returned itself.
func Text(data []byte) []byte {
	if width, order := wideEncoding(data); width > 1 {
		data = fromWide(data, width, order)
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return data
}

// wideEncoding tells UTF-16 and UTF-32 by a byte order mark or by the zero
// bytes of a first character in ASCII (YAML 1.2, section 5.2).
func wideEncoding(data []byte) (width int, order binary.ByteOrder) {
	for _, width := range []int{4, 2} {
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			if len(data) < width {
				continue
			}
			if first := codeUnit(data, width, order); first == '\uFEFF' || 0 < first && first < utf8.RuneSelf {
				return width, order
			}
		}
	}
	return 1, nil
}

func codeUnit(data []byte, width int, order binary.ByteOrder) rune {
	if width == 2 {
		return rune(order.Uint16(data))
	}
	return rune(order.Uint32(data))
}

func fromWide(data []byte, width int, order binary.ByteOrder) []byte {
	const invalid = 0xFF
	text := make([]byte, 0, len(data)/width)
	for len(data) >= width {
		c := codeUnit(data, width, order)
		data = data[width:]
		if width == 2 && utf16.IsSurrogate(c) && len(data) >= width {
			if pair := utf16.DecodeRune(c, codeUnit(data, width, order)); pair != unicode.ReplacementChar {
				c, data = pair, data[width:]
			}
		}
		if utf8.ValidRune(c) {
			text = utf8.AppendRune(text, c)
		} else {
			text = append(text, invalid)
		}
	}
	if len(data) > 0 {
		text = append(text, invalid)
	}
	return text
}

// checkCharacters reports the first character that YAML forbids (section 5.1),
// for which the library would give no position.
func (r *reader) checkCharacters() bool {
	for i := 0; i < len(r.text); {
		if b := r.text[i]; ' ' <= b && b < 0x7F || b == '\n' || b == '\t' {
			i++
			continue
		}
		c, width := utf8.DecodeRune(r.text[i:])
		invalid := c == utf8.RuneError && width == 1
		if !invalid && (c == 0x85 || c >= 0xA0 && c != 0xFFFE && c != 0xFFFF) {
			i += width
			continue
		}
		before := r.text[:i]
		pos := r.at(bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])+1)
		switch {
		case bytes.IndexByte(r.text, 0) >= 0:
			r.file.Text = nil
			r.fail(pos, codes.Encoding, "the file holds binary data, not text").WithRemedy("give a YAML file")
		case invalid:
			r.fail(pos, codes.Encoding, "the text is not valid UTF-8 here").
				WithRemedy("save the file as UTF-8; it may be in Latin-1 or a Windows code page now")
		default:
			r.fail(pos, codes.Encoding, "YAML does not allow the control character%s", r.reveal(" %U", c)).
				WithRemedy(`remove it, or write it as an escape such as "\x1b" in double quotes`)
		}
		return false
	}
	return true
}
