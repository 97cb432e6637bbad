package report

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/lazy"
)

// A file that does not even parse has no diagnostic that marks its secrets, so
// lines are also judged by their looks. Hiding too much costs only an excerpt.

var (
	secretWords = []string{
		"passw", "passphrase", "pwd", "secret", "token", "credential",
		"privatekey", "private-key", "private_key", "private key",
	}
	secretKey = `(?i)(` + strings.Join(secretWords, "|") + `)[\w.-]*["']?\s*`
)

// maxLookBack bounds the search for the keys that a line is nested in.
const maxLookBack = 200

var (
	// assignsSecret matches `password: x` and `password = x` anywhere in a line.
	assignsSecret = lazy.Regexp(secretKey + `[:=]\s*\S`)
	opensSecret   = lazy.Regexp(secretKey + `:`)
	// holdsNoValue matches a key without a value, and the parts of a definition
	// that are never the secret itself.
	holdsNoValue = lazy.Regexp(`^\s*([\w.-]+:|(type|required|status):\s*[\w.:-]+)\s*$`)
)

// mayHoldSecret reports whether the last of lines gives a value to a key that
// is named like a password, or is nested in such a key.
func mayHoldSecret(lines [][]byte) bool {
	line := lines[len(lines)-1]
	return (hasSecretWord(line) && assignsSecret().Match(line) || isNestedInSecret(lines)) && !holdsNoValue().Match(line)
}

func isNestedInSecret(lines [][]byte) bool {
	depth := indentation(lines[len(lines)-1])
	for i := len(lines) - 2; i >= max(len(lines)-maxLookBack, 0) && depth > 0; i-- {
		if indentation(lines[i]) >= depth {
			continue
		}
		above := bytes.TrimSpace(lines[i])
		if len(above) == 0 || above[0] == '#' {
			continue
		}
		if hasSecretWord(above) && opensSecret().Match(above) {
			return true
		}
		depth = indentation(lines[i])
	}
	return false
}

// hasSecretWord spares most lines the patterns, which are far slower.
func hasSecretWord(line []byte) bool {
	lower := strings.ToLower(string(line))
	return slices.ContainsFunc(secretWords, func(word string) bool { return strings.Contains(lower, word) })
}

// indentation counts a list's dash too, since a list need not be indented below its key.
func indentation(line []byte) int {
	for i, c := range line {
		if c != ' ' && c != '\t' && c != '-' {
			return i
		}
	}
	return len(line)
}
