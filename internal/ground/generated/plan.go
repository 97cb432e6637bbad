package generated

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
)

// File is a file that a command is about to write.
type File struct {
	// Path is relative and slash-separated.
	Path string
	// Data is nil for a file that is streamed.
	Data []byte
	// Secret keeps the file's hash out of the record.
	Secret bool
}

// Result is what one command writes into a folder.
type Result struct {
	// Kind names the result. It replaces the earlier one of its kind, whose other
	// files go. A result without a kind removes nothing and starts no record.
	Kind  string
	Files []File
	// Vouch, if set, is asked about a file that nothing else shows to be ours.
	Vouch func(path string, content []byte) bool
	// Vetted says that the command has decided by itself which files it may replace.
	Vetted bool
}

// Plan is what to do besides writing a result's files.
type Plan struct {
	// Stale are our earlier files that the result does not have. They go once
	// it is in place, and StaleSecrets before that, so that no new result meets old values.
	Stale, StaleSecrets []string
	// Kept are secrets files that would be stale, but may hold somebody's own values.
	Kept []string
	// Journal is the [RecordFile] to write first, and Record the one to write
	// last, so that a run that is killed leaves no file unaccounted for. Both may be nil.
	Journal, Record []byte
}

// InTheWay is the error for a file that must be neither replaced nor removed.
type InTheWay struct {
	Path, Reason string
}

func (e *InTheWay) Error() string { return fmt.Sprintf("%s %s", e.Path, e.Reason) }

// origin is who last wrote a file.
type origin uint8

const (
	absent origin = iota
	ours
	edited
	foreign
)

// survey is what is known of a folder.
type survey struct {
	folder fs.FS
	result Result
	fresh  map[string][]byte
	// recorded has the record's entries by path.
	recorded map[string][]entry
}

// Prepare checks that a result can be written without harm to anybody's files.
// Its error is an [*InTheWay].
func Prepare(folder fs.FS, result Result) (*Plan, error) {
	s := &survey{folder: folder, result: result, fresh: map[string][]byte{}, recorded: map[string][]entry{}}
	if info, err := fs.Lstat(folder, RecordFile); err == nil && isSpecial(info) && result.Kind != "" {
		return nil, &InTheWay{RecordFile, specialFile}
	}
	text, _ := fs.ReadFile(folder, RecordFile) // A first run finds none.
	before := readRecord(text)
	for _, e := range before {
		s.recorded[e.Path] = append(s.recorded[e.Path], e)
	}
	for _, file := range result.Files {
		s.fresh[file.Path] = file.Data
	}
	var added []entry
	// replaced are the files that are there, but for those with secrets.
	var replaced []string
	for _, file := range result.Files {
		added = append(added, s.entriesFor(file)...)
		info, err := fs.Lstat(folder, file.Path)
		if err != nil {
			continue
		}
		if err := s.checkReplaceable(file.Path, info); err != nil {
			return nil, err
		}
		if !file.Secret {
			replaced = append(replaced, file.Path)
		}
	}
	plan := &Plan{}
	if result.Kind != "" {
		if err := s.findStale(plan); err != nil {
			return nil, err
		}
	}
	if len(added) == 0 {
		return plan, nil
	}
	journal := slices.Concat(before, added, s.unrecorded(append(replaced, plan.Stale...)))
	others := slices.DeleteFunc(before, func(e entry) bool {
		fresh, isFresh := s.fresh[e.Path]
		return e.Result == result.Kind || isFresh && e.SHA256 != hash(fresh)
	})
	plan.Record = writeRecord(append(others, added...))
	if plan.Journal = plan.Record; len(journal) > len(added) {
		plan.Journal = writeRecord(journal)
	}
	return plan, nil
}

// unrecorded returns entries for those of the files that were recognised only by their
// content. Each must stay recognisable, whichever of its neighbours is replaced first.
func (s *survey) unrecorded(names []string) []entry {
	var entries []entry
	for _, name := range names {
		if s.recorded[name] != nil || isSecretsFile(name) {
			continue
		}
		if content, err := fs.ReadFile(s.folder, name); err == nil {
			entries = append(entries, entry{s.result.Kind, name, hash(content)})
		}
	}
	return entries
}

