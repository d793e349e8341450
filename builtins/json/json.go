// Package json is the JSON object. It is part of the engine's insides.
//
// The parser does not recurse: the parts of open arrays and objects wait on a stack in
// the arena, so that each is made once, at its final size. Parsing runs no script, and
// a reviver is a second pass. Both directions stop at MaxDepth.
package json

import (
	"strconv"

	"github.com/djs-go/djs/interp"
)

var functions = interp.Table([]interp.Builtin{
	{Name: "isRawJSON", Length: 1, Fn: isRawJSON, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TAny)},
	{Name: "parse", Length: 2, Fn: parseAndRevive, As: interp.JSONParse, Alloc: interp.AllocTree, Takes: interp.Takes(interp.TString, interp.TFunction|interp.TNull)},
	{Name: "rawJSON", Length: 1, Fn: rawJSON, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TPrimitive &^ interp.TSymbol)},
	{Name: "stringify", Length: 3, Fn: stringify, Alloc: interp.AllocTree,
		Takes: interp.Takes(interp.TAny, interp.TObject|interp.TNull, interp.TNumber|interp.TString|interp.TNull)},
}...)

// Install adds the family to a realm.
func Install(in *interp.Installer) { in.Methods(in.Namespace("JSON"), functions) }

// MaxDepth is how deep arrays and objects may nest.
const MaxDepth = 5000

func tooDeep() string { return "JSON is nested more than " + strconv.Itoa(MaxDepth) + " levels deep" }

// rawClass is what rawJSON makes. Its one field is the text.
var rawClass = interp.NewClass("RawJSON", 1)

var keyRawJSON, keyEmpty = interp.Name("rawJSON"), interp.Name("")

func isRawJSON(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return interp.Bool(vm.Is(c.Arg(0), rawClass)), nil
}

func rawJSON(vm *interp.VM, c interp.Call) (interp.Value, error) {
	const fuelToCheck = 40
	vm.Accrue(fuelToCheck)
	source, err := vm.ToFlatString(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	if text := vm.View(source); text.Len() == 0 || text.At(0) == '[' || text.At(0) == '{' ||
		isSpace(text.At(0)) || isSpace(text.At(text.Len()-1)) {
		return interp.Value{}, vm.SyntaxError("rawJSON needs the text of one primitive value with no space around it, not " + vm.Describe(source))
	}
	if _, err := Parse(vm, source); err != nil {
		return interp.Value{}, err
	}
	raw, err := vm.NewWithProto(rawClass, interp.Null)
	if err != nil {
		return interp.Value{}, err
	}
	vm.SetField(raw, 0, source)
	if err := vm.DefineOrThrow(raw, keyRawJSON, interp.Data(source, interp.Enumerable)); err != nil {
		return interp.Value{}, err
	}
	vm.OrdinaryPreventExtensions(raw)
	return raw, nil
}

var holderRecord = interp.DeclareRecord(interp.ClassObject, interp.ObjectPrototype, keyEmpty)

// enumerableKeys lists the keys that Object.keys would.
func enumerableKeys(vm *interp.VM, o interp.Value) (interp.Value, error) {
	keys, err := vm.NewArray()
	if err != nil {
		return interp.Value{}, err
	}
	properties, err := vm.Enumerate(o, false)
	for err == nil {
		key, found, err := properties.Next()
		if err == nil && found {
			err = vm.AppendKey(keys, key)
		}
		if err != nil || !found {
			return keys, err
		}
	}
	return interp.Value{}, err
}
