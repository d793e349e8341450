package nodebuffer

import (
	"cmp"
	"slices"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

var (
	takesRanges = []interp.Types{tBytes, tNumber, tNumber, tNumber, tNumber}
	takesSearch = []interp.Types{tContents, tPlace, tText}
)

var methods = family.Table([]interp.Builtin{
	{Name: "toString", Length: 3, Fn: method(toString), Alloc: interp.AllocShallow, Takes: []interp.Types{tText, tNumber, tNumber}},
	{Name: "write", Length: 4, Fn: method(write), Alloc: interp.AllocNone, Takes: []interp.Types{tText, tPlace, tPlace, tText}},
	{Name: "fill", Length: 4, Fn: method(fill), Alloc: interp.AllocShallow, Takes: []interp.Types{tContents, tPlace, tPlace, tText}},
	{Name: "copy", Length: 4, Fn: method(copyTo), Alloc: interp.AllocNone, Takes: takesRanges[:4]},
	{Name: "equals", Length: 1, Fn: method(equals), Alloc: interp.AllocNone, Takes: takesRanges[:1]},
	{Name: "compare", Length: 5, Fn: method(compare), Alloc: interp.AllocNone, Takes: takesRanges},
	{Name: "indexOf", Length: 3, Fn: method(indexOf), Alloc: interp.AllocShallow, Takes: takesSearch},
	{Name: "lastIndexOf", Length: 3, Fn: method(lastIndexOf), Alloc: interp.AllocShallow, Takes: takesSearch},
	{Name: "includes", Length: 3, Fn: method(includes), Alloc: interp.AllocShallow, Takes: takesSearch},
	{Name: "slice", Length: 2, Fn: method(subarray), Alloc: interp.AllocConstant, Takes: takesRanges[1:3]},
	{Name: "subarray", Length: 2, Fn: method(subarray), Alloc: interp.AllocConstant, Takes: takesRanges[1:3]},
	{Name: "swap16", Fn: swap(2), Alloc: interp.AllocNone},
	{Name: "swap32", Fn: swap(4), Alloc: interp.AllocNone},
	{Name: "swap64", Fn: swap(8), Alloc: interp.AllocNone},
	{Name: "toJSON", Fn: method(toJSON), Alloc: interp.AllocShallow, Takes: []interp.Types{tText}},
}...)

func subarray(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	start, n, err := buffer.Span(vm, c.Arg(0), c.Arg(1), lengthOf(vm, this))
	if err != nil {
		return interp.Value{}, err
	}
	return over(vm, vm.Field(this, interp.ViewBuffer), interp.Int(buffer.Offset(vm, this)+start), interp.Int(n))
}

func fill(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	offset, end, name := placesAndCodec(c)
	from, err := integer(vm, "offset", offset, 0, interp.MaxSafeInteger)
	if err != nil {
		return interp.Value{}, err
	}
	to, err := integer(vm, "end", end, buffer.MaxBytes, lengthOf(vm, this))
	if err != nil {
		return interp.Value{}, err
	}
	return this, fillWith(vm, this, c.Arg(0), name, from, to)
}

// patternOf returns a view of the bytes that a value stands for: a string's, or a number's one.
func patternOf(vm *interp.VM, v, codecName interp.Value) (interp.Value, error) {
	switch {
	case v.IsString():
		return fromText(vm, v, codecName)
	case buffer.IsView(vm, v):
		return v, nil
	}
	one, err := newBuffer(vm, 1)
	if err != nil {
		return interp.Value{}, err
	}
	return one, buffer.Set(vm, one, 0, v)
}

func fillWith(vm *interp.VM, b, v, codecName interp.Value, from, to int64) error {
	if v.IsString() && vm.StringLen(v) == 0 {
		v = interp.Int(0)
	}
	pattern, err := patternOf(vm, v, codecName)
	if err != nil {
		return err
	}
	data, first := part(vm, b, from, to), buffer.Contents(vm, pattern)
	if len(first) == 0 && len(data) > 0 {
		return webidl.Throw(vm, interp.TypeErrorPrototype, "ERR_INVALID_ARG_VALUE", "the value to fill with has no bytes")
	}
	err = move(vm, data, first, startsLater(vm, b, from, pattern, 0))
	for done := len(first); err == nil && done < len(data); done += min(done, len(data)-done) {
		err = interp.Copy(vm, data[done:], data[:done], 1)
	}
	return err
}

// startsLater compares two places in views. It means something only if they share memory.
func startsLater(vm *interp.VM, a interp.Value, inA int64, b interp.Value, inB int64) bool {
	return buffer.Offset(vm, a)+inA > buffer.Offset(vm, b)+inB
}

// move copies between bytes that may overlap.
func move(vm *interp.VM, to, from []byte, backwards bool) error {
	if !backwards {
		return interp.Copy(vm, to, from, 1)
	}
	n := min(len(to), len(from))
	return vm.Bulk(n, 1, func(low, high int) { copy(to[n-high:], from[n-high:n-low]) })
}

func copyTo(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	target := c.Arg(0)
	if !buffer.IsView(vm, target) {
		return interp.Value{}, wrongType(vm, "target", "a Buffer or a Uint8Array", target)
	}
	places := [...]int64{0, 0, buffer.MaxBytes}
	for i, name := range [...]string{"targetStart", "sourceStart", "sourceEnd"} {
		if v := c.Arg(1 + i); !v.IsUndefined() {
			n, err := vm.ToClamped(v, -1, buffer.MaxBytes)
			if err != nil {
				return interp.Value{}, err
			}
			if places[i] = n; n < 0 || i == 1 && n > lengthOf(vm, this) {
				return interp.Value{}, outOfRange(vm, name, 0, lengthOf(vm, this), v)
			}
		}
	}
	to, from := part(vm, target, places[0], buffer.MaxBytes), part(vm, this, places[1], places[2])
	return interp.Int(min(len(to), len(from))), move(vm, to, from, startsLater(vm, target, places[0], this, places[1]))
}

func order(vm *interp.VM, a, b []byte) (int, error) {
	n, err := vm.CompareText(interp.Latin1Text(a), interp.Latin1Text(b))
	return cmp.Compare(n, 0), err
}

func compareTwo(vm *interp.VM, c interp.Call) (interp.Value, error) {
	for i := range 2 {
		if err := requireBytes(vm, "operand", c.Arg(i)); err != nil {
			return interp.Value{}, err
		}
	}
	n, err := order(vm, buffer.Contents(vm, c.Arg(0)), buffer.Contents(vm, c.Arg(1)))
	return interp.Int(n), err
}

func compare(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	if err := requireBytes(vm, "target", c.Arg(0)); err != nil {
		return interp.Value{}, err
	}
	var parts [2][]byte
	for i, view := range [...]interp.Value{c.Arg(0), this} {
		from, err := integer(vm, "start", c.Arg(1+2*i), 0, interp.MaxSafeInteger)
		if err != nil {
			return interp.Value{}, err
		}
		to, err := integer(vm, "end", c.Arg(2+2*i), buffer.MaxBytes, lengthOf(vm, view))
		if err != nil {
			return interp.Value{}, err
		}
		parts[i] = part(vm, view, from, to)
	}
	n, err := order(vm, parts[1], parts[0])
	return interp.Int(n), err
}

func equals(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
	if err := requireBytes(vm, "operand", c.Arg(0)); err != nil {
		return interp.Value{}, err
	}
	n, err := order(vm, buffer.Contents(vm, this), buffer.Contents(vm, c.Arg(0)))
	return interp.Bool(n == 0), err
}

func swap(size int) webidl.Fn {
	return method(func(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error) {
		data := buffer.Contents(vm, this)
		if len(data)%size != 0 {
			return interp.Value{}, webidl.Throw(vm, interp.RangeErrorPrototype, "ERR_INVALID_BUFFER_SIZE", c.Name()+" needs a whole number of elements")
		}
		return this, vm.Bulk(len(data)/size, interp.BytesPerFuel, func(from, to int) {
			for i := from; i < to; i++ {
				slices.Reverse(data[i*size:][:size])
			}
		})
	})
}

func toJSON(vm *interp.VM, _ interp.Call, this interp.Value) (interp.Value, error) {
	list, err := vm.NewArrayOfLength(lengthOf(vm, this))
	if err != nil {
		return interp.Value{}, err
	}
	data, elements := buffer.Contents(vm, this), vm.Elements(list)
	err = vm.Bulk(len(data), interp.BytesPerFuel, func(from, to int) {
		for i := from; i < to; i++ {
			elements[i] = vm.Raw(interp.Int(int(data[i])))
		}
	})
	if err != nil {
		return interp.Value{}, err
	}
	o, err := vm.NewObject()
	if err == nil {
		err = webidl.PutString(vm, o, "type", "Buffer")
	}
	if err != nil {
		return interp.Value{}, err
	}
	return o, webidl.Put(vm, o, "data", list)
}
