// Package reflect is Reflect. It is part of the engine's insides.
package reflect

import (
	"github.com/djs-go/djs/builtins/function"
	"github.com/djs-go/djs/builtins/object"
	"github.com/djs-go/djs/interp"
)

const (
	tAny      = interp.TAny
	tFunction = interp.TFunction
	tKey      = interp.TKey
	tObject   = interp.TObject
)

var family = interp.NewReservedFamily("Reflect")

var functions = family.Table([]interp.Builtin{
	{Name: "apply", Length: 3, Fn: apply, Alloc: interp.AllocShallow, Takes: interp.Takes(tFunction, tAny, tObject)},
	{Name: "construct", Length: 2, Fn: construct, Alloc: interp.AllocShallow, Takes: interp.Takes(tFunction, tObject, tFunction)},
	{Name: "defineProperty", Length: 3, Fn: defineProperty, Alloc: interp.AllocConstant, Takes: interp.Takes(tObject, tKey, tObject)},
	{Name: "deleteProperty", Length: 2, Fn: deleteProperty, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject, tKey)},
	{Name: "get", Length: 2, Fn: get, Alloc: interp.AllocNone, Takes: interp.Takes(tObject, tKey, tAny)},
	{Name: "getOwnPropertyDescriptor", Length: 2, Fn: getOwnPropertyDescriptor, Alloc: interp.AllocConstant, Takes: interp.Takes(tObject, tKey)},
	{Name: "getPrototypeOf", Length: 1, Fn: getPrototypeOf, Alloc: interp.AllocNone, Takes: interp.Takes(tObject)},
	{Name: "has", Length: 2, Fn: has, Alloc: interp.AllocNone, Takes: interp.Takes(tObject, tKey)},
	{Name: "isExtensible", Length: 1, Fn: isExtensible, Alloc: interp.AllocNone, Takes: interp.Takes(tObject)},
	{Name: "ownKeys", Length: 1, Fn: ownKeys, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject)},
	{Name: "preventExtensions", Length: 1, Fn: preventExtensions, Alloc: interp.AllocNone, Takes: interp.Takes(tObject)},
	{Name: "set", Length: 3, Fn: set, Alloc: interp.AllocConstant, Takes: interp.Takes(tObject, tKey, tAny, tAny)},
	{Name: "setPrototypeOf", Length: 2, Fn: setPrototypeOf, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject, tObject|interp.TNull)},
}...)

func init() { family.Installs(install) }

func install(in *interp.Installer) { in.Methods(in.Namespace("Reflect"), functions) }

func answer(yes bool, err error) (interp.Value, error) { return interp.Bool(yes), err }

// argumentOrTarget returns an optional argument, which is the first one if left out.
func argumentOrTarget(c interp.Call, i int) interp.Value {
	if i < c.Len() {
		return c.Arg(i)
	}
	return c.Arg(0)
}

func apply(vm *interp.VM, c interp.Call) (interp.Value, error) {
	f, err := c.Function(0)
	if err != nil {
		return interp.Value{}, err
	}
	const fuelPerApply = 10 // it can apply itself, with no instruction between
	vm.Accrue(fuelPerApply)
	args, err := function.BeginApply(vm, f, c.Arg(1), c.Arg(2))
	if err != nil {
		return interp.Value{}, err
	}
	return args.TailCall()
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	target, newTarget := c.Arg(0), argumentOrTarget(c, 2)
	for _, f := range [...]interp.Value{target, newTarget} {
		if !vm.IsConstructor(f) {
			return interp.Value{}, vm.TypeError("Reflect.construct was given " + vm.Describe(f) + ", which is not a constructor")
		}
	}
	args, err := function.BeginApply(vm, target, newTarget, c.Arg(1))
	if err != nil {
		return interp.Value{}, err
	}
	return args.TailConstruct()
}

func defineProperty(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, key, err := object.KeyArguments(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	d, err := object.ToDescriptor(vm, c.Arg(2))
	if err != nil {
		return interp.Value{}, err
	}
	return answer(vm.Define(o, key, d))
}

func deleteProperty(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, key, err := object.KeyArguments(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return answer(vm.Delete(o, key))
}

func get(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, key, err := object.KeyArguments(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.GetFrom(o, key, argumentOrTarget(c, 2))
}

func getOwnPropertyDescriptor(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, key, err := object.KeyArguments(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return object.DescribeOwn(vm, o, key)
}

func getPrototypeOf(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := object.Argument(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.GetPrototypeOf(o)
}

func has(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, key, err := object.KeyArguments(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return answer(vm.Has(o, key))
}

func isExtensible(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := object.Argument(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return answer(vm.IsExtensible(o))
}

func ownKeys(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := object.Argument(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return object.OwnKeys(vm, o, interp.TString|interp.TSymbol)
}

func preventExtensions(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := object.Argument(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return answer(vm.PreventExtensions(o))
}

func set(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, key, err := object.KeyArguments(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return answer(vm.SetOn(o, key, c.Arg(2), argumentOrTarget(c, 3)))
}

func setPrototypeOf(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := object.Argument(vm, c)
	if err == nil {
		err = object.CheckPrototype(vm, c.Arg(1))
	}
	if err != nil {
		return interp.Value{}, err
	}
	return answer(vm.SetPrototypeOf(o, c.Arg(1)))
}
