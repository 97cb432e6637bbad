//go:build acceptance

package terraform

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosca-translate/tosca-translate/acceptance/internal/tofu"
	"github.com/tosca-translate/tosca-translate/backends/terraform"
	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/boot/boottest"
	"github.com/tosca-translate/tosca-translate/ir"
)

// ownAddress is what the stand-in for cloud-init says of the server.
const ownAddress = "192.0.2.7"

type cloudFile struct {
	Path, Encoding, Content string
}

type userData struct {
	Files    []cloudFile `json:"write_files"`
	Commands [][]string  `json:"runcmd"`
}

func cloudConfig(t *testing.T, text string) (config userData) {
	t.Helper()
	document, ok := strings.CutPrefix(text, "#cloud-config\n")
	if err := json.Unmarshal([]byte(document), &config); !ok || err != nil {
		t.Fatalf("%v in the user data:\n%s", err, text)
	}
	return config
}

// runUserData does in a scratch folder what cloud-init would, and returns the last command's result.
func runUserData(t *testing.T, text string) (result boottest.Result) {
	t.Helper()
	host, config := boottest.New(t), cloudConfig(t, text)
	host.StandIn("cloud-init", "echo "+ownAddress)
	for _, file := range config.Files {
		data := []byte(file.Content)
		if file.Encoding == "b64" {
			data = decode(t, file.Content)
		}
		host.Write(file.Path, data)
	}
	for _, command := range config.Commands {
		for i, word := range command {
			if strings.HasPrefix(word, boot.Dir) {
				command[i] = filepath.Join(host.Root, word)
			}
		}
		if result = host.Run(command[0], command[1:]...); result.ExitCode != 0 {
			t.Fatalf("%q exits with %d:\n%s", command, result.ExitCode, result.Stderr)
		}
	}
	return result
}

func decode(t *testing.T, text string) []byte {
	t.Helper()
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTextReachesTheScript(t *testing.T) {
	const late = "it's \"quoted\" `date` $(id) ${HOME} %{x}"
	const want = "LATE=" + late + "\nJOINED=${" + late + "}\n" +
		"TEMPLATES=${var.x} $${y} %{ for } $(HOME) %index% {{ z }}\nLINES=first\nEOF\n  indented\n\n" +
		`WORDS=["on","no","010","1:30","2001-01-01","1e3","~"]` + "\nSCRIPTS=Zoë 東京 e\u0301\n"
	for _, variant := range []string{"terraform-openstack", "terraform-openstack-hcl"} {
		t.Run(variant, func(t *testing.T) {
			t.Parallel()
			w := tofu.New(t)
			w.Load(golden(t, "text", variant))
			w.Init()
			state := w.MockApply()
			result := runUserData(t, state.Get("openstack_compute_instance_v2.host")["user_data"].(string))
			if diff := cmp.Diff(want, result.Stdout); diff != "" {
				t.Errorf("the script prints (-want +got):\n%s", diff)
			}
			if got := state.Outputs["literal"].Value; got != "${not.a.reference} %{ endif }" {
				t.Errorf("the output is %q", got)
			}
		})
	}
}

func TestLargeUserDataIsCompressed(t *testing.T) {
	t.Parallel()
	script := "#!/bin/sh\n" + strings.Repeat("true && ", 3000) + "echo \"$WORD\"\n"
	// Cloud-init's YAML reader would refuse the first of these characters and fold the second.
	word := &ir.Input{Name: "word", Type: &ir.Type{Kind: ir.KindString}, Default: text("a\x7fb\u0085c")}
	d := newDesign(word)
	d.install(d.server("large", nil, d.subnet("net", "10.0.0.0/24")), script, ir.Binding{Name: "WORD", Value: &ir.InputRef{Input: word}})
	w := tofu.New(t)
	w.Load(emit(t, terraform.Backend{}, d.Template))
	w.Init()
	packed := w.MockApply().Get("openstack_compute_instance_v2.large")["user_data"].(string)
	reader, err := gzip.NewReader(bytes.NewReader(decode(t, packed)))
	if err != nil || len(packed) > 65535 {
		t.Fatalf("%d bytes of user data: %v", len(packed), err)
	}
	document, err := io.ReadAll(reader)
	if err != nil || bytes.ContainsAny(document, "\x7f\u0085") {
		t.Fatalf("the document is not plain: %v", err)
	}
	if got := runUserData(t, string(document)).Stdout; got != "a\x7fb\u0085c\n" {
		t.Errorf("the script prints %q", got)
	}
}
