package k8s

import (
	"fmt"
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/boot"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

const (
	// As process 1, the shell reaps the daemons that scripts leave behind, and
	// gets only the signals that it traps.
	trapSignals = "trap 'exit 0' TERM INT\n"
	bootScript  = `sh "${TOSCA_ROOT:-}` + boot.ScriptPath + `"`
	runBoot     = "trap '" + bootScript + " stop; exit 0' TERM INT\n" + bootScript + " & wait $! || exit\n"
	stayUp      = "while :; do sleep 3600 & wait $!; done\n"

	// When process 1 ends, the kernel kills all others without notice. So, like an
	// init system, it first asks daemons to end, and lets them write their data.
	// As any other process it would signal strangers. The kubelet reads $$$$ as $$.
	endDaemons = `end() {
  [ $$$$ = 1 ] && kill -TERM -1 || return 0
  n=90
  while [ $n -gt 0 ] && kill -0 -1; do sleep 1; n=$$((n - 1)); done
} 2>/dev/null
trap end EXIT
`

	// checkReady takes ports in hexadecimal. It asks the kernel whether they are
	// listening (state 0A), since a base image may have no tool to dial them.
	checkReady = `[ -e "${TOSCA_ROOT:-}` + boot.DonePath + `" ] || exit 1
for port do
  grep -qs ":$port 0*:0000 0A " /proc/net/tcp /proc/net/tcp6 || exit 1
done
`
)

// serverContainer stands for the server: it runs the boot script and stays up.
func (e *emitter) serverContainer(w *workload, s *scope) *container {
	c := &container{name: w.name, image: e.baseImage(w, s), command: []string{"sh", "-c", trapSignals + stayUp}}
	if w.script == nil {
		return c
	}
	c.command[2] = endDaemons + runBoot + stayUp
	c.env = e.scriptEnvironment(w.script.Values, s)
	c.mounts = []mount{{volume: scriptsVolume, path: boot.Dir}}
	c.readiness = y.Pair("exec", y.Pair("command", y.Strings(append([]string{"sh", "-c", checkReady, "ready"}, listeningPorts(w)...)...))).
		Add("timeoutSeconds", y.Int(probeTimeout))
	return c
}

// hasStopOperation reports whether the boot script has work to do when the Pod ends.
func (w *workload) hasStopOperation() bool {
	return w.script != nil && slices.ContainsFunc(w.nodes, func(node *ir.Node) bool {
		return slices.ContainsFunc(node.Operations, func(operation *ir.Operation) bool { return operation.Name == ir.OpStop })
	})
}

// listeningPorts returns the arguments of [checkReady].
func listeningPorts(w *workload) (ports []string) {
	for _, served := range w.endpoints {
		if served.container != nil || served.port <= 0 || served.protocol != tcp || !isScripted(served.source.Node) {
			continue
		}
		if port := fmt.Sprintf("%04X", served.port); !slices.Contains(ports, port) {
			ports = append(ports, port)
		}
	}
	return ports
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
