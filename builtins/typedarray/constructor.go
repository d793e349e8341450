// Package typedarray is %TypedArray% and the twelve constructors that inherit from
// it. Package buffer has their layout. It is part of the engine's insides.
package typedarray

import (
	"fmt"
	"slices"

	"github.com/djs-go/djs/builtins/array"
	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

var abstract = interp.Declare(interp.Builtin{Name: "TypedArray", Fn: constructAbstract, Constructor: true, Alloc: interp.AllocNone})

var statics = interp.Table([]interp.Builtin{
	{Name: "from", Length: 1, Fn: from, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TObject|interp.TString, interp.TFunction, interp.TAny)},
	{Name: "of", Fn: of, Alloc: interp.AllocShallow, Rest: numeric},
}...)

var constructors = func() (table [interp.ElementKinds]*interp.Builtin) {
	for kind := range interp.ElementKinds {
		table[kind] = interp.Declare(interp.Builtin{
			Name: buffer.Types[kind].Name, Length: 3, Constructor: true, As: buffer.Types[kind].Constructor,
			Fn:    func(vm *interp.VM, c interp.Call) (interp.Value, error) { return construct(vm, c, kind) },
			Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TNumber|interp.TObject, interp.TNumber, interp.TNumber),
		})
	}
	return table
}()

// Install adds the family to a realm, after the family of Array.
func Install(in *interp.Installer) {
	parent, prototype := in.Constructor(abstract, buffer.TypedArrayPrototype), in.Intrinsic(buffer.TypedArrayPrototype)
	in.Methods(parent, statics)
	in.Methods(parent, interp.SpeciesGetter)
	in.Methods(prototype, methods)
	in.Alias(prototype, "[Symbol.iterator]", "values")
	in.Property(prototype, interp.KeyToString, in.Intrinsic(array.ToString), interp.Hidden)
	for kind := range interp.ElementKinds {
		class := in.Class(constructors[kind], buffer.Types[kind].Prototype)
		in.Inherit(class, parent)
		in.Constant(class, "BYTES_PER_ELEMENT", interp.Int(kind.Size()))
		in.Constant(in.Intrinsic(buffer.Types[kind].Prototype), "BYTES_PER_ELEMENT", interp.Int(kind.Size()))
	}
	in.Methods(in.Intrinsic(buffer.Types[interp.Uint8].Constructor), byteStatics)
	in.Methods(in.Intrinsic(buffer.Types[interp.Uint8].Prototype), byteMethods)
}

func constructAbstract(vm *interp.VM, _ interp.Call) (interp.Value, error) {
	return interp.Value{}, vm.TypeError("TypedArray is abstract; construct one of its kinds, such as Uint8Array")
}

func construct(vm *interp.VM, c interp.Call, kind interp.ElementKind) (_ interp.Value, err error) {
	if err := c.RequireNew(); err != nil {
		return interp.Value{}, err
	}
	source, n := c.Arg(0), int64(0)
	if !source.IsObject() {
		if n, err = vm.ToIndex(source, "typed array length"); err != nil {
			return interp.Value{}, err
		}
	}
	proto, err := vm.PrototypeFor(c.NewTarget(), buffer.Types[kind].Prototype)
	switch {
	case err != nil:
		return interp.Value{}, err
	case !source.IsObject():
		return buffer.NewTypedWithProto(vm, kind, proto, n)
	case buffer.Is(vm, source):
		return constructView(vm, c, kind, proto)
	case vm.Is(source, interp.ClassTypedArray):
		return duplicate(vm, source, kind, proto)
	}
	if source, n, err = elementsOf(vm, source, !kind.IsBigInt()); err != nil {
		return interp.Value{}, err
	}
	o, err := buffer.NewTypedWithProto(vm, kind, proto, n)
	if err != nil {
		return interp.Value{}, err
	}
	return o, assign(vm, o, 0, source, n)
}

func constructView(vm *interp.VM, c interp.Call, kind interp.ElementKind, proto interp.Value) (interp.Value, error) {
	b, size, name := c.Arg(0), int64(kind.Size()), buffer.Types[kind].Name
	offset, err := vm.ToIndex(c.Arg(1), "typed array offset")
	if err != nil {
		return interp.Value{}, err
	}
	if offset%size != 0 {
		return interp.Value{}, vm.RangeError(fmt.Sprintf("start offset of %s should be a multiple of %d", name, size))
	}
	n, err := vm.ToIndex(c.Arg(2), "typed array length")
	if err == nil {
		err = buffer.RequireAttached(vm, b)
	}
	if err != nil {
		return interp.Value{}, err
	}
	switch total := buffer.ByteLength(vm, b); {
	case offset+n*size > total:
		return interp.Value{}, vm.RangeError(fmt.Sprintf("a view of %d bytes at offset %d does not fit in a buffer of %d bytes", n*size, offset, total))
	case !c.Arg(2).IsUndefined():
	case buffer.IsResizable(vm, b):
		n = interp.TracksBuffer
	case total%size != 0:
		return interp.Value{}, vm.RangeError(fmt.Sprintf("byte length of %s should be a multiple of %d", name, size))
	default:
		n = (total - offset) / size
	}
	return buffer.NewTypedOver(vm, kind, proto, b, offset, n)
}

// duplicate makes a typed array of any kind with the elements of another.
func duplicate(vm *interp.VM, source interp.Value, kind interp.ElementKind, proto interp.Value) (interp.Value, error) {
	n, err := buffer.ValidLength(vm, source)
	if err == nil {
		err = requireCompatible(vm, kind, buffer.KindOf(vm, source))
	}
	if err != nil {
		return interp.Value{}, err
	}
	o, err := buffer.NewTypedWithProto(vm, kind, proto, n)
	if err != nil {
		return interp.Value{}, err
	}
	return o, elementsIn(vm, o).copyFrom(vm, elementsIn(vm, source))
}

