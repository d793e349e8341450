// Package buffer is ArrayBuffer and SharedArrayBuffer, and what the views of them
// share: their bounds, their elements and a typed array's properties. It is part of
// the engine's insides.
//
// Contents lie in the arena, so a slice of them dies at the next allocation. A
// script may also detach or resize a buffer whenever it runs: convert operands
// first, and ask for the bytes afterwards.
package buffer

import (
	"math"
	"strconv"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// MaxBytes is the length of the largest buffer.
const MaxBytes = math.MaxInt32

// maxReservation bounds maxByteLength, which takes no memory until it is used.
const maxReservation = 1 << 35

// SharedClass is the class of a SharedArrayBuffer.
var SharedClass = interp.NewClass("SharedArrayBuffer", sharedFields)

// The fields of a SharedArrayBuffer beyond those of an ArrayBuffer.
const (
	sharedWaiters = interp.BufferFields + iota // a list, or undefined
	sharedFields
)

// The prototypes of buffers.
var (
	Prototype       = interp.NewPrototype(interp.ObjectPrototype)
	sharedPrototype = interp.NewPrototype(interp.ObjectPrototype)
)

var record = interp.DeclareRecord(interp.ClassArrayBuffer, Prototype)

// Is reports whether v is an ArrayBuffer or a SharedArrayBuffer.
func Is(vm *interp.VM, v interp.Value) bool {
	return vm.Is(v, interp.ClassArrayBuffer) || vm.Is(v, SharedClass)
}

// IsDetached reports whether a buffer has lost its contents.
func IsDetached(vm *interp.VM, b interp.Value) bool {
	return vm.RawField(b, interp.BufferData) == heap.Null
}

// IsResizable reports whether a buffer was made with a maxByteLength.
func IsResizable(vm *interp.VM, b interp.Value) bool {
	return vm.RawField(b, interp.BufferMax) != heap.Undefined
}

// ByteLength returns the length of a buffer.
func ByteLength(vm *interp.VM, b interp.Value) int64 {
	return int64(vm.RawField(b, interp.BufferLength).Int())
}

// Bytes returns the raw contents of a buffer.
func Bytes(vm *interp.VM, b interp.Value) []byte { return capacity(vm, b)[:ByteLength(vm, b)] }

func capacity(vm *interp.VM, b interp.Value) []byte {
	if IsDetached(vm, b) {
		return nil
	}
	return vm.Heap().Bytes(vm.RawField(b, interp.BufferData).Ref())
}

// RequireAttached throws if a buffer is detached.
func RequireAttached(vm *interp.VM, b interp.Value) error {
	if IsDetached(vm, b) {
		return vm.TypeError("the ArrayBuffer is detached: its contents were transferred")
	}
	return nil
}

// New makes an ArrayBuffer of n zero bytes.
func New(vm *interp.VM, n int64) (interp.Value, error) {
	b, err := vm.NewRecord(record)
	if err != nil {
		return interp.Value{}, err
	}
	return b, allocate(vm, b, n)
}

func newData(vm *interp.VM, n int64) (interp.Value, error) {
	if n > MaxBytes {
		return interp.Value{}, vm.RangeError("Array buffer allocation failed: " + decimal(n) + " bytes is past the limit of " + decimal(MaxBytes))
	}
	return vm.NewBytes(n)
}

func allocate(vm *interp.VM, b interp.Value, n int64) error {
	data, err := newData(vm, n)
	if err == nil {
		vm.SetField(b, interp.BufferData, data)
		vm.SetField(b, interp.BufferLength, interp.Int(n))
	}
	return err
}

// setLength resizes a buffer. If it must move, it gets room for at least reserve bytes.
func setLength(vm *interp.VM, b interp.Value, n, reserve int64) error {
	old, room := ByteLength(vm, b), capacity(vm, b)
	switch {
	case n > int64(len(room)):
		data, err := newData(vm, max(n, reserve))
		if err != nil {
			return err
		}
		if err := interp.Copy(vm, vm.Bytes(data), Bytes(vm, b), 1); err != nil {
			return err
		}
		vm.SetField(b, interp.BufferData, data)
	case n > old:
		added := room[old:n]
		if err := vm.Bulk(len(added), 1, func(from, to int) { clear(added[from:to]) }); err != nil {
			return err
		}
	case n < int64(len(room))/2:
		vm.Heap().Shrink(vm.RawField(b, interp.BufferData).Ref(), uint32(n))
	}
	vm.SetField(b, interp.BufferLength, interp.Int(n))
	return nil
}

// Detach takes an ArrayBuffer's contents away.
func Detach(vm *interp.VM, v interp.Value) error {
	if !vm.Is(v, interp.ClassArrayBuffer) {
		return vm.TypeError("only an ArrayBuffer can be detached, not " + vm.Describe(v))
	}
	vm.SetField(v, interp.BufferData, interp.Null)
	vm.SetField(v, interp.BufferLength, interp.Int(0))
	return nil
}

// Move gives one ArrayBuffer the contents of another, which it detaches.
func Move(vm *interp.VM, to, from interp.Value) error {
	for field := range interp.BufferFields {
		vm.SetField(to, field, vm.Field(from, field))
	}
	return Detach(vm, from)
}

// SameMemory reports whether two buffers that are not detached have the same contents
// beneath them, as a SharedArrayBuffer and its clone do.
func SameMemory(vm *interp.VM, a, b interp.Value) bool {
	return vm.RawField(a, interp.BufferData) == vm.RawField(b, interp.BufferData)
}

// Waiters returns the list that Atomics keeps for a SharedArrayBuffer's memory.
func Waiters(vm *interp.VM, b interp.Value) (interp.Value, error) {
	if list := vm.Field(b, sharedWaiters); list.IsObject() {
		return list, nil
	}
	list, err := vm.NewArray()
	if err == nil {
		vm.SetField(b, sharedWaiters, list)
	}
	return list, err
}

// Clone copies an ArrayBuffer that is not detached, or makes another SharedArrayBuffer
// for the same memory. One that can grow is its own clone, as growing moves the memory.
func Clone(vm *interp.VM, b interp.Value) (interp.Value, error) {
	if !vm.Is(b, SharedClass) {
		twin, err := New(vm, ByteLength(vm, b))
		if err != nil {
			return interp.Value{}, err
		}
		vm.SetField(twin, interp.BufferMax, vm.Field(b, interp.BufferMax))
		return twin, interp.Copy(vm, Bytes(vm, twin), Bytes(vm, b), 1)
	}
	if _, err := Waiters(vm, b); err != nil || IsResizable(vm, b) {
		return b, err
	}
	twin, err := vm.NewWithProto(SharedClass, vm.Intrinsic(sharedPrototype))
	for field := 0; field < sharedFields && err == nil; field++ {
		vm.SetField(twin, field, vm.Field(b, field))
	}
	return twin, err
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }
