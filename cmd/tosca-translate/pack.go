package main

import (
	"cmp"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/parser"
)

func newPack(c *console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pack DIR -o FILE",
		Short: "Validate a folder and write it as a CSAR",
		Long: `Validate a folder and write it as a CSAR. The same files give the same bytes.
Names that start with a dot are left out, and so is a file that --inputs names.`,
		Example: "  tosca-translate pack app/ -o app.csar",
		Args:    arguments("DIR"),
	}
	source, output := addSourceFlags(cmd), addOutputFlag(cmd, "write the archive to `FILE`")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if output.isStream() || output.isFolder() {
			return usagef("name the archive: -o FILE")
		}
		// The archive is read back before it is put in place, and may be too large for memory.
		scratch, err := os.MkdirTemp("", "tosca-translate-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		draft, err := os.Create(filepath.Join(scratch, filepath.Base(output.path)))
		if err != nil {
			return err
		}
		defer draft.Close()
		return (&packing{console: c, flags: source, path: output.path, draft: draft}).run(args[0])
	}
	return cmd
}

// packing is one run of the pack command.
type packing struct {
	console *console
	flags   *sourceFlags
	// path is where the archive goes once its draft is found valid.
	path  string
	draft *os.File
	diags diag.List
}

func (p *packing) run(name string) error {
	failure := p.writeDraft(name)
	if err := cmp.Or(failure, p.console.report(p.diags, p.flags.policy)); err != nil {
		return err
	}
	return replaceFile(p.path, content{write: func(w io.Writer) error {
		_, err := io.Copy(w, io.NewSectionReader(p.draft, 0, math.MaxInt64))
		return err
	}}, p.flags.files(name))
}

func (p *packing) writeDraft(name string) error {
	options, err := p.flags.options()
	if err != nil {
		return err
	}
	source, diags, err := p.flags.open(p.console, name)
	if p.diags = diags; source == nil {
		return err
	}
	defer source.Close()
	if !p.accept(parser.Validate(source, options)) {
		return nil
	}
	p.console.working("Packing " + name)
	diags, err = csar.Pack(p.draft, source, append([]string{p.path, p.draft.Name()}, p.flags.inputFiles...)...)
	if !p.accept(diags) || err != nil {
		return err
	}
	return p.checkDraft(options)
}

// checkDraft finds what a folder may lack but an archive must hold.
func (p *packing) checkDraft(options parser.Options) error {
	archive, diags, err := csar.Open(p.draft.Name(), csar.Options{})
	if archive != nil {
		defer archive.Close()
		diags = append(diags, parser.Validate(archive, options)...)
	}
	// Its warnings are the folder's over again.
	diags = slices.DeleteFunc(diags, func(d *diag.Diagnostic) bool { return d.Severity != diag.Error })
	for _, d := range diags {
		p.rename(d.Pos)
		for _, related := range d.Related {
			p.rename(related.Pos)
		}
	}
	p.accept(diags)
	return err
}

// rename calls a file of the draft by the archive's final name.
func (p *packing) rename(pos diag.Pos) {
	if pos.IsValid() && strings.HasPrefix(pos.File.Name, p.draft.Name()) {
		pos.File.Name = p.path + strings.TrimPrefix(pos.File.Name, p.draft.Name())
	}
}

// accept adds diagnostics, and reports whether the work can go on.
func (p *packing) accept(diags diag.List) bool {
	p.diags = append(p.diags, diags...)
	return !p.diags.Settle(p.flags.policy).HasErrors()
}
