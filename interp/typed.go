package interp

import (
	"math"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/jsmath"
)

// The fields of an ArrayBuffer and of a SharedArrayBuffer.
const (
	BufferData   = iota // a cell of at least BufferLength bytes, or null once detached
	BufferLength        // an int32, which is zero once detached
	BufferMax           // the most that it can be resized to, or undefined
	BufferFields
)

// The fields of a typed array and of a DataView. They never change: detaching or
// resizing touches only the buffer, whose length every access compares with ViewEnd.
const (
	ViewBuffer = iota
	ViewKind   // an ElementKind
	ViewOffset // in bytes
	ViewLength // in elements, or TracksBuffer
	ViewEnd    // the view is out of bounds if its buffer has fewer bytes
	ViewFields
)

// TracksBuffer is the ViewLength of a view that grows and shrinks with its buffer.
// Read as unsigned, it is above every index.
const TracksBuffer = -1

// An ElementKind is the type of a typed array's elements, which are little-endian
// on every platform.
type ElementKind uint8

// The kinds.
const (
	Int8 ElementKind = iota
	Uint8
	Uint8Clamped
	Int16
	Uint16
	Float16
	Int32
	Uint32
	Float32
	Float64
	BigInt64
	BigUint64
	ElementKinds
)

// wrappingKinds has a bit for each kind that stores an integer's low bits.
const wrappingKinds uint32 = 1<<Int8 | 1<<Uint8 | 1<<Int16 | 1<<Uint16 | 1<<Int32 | 1<<Uint32

// elementShifts has log2Size for each kind.
var elementShifts = [16]uint8{Int16: 1, Uint16: 1, Float16: 1, Int32: 2, Uint32: 2, Float32: 2, Float64: 3, BigInt64: 3, BigUint64: 3}

func (k ElementKind) log2Size() uint8 { return elementShifts[k&15] & 3 }

// Size returns the bytes that an element takes.
func (k ElementKind) Size() int { return 1 << k.log2Size() }

// IsBigInt reports whether the elements are BigInts.
func (k ElementKind) IsBigInt() bool { return k >= BigInt64 }

// IsFloat reports whether the elements are floating-point numbers.
func (k ElementKind) IsFloat() bool { return k == Float16 || k == Float32 || k == Float64 }

// Decode returns the number in the low bits of a word. The kind is not a BigInt.
func (k ElementKind) Decode(word uint64) heap.Value {
	switch k {
	case Int8:
		return heap.Int(int32(int8(word)))
	case Uint8, Uint8Clamped:
		return heap.Int(int32(uint8(word)))
	case Int16:
		return heap.Int(int32(int16(word)))
	case Uint16:
		return heap.Int(int32(uint16(word)))
	case Float16:
		return heap.Number(jsmath.FromFloat16(uint16(word)))
	case Int32:
		return heap.Int(int32(word))
	case Uint32:
		if int32(word) >= 0 {
			return heap.Int(int32(word))
		}
		return heap.Double(float64(uint32(word)))
	case Float32:
		return canonicalDouble(float64(math.Float32frombits(uint32(word))))
	}
	return canonicalDouble(math.Float64frombits(word))
}

func canonicalDouble(f float64) heap.Value {
	if f != f {
		return heap.NaN
	}
	return heap.Double(f)
}

// Encode returns a word whose low bits hold a number. The kind is not a BigInt.
// Every NaN gives the same bits, whatever the processor would make of it.
func (k ElementKind) Encode(number heap.Value) uint64 {
	const nan16, nan32, nan64 = 0x7E00, 0x7FC0 << 16, 0x7FF8 << 48
	if wrappingKinds>>(k&31)&1 != 0 {
		if number.IsInt() {
			return uint64(number)
		}
		return uint64(uint32(jsmath.ToInt32(number.Double())))
	}
	switch f := number.Float(); {
	case f != f:
		return [...]uint64{0, nan16, nan32, nan64}[k.log2Size()]
	case k == Float64:
		return math.Float64bits(f)
	case k == Float32:
		return uint64(math.Float32bits(float32(f)))
	case k == Float16:
		return uint64(jsmath.ToFloat16(f))
	default:
		return uint64(math.RoundToEven(min(max(f, 0), math.MaxUint8)))
	}
}

// locateTyped returns the word that holds an element, and how many bits up it is.
// Elements are aligned, so none spans two words. The word is nil if the index is
// out of bounds or the elements are BigInts.
func (vm *VM) locateTyped(o heap.Ref, index uint32) (word *heap.Value, shift uint64, kind ElementKind) {
	words := vm.h.Words
	view := (*[ViewFields]heap.Value)(words[o+heap.ObjectFields:])
	buffer := (*[BufferFields]heap.Value)(words[view[ViewBuffer].Ref()+heap.ObjectFields:])
	kind = ElementKind(view[ViewKind])
	end := uint64(view[ViewOffset]) + (uint64(index)+1)<<kind.log2Size()
	if index >= uint32(view[ViewLength]) || max(end, uint64(view[ViewEnd])) > uint64(buffer[BufferLength]) || kind.IsBigInt() {
		return nil, 0, kind
	}
	at := end - 1<<kind.log2Size()
	return &words[buffer[BufferData].Ref()+1+heap.Ref(at/wordBytes)], at % wordBytes * 8, kind
}

// loadTyped reads an element of an object of ClassTypedArray. It fails for a BigInt
// and for an index that is out of bounds.
func (vm *VM) loadTyped(o heap.Ref, index uint32) (heap.Value, bool) {
	word, shift, kind := vm.locateTyped(o, index)
	if word == nil {
		return heap.Undefined, false
	}
	return kind.Decode(uint64(*word) >> (shift & 63)), true
}

// storeTyped writes an element of an object of ClassTypedArray. It fails where
// loadTyped does, and for a value that is not a number.
func (vm *VM) storeTyped(o heap.Ref, index uint32, number heap.Value) bool {
	word, shift, kind := vm.locateTyped(o, index)
	if word == nil || !number.IsNumber() {
		return false
	}
	mask := [...]uint64{math.MaxUint8, math.MaxUint16, math.MaxUint32, math.MaxUint64}[kind.log2Size()] << (shift & 63)
	*word = *word&^heap.Value(mask) | heap.Value(kind.Encode(number)<<(shift&63)&mask)
	return true
}

// LoadTyped reads an element of a typed array, if it is in bounds and a number.
func (vm *VM) LoadTyped(o Value, index uint32) (Value, bool) {
	raw, ok := vm.loadTyped(vm.Ref(o), index)
	return Value{bits: raw}, ok
}

// RawTypedElement is LoadTyped for any value and any index. It pays if it succeeds.
func (vm *VM) RawTypedElement(v heap.Value, index int64) (heap.Value, bool) {
	if !vm.RawIs(v, ClassTypedArray) || uint64(index) > maxIndex {
		return heap.Undefined, false
	}
	number, ok := vm.loadTyped(v.Ref(), uint32(index))
	if ok {
		vm.fuel -= 2
	}
	return number, ok
}

// StoreTyped writes an element of a typed array, if it is in bounds and both it and
// the value are numbers.
func (vm *VM) StoreTyped(o Value, index uint32, v Value) bool {
	return vm.storeTyped(vm.Ref(o), index, vm.Raw(v))
}
