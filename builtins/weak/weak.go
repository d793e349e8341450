// Package weak is WeakMap, WeakSet, WeakRef and FinalizationRegistry. It is part of
// the engine's insides.
//
// When the collector runs depends on the heap's contents alone, so what a script
// sees of it is the same in every run.
package weak

import "github.com/djs-go/djs/interp"

// The classes of the family.
var (
	MapClass      = interp.NewClass("WeakMap", tableFields)
	SetClass      = interp.NewClass("WeakSet", tableFields)
	refClass      = interp.NewClass("WeakRef", 1)
	registryClass = interp.NewClass("FinalizationRegistry", registryFields)
)

// holdable is the types that can be held weakly.
const holdable = interp.TObject | interp.TSymbol

var family = interp.NewReservedFamily("WeakMap", "WeakSet", "WeakRef", "FinalizationRegistry")

func init() { family.Installs(install) }

func install(in *interp.Installer) {
	install := func(constructor *interp.Builtin, prototype interp.Intrinsic, methods []interp.Builtin) {
		in.Class(constructor, prototype)
		in.Methods(in.Intrinsic(prototype), methods)
		in.Tag(in.Intrinsic(prototype), constructor.Name)
	}
	install(mapConstructor, mapPrototype, mapMethods)
	install(setConstructor, setPrototype, setMethods)
	install(refConstructor, refPrototype, refMethods)
	install(registryConstructor, registryPrototype, registryMethods)
}

func canHold(vm *interp.VM, v interp.Value) bool {
	return v.IsObject() || v.IsSymbol() && !vm.IsRegisteredSymbol(v)
}

// holdableArg returns an argument that must be fit to hold weakly.
func holdableArg(vm *interp.VM, c interp.Call, i int) (interp.Value, error) {
	v := c.Arg(i)
	if !canHold(vm, v) {
		return interp.Value{}, vm.TypeError(c.Name() + " can hold weakly only an object, or a symbol that is not from Symbol.for, not " + vm.Describe(v))
	}
	return v, nil
}

// thisAndHoldable returns the receiver, and a first argument that is fit to hold weakly.
func thisAndHoldable(vm *interp.VM, c interp.Call, class interp.Class) (this, v interp.Value, err error) {
	if this, err = c.ThisOf(class); err == nil {
		v, err = holdableArg(vm, c, 0)
	}
	return this, v, err
}
