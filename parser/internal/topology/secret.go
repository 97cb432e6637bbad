package topology

import (
	"github.com/tosca-translate/tosca-translate/internal/codes"
	"github.com/tosca-translate/tosca-translate/ir"
	"github.com/tosca-translate/tosca-translate/parser/internal/model"
	"github.com/tosca-translate/tosca-translate/parser/internal/values"
)

// secretName reports whether a name alone makes a value secret.
func secretName(name string) bool {
	return values.IsSecret(&model.Property{Name: name, Schema: &model.Schema{Kind: ir.KindAny}})
}

// markSecret returns e as a secret.
func markSecret(e ir.Expr) ir.Expr {
	origin := *e.From()
	if origin.Secret {
		return e
	}
	origin.Secret = true
	return withOrigin(e, origin)
}

// keepSecret returns the value of a secret, and makes the inputs that feed it
// sensitive, unless their metadata says that they are not.
func (s scope) keepSecret(e ir.Expr) ir.Expr {
	entry := s.template.templates[0]
	ir.Walk(e, func(part ir.Expr) bool {
		if ref, ok := part.(*ir.InputRef); ok {
			if in := entry.inputs.Get(ref.Input.Name); in != nil && in.definition.Sensitive == nil {
				ref.Input.Sensitive = true
			}
		}
		return true
	})
	return markSecret(e)
}

// noteSecrets warns of a secret that the source spells out in e, which is not yet evaluated.
func (b *builder) noteSecrets(e ir.Expr, what, name string) {
	first := len(b.secrets)
	b.findSecrets(e, false)
	if len(b.secrets) > first {
		d := b.diags.Warnf(b.secrets[first], codes.SecretInSource, "%s %q is a secret that is written in the source", what, name)
		d.WithRemedy("Take it from an input without a default, or mark it `metadata: {sensitive: false}` if it is no secret.")
		d.HideSource = true
	}
}

func (b *builder) findSecrets(e ir.Expr, secret bool) {
	secret = secret || e.From().Secret
	switch e := e.(type) {
	case *ir.String:
		if secret && e.Value != "" && e.Pos.IsValid() {
			b.secrets = append(b.secrets, e.Pos)
		}
	case *ir.Int:
		if secret && e.Pos.IsValid() {
			b.secrets = append(b.secrets, e.Pos)
		}
	case *ir.List:
		for _, item := range e.Items {
			b.findSecrets(item, secret)
		}
	case *ir.Map:
		// A credential's user and protocol are no secrets if its token comes from an input.
		credential := e.Get("token") != nil
		for _, entry := range e.Entries {
			if !credential || entry.Name == "token" || entry.Name == "keys" {
				b.findSecrets(entry.Value, secret)
			}
		}
	}
}
