package charset

import (
	"sort"
	"unicode/utf8"
)

func within(b, low, high byte) bool { return b >= low && b <= high }

// lead settles a step whose first byte is ASCII, or starts no pair, or is the last.
func lead(src []byte, startsPair bool) (r rune, size int, settled bool) {
	switch {
	case src[0] < utf8.RuneSelf:
		return rune(src[0]), 1, true
	case !startsPair:
		return malformed, 1, true
	}
	return 0, 0, len(src) < 2
}

// ending finishes a step of several bytes. An error never swallows a last byte that is
// ASCII, so that a stray byte cannot hide a quote.
func ending(r rune, src []byte, size int) (rune, int) {
	if r == malformed && src[size-1] < utf8.RuneSelf {
		size--
	}
	return r, size
}

// column numbers the second bytes of a pair, which are "@" to "~" and one more range.
func column(b, low, high byte) (n int, ok bool) {
	if within(b, '@', '~') {
		return int(b - '@'), true
	}
	return int(b-low) + '~' - '@' + 1, within(b, low, high)
}

func gb18030(_ *Decoder, src []byte) (rune, int) {
	if src[0] == 0x80 {
		return '€', 1
	}
	if r, size, settled := lead(src, src[0] != 0xFF); settled {
		return r, size
	}
	row := int(src[0] - 0x81)
	switch n, ok := column(src[1], 0x80, 0xFE); {
	case ok:
		return ending(gbIndex.at(190*row+n), src, 2)
	case !within(src[1], '0', '9'):
		return ending(malformed, src, 2)
	case len(src) > 2 && !within(src[2], 0x81, 0xFE), len(src) > 3 && !within(src[3], '0', '9'):
		return malformed, 1
	case len(src) < 4:
		return 0, 0
	}
	return gbRange(rune(((row*10+int(src[1]-'0'))*126+int(src[2]-0x81))*10 + int(src[3]-'0'))), 4
}

func gbRange(pointer rune) rune {
	switch {
	case pointer > 39419 && pointer < 189000, pointer > 1237575:
		return malformed
	case pointer == 7457:
		return 0xE7C7
	}
	ranges := gbRanges.all()
	i := 2 * (sort.Search(len(ranges)/2, func(i int) bool { return ranges[2*i] > pointer }) - 1)
	return ranges[i+1] + pointer - ranges[i]
}

func big5(d *Decoder, src []byte) (rune, int) {
	if r, size, settled := lead(src, within(src[0], 0x81, 0xFE)); settled {
		return r, size
	}
	n, ok := column(src[1], 0xA1, 0xFE)
	if !ok {
		return ending(malformed, src, 2)
	}
	pointer, letter := 157*int(src[0]-0x81)+n, 'Ê'
	switch pointer {
	case 1133, 1164:
		d.accent = 0x304
	case 1135, 1166:
		d.accent = 0x30C
	default:
		return ending(big5Index.at(pointer), src, 2)
	}
	if pointer >= 1164 {
		letter = 'ê'
	}
	return letter, 2
}

func eucKR(_ *Decoder, src []byte) (rune, int) {
	if r, size, settled := lead(src, within(src[0], 0x81, 0xFE)); settled {
		return r, size
	}
	if !within(src[1], 0x41, 0xFE) {
		return ending(malformed, src, 2)
	}
	return ending(koreanIndex.at(190*int(src[0]-0x81)+int(src[1]-0x41)), src, 2)
}

const firstKatakana = 0xFF61

// jis looks up two bytes in a table of 94 by 94, whose first row and column are at origin.
func jis(x *index, pair []byte, origin byte) rune {
	row, n := pair[0]-origin, pair[1]-origin
	if row >= 94 || n >= 94 {
		return malformed
	}
	return x.at(94*int(row) + int(n))
}

func eucJP(_ *Decoder, src []byte) (rune, int) {
	switch r, size, settled := lead(src, within(src[0], 0x8E, 0x8F) || within(src[0], 0xA1, 0xFE)); {
	case settled:
		return r, size
	case src[0] == 0x8E && within(src[1], 0xA1, 0xDF):
		return firstKatakana + rune(src[1]-0xA1), 2
	case src[0] != 0x8F || !within(src[1], 0xA1, 0xFE):
		return ending(jis(&jis0208Index, src, 0xA1), src, 2)
	case len(src) < 3:
		return 0, 0
	}
	return ending(jis(&jis0212Index, src[1:], 0xA1), src, 3)
}

func shiftJIS(_ *Decoder, src []byte) (rune, int) {
	switch r, size, settled := lead(src, within(src[0], 0x81, 0x9F) || within(src[0], 0xE0, 0xFC)); {
	case src[0] == 0x80:
		return 0x80, 1
	case within(src[0], 0xA1, 0xDF):
		return firstKatakana + rune(src[0]-0xA1), 1
	case settled:
		return r, size
	}
	n, ok := column(src[1], 0x80, 0xFC)
	if !ok {
		return ending(malformed, src, 2)
	}
	const firstPrivate, lastPrivate = 8836, 10715
	pointer := 188*int(src[0]&^0x40-0x81) + n
	if pointer >= firstPrivate && pointer <= lastPrivate {
		return 0xE000 + rune(pointer-firstPrivate), 2
	}
	return ending(jis0208Index.at(pointer), src, 2)
}

// The modes of ISO-2022-JP.
const (
	inASCII = iota
	inRoman
	inKatakana
	inKanji
	// justSwitched is set until a character follows: two switches in a row are an error.
	justSwitched
)

func iso2022JP(d *Decoder, src []byte) (rune, int) {
	const escape, shiftOut, shiftIn = 0x1B, 0x0E, 0x0F
	b, mode := src[0], d.Mode&^justSwitched
	if b == escape {
		return d.switchMode(src[1:])
	}
	switch d.Mode = mode; {
	case mode == inKatakana && within(b, 0x21, 0x5F):
		return firstKatakana + rune(b-0x21), 1
	case mode == inKanji && within(b, 0x21, 0x7E):
		if len(src) < 2 {
			return 0, 0
		} else if src[1] != escape {
			return jis(&jis0208Index, src, 0x21), 2
		}
	case mode == inRoman && b == '\\':
		return '¥', 1
	case mode == inRoman && b == '~':
		return '‾', 1
	case mode <= inRoman && b < utf8.RuneSelf && b != shiftOut && b != shiftIn:
		return rune(b), 1
	}
	return malformed, 1
}

// switchMode reads what follows an escape.
func (d *Decoder) switchMode(src []byte) (rune, int) {
	before := d.Mode
	switch string(src[:min(2, len(src))]) {
	case "(B":
		d.Mode = inASCII
	case "(J":
		d.Mode = inRoman
	case "(I":
		d.Mode = inKatakana
	case "$@", "$B":
		d.Mode = inKanji
	case "", "(", "$":
		if !d.last {
			return 0, 0
		}
		fallthrough
	default:
		d.Mode &^= justSwitched
		return malformed, 1
	}
	if d.Mode |= justSwitched; before&justSwitched != 0 {
		return malformed, 3
	}
	return nothing, 3
}
