package typedarray

import (
	"github.com/djs-go/djs/builtins/array"
	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/interp"
)

const numeric = interp.TNumber | interp.TBigInt

var (
	takesCallback = interp.Takes(interp.TFunction, interp.TAny)
	takesSpan     = interp.Takes(interp.TNumber, interp.TNumber)
	takesSearch   = interp.Takes(interp.TAny, interp.TNumber)
)

var methods = interp.Table([]interp.Builtin{
	{Name: "get buffer", Fn: buffer.BufferGetter(interp.ClassTypedArray), Alloc: interp.AllocNone},
	{Name: "get byteLength", Fn: measure(byteLength), Alloc: interp.AllocNone},
	{Name: "get byteOffset", Fn: measure(byteOffset), Alloc: interp.AllocNone},
	{Name: "get length", Fn: length, Alloc: interp.AllocNone, Inline: interp.InlineTypedLength},
	{Name: "get [Symbol.toStringTag]", Fn: toStringTag, Alloc: interp.AllocNone},
	{Name: "at", Length: 1, Fn: valid(at), Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TNumber)},
	{Name: "copyWithin", Length: 2, Fn: valid(copyWithin), Alloc: interp.AllocNone, Takes: interp.Takes(interp.TNumber, interp.TNumber, interp.TNumber)},
	{Name: "entries", Fn: valid(entries), Alloc: interp.AllocConstant},
	{Name: "every", Length: 1, Fn: valid(quantify(false)), Alloc: interp.AllocShallow, Takes: takesCallback},
	{Name: "fill", Length: 1, Fn: valid(fill), Alloc: interp.AllocNone, Takes: interp.Takes(numeric, interp.TNumber, interp.TNumber)},
	{Name: "filter", Length: 1, Fn: valid(filter), Alloc: interp.AllocShallow, Takes: takesCallback},
	{Name: "find", Length: 1, Fn: valid(find(forward)), Alloc: interp.AllocShallow, Takes: takesCallback},
	{Name: "findIndex", Length: 1, Fn: valid(findIndex(forward)), Alloc: interp.AllocShallow, Takes: takesCallback},
	{Name: "findLast", Length: 1, Fn: valid(find(backward)), Alloc: interp.AllocShallow, Takes: takesCallback},
	{Name: "findLastIndex", Length: 1, Fn: valid(findIndex(backward)), Alloc: interp.AllocShallow, Takes: takesCallback},
	{Name: "forEach", Length: 1, Fn: valid(forEach), Alloc: interp.AllocShallow, Takes: takesCallback},
	{Name: "includes", Length: 1, Fn: valid(includes), Alloc: interp.AllocConstant, Takes: takesSearch},
	{Name: "indexOf", Length: 1, Fn: valid(indexOf), Alloc: interp.AllocConstant, Takes: takesSearch},
	{Name: "join", Length: 1, Fn: valid(join), Alloc: interp.AllocProduct, Takes: interp.Takes(interp.TString)},
	{Name: "keys", Fn: valid(keys), Alloc: interp.AllocConstant},
	{Name: "lastIndexOf", Length: 1, Fn: valid(lastIndexOf), Alloc: interp.AllocConstant, Takes: takesSearch},
	{Name: "map", Length: 1, Fn: valid(mapElements), Alloc: interp.AllocShallow, Takes: takesCallback},
	{Name: "reduce", Length: 1, Fn: valid(reduce(forward)), Alloc: interp.AllocShallow, Takes: takesCallback},
	{Name: "reduceRight", Length: 1, Fn: valid(reduce(backward)), Alloc: interp.AllocShallow, Takes: takesCallback},
	{Name: "reverse", Fn: valid(reverse), Alloc: interp.AllocNone},
	{Name: "set", Length: 1, Fn: set, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TObject, interp.TNumber)},
	{Name: "slice", Length: 2, Fn: valid(slice), Alloc: interp.AllocShallow, Takes: takesSpan},
	{Name: "some", Length: 1, Fn: valid(quantify(true)), Alloc: interp.AllocShallow, Takes: takesCallback},
	{Name: "sort", Length: 1, Fn: valid(sort), Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TFunction)},
	{Name: "subarray", Length: 2, Fn: subarray, Alloc: interp.AllocConstant, Takes: takesSpan},
	{Name: "toLocaleString", Fn: valid(toLocaleString), Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TAny, interp.TAny)},
	{Name: "toReversed", Fn: valid(onCopy(reverse)), Alloc: interp.AllocShallow},
	{Name: "toSorted", Length: 1, Fn: valid(onCopy(sort)), Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TFunction)},
	{Name: "values", Fn: valid(values), Alloc: interp.AllocConstant},
	{Name: "with", Length: 2, Fn: valid(with), Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TNumber, numeric)},
}...)

// A method works on a typed array that was in bounds, with n elements, when it was called.
type method func(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error)

// fuelPerMethod covers checking the receiver and finding its elements.
const fuelPerMethod = 12

