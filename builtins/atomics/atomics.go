// Package atomics is Atomics, for a sandbox that is a single agent and may not
// block: every operation is atomic already. It is part of the engine's insides.
package atomics

import (
	"math"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

const integer = interp.TNumber | interp.TBigInt

var (
	takesValue = interp.Takes(interp.TObject, interp.TNumber, integer)
	takesWait  = interp.Takes(interp.TObject, interp.TNumber, integer, interp.TNumber)
)

var family = interp.NewReservedFamily("Atomics")

var functions = family.Table([]interp.Builtin{
	{Name: "add", Length: 3, Fn: modify(func(old, v uint64) uint64 { return old + v }), Alloc: interp.AllocConstant, Takes: takesValue},
	{Name: "and", Length: 3, Fn: modify(func(old, v uint64) uint64 { return old & v }), Alloc: interp.AllocConstant, Takes: takesValue},
	{Name: "compareExchange", Length: 4, Fn: compareExchange, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TObject, interp.TNumber, integer, integer)},
	{Name: "exchange", Length: 3, Fn: modify(func(_, v uint64) uint64 { return v }), Alloc: interp.AllocConstant, Takes: takesValue},
	{Name: "isLockFree", Length: 1, Fn: isLockFree, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TNumber)},
	{Name: "load", Length: 2, Fn: load, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TObject, interp.TNumber)},
	{Name: "notify", Length: 3, Fn: notify, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TObject, interp.TNumber, interp.TNumber)},
	{Name: "or", Length: 3, Fn: modify(func(old, v uint64) uint64 { return old | v }), Alloc: interp.AllocConstant, Takes: takesValue},
	{Name: "pause", Fn: pause, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TNumber)},
	{Name: "store", Length: 3, Fn: store, Alloc: interp.AllocConstant, Takes: takesValue},
	{Name: "sub", Length: 3, Fn: modify(func(old, v uint64) uint64 { return old - v }), Alloc: interp.AllocConstant, Takes: takesValue},
	{Name: "wait", Length: 4, Fn: wait, Alloc: interp.AllocNone, Takes: takesWait},
	{Name: "waitAsync", Length: 4, Fn: waitAsync, Alloc: interp.AllocConstant, Takes: takesWait},
	{Name: "xor", Length: 3, Fn: modify(func(old, v uint64) uint64 { return old ^ v }), Alloc: interp.AllocConstant, Takes: takesValue},
}...)

func init() { family.Installs(install) }

func install(in *interp.Installer) { in.Methods(in.Namespace("Atomics"), functions) }

// fuelPerAccess covers checking an element's bounds, twice.
const fuelPerAccess = 12

// A place is an element of a typed array of integers.
type place struct {
	array interp.Value
	kind  interp.ElementKind
	index int64
}

// placeOf checks the first two operands.
func placeOf(vm *interp.VM, c interp.Call) (p place, err error) {
	vm.Accrue(fuelPerAccess)
	p.array = c.Arg(0)
	n, isTyped, err := buffer.TypedLength(vm, p.array)
	if err != nil {
		return p, err
	}
	if isTyped {
		p.kind = buffer.KindOf(vm, p.array)
	}
	if !isTyped || p.kind.IsFloat() || p.kind == interp.Uint8Clamped {
		return p, vm.TypeError("Atomics." + c.Name() + " needs a typed array of integers that are not clamped")
	}
	if p.index, err = vm.ToIndex(c.Arg(1), "atomic access index"); err == nil && p.index >= n {
		err = invalidIndex(vm)
	}
	return p, err
}

func invalidIndex(vm *interp.VM) error { return vm.RangeError("Invalid atomic access index") }

// update replaces the element, and returns what it was. Converting the operands may
// have taken it away.
func (p place) update(vm *interp.VM, change func(old uint64) uint64) (interp.Value, error) {
	n, err := buffer.ValidLength(vm, p.array)
	if err != nil {
		return interp.Value{}, err
	}
	if p.index >= n {
		return interp.Value{}, invalidIndex(vm)
	}
	bits := p.bits(vm)
	old, err := buffer.FromBits(vm, p.kind, bits)
	if err == nil {
		buffer.Store(buffer.Contents(vm, p.array), p.kind.Size(), int(p.index), change(bits))
	}
	return old, err
}

func (p place) bits(vm *interp.VM) uint64 {
	return buffer.Load(buffer.Contents(vm, p.array), p.kind.Size(), int(p.index))
}

func modify(combine func(old, operand uint64) uint64) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		p, err := placeOf(vm, c)
		if err != nil {
			return interp.Value{}, err
		}
		operand, err := buffer.ToBits(vm, p.kind, c.Arg(2))
		if err != nil {
			return interp.Value{}, err
		}
		return p.update(vm, func(old uint64) uint64 { return combine(old, operand) })
	}
}

func compareExchange(vm *interp.VM, c interp.Call) (interp.Value, error) {
	p, err := placeOf(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	expected, err := buffer.ToBits(vm, p.kind, c.Arg(2))
	if err != nil {
		return interp.Value{}, err
	}
	replacement, err := buffer.ToBits(vm, p.kind, c.Arg(3))
	if err != nil {
		return interp.Value{}, err
	}
	return p.update(vm, func(old uint64) uint64 {
		if (old^expected)<<(64-8*p.kind.Size()) == 0 {
			return replacement
		}
		return old
	})
}

func load(vm *interp.VM, c interp.Call) (interp.Value, error) {
	p, err := placeOf(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return p.update(vm, func(old uint64) uint64 { return old })
}

// store returns its operand as an integer, before that wraps around.
func store(vm *interp.VM, c interp.Call) (v interp.Value, err error) {
	p, err := placeOf(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	if p.kind.IsBigInt() {
		v, err = vm.ToBigInt(c.Arg(2))
	} else {
		var f float64
		f, err = vm.ToInteger(c.Arg(2))
		v = interp.Number(f)
	}
	if err != nil {
		return interp.Value{}, err
	}
	bits, err := buffer.ToBits(vm, p.kind, v)
	if err == nil {
		_, err = p.update(vm, func(uint64) uint64 { return bits })
	}
	return v, err
}

func isLockFree(vm *interp.VM, c interp.Call) (interp.Value, error) {
	size, err := vm.ToInteger(c.Arg(0))
	return interp.Bool(size == 1 || size == 2 || size == 4 || size == 8), err
}

// pause has no other agent to make way for, so it only checks its operand.
func pause(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if v := c.Arg(0); !v.IsUndefined() && (!v.IsNumber() || math.IsInf(v.Float(), 0) || v.Float() != math.Trunc(v.Float())) {
		return interp.Value{}, vm.TypeError("Atomics.pause takes an integer or nothing, not " + vm.Describe(v))
	}
	return interp.Undefined, nil
}
