// Package str is String, its prototype and its iterator. It is part of the
// engine's insides.
package str

import (
	"github.com/djs-go/djs/builtins/symbol"
	"github.com/djs-go/djs/interp"
)

type (
	value = interp.Value
	call  = interp.Call
	// native is the Fn of a builtin.
	native = func(*interp.VM, call) (value, error)
)

const (
	tString = interp.TString
	tNumber = interp.TNumber
)

var constructor = interp.Declare(interp.Builtin{
	Name: "String", Length: 1, Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TAny),
	Inline: interp.InlineString,
})

var statics = interp.Table([]interp.Builtin{
	{Name: "fromCharCode", Length: 1, Fn: fromCharCode, Alloc: interp.AllocShallow, Rest: tNumber, Inline: interp.InlineFromCharCode},
	{Name: "fromCodePoint", Length: 1, Fn: fromCodePoint, Alloc: interp.AllocShallow, Rest: tNumber, Inline: interp.InlineFromCharCode},
	{Name: "raw", Length: 1, Fn: raw, Alloc: interp.AllocTree, Takes: interp.Takes(interp.TObject), Rest: tString | tNumber},
}...)

var keyRaw = interp.Name("raw")

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	in.Methods(in.Class(constructor, interp.StringPrototype), statics)
	prototype := in.Intrinsic(interp.StringPrototype)
	for _, table := range [][]interp.Builtin{
		unitMethods, searchMethods, layoutMethods, patternMethods, caseMethods,
		normalizeMethods, collateMethods, htmlMethods, iterableMethods,
	} {
		in.Methods(prototype, table)
	}
	in.Alias(prototype, "trimLeft", "trimStart")
	in.Alias(prototype, "trimRight", "trimEnd")
	in.Methods(in.Intrinsic(iteratorPrototype), iteratorMethods)
	in.Tag(in.Intrinsic(iteratorPrototype), "String Iterator")
}

func construct(vm *interp.VM, c call) (s value, err error) {
	switch {
	case c.Len() == 0:
		s = interp.EmptyString
	case c.Arg(0).IsSymbol() && c.NewTarget().IsUndefined():
		return symbol.Text(vm, c.Arg(0))
	default:
		s, err = vm.ToString(c.Arg(0))
	}
	if err != nil || c.NewTarget().IsUndefined() {
		return s, err
	}
	proto, err := vm.PrototypeFor(c.NewTarget(), interp.StringPrototype)
	if err != nil {
		return value{}, err
	}
	return vm.Wrap(s, proto)
}

func raw(vm *interp.VM, c call) (value, error) {
	pieces, err := vm.Get(c.Arg(0), keyRaw)
	if err == nil {
		pieces, err = vm.ToObject(pieces)
	}
	if err != nil {
		return value{}, err
	}
	count, err := vm.LengthOf(pieces)
	if err != nil {
		return value{}, err
	}
	out := vm.NewBuilder()
	loop := vm.Loop()
	for i := range count {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		piece, err := vm.GetIndex(pieces, i)
		if err == nil {
			err = writeConverted(vm, &out, piece)
		}
		if err == nil && i+1 < min(count, int64(c.Len())) {
			err = writeConverted(vm, &out, c.Arg(int(i)+1))
		}
		if err != nil {
			return value{}, err
		}
	}
	return out.String(), nil
}

// writeConverted converts a value to a string, and writes that.
func writeConverted(vm *interp.VM, out *interp.Builder, v value) error {
	s, err := vm.ToString(v)
	if err != nil {
		return err
	}
	return out.Write(s)
}

func requireReceiver(vm *interp.VM, c call) error {
	if this := c.This(); this.IsNullish() {
		return vm.TypeError("String.prototype." + c.Name() + " was called on " + vm.Describe(this))
	}
	return nil
}

// receiver converts a method's receiver to a string, which may be a rope.
func receiver(vm *interp.VM, c call) (value, error) {
	this := c.This()
	if this.IsString() {
		return this, nil
	}
	if err := requireReceiver(vm, c); err != nil {
		return value{}, err
	}
	return vm.ToString(this)
}

// flatReceiver converts a method's receiver to a string that View can read.
func flatReceiver(vm *interp.VM, c call) (value, error) {
	s, err := receiver(vm, c)
	if err != nil {
		return value{}, err
	}
	return s, vm.Flatten(s)
}

// position converts a value to an index from 0 to length. Undefined is the fallback.
func position(vm *interp.VM, v value, length, fallback int) (int, error) {
	switch {
	case v.IsInt():
		return min(max(v.Int(), 0), length), nil
	case v.IsUndefined():
		return fallback, nil
	}
	i, err := vm.ToClamped(v, 0, int64(length))
	return int(i), err
}

// relative is position for an index that counts from the end if it is negative.
func relative(vm *interp.VM, v value, length, fallback int) (int, error) {
	i, err := vm.ToRelative(v, int64(length), int64(fallback))
	return int(i), err
}
