package yamlout

// byteKinds is a set of kinds of byte. Most of how a text is written follows
// from its set, which one pass finds. Letters, digits and "_/-." are of no kind.
type byteKinds uint8

const (
	// sign is any other printable ASCII, the space too.
	sign byteKinds = 1 << iota
	lineFeed
	tab
	// unusual is a control character, or a part of a character that is not ASCII.
	unusual
)

var kindOfByte = func() (kinds [256]byteKinds) {
	for c := range kinds {
		switch {
		case startsWord(byte(c)), c >= '0' && c <= '9', c == '-', c == '.':
		case c >= ' ' && c <= '~':
			kinds[c] = sign
		case c == '\n':
			kinds[c] = lineFeed
		case c == '\t':
			kinds[c] = tab
		default:
			kinds[c] = unusual
		}
	}
	return kinds
}()

func kindsIn(text string) (kinds byteKinds) {
	for i := range len(text) {
		kinds |= kindOfByte[text[i]]
	}
	return kinds
}

func startsWord(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c == '_' || c == '/'
}