// elementsOf returns an array-like object with the values of an iterable or an
// array-like object, and its length. If nothing can run a script before its
// elements have been read as numbers, an array may stand for itself.
func elementsOf(vm *interp.VM, source interp.Value, readAtOnce bool) (interp.Value, int64, error) {
	if elements, dense := vm.Dense(source); readAtOnce && dense && vm.IteratesPlainly(source) {
		allNumbers := true
		err := vm.Bulk(len(elements), 8, func(from, to int) {
			for _, element := range elements[from:to] {
				allNumbers = allNumbers && element.IsNumber()
			}
		})
		if allNumbers || err != nil {
			return source, int64(len(elements)), err
		}
	}
	method, err := vm.GetMethod(source, interp.SymbolIterator)
	switch {
	case err != nil:
	case method.IsUndefined():
		source, err = vm.ToObject(source)
	default:
		var it interp.Iterator
		if it, err = vm.IterateWith(source, method); err == nil {
			source, err = it.ToList()
		}
	}
	if err != nil {
		return interp.Value{}, 0, err
	}
	n, err := vm.LengthOf(source)
	return source, n, err
}

// assign stores the first n elements of an array-like object, from an offset on.
func assign(vm *interp.VM, o interp.Value, offset int64, source interp.Value, n int64) error {
	done, err := assignNumbers(vm, elementsIn(vm, o).part(offset, n), source)
	if err != nil {
		return err
	}
	for i, loop := done, vm.Loop(); i < n; i++ {
		if err := loop.Next(); err != nil {
			return err
		}
		v, err := vm.GetIndex(source, i)
		if err == nil {
			err = buffer.Set(vm, o, offset+i, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// assignNumbers stores the numbers that an array starts with, and returns how many.
func assignNumbers(vm *interp.VM, to elements, source interp.Value) (done int64, err error) {
	const batch = 512
	from, _ := vm.DenseToRead(source)
	from = from[:min(len(from), to.len())]
	for i, number := range from {
		if i%batch == 0 {
			err = vm.Charge(2 * int64(min(batch, len(from)-i)))
		}
		if err != nil || !number.IsNumber() || to.kind.IsBigInt() {
			return int64(i), err
		}
		to.store(i, to.kind.Encode(number))
	}
	return int64(len(from)), nil
}

// create applies a constructor that a script chose. Its result must be a typed
// array of at least this length.
func create(vm *interp.VM, constructor interp.Value, atLeast int64, args ...interp.Value) (interp.Value, error) {
	vm.Accrue(2 * fuelPerMethod)
	o, err := vm.Construct(constructor, constructor, args...)
	if err != nil {
		return interp.Value{}, err
	}
	n, isTyped, err := buffer.TypedLength(vm, o)
	if err == nil && (!isTyped || n < atLeast) {
		err = vm.TypeError(fmt.Sprintf("the constructor must make a typed array of at least %d elements", atLeast))
	}
	return o, err
}

// createSpecies is create with the constructor for arrays derived from o.
func createSpecies(vm *interp.VM, o interp.Value, atLeast int64, args ...interp.Value) (interp.Value, error) {
	kind := buffer.KindOf(vm, o)
	constructor, err := vm.SpeciesConstructor(o, buffer.Types[kind].Constructor)
	if err != nil {
		return interp.Value{}, err
	}
	derived, err := create(vm, constructor, atLeast, args...)
	if err != nil {
		return interp.Value{}, err
	}
	return derived, requireCompatible(vm, buffer.KindOf(vm, derived), kind)
}

func requireCompatible(vm *interp.VM, to, from interp.ElementKind) error {
	if to.IsBigInt() != from.IsBigInt() {
		return vm.TypeError(buffer.Types[to].Name + " cannot take the elements of " + buffer.Types[from].Name + ": BigInts and numbers do not mix")
	}
	return nil
}

func from(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !vm.IsConstructor(c.This()) {
		return interp.Value{}, c.WrongThis("constructor")
	}
	mapper := c.Arg(1)
	if !mapper.IsUndefined() {
		if _, err := c.Function(1); err != nil {
			return interp.Value{}, err
		}
	}
	b := vm.BuiltinOf(c.This())
	direct := mapper.IsUndefined() && b != nil && slices.Contains(constructors[:interp.BigInt64], b)
	source, n, err := elementsOf(vm, c.Arg(0), direct)
	if err != nil {
		return interp.Value{}, err
	}
	o, err := create(vm, c.This(), n, interp.Int(n))
	if err != nil {
		return interp.Value{}, err
	}
	if mapper.IsUndefined() {
		return o, assign(vm, o, 0, source, n)
	}
	loop := vm.Loop()
	for i := range n {
		if err := loop.Next(); err != nil {
			return interp.Value{}, err
		}
		v, err := vm.GetIndex(source, i)
		if err == nil {
			v, err = vm.Call(mapper, c.Arg(2), v, interp.Int(i))
		}
		if err == nil {
			err = buffer.Set(vm, o, i, v)
		}
		if err != nil {
			return interp.Value{}, err
		}
	}
	return o, nil
}

func of(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !vm.IsConstructor(c.This()) {
		return interp.Value{}, c.WrongThis("constructor")
	}
	items, err := c.Rest(0)
	if err != nil {
		return interp.Value{}, err
	}
	n := int64(c.Len())
	o, err := create(vm, c.This(), n, interp.Int(n))
	if err != nil {
		return interp.Value{}, err
	}
	return o, assign(vm, o, 0, items, n)
}
