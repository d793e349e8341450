package nodebuffer

import (
	"math"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

func indexOf(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	at, err := search(vm, c, this, 1)
	return interp.Int(at), err
}

func lastIndexOf(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	at, err := search(vm, c, this, -1)
	return interp.Int(at), err
}

func includes(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	at, err := search(vm, c, this, 1)
	return interp.Bool(at >= 0), err
}

// search looks for the first argument in a direction, which is 1 or -1.
func search(vm *interp.VM, c interp.Call, this interp.Value, step int) (int, error) {
	v := c.Arg(0)
	if !v.IsString() && !v.IsNumber() && !buffer.IsUint8Array(vm, v) {
		return 0, wrongType(vm, "value", "a string, a number or a Uint8Array", v)
	}
	offset, _, name := placesAndCodec(c)
	start, err := vm.ToNumber(offset)
	if err != nil {
		return 0, err
	}
	k, err := codecOf(vm, name)
	if err != nil {
		return 0, err
	}
	pattern, err := patternOf(vm, v, name)
	if err != nil {
		return 0, err
	}
	data, needle := buffer.Contents(vm, this), buffer.Contents(vm, pattern)
	last := len(data) - len(needle)
	switch start = math.Trunc(start); {
	case math.IsNaN(start):
		start = float64(-step * len(data))
	case start < 0:
		start += float64(len(data))
	}
	if step > 0 || len(needle) == 0 {
		start = max(start, 0)
	}
	if step < 0 || len(needle) == 0 {
		start = min(start, float64(last))
	}
	if start < 0 || start > float64(last) {
		return -1, nil
	}
	at := int(start)
	if len(needle) == 0 {
		return at, nil
	}
	if k == ucs2 && !v.IsNumber() {
		at, step = at&^1, 2*step
	}
	return scan(vm, data, needle, at, step)
}

// scan pays for each place that it tries, so a needle that nearly matches everywhere
// costs the script what it costs the host.
func scan(vm *interp.VM, data, needle []byte, at, step int) (int, error) {
	const stretch, placesPerFuel = 32, 4
	for tried := 0; at >= 0 && at <= len(data)-len(needle); at, tried = at+step, tried+1 {
		if tried%stretch == 0 {
			if err := vm.Charge(stretch / placesPerFuel); err != nil {
				return 0, err
			}
		}
		if data[at] == needle[0] {
			vm.Accrue(2)
			if n, err := order(vm, data[at:][:len(needle)], needle); n == 0 || err != nil {
				return at, err
			}
		}
	}
	return -1, nil
}
