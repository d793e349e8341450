package str

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/unicodedata"
	"github.com/djs-go/djs/interp"
)

const tLocales = tString | interp.TObject

var caseMethods = interp.Table([]interp.Builtin{
	{Name: "toLowerCase", Fn: lower.method, Alloc: interp.AllocShallow, This: tString},
	{Name: "toUpperCase", Fn: upper.method, Alloc: interp.AllocShallow, This: tString},
	{Name: "toLocaleLowerCase", Fn: lower.localeMethod, Alloc: interp.AllocShallow, This: tString, Takes: interp.Takes(tLocales)},
	{Name: "toLocaleUpperCase", Fn: upper.localeMethod, Alloc: interp.AllocShallow, This: tString, Takes: interp.Takes(tLocales)},
}...)

// A letterCase is a case to convert to. Its value is the first ASCII letter that changes.
type letterCase byte

const (
	lower letterCase = 'A'
	upper letterCase = 'a'
)

const (
	// asciiCost is the price of testing or mapping an ASCII character, in Bulk's bytes.
	asciiCost = 8
	// lookupFuel is the price of a search in a Unicode table.
	lookupFuel = 8

	capitalSigma = 'Σ'
	finalSigma   = 'ς'
)

func (to letterCase) method(vm *interp.VM, c call) (value, error) {
	if converted, ok := to.convertShort(vm, c.RawThis()); ok {
		return interp.Return(converted), nil
	}
	s, err := flatReceiver(vm, c)
	if err != nil {
		return value{}, err
	}
	return to.convert(vm, s)
}

// mapASCII returns a character in this case.
func (to letterCase) mapASCII(c byte) byte {
	if c-byte(to) < 26 {
		return c ^ ('a' - 'A')
	}
	return c
}

const eachByte = 0x0101010101010101

// changes returns the bits that mapASCII flips in eight ASCII characters. Each sum carries
// into a character's top bit if that has reached a bound.
func (to letterCase) changes(eight uint64) uint64 {
	fromFirst := eight + eachByte*(utf8.RuneSelf-uint64(to))
	return fromFirst &^ (fromFirst - eachByte*26) & (eachByte * utf8.RuneSelf) >> 2
}

// survey returns the union of some characters, and that of their changes if they are ASCII.
func (to letterCase) survey(chars []byte) (seen, changed uint64) {
	for ; len(chars) >= 8; chars = chars[8:] {
		eight := binary.LittleEndian.Uint64(chars)
		seen, changed = seen|eight, changed|to.changes(eight)
	}
	for _, c := range chars {
		seen, changed = seen|uint64(c), changed|uint64(c^to.mapASCII(c))
	}
	return seen, changed
}

func (to letterCase) convert(vm *interp.VM, s value) (value, error) {
	text := vm.View(s)
	var seen, changed uint64
	err := vm.Bulk(len(text.Latin1()), asciiCost, func(lo, hi int) {
		all, letters := to.survey(text.Latin1()[lo:hi])
		seen, changed = seen|all, changed|letters
	})
	switch {
	case err != nil:
		return value{}, err
	case text.Wide() || seen&(eachByte*utf8.RuneSelf) != 0:
		return to.convertUnicode(vm, s, nil)
	case changed == 0:
		return s, nil
	case text.Len() == 1:
		return interp.Char(to.mapASCII(text.Latin1()[0])), nil
	}
	result, err := vm.AllocString(int64(text.Len()), false)
	if err != nil {
		return value{}, err
	}
	in, out := vm.View(s).Latin1(), vm.View(result).Latin1()
	return result, vm.Bulk(len(in), asciiCost, func(lo, hi int) {
		for ; lo+8 <= hi; lo += 8 {
			eight := binary.LittleEndian.Uint64(in[lo:])
			binary.LittleEndian.PutUint64(out[lo:], eight^to.changes(eight))
		}
		for ; lo < hi; lo++ {
			out[lo] = to.mapASCII(in[lo])
		}
	})
}

