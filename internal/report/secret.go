package report

import (
	"bytes"
	"regexp"
)

// A file that does not even parse has no diagnostic that marks its secrets, so
// lines are also judged by their looks. Hiding too much costs only an excerpt.

const secretKey = `(?i)(passw|passphrase|pwd|secret|token|private[-_ ]?key|credential)[\w.-]*["']?\s*`

// maxLookBack bounds the search for the keys that a line is nested in.
const maxLookBack = 200

var (
	// assignsSecret matches `password: x` and `password = x` anywhere in a line.
	assignsSecret = regexp.MustCompile(secretKey + `[:=]\s*\S`)
	opensSecret   = regexp.MustCompile(secretKey + `:`)
	// holdsNoValue matches a key without a value, and the parts of a definition
	// that are never the secret itself.
	holdsNoValue = regexp.MustCompile(`^\s*([\w.-]+:|(type|required|status):\s*[\w.:-]+)\s*$`)
)

// mayHoldSecret reports whether the last of lines gives a value to a key that
// is named like a password, or is nested in such a key.
func mayHoldSecret(lines [][]byte) bool {
	line := lines[len(lines)-1]
	if holdsNoValue.Match(line) {
		return false
	}
	if assignsSecret.Match(line) {
		return true
	}
	depth := indentation(line)
	for i := len(lines) - 2; i >= max(len(lines)-maxLookBack, 0) && depth > 0; i-- {
		above := bytes.TrimSpace(lines[i])
		if len(above) == 0 || above[0] == '#' || indentation(lines[i]) >= depth {
			continue
		}
		if opensSecret.Match(above) {
			return true
		}
		depth = indentation(lines[i])
	}
	return false
}

// indentation counts a list's dash too, since a list need not be indented below its key.
func indentation(line []byte) int {
	return len(line) - len(bytes.TrimLeft(line, " \t-"))
}
