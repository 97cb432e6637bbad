package terraform_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/backends/terraform"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

var aws = terraform.Backend{Provider: terraform.AWS}

func text(value string) ir.Expr { return &ir.String{Value: value} }

func gibs(n float64) ir.Expr {
	return &ir.Quantity{Text: "some GiB", Magnitude: n * (1 << 30), Dimension: ir.Size}
}

func meta(name string) ir.Meta { return ir.Meta{ID: ir.ID{Node: name}, Node: &ir.Node{Name: name}} }

// oneServer returns a template with a server "vm" on a network "net".
func oneServer() (*ir.Template, *ir.Server) {
	network, server := &ir.Network{Meta: meta("net")}, &ir.Server{Meta: meta("vm")}
	subnet := &ir.Subnet{Meta: meta("range"), Network: network, CIDR: text("10.0.0.0/24")}
	port := &ir.Port{Meta: meta("nic"), Network: network, Subnet: subnet, Server: server}
	network.Subnets, server.Ports, server.Node.Server = []*ir.Subnet{subnet}, []*ir.Port{port}, server
	return &ir.Template{Nodes: []*ir.Node{server.Node}, Resources: []ir.Resource{network, subnet, port, server}}, server
}

func run(server *ir.Server, script []byte, inputs ...ir.Binding) {
	server.Node.Operations = []*ir.Operation{{
		Name: ir.OpCreate, Node: server.Node, Server: server, Runner: ir.Shell, Script: &ir.File{Path: "install.sh", Data: script}, Inputs: inputs,
	}}
}

// translation is a module in JSON, and what was said about it.
type translation struct {
	module any
	diags  diag.List
}

func translate(t *testing.T, backend terraform.Backend, template *ir.Template, site string) translation {
	t.Helper()
	var options backends.Options
	if site != "" {
		options.Site = &diag.File{Name: "site.yaml", Text: []byte(site)}
	}
	result, diags := backend.Emit(template, options)
	out := translation{diags: diags}
	if result != nil {
		if err := json.Unmarshal(result.Files[0].Data, &out.module); err != nil {
			t.Fatal(err)
		}
	}
	return out
}

