package heat

import (
	"encoding/base64"
	"math"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

// The defaults of Nova and Heat.
const (
	// maxUserData is counted after base64.
	maxUserData  = 65535
	maxTemplate  = 512 << 10
	maxRequest   = 1 << 20
	maxResources = 1000
)

// checkUserData reports a size that Nova refuses. No cloud can raise its limit.
func (e *emitter) checkUserData(server *ir.Server, size int, largest string) {
	if encoded := base64.StdEncoding.EncodedLen(size); encoded > maxUserData {
		e.diags.Errorf(server.Pos, codes.HeatLimit, "the user data of %q is about %d bytes in base64, and Nova takes %d; largest: %s",
			server.ID.Node, encoded, maxUserData, largest).
			WithRemedy("Have a script download large files, or use `--software deployment`.")
	}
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
