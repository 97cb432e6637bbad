package heat

import (
	"encoding/base64"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

// The defaults of Nova and Heat.
const (
	// maxUserData is counted after base64.
	maxUserData  = 65535
	maxTemplate  = 512 << 10
	maxRequest   = 1 << 20
	maxResources = 1000
	// maxNameLength leaves room below the 255 bytes of Heat's database and of a file's name.
	maxNameLength = 200
)

// checkUserData reports a size that Nova refuses. No cloud can raise its limit.
func (e *emitter) checkUserData(server *ir.Server, size int, largest func() string) {
	if encoded := base64.StdEncoding.EncodedLen(size); encoded > maxUserData {
		e.diags.Errorf(server.Pos, codes.HeatLimit, "the user data of %q is about %d bytes in base64, and Nova takes %d; largest: %s",
			server.ID.Node, encoded, maxUserData, largest()).
			WithRemedy("Have a script download large files, or use `--software deployment`.")
	}
}

// userDataSize estimates the bytes that Heat makes of a cloud-config, erring
// upward. Values count as what they are now, and open ones as short.
func (src *source) userDataSize(config boot.CloudConfig) int {
	// The frame has room for the command that signals a wait condition.
	const frame, mimeFrame = 800, 600
	size := frame
	if config.UserData != nil {
		own, _ := ir.Text(valueNow(config.UserData))
		if utf8.RuneCountInString(own) < len(own) { // MIME has such text in lines of base64.
			size += len(own) * 2 / 5
		}
		size += mimeFrame + len(own)
	}
	for _, file := range config.WriteFiles {
		if file.Source != nil {
			size += src.artifact(file).size
		} else {
			size += src.entrySize(file)
		}
	}
	return size
}

func (src *source) entrySize(file *boot.CloudFile) int {
	const frame, openValue = 70, 64
	size := frame + quotedSize(file.Path)
	switch {
	case file.Value != nil:
		text, _ := ir.Text(valueNow(file.Value.Expr))
		return size + max(openValue, quotedSize(text))
	case len(file.Content.Runtime) > 0: // The runtime has indented lines.
		return size + folded(src.doubleQuoted.Size(file.Content))
	}
	return size + quotedSize(file.Content.Body)
}

// quotedSize bounds the size of text in Heat's YAML, which has no block text:
// it is quoted, with all but ASCII escaped, and folded at 80 columns.
func quotedSize(text string) int {
	const indent = 4
	isEscaped := func(r rune) bool { return r != '\n' && (r < ' ' || r > '~') }
	if strings.Contains(text, " \n") || strings.Contains(text, "\n ") || strings.ContainsFunc(text, isEscaped) {
		return folded(doubleQuotedSize(text))
	}
	return folded(len(text) + strings.Count(text, "\n")*(1+indent) + strings.Count(text, "'"))
}

func folded(size int) int {
	const foldEvery, foldBytes = 76, 6
	return size + size/foldEvery*foldBytes
}

func doubleQuotedSize(text string) int {
	size := len(text)
	for _, r := range text {
		switch {
		case r == '\n' || r == '\t' || r == '"' || r == '\\':
			size++
		case r < ' ' || r > '~':
			size += escapedSize(r) - utf8.RuneLen(r)
		}
	}
	return size
}

func escapedSize(r rune) int {
	switch {
	case r <= math.MaxUint8:
		return len(`\xFF`)
	case r <= math.MaxUint16:
		return len(`\uFFFF`)
	}
	return len(`\U0010FFFF`)
}

// checkSize warns of the limits that an operator can raise.
func (e *emitter) checkSize(files []backends.File) {
	over := func(what string, size, limit int, setting string) {
		if size > limit {
			e.diags.Warnf(e.Pos, codes.HeatLimit, "%s is %d, and by default Heat takes %d", what, size, limit).
				WithRemedy("Split the application, or have the cloud's operator raise %s.", setting)
		}
	}
	request := 0
	for _, file := range files {
		over("the number of bytes in "+file.Path, len(file.Data), maxTemplate, "max_template_size")
		request += len(file.Data)
	}
	over("the number of bytes in the request", request, maxRequest, "max_json_body_size")
	over("the number of resources", e.root.countResources(), maxResources, "max_resources_per_stack")
}

// countResources counts those of s and its nested stacks, at the size that groups have at first.
func (s *scope) countResources() int {
	total := len(s.doc.resources)
	if s.unrolled != "" {
		return total
	}
	for group, members := range s.inner {
		if count, ok := valueNow(group.Count).(*ir.Int); ok {
			total += int(min(count.Value, math.MaxInt32)) * (1 + members[0].countResources())
		}
		total = min(total, math.MaxInt32)
	}
	return total
}
