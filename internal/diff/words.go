package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosca-translate/tosca-translate/internal/inventory"
)

// quoter writes users' text in a report's format.
type quoter func(string) string

// note is a remark on a change. Its format has a %s for each of the users' texts.
type note struct {
	format string
	texts  []string
}

func (c *Change) note(format string, texts ...string) { c.remark(note{format, texts}) }

// remark adds a note, unless it is empty or was made.
func (c *Change) remark(n note) {
	if n.format != "" && !slices.ContainsFunc(c.notes, func(made note) bool { return made.format == n.format }) {
		c.notes = append(c.notes, n)
	}
}

func (c *Change) remarks(quote quoter) []string {
	lines := make([]string, len(c.notes))
	for i, n := range c.notes {
		var args []any
		for _, text := range n.texts {
			args = append(args, quote(text))
		}
		lines[i] = fmt.Sprintf(n.format, args...)
	}
	return lines
}

// verdict returns the one sentence that sums a report up.
func (r *Report) verdict() string {
	where := ""
	if r.Target != "" {
		where = " on " + r.Target
	}
	if r.IsEmpty() {
		return "No changes" + where + "."
	}
	counts, loss := map[string]int{}, inventory.Same
	for _, change := range r.Changes {
		counts[change.verb()]++
		loss = max(loss, change.DataLoss)
	}
	var parts []string
	for _, verb := range [...]string{"replace", "may replace", "remove", "update", "may update", "add"} {
		if action, isHedged := strings.CutPrefix(verb, "may "); counts[verb] > 0 && isHedged {
			parts = append(parts, fmt.Sprintf("%d perhaps to %s", counts[verb], action))
		} else if counts[verb] > 0 {
			parts = append(parts, fmt.Sprintf("%d to %s", counts[verb], verb))
		}
	}
	for i, edits := range [...][]Edit{r.Inputs, r.Outputs} {
		if noun := [...]string{"input", "output"}[i]; len(edits) == 1 {
			parts = append(parts, "1 "+noun+" changed")
		} else if len(edits) > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss changed", len(edits), noun))
		}
	}
	head := [...]string{inventory.Same: "Changes", inventory.Maybe: "Possible data loss", inventory.Differs: "Data loss"}[loss]
	return head + where + ": " + strings.Join(parts, ", ") + "."
}

// caveat returns what a reader would take the report to say and it does not, or "".
func (r *Report) caveat() string {
	has := func(test func(*Change) bool) bool { return slices.ContainsFunc(r.Changes, test) }
	switch {
	case r.Target == "" && has(func(c *Change) bool { return c.Action == Update }):
		return "An update may replace a server and lose its data. Add --to TARGET to see which does."
	case r.Target != "" && len(r.Changes) > 0 && !has(func(c *Change) bool { return len(c.Objects) > 0 }):
		return "None of the target's objects changes."
	}
	return ""
}

func hedged(action Action, uncertain bool) string {
	if uncertain && (action == Replace || action == Update) {
		return "may " + string(action)
	}
	return string(action)
}

func (c *Change) verb() string { return hedged(c.Action, c.Uncertain) }

func (c *Change) loss() string {
	return [...]string{inventory.Maybe: "possible data loss", inventory.Differs: "data loss"}[c.DataLoss]
}

// reasons returns the lines that say why a node changes.
func (c *Change) reasons(quote quoter) []string {
	var lines []string
	if c.RenamedTo != "" {
		lines = append(lines, "renamed to "+quote(c.RenamedTo)+", which destroys it")
	}
	if c.RenamedFrom != "" {
		lines = append(lines, "renamed from "+quote(c.RenamedFrom)+", and made anew")
	}
	for _, cause := range c.Causes {
		line := cause.describe(quote)
		if cause.Node != c.Node {
			line = quote(cause.Node) + ": " + line
		}
		lines = append(lines, line)
	}
	if len(c.Follows) > 0 && c.Action != Remove {
		const most = 5
		names := make([]string, 0, most+1)
		for _, name := range c.Follows[:min(most, len(c.Follows))] {
			names = append(names, quote(name))
		}
		if len(c.Follows) > most {
			names = append(names, fmt.Sprintf("%d more", len(c.Follows)-most))
		}
		lines = append(lines, "follows from "+strings.Join(names, ", "))
	}
	return append(lines, c.remarks(quote)...)
}

func (e *Edit) describe(quote quoter) string {
	var text string
	if e.What != "" {
		text = quote(e.What) + " "
	}
	switch {
	case e.Action == Add:
		text += "added" + after(": ", e.New, quote)
	case e.Action == Remove:
		text += "removed" + after(", was ", e.Old, quote)
	case e.Old == hidden:
		text += "changed " + hidden
	case e.Old == "" && e.New == "":
		text += "changed"
	default:
		text += quote(e.Old) + " -> " + quote(e.New)
	}
	text += after(", through ", e.Through, quote)
	if e.Pos.IsValid() {
		text += " at " + quote(e.Pos.String())
	}
	return text
}

func after(lead, text string, quote quoter) string {
	if text == "" {
		return ""
	}
	return lead + quote(text)
}

func (o *ObjectChange) describe(quote quoter) string {
	text := hedged(o.Action, o.Uncertain) + " " + quote(o.Type+" "+o.Name)
	if len(o.Fields) > 0 {
		text += " (" + quote(strings.Join(o.Fields, ", ")) + ")"
	}
	switch {
	case o.Refused:
		text += ": the target refuses this change until the object is deleted"
	case o.Rebuilt:
		text += ": it keeps its identity, but not its root disk"
	}
	return text
}
