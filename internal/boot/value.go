package boot

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/naming"
	"github.com/tosca-translate/tosca-translate/internal/model/query"
	"github.com/tosca-translate/tosca-translate/ir"
)

const agentRemedy = "Use `--to heat --software deployment`, whose agents can do that, "

// names makes the names of values, which are also names of files.
func names() naming.Style { return naming.Style{MaxLength: 120} }

// A usage is a place where a script needs a value.
type usage struct {
	// path names a value that has no name of its own.
	path []string
	pos  diag.Pos
	// secret is set inside an expression that is secret as a whole.
	secret bool
}

func (u usage) in(parts ...string) usage {
	u.path = slices.Concat(u.path, parts)
	return u
}

func (u usage) at(i int) usage { return u.in(strconv.Itoa(i + 1)) }

// text returns the word for the text of e, after any commands that it needs.
// Texts are joined here rather than by the target, so that an input is
// delivered once, and is spelt the same wherever it stands.
func (s *script) text(e ir.Expr, u usage) word {
	if e == nil {
		return nil
	}
	u.secret, u.pos = u.secret || e.From().Secret, e.From().Pos.Or(u.pos)
	e = SortedKeys(e)
	switch e := e.(type) {
	case *ir.Null:
		return nil
	case *ir.FilePath:
		s.addFile(e.File, false)
		return joined(variable("tosca_work"), literal("/"+e.File.Path))
	case *ir.OperationOutput:
		if !s.agent {
			return s.output(e, u)
		}
	case *ir.List, *ir.Map:
		if s.needsHost(e) {
			return s.json(e, u)
		}
	case *ir.Call:
		if w, ok := s.call(e, u); ok {
			return w
		}
	}
	text, known := ir.Text(e)
	if strings.Contains(text, "\x00") {
		s.diags.Lossf(u.pos, codes.ScriptValue, "a value with a NUL character cannot be passed to a script").
			WithRemedy("Encode it, in base64 for example.").HideSource = u.secret
		return nil
	}
	if known && !u.secret && !ir.IsSecret(e) {
		return literal(text)
	}
	return s.deliver(e, u)
}

// needsHost reports whether e has a part that the target does not know.
func (s *script) needsHost(e ir.Expr) bool {
	return !s.agent && ReadsOutput(e) || query.Holds[*ir.FilePath](e)
}

func (s *script) call(call *ir.Call, u usage) (word, bool) {
	if call.Func == ir.Concat && s.typeOf(call).Kind != ir.KindList {
		return s.join(call.Args, nil, u), true
	}
	if call.Func == ir.Join {
		if list, ok := call.Args[0].(*ir.List); ok {
			var separator word
			if len(call.Args) > 1 {
				separator = s.text(call.Args[1], u.in("separator"))
			}
			return s.join(list.Items, separator, u), true
		}
	}
	if call.Func != ir.Token || !s.needsHost(call) {
		return nil, false
	}
	s.use("token")
	s.temporaries++
	name := "tosca_" + strconv.Itoa(s.temporaries)
	command := []string{"tosca_token", name}
	for i, arg := range call.Args {
		command = append(command, s.text(arg, u.at(i)).String())
	}
	s.line(command...)
	return variable(name), true
}

func (s *script) join(items []ir.Expr, separator word, u usage) word {
	var words []word
	for i, item := range items {
		if i > 0 {
			words = append(words, separator)
		}
		words = append(words, s.text(item, u.at(i)))
	}
	return joined(words...)
}

// json returns the word for e in JSON, put together on the host.
func (s *script) json(e ir.Expr, u usage) word {
	u.secret = u.secret || e.From().Secret
	var items []word
	switch e := e.(type) {
	case *ir.List:
		for i, item := range e.Items {
			items = append(items, s.json(item, u.at(i)))
		}
		return enclosed("[", items, "]")
	case *ir.Map:
		for i, entry := range e.Sorted() {
			items = append(items, joined(literal(jsonString(entry.Name)+":"), s.json(entry.Value, u.at(i))))
		}
		return enclosed("{", items, "}")
	}
	if ir.IsLiteral(e) && !u.secret {
		return literal(ir.JSON(e))
	}
	text := s.text(e, u)
	s.temporaries++
	name := "tosca_" + strconv.Itoa(s.temporaries)
	if s.isTyped(e) {
		s.line(name + "=" + text.String())
		return expansion("${" + name + ":-null}")
	}
	s.use("json")
	s.line(name + "=$(tosca_json " + text.String() + ")")
	return variable(name)
}

func jsonString(text string) string { return ir.JSON(&ir.String{Value: text}) }

func enclosed(opening string, items []word, closing string) word {
	words := []word{literal(opening)}
	for i, item := range items {
		if i > 0 {
			words = append(words, literal(","))
		}
		words = append(words, item)
	}
	return joined(append(words, literal(closing))...)
}

func (s *script) output(e *ir.OperationOutput, u usage) word {
	if name, ok := s.outputs[outputKey{e.Operation, e.Name}]; ok {
		return variable(name)
	}
	if e.Operation.Server != s.server {
		s.diags.Lossf(u.pos, codes.OutputOffHost, "the output %q of %s is needed on another host, where a boot script cannot send it", e.Name, operationName(e.Operation)).
			WithRelated(e.Operation.Pos, "the operation that sets it").
			WithRemedy(agentRemedy + "or put both nodes on one server.")
	} else {
		s.diags.Lossf(u.pos, codes.ScriptValue, "the output %q of %s is not set by the time that it is needed", e.Name, operationName(e.Operation)).
			WithRemedy("Read it in a later operation of the deployment.")
	}
	return nil
}

func operationName(operation *ir.Operation) string {
	return strconv.Quote(operation.Node.Name + ":" + operation.Name)
}

// deliver makes e one of the values that the target delivers.
func (s *script) deliver(e ir.Expr, u usage) word {
	if s.needsHost(e) {
		s.diags.Lossf(u.pos, codes.ScriptValue, "a boot script cannot compute this from an operation's output or an artifact's path").
			WithRemedy("Use only concat, join, token, lists and maps on those, or compute it in the script.").HideSource = u.secret
		return nil
	}
	if origin := *e.From(); u.secret && !origin.Secret {
		origin.Secret = true
		e = ir.WithOrigin(e, origin)
	}
	name, kind := valueName(e, u), s.typeOf(e).Kind
	s.values = append(s.values, loadedValue{Value{Name: name, Expr: e, Secret: ir.IsSecret(e), JSON: kind.IsCollection()}, kind == ir.KindBool})
	return variable(name)
}

func valueName(e ir.Expr, u usage) string {
	switch e := e.(type) {
	case *ir.InputRef:
		return "TOSCA_input_" + names().Name(e.Input.Name)
	case *ir.Index:
		return "TOSCA_index_" + names().Resource(e.Group.ID)
	case *ir.Attribute:
		if e.Instance == nil {
			return "TOSCA_of_" + names().Resource(e.Resource.Info().ID, string(e.Name))
		}
	}
	return "TOSCA_for_" + names().Name(u.path...)
}
