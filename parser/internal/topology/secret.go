package topology

import (
	"github.com/tosca-translate/tosca-translate/diag"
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
	if pos := b.findSecrets(e, false); pos.IsValid() {
		d := b.diags.Warnf(pos, codes.SecretInSource, "%s %q is a secret that is written in the source", what, name)
		d.WithRemedy("Take it from an input without a default, or mark it `metadata: {sensitive: false}` if it is no secret.")
		d.HideSource = true
	}
}

// findSecrets notes the places of the secrets in e, and returns that of the first that is valid.
func (b *builder) findSecrets(e ir.Expr, secret bool) (first diag.Pos) {
	secret = secret || e.From().Secret
	switch e := e.(type) {
	case *ir.String, *ir.Int, *model.Unknown:
		if text, valid := ir.Text(e); secret && (text != "" || !valid) {
			b.secrets = append(b.secrets, e.From().Pos)
			if valid {
				first = e.From().Pos
			}
		}
	case *ir.List:
		for _, item := range e.Items {
			first = first.Or(b.findSecrets(item, secret))
		}
	case *ir.Map:
		// A credential's user and protocol are no secrets if its token comes from an input.
		credential := e.Get("token") != nil
		for _, entry := range e.Entries {
			if !credential || entry.Name == "token" || entry.Name == "keys" {
				first = first.Or(b.findSecrets(entry.Value, secret))
			}
		}
	}
	return first
}
