// Package digest checks the checksums that manifests and artifacts state.
package digest

import (
	"bytes"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"hash"
	"strings"
)

// Name returns the one spelling of an algorithm's name that [New] takes.
func Name(algorithm string) string {
	return strings.NewReplacer("-", "", "_", "", `"`, "").Replace(strings.ToUpper(algorithm))
}

// New returns nil for an algorithm outside the SHA-2 family.
func New(kind string) hash.Hash {
	switch kind {
	case "SHA224":
		return sha256.New224()
	case "SHA256":
		return sha256.New()
	case "SHA384":
		return sha512.New384()
	case "SHA512":
		return sha512.New()
	}
	return nil
}

// Spells reports whether text is sum in hexadecimal, or in base64 as TOSCA.meta writes binary values.
func Spells(text string, sum []byte) bool {
	text = strings.ReplaceAll(text, " ", "")
	decoded, err := hex.DecodeString(text)
	return err == nil && bytes.Equal(decoded, sum) || text == base64.StdEncoding.EncodeToString(sum)
}
