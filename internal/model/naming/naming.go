// Package naming turns the author's names into names that a target accepts.
//
// Renaming a live resource destroys it, so a name may depend only on its own
// parts: never on which other names exist. Distinct parts still have to give
// distinct names. A name that fits the target is therefore kept, and any other
// gets a hash of the original, in a form that no kept name can have.
package naming

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/ir"
)

// sharedOwner stands for the node of what the whole template shares.
const sharedOwner = "stack"

const hashLength = 8

// Style is a target's rules for names. Every style gives names that start with
// a letter and end with a letter or digit.
type Style struct {
	// DNS asks for lower case and hyphens; the author's underscores become
	// hyphens. Otherwise names have letters of both cases, digits and underscores.
	DNS bool
	// Hyphens lets a name that is not DNS keep its hyphens.
	Hyphens bool
	// MaxLength is 0 for no limit, and otherwise at least 16.
	MaxLength int
	// Reserved are names that the target refuses.
	Reserved []string
}

// Resource names a resource or group: "db", "db__port", "stack__network".
// Suffixes tell apart the several objects that a backend makes of one.
func (s Style) Resource(id ir.ID, suffixes ...string) string {
	const usualParts = 6
	parts := make([]string, 1, usualParts)
	parts[0] = id.Node
	if id.Node == "" {
		parts[0] = sharedOwner
	}
	if id.Role != "" {
		parts = append(parts, id.Role)
	}
	if id.Qualifier != "" {
		parts = append(parts, id.Qualifier)
	}
	parts = append(parts, suffixes...)
	if id.Node == sharedOwner {
		return s.hashed(parts)
	}
	return s.Name(parts...)
}

// Name joins parts into one valid name.
func (s Style) Name(parts ...string) string {
	for i, part := range parts {
		if !s.fits(part, i == 0) {
			return s.hashed(parts)
		}
	}
	name := strings.Join(parts, "__")
	if s.DNS {
		name = strings.ReplaceAll(name, "_", "-")
	}
	if name == "" || endsLikeHash(name) || s.MaxLength > 0 && len(name) > s.MaxLength || slices.Contains(s.Reserved, name) {
		return s.hashed(parts)
	}
	return name
}

// fits reports whether part can be kept, and told from its neighbours once joined.
func (s Style) fits(part string, first bool) bool {
	if part == "" || first && !isLetter(part[0]) || !isAlphanumeric(part[0]) || !isAlphanumeric(part[len(part)-1]) {
		return false
	}
	for i := range len(part) {
		switch c := part[i]; {
		case c >= 'A' && c <= 'Z' && s.DNS:
			return false
		case isAlphanumeric(c), c == '_' && part[i-1] != '_', c == '-' && s.Hyphens && !s.DNS:
		default:
			return false
		}
	}
	return true
}

func (s Style) hashed(parts []string) string {
	separator := "_"
	if s.DNS {
		separator = "-"
	}
	words := strings.FieldsFunc(strings.Join(parts, " "), func(r rune) bool { return r > 127 || !isAlphanumeric(byte(r)) })
	stem := strings.Join(words, separator)
	if s.DNS {
		stem = strings.ToLower(stem)
	}
	if stem == "" || !isLetter(stem[0]) {
		stem = "n" + stem
	}
	if room := s.MaxLength - hashLength - 1; s.MaxLength > 0 && len(stem) > room {
		stem = strings.TrimRight(stem[:room], separator)
	}
	return stem + separator + hash(parts)
}

// hash returns a digit and then base-32 digits, about 38 bits in all.
func hash(parts []string) string {
	const digits = "0123456789bcdfghjklmnpqrstvwxyza"
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", slices.Clone(parts))) // A copy lets every caller keep parts on its stack.
	bits := binary.BigEndian.Uint64(sum[:])
	text := [hashLength]byte{digits[bits%10]}
	bits /= 10
	for i := 1; i < hashLength; i, bits = i+1, bits/32 {
		text[i] = digits[bits%32]
	}
	return string(text[:])
}

func endsLikeHash(name string) bool {
	start := len(name) - hashLength
	return start > 0 && (name[start-1] == '_' || name[start-1] == '-') && !isLetter(name[start]) && !strings.ContainsAny(name[start:], "_-")
}

func isLetter(c byte) bool { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' }

func isAlphanumeric(c byte) bool { return isLetter(c) || c >= '0' && c <= '9' }
