package buffer

import (
	"encoding/binary"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// Load returns the bits of element i of some bytes, whose elements have this size.
func Load(data []byte, size, i int) uint64 {
	switch size {
	case 1:
		return uint64(data[i])
	case 2:
		return uint64(binary.LittleEndian.Uint16(data[2*i:]))
	case 4:
		return uint64(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return binary.LittleEndian.Uint64(data[8*i:])
}

// Store is the inverse of Load. It ignores the bits that do not fit.
func Store(data []byte, size, i int, bits uint64) {
	switch size {
	case 1:
		data[i] = byte(bits)
	case 2:
		binary.LittleEndian.PutUint16(data[2*i:], uint16(bits))
	case 4:
		binary.LittleEndian.PutUint32(data[4*i:], uint32(bits))
	default:
		binary.LittleEndian.PutUint64(data[8*i:], bits)
	}
}

// ToBits converts a value to the bits of an element. It may run a script.
func ToBits(vm *interp.VM, kind interp.ElementKind, v interp.Value) (uint64, error) {
	if !kind.IsBigInt() {
		f, err := vm.ToNumber(v)
		return kind.Encode(heap.Number(f)), err
	}
	n, err := vm.ToBigInt(v)
	if err != nil {
		return 0, err
	}
	return vm.BigIntBits(n), nil
}

// FromBits returns the value of an element's bits. It may allocate.
func FromBits(vm *interp.VM, kind interp.ElementKind, bits uint64) (interp.Value, error) {
	if kind.IsBigInt() {
		return vm.NewSmallBigInt(bits, kind == interp.BigInt64)
	}
	return vm.Handle(kind.Decode(bits)), nil
}

// HasElement reports whether a typed array has this index now.
func HasElement(vm *interp.VM, o interp.Value, i int64) bool {
	n, _ := Length(vm, o)
	return uint64(i) < uint64(n)
}

// Get returns an element of a typed array, or undefined if it has no such index.
func Get(vm *interp.VM, o interp.Value, i int64) (interp.Value, error) {
	if v, ok := vm.LoadTyped(o, narrow(i)); ok || !HasElement(vm, o, i) {
		return v, nil
	}
	kind := KindOf(vm, o)
	return FromBits(vm, kind, Load(Contents(vm, o), kind.Size(), int(i)))
}

// Set converts a value, and then stores it if the typed array still has that index.
func Set(vm *interp.VM, o interp.Value, i int64, v interp.Value) error {
	if vm.StoreTyped(o, narrow(i), v) {
		return nil
	}
	const fuelPerConversion = 6
	vm.Accrue(fuelPerConversion)
	kind := KindOf(vm, o)
	bits, err := ToBits(vm, kind, v)
	if err == nil && HasElement(vm, o, i) {
		Store(Contents(vm, o), kind.Size(), int(i), bits)
	}
	return err
}

// narrow maps all the indexes that no typed array can have to one of them.
func narrow(i int64) uint32 { return uint32(min(uint64(i), MaxBytes)) }
