package global

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/djs-go/djs/interp"
)

// An asciiSet has a bit for each ASCII character.
type asciiSet [2]uint64

func setOf(chars string) (set asciiSet) {
	for _, c := range chars {
		set[c/64] |= 1 << (c % 64)
	}
	return set
}

func (set *asciiSet) has(unit uint16) bool {
	return unit < utf8.RuneSelf && set[unit/64%2]>>(unit%64)&1 != 0
}

const (
	wordChars  = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
	marks      = "-.!~*'()"
	delimiters = ";/?:@&=+$,#"
)

var (
	uriDelimiters   = setOf(delimiters)
	safeInComponent = setOf(wordChars + marks)
	safeInURI       = setOf(wordChars + marks + delimiters)
	safeInEscape    = setOf(wordChars + "@*+-./")
)

// byteEscape is the length of %XX.
const byteEscape = 3

func appendHex(out []uint16, b byte) []uint16 {
	const digits = "0123456789ABCDEF"
	return append(out, uint16(digits[b>>4]), uint16(digits[b&15]))
}

// hexAfter reads so many hexadecimal digits, if the marker is at i and they follow it.
func hexAfter(text interp.Text, i int, marker uint16, digits int) (n uint16, ok bool) {
	if i+digits >= text.Len() || text.At(i) != marker {
		return 0, false
	}
	for j := 1; j <= digits; j++ {
		switch c := text.At(i + j); {
		case c-'0' < 10:
			n = n<<4 | (c - '0')
		case (c|0x20)-'a' < 6:
			n = n<<4 | ((c | 0x20) - 'a' + 10)
		default:
			return 0, false
		}
	}
	return n, true
}

func encodeURI(out []uint16, text interp.Text, i int, _ asciiSet) ([]uint16, int) {
	if unit := text.At(i); unit < utf8.RuneSelf {
		return appendHex(append(out, '%'), byte(unit)), 1
	}
	r, size := text.CodePointAt(i)
	if utf16.IsSurrogate(r) {
		return out, 0
	}
	var bytes [utf8.UTFMax]byte
	for _, b := range utf8.AppendRune(bytes[:0], r) {
		out = appendHex(append(out, '%'), b)
	}
	return out, size
}

func decodeURI(out []uint16, text interp.Text, i int, kept asciiSet) ([]uint16, int) {
	bytes := make([]byte, 0, utf8.UTFMax)
	for !utf8.FullRune(bytes) {
		b, ok := hexAfter(text, i+byteEscape*len(bytes), '%', 2)
		if !ok {
			return out, 0
		}
		bytes = append(bytes, byte(b))
	}
	r, size := utf8.DecodeRune(bytes)
	switch {
	case r == utf8.RuneError && size == 1:
		return out, 0
	case kept.has(uint16(bytes[0])):
		return append(out, '%', text.At(i+1), text.At(i+2)), byteEscape
	}
	return utf16.AppendRune(out, r), byteEscape * size
}

func escape(out []uint16, text interp.Text, i int, _ asciiSet) ([]uint16, int) {
	unit := text.At(i)
	out = append(out, '%')
	if unit > 0xFF {
		out = appendHex(append(out, 'u'), byte(unit>>8))
	}
	return appendHex(out, byte(unit)), 1
}

func unescape(out []uint16, text interp.Text, i int, _ asciiSet) ([]uint16, int) {
	if unit, ok := hexAfter(text, i+1, 'u', 4); ok {
		return append(out, unit), len("%uXXXX")
	}
	if unit, ok := hexAfter(text, i, '%', 2); ok {
		return append(out, unit), byteEscape
	}
	return append(out, '%'), 1
}
