package interp

import (
	"encoding/binary"

	"github.com/djs-go/djs/heap"
)

// The short cuts of builtins work on raw values, with the methods of this file. None of them
// moves a cell, runs a script or checks the fuel that it adds to the bill. One that makes a
// cell gives up if that needs a collection, and the caller then takes its general path.

// Return wraps a raw result, which a builtin must return at once. It is not a handle.
func Return(raw heap.Value) Value { return Value{bits: raw} }

// RawThis returns the receiver.
func (c Call) RawThis() heap.Value { return c.vm.stack[c.base+1] }

// RawArg returns an argument, or undefined.
func (c Call) RawArg(i uint32) heap.Value {
	if i >= c.argc {
		return heap.Undefined
	}
	return c.vm.stack[c.base+2+i]
}

// RawIs reports whether v is an object of a class.
func (vm *VM) RawIs(v heap.Value, class Class) bool {
	return v.IsObject() && Class(vm.h.Words[v.Ref()].Class()) == class
}

// RawRealm returns the values of the current realm, by Intrinsic.
func (vm *VM) RawRealm() []heap.Value {
	words, first := vm.h.Words, uint(vm.realm().Ref())+1
	return words[first:len(words):len(words)]
}

// RawRoots returns the values of the Roots from one on, in the order of their declaration.
func (vm *VM) RawRoots(first Root) []heap.Value { return vm.roots[first:] }

// The bits of a string's header that say how its units are stored, and two of their values.
const (
	stringForm  = 0xFF<<32 | heap.FlagWide
	narrowFlat  = heap.Value(heap.KindString) << 32
	narrowSlice = heap.Value(heap.KindSlice) << 32
)

// RawNarrow returns the units of v, if it is a string that is flat and not wide.
func (vm *VM) RawNarrow(v heap.Value) ([]byte, bool) {
	if !v.IsString() {
		return nil, false
	}
	words, at := vm.h.Words, uint(v.Ref())
	header, from := words[at], (at+heap.StringData)*wordBytes
	if header&stringForm != narrowFlat {
		if header&stringForm != narrowSlice {
			return nil, false
		}
		from = uint(words[at+3]) + (uint(words[at+2].Ref())+heap.StringData)*wordBytes
	}
	to := from + uint(header.Len())
	return vm.h.Memory()[from:to:to], true
}

// RawView is View.
func (vm *VM) RawView(s heap.Value) Text { return vm.view(s.Ref()) }

// RawString makes a short narrow string, whose characters the caller must all write.
func (vm *VM) RawString(length int) (s heap.Value, chars []byte, ok bool) {
	h := vm.h
	at, words := uint(h.Top), heap.StringData+uint(length+7)/8
	if uint(length) >= smallCell || at+words > uint(h.Limit) {
		return 0, nil, false
	}
	h.Top, vm.fuel = heap.Ref(at+words), vm.fuel-1-int64(words/2)
	cell, from := h.Words[at:at+words], (at+heap.StringData)*wordBytes
	cell[len(cell)-1], cell[1], cell[0] = 0, 0, narrowFlat|heap.Value(length)
	return heap.Box(heap.TagString, heap.Ref(at)), h.Memory()[from : from+uint(length)], true
}

// RawLatin1 makes a short string of some characters, which may be in the arena.
func (vm *VM) RawLatin1(chars []byte) (heap.Value, bool) {
	switch len(chars) {
	case 0:
		return EmptyString.bits, true
	case 1:
		return charString(chars[0]), true
	}
	h := vm.h
	at, words := uint(h.Top), heap.StringData+uint(len(chars)+7)/8
	if len(chars) >= smallCell || at+words > uint(h.Limit) {
		return 0, false
	}
	h.Top, vm.fuel = heap.Ref(at+words), vm.fuel-1-int64(words/2)
	cell := h.Words[at : at+words : at+words]
	cell[len(cell)-1], cell[1], cell[0] = 0, 0, narrowFlat|heap.Value(len(chars))
	copy(h.Memory()[(at+heap.StringData)*wordBytes:], chars)
	return heap.Box(heap.TagString, heap.Ref(at)), true
}

