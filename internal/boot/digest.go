package boot

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
)

// digestBytes is enough to tell versions apart, and short enough for a label.
const digestBytes = 12

// digest covers the steps and the files, and so all that the source says.
// A new digest replaces servers: fix the runtime's functions rather than the
// way in which steps call them. A test pins it.
func (s *script) digest() string {
	sum := sha256.New()
	sum.Write([]byte(strconv.Itoa(len(s.body)) + " "))
	sum.Write(s.body)
	for _, file := range s.files {
		sum.Write(file.heading)
		sum.Write(file.Data)
	}
	for _, file := range s.sortedSecretFiles() {
		fmt.Fprintf(sum, "%q %o secret", file.Path, file.Perm())
	}
	return hex.EncodeToString(sum.Sum(nil)[:digestBytes])
}
