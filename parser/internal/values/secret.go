package values

import (
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
)

// IsSecret reports whether a definition's values must not be shown: by its
// metadata, its credential type or its name.
func IsSecret(definition *model.Property) bool {
	if definition.Sensitive != nil {
		return *definition.Sensitive
	}
	for schema, depth := definition.Schema, 0; schema != nil && depth < maxTypeDepth; schema, depth = schema.Entry, depth+1 {
		if schema.Kind == ir.KindBool {
			return false
		}
		if schema.Type.Is("tosca.datatypes.Credential") {
			return true
		}
	}
	return isSecretName(definition.Name)
}

// isSecretName goes by the words of a name. One that ends in a word such as
// "type" or "url" is about a secret, and is none.
func isSecretName(name string) bool {
	name = strings.ToLower(name)
	contains := func(word string) bool { return strings.Contains(name, word) }
	secret := []string{"passw", "pwd", "passphrase", "secret", "token", "private_key", "private-key", "privatekey"}
	if !slices.ContainsFunc(secret, contains) || contains("tokeniz") || contains("secretar") {
		return false
	}
	last := name[strings.LastIndexAny(name, "_-.")+1:]
	return !slices.Contains([]string{"type", "name", "length", "path", "file", "url", "ttl", "timeout", "policy"}, last)
}
