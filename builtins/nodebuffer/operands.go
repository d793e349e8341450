package nodebuffer

import (
	"math"
	"strconv"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

func wrongType(vm *interp.VM, name, want string, got interp.Value) error {
	return webidl.Throw(vm, interp.TypeErrorPrototype, "ERR_INVALID_ARG_TYPE", "the "+name+" must be "+want+", not "+vm.Describe(got))
}

func outOfRange(vm *interp.VM, name string, low, high int64, got interp.Value) error {
	return webidl.Throw(vm, interp.RangeErrorPrototype, "ERR_OUT_OF_RANGE",
		"the "+name+" must be an integer from "+strconv.FormatInt(low, 10)+" to "+strconv.FormatInt(high, 10)+", not "+vm.Describe(got))
}

func outOfBounds(vm *interp.VM) error {
	return webidl.Throw(vm, interp.RangeErrorPrototype, "ERR_BUFFER_OUT_OF_BOUNDS", "the access is outside the buffer's bounds")
}

func requireBytes(vm *interp.VM, name string, v interp.Value) error {
	if !buffer.IsUint8Array(vm, v) {
		return wrongType(vm, name, "a Buffer or a Uint8Array", v)
	}
	return nil
}

// integer checks an operand that is not converted: it is undefined, or from 0 to high.
func integer(vm *interp.VM, name string, v interp.Value, usual, high int64) (int64, error) {
	switch {
	case v.IsUndefined():
		return usual, nil
	case !v.IsNumber():
		return 0, wrongType(vm, name, "a number", v)
	}
	if f := v.Float(); f >= 0 && f <= float64(high) && f == math.Trunc(f) {
		return int64(f), nil
	}
	return 0, outOfRange(vm, name, 0, high, v)
}

func lengthOf(vm *interp.VM, view interp.Value) int64 { return int64(len(buffer.Contents(vm, view))) }

// part returns as much as a view has of a range of raw bytes.
func part(vm *interp.VM, view interp.Value, from, to int64) []byte {
	data := buffer.Contents(vm, view)
	to = min(to, int64(len(data)))
	return data[min(from, to):to]
}

// A body is the code of a method, which gets its receiver checked.
type body func(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error)

//go:noinline
func method(f body) webidl.Fn {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		if !buffer.IsUint8Array(vm, c.This()) {
			return interp.Value{}, c.WrongThis("Buffer")
		}
		const fuelPerMethod = 6
		vm.Accrue(fuelPerMethod)
		return f(vm, c, c.This())
	}
}
