package interp

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// Text is a raw view of a string's code units. UTF16 is nil unless the string is
// wide, and a wide string may well hold only Latin-1 characters.
type Text struct {
	Latin1 []byte
	UTF16  []uint16
}

// Wide reports whether the units are in UTF16.
func (t Text) Wide() bool { return t.UTF16 != nil }

// Len returns the number of code units.
func (t Text) Len() int { return len(t.Latin1) + len(t.UTF16) }

// At returns a code unit.
func (t Text) At(i int) uint16 {
	if t.UTF16 != nil {
		return t.UTF16[i]
	}
	return uint16(t.Latin1[i])
}

// CodePointAt returns the code point that starts at i, which may be a lone
// surrogate, and how many units it takes.
func (t Text) CodePointAt(i int) (r rune, size int) {
	first := t.At(i)
	if first&0xFC00 == 0xD800 && i+1 < len(t.UTF16) && t.UTF16[i+1]&0xFC00 == 0xDC00 {
		return 0x10000 + rune(first&0x3FF)<<10 + rune(t.UTF16[i+1]&0x3FF), 2
	}
	return rune(first), 1
}

// Slice returns part of the text.
func (t Text) Slice(from, to int) Text {
	if t.UTF16 != nil {
		return Text{UTF16: t.UTF16[from:to]}
	}
	return Text{Latin1: t.Latin1[from:to]}
}

// Compare orders two texts by code unit. The caller pays.
func (t Text) Compare(u Text) int {
	switch {
	case !t.Wide() && !u.Wide():
		return bytes.Compare(t.Latin1, u.Latin1)
	case t.Wide() && u.Wide():
		return slices.Compare(t.UTF16, u.UTF16)
	case t.Wide():
		return -u.Compare(t)
	}
	return slices.CompareFunc(t.Latin1, u.UTF16, func(a byte, b uint16) int { return int(a) - int(b) })
}

// copyFrom copies units into t, which must be wide enough. The caller pays.
func (t Text) copyFrom(from Text) {
	switch {
	case !t.Wide() && !from.Wide():
		copy(t.Latin1, from.Latin1)
	case t.Wide() && from.Wide():
		copy(t.UTF16, from.UTF16)
	case t.Wide():
		for i, c := range from.Latin1 {
			t.UTF16[i] = uint16(c)
		}
	default:
		for i, c := range from.UTF16 {
			t.Latin1[i] = byte(c)
		}
	}
}

// unitCost is the cost of copying or comparing a unit, in Bulk's bytes.
func unitCost(a, b Text) int {
	if a.Wide() || b.Wide() {
		return 6
	}
	return 1
}

// A hasher takes a string eight units at a time, so that both widths agree. The hash
// is fixed: tables charge for every probe, so collisions only cost their maker fuel.
type hasher uint64

func (h hasher) mix(word uint64) hasher {
	high, low := bits.Mul64(uint64(h)^word^0x2D358DCCAA6C78A5, 0x9E3779B97F4A7C15)
	return hasher(high ^ low)
}

// add hashes more units. All but the last piece must be a multiple of eight.
func (h hasher) add(t Text) hasher {
	h = h.addLatin1(t.Latin1)
	for wide := t.UTF16; len(wide) > 0; wide = wide[min(8, len(wide)):] {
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
