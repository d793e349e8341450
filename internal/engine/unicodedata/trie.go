package unicodedata

// A trie has a value for each code point, in blocks that are stored once however often
// they occur. Past the last block every value is zero.
type trie[T any] struct {
	blocks []uint16
	values []T
}

const blockBits = 6

func (t *trie[T]) at(r rune) (value T) {
	if i := uint(r) >> blockBits; i < uint(len(t.blocks)) {
		return t.values[int(t.blocks[i])<<blockBits|int(r)&(1<<blockBits-1)]
	}
	return value
}
