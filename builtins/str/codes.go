package str

import (
	"math"
	"unicode"
	"unicode/utf16"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

func fromCharCode(vm *interp.VM, c call) (value, error) {
	return fromNumbers(vm, c, math.MaxUint16, func(vm *interp.VM, v value) (rune, error) {
		code, err := vm.ToInt32(v)
		return code & 0xFFFF, err
	})
}

func fromCodePoint(vm *interp.VM, c call) (value, error) {
	return fromNumbers(vm, c, unicode.MaxRune, func(vm *interp.VM, v value) (rune, error) {
		f, err := vm.ToNumber(v)
		if err != nil {
			return 0, err
		}
		if f != math.Trunc(f) || f < 0 || f > unicode.MaxRune {
			return 0, vm.RangeError("Invalid code point " + vm.Describe(interp.Number(f)))
		}
		return rune(f), nil
	})
}

// fromNumbers makes a string of the arguments, which convert leaves alone up to largest.
func fromNumbers(vm *interp.VM, c call, largest rune, convert func(*interp.VM, value) (rune, error)) (value, error) {
	if code := c.Arg(0); c.Len() == 1 && code.IsInt() && uint(code.Int()) <= math.MaxUint8 {
		return interp.Char(byte(code.Int())), nil
	}
	if s, done, err := fromValidCodes(vm, c, largest); done || err != nil {
		return s, err
	}
	out := vm.NewBuilder()
	if err := out.Grow(int64(c.Len()), false); err != nil {
		return value{}, err
	}
	loop := vm.Loop()
	for i := range c.Len() {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		r, err := convert(vm, c.Arg(i))
		if err == nil {
			err = out.WriteCodePoint(r)
		}
		if err != nil {
			return value{}, err
		}
	}
	return out.String(), nil
}

// fromValidCodes is fromNumbers in one piece, if no argument needs converting.
func fromValidCodes(vm *interp.VM, c call, largest rune) (s value, done bool, err error) {
	const cost = interp.BytesPerFuel / 2
	codes := c.RawArgs()
	length, highest := len(codes), heap.Value(0)
	err = vm.Bulk(len(codes), cost, func(lo, hi int) {
		most, pairs := highest, 0
		for _, code := range codes[lo:hi] {
			if most = max(most, code); code > math.MaxUint16 {
				pairs++
			}
		}
		length, highest = length+pairs, most
	})
	if err != nil || length == 0 || highest > heap.Value(largest) {
		return s, false, err
	}
	if s, err = vm.AllocString(int64(length), highest > unicode.MaxLatin1); err != nil {
		return s, false, err
	}
	codes, text := c.RawArgs(), vm.View(s)
	units := text.UTF16()[:0]
	return s, true, vm.Bulk(len(codes), cost, func(lo, hi int) {
		for i, code := range codes[lo:hi] {
			switch {
			case !text.Wide():
				text.Latin1()[lo+i] = byte(code)
			case code <= math.MaxUint16:
				units = append(units, uint16(code))
			default:
				lead, trail := utf16.EncodeRune(rune(code))
				units = append(units, uint16(lead), uint16(trail))
			}
		}
	})
}
