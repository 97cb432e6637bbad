package boot

import (
	"encoding/base64"
	"io/fs"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tosca-translate/tosca-translate/ir"
)

// MergeHow makes cloud-init append our lists to those of an earlier
// cloud-config, which it would otherwise replace.
const MergeHow = "list(append)+dict(no_replace,recurse_list)+str()"

// CloudConfig is a plan as a "#cloud-config" document.
type CloudConfig struct {
	// WriteFiles are the entries of "write_files". Those of artifacts are shared between servers.
	WriteFiles []*CloudFile
	// RunCmd is the one entry of "runcmd", a command and its arguments.
	RunCmd []string
	// UserData is the source's own, or nil. With it, the server's user data has
	// two parts (MIME multipart, or "#cloud-config-archive"): UserData, whose
	// type cloud-init tells from its first line, and then this document with
	// [MergeHow] as its "merge_how".
	UserData ir.Expr
}

// CloudFile is an entry of "write_files".
type CloudFile struct {
	// Path is absolute. Permissions is octal text, such as "0644".
	Path, Permissions string
	// Content is the entry's content, unless Value is set. It is text that
	// YAML, JSON and Terraform all leave unaltered, or else in base64.
	Content Text
	// Base64 asks for "encoding: b64".
	Base64 bool
	// Source is set for an artifact.
	Source *ir.File
	// Value, if set, is the content. It must arrive as a string.
	Value *Value
}

// CloudConfig lays the plan out for cloud-init.
func (p *Plan) CloudConfig() CloudConfig {
	config := CloudConfig{RunCmd: []string{"sh", ScriptPath}, UserData: p.Server.UserData}
	config.WriteFiles = append(make([]*CloudFile, 0, 1+len(p.Files)+len(p.Values)), cloudFile(ScriptPath, 0o644, p.Script, nil))
	for _, file := range p.Files {
		config.WriteFiles = append(config.WriteFiles, file.cloud)
	}
	for i, value := range p.Values {
		config.WriteFiles = append(config.WriteFiles, &CloudFile{Path: value.Path(), Permissions: "0600", Value: &p.Values[i]})
	}
	return config
}

func cloudFile(path string, mode fs.FileMode, content Text, source *ir.File) *CloudFile {
	file := &CloudFile{Path: path, Permissions: octal(mode), Content: content, Source: source}
	if !isPlainText(content.Body) {
		file.Content, file.Base64 = Text{Body: base64.StdEncoding.EncodeToString([]byte(content.String()))}, true
	}
	return file
}

func octal(mode fs.FileMode) string { return "0" + strconv.FormatUint(uint64(mode.Perm()), 8) }

// isPlainText excludes what some carrier alters: Terraform normalises to NFC,
// and YAML 1.1 refuses control characters and reads no surrogate pairs.
func isPlainText(data string) bool {
	// Most scripts are ASCII throughout, and need none of the slower tests.
	return isPlainASCII(data) || utf8.ValidString(data) && norm.NFC.IsNormalString(data) && !strings.ContainsFunc(data, func(r rune) bool {
		return r != '\n' && r != '\t' && (!unicode.IsPrint(r) || r > 0xffff)
	})
}

func isPlainASCII(data string) bool {
	for i := range len(data) {
		if c := data[i]; (c < ' ' || c > '~') && c != '\n' && c != '\t' {
			return false
		}
	}
	return true
}
