package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/internal/rootfs"
)

// destination is where a result goes: standard output, a file or a folder.
type destination struct {
	path string
}

func addOutputFlag(cmd *cobra.Command, usage string) *destination {
	d := &destination{}
	cmd.Flags().StringVarP(&d.path, "output", "o", "", usage)
	return d
}

func (d *destination) isStream() bool { return d.path == "" || d.path == standardStream }

func (d *destination) isFolder() bool {
	if d.isStream() {
		return false
	}
	info, err := os.Stat(d.path)
	return os.IsPathSeparator(d.path[len(d.path)-1]) || err == nil && info.IsDir()
}

// folder returns the folder that the result goes into, unless it goes to a stream, a device or a link.
func (d *destination) folder() (path string, ok bool) {
	if d.isFolder() {
		return d.path, true
	}
	info, err := os.Lstat(d.path)
	return filepath.Dir(d.path), !d.isStream() && (err != nil || info.Mode().IsRegular())
}

// write puts all of files in place or none. It refuses to replace one of the
// files that the result was made from.
func (d *destination) write(c *console, files []backends.File, madeFrom []string) error {
	if d.isFolder() {
		return replaceFiles(d.path, contentsOf(files), madeFrom)
	}
	if len(files) != 1 {
		return usagef("the result has %d files: add -o DIR/", len(files))
	}
	if d.isStream() || c.printsTo(d.path) {
		return c.print(files[0].Data)
	}
	return replaceFile(d.path, contentsOf(files)[0], madeFrom)
}

// replaceFile writes one file at a path that the user chose, which may be a
// link, or a device or pipe that cannot be replaced.
func replaceFile(path string, file content, madeFrom []string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		stream, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err == nil {
			err = file.writeAndClose(context.Background(), stream)
		}
		return cannotWrite(path, err)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	file.path = filepath.Base(path)
	return replaceFiles(filepath.Dir(path), []content{file}, madeFrom)
}

// replaceFiles writes files below folder. An interrupt is held back until
// either none or all of them are in place.
func replaceFiles(folder string, files []content, madeFrom []string) error {
	if err := refuseOverwrite(folder, files, madeFrom); err != nil {
		return err
	}
	ctx, release := holdInterrupts()
	defer release()
	return writeAtomically(ctx, folder, files)
}

// holdInterrupts makes an interrupt end the context instead of the process,
// which leaves time to clean up.
func holdInterrupts() (ctx context.Context, release func()) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

func refuseOverwrite(folder string, files []content, madeFrom []string) error {
	var sources []os.FileInfo
	for _, name := range madeFrom {
		if info, err := os.Stat(name); err == nil {
			sources = append(sources, info)
		}
	}
	for _, file := range files {
		path := filepath.Join(folder, filepath.FromSlash(file.path))
		info, err := os.Stat(path)
		if err == nil && slices.ContainsFunc(sources, func(source os.FileInfo) bool { return os.SameFile(source, info) }) {
			return usagef("the result would replace %s, which it is made from: choose another -o", path)
		}
	}
	return nil
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, rootfs.Cause(err))
}
