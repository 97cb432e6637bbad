package k8s

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
)

// Pods restart only when their template changes, so the template carries a
// fingerprint of the files and secrets that they read.
//
// Whatever follows from a password alone lets a guess be tested, so the
// fingerprint of secrets is written only beside them. In the cluster, those who
// may read Pods see it too: it makes each guess slow, and is so short that many
// passwords share it. A site's rollout key rules guessing out.
const (
	pbkdf2Rounds     = 100_000
	secretPrintBytes = 3
	filesPrintBytes  = 8
	maxDerivedKeys   = 32
)

// keyDeriver derives a slow key from each secret, once.
type keyDeriver struct {
	salt string
	// hashes has the hash of each secret under its key, or nil until that is needed.
	hashes map[string][]byte
	// common is the key of all secrets, where there are too many to derive one for each.
	common []byte
}

func newKeyDeriver(workloads []*workload, rolloutKey string) *keyDeriver {
	s := &keyDeriver{salt: manager + " rollout " + rolloutKey, hashes: map[string][]byte{}}
	for _, w := range workloads {
		for _, p := range w.pods {
			for _, entry := range p.secrets() {
				s.hashes[entry.value] = nil
			}
		}
	}
	if len(s.hashes) > maxDerivedKeys {
		s.common = s.deriveKey(fmt.Sprintf("%q", slices.Sorted(maps.Keys(s.hashes))))
	}
	return s
}

func (s *keyDeriver) deriveKey(secret string) []byte {
	// Key fails only for a length or hash that is not allowed, and these are.
	key, _ := pbkdf2.Key(sha256.New, secret, []byte(s.salt), pbkdf2Rounds, sha256.Size)
	return key
}

func (s *keyDeriver) hashOf(secret string) []byte {
	if s.hashes[secret] == nil {
		key := s.common
		if key == nil {
			key = s.deriveKey(secret)
		}
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte(secret))
		s.hashes[secret] = mac.Sum(nil)
	}
	return s.hashes[secret]
}

func (s *keyDeriver) fingerprint(secrets []entry) string {
	// Every Pod with a given secret has the same fingerprint for it, so that
	// more Pods give an attacker no more hashes to test guesses against.
	var sum [secretPrintBytes]byte
	for i, secret := range secrets {
		part := s.hashOf(secret.value)
		for j := range sum {
			sum[j] += part[j] * byte(2*i+1)
		}
	}
	return hex.EncodeToString(sum[:])
}

// templateFingerprint returns what a Pod template says of its secrets. Where
// these are in a file of their own, kustomize copies the fingerprint from there.
func (s *stream) templateFingerprint(kind, name, fingerprint string) y.String {
	if s.inlineSecrets || fingerprint == "" {
		return y.String(fingerprint)
	}
	s.rolled = append(s.rolled, object{kind: kind, name: name})
	return "set-by-kustomize"
}

// replacements are the kustomization's rules that copy the fingerprints, sorted by name.
func (s *stream) replacements() y.List {
	const field = "metadata.annotations." + secretsAnnotation
	slices.SortFunc(s.rolled, func(a, b object) int { return strings.Compare(a.name, b.name) })
	var rules y.List
	for _, o := range s.rolled {
		source := y.Pair("kind", y.String("Secret")).Add("name", y.String(o.name)).Add("fieldPath", y.String(field))
		target := y.Pair("select", y.Flow(y.Pair("kind", y.String(o.kind)).Add("name", y.String(o.name))))
		if o.kind == vmKind || o.kind == poolKind {
			path, options := uuidTarget(o.kind)
			target.Add("fieldPaths", y.Flow(y.Strings(path))).Add("options", options)
		} else {
			target.Add("fieldPaths", y.Flow(y.Strings("spec.template."+field)))
		}
		rules = append(rules, y.Pair("source", y.Flow(source)).Add("targets", y.List{target}))
	}
	return rules
}

// filesFingerprint leaves out our runtime, a change to which must roll no Pod.
func filesFingerprint(sets []fileSet) string {
	if len(sets) == 0 {
		return ""
	}
	hash := sha256.New()
	for _, set := range sets {
		// A hash never fails.
		if set.digest != "" {
			_, _ = fmt.Fprintf(hash, "%q", set.digest)
			continue
		}
		for _, file := range set.files {
			_, _ = fmt.Fprintf(hash, "%q %d %s", file.Path, len(file.Data), file.Data)
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:filesPrintBytes])
}
