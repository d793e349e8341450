// Package nodebuffer is node's Buffer: a Uint8Array with another prototype, whose
// methods take any Uint8Array. It is part of the engine's insides.
//
// There is no pool, so every Buffer starts as zeros in an ArrayBuffer of its own. A
// script may shrink that whenever it runs: methods convert their operands first, and
// only then look at the bytes.
package nodebuffer

import (
	"math"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

var (
	family    = interp.NewFamily("Buffer")
	prototype = family.NewPrototype(buffer.Types[interp.Uint8].Prototype)
)

const (
	tText     = interp.TString
	tNumber   = interp.TNumber
	tBytes    = interp.TObject
	tPlace    = tNumber | tText // a position, or the encoding that may stand in its place
	tContents = tText | tNumber | tBytes
)

var constructor = family.Declare(interp.Builtin{
	Name: "Buffer", Length: 3, Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Takes: []interp.Types{tContents, tPlace, tNumber},
})

// In node these are plain functions, and libraries apply new to those that make a Buffer.
var statics = family.Table([]interp.Builtin{
	{Name: "from", Length: 3, Fn: from, Constructor: true, Alloc: interp.AllocShallow, Takes: []interp.Types{tText | tBytes, tPlace, tNumber}},
	{Name: "copyBytesFrom", Length: 3, Fn: copyBytesFrom, Alloc: interp.AllocShallow, Takes: []interp.Types{tBytes, tNumber, tNumber}},
	{Name: "alloc", Length: 3, Fn: alloc, Constructor: true, Alloc: interp.AllocShallow, Takes: []interp.Types{tNumber, tContents, tText}},
	{Name: "allocUnsafe", Length: 1, Fn: zeros, Constructor: true, Alloc: interp.AllocShallow, Takes: []interp.Types{tNumber}},
	{Name: "allocUnsafeSlow", Length: 1, Fn: zeros, Constructor: true, Alloc: interp.AllocShallow, Takes: []interp.Types{tNumber}},
	{Name: "isBuffer", Length: 1, Fn: isBuffer, Alloc: interp.AllocNone, Takes: []interp.Types{interp.TAny}},
	{Name: "compare", Length: 2, Fn: compareTwo, Alloc: interp.AllocNone, Takes: []interp.Types{tBytes, tBytes}},
	{Name: "isEncoding", Length: 1, Fn: isEncoding, Alloc: interp.AllocNone, Takes: []interp.Types{interp.TAny}},
	{Name: "concat", Length: 2, Fn: concat, Alloc: interp.AllocTree, Takes: []interp.Types{tBytes, tNumber}},
	{Name: "byteLength", Length: 2, Fn: byteLength, Alloc: interp.AllocNone, Takes: []interp.Types{tText | tBytes, tText}},
}...)

func init() { family.Installs(install) }

func install(in *interp.Installer) {
	f, proto := in.Class(constructor, prototype), in.Intrinsic(prototype)
	in.Inherit(f, in.Intrinsic(buffer.Types[interp.Uint8].Constructor))
	webidl.Methods(in, f, statics)
	webidl.Methods(in, proto, methods)
	in.Alias(proto, "toLocaleString", "toString")
	installNumbers(in)
	installCodecs(in)
}

// addVariant adds a method that shares a builtin with others, and tells it its settings in slots.
//
//go:noinline
func addVariant(in *interp.Installer, b *interp.Builtin, name string, slots ...interp.Value) {
	in.Do(func(vm *interp.VM) error {
		defer vm.Drop(vm.Mark())
		key, err := vm.NewKey(name)
		if err != nil {
			return err
		}
		f, err := vm.NewFunction(b, slots...)
		if err == nil {
			err = vm.DefineOrThrow(f, interp.KeyName, interp.Data(key.Value(), interp.Configurable))
		}
		if err != nil {
			return err
		}
		return vm.CreateData(vm.Intrinsic(prototype), key, f)
	})
}

func newBuffer(vm *interp.VM, n int64) (interp.Value, error) {
	return buffer.NewTypedWithProto(vm, interp.Uint8, vm.Intrinsic(prototype), n)
}

// copyOf makes a Buffer of some raw bytes, for which it asks again after it has allocated.
func copyOf(vm *interp.VM, bytes func() []byte) (interp.Value, error) {
	b, err := newBuffer(vm, int64(len(bytes())))
	if err != nil {
		return interp.Value{}, err
	}
	return b, interp.Copy(vm, buffer.Contents(vm, b), bytes(), 1)
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if c.Arg(0).IsNumber() {
		return zeros(vm, c)
	}
	return from(vm, c)
}

func zeros(vm *interp.VM, c interp.Call) (interp.Value, error) {
	size := c.Arg(0)
	switch {
	case !size.IsNumber():
		return interp.Value{}, wrongType(vm, "size", "a number", size)
	case !(size.Float() >= 0 && size.Float() <= buffer.MaxBytes):
		return interp.Value{}, outOfRange(vm, "size", 0, buffer.MaxBytes, size)
	}
	return newBuffer(vm, int64(size.Float()))
}

func alloc(vm *interp.VM, c interp.Call) (interp.Value, error) {
	b, err := zeros(vm, c)
	if err != nil || c.Arg(1).IsUndefined() {
		return b, err
	}
	return b, fillWith(vm, b, c.Arg(1), c.Arg(2), 0, buffer.MaxBytes)
}

func from(vm *interp.VM, c interp.Call) (interp.Value, error) {
	v, err := contentsOf(vm, c.Arg(0))
	switch {
	case err != nil:
		return interp.Value{}, err
	case v.IsString():
		name := c.Arg(1)
		if !name.IsString() { // as when from is the callback of map
			name = interp.Undefined
		}
		return fromText(vm, v, name)
	case buffer.Is(vm, v):
		return over(vm, v, c.Arg(1), c.Arg(2))
	case buffer.IsUint8Array(vm, v):
		return copyOf(vm, func() []byte { return buffer.Contents(vm, v) })
	case v.IsObject():
		return fromList(vm, v)
	}
	return interp.Value{}, wrongType(vm, "value", "a string, a list of bytes or an ArrayBuffer", c.Arg(0))
}

// contentsOf returns the string, the ArrayBuffer or the list that a value stands for, or
// any other primitive if there is none.
func contentsOf(vm *interp.VM, v interp.Value) (interp.Value, error) {
	if !v.IsObject() || buffer.Is(vm, v) || buffer.IsView(vm, v) {
		return v, nil
	}
	inner, err := callIfPresent(vm, v, interp.KeyValueOf)
	if err != nil || inner.IsString() || buffer.Is(vm, inner) {
		return inner, err
	} else if inner.IsObject() {
		v = inner
	}
	if list, err := listIn(vm, v); err != nil || list.IsObject() {
		return list, err
	}
	hint, err := vm.NewString("string")
	if err != nil {
		return interp.Value{}, err
	}
	if text, err := callIfPresent(vm, v, interp.SymbolToPrimitive, hint); err != nil || text.IsString() {
		return text, err
	}
	return interp.Undefined, nil
}

func callIfPresent(vm *interp.VM, o interp.Value, key interp.Key, args ...interp.Value) (interp.Value, error) {
	f, err := vm.GetMethod(o, key)
	if err != nil || f.IsUndefined() {
		return interp.Undefined, err
	}
	return vm.Call(f, o, args...)
}

// listIn returns an object that has a length, or the data of what toJSON makes, or undefined.
func listIn(vm *interp.VM, o interp.Value) (interp.Value, error) {
	if length, err := vm.Get(o, interp.KeyLength); err != nil || !length.IsUndefined() {
		return o, err
	}
	kind, err := webidl.Option(vm, o, "type")
	if err != nil || !kind.IsString() || vm.Excerpt(kind, len("Buffer")) != "Buffer" {
		return interp.Undefined, err
	}
	return webidl.Option(vm, o, "data")
}

func fromList(vm *interp.VM, list interp.Value) (interp.Value, error) {
	n, err := vm.LengthOf(list)
	if err != nil {
		return interp.Value{}, err
	}
	b, err := newBuffer(vm, n)
	for i, loop := int64(0), vm.Loop(); i < n && err == nil; i++ {
		var v interp.Value
		if err = loop.Next(); err == nil {
			v, err = vm.GetIndex(list, i)
		}
		if err == nil {
			err = buffer.Set(vm, b, i, v)
		}
	}
	return b, err
}

// over makes a Buffer that shares the memory of an ArrayBuffer.
func over(vm *interp.VM, memory, offset, length interp.Value) (interp.Value, error) {
	start, err := vm.ToInteger(offset)
	n := math.Inf(1)
	if err == nil && !length.IsUndefined() {
		n, err = vm.ToInteger(length)
	}
	if err == nil {
		err = buffer.RequireAttached(vm, memory)
	}
	if err != nil {
		return interp.Value{}, err
	}
	room := float64(buffer.ByteLength(vm, memory)) - start
	if length.IsUndefined() {
		n = room
	}
	if start < 0 || room < 0 || n > room {
		return interp.Value{}, outOfBounds(vm)
	}
	return buffer.NewTypedOver(vm, interp.Uint8, vm.Intrinsic(prototype), memory, int64(start), int64(max(n, 0)))
}

func copyBytesFrom(vm *interp.VM, c interp.Call) (interp.Value, error) {
	view := c.Arg(0)
	if !vm.Is(view, interp.ClassTypedArray) {
		return interp.Value{}, wrongType(vm, "view", "a typed array", view)
	}
	start, err := integer(vm, "offset", c.Arg(1), 0, buffer.MaxBytes)
	if err != nil {
		return interp.Value{}, err
	}
	n, err := integer(vm, "length", c.Arg(2), buffer.MaxBytes, buffer.MaxBytes)
	if err != nil {
		return interp.Value{}, err
	}
	size := int64(buffer.KindOf(vm, view).Size())
	return copyOf(vm, func() []byte { return part(vm, view, start*size, (start+n)*size) })
}

func isBuffer(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !c.Arg(0).IsObject() {
		return interp.False, nil
	}
	is, err := vm.Inherits(c.Arg(0), vm.Intrinsic(prototype))
	return interp.Bool(is), err
}

func concat(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !vm.Is(c.Arg(0), interp.ClassArray) {
		return interp.Value{}, wrongType(vm, "list", "an array", c.Arg(0))
	}
	list, err := vm.ListFromArrayLike(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	var total int64
	err = webidl.Each(vm, list, func(piece interp.Value) error {
		if err := requireBytes(vm, "list item", piece); err != nil {
			return err
		}
		total += int64(len(buffer.Contents(vm, piece)))
		return nil
	})
	if err == nil && vm.ArrayLen(list) > 0 {
		total, err = integer(vm, "length", c.Arg(1), total, buffer.MaxBytes)
	}
	if err != nil {
		return interp.Value{}, err
	}
	b, err := newBuffer(vm, total)
	if err != nil {
		return interp.Value{}, err
	}
	var at int64
	return b, webidl.Each(vm, list, func(piece interp.Value) error {
		to, data := part(vm, b, at, total), buffer.Contents(vm, piece)
		at += int64(len(data))
		return interp.Copy(vm, to, data, 1)
	})
}