// entriesFor also keeps the record true when a single file replaces one of a folder's.
func (s *survey) entriesFor(file File) []entry {
	sum := hash(file.Data)
	if file.Secret || file.Data == nil {
		sum = ""
	}
	if s.result.Kind != "" {
		return []entry{{s.result.Kind, file.Path, sum}}
	}
	return collect.Map(s.recorded[file.Path], func(e entry) entry { return entry{e.Result, e.Path, sum} })
}

const specialFile = "is a link or a special file"

// isSpecial holds for a link or a device. A folder is for the writing to report.
func isSpecial(info fs.FileInfo) bool { return !info.Mode().IsRegular() && !info.IsDir() }

func (s *survey) checkReplaceable(name string, info fs.FileInfo) error {
	if isSpecial(info) {
		return &InTheWay{name, specialFile}
	}
	if s.result.Vetted {
		return nil
	}
	switch s.originOf(name) {
	case edited:
		return &InTheWay{name, "was edited since tosca-translate wrote it"}
	case foreign:
		return &InTheWay{name, "exists, and is not known to be written by tosca-translate"}
	case ours:
		// A conversion is ours, but may since have become the source.
		if isSource(s.head(name)) && !isSource(s.fresh[name]) {
			return &InTheWay{name, "is a TOSCA source"}
		}
	case absent:
	}
	return nil
}

func (s *survey) findStale(plan *Plan) error {
	names := s.unrecordedParts()
	for name, entries := range s.recorded {
		if slices.ContainsFunc(entries, s.isOfResult) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		_, needed := s.fresh[name]
		if needed || s.isBehindLink(name) || slices.ContainsFunc(s.recorded[name], func(e entry) bool { return !s.isOfResult(e) }) {
			continue
		}
		switch from := s.originOf(name); {
		case from == ours && isSecretsFile(name):
			plan.StaleSecrets = append(plan.StaleSecrets, name)
		case from == ours:
			plan.Stale = append(plan.Stale, name)
		case from == edited && isSecretsFile(name):
			plan.Kept = append(plan.Kept, name)
		case from == edited:
			return &InTheWay{name, "is no longer part of the result, but was edited since tosca-translate wrote it"}
		}
	}
	return nil
}

func (s *survey) isOfResult(e entry) bool { return e.Result == s.result.Kind }

func (s *survey) isBehindLink(name string) bool {
	for ; fs.ValidPath(name) && name != "."; name = path.Dir(name) {
		if info, err := fs.Lstat(s.folder, name); err != nil || info.Mode()&fs.ModeSymlink != 0 {
			return true
		}
	}
	return name != "."
}

func (s *survey) originOf(name string) origin {
	info, err := fs.Lstat(s.folder, name)
	if err != nil || !info.Mode().IsRegular() {
		return absent
	}
	if isOurArchive(s.folder, name, info.Size()) {
		return ours
	}
	content, err := fs.ReadFile(s.folder, name)
	if err != nil {
		return foreign
	}
	content = withLineFeeds(content)
	fresh, needed := s.fresh[name]
	sum := hash(content)
	switch entries := s.recorded[name]; {
	case needed && (len(content) == 0 || bytes.Equal(WithoutStamp(content), WithoutStamp(fresh))):
		return ours
	case slices.ContainsFunc(entries, func(e entry) bool { return e.SHA256 == sum }), MayReplace(content):
		return ours
	case IsStamped(content), slices.ContainsFunc(entries, func(e entry) bool { return e.SHA256 != "" }):
		return edited
	}
	if from := s.recognize(name, info, content); from != foreign {
		return from
	}
	if s.result.Vouch != nil && s.result.Vouch(name, content) {
		return ours
	}
	return foreign
}

func isSecretsFile(name string) bool { return strings.HasPrefix(name, "secrets.") }
