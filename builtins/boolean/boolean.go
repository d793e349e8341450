// Package boolean is Boolean and its prototype. It is part of the engine's insides.
package boolean

import "github.com/djs-go/djs/interp"

var constructor = interp.Declare(interp.Builtin{
	Name: "Boolean", Length: 1, Fn: construct, Constructor: true, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TAny),
	Inline: interp.InlineBoolean,
})

var methods = interp.Table(
	interp.Builtin{Name: "toString", Fn: toString, Alloc: interp.AllocNone},
	interp.Builtin{Name: "valueOf", Fn: valueOf, Alloc: interp.AllocNone},
)

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	in.Class(constructor, interp.BooleanPrototype)
	in.Methods(in.Intrinsic(interp.BooleanPrototype), methods)
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	value := interp.Bool(vm.Truthy(c.Arg(0)))
	if c.NewTarget().IsUndefined() {
		return value, nil
	}
	proto, err := vm.PrototypeFor(c.NewTarget(), interp.BooleanPrototype)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.Wrap(value, proto)
}

func valueOf(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return c.ThisPrimitive(interp.Value.IsBool, interp.ClassBoolean)
}

func toString(vm *interp.VM, c interp.Call) (interp.Value, error) {
	value, err := valueOf(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.ToString(value)
}
