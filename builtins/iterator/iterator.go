// Package iterator is Iterator, its prototype and the lazy helpers that they make. It
// is part of the engine's insides.
//
// A helper acts as a generator would, but keeps its variables in its object's fields
// and has no frame. Each kind has one function that gives its next value.
package iterator

import "github.com/djs-go/djs/interp"

type (
	machine = interp.VM
	value   = interp.Value
	call    = interp.Call
)

const (
	tAny    = interp.TAny
	tNumber = interp.TNumber
	tObject = interp.TObject
)

var iteratorConstructor = interp.NewIntrinsic()

var constructor = interp.Declare(interp.Builtin{
	Name: "Iterator", Fn: construct, Constructor: true, Alloc: interp.AllocConstant, Rest: tAny, As: iteratorConstructor,
})

var statics = interp.Table([]interp.Builtin{
	{Name: "concat", Fn: concat, Alloc: interp.AllocShallow, Rest: tObject},
	{Name: "from", Length: 1, Fn: from, Alloc: interp.AllocConstant, Takes: interp.Takes(tObject | interp.TString)},
	{Name: "zip", Length: 1, Fn: zip, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject, tObject)},
	{Name: "zipKeyed", Length: 1, Fn: zipKeyed, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject, tObject)},
}...)

var takesCallback = interp.Takes(interp.TFunction)

var methods = interp.Table([]interp.Builtin{
	{Name: "chunks", Length: 1, Fn: chunks, Alloc: interp.AllocConstant, Takes: interp.Takes(tNumber)},
	{Name: "drop", Length: 1, Fn: withCount(dropping), Alloc: interp.AllocConstant, Takes: interp.Takes(tNumber)},
	{Name: "every", Length: 1, Fn: every, Alloc: interp.AllocNone, Takes: takesCallback},
	{Name: "filter", Length: 1, Fn: withCallback(filtering), Alloc: interp.AllocConstant, Takes: takesCallback},
	{Name: "find", Length: 1, Fn: find, Alloc: interp.AllocNone, Takes: takesCallback},
	{Name: "flatMap", Length: 1, Fn: withCallback(flatMapping), Alloc: interp.AllocConstant, Takes: takesCallback},
	{Name: "forEach", Length: 1, Fn: forEach, Alloc: interp.AllocNone, Takes: takesCallback},
	{Name: "includes", Length: 1, Fn: includes, Alloc: interp.AllocTree, Takes: interp.Takes(tAny, tNumber)},
	{Name: "map", Length: 1, Fn: withCallback(mapping), Alloc: interp.AllocConstant, Takes: takesCallback},
	{Name: "reduce", Length: 1, Fn: reduce, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TFunction, tAny)},
	{Name: "some", Length: 1, Fn: some, Alloc: interp.AllocNone, Takes: takesCallback},
	{Name: "take", Length: 1, Fn: withCount(taking), Alloc: interp.AllocConstant, Takes: interp.Takes(tNumber)},
	{Name: "toArray", Fn: toArray, Alloc: interp.AllocShallow},
	{Name: "windows", Length: 1, Fn: windows, Alloc: interp.AllocConstant, Takes: interp.Takes(tNumber, interp.TString)},
	{Name: "[Symbol.dispose]", Fn: dispose, Alloc: interp.AllocNone},
	{Name: "[Symbol.iterator]", Fn: interp.ReturnThis, As: interp.IteratorSelf, Alloc: interp.AllocNone},
	{Name: "get constructor", Fn: getConstructor, Alloc: interp.AllocNone},
	{Name: "set constructor", Length: 1, Fn: setOwn(interp.KeyConstructor), Alloc: interp.AllocConstant, Takes: interp.Takes(tAny)},
	{Name: "get [Symbol.toStringTag]", Fn: getTag, Alloc: interp.AllocNone},
	{Name: "set [Symbol.toStringTag]", Length: 1, Fn: setOwn(interp.SymbolToStringTag), Alloc: interp.AllocConstant, Takes: interp.Takes(tAny)},
}...)

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	in.Methods(in.Class(constructor, interp.IteratorPrototype), statics)
	in.Methods(in.Intrinsic(interp.IteratorPrototype), methods)
	in.Methods(in.Intrinsic(wrapperPrototype), wrapperMethods)
	in.Methods(in.Intrinsic(helperPrototype), helperMethods)
	in.Tag(in.Intrinsic(helperPrototype), "Iterator Helper")
}

func construct(vm *machine, c call) (value, error) {
	if c.NewTarget().IsUndefined() || vm.Same(c.NewTarget(), c.Callee()) {
		return value{}, vm.TypeError("Iterator is abstract; extend it, or use Iterator.from")
	}
	return vm.NewFromConstructor(interp.ClassObject, c.NewTarget(), interp.IteratorPrototype)
}

func getConstructor(vm *machine, _ call) (value, error) {
	return vm.Intrinsic(iteratorConstructor), nil
}

var tag = interp.Literal("Iterator")

func getTag(*machine, call) (value, error) { return tag, nil }

// setOwn returns a setter that acts as an inherited data property would, but leaves
// the prototype itself alone.
func setOwn(key interp.Key) func(*machine, call) (value, error) {
	return func(vm *machine, c call) (value, error) {
		this, err := receiver(c)
		if err != nil {
			return value{}, err
		}
		if vm.IsIntrinsic(this, interp.IteratorPrototype) {
			return value{}, vm.TypeError(vm.DescribeKey(key) + " of Iterator.prototype is read-only")
		}
		switch found, err := vm.HasOwn(this, key); {
		case err != nil:
			return value{}, err
		case found:
			return interp.Undefined, vm.Set(this, key, c.Arg(0))
		}
		return interp.Undefined, vm.CreateData(this, key, c.Arg(0))
	}
}

func dispose(vm *machine, c call) (value, error) {
	method, err := vm.GetMethod(c.This(), interp.KeyReturn)
	if err == nil && !method.IsUndefined() {
		_, err = vm.Call(method, c.This())
	}
	return interp.Undefined, err
}
