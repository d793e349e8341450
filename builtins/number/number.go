// Package number is Number and its prototype. It is part of the engine's insides.
package number

import (
	"fmt"
	"math"

	"github.com/djs-go/djs/builtins/global"
	"github.com/djs-go/djs/builtins/intl/numberformat"
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/interp"
)

var constructor = interp.Declare(interp.Builtin{
	Name: "Number", Length: 1, Fn: construct, Constructor: true, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TAny),
	Inline: interp.InlineInt,
})

var statics = interp.Table(
	predicate("isFinite", isFinite, interp.InlineIsFinite),
	predicate("isInteger", isInteger, 0),
	predicate("isNaN", math.IsNaN, interp.InlineIsNaN),
	predicate("isSafeInteger", func(f float64) bool { return isInteger(f) && math.Abs(f) <= interp.MaxSafeInteger }, 0),
)

var methods = interp.Table([]interp.Builtin{
	{Name: "toExponential", Length: 1, Fn: toExponential, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TNumber)},
	{Name: "toFixed", Length: 1, Fn: toFixed, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TNumber)},
	{Name: "toLocaleString", Fn: toLocaleString, Alloc: interp.AllocConstant, Takes: service.Takes},
	{Name: "toPrecision", Length: 1, Fn: toPrecision, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TNumber)},
	{Name: "toString", Length: 1, Fn: toString, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TNumber)},
	{Name: "valueOf", Fn: valueOf, Alloc: interp.AllocNone},
}...)

// Install adds the family to a realm that has the global functions.
func Install(in *interp.Installer) {
	number := in.Class(constructor, interp.NumberPrototype)
	in.Methods(number, statics)
	in.Property(number, in.Key("parseFloat"), in.Intrinsic(global.ParseFloat), interp.Hidden)
	in.Property(number, in.Key("parseInt"), in.Intrinsic(global.ParseInt), interp.Hidden)
	in.Constant(number, "EPSILON", interp.Number(0x1p-52))
	in.Constant(number, "MAX_SAFE_INTEGER", interp.Number(interp.MaxSafeInteger))
	in.Constant(number, "MAX_VALUE", interp.Number(math.MaxFloat64))
	in.Constant(number, "MIN_SAFE_INTEGER", interp.Number(-interp.MaxSafeInteger))
	in.Constant(number, "MIN_VALUE", interp.Number(math.SmallestNonzeroFloat64))
	in.Constant(number, "NaN", interp.Number(math.NaN()))
	in.Constant(number, "NEGATIVE_INFINITY", interp.Number(math.Inf(-1)))
	in.Constant(number, "POSITIVE_INFINITY", interp.Number(math.Inf(1)))
	in.Methods(in.Intrinsic(interp.NumberPrototype), methods)
}

func construct(vm *interp.VM, c interp.Call) (_ interp.Value, err error) {
	value := interp.Int(0)
	if c.Len() > 0 {
		if value, err = vm.ToNumeric(c.Arg(0)); err != nil {
			return interp.Value{}, err
		}
	}
	if value.IsBigInt() {
		value = interp.Number(nearest(vm, value))
	}
	if c.NewTarget().IsUndefined() {
		return value, nil
	}
	proto, err := vm.PrototypeFor(c.NewTarget(), interp.NumberPrototype)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.Wrap(value, proto)
}

func nearest(vm *interp.VM, bigInt interp.Value) float64 {
	const maxBits, fuelPerRounding = 1024, 40
	if small, ok := vm.SmallBigInt(bigInt); ok {
		return float64(small)
	}
	n := vm.BigInt(bigInt)
	if n.BitLen() > maxBits {
		return math.Inf(n.Sign())
	}
	if !n.IsInt64() {
		vm.Accrue(fuelPerRounding)
	}
	f, _ := n.Float64()
	return f
}

func isFinite(f float64) bool  { return math.Abs(f) <= math.MaxFloat64 }
func isInteger(f float64) bool { return isFinite(f) && math.Trunc(f) == f }

