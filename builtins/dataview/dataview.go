// Package dataview is DataView. It is part of the engine's insides.
package dataview

import (
	"fmt"
	"math"
	"math/bits"
	"strings"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

var constructor = buffer.DataViews.Declare(interp.Builtin{
	Name: "DataView", Length: 1, Fn: construct, Constructor: true, Alloc: interp.AllocConstant,
	Takes: interp.Takes(interp.TObject, interp.TNumber, interp.TNumber),
})

var getters = buffer.DataViews.Table([]interp.Builtin{
	{Name: "get buffer", Fn: buffer.BufferGetter(buffer.DataViewClass), Alloc: interp.AllocNone},
	{Name: "get byteLength", Fn: byteLength, Alloc: interp.AllocNone},
	{Name: "get byteOffset", Fn: byteOffset, Alloc: interp.AllocNone},
}...)

// methods has a getter and a setter for each kind of element, such as getInt8.
var methods = func() (table []interp.Builtin) {
	for kind := range interp.ElementKinds {
		if kind == interp.Uint8Clamped {
			continue
		}
		name, value, reads := strings.TrimSuffix(buffer.Types[kind].Name, "Array"), interp.TNumber, interp.AllocNone
		if kind.IsBigInt() {
			value, reads = interp.TBigInt, interp.AllocConstant
		}
		table = append(table,
			interp.Builtin{Name: "get" + name, Length: 1, Fn: get(kind), Alloc: reads, Takes: interp.Takes(interp.TNumber, interp.TBoolean)},
			interp.Builtin{Name: "set" + name, Length: 2, Fn: set(kind), Alloc: interp.AllocNone, Takes: interp.Takes(interp.TNumber, value, interp.TBoolean)},
		)
	}
	return buffer.DataViews.Table(table...)
}()

func init() { buffer.DataViews.Installs(install) }

func install(in *interp.Installer) {
	in.Class(constructor, buffer.DataViewPrototype)
	prototype := in.Intrinsic(buffer.DataViewPrototype)
	in.Methods(prototype, getters)
	in.Methods(prototype, methods)
	in.Tag(prototype, "DataView")
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if err := c.RequireNew(); err != nil {
		return interp.Value{}, err
	}
	b := c.Arg(0)
	if !buffer.Is(vm, b) {
		return interp.Value{}, vm.TypeError("DataView needs an ArrayBuffer, such as a typed array's .buffer, not " + vm.Describe(b))
	}
	offset, err := vm.ToIndex(c.Arg(1), "DataView offset")
	if err == nil {
		err = requireFit(vm, b, offset, 0)
	}
	if err != nil {
		return interp.Value{}, err
	}
	total := buffer.ByteLength(vm, b)
	n := total - offset
	if !c.Arg(2).IsUndefined() {
		if n, err = vm.ToIndex(c.Arg(2), "DataView length"); err != nil {
			return interp.Value{}, err
		}
		if offset+n > total {
			return interp.Value{}, misfit(vm, offset, n, total)
		}
	} else if buffer.IsResizable(vm, b) {
		n = interp.TracksBuffer
	}
	view, err := vm.NewFromConstructor(buffer.DataViewClass, c.NewTarget(), buffer.DataViewPrototype)
	if err == nil {
		// Reading the prototype may have run a script.
		err = requireFit(vm, b, offset, max(n, 0))
	}
	if err != nil {
		return interp.Value{}, err
	}
	buffer.InitView(vm, view, b, interp.Uint8, offset, n)
	return view, nil
}

func requireFit(vm *interp.VM, b interp.Value, offset, n int64) error {
	if err := buffer.RequireAttached(vm, b); err != nil || offset+n <= buffer.ByteLength(vm, b) {
		return err
	}
	return misfit(vm, offset, n, buffer.ByteLength(vm, b))
}

func misfit(vm *interp.VM, offset, n, total int64) error {
	return vm.RangeError(fmt.Sprintf("%d bytes at offset %d are outside the bounds of the %d bytes that there are", n, offset, total))
}

func byteLength(vm *interp.VM, c interp.Call) (interp.Value, error) {
	view, err := c.ThisOf(buffer.DataViewClass)
	if err != nil {
		return interp.Value{}, err
	}
	n, err := buffer.ValidLength(vm, view)
	return interp.Int(n), err
}

func byteOffset(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if _, err := byteLength(vm, c); err != nil {
		return interp.Value{}, err
	}
	return interp.Int(buffer.Offset(vm, c.This())), nil
}

// offsetOf checks a method's receiver, and converts its first operand.
func offsetOf(vm *interp.VM, c interp.Call) (int64, error) {
	if offset := c.RawArg(0); offset <= math.MaxInt32 && vm.RawIs(c.RawThis(), buffer.DataViewClass) {
		return int64(offset), nil
	}
	if _, err := c.ThisOf(buffer.DataViewClass); err != nil {
		return 0, err
	}
	return vm.ToIndex(c.Arg(0), "DataView offset")
}

// fuelPerAccess covers finding the bytes and converting them.
const fuelPerAccess = 6

// window returns the raw bytes of one value.
func window(vm *interp.VM, view interp.Value, offset int64, size int) ([]byte, error) {
	vm.Accrue(fuelPerAccess)
	if data := buffer.Contents(vm, view); offset+int64(size) <= int64(len(data)) {
		return data[offset:], nil
	}
	total, err := buffer.ValidLength(vm, view)
	if err != nil {
		return nil, err
	}
	return nil, misfit(vm, offset, int64(size), total)
}

// inOrder converts between an element's bits and their order in the view.
func inOrder(element uint64, size int, littleEndian bool) uint64 {
	if littleEndian {
		return element
	}
	return bits.ReverseBytes64(element) >> (64 - 8*size)
}

func get(kind interp.ElementKind) func(*interp.VM, interp.Call) (interp.Value, error) {
	size := kind.Size()
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		offset, err := offsetOf(vm, c)
		if err != nil {
			return interp.Value{}, err
		}
		data, err := window(vm, c.This(), offset, size)
		if err != nil {
			return interp.Value{}, err
		}
		return buffer.FromBits(vm, kind, inOrder(buffer.Load(data, size, 0), size, vm.Truthy(c.Arg(1))))
	}
}

func set(kind interp.ElementKind) func(*interp.VM, interp.Call) (interp.Value, error) {
	size := kind.Size()
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		offset, err := offsetOf(vm, c)
		if err != nil {
			return interp.Value{}, err
		}
		element, err := buffer.ToBits(vm, kind, c.Arg(1))
		if err != nil {
			return interp.Value{}, err
		}
		data, err := window(vm, c.This(), offset, size)
		if err != nil {
			return interp.Value{}, err
		}
		buffer.Store(data, size, 0, inOrder(element, size, vm.Truthy(c.Arg(2))))
		return interp.Undefined, nil
	}
}
