package str

import (
	"math"
	"unicode"
	"unicode/utf16"

	"github.com/djs-go/djs/interp"
)

var (
	takesIndex = interp.Takes(tNumber)
	takesRange = interp.Takes(tNumber, tNumber)
)

var unitMethods = interp.Table([]interp.Builtin{
	{Name: "at", Length: 1, Fn: at, Alloc: interp.AllocConstant, This: tString, Takes: takesIndex},
	{Name: "charAt", Length: 1, Fn: charAt, Alloc: interp.AllocConstant, This: tString, Takes: takesIndex, Inline: interp.InlineCharAt},
	{Name: "charCodeAt", Length: 1, Fn: charCodeAt, Alloc: interp.AllocNone, This: tString, Takes: takesIndex, Inline: interp.InlineCharCodeAt},
	{Name: "codePointAt", Length: 1, Fn: codePointAt, Alloc: interp.AllocNone, This: tString, Takes: takesIndex, Inline: interp.InlineCharCodeAt},
	{Name: "slice", Length: 2, Fn: slice, Alloc: interp.AllocShallow, This: tString, Takes: takesRange},
	{Name: "substring", Length: 2, Fn: substring, Alloc: interp.AllocShallow, This: tString, Takes: takesRange},
	{Name: "substr", Length: 2, Fn: substr, Alloc: interp.AllocShallow, This: tString, Takes: takesRange},
	{Name: "isWellFormed", Fn: isWellFormed, Alloc: interp.AllocNone, This: tString},
	{Name: "toWellFormed", Fn: toWellFormed, Alloc: interp.AllocShallow, This: tString},
	{Name: "toString", Fn: valueOf, Alloc: interp.AllocNone, Inline: interp.InlineThisString},
	{Name: "valueOf", Fn: valueOf, Alloc: interp.AllocNone, Inline: interp.InlineThisString},
}...)

func valueOf(vm *interp.VM, c call) (value, error) {
	switch this := c.This(); {
	case this.IsString():
		return this, nil
	case vm.Is(this, interp.ClassString):
		return vm.Field(this, 0), nil
	}
	return value{}, c.WrongThis("String")
}

// locate returns the receiver's text and the index that the argument gives, which
// is negative if it is outside the text.
func locate(vm *interp.VM, c call, fromEnd bool) (interp.Text, int, error) {
	s, err := flatReceiver(vm, c)
	if err != nil {
		return interp.Text{}, 0, err
	}
	length := int64(vm.StringLen(s))
	i, err := vm.ToClamped(c.Arg(0), -length-1, length)
	switch {
	case err != nil || i == length:
		return interp.Text{}, -1, err
	case i < 0 && fromEnd:
		i += length
	}
	return vm.View(s), int(i), nil
}

func at(vm *interp.VM, c call) (value, error) {
	text, i, err := locate(vm, c, true)
	if err != nil || i < 0 {
		return interp.Undefined, err
	}
	return vm.UnitString(text.At(i))
}

func charAt(vm *interp.VM, c call) (value, error) {
	text, i, err := locate(vm, c, false)
	if err != nil || i < 0 {
		return interp.EmptyString, err
	}
	return vm.UnitString(text.At(i))
}

func charCodeAt(vm *interp.VM, c call) (value, error) {
	text, i, err := locate(vm, c, false)
	if err != nil || i < 0 {
		return interp.Number(math.NaN()), err
	}
	return interp.Int(int(text.At(i))), nil
}

func codePointAt(vm *interp.VM, c call) (value, error) {
	text, i, err := locate(vm, c, false)
	if err != nil || i < 0 {
		return interp.Undefined, err
	}
	r, _ := text.CodePointAt(i)
	return interp.Int(r), nil
}

// A boundReader converts an argument to an index from 0 to length.
type boundReader func(vm *interp.VM, v value, length, fallback int) (int, error)

// bounds returns the receiver and its two arguments, which default to its two ends.
func bounds(vm *interp.VM, c call, readFirst, readSecond boundReader) (s value, first, second int, err error) {
	if s, err = receiver(vm, c); err != nil {
		return s, 0, 0, err
	}
	length := vm.StringLen(s)
	if first, err = readFirst(vm, c.Arg(0), length, 0); err == nil {
		second, err = readSecond(vm, c.Arg(1), length, length)
	}
	return s, first, second, err
}

func slice(vm *interp.VM, c call) (value, error) {
	if s := c.RawThis(); s.IsString() {
		length := rawLength(vm, s)
		from, isPlain := rawRelative(c.RawArg(0), length, 0)
		if to, ok := rawRelative(c.RawArg(1), length, length); ok && isPlain {
			if part, ok := vm.RawSubstring(s, from, max(from, to)); ok {
				return interp.Return(part), nil
			}
		}
	}
	s, from, to, err := bounds(vm, c, relative, relative)
	if err != nil {
		return value{}, err
	}
	return vm.Substring(s, from, max(from, to))
}

func substring(vm *interp.VM, c call) (value, error) {
	if s := c.RawThis(); s.IsString() {
		length := rawLength(vm, s)
		from, isPlain := rawPosition(c.RawArg(0), length, 0)
		if to, ok := rawPosition(c.RawArg(1), length, length); ok && isPlain {
			if part, ok := vm.RawSubstring(s, min(from, to), max(from, to)); ok {
				return interp.Return(part), nil
			}
		}
	}
	s, from, to, err := bounds(vm, c, position, position)
	if err != nil {
		return value{}, err
	}
	return vm.Substring(s, min(from, to), max(from, to))
}

func substr(vm *interp.VM, c call) (value, error) {
	s, from, count, err := bounds(vm, c, relative, position)
	if err != nil {
		return value{}, err
	}
	return vm.Substring(s, from, min(from+count, vm.StringLen(s)))
}

// loneSurrogate returns the index of the first lone surrogate from i on, or -1.
func loneSurrogate(vm *interp.VM, text interp.Text, i int) (int, error) {
	for i < len(text.UTF16()) {
		start := i
		for end := min(i+scanChunk, len(text.UTF16())); i < end; {
			r, size := text.CodePointAt(i)
			if utf16.IsSurrogate(r) {
				return i, vm.Charge(1 + int64(i-start)/2)
			}
			i += size
		}
		if err := vm.Charge(1 + int64(i-start)/2); err != nil {
			return 0, err
		}
	}
	return -1, nil
}

func isWellFormed(vm *interp.VM, c call) (value, error) {
	s, err := flatReceiver(vm, c)
	if err != nil {
		return value{}, err
	}
	i, err := loneSurrogate(vm, vm.View(s), 0)
	return interp.Bool(i < 0), err
}

func toWellFormed(vm *interp.VM, c call) (value, error) {
	s, err := flatReceiver(vm, c)
	if err != nil {
		return value{}, err
	}
	i, err := loneSurrogate(vm, vm.View(s), 0)
	if err != nil || i < 0 {
		return s, err
	}
	result, err := vm.AllocString(int64(vm.StringLen(s)), true)
	if err != nil {
		return value{}, err
	}
	text := vm.View(result)
	for err = vm.CopyText(text, vm.View(s)); err == nil && i >= 0; {
		text.UTF16()[i] = unicode.ReplacementChar
		i, err = loneSurrogate(vm, text, i+1)
	}
	return result, err
}
