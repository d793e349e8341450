package collation

import (
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/engine/unicodedata"
)

// A char is a code point that does not decompose, with its combining class in the top byte.
type char uint32

// endOfText is no code point, and of class zero.
const endOfText char = 0xFF_FFFF

func (c char) rune() rune   { return rune(c & 0xFF_FFFF) }
func (c char) class() uint8 { return uint8(c >> 24) }

// charFuel is the price of reading a character and looking it up.
const charFuel = 5

// A cursor is an index in a text, and one in the decomposition of the character there.
type cursor struct{ index, part int }

// A decomposer yields the NFD of a text. To put a run of marks in order without a buffer,
// it passes over the run once for each class that occurs in it.
type decomposer[T Text] struct {
	text   T
	length int
	tab    meter.Tab
	at     cursor

	inRun    bool
	runStart cursor
	// class is that of the marks which this pass yields, and nextClass the least above it so far.
	class, nextClass uint8
}

// read returns the character at a cursor, and the cursor after it.
func (d *decomposer[T]) read(at cursor) (char, cursor) {
	if at.index == d.length || !d.tab.Add(charFuel) {
		return endOfText, at
	}
	r, size := d.text.CodePointAt(at.index)
	after := cursor{index: at.index + size}
	if unicodedata.IsHangulSyllable(r) {
		jamo, n := unicodedata.Jamo(r)
		if at.part+1 < n {
			after = cursor{at.index, at.part + 1}
		}
		return char(jamo[at.part]), after
	}
	found := unicodedata.NormalizationOf(r)
	if parts := found.Canonical(); parts != "" {
		if r, size = utf8.DecodeRuneInString(parts[at.part:]); at.part+size < len(parts) {
			after = cursor{at.index, at.part + size}
		}
		found = unicodedata.NormalizationOf(r)
	}
	return char(found.Class())<<24 | char(r), after
}

func (d *decomposer[T]) next() char {
	for {
		c, after := d.read(d.at)
		switch class := c.class(); {
		case class == 0 && d.nextClass != 0:
			d.at, d.class, d.nextClass = d.runStart, d.nextClass, 0
			continue
		case class == 0:
			d.at, d.inRun = after, false
			return c
		case !d.inRun:
			if following, _ := d.read(after); following.class() == 0 {
				d.at = after
				return c
			}
			d.inRun, d.runStart, d.class, d.nextClass = true, d.at, 0, class
		case class == d.class:
			d.at = after
			return c
		case class > d.class && (d.nextClass == 0 || class < d.nextClass):
			d.nextClass = class
		}
		d.at = after
	}
}

// windowSize is more than any contraction has characters. It also bounds how many marks may
// stand between a letter and one that contracts with it.
const windowSize = 32

// A window lets its user look ahead in the NFD of a text, and take characters out of turn.
type window[T Text] struct {
	decomposer[T]
	ahead [windowSize]char
	count int
}

func (w *window[T]) peek(i int) char {
	if i >= windowSize {
		return endOfText
	}
	for ; w.count <= i; w.count++ {
		w.ahead[w.count] = w.next()
	}
	return w.ahead[i]
}

// drop removes characters that have been peeked at.
func (w *window[T]) drop(from, to int) {
	w.count = from + copy(w.ahead[from:], w.ahead[to:w.count])
}

func (w *window[T]) take() char {
	if w.count == 0 {
		return w.next()
	}
	c := w.ahead[0]
	w.drop(0, 1)
	return c
}
