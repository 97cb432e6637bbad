package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"
)

// translatorAliases are the flags of OpenStack's heat-translator, which work so
// that its callers can switch.
type translatorAliases struct {
	templateFile, templateType, parameters string
	validateOnly                           bool
}

func addTranslatorAliases(cmd *cobra.Command, output *destination) *translatorAliases {
	a, flags := &translatorAliases{}, cmd.Flags()
	flags.StringVar(&a.templateFile, "template-file", "", "as in heat-translator: the source `FILE`, with --to heat as the default")
	addChoice(cmd, &a.templateType, "template-type", "as in heat-translator, the source's `TYPE`", "tosca")
	flags.StringVar(&a.parameters, "parameters", "", "as in heat-translator: input values, as `'A=1;B=2'`")
	flags.StringVar(&output.path, "output-file", "", "as in heat-translator: the same as -o `FILE`")
	flags.BoolVar(&a.validateOnly, "validate-only", false, "as in heat-translator: the same as the validate command")
	return a
}

// apply restates the aliases as the command's own flags, and returns its arguments.
func (a *translatorAliases) apply(t *translateCommand, args []string) []string {
	var inputs []string
	for pair := range strings.SplitSeq(a.parameters, ";") {
		if pair = strings.TrimLeft(pair, " "); pair != "" {
			inputs = append(inputs, pair)
		}
	}
	t.source.inputs = append(inputs, t.source.inputs...)
	if a.templateFile == "" {
		return args
	}
	t.target.to = cmp.Or(t.target.to, "heat")
	return append(args, a.templateFile)
}
