// Package bigint is BigInt and its prototype. It is part of the engine's insides.
package bigint

import (
	"math"
	"math/big"

	"github.com/djs-go/djs/builtins/intl/numberformat"
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/builtins/number"
	"github.com/djs-go/djs/interp"
)

var constructor = interp.Declare(interp.Builtin{
	Name: "BigInt", Length: 1, Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TAny),
})

var statics = interp.Table([]interp.Builtin{
	{Name: "asIntN", Length: 2, Fn: wrap(true), Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TNumber, interp.TBigInt)},
	{Name: "asUintN", Length: 2, Fn: wrap(false), Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TNumber, interp.TBigInt)},
}...)

var methods = interp.Table([]interp.Builtin{
	{Name: "toLocaleString", Fn: toLocaleString, Alloc: interp.AllocShallow, Takes: service.Takes},
	{Name: "toString", Fn: toString, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TNumber)},
	{Name: "valueOf", Fn: valueOf, Alloc: interp.AllocNone},
}...)

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	prototype := in.Intrinsic(interp.BigIntPrototype)
	in.Methods(in.Class(constructor, interp.BigIntPrototype), statics)
	in.Methods(prototype, methods)
	in.Tag(prototype, "BigInt")
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !c.NewTarget().IsUndefined() {
		return interp.Value{}, vm.TypeError("BigInt is not a constructor; call it without new")
	}
	v, err := vm.ToPrimitive(c.Arg(0), interp.HintNumber)
	if err != nil {
		return interp.Value{}, err
	}
	if !v.IsNumber() {
		return vm.ToBigInt(v)
	}
	f := v.Float()
	if math.IsInf(f, 0) || math.Trunc(f) != f {
		return interp.Value{}, vm.RangeError(vm.Describe(v) + " cannot be converted to a BigInt because it is not an integer")
	}
	if math.Abs(f) < 1<<63 {
		return vm.NewSmallBigInt(uint64(int64(f)), true)
	}
	n, _ := big.NewFloat(f).Int(nil)
	return vm.NewBigInt(n)
}

// wrap returns asIntN or asUintN.
func wrap(signed bool) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		bits, err := vm.ToIndex(c.Arg(0), "the number of bits")
		if err != nil {
			return interp.Value{}, err
		}
		v, err := vm.ToBigInt(c.Arg(1))
		if err != nil {
			return interp.Value{}, err
		}
		if bits <= 64 {
			word, unused := vm.BigIntBits(v), 64-bits
			if signed {
				return vm.NewSmallBigInt(uint64(int64(word)<<unused>>unused), true)
			}
			return vm.NewSmallBigInt(word<<unused>>unused, false)
		}
		return wrapWide(vm, v, bits, signed)
	}
}

func wrapWide(vm *interp.VM, v interp.Value, bits int64, signed bool) (interp.Value, error) {
	const temporaries, fuelPerWrap = 4, 64
	n := vm.BigInt(v)
	if bits > int64(n.BitLen()) && (signed || n.Sign() >= 0) {
		return v, nil
	}
	if bits > interp.MaxBigIntBits {
		return interp.Value{}, vm.BigIntTooBig()
	}
	size := max(bits, int64(n.BitLen())) / 8
	if err := vm.Charge(fuelPerWrap + size/2); err != nil {
		return interp.Value{}, err
	}
	if err := vm.Lease(temporaries * size); err != nil {
		return interp.Value{}, err
	}
	one := big.NewInt(1)
	modulus := new(big.Int).Lsh(one, uint(bits))
	n.And(n, new(big.Int).Sub(modulus, one))
	if signed && n.Bit(int(bits)-1) == 1 {
		n.Sub(n, modulus)
	}
	return vm.NewBigInt(n)
}

func valueOf(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return c.ThisPrimitive(interp.Value.IsBigInt, interp.ClassBigInt)
}

func toString(vm *interp.VM, c interp.Call) (interp.Value, error) {
	n, err := valueOf(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	radix, err := number.Radix(vm, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	return vm.BigIntString(n, radix)
}

func toLocaleString(vm *interp.VM, c interp.Call) (interp.Value, error) {
	n, err := valueOf(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return numberformat.ToLocaleString(vm, n, c.Arg(0), c.Arg(1))
}
