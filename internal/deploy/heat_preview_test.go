package deploy

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestWhatAnUpdateMayChange(t *testing.T) {
	const template = `{"parameters": {
		"flavor": {"type": "string"}, "size": {"type": "number", "default": 1}, "on": {"type": "boolean", "default": true},
		"password": {"type": "string", "hidden": true}
	}, "resources": {
		"net": {"type": "N", "properties": {"name": {"get_param": "OS::stack_name"}, "up": {"get_param": "on"}}},
		"subnet": {"type": "S", "properties": {"network": {"get_resource": "net"}}},
		"volume": {"type": "V", "properties": {"size": {"get_param": "size"}}},
		"attachment": {"type": "A", "properties": {"of": [{"get_attr": ["volume", "id"]}]}},
		"server": {"type": "C", "properties": {"flavor": {"get_param": "flavor"}}},
		"config": {"type": "F", "properties": {"text": {"get_param": "password"}}},
		"group": {"type": "G", "properties": {"resource_def": {"type": "group.yaml"}}}
	}}`
	for _, test := range []struct{ name, before, after, flavor, want string }{
		{"nothing", "", "", "small", "config group"},
		{"a setting", "", "", "Small", "server config group"},
		{"an input", `"default": 1`, `"default": 2`, "small", "volume attachment config group"},
		{"a definition", `"type": "N"`, `"type": "M"`, "small", "net subnet config group"},
	} {
		c := comparison{
			values:   map[string]any{"flavor": "small", "size": "1", "on": "True", "password": "******"},
			settings: map[string]string{"flavor": test.flavor}, verdicts: map[string]bool{},
		}
		if json.Unmarshal([]byte(template), &c.deployed) != nil || json.Unmarshal([]byte(strings.Replace(template, test.before, test.after, 1)), &c.next) != nil {
			t.Fatal("the template is not JSON")
		}
		var changing []string
		for _, name := range strings.Fields("net subnet volume attachment server config group") {
			if c.mayChange(name) {
				changing = append(changing, name)
			}
		}
		if got := strings.Join(changing, " "); got != test.want {
			t.Errorf("after a change to %s: got %q, want %q", test.name, got, test.want)
		}
	}
}
