package k8s

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/ground/lazy"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/site"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

const (
	// ordinalVariable holds the number of a StatefulSet's Pod.
	ordinalVariable = "TOSCA_POD_INDEX"
	// argumentVariable starts the names that carry secrets to a command line.
	argumentVariable = "TOSCA_ARGUMENT_"
	// maxVariableBytes is Linux's limit on one entry of the environment.
	maxVariableBytes = 128 << 10
)

// variableName is the rule that every supported Kubernetes version accepts,
// kept short enough to be part of a Secret's key.
var variableName = lazy.Regexp(`^[-_a-zA-Z][-._a-zA-Z0-9]{0,179}$`)

// variable is one entry of a container's environment.
type variable struct {
	name string
	// value is written for the kubelet to expand, unless it is secret: what
	// comes from a Secret is taken as it is.
	value  string
	secret bool
	// existing is set for a value in a Secret that the site has. needs are such variables, which value refers to.
	existing *site.SecretKey
	needs    []variable
}

// escape keeps the kubelet from reading "$(NAME)" and "$$" in a text. It also
// doubles a dollar sign at the end, where a reference may follow, and before a
// character outside ASCII, whose first byte the kubelet would encode twice.
func escape(text string) string {
	if isOpen(text) {
		return marked(include("escape", operandOf(text)))
	}
	var escaped strings.Builder
	for {
		before, after, found := strings.Cut(text, "$")
		if !found {
			return escaped.String() + text
		}
		escaped.WriteString(before + "$")
		if after == "" || after[0] == '$' || after[0] == '(' || after[0] >= utf8.RuneSelf {
			escaped.WriteByte('$')
		}
		text = after
	}
}

func (e *emitter) environment(bindings []ir.Binding, s *scope) []variable {
	variables := make([]variable, 0, len(bindings))
	for _, binding := range boot.SortedBindings(bindings) {
		binding.Value = e.balancedAsText(binding.Value, s)
		if !variableName().MatchString(binding.Name) || binding.Name == ordinalVariable {
			e.diags.Lossf(binding.Value.From().Pos.Or(e.template.Pos), codes.ManifestValue, "%q cannot be the name of an environment variable", binding.Name).
				WithRemedy("Use letters, digits and underscores, and no digit first.")
		} else if v, ok := e.variable(binding, s); ok {
			variables = append(variables, v)
		}
	}
	return variables
}

func (e *emitter) variable(binding ir.Binding, s *scope) (variable, bool) {
	if e.readsExistingSecret(binding.Value) {
		return e.fromExistingSecret(binding, s)
	}
	e.reportSpelledHosts(binding)
	value := boot.SortedKeys(e.open(binding.Value, s))
	if value == nil {
		return variable{}, false
	}
	v := variable{name: binding.Name, secret: ir.IsSecret(value)}
	text, known := e.textOf(value)
	switch {
	case strings.ContainsRune(text, 0) || len(v.name)+len(text)+2 > maxVariableBytes:
		e.diags.Lossf(binding.Value.From().Pos.Or(e.template.Pos), codes.ManifestValue, "this value has a NUL character or is over 128 KiB, so no environment can hold it").
			WithRemedy("Pass it as a file artifact.").HideSource = v.secret
		return v, false
	case known && v.secret:
		v.value = text
	case known:
		v.value = escape(text)
	case s.position != nil:
		e.unknown(binding.Value, s, "the Pods of an autoscaler have no index to compute this value from")
		return v, false
	default:
		// The kubelet can put a StatefulSet's ordinal into a plain text, and no more.
		v.value, known = e.withOrdinal(value)
		if known && !v.secret && s.group != nil && s.group.Parent == nil {
			s.usesOrdinal = true
		} else {
			s.differs = true
		}
	}
	return v, true
}

// withOrdinal writes a text of the instance's index and parts that all instances share.
func (e *emitter) withOrdinal(x ir.Expr) (string, bool) {
	var written, run strings.Builder
	ok := true
	ir.Walk(x, func(part ir.Expr) bool {
		if call, isCall := part.(*ir.Call); isCall && call.Func == ir.Concat {
			return true
		}
		if _, isIndex := part.(*ir.Index); isIndex {
			written.WriteString(escape(run.String()) + "$(" + ordinalVariable + ")")
			run.Reset()
		} else {
			text, known := e.textOf(part)
			run.WriteString(text)
			ok = ok && known
		}
		return false
	})
	return written.String() + escape(run.String()), ok
}

// words returns a command of c. Secret words travel through its environment.
func (e *emitter) words(c *container, command ir.Expr, s *scope) (words []string) {
	var items []ir.Expr
	if list, ok := command.(*ir.List); ok {
		command = &ir.List{Origin: list.Origin, Items: e.allBalancedAsText(list.Items, s)}
	}
	switch command := e.arguments(command, s).(type) {
	case nil, *ir.Null:
	case *ir.List:
		for _, item := range command.Items {
			items = append(items, ir.WithOrigin(item, ir.Origin{Pos: item.From().Pos, Secret: command.Secret}))
		}
	default:
		s.differs = s.differs || s.position == nil && !isSettled(command)
		items = []ir.Expr{command}
	}
	for _, item := range items {
		v, _ := e.variable(ir.Binding{Name: argumentVariable + strconv.Itoa(c.words), Value: item}, s)
		if c.words++; v.secret || v.existing != nil || v.needs != nil {
			c.env = append(c.env, v)
			v.value = "$(" + v.name + ")"
		}
		words = append(words, v.value)
	}
	return words
}

// arguments resolves a command. A chart can leave the arguments open, but not their number.
func (e *emitter) arguments(command ir.Expr, s *scope) ir.Expr {
	defer e.chart.deciding("the number of a container's arguments")()
	if _, isList := command.(*ir.List); isList {
		if e.readsExistingSecret(command) {
			return command
		}
		return e.open(command, s)
	}
	return e.resolve(command, s)
}

func secretKey(c *container, v variable) string { return c.name + "." + v.name }

func envList(p *pod, c *container) y.List {
	var list y.List
	if p.usesOrdinal {
		field := y.Pair("fieldPath", y.String("metadata.labels['"+podIndexLabel+"']"))
		list = append(list, y.Pair("name", y.String(ordinalVariable)).Add("valueFrom", y.Pair("fieldRef", field)))
	}
	listed := map[string]bool{}
	for _, v := range c.env {
		// The kubelet expands only the variables that come earlier.
		for _, v := range append(slices.Clip(v.needs), v) {
			if !listed[v.name] {
				listed[v.name], list = true, append(list, envEntry(p, c, v))
			}
		}
	}
	return list
}

func envEntry(p *pod, c *container, v variable) *y.Map {
	entry := mapFor(2).Add("name", y.String(v.name))
	switch {
	case v.existing != nil:
		return entry.Add("valueFrom", secretKeyRef(v.existing.Name.Value, v.existing.Key.Value))
	case v.secret:
		return entry.Add("valueFrom", secretKeyRef(p.name, secretKey(c, v)))
	}
	return entry.Add("value", y.String(v.value))
}
