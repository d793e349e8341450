package json

import (
	"encoding/binary"
	"math/bits"
)

// A unit is a code unit of a Latin-1 or a UTF-16 string.
type unit interface{ byte | uint16 }

const (
	// chunk is the most units that are read between two charges.
	chunk = 4096
	// unitsPerFuel is how many units a scan passes over for a unit of fuel.
	unitsPerFuel = 4
)

func isSpace[U unit](c U) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isDigit[U unit](c U) bool { return c-'0' <= 9 }

// isPlain reports whether a unit stands for itself between quotes.
func isPlain[U unit](c U) bool { return c >= ' ' && c != '"' && c != '\\' }

// plainLatin1 returns how many units at the start are plain, trying eight at a time.
func plainLatin1(text []byte) int {
	const ones = 0x0101010101010101
	n := 0
	for ; n+8 <= len(text); n += 8 {
		// Subtracting sets the top bit of a byte that was too small. Only bytes after the
		// first such one can be set wrongly, by its borrow.
		word := binary.LittleEndian.Uint64(text[n:])
		if stops := ((word - ' '*ones) | (word ^ '"'*ones - ones) | (word ^ '\\'*ones - ones)) &^ word & (0x80 * ones); stops != 0 {
			return n + bits.TrailingZeros64(stops)/8
		}
	}
	return n + plainUnits(text[n:])
}

func plainUnits[U unit](text []U) int {
	for i, c := range text {
		if !isPlain(c) {
			return i
		}
	}
	return len(text)
}

// startsWith needs a text that is at least as long as the name.
func startsWith[U unit](text []U, name []byte) bool {
	for i, c := range text[:len(name)] {
		if c != U(name[i]) {
			return false
		}
	}
	return true
}

func leadingSpaces[U unit](text []U) int {
	for i, c := range text {
		if !isSpace(c) {
			return i
		}
	}
	return len(text)
}

func leadingDigits[U unit](text []U) int {
	for i, c := range text {
		if !isDigit(c) {
			return i
		}
	}
	return len(text)
}

// The characters that have an escape of one letter, and those letters. A slash
// has one too, which is read but never written.
const (
	escapedChars  = "\"\\\n\t\r\b\f"
	escapeLetters = `"\ntrbf`
)

// unescape decodes the escape that text starts with. The size is zero if it is invalid.
func unescape[U unit](text []U) (c uint16, size int) {
	switch {
	case len(text) < 2:
		return 0, 0
	case text[1] == '/':
		return '/', 2
	case text[1] == 'u' && len(text) >= 6:
		for _, digit := range text[2:6] {
			switch letter := digit | 0x20; {
			case isDigit(digit):
				c = c<<4 | uint16(digit-'0')
			case letter >= 'a' && letter <= 'f':
				c = c<<4 | uint16(letter-'a'+10)
			default:
				return 0, 0
			}
		}
		return c, 6
	}
	for i := range len(escapeLetters) {
		if text[1] == U(escapeLetters[i]) {
			return uint16(escapedChars[i]), 2
		}
	}
	return 0, 0
}

// maxEscape is the length of the longest escape.
const maxEscape = 6

// escape writes the escape of a unit, and returns its size.
func escape(to []byte, c uint16) int {
	const hex = "0123456789abcdef"
	for i := range len(escapedChars) {
		if c == uint16(escapedChars[i]) {
			to[0], to[1] = '\\', escapeLetters[i]
			return 2
		}
	}
	return copy(to, []byte{'\\', 'u', hex[c>>12], hex[c>>8&15], hex[c>>4&15], hex[c&15]})
}