// RawSubstring is Substring for a string that is flat, and a result that is small.
func (vm *VM) RawSubstring(s heap.Value, from, to int) (heap.Value, bool) {
	h, base, length := vm.h, uint(s.Ref()), to-from
	header := h.Words[base]
	if length == int(header.Len()) {
		return s, true
	}
	if header.Kind() != heap.KindString {
		if header.Kind() == heap.KindRope {
			return 0, false
		}
		from, base = from+int(h.Words[base+3]), uint(h.Words[base+2].Ref())
	}
	if at := uint(h.Top); header&heap.FlagWide == 0 && uint(length-2) < minSlice-2 && at+shortWords <= uint(h.Limit) {
		// The source lies below the new cell, so there are enough bytes after it to read.
		start := (base+heap.StringData)*wordBytes + uint(from)
		chars := (*[minSlice - 1]byte)(h.Memory()[start : start+minSlice-1 : start+minSlice-1])
		cell, last := (*[shortWords]heap.Value)(h.Words[at:at+shortWords:at+shortWords]), uint(length-1)/8%4
		cell[2], cell[3], cell[4], cell[5] = wordAt(chars[:]), wordAt(chars[8:]), wordAt(chars[16:]), wordAt(chars[24:])
		cell[0], cell[1] = narrowFlat|heap.Value(length), 0
		cell[heap.StringData+last] &= ^heap.Value(0) >> (uint(-length) % 8 * 8)
		h.Top, vm.fuel = heap.Ref(at+heap.StringData+1+last), vm.fuel-3
		return heap.Box(heap.TagString, heap.Ref(at)), true
	}
	if length >= minSlice && length >= int(h.Words[base].Len()/4) {
		return vm.rawSlice(heap.Ref(base), from, length)
	}
	start := (base + heap.StringData) * wordBytes
	if header&heap.FlagWide != 0 {
		return vm.rawUTF16(heap.UnitsOf(h.Memory()[start+2*uint(from):][:2*length]))
	}
	start += uint(from)
	return vm.RawLatin1(h.Memory()[start : start+uint(length)])
}

// shortWords is the size of the longest narrow substring that is always copied.
const shortWords = heap.StringData + minSlice/wordBytes

func wordAt(chars []byte) heap.Value { return heap.Value(binary.LittleEndian.Uint64(chars)) }

func (vm *VM) rawSlice(base heap.Ref, offset, length int) (heap.Value, bool) {
	h := vm.h
	at := h.Top
	if at+heap.RopeWords > h.Limit {
		return 0, false
	}
	h.Top, vm.fuel = at+heap.RopeWords, vm.fuel-2
	*(*[heap.RopeWords]heap.Value)(h.Words[at:]) = [...]heap.Value{
		narrowSlice | heap.Value(length) | h.Words[base]&heap.FlagWide, 0, heap.Box(heap.TagString, base), heap.Value(offset)}
	return heap.Box(heap.TagString, at), true
}

// rawUTF16 is RawLatin1 for wide units, if all of them are in Latin-1.
func (vm *VM) rawUTF16(units []uint16) (heap.Value, bool) {
	if len(units) >= smallCell || needsWide(units) {
		return 0, false
	} else if len(units) == 1 {
		return charString(byte(units[0])), true
	} else if len(units) == 0 {
		return EmptyString.bits, true
	}
	s, chars, ok := vm.RawString(len(units))
	vm.fuel -= int64(len(chars) / 4)
	for i := range chars {
		chars[i] = byte(units[i])
	}
	return s, ok
}

// soleIntrinsic returns an Intrinsic, or zero if there are several realms.
func (vm *VM) soleIntrinsic(i Intrinsic) heap.Value {
	if vm.soleRealm == 0 {
		return 0
	}
	return vm.h.Words[uint(vm.soleRealm.Ref())+1+uint(i)]
}

// RawRecord makes an object of a Record. The caller must set all its fields, and the slots
// that follow them.
func (vm *VM) RawRecord(r *Record) (o heap.Value, fields []heap.Value, ok bool) {
	shape, h := vm.soleIntrinsic(r.shape), vm.h
	if shape.Tag() != heap.TagCell {
		return 0, nil, false
	}
	l, at := vm.layoutOf(shape.Ref()), uint(h.Top)
	end := at + uint(l.words())
	if end > uint(h.Limit) {
		return 0, nil, false
	}
	h.Top, vm.fuel = heap.Ref(end), vm.fuel-1-int64(l.words()/4)
	cell := h.Words[at:end:end]
	cell[1], cell[0] = 0, l.header()|heap.Value(shape.Ref())
	return heap.Box(heap.TagObject, heap.Ref(at)), cell[heap.ObjectFields:], true
}

