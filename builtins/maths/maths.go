// Package maths is Math. It is part of the engine's insides.
package maths

import (
	"math"
	"math/bits"

	"github.com/djs-go/djs/internal/engine/jsmath"
	"github.com/djs-go/djs/interp"
)

// Prices in fuel, beyond that of the call.
const (
	exact          = 0
	transcendental = 12
	// refined is for the functions that often need double-double arithmetic.
	refined = 40
)

var methods = interp.Table([]interp.Builtin{
	inline(interp.InlineAbs, unary("abs", math.Abs, exact)),
	unary("acos", jsmath.Acos, transcendental),
	unary("acosh", jsmath.Acosh, refined),
	unary("asin", jsmath.Asin, transcendental),
	unary("asinh", jsmath.Asinh, refined),
	unary("atan", jsmath.Atan, transcendental),
	unary("atanh", jsmath.Atanh, refined),
	binary("atan2", jsmath.Atan2, refined),
	unary("cbrt", jsmath.Cbrt, transcendental),
	inline(interp.InlineInt, unary("ceil", math.Ceil, exact)),
	unary("clz32", clz32, exact),
	unary("cos", jsmath.Cos, transcendental),
	unary("cosh", jsmath.Cosh, refined),
	unary("exp", jsmath.Exp, transcendental),
	unary("expm1", jsmath.Expm1, transcendental),
	unary("f16round", f16round, exact),
	inline(interp.InlineFloor, unary("floor", math.Floor, exact)),
	unary("fround", fround, exact),
	{Name: "hypot", Length: 2, Fn: hypot, Alloc: interp.AllocShallow, Rest: interp.TNumber},
	inline(interp.InlineImul, binary("imul", imul, exact)),
	unary("log", jsmath.Log, transcendental),
	unary("log1p", jsmath.Log1p, transcendental),
	unary("log10", jsmath.Log10, refined),
	unary("log2", jsmath.Log2, transcendental),
	{Name: "max", Length: 2, Fn: extreme(1), Alloc: interp.AllocNone, Rest: interp.TNumber, Inline: interp.InlineMax},
	{Name: "min", Length: 2, Fn: extreme(-1), Alloc: interp.AllocNone, Rest: interp.TNumber, Inline: interp.InlineMin},
	binary("pow", jsmath.Pow, 2*transcendental),
	{Name: "random", Fn: random, Alloc: interp.AllocNone},
	inline(interp.InlineInt, unary("round", jsmath.Round, exact)),
	unary("sign", sign, exact),
	unary("sin", jsmath.Sin, transcendental),
	unary("sinh", jsmath.Sinh, refined),
	inline(interp.InlineSqrt, unary("sqrt", math.Sqrt, exact)),
	{Name: "sumPrecise", Length: 1, Fn: sumPrecise, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TObject)},
	unary("tan", jsmath.Tan, transcendental),
	unary("tanh", jsmath.Tanh, refined),
	inline(interp.InlineInt, unary("trunc", math.Trunc, exact)),
}...)

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	o := in.Namespace("Math")
	in.Methods(o, methods)
	in.Constant(o, "E", interp.Number(math.E))
	in.Constant(o, "LN10", interp.Number(math.Ln10))
	in.Constant(o, "LN2", interp.Number(math.Ln2))
	in.Constant(o, "LOG10E", interp.Number(math.Log10E))
	in.Constant(o, "LOG2E", interp.Number(math.Log2E))
	in.Constant(o, "PI", interp.Number(math.Pi))
	in.Constant(o, "SQRT1_2", interp.Number(1/math.Sqrt2))
	in.Constant(o, "SQRT2", interp.Number(math.Sqrt2))
}

func inline(as interp.Inline, b interp.Builtin) interp.Builtin {
	b.Inline = as
	return b
}

func unary(name string, f func(float64) float64, fuel int64) interp.Builtin {
	fn := func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		x, err := vm.ToNumber(c.Arg(0))
		vm.Accrue(fuel)
		return interp.Number(f(x)), err
	}
	return interp.Builtin{Name: name, Length: 1, Fn: fn, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TNumber)}
}

func binary(name string, f func(x, y float64) float64, fuel int64) interp.Builtin {
	fn := func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		x, err := vm.ToNumber(c.Arg(0))
		if err != nil {
			return interp.Value{}, err
		}
		y, err := vm.ToNumber(c.Arg(1))
		vm.Accrue(fuel)
		return interp.Number(f(x, y)), err
	}
	return interp.Builtin{Name: name, Length: 2, Fn: fn, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TNumber, interp.TNumber)}
}

func clz32(x float64) float64    { return float64(bits.LeadingZeros32(uint32(jsmath.ToInt32(x)))) }
func f16round(x float64) float64 { return jsmath.FromFloat16(jsmath.ToFloat16(x)) }
func fround(x float64) float64   { return float64(float32(x)) }
func imul(x, y float64) float64  { return float64(jsmath.ToInt32(x) * jsmath.ToInt32(y)) }

func sign(x float64) float64 {
	if x > 0 || x < 0 {
		return math.Copysign(1, x)
	}
	return x
}

// extreme returns Math.max for the direction 1, and Math.min for -1.
func extreme(direction float64) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		best, loop := math.Inf(-1), vm.Loop()
		for i, count := 0, c.Len(); i < count; i++ {
			var x float64
			var err error
			// The price of the call covers two arguments.
			if i >= 2 {
				err = loop.Next()
			}
			if raw := c.RawArgs()[i]; raw.IsNumber() {
				x = raw.Float()
			} else if err == nil {
				x, err = vm.ToNumber(c.Arg(i))
			}
			if err != nil {
				return interp.Value{}, err
			}
			if x *= direction; !(x < best) { // Go's max is slow, and most arguments do not need it
				best = max(best, x)
			}
		}
		return interp.Number(direction * best), nil
	}
}

func hypot(vm *interp.VM, c interp.Call) (interp.Value, error) {
	var few [4]float64
	values := few[:0]
	if c.Len() > len(few) {
		if err := vm.Lease(8 * int64(c.Len())); err != nil {
			return interp.Value{}, err
		}
		values = make([]float64, 0, c.Len())
	}
	var norm jsmath.Norm
	loop := vm.Loop()
	for i := range c.Len() {
		if err := loop.Next(); err != nil {
			return interp.Value{}, err
		}
		x, err := vm.ToNumber(c.Arg(i))
		if err != nil {
			return interp.Value{}, err
		}
		values = append(values, x)
		norm.Measure(x)
	}
	vm.Accrue(transcendental)
	err := vm.Bulk(len(values), transcendental/2*interp.BytesPerFuel, func(from, to int) { norm.Add(values[from:to]) })
	return interp.Number(norm.Value()), err
}

func sumPrecise(vm *interp.VM, c interp.Call) (interp.Value, error) {
	it, err := vm.Iterate(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	var sum jsmath.Sum
	err = it.Each(func(v interp.Value) error {
		if !v.IsNumber() {
			return vm.TypeError("Math.sumPrecise adds only numbers, not " + vm.Describe(v))
		}
		sum.Add(v.Float())
		return nil
	})
	vm.Accrue(refined)
	return interp.Number(sum.Value()), err
}