func valid(m method) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		o, err := c.ThisOf(interp.ClassTypedArray)
		if err != nil {
			return interp.Value{}, err
		}
		vm.Accrue(fuelPerMethod)
		n, err := buffer.ValidLength(vm, o)
		if err != nil {
			return interp.Value{}, err
		}
		return m(vm, c, o, n)
	}
}

// onCopy turns a method that changes its receiver into one that returns a changed copy.
func onCopy(m method) method {
	return func(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error) {
		kind := buffer.KindOf(vm, o)
		twin, err := duplicate(vm, o, kind, vm.Intrinsic(buffer.Types[kind].Prototype))
		if err != nil {
			return interp.Value{}, err
		}
		return m(vm, c, twin, n)
	}
}

// measure makes a getter that gives zero for an array that is out of bounds.
func measure(read func(vm *interp.VM, o interp.Value, n int64) int64) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		o, err := c.ThisOf(interp.ClassTypedArray)
		if err != nil {
			return interp.Value{}, err
		}
		if n, inBounds := buffer.Length(vm, o); inBounds {
			return interp.Int(read(vm, o, n)), nil
		}
		return interp.Int(0), nil
	}
}

func byteLength(vm *interp.VM, o interp.Value, n int64) int64 {
	return n * int64(buffer.KindOf(vm, o).Size())
}

func byteOffset(vm *interp.VM, o interp.Value, _ int64) int64 { return buffer.Offset(vm, o) }

func length(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := c.ThisOf(interp.ClassTypedArray)
	if err != nil {
		return interp.Value{}, err
	}
	n, _ := buffer.Length(vm, o)
	return interp.Int(n), nil
}

var tags = func() (names [interp.ElementKinds]interp.Value) {
	for kind := range names {
		names[kind] = interp.Literal(buffer.Types[kind].Name)
	}
	return names
}()

func toStringTag(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !vm.Is(c.This(), interp.ClassTypedArray) {
		return interp.Undefined, nil
	}
	return tags[buffer.KindOf(vm, c.This())], nil
}

func keys(vm *interp.VM, _ interp.Call, o interp.Value, _ int64) (interp.Value, error) {
	return array.NewIterator(vm, o, array.Keys)
}

func values(vm *interp.VM, _ interp.Call, o interp.Value, _ int64) (interp.Value, error) {
	return array.NewIterator(vm, o, array.Values)
}

func entries(vm *interp.VM, _ interp.Call, o interp.Value, _ int64) (interp.Value, error) {
	return array.NewIterator(vm, o, array.Entries)
}

// absoluteIndex converts an index that counts back from n if it is negative.
func absoluteIndex(vm *interp.VM, v interp.Value, n int64) (int64, error) {
	i, err := vm.ToClamped(v, -n-1, buffer.MaxBytes)
	if i < 0 {
		i += n
	}
	return i, err
}

func at(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error) {
	i, err := absoluteIndex(vm, c.Arg(0), n)
	if err != nil || i >= n {
		return interp.Undefined, err
	}
	return buffer.Get(vm, o, i)
}

func join(vm *interp.VM, c interp.Call, o interp.Value, n int64) (_ interp.Value, err error) {
	separator := interp.Char(',')
	if !c.Arg(0).IsUndefined() {
		if separator, err = vm.ToFlatString(c.Arg(0)); err != nil {
			return interp.Value{}, err
		}
	}
	return joinWith(vm, o, n, separator, nil)
}

func toLocaleString(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error) {
	return joinWith(vm, o, n, interp.Char(','), func(element interp.Value) (interp.Value, error) {
		return service.Element(vm, c, element)
	})
}

func joinWith(vm *interp.VM, o interp.Value, n int64, separator interp.Value, format func(interp.Value) (interp.Value, error)) (interp.Value, error) {
	b := vm.NewBuilder()
	if err := b.Grow(max(n-1, 0)*int64(vm.StringLen(separator)), vm.View(separator).Wide()); err != nil {
		return interp.Value{}, err
	}
	err := each(vm, o, n, forward, func(i int64, v interp.Value) (stop bool, err error) {
		if i > 0 {
			err = b.Write(separator)
		}
		if err != nil || v.IsUndefined() {
			return false, err
		}
		if format != nil {
			if v, err = format(v); err != nil {
				return false, err
			}
		} else if v.IsNumber() {
			return false, writeNumber(vm, &b, v.Float())
		}
		if v, err = vm.ToString(v); err != nil {
			return false, err
		}
		return false, b.Write(v)
	})
	return b.String(), err
}

func writeNumber(vm *interp.VM, b *interp.Builder, f float64) error {
	const fuelPerDigit = 3
	var room [numtext.MaxLen]byte
	digits := numtext.Append(room[:0], f)
	vm.Accrue(fuelPerDigit * int64(len(digits)))
	return b.WriteLatin1(digits)
}
