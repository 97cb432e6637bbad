package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tosca-translate/tosca-translate/csar"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/catalog"
	"github.com/tosca-translate/tosca-translate/internal/limits"
	"github.com/tosca-translate/tosca-translate/internal/rootfs"
	"github.com/tosca-translate/tosca-translate/parser"
)

// standardStream stands for standard input or output where a path is expected.
const standardStream = "-"

// sourceFlags say how to read a source.
type sourceFlags struct {
	root, site, flavour, level           string
	inputs, inputFiles                   []string
	importMap, profilePaths, substitutes []string
	allowRemote                          bool
	policy                               diag.Policy
}

func addSourceFlags(cmd *cobra.Command) *sourceFlags {
	s, flags := &sourceFlags{}, cmd.Flags()
	flags.StringArrayVarP(&s.inputs, "input", "i", nil, "an input's value, as `NAME=VALUE`; repeats, and beats --inputs")
	flags.StringArrayVar(&s.inputFiles, "inputs", nil, "a YAML or JSON `FILE` of input values; repeats, and the later wins")
	flags.StringVar(&s.site, "site", "", "the site `FILE`, with what differs between clouds")
	flags.StringVar(&s.root, "root", "", "the `DIR` that the source may read")
	flags.StringArrayVar(&s.importMap, "import-map", nil, "meet imports that start with a prefix from a folder, as `PREFIX=DIR`; repeats")
	flags.StringArrayVar(&s.profilePaths, "profile-path", nil, "a `DIR` of TOSCA 2.0 profiles; repeats")
	flags.StringArrayVar(&s.substitutes, "substitute", nil, "a template `FILE` that may replace abstract nodes; repeats")
	flags.StringVar(&s.flavour, "flavour", "", "the `ID` of an NFV descriptor's deployment flavour")
	flags.StringVar(&s.level, "level", "", "the `ID` of an NFV descriptor's instantiation level")
	flags.BoolVar(&s.allowRemote, "allow-remote", false, "fetch sources and imports that are URLs")
	flags.BoolVar(&s.policy.Strict, "strict", false, "make every warning an error")
	flags.BoolVar(&s.policy.AllowPartial, "allow-partial", false, "leave out what cannot be translated, with a warning")
	for _, name := range []string{"root", "profile-path"} {
		_ = cmd.MarkFlagDirname(name) // This fails only for a flag that does not exist.
	}
	return s
}

// options reads the files that the flags name. Call it once: they may be pipes.
func (s *sourceFlags) options() (parser.Options, error) {
	options := parser.Options{
		ImportMap: map[string]string{}, ProfilePaths: s.profilePaths, AllowRemote: s.allowRemote,
		Substitutes: s.substitutes, SubstituteRoot: s.root, Flavour: s.flavour, Level: s.level,
	}
	for _, pair := range s.importMap {
		// A URL may well hold "=", and a folder's name hardly.
		at := strings.LastIndex(pair, "=")
		if at < 1 || at == len(pair)-1 {
			return options, usagef("--import-map takes PREFIX=DIR, not %q", pair)
		}
		options.ImportMap[pair[:at]] = pair[at+1:]
	}
	for i, pair := range s.inputs {
		name, text, ok := strings.Cut(pair, "=")
		if !ok || name == "" {
			// The text is not repeated, since it may be a secret.
			return options, usagef("input value number %d is not of the form NAME=VALUE", i+1)
		}
		options.InputValues = append(options.InputValues, parser.InputValue{Name: name, Text: text})
	}
	for _, name := range s.inputFiles {
		file, err := readFlagFile("--inputs", name)
		if err != nil {
			return options, err
		}
		options.InputFiles = append(options.InputFiles, file)
	}
	var err error
	if s.site != "" {
		options.Site, err = readFlagFile("--site", s.site)
	}
	return options, err
}

// readFlagFile stops just past the size limit, which the file's reader then reports.
func readFlagFile(flag, name string) (*diag.File, error) {
	var text []byte
	file, err := os.Open(name)
	if err == nil {
		defer file.Close()
		text, err = io.ReadAll(io.LimitReader(file, limits.FileBytes+1))
	}
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", flag, name, rootfs.Cause(err))
	}
	return &diag.File{Name: name, Text: text}, nil
}

// open opens a SOURCE argument. The source is nil if there is nothing to read on.
func (s *sourceFlags) open(c *console, name string) (source *csar.Source, diags diag.List, err error) {
	options := csar.Options{Root: s.root, AllowRemote: s.allowRemote}
	if name == standardStream {
		name = "<stdin>"
		source, diags, err = csar.Read(name, c.stdin, options)
	} else {
		c.working("Reading " + name)
		source, diags, err = csar.Open(name, options)
	}
	if source != nil && source.Archive && catalog.HoldsPackage(source.FS) {
		_ = source.Close() // It was only read.
		return nil, nil, usagef("%s is a catalog package, not a source: use `catalog inspect`, or `catalog import` and `catalog deploy`", name)
	}
	return source, diags, err
}

// withSource calls read on a SOURCE argument and closes it. The result is the
// zero T unless the source opens, and the diagnostics are those of both steps.
func withSource[T any](c *console, s *sourceFlags, name string, read func(*csar.Source, parser.Options) (T, diag.List)) (T, diag.List, error) {
	var none T
	options, err := s.options()
	if err != nil {
		return none, nil, err
	}
	source, diags, err := s.open(c, name)
	if source == nil {
		return none, diags, err
	}
	defer source.Close()
	result, more := read(source, options)
	return result, append(diags, more...), nil
}

// files returns the paths of the files that a run on source reads by name.
func (s *sourceFlags) files(source string) []string {
	return append(append([]string{source, s.site}, s.inputFiles...), s.substitutes...)
}
