package main

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/ground/exit"
	"github.com/tosca-translate/tosca-translate/internal/tools/output"
	"github.com/tosca-translate/tosca-translate/parser"
	"github.com/tosca-translate/tosca-translate/translate"
)

// translateCommand is the command that runs when none is named.
type translateCommand struct {
	console *console
	source  *sourceFlags
	target  *targetFlags
	output  *output.Destination
	python  *pythonFlags
	aliases *translatorAliases
	deploy  *deployCommand
}

func newTranslate(c *console) *cobra.Command {
	t := &translateCommand{console: c}
	cmd := &cobra.Command{
		Use:   "tosca-translate --to TARGET SOURCE",
		Short: "Translate TOSCA to Heat, Terraform, Kubernetes or Helm",
		Long: `Translate TOSCA to a Heat template, a Terraform module, Kubernetes manifests or
a Helm chart.

SOURCE is a template, a CSAR, a folder, or - for standard input. Without -o, the
result goes to standard output as one document. With --to, this help lists only
the flags for that target.

Exit status: 0 for success, 1 if the source has errors, 2 for wrong usage or any
other failure.`,
		Example: `  tosca-translate init hello
  tosca-translate --to heat hello > template.yaml
  tosca-translate --to terraform --provider aws hello -o module/
  tosca-translate --to k8s --inputs hello/inputs.yaml --site hello/site.yaml hello | kubectl apply -f -
  tosca-translate --to helm --site hello/site.yaml hello.csar -o chart/`,
		Args: cobra.ArbitraryArgs,
		RunE: t.run,
	}
	t.source = addSourceFlags(cmd)
	t.target = addTargetFlags(cmd, "ir", "python", "tosca")
	t.target.addAllowDataLoss(cmd, "leave out the guards that stop an update or deletion from destroying data")
	t.output = addOutputFlag(c, cmd, "write to `PATH`: a folder if it is one or ends in /, else a file")
	t.python = addPythonFlags(cmd)
	t.aliases = addTranslatorAliases(cmd, t.output)
	t.deploy = addDeployAliases(cmd, t)
	return cmd
}

func (t *translateCommand) run(cmd *cobra.Command, args []string) error {
	if len(args) == 0 && cmd.Flags().NFlag() == 0 {
		cmd.SetOut(t.console.stderr)
		cmd.HelpFunc()(cmd, nil)
		return exit.Failure
	}
	args = t.aliases.apply(t, args)
	if err := t.checkArguments(cmd, args); err != nil {
		return err
	}
	if err := t.aliases.checkDeploy(cmd); err != nil {
		return err
	}
	if t.aliases.validateOnly {
		return validate(cmd.Context(), t.console, t.source, args, "text")
	}
	if t.aliases.deploy {
		return t.deploy.run(cmd, "--stack-name", args[0])
	}
	if err := cmp.Or(t.target.require(cmd), t.python.check(cmd, t.target.Name)); err != nil {
		return err
	}
	conversion := &output.Conversion{To: t.output, Overwrite: t.python.overwrite, Minor: t.python.minor()}
	switch t.target.Name {
	case "ir":
		return t.convert(args[0], dumpIR, t.output.Write)
	case "python":
		return t.convert(args[0], conversion.Python, conversion.WritePython)
	case "tosca":
		return t.convert(args[0], conversion.YAML, conversion.WriteYAML)
	}
	return t.translate(cmd.Context(), args[0])
}

func (t *translateCommand) translate(ctx context.Context, name string) error {
	options, err := t.source.options(t.console)
	if err != nil {
		return err
	}
	options.SingleDocument, options.AllowDataLoss = !t.output.IsFolder(), t.target.allowDataLoss
	result, diags, err := translate.Translate(ctx, argument{t.console, name}, t.target.Backend(), options)
	if err != nil {
		return err
	}
	if err := t.console.report(diags, diag.Policy{}); err != nil {
		return err
	}
	return t.output.WriteTranslation(t.target.Name, result.Files, t.source.files(name))
}

// convert serves the values of --to that no backend does.
func (t *translateCommand) convert(name string, read func(*csar.Source, parser.Options) ([]backends.File, diag.List), write func([]backends.File, []string) error) error {
	files, diags, err := withSource(t.console, t.source, name, read)
	if err != nil {
		return err
	}
	if err := t.console.report(diags, t.source.policy); err != nil {
		return err
	}
	return write(files, t.source.files(name))
}

// checkArguments also catches a misspelt command, which arrives as an argument.
func (t *translateCommand) checkArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 && t.target.Name == "" {
		names := collect.Map(cmd.Commands(), (*cobra.Command).Name)
		if _, err := os.Stat(args[0]); err != nil && didYouMean(args[0], names) != "" {
			return exit.Usagef("there is no command or file %q%s", args[0], didYouMean(args[0], names))
		}
	}
	return arguments("SOURCE")(cmd, args)
}

func dumpIR(source *csar.Source, options parser.Options) ([]backends.File, diag.List) {
	template, diags := parser.Compile(source, options)
	if diags.Blocked() {
		return nil, diags
	}
	data, _ := template.MarshalJSON() // It never fails.
	return []backends.File{{Path: "ir.json", Data: data}}, diags
}
