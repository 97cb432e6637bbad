package k8s

import (
	"encoding/base64"
	"fmt"
	"path"
	"slices"
	"unicode/utf8"

	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/internal/naming"
	y "github.com/tosca-translate/tosca-translate/internal/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

const (
	// scriptsVolume can be no claim's name, which starts with a node's.
	scriptsVolume = "tosca--scripts"

	// As process 1, the shell reaps the daemons that scripts leave behind, and
	// gets only the signals that it traps.
	trapSignals = "trap 'exit 0' TERM INT\n"
	runBoot     = `sh "${TOSCA_ROOT:-}` + boot.ScriptPath + `" & wait $! || exit` + "\n"
	stayUp      = "while :; do sleep 3600 & wait $!; done\n"

	// checkReady takes ports in hexadecimal. It asks the kernel whether they are
	// listening (state 0A), since a base image may have no tool to dial them.
	checkReady = `[ -e "${TOSCA_ROOT:-}` + boot.DonePath + `" ] || exit 1
for port do
  grep -qs ":$port 0*:0000 0A " /proc/net/tcp /proc/net/tcp6 || exit 1
done
`

	// maxAppliedBytes is the limit on annotations, in one of which a
	// client-side apply keeps a copy of the whole object.
	maxAppliedBytes = 256 << 10
)

// serverContainer stands for the server: it runs the boot script and stays up.
func (e *emitter) serverContainer(w *workload, s *scope) *container {
	c := &container{name: w.name, image: e.baseImage(w, s), command: []string{"sh", "-c", trapSignals + stayUp}}
	if w.script == nil {
		return c
	}
	c.command[2] = trapSignals + runBoot + stayUp
	c.env = e.scriptEnvironment(w.script.Values, s)
	c.mounts = []mount{{volume: scriptsVolume, path: boot.Dir}}
	probe := []string{"sh", "-c", checkReady, "ready"}
	for _, served := range w.endpoints {
		port := fmt.Sprintf("%04X", served.port)
		if served.container == nil && isScripted(served.source.Node) && served.port > 0 && served.protocol == tcp && !slices.Contains(probe, port) {
			probe = append(probe, port)
		}
	}
	c.readiness = y.Pair("exec", y.Pair("command", y.Strings(probe...)))
	return c
}

// isScripted reports whether a script could open the endpoints of a piece of
// software: its own script, or that of the software under it.
func isScripted(node *ir.Node) bool {
	for ; node != nil && node.Host != nil; node = node.Host {
		if len(node.Operations) > 0 {
			return true
		}
	}
	return false
}

// scriptEnvironment leaves a value that was lost empty, so that the script still finds it.
func (e *emitter) scriptEnvironment(values []boot.Value, s *scope) []variable {
	variables := make([]variable, len(values))
	for i, value := range values {
		x := value.Expr
		if value.Secret {
			x = ir.WithOrigin(x, ir.Origin{Pos: x.From().Pos, Secret: true})
		}
		variables[i], _ = e.variable(ir.Binding{Name: value.Name, Value: x}, s)
		variables[i].name = value.Name
	}
	return variables
}

// fileKey names a file in a ConfigMap, whose keys cannot hold a path.
func fileKey(file boot.File) string {
	if file.Source == nil {
		return path.Base(file.Path)
	}
	return naming.Style{Hyphens: true, MaxLength: 100}.Name(file.Path)
}

func scriptsPodVolume(w *workload) *y.Map {
	var items y.List
	for _, file := range w.script.Files {
		items = append(items, y.Flow(y.Pair("key", y.String(fileKey(file))).Add("path", y.String(file.Path))))
	}
	source := y.Pair("name", y.String(w.name)).Add("items", items)
	return y.Pair("name", y.String(scriptsVolume)).Add("configMap", source)
}

func (e *emitter) writeScripts(w *workload) {
	if w.script == nil {
		return
	}
	text, binary, bytes := y.NewMap(), y.NewMap(), 0
	for _, file := range w.script.Files {
		bytes += len(file.Data)
		if utf8.ValidString(file.Data) {
			text.Add(fileKey(file), y.String(file.Data))
		} else {
			binary.Add(fileKey(file), y.String(base64.StdEncoding.EncodeToString([]byte(file.Data))))
		}
	}
	switch {
	case bytes > maxDataBytes:
		e.diags.Errorf(w.pos, codes.Limit, "the files of %q have %d bytes, and a ConfigMap holds 1 MiB; the largest are %s", w.id.Node, bytes, w.script.Largest()).
			WithRemedy("Let a script download large files, or put them in the server's base image.")
	case bytes > maxAppliedBytes*2/3: // quoting and base64 take the rest
		e.diags.Warnf(w.pos, codes.Limit, "the files of %q have %d bytes, which may be too many for a client-side apply", w.id.Node, bytes).
			WithRemedy("Use `kubectl apply --server-side`.")
	}
	e.write(object{w.id, "v1", "ConfigMap", w.name, w.name}, y.NewMap().AddNonEmpty("data", text).AddNonEmpty("binaryData", binary))
}
