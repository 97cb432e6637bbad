package generated

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
)

// CopiesFile is the name under which a folder keeps its [Copies].
const CopiesFile = ".tosca-translate-copies.json"

// Copies has the hash of each file that we copied into a folder, by its path
// there. A copy must keep its bytes, so it cannot carry a stamp.
type Copies map[string]string

// ReadCopies reads a [CopiesFile]. One that is missing or damaged vouches for no file.
func ReadCopies(text []byte) Copies {
	var copies Copies
	if json.Unmarshal(text, &copies) != nil || copies == nil {
		return Copies{}
	}
	return copies
}

// Add notes that content is written at path.
func (c Copies) Add(path string, content []byte) { c[path] = hash(content) }

// IsUnedited reports whether content is what was last written at path.
func (c Copies) IsUnedited(path string, content []byte) bool { return c[path] == hash(content) }

// Bytes returns the content of the [CopiesFile].
func (c Copies) Bytes() []byte {
	text, _ := json.MarshalIndent(c, "", "  ") // A map of texts never fails.
	return append(text, '\n')
}

func hash(content []byte) string {
	sum := sha256.Sum256(withLineFeeds(content))
	return hex.EncodeToString(sum[:])
}
