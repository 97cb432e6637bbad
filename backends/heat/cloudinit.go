package heat

import (
	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// userData adds to a server's properties what it runs at its first boot.
func (s *scope) userData(server *ir.Server, properties *yamlout.Map, own yamlout.Value, wait *waitCondition) {
	format, data := "RAW", own
	if len(s.tasksOn[server]) > 0 {
		format = "SOFTWARE_CONFIG"
	}
	if plan := s.plans[server]; plan != nil {
		data = s.bootConfig(plan, own, wait)
	} else if text, ok := server.UserData.(*ir.String); ok {
		s.checkUserData(server, len(text.Value), func() string { return "its own user data" })
	}
	properties.Add("user_data_format", yamlout.String(format)).Add("user_data", data)
	if s.isRenewed(server) || s.plans[server] != nil && s.isGuarded(server) {
		properties.Add("user_data_update_policy", yamlout.String("IGNORE"))
	}
}

// bootConfig writes the resources of a server's user data, and returns it.
// Heat writes the cloud-config as YAML after it has resolved the values, so no
// value needs quoting.
func (s *scope) bootConfig(plan *boot.Plan, own yamlout.Value, wait *waitCondition) yamlout.Value {
	server := plan.Server
	config, size, compressed := s.fitted(plan)
	s.checkUserData(server, size, plan.Largest)
	files := make(yamlout.List, 0, len(config.WriteFiles)+1)
	for _, file := range config.WriteFiles {
		switch {
		case file.Source != nil:
			files = append(files, s.artifact(file).entry)
			s.doc.expect(file.Content)
		case file.Value != nil:
			files = append(files, cloudFile(file.Path, file.Permissions, "", s.bootValue(server, *file.Value)))
		case compressed && file.Path == boot.ScriptPath:
			files = append(files, cloudFile(file.Path, file.Permissions, "gz+b64", s.doc.content(file.Content)))
		default:
			files = append(files, cloudFile(file.Path, file.Permissions, encodingOf(file), s.doc.content(file.Content)))
		}
	}
	if wait != nil {
		signal := joined(getAttr(wait.handle.name, "curl_cli"), yamlout.String(` --retry 5 --data-binary "$1"`+"\n"))
		files = append(files, cloudFile(boot.SignalPath, "0600", "", signal))
	}
	document := yamlout.Pair("write_files", files).Add("runcmd", yamlout.List{yamlout.Flow(yamlout.Strings(config.RunCmd...))})
	ours := getResource(s.addFor(server, "cloud_config", "OS::Heat::CloudConfig", yamlout.Pair("cloud_config", document)).name)
	if own == nil {
		return ours
	}
	document.Add("merge_how", yamlout.String(boot.MergeHow))
	parts := yamlout.List{yamlout.Pair("config", own), yamlout.Pair("config", ours)}
	return getResource(s.addFor(server, "user_data", "OS::Heat::MultipartMime", yamlout.Pair("parts", parts)).name)
}

func cloudFile(path, permissions, encoding string, content yamlout.Value) *yamlout.Map {
	return yamlout.NewMap().
		Add("path", yamlout.String(path)).
		Add("permissions", yamlout.String(permissions)).
		AddNonEmpty("encoding", yamlout.String(encoding)).
		Add("content", content)
}

func encodingOf(file *boot.CloudFile) string {
	if file.Base64 {
		return "b64"
	}
	return ""
}

// artifact is a file's entry in a cloud-config, which all servers that have the file share.
type artifact struct {
	entry *yamlout.Map
	// size is its part of [source.userDataSize].
	size int
}

func (src *source) artifact(file *boot.CloudFile) artifact {
	found, ok := src.artifacts[file.Source]
	if !ok {
		found = artifact{cloudFile(file.Path, file.Permissions, encodingOf(file), yamlout.String(file.Content.Body)), src.entrySize(file)}
		src.artifacts[file.Source] = found
	}
	return found
}

// bootValue leaves out a value that only the finished server could tell.
func (s *scope) bootValue(server *ir.Server, value boot.Value) yamlout.Value {
	own := ownAttribute(server, value.Expr)
	if own == nil {
		return s.text(value.Expr)
	}
	s.diags.Lossf(own.Pos.Or(server.Pos), codes.UnavailableValue, "the boot script of %q is written before the server has its %s", server.ID.Node, own.Name).
		WithRemedy("Read it from the metadata service in the script, or use `--software deployment`.")
	return yamlout.String("")
}

// ownAttribute returns a part of e that only the finished server could tell, or nil.
func ownAttribute(server *ir.Server, e ir.Expr) (own *ir.Attribute) {
	for a := range ir.PartsOf[*ir.Attribute](e) {
		if a.Resource == ir.Resource(server) && knownAttribute(server, a.Name) == nil {
			own = a
		}
	}
	return own
}
