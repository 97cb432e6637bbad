package yamltree

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/tosca-translate/tosca-translate/diag"
)

// cursor finds where nodes end, which the library does not say. It is shown the
// nodes in the order of their ends, so it passes over the text once.
type cursor struct {
	rest []byte
	at   diag.Pos
	// end is that of the last node. The cursor may still be before it.
	end diag.Pos
}

// span returns the range of a node that starts at start. It leaves the end out if the node has no text.
func (c *cursor) span(n *yaml.Node, start diag.Pos) diag.Pos {
	switch {
	case c.rest == nil || isEmpty(n):
		return start
	case isWord(n):
		// Most nodes are, and need no look at the text.
		c.end = start
		c.end.Column += int32(utf8.RuneCountInString(n.Value))
	case len(n.Content) > 0 && n.Style&yaml.FlowStyle == 0:
		// It ends with its last child.
	case len(n.Content) > 0:
		c.seek(c.end)
		c.close(n)
	case !c.seek(start):
		return start
	default:
		c.leaf(n)
		c.close(n)
	}
	return start.To(c.end)
}

// isWord reports whether a node is written just as its value is. A value with a blank in it may be folded over lines.
func isWord(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Style == 0 && n.Anchor == "" && strings.IndexByte(n.Value, ' ') < 0 && strings.IndexByte(n.Value, '\n') < 0
}

// leaf passes over a node without children, apart from a closing bracket.
func (c *cursor) leaf(n *yaml.Node) {
	if n.Kind == yaml.AliasNode {
		c.accept("*" + n.Value)
		return
	}
	if c.skipProperties(); n.Kind == yaml.ScalarNode {
		c.scalar(n)
	} else {
		c.advance(1)
	}
}

// close ends a node, behind its bracket if it has one. The map in `[a: b]` has none.
func (c *cursor) close(n *yaml.Node) {
	if n.Style&yaml.FlowStyle != 0 {
		ahead := *c
		ahead.skip(",:")
		if n.Kind == yaml.MappingNode && ahead.accept("}") || n.Kind == yaml.SequenceNode && ahead.accept("]") {
			*c = ahead
		}
	}
	c.end = c.at
}

func (c *cursor) scalar(n *yaml.Node) {
	switch {
	case n.Style&yaml.DoubleQuotedStyle != 0:
		for c.advance(1); c.skipTo(`"\`) && !c.accept(`"`); {
			c.advance(2)
		}
	case n.Style&yaml.SingleQuotedStyle != 0:
		// A doubled quote reads as two texts in a row.
		for c.accept("'") && c.skipTo("'") {
			c.advance(1)
		}
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		c.skipTo("\n")
		fallthrough
	default:
		if c.accept(n.Value) {
			return
		}
		// Indentation and folding change only the space between words.
		for word := range strings.FieldsFuncSeq(n.Value, func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' }) {
			c.skipAny(blanks)
			c.accept(word)
		}
	}
}

const blanks = " \t\n"

func (c *cursor) advance(n int) {
	n = min(n, len(c.rest))
	line, column := c.at.Line, c.at.Column
	for _, b := range c.rest[:n] {
		if b == '\n' {
			line, column = line+1, 1
		} else if utf8.RuneStart(b) {
			column++
		}
	}
	c.at.Line, c.at.Column = line, column
	c.rest = c.rest[n:]
}

// seek moves forward to pos, and reports whether it is there.
func (c *cursor) seek(pos diag.Pos) bool {
	for c.at.Line < pos.Line && len(c.rest) > 0 {
		_, c.rest, _ = bytes.Cut(c.rest, []byte("\n"))
		c.at.Line, c.at.Column = c.at.Line+1, 1
	}
	n := 0
	for ; n < len(c.rest) && c.rest[n] != '\n' && c.at.Line == pos.Line && c.at.Column < pos.Column; c.at.Column++ {
		_, size := utf8.DecodeRune(c.rest[n:])
		n += size
	}
	c.rest = c.rest[n:]
	return c.at == pos
}

func (c *cursor) accept(text string) bool {
	found := len(c.rest) >= len(text) && string(c.rest[:len(text)]) == text
	if found {
		c.advance(len(text))
	}
	return found
}

// skipTo moves to the next of the characters, and reports whether there is one.
func (c *cursor) skipTo(characters string) bool {
	i := bytes.IndexAny(c.rest, characters)
	c.advance(max(i, 0))
	return i >= 0
}

func (c *cursor) skipAny(characters string) {
	c.advance(len(c.rest) - len(bytes.TrimLeft(c.rest, characters)))
}

// skip passes over blanks, comments and the given punctuation.
func (c *cursor) skip(punctuation string) {
	for c.skipAny(blanks + punctuation); c.accept("#") && c.skipTo("\n"); {
		c.skipAny(blanks + punctuation)
	}
}

// skipProperties passes over a node's anchor and tag.
func (c *cursor) skipProperties() {
	for (c.accept("&") || c.accept("!")) && c.skipTo(blanks) {
		c.skip("")
	}
}
