// Package charset decodes the encodings of the WHATWG Encoding Standard.
//
// x/text has decoders for them, but TextDecoder needs what those hide: whether a byte
// was malformed, and a state that is a small number, which can lie in the arena
// between two pieces of a stream. They also bring 400 KB of tables for encoding.
//
// The caller pays: the work is linear in the input. Tables are shared and immutable.
package charset

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// An Encoding is a line of labels.txt.
type Encoding uint8

type description struct {
	labels []string // the first is the name
	next   step
}

// A step reads the first character of some bytes, of which there is at least one. A
// size of zero says that the bytes end inside it.
type step func(d *Decoder, src []byte) (r rune, size int)

// What a step may give instead of a character.
const (
	malformed rune = -1 - iota
	nothing
)

var descriptions struct {
	once sync.Once
	all  []description
}

func described() []description {
	descriptions.once.Do(func() {
		steps := map[string]step{
			"utf-8": utf8Step, "utf-16le": utf16Step(0), "utf-16be": utf16Step(1), "gbk": gb18030, "gb18030": gb18030,
			"big5": big5, "euc-kr": eucKR, "euc-jp": eucJP, "shift_jis": shiftJIS, "iso-2022-jp": iso2022JP,
		}
		for line := range strings.Lines(labels) {
			d := description{strings.Fields(line), singleByte}
			if next, ok := steps[d.labels[0]]; ok {
				d.next = next
			}
			descriptions.all = append(descriptions.all, d)
		}
	})
	return descriptions.all
}

// Lookup finds an encoding by any of its labels, which are in lower case.
func Lookup(label string) (Encoding, bool) {
	i := slices.IndexFunc(described(), func(d description) bool { return slices.Contains(d.labels, label) })
	return Encoding(i), i >= 0
}

// UTF8 is the usual encoding.
const UTF8 Encoding = 29

// Name returns the encoding's own label.
func (e Encoding) Name() string { return described()[e].labels[0] }

// IsUnicode reports whether a text in this encoding may start with a byte order mark.
func (e Encoding) IsUnicode() bool { return strings.HasPrefix(e.Name(), "utf-") }

// A Decoder is a place in a stream of bytes.
type Decoder struct {
	Encoding Encoding
	// Mode is zero at the start of a stream.
	Mode uint8
	// Malformed is set when a U+FFFD is written in place of bytes that mean nothing.
	Malformed bool

	last   bool
	accent rune // that follows the character of this step
}

// MaxGrowth is the most bytes of UTF-8 that a byte of input becomes.
const MaxGrowth = 3

// Decode appends the text of src, as UTF-8. Unless these are the last bytes, it leaves
// a character that they end in unread, which is at most three bytes.
func (d *Decoder) Decode(dst, src []byte, last bool) (text []byte, read int) {
	if d.Encoding == UTF8 && utf8.Valid(src) {
		return append(dst, src...), len(src)
	}
	next := described()[d.Encoding].next
	for d.last = last; read < len(src); {
		r, size := next(d, src[read:])
		if size == 0 {
			if !last {
				break
			}
			r, size = malformed, len(src)-read
		}
		if r == malformed {
			r, d.Malformed = utf8.RuneError, true
		}
		if read += size; r != nothing {
			dst = utf8.AppendRune(dst, r)
		}
		if d.accent != 0 {
			dst, d.accent = utf8.AppendRune(dst, d.accent), 0
		}
	}
	return dst, read
}

func singleByte(d *Decoder, src []byte) (rune, int) {
	if src[0] < utf8.RuneSelf {
		return rune(src[0]), 1
	}
	return singleIndex.at(int(d.Encoding)<<7 | int(src[0]&0x7F)), 1
}
