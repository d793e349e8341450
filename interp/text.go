package interp

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/djs-go/djs/heap"
)

// Text is a raw view of a string's code units. A wide one may well hold only Latin-1
// characters. It has four words, the most that Go keeps in registers.
type Text struct {
	bytes []byte
	wide  bool
}

// Latin1Text returns the text of some characters.
func Latin1Text(chars []byte) Text { return Text{chars, false} }

// UTF16Text returns the wide text of some code units.
func UTF16Text(units []uint16) Text { return Text{heap.BytesOf(units), true} }

// Wide reports whether the units are in UTF16.
func (t Text) Wide() bool { return t.wide }

// Latin1 returns the units, or nil if the text is wide.
func (t Text) Latin1() []byte {
	if t.wide {
		return nil
	}
	return t.bytes
}

// UTF16 returns the units, or nil if the text is not wide.
func (t Text) UTF16() []uint16 {
	if !t.wide {
		return nil
	}
	return heap.UnitsOf(t.bytes)
}

// Len returns the number of code units.
func (t Text) Len() int {
	if t.wide {
		return len(t.bytes) >> 1
	}
	return len(t.bytes)
}

// At returns a code unit.
func (t Text) At(i int) uint16 {
	if t.wide {
		return uint16(t.bytes[2*i+1])<<8 | uint16(t.bytes[2*i])
	}
	return uint16(t.bytes[i])
}

// CodePointAt returns the code point that starts at i, which may be a lone
// surrogate, and how many units it takes.
func (t Text) CodePointAt(i int) (r rune, size int) {
	first := t.At(i)
	if first&0xFC00 == 0xD800 && i+1 < t.Len() && t.At(i+1)&0xFC00 == 0xDC00 {
		return 0x10000 + rune(first&0x3FF)<<10 + rune(t.At(i+1)&0x3FF), 2
	}
	return rune(first), 1
}

// Slice returns part of the text.
func (t Text) Slice(from, to int) Text {
	if t.wide {
		from, to = 2*from, 2*to
	}
	return Text{t.bytes[from:to], t.wide}
}

// Compare orders two texts by code unit. The caller pays.
func (t Text) Compare(u Text) int {
	switch {
	case !t.wide && !u.wide:
		return bytes.Compare(t.bytes, u.bytes)
	case t.wide && u.wide && bytes.Equal(t.bytes, u.bytes):
		return 0
	case t.wide && u.wide:
		return slices.Compare(t.UTF16(), u.UTF16())
	case t.wide:
		return -u.Compare(t)
	}
	return slices.CompareFunc(t.bytes, u.UTF16(), func(a byte, b uint16) int { return int(a) - int(b) })
}

// copyFrom copies units into t, which must be wide enough. The caller pays.
func (t Text) copyFrom(from Text) {
	switch {
	case t.wide == from.wide:
		copy(t.bytes, from.bytes)
	case t.wide:
		units := t.UTF16()
		for i, c := range from.bytes {
			units[i] = uint16(c)
		}
	default:
		for i, c := range from.UTF16() {
			t.bytes[i] = byte(c)
		}
	}
}

// unitCost is the cost of copying or comparing a unit, in Bulk's bytes.
func unitCost(a, b Text) int {
	if a.Wide() || b.Wide() {
		return wideUnitCost
	}
	return 1
}

const wideUnitCost = 6

// A hasher takes a string eight units at a time, so that both widths agree. The hash
// is fixed: tables charge for every probe, so collisions only cost their maker fuel.
type hasher uint64

func (h hasher) mix(word uint64) hasher {
	high, low := bits.Mul64(uint64(h)^word^0x2D358DCCAA6C78A5, 0x9E3779B97F4A7C15)
	return hasher(high ^ low)
}

// add hashes more units. All but the last piece must be a multiple of eight.
func (h hasher) add(t Text) hasher {
	h = h.addLatin1(t.Latin1())
	for wide := t.UTF16(); len(wide) > 0; wide = wide[min(8, len(wide)):] {
		var low, high uint64
		for i, c := range wide[:min(8, len(wide))] {
			low |= uint64(c&0xFF) << (8 * i & 63)
			high |= uint64(c>>8) << (8 * i & 63)
		}
		if h = h.mix(low); high != 0 {
			h = h.mix(high)
		}
	}
	return h
}

func (h hasher) addLatin1(chars []byte) hasher {
	for ; len(chars) >= 8; chars = chars[8:] {
		h = h.mix(binary.LittleEndian.Uint64(chars))
	}
	if len(chars) == 0 {
		return h
	}
	var word uint64
	for i, c := range chars {
		word |= uint64(c) << (8 * i & 63)
	}
	return h.mix(word)
}

// sum is never zero, which in a string means that it has no hash yet.
func (h hasher) sum() uint32 { return max(1, uint32(h^h>>32)) }

func hashLatin1(units []byte) uint32 { return hasher(len(units)).addLatin1(units).sum() }

func mixHash(n uint32) uint32 {
	n *= 0x9E3779B1
	return n ^ n>>15
}