func predicate(name string, test func(float64) bool, inline interp.Inline) interp.Builtin {
	fn := func(_ *interp.VM, c interp.Call) (interp.Value, error) {
		v := c.Arg(0)
		return interp.Bool(v.IsNumber() && test(v.Float())), nil
	}
	return interp.Builtin{Name: name, Length: 1, Fn: fn, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TAny), Inline: inline}
}

func valueOf(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return c.ThisPrimitive(interp.Value.IsNumber, interp.ClassNumber)
}

func toLocaleString(vm *interp.VM, c interp.Call) (interp.Value, error) {
	x, err := valueOf(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return numberformat.ToLocaleString(vm, x, c.Arg(0), c.Arg(1))
}

// Radix converts the argument of a toString method.
func Radix(vm *interp.VM, v interp.Value) (int, error) {
	if v.IsUndefined() {
		return 10, nil
	}
	radix, err := vm.ToClamped(v, 1, 37)
	if err == nil && (radix < 2 || radix > 36) {
		err = vm.RangeError("toString() radix must be between 2 and 36")
	}
	return int(radix), err
}

func toString(vm *interp.VM, c interp.Call) (interp.Value, error) {
	x, err := valueOf(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	radix, err := Radix(vm, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	if radix == 10 {
		return vm.ToString(x)
	}
	var buffer [72]byte
	text := numtext.AppendRadix(buffer[:0], x.Float(), radix)
	vm.Accrue(fuelPerFormat + fuelPerDigit*int64(len(text)))
	return vm.NewLatin1(text)
}

const (
	maxDigits     = 100
	fuelPerFormat = 16
	fuelPerDigit  = 4
)

// operands returns the receiver, and the count of digits that is asked for.
func operands(vm *interp.VM, c interp.Call) (x float64, digits int, err error) {
	this, err := valueOf(vm, c)
	if err != nil {
		return 0, 0, err
	}
	count, err := vm.ToClamped(c.Arg(0), -1, maxDigits+1)
	return this.Float(), int(count), err
}

// prepay checks a count of digits, and pays for finding them.
func prepay(vm *interp.VM, c interp.Call, x float64, digits, least int) error {
	if digits < least || digits > maxDigits {
		return vm.RangeError(fmt.Sprintf("%s() argument must be between %d and %d", c.Name(), least, maxDigits))
	}
	// At worst the number is expanded exactly, which is quadratic in its exponent.
	_, exponent := math.Frexp(x)
	return vm.Charge(int64(2*fuelPerFormat + fuelPerDigit*digits + exponent*exponent/256))
}

func toFixed(vm *interp.VM, c interp.Call) (interp.Value, error) {
	x, digits, err := operands(vm, c)
	if err == nil {
		err = prepay(vm, c, x, digits, 0)
	}
	if err != nil {
		return interp.Value{}, err
	}
	var buffer [numtext.MaxDigitsLen]byte
	return vm.NewLatin1(numtext.AppendFixed(buffer[:0], x, digits))
}

func toExponential(vm *interp.VM, c interp.Call) (interp.Value, error) {
	x, digits, err := operands(vm, c)
	if err == nil && !isFinite(x) {
		return vm.ToString(interp.Number(x))
	}
	if err == nil {
		err = prepay(vm, c, x, digits, 0)
	}
	if err != nil {
		return interp.Value{}, err
	}
	if c.Arg(0).IsUndefined() {
		digits = -1
	}
	var buffer [numtext.MaxDigitsLen]byte
	return vm.NewLatin1(numtext.AppendExponential(buffer[:0], x, digits))
}

func toPrecision(vm *interp.VM, c interp.Call) (interp.Value, error) {
	x, digits, err := operands(vm, c)
	if err == nil && (!isFinite(x) || c.Arg(0).IsUndefined()) {
		return vm.ToString(interp.Number(x))
	}
	if err == nil {
		err = prepay(vm, c, x, digits, 1)
	}
	if err != nil {
		return interp.Value{}, err
	}
	var buffer [numtext.MaxDigitsLen]byte
	return vm.NewLatin1(numtext.AppendPrecision(buffer[:0], x, digits))
}