// RawElements gives an object that RawRecord has just made a few elements, which the caller
// must all set.
func (vm *VM) RawElements(o heap.Value, n int) ([]heap.Value, bool) {
	h := vm.h
	at := uint(h.Top)
	end := at + 1 + uint(n)
	if n == 0 || n > smallCell || end > uint(h.Limit) {
		return nil, n == 0
	}
	h.Top, vm.fuel = heap.Ref(end), vm.fuel-1-int64(n/2)
	cell := h.Words[at:end:end]
	cell[0], h.Words[o.Ref()+1] = heap.Value(n), heap.Pair(0, heap.Ref(at))
	return cell[1:], true
}

// RawArray makes a small array, whose elements the caller must all set.
func (vm *VM) RawArray(n int64) (array heap.Value, elements []heap.Value, ok bool) {
	shape, h := vm.intrinsic(arrayRecord.shape), vm.h
	at := uint(h.Top)
	end := at + arrayWords + 1 + uint(n)
	if uint64(n) > smallCell || shape.Tag() != heap.TagCell || end > uint(h.Limit) {
		return 0, nil, false
	}
	vm.fuel -= 2 + n/2
	cell := h.Words[at:end:end]
	cell[arrayWords], cell[arrayLength], cell[1], cell[0] = heap.Value(n), heap.Value(n), 0, arrayHeader|heap.Value(shape.Ref())
	if h.Top += arrayWords; n > 0 {
		cell[1], h.Top = heap.Pair(0, h.Top), heap.Ref(end)
	}
	return heap.Box(heap.TagObject, heap.Ref(at)), cell[arrayWords+1:], true
}

// RawPair makes an array of two elements.
func (vm *VM) RawPair(first, second heap.Value) (heap.Value, bool) {
	const words = arrayWords + 3
	shape, h := vm.soleIntrinsic(arrayRecord.shape), vm.h
	at := h.Top
	if shape.Tag() != heap.TagCell || at+words > h.Limit {
		return 0, false
	}
	h.Top, vm.fuel = at+words, vm.fuel-3
	cell := (*[words]heap.Value)(h.Words[at : uint(at)+words : uint(at)+words])
	cell[0], cell[1], cell[arrayLength] = arrayHeader|heap.Value(shape.Ref()), heap.Pair(0, at+arrayWords), 2
	cell[arrayWords], cell[arrayWords+1], cell[arrayWords+2] = 2, first, second
	return heap.Box(heap.TagObject, at), true
}

// RawLength is ArrayLen.
func (vm *VM) RawLength(array heap.Value) int64 {
	return int64(uint32(vm.h.Words[array.Ref()+arrayLength]))
}

// RawAppend is Append for a list that has room.
func (vm *VM) RawAppend(list, v heap.Value) bool {
	words, at := vm.h.Words, list.Ref()
	vector, length := words[at+1].High(), &words[at+arrayLength]
	if uint32(*length) >= uint32(words[vector]) {
		return false
	}
	*length++
	heap.Store(&words[vector+heap.Ref(*length)], v)
	return true
}

// RawDense is Dense.
func (vm *VM) RawDense(v heap.Value) ([]heap.Value, bool) {
	const denseMask, denseArray = 0xFF<<56 | flagPlain, heap.Value(ClassArray)<<56 | flagPlain
	words, at := vm.h.Words, uint(v.Ref())
	if !v.IsObject() || words[at]&denseMask != denseArray || vm.holesInherit {
		return nil, false
	}
	vector, length := uint(words[at+1].High()), words[at+arrayLength]
	if length > heap.Value(words[vector].Len()) {
		return nil, false
	}
	end := vector + 1 + uint(length)
	return words[vector+1 : end : end], true
}

// RawElement returns element i of an object's vector, or the hole.
func (vm *VM) RawElement(o heap.Value, i int64) heap.Value {
	words := vm.h.Words
	vector := words[o.Ref()+1].High()
	if uint64(i) >= uint64(words[vector].Len()) {
		return heap.Hole
	}
	return words[vector+1+heap.Ref(i)]
}

// rawCell makes a vector of a few fields, which the caller must all set.
func (vm *VM) rawCell(n uint) (cell heap.Value, fields []heap.Value, ok bool) {
	h := vm.h
	at := uint(h.Top)
	end := at + 1 + n
	if end > uint(h.Limit) {
		return 0, nil, false
	}
	h.Top, vm.fuel, h.Words[at] = heap.Ref(end), vm.fuel-1-int64((1+n)/4), heap.Value(n)
	return heap.Box(heap.TagCell, heap.Ref(at)), h.Words[at+1 : end : end], true
}
