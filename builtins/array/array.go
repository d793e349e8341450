// Package array is Array, its prototype and its iterator. It is part of the engine's
// insides.
//
// Each method first converts its operands, which may run a script, and only then asks
// whether the receiver is still dense. If so it works on the raw elements; if not it
// goes property by property.
package array

import "github.com/djs-go/djs/interp"

type (
	machine = interp.VM
	value   = interp.Value
	call    = interp.Call
)

const (
	tAny      = interp.TAny
	tFunction = interp.TFunction
	tNumber   = interp.TNumber
	tObject   = interp.TObject
)

// ToString is Array.prototype.toString, which typed arrays share.
var ToString = interp.NewIntrinsic()

var (
	takesCallback = interp.Takes(tFunction, tAny)
	takesSearch   = interp.Takes(tAny, tNumber)
	takesRange    = interp.Takes(tNumber, tNumber)
)

var methods = interp.Table([]interp.Builtin{
	{Name: "at", Length: 1, Fn: at, Alloc: interp.AllocNone, This: tObject, Takes: interp.Takes(tNumber)},
	{Name: "concat", Length: 1, Fn: concat, Alloc: interp.AllocShallow, This: tObject, Rest: tAny},
	{Name: "copyWithin", Length: 2, Fn: copyWithin, Alloc: interp.AllocShallow, This: tObject, Takes: interp.Takes(tNumber, tNumber, tNumber)},
	{Name: "entries", Fn: iterate(Entries), Alloc: interp.AllocConstant, This: tObject},
	{Name: "every", Length: 1, Fn: every, Alloc: interp.AllocNone, This: tObject, Takes: takesCallback},
	{Name: "fill", Length: 1, Fn: fill, Alloc: interp.AllocShallow, This: tObject, Takes: interp.Takes(tAny, tNumber, tNumber)},
	{Name: "filter", Length: 1, Fn: filter, Alloc: interp.AllocShallow, This: tObject, Takes: takesCallback},
	{Name: "find", Length: 1, Fn: findElement(forwards), Alloc: interp.AllocNone, This: tObject, Takes: takesCallback},
	{Name: "findIndex", Length: 1, Fn: findIndex(forwards), Alloc: interp.AllocNone, This: tObject, Takes: takesCallback},
	{Name: "findLast", Length: 1, Fn: findElement(backwards), Alloc: interp.AllocNone, This: tObject, Takes: takesCallback},
	{Name: "findLastIndex", Length: 1, Fn: findIndex(backwards), Alloc: interp.AllocNone, This: tObject, Takes: takesCallback},
	{Name: "flat", Fn: flat, Alloc: interp.AllocTree, This: tObject, Takes: interp.Takes(tNumber)},
	{Name: "flatMap", Length: 1, Fn: flatMap, Alloc: interp.AllocTree, This: tObject, Takes: takesCallback},
	{Name: "forEach", Length: 1, Fn: forEach, Alloc: interp.AllocNone, This: tObject, Takes: takesCallback},
	// Comparing strings flattens them.
	{Name: "includes", Length: 1, Fn: includes, Alloc: interp.AllocTree, This: tObject, Takes: takesSearch},
	{Name: "indexOf", Length: 1, Fn: indexOf, Alloc: interp.AllocTree, This: tObject, Takes: takesSearch},
	{Name: "join", Length: 1, Fn: join, Alloc: interp.AllocProduct, This: tObject, Takes: interp.Takes(interp.TString)},
	{Name: "keys", Fn: iterate(Keys), Alloc: interp.AllocConstant, This: tObject},
	{Name: "lastIndexOf", Length: 1, Fn: lastIndexOf, Alloc: interp.AllocTree, This: tObject, Takes: takesSearch},
	{Name: "map", Length: 1, Fn: mapElements, Alloc: interp.AllocShallow, This: tObject, Takes: takesCallback},
	{Name: "pop", Fn: pop, Alloc: interp.AllocConstant, This: tObject, Inline: interp.InlinePop},
	{Name: "push", Length: 1, Fn: push, Alloc: interp.AllocShallow, This: tObject, Rest: tAny, Inline: interp.InlinePush},
	{Name: "reduce", Length: 1, Fn: reduce(forwards), Alloc: interp.AllocNone, This: tObject, Takes: takesCallback},
	{Name: "reduceRight", Length: 1, Fn: reduce(backwards), Alloc: interp.AllocNone, This: tObject, Takes: takesCallback},
	{Name: "reverse", Fn: reverse, Alloc: interp.AllocShallow, This: tObject},
	{Name: "shift", Fn: shift, Alloc: interp.AllocShallow, This: tObject},
	{Name: "slice", Length: 2, Fn: slice, Alloc: interp.AllocShallow, This: tObject, Takes: takesRange},
	{Name: "some", Length: 1, Fn: some, Alloc: interp.AllocNone, This: tObject, Takes: takesCallback},
	{Name: "sort", Length: 1, Fn: sort, Alloc: interp.AllocTree, This: tObject, Takes: interp.Takes(tFunction)},
	{Name: "splice", Length: 2, Fn: splice, Alloc: interp.AllocShallow, This: tObject, Takes: takesRange, Rest: tAny},
	{Name: "toLocaleString", Fn: toLocaleString, Alloc: interp.AllocTree, This: tObject, Takes: interp.Takes(interp.TString|tObject, tObject)},
	{Name: "toReversed", Fn: toReversed, Alloc: interp.AllocShallow, This: tObject},
	{Name: "toSorted", Length: 1, Fn: toSorted, Alloc: interp.AllocTree, This: tObject, Takes: interp.Takes(tFunction)},
	{Name: "toSpliced", Length: 2, Fn: toSpliced, Alloc: interp.AllocShallow, This: tObject, Takes: takesRange, Rest: tAny},
	{Name: "toString", Fn: toString, Alloc: interp.AllocTree, This: tObject, As: ToString},
	{Name: "unshift", Length: 1, Fn: unshift, Alloc: interp.AllocShallow, This: tObject, Rest: tAny},
	{Name: "values", Fn: iterate(Values), Alloc: interp.AllocConstant, This: tObject, As: interp.ArrayValues},
	{Name: "with", Length: 2, Fn: with, Alloc: interp.AllocShallow, This: tObject, Takes: interp.Takes(tNumber, tAny)},
}...)

var unscopables = [...]string{
	"at", "copyWithin", "entries", "fill", "find", "findIndex", "findLast", "findLastIndex",
	"flat", "flatMap", "includes", "keys", "toReversed", "toSorted", "toSpliced", "values",
}

// Install adds the family to a realm, after Object.
func Install(in *interp.Installer) {
	array, prototype := in.Class(constructor, interp.ArrayPrototype), in.Intrinsic(interp.ArrayPrototype)
	in.Methods(array, statics)
	in.Methods(array, interp.SpeciesGetter)
	in.Methods(prototype, methods)
	in.Alias(prototype, "[Symbol.iterator]", "values")
	in.Do(func(vm *machine) error {
		names, err := vm.NewWithProto(interp.ClassObject, interp.Null)
		if err != nil {
			return err
		}
		for _, name := range unscopables {
			in.Property(names, in.Key(name), interp.True, interp.Default)
		}
		in.Property(prototype, interp.SymbolUnscopables, names, interp.Configurable)
		fallback, err := vm.Get(vm.Intrinsic(interp.ObjectPrototype), interp.KeyToString)
		in.Remember(objectToString, fallback)
		return err
	})
	iterators := in.Intrinsic(interp.ArrayIteratorPrototype)
	in.Methods(iterators, iteratorMethods)
	in.Tag(iterators, "Array Iterator")
}
