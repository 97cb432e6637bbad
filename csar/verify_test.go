package csar

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

const withManifest = "Entry-Definitions: a.yaml\nETSI-Entry-Manifest: m.mf\n"

func TestDigests(t *testing.T) {
	sum := sha256.Sum256([]byte("disk"))
	good := fmt.Sprintf("Algorithm: SHA-256\nHash: %X\n", sum)
	const (
		bad       = "Algorithm: sha256\nHash: 00\n"
		sections  = "metadata:\n  vnf_product_name: x\n\nnon_mano_artifact_sets:\n  set:\n    Source: docs/x\n\n"
		signature = "\n-----BEGIN CMS-----\nAAAA\n\nAAAA\n-----END CMS-----\n"
	)
	for _, c := range []struct{ meta, manifest, want string }{
		{"\nName: image\n" + good, sections + "Source: image\n" + good + "Source: .hidden\n" + good, ""},
		{"\nName: image\nAlgorithm: SHA-256\nHash: " + base64.StdEncoding.EncodeToString(sum[:]), "", ""},
		{"\nName: image\n" + bad, "", "TOSCA.meta:6:1: error[digest]"},
		{"", "Source: image\n" + bad + "Source: image\n" + good, "m.mf:3:1: error[digest]"},
		{"", "Source: image\nAlgorithm: MD5\nHash: 00\n", `m.mf:2:1: error[csar-meta]: unknown digest algorithm "MD5"`},
		{"", "Source: image\nHash: 00\n", "needs both"},
		{"", "Source: imag\n" + good, `m.mf:1:1: error[csar-meta]: the package has no file "imag"`},
		{"", "Source: https://images.test/a\n" + bad, "note[unchecked]"},
		{"", "Source: image\n" + good + signature, "m.mf:5:1: note[unchecked]: the manifest's signature is unchecked"},
		{"", "Source: image\nSignature: image.sig\n", "note[unchecked]"},
		{"ETSI-Entry-Certificate: image\n", "", "note[unchecked]"},
	} {
		_, diags := files{meta: withManifest + c.meta, "m.mf": c.manifest, "a.yaml": template, "image": "disk", ".hidden": "disk"}.openZip(t)
		if len(diags) != min(len(c.want), 1) || !strings.Contains(filepath.ToSlash(fmt.Sprint(diags)), c.want) {
			t.Errorf("%+v: got %v", c, diags)
		}
	}
}

func TestManifestWithoutMeta(t *testing.T) {
	_, diags := files{"vnf.yaml": template, "vnf.mf": "Source: vnf.yaml\nAlgorithm: SHA-512\nHash: 00\n"}.openZip(t)
	if !strings.Contains(fmt.Sprint(diags), "vnf.mf:3:1: error[digest]") {
		t.Errorf("got %v", diags)
	}
}

func FuzzMeta(f *testing.F) {
	f.Add(withManifest+"Other-Definitions: \"b c.yaml\"\n a.yaml\n\nName: a.yaml\nAlgorithm: SHA-256\nHash: 00\n", "metadata:\n a: b\nSource: x\n-----BEGIN CMS-----\n")
	f.Fuzz(func(t *testing.T, content, manifest string) {
		fsys := files{meta: content, "m.mf": manifest, "a.yaml": template, "b c.yaml": template}.fs()
		source, diags, err := FromFS(fsys, ".", "")
		must(t, err)
		if source == nil {
			if !diags.HasErrors() {
				t.Fatal("neither a source nor an error")
			}
			return
		}
		for _, name := range append(source.Others, source.Entry) {
			_, err := fs.Stat(source.FS, name)
			must(t, err)
		}
	})
}
