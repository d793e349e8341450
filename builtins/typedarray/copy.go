package typedarray

import (
	"fmt"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

func copyWithin(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error) {
	target, err := vm.ToRelative(c.Arg(0), n, 0)
	if err != nil {
		return interp.Value{}, err
	}
	source, count, err := buffer.Span(vm, c.Arg(1), c.Arg(2), n)
	if count = min(count, n-target); err != nil || count == 0 {
		return o, err
	}
	n, err = buffer.ValidLength(vm, o)
	if count = min(count, n-target, n-source); err != nil || count <= 0 {
		return o, err
	}
	size := buffer.KindOf(vm, o).Size()
	return o, move(vm, buffer.Contents(vm, o), int(target)*size, int(source)*size, int(count)*size)
}

func fill(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error) {
	bits, err := buffer.ToBits(vm, buffer.KindOf(vm, o), c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	from, count, err := buffer.Span(vm, c.Arg(1), c.Arg(2), n)
	if err != nil {
		return interp.Value{}, err
	}
	if _, err := buffer.ValidLength(vm, o); err != nil {
		return interp.Value{}, err
	}
	part := elementsIn(vm, o).part(from, count)
	if err := vm.Afford(int64(len(part.data)) / interp.BytesPerFuel); err != nil || part.len() == 0 {
		return o, err
	}
	part.store(0, bits)
	return o, repeat(vm, part.data, part.kind.Size())
}

func reverse(vm *interp.VM, _ interp.Call, o interp.Value, n int64) (interp.Value, error) {
	all := elementsIn(vm, o)
	return o, vm.Bulk(int(n/2), costOfSwap, func(from, to int) {
		for i := from; i < to; i++ {
			all.swap(i, int(n)-1-i)
		}
	})
}

func set(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := c.ThisOf(interp.ClassTypedArray)
	if err != nil {
		return interp.Value{}, err
	}
	offset, err := vm.ToClamped(c.Arg(1), -1, interp.MaxSafeInteger)
	if err != nil {
		return interp.Value{}, err
	}
	if offset < 0 {
		return interp.Value{}, vm.RangeError("offset is out of bounds: it must not be negative")
	}
	room, err := buffer.ValidLength(vm, o)
	if err != nil {
		return interp.Value{}, err
	}
	source, err := vm.ToObject(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	n, isTyped, err := buffer.TypedLength(vm, source)
	if !isTyped {
		n, err = vm.LengthOf(source)
	} else if err == nil {
		err = requireCompatible(vm, buffer.KindOf(vm, o), buffer.KindOf(vm, source))
	}
	switch {
	case err != nil:
		return interp.Value{}, err
	case offset+n > room:
		return interp.Value{}, vm.RangeError(fmt.Sprintf("offset is out of bounds: %d elements at offset %d do not fit in a length of %d", n, offset, room))
	case isTyped:
		return interp.Undefined, setTyped(vm, o, offset, source, n)
	}
	return interp.Undefined, assign(vm, o, offset, source, n)
}

func shareMemory(vm *interp.VM, a, b interp.Value) bool {
	return buffer.SameMemory(vm, vm.Field(a, interp.ViewBuffer), vm.Field(b, interp.ViewBuffer))
}

func setTyped(vm *interp.VM, o interp.Value, offset int64, source interp.Value, n int64) (err error) {
	if kind := buffer.KindOf(vm, o); shareMemory(vm, o, source) {
		if keepsBits(kind, buffer.KindOf(vm, source)) {
			target := int(buffer.Offset(vm, o)) + int(offset)*kind.Size()
			return move(vm, buffer.Bytes(vm, vm.Field(o, interp.ViewBuffer)), target, int(buffer.Offset(vm, source)), int(n)*kind.Size())
		}
		if source, err = duplicate(vm, source, kind, vm.Intrinsic(buffer.Types[kind].Prototype)); err != nil {
			return err
		}
	}
	return elementsIn(vm, o).part(offset, n).copyFrom(vm, elementsIn(vm, source))
}

func slice(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error) {
	start, count, err := buffer.Span(vm, c.Arg(0), c.Arg(1), n)
	if err != nil {
		return interp.Value{}, err
	}
	result, err := createSpecies(vm, o, count, interp.Int(count))
	if err != nil || count == 0 {
		return result, err
	}
	if _, err := buffer.ValidLength(vm, o); err != nil {
		return interp.Value{}, err
	}
	target, source := elementsIn(vm, result), elementsIn(vm, o).part(start, count)
	if !shareMemory(vm, result, o) {
		return result, target.copyFrom(vm, source)
	}
	// A species made a view of the same buffer, so each write may change a later read.
	return result, vm.Bulk(source.len(), costOfConversion, func(from, to int) {
		for i := from; i < to; i++ {
			bits := source.load(i)
			if !keepsBits(target.kind, source.kind) {
				bits = target.kind.Encode(source.kind.Decode(bits))
			}
			target.store(i, bits)
		}
	})
}

func subarray(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := c.ThisOf(interp.ClassTypedArray)
	if err != nil {
		return interp.Value{}, err
	}
	n, _ := buffer.Length(vm, o)
	start, count, err := buffer.Span(vm, c.Arg(0), c.Arg(1), n)
	if err != nil {
		return interp.Value{}, err
	}
	b, offset := vm.Field(o, interp.ViewBuffer), interp.Int(buffer.Offset(vm, o)+byteLength(vm, o, start))
	if c.Arg(1).IsUndefined() && buffer.FixedLength(vm, o) == interp.TracksBuffer {
		return createSpecies(vm, o, 0, b, offset)
	}
	return createSpecies(vm, o, 0, b, offset, interp.Int(count))
}

func with(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error) {
	i, err := absoluteIndex(vm, c.Arg(0), n)
	if err != nil {
		return interp.Value{}, err
	}
	kind := buffer.KindOf(vm, o)
	bits, err := buffer.ToBits(vm, kind, c.Arg(1))
	if err != nil {
		return interp.Value{}, err
	}
	if !buffer.HasElement(vm, o, i) {
		return interp.Value{}, vm.RangeError("Invalid typed array index")
	}
	result, err := buffer.NewTyped(vm, kind, n)
	if err != nil {
		return interp.Value{}, err
	}
	target, source := elementsIn(vm, result), elementsIn(vm, o)
	if err := target.copyFrom(vm, source); err != nil {
		return interp.Value{}, err
	}
	if i < n {
		target.store(int(i), bits)
	}
	// If converting the operands shrank the array, what it lost reads as undefined.
	if lost := int64(source.len()); lost < n {
		if err := buffer.Set(vm, result, lost, interp.Undefined); err != nil {
			return interp.Value{}, err
		}
		return result, repeat(vm, elementsIn(vm, result).part(lost, n).data, kind.Size())
	}
	return result, nil
}
