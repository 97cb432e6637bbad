package report

import (
	"bytes"
	"math"
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/ground/lazy"
	"github.com/tosca-translate/tosca-translate/internal/ground/secret"
)

// A file that does not even parse has no diagnostic that marks its secrets, so
// lines are also judged by their looks. Hiding too much costs only an excerpt.

// maxLookAround bounds the search for the keys around a line.
const maxLookAround = 200

const privateKeyMark = "PRIVATE KEY"

var (
	// keyOfValue has as its group a key, in YAML or Python.
	keyOfValue = lazy.Regexp(`([\w.-]+)["']?\s*[:=]`)
	// holdsNoValue matches a key without a value, and the parts of a definition
	// that are never the secret itself.
	holdsNoValue  = lazy.Regexp(`^\s*([\w.-]+:|(type|required|status):\s*[\w.:-]+)\s*$`)
	saysSensitive = lazy.Regexp(`(?i)sensitive["']?\s*[:=]\s*["']?(true|yes)|\bsensitive\b\s*[\](),]`)
)

// sourceFile is a file's lines, with what is known of their secrets.
type sourceFile struct {
	text []byte
	// starts has the offset of each line, and then one past the end of the text.
	starts []int
	// depths has the indentation of each line, which for a blank one is deeper than any.
	depths        []int32
	hasPrivateKey bool
}

// newSourceFile ends a line at LF, CRLF or CR.
func newSourceFile(text []byte) *sourceFile {
	lf := []byte("\n")
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), lf), []byte("\r"), lf)
	}
	count := bytes.Count(text, lf) + 1
	f := &sourceFile{text, make([]int, 1, count+1), make([]int32, 0, count), bytes.Contains(text, []byte(privateKeyMark))}
	next := 0
	for line := range bytes.SplitSeq(text, lf) {
		next += len(line) + len(lf)
		f.starts = append(f.starts, next)
		f.depths = append(f.depths, depthOf(line))
	}
	return f
}

// line returns a line, counted from 0.
func (f *sourceFile) line(at int) []byte { return f.text[f.starts[at] : f.starts[at+1]-1] }

// mayHoldSecret reports whether a line, counted from 0, looks like a secret,
// gives a value to a key that is named like one, or is nested in such a key.
func (f *sourceFile) mayHoldSecret(at int) bool {
	line := f.line(at)
	suspect := hasSecretKey(line) || f.isUnderSecret(at) || secret.IsText(string(line)) ||
		isSensitive(line) && bytes.Contains(line, []byte("default")) || f.hasPrivateKey && f.isInPrivateKey(at)
	return suspect && !holdsNoValue().Match(line)
}

// isUnderSecret reports whether a line is, or is nested in, the key or the default of a secret.
func (f *sourceFile) isUnderSecret(at int) bool {
	depth := indentation(f.line(at)) + 1
	for i := at; i >= max(at-maxLookAround, 0) && depth > 0; i-- {
		if f.depths[i] >= depth {
			continue
		}
		if hasSecretKey(f.line(i)) || opensDefinition(f.line(i)) && f.hasSensitiveSibling(i) {
			return true
		}
		depth = f.depths[i]
	}
	return false
}

func hasSecretKey(line []byte) bool {
	// This spares most lines the pattern, which is far slower.
	return secret.MayName(string(line)) && slices.ContainsFunc(keyOfValue().FindAllSubmatch(line, -1), func(match [][]byte) bool {
		return secret.IsName(string(match[1]))
	})
}

func opensDefinition(line []byte) bool {
	key, _, found := bytes.Cut(line, []byte(":"))
	key = bytes.TrimSpace(key)
	return found && (string(key) == "default" || string(key) == "value")
}

func isSensitive(line []byte) bool {
	return bytes.Contains(line, []byte("ensitive")) && saysSensitive().Match(line)
}

// hasSensitiveSibling reports whether the definition that a line is a key of is marked as secret.
func (f *sourceFile) hasSensitiveSibling(at int) bool {
	for _, step := range []int{-1, 1} {
		for i := at + step; i >= max(at-maxLookAround, 0) && i < min(at+maxLookAround, len(f.depths)); i += step {
			if f.depths[i] < f.depths[at] {
				break
			}
			if isSensitive(f.line(i)) {
				return true
			}
		}
	}
	return false
}

// isInPrivateKey reports whether a key begins before a line, and does not end there.
func (f *sourceFile) isInPrivateKey(at int) bool {
	for i := at - 1; i >= max(at-maxLookAround, 0); i-- {
		if bytes.Contains(f.line(i), []byte(privateKeyMark)) {
			return !bytes.Contains(f.line(i), []byte("-----END"))
		}
	}
	return false
}

func depthOf(line []byte) int32 {
	if text := bytes.TrimSpace(line); len(text) == 0 || text[0] == '#' {
		return math.MaxInt32
	}
	return indentation(line)
}

// indentation counts a list's dash too, since a list need not be indented below its key.
func indentation(line []byte) int32 {
	for i, c := range line {
		if c != ' ' && c != '\t' && c != '-' {
			return int32(i)
		}
	}
	return int32(len(line))
}
