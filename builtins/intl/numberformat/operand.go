package numberformat

import (
	"github.com/djs-go/djs/internal/engine/decimal"
	"github.com/djs-go/djs/interp"
)

const (
	fuelPerDouble = 35
	fuelPerString = 60
)

// ToDecimal converts a value to a number, with all the digits of a BigInt or a string.
func ToDecimal(vm *interp.VM, v interp.Value) (decimal.Decimal, error) {
	v, err := vm.ToPrimitive(v, interp.HintNumber)
	if err != nil {
		return decimal.Decimal{}, err
	}
	if v.IsBigInt() {
		return bigDecimal(vm, v)
	}
	f, err := vm.ToNumber(v)
	if err != nil {
		return decimal.Decimal{}, err
	}
	vm.Accrue(fuelPerDouble)
	if d := decimal.Float(f); !v.IsString() || d.IsZero() || !d.IsFinite() {
		return d, nil
	}
	text, err := vm.Text(v)
	if err != nil {
		return decimal.Decimal{}, err
	}
	var scanner decimal.Scanner
	if err := vm.Bulk(text.Len(), interp.BytesPerFuel, func(from, to int) {
		for i := from; i < to; i++ {
			scanner.Feed(text.At(i))
		}
	}); err != nil {
		return decimal.Decimal{}, err
	}
	vm.Accrue(fuelPerString)
	return scanner.Decimal(), nil
}

func bigDecimal(vm *interp.VM, v interp.Value) (decimal.Decimal, error) {
	vm.Accrue(fuelPerString)
	s, err := vm.BigIntString(v, 10)
	if err != nil {
		return decimal.Decimal{}, err
	}
	text, err := vm.GoString(s)
	return decimal.Integer(text), err
}

// ToRange converts a call's two arguments, which must be given and must not be NaN.
func ToRange(vm *interp.VM, c interp.Call) (ends [2]decimal.Decimal, err error) {
	if c.Arg(0).IsUndefined() || c.Arg(1).IsUndefined() {
		return ends, vm.TypeError(c.Name() + " needs a start and an end")
	}
	for i := range ends {
		if ends[i], err = ToDecimal(vm, c.Arg(i)); err != nil {
			return ends, err
		}
	}
	if ends[0].NaN || ends[1].NaN {
		return ends, vm.RangeError("a range cannot start or end with NaN")
	}
	return ends, nil
}
