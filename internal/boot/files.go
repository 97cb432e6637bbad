package boot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Files are those that a target delivers together.
type Files []File

// Largest names the largest files for an error about size, as in
// "app.war (1200000 bytes), install.sh (900 bytes)".
func (f Files) Largest() string {
	const shown = 3
	files := slices.Clone(f)
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(len(b.Data), len(a.Data)) })
	var names []string
	for _, file := range files[:min(shown, len(files))] {
		name := "the boot script"
		if file.Source != nil {
			name = file.Source.Path
		}
		names = append(names, fmt.Sprintf("%s (%d bytes)", name, len(file.Data)))
	}
	return strings.Join(names, ", ")
}