// convertUnicode maps each character, by a language's rule if there is one and it applies.
func (to letterCase) convertUnicode(vm *interp.VM, s value, rule caseRule) (value, error) {
	length, out := vm.StringLen(s), vm.NewBuilder()
	err := out.Grow(int64(length), vm.View(s).Wide())
	for i := 0; i < length && err == nil; {
		if rule == nil {
			if i, err = to.writeSimple(vm, &out, vm.View(s), i); i == length || err != nil {
				break
			}
		}
		r, size := vm.View(s).CodePointAt(i)
		var special string
		var applies bool
		if rule != nil {
			vm.Accrue(2)
			special, applies, err = rule(vm, vm.View(s), i)
		}
		switch {
		case err != nil:
		case applies:
			err = writeRunes(&out, []rune(special)...)
		default:
			err = to.writeMapped(vm, &out, s, i, r)
		}
		i += size
	}
	if err != nil {
		return value{}, err
	}
	return out.String(), nil
}

// writeSimple writes some of the units from i on, while each maps to one unit whatever
// surrounds it. It returns where it stopped.
func (to letterCase) writeSimple(vm *interp.VM, out *interp.Builder, text interp.Text, i int) (int, error) {
	var room [128]uint16
	units := room[:0]
	for end := min(text.Len(), i+len(room)); i < end; i++ {
		r := rune(text.At(i))
		if r < utf8.RuneSelf {
			units = append(units, uint16(to.mapASCII(byte(r))))
			continue
		}
		vm.Accrue(lookupFuel)
		mapped, n := to.mapRune(r)
		if n > 1 || r == capitalSigma || utf16.IsSurrogate(r) {
			break
		}
		units = append(units, uint16(mapped[0]))
	}
	return i, out.WriteUnits(units)
}

func (to letterCase) mapRune(r rune) (mapped [3]rune, n int) {
	if to == upper {
		return unicodedata.ToUpper(r)
	}
	return unicodedata.ToLower(r)
}

// writeMapped writes r, which is at i in s, in this case.
func (to letterCase) writeMapped(vm *interp.VM, out *interp.Builder, s value, i int, r rune) error {
	if r < utf8.RuneSelf {
		vm.Accrue(3)
		return out.WriteCodePoint(rune(to.mapASCII(byte(r))))
	}
	vm.Accrue(lookupFuel)
	mapped, n := to.mapRune(r)
	if to == lower && r == capitalSigma {
		if final, err := endsWord(vm, vm.View(s), i); err != nil {
			return err
		} else if final {
			mapped[0] = finalSigma
		}
	}
	return writeRunes(out, mapped[:n]...)
}

func writeRunes(out *interp.Builder, runes ...rune) error {
	for _, r := range runes {
		if err := out.WriteCodePoint(r); err != nil {
			return err
		}
	}
	return nil
}

// endsWord reports whether the unit at i has a cased letter before it and none after.
func endsWord(vm *interp.VM, text interp.Text, i int) (bool, error) {
	before, err := meetsCased(vm, text, i, -1)
	if err != nil || !before {
		return false, err
	}
	after, err := meetsCased(vm, text, i, +1)
	return !after, err
}

// meetsCased reports whether the nearest character to i in a direction, apart from
// those that case ignores, is cased.
func meetsCased(vm *interp.VM, text interp.Text, i, step int) (bool, error) {
	r, err := nearest(vm, text, i, step, unicodedata.IsCaseIgnorable)
	return unicodedata.IsCased(r), err
}

// nearest returns the first character from i on in a direction that is not skipped, or zero.
// The unit at i must be a whole character, and does not count.
func nearest(vm *interp.VM, text interp.Text, i, step int, skipped func(rune) bool) (rune, error) {
	for i += step; i >= 0 && i < text.Len(); i += step {
		if err := vm.Charge(2 * lookupFuel); err != nil {
			return 0, err
		}
		r, _ := text.CodePointAt(i)
		if pair, size := text.CodePointAt(max(0, i-1)); size == 2 {
			r = pair
		}
		if !skipped(r) {
			return r, nil
		}
	}
	return 0, nil
}