// at follows a path such as "variable.size.type", and returns nil where it leads nowhere.
func (tr translation) at(path string) any {
	value := tr.module
	for key := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

func (tr translation) want(t *testing.T, path string, want any) {
	t.Helper()
	if diff := cmp.Diff(want, tr.at(path)); diff != "" {
		t.Errorf("%s (-want +got):\n%s%v", path, diff, tr.diags)
	}
}

func (tr translation) says(t *testing.T, severity diag.Severity, code diag.Code, words string) {
	t.Helper()
	if !slices.ContainsFunc(tr.diags, func(d *diag.Diagnostic) bool {
		return d.Severity == severity && d.Code == code && strings.Contains(d.Message, words)
	}) {
		t.Errorf("no %s[%s] with %q among %v", severity, code, words, tr.diags)
	}
}

func TestGivenSecretIsOnlyInItsOwnFile(t *testing.T) {
	template, server := oneServer()
	password := &ir.Input{Name: "password", Type: &ir.Type{Kind: ir.KindString}, Sensitive: true, Default: text("stand-in"), Given: text("hunter2")}
	template.Inputs = []*ir.Input{password}
	template.Outputs = []*ir.Output{{Name: "login", Value: &ir.InputRef{Input: password}}}
	run(server, []byte("true\n"), ir.Binding{Name: "PASSWORD", Value: &ir.InputRef{Input: password}})
	for _, syntax := range []terraform.Syntax{terraform.JSON, terraform.HCL} {
		for _, single := range []bool{false, true} {
			result, diags := terraform.Backend{Syntax: syntax}.Emit(template, backends.Options{SingleDocument: single})
			for _, file := range result.Files {
				if bytes.Contains(file.Data, []byte("hunter2")) != file.Secret || bytes.Contains(file.Data, []byte("stand-in")) {
					t.Errorf("%s, marked secret=%v, holds:\n%s", file.Path, file.Secret, file.Data)
				}
			}
			withheld := len(diags) == 1 && diags[0].Code == codes.TerraformSecretWithheld
			if last := result.Files[len(result.Files)-1]; last.Secret == single || withheld != single || single && len(result.Files) != 1 {
				t.Errorf("%s, single=%v: %d files, the last is %s; %v", syntax, single, len(result.Files), last.Path, diags)
			}
		}
	}
	translate(t, aws, template, "").want(t, "output.login.sensitive", true)
}

func TestInputIsSensitiveOnlyOnTheServerThatHasItAsASecret(t *testing.T) {
	template, first := oneServer()
	second := &ir.Server{Meta: meta("other"), Ports: first.Ports}
	second.Node.Server = second
	token := &ir.Input{Name: "token", Type: &ir.Type{Kind: ir.KindString}, Required: true}
	template.Inputs, template.Nodes = []*ir.Input{token}, append(template.Nodes, second.Node)
	template.Resources = append(template.Resources, second)
	run(first, []byte("true\n"), ir.Binding{Name: "TOKEN", Value: &ir.InputRef{Input: token}})
	run(second, []byte("true\n"), ir.Binding{Name: "TOKEN", Value: &ir.InputRef{Origin: ir.Origin{Secret: true}, Input: token}})
	out := translate(t, terraform.Backend{}, template, "")
	for local, want := range map[string]string{"vm__files": "${base64encode(var.token)}", "other__files": "${sensitive(base64encode(var.token))}"} {
		files := out.at("locals." + local).([]any)
		translation{module: files[len(files)-1]}.want(t, "content", want)
	}
}

func TestVariablesGiveWay(t *testing.T) {
	template, _ := oneServer()
	for _, name := range []string{"count", "vm_flavor", "key_pair"} {
		template.Inputs = append(template.Inputs, &ir.Input{Name: name, Type: &ir.Type{Kind: ir.KindInt}})
	}
	out := translate(t, terraform.Backend{}, template, "")
	out.want(t, "variable.count", nil)
	out.want(t, "variable.vm_flavor.type", "number")
	out.want(t, "resource.openstack_compute_instance_v2.vm.flavor_name", "${var.vm__flavor}")
	out.want(t, "resource.openstack_compute_instance_v2.vm.key_pair", "${var.stack__key_pair}")
}

func TestVariableThatGivesWayIsDeclaredOnce(t *testing.T) {
	template, first := oneServer()
	template.Inputs = []*ir.Input{{Name: "key_pair", Type: &ir.Type{Kind: ir.KindInt}}}
	template.Resources = append(template.Resources, &ir.Server{Meta: meta("other"), Ports: first.Ports})
	result, _ := terraform.Backend{}.Emit(template, backends.Options{})
	if n := bytes.Count(result.Files[0].Data, []byte(`"stack__key_pair": {`)); n != 1 {
		t.Errorf("two servers declare the key pair's variable %d times", n)
	}
}

func TestOpenStackTellsIDsFromNames(t *testing.T) {
	const id = "6f1c1d0e-5c3a-4b7e-9a51-0d2f8e7b6a49"
	template, server := oneServer()
	server.Flavor = text("m1.small")
	out := translate(t, terraform.Backend{}, template, "openstack: {images: [{name: "+id+"}]}")
	out.want(t, "resource.openstack_compute_instance_v2.vm.image_id", id)
	out.want(t, "resource.openstack_compute_instance_v2.vm.flavor_name", "m1.small")
}

func TestTypesThatTerraformWouldDistortAreAny(t *testing.T) {
	number := &ir.Type{Kind: ir.KindInt}
	object := func(field string) *ir.Type {
		return &ir.Type{Kind: ir.KindObject, Fields: []ir.Field{{Name: field, Type: number}}}
	}
	for want, types := range map[string][]*ir.Type{
		"map(list(object({ n = optional(number) })))": {{Kind: ir.KindMap, Elem: &ir.Type{Kind: ir.KindList, Elem: object("n")}}},
		"any": {{Kind: ir.KindList, Elem: &ir.Type{Kind: ir.KindAny}}, object("two words"), object("for"), {Kind: ir.KindRange}},
	} {
		for _, typ := range types {
			translate(t, aws, &ir.Template{Inputs: []*ir.Input{{Name: "v", Type: typ}}}, "").want(t, "variable.v.type", want)
		}
	}
}

func TestAlteredTextIsReported(t *testing.T) {
	decomposed := text("e\u0301")
	template, server := oneServer()
	run(server, []byte("echo e\u0301\n"), ir.Binding{Name: "PLAIN", Value: decomposed})
	if out := translate(t, aws, template, ""); len(out.diags) > 0 {
		t.Errorf("text that goes straight to a script gives %v", out.diags)
	}
	template.Inputs = []*ir.Input{{Name: "v", Type: &ir.Type{Kind: ir.KindString}, Default: decomposed}}
	translate(t, aws, template, "").says(t, diag.Warning, codes.TerraformAltered, "NFC")
}

func TestUncheckedConstraintIsReported(t *testing.T) {
	atLeast := ir.Constraint{Rule: ir.RuleGreaterOrEqual, Args: []ir.Expr{&ir.String{Value: "1.10", Format: ir.KindVersion}}}
	input := &ir.Input{Name: "release", Type: &ir.Type{Kind: ir.KindVersion, Constraints: []ir.Constraint{atLeast}}}
	out := translate(t, aws, &ir.Template{Inputs: []*ir.Input{input}}, "")
	out.says(t, diag.Warning, codes.TerraformUnchecked, "release must be at least")
	out.want(t, "variable.release.validation", nil)
}

func TestUserDataLimit(t *testing.T) {
	template, server := oneServer()
	run(server, bytes.Repeat([]byte("echo hello\n"), 2000))
	out := translate(t, aws, template, "")
	if packed, _ := out.at("resource.aws_instance.vm.user_data_base64").(string); !strings.HasPrefix(packed, "${base64gzip(") {
		t.Errorf("22 kB of script are sent as %q", packed)
	}
	noise := make([]byte, 20000)
	if _, err := rand.NewChaCha8([32]byte{}).Read(noise); err != nil {
		t.Fatal(err)
	}
	run(server, noise)
	translate(t, aws, template, "").says(t, diag.Error, codes.TerraformUserData, "install.sh (20000 bytes)")
	if out := translate(t, terraform.Backend{}, template, ""); len(out.diags) > 0 {
		t.Errorf("OpenStack takes more, but: %v", out.diags)
	}
}

func TestServersThatNeedEachOthersID(t *testing.T) {
	template, first := oneServer()
	second := &ir.Server{Meta: meta("other"), Ports: first.Ports}
	template.Resources = append(template.Resources, second)
	first.UserData = &ir.Attribute{Resource: second, Name: ir.AttrID}
	second.UserData = &ir.Attribute{Resource: first, Name: ir.AttrID}
	translate(t, aws, template, "").says(t, diag.Error, codes.Cycle, "aws_instance.vm -> aws_instance.other -> aws_instance.vm")
	second.UserData = &ir.Attribute{Resource: second, Name: ir.AttrID}
	translate(t, aws, template, "").says(t, diag.Error, codes.UnavailableValue, `the id of server "other"`)
}

func TestDependsOnOnlyWhereNothingImpliesIt(t *testing.T) {
	template, server := oneServer()
	bucket := &ir.Bucket{Meta: meta("store")}
	server.DependsOn = []ir.Resource{server.Ports[0], server.Ports[0].Network, bucket, bucket}
	template.Resources = append(template.Resources, bucket)
	translate(t, aws, template, "").want(t, "resource.aws_instance.vm.depends_on", []any{"aws_s3_bucket.store"})
}

func TestNativeResourceCannotRunCommands(t *testing.T) {
	properties := &ir.Map{Entries: []ir.Binding{{Name: "provisioner", Value: &ir.Map{}}}}
	template := &ir.Template{Resources: []ir.Resource{
		&ir.Native{Meta: meta("a"), Type: "aws_sqs_queue", Properties: properties}, &ir.Native{Meta: meta("b"), Type: `x" "y`},
	}}
	out := translate(t, aws, template, "")
	out.says(t, diag.Error, codes.SiteValue, `"provisioner" cannot be an argument`)
	out.says(t, diag.Error, codes.SiteValue, "not a Terraform resource type")
}

func TestUnknownOptionsAreAnError(t *testing.T) {
	for _, backend := range []terraform.Backend{{Provider: "azure"}, {Syntax: "yaml"}} {
		translate(t, backend, &ir.Template{}, "").says(t, diag.Error, codes.Unsupported, "no Terraform backend")
	}
}
