// Package object is Object and its prototype. It is part of the engine's insides.
package object

import "github.com/djs-go/djs/interp"

const (
	tAny    = interp.TAny
	tKey    = interp.TKey
	tObject = interp.TObject
	tProto  = interp.TObject | interp.TNull
)

var constructor = interp.Declare(interp.Builtin{
	Name: "Object", Length: 1, Fn: construct, Constructor: true, Alloc: interp.AllocConstant, Rest: tAny, Inline: interp.InlineObject,
})

var statics = interp.Table([]interp.Builtin{
	// A source may be a boolean, as in Object.assign(to, wanted && from).
	{Name: "assign", Length: 2, Fn: assign, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject), Rest: tProto | interp.TBoolean},
	{Name: "create", Length: 2, Fn: create, Alloc: interp.AllocShallow, Takes: interp.Takes(tProto, tObject)},
	{Name: "defineProperties", Length: 2, Fn: defineProperties, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject, tObject)},
	{Name: "defineProperty", Length: 3, Fn: defineProperty, Alloc: interp.AllocConstant, Takes: interp.Takes(tObject, tKey, tObject)},
	{Name: "entries", Length: 1, Fn: entries, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject)},
	{Name: "freeze", Length: 1, Fn: freeze, Alloc: interp.AllocShallow, Takes: interp.Takes(tAny)},
	{Name: "fromEntries", Length: 1, Fn: fromEntries, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject)},
	{Name: "getOwnPropertyDescriptor", Length: 2, Fn: getOwnPropertyDescriptor, Alloc: interp.AllocConstant, Takes: interp.Takes(tObject, tKey)},
	{Name: "getOwnPropertyDescriptors", Length: 1, Fn: getOwnPropertyDescriptors, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject)},
	{Name: "getOwnPropertyNames", Length: 1, Fn: getOwnPropertyNames, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject)},
	{Name: "getOwnPropertySymbols", Length: 1, Fn: getOwnPropertySymbols, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject)},
	{Name: "getPrototypeOf", Length: 1, Fn: getPrototypeOf, Alloc: interp.AllocNone, Takes: interp.Takes(tAny)},
	{Name: "groupBy", Length: 2, Fn: groupBy, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject|interp.TString, interp.TFunction)},
	{Name: "hasOwn", Length: 2, Fn: hasOwn, Alloc: interp.AllocNone, Takes: interp.Takes(tObject, tKey), Inline: interp.InlineObjectHasOwn},
	{Name: "is", Length: 2, Fn: is, Alloc: interp.AllocNone, Takes: interp.Takes(tAny, tAny)},
	{Name: "isExtensible", Length: 1, Fn: isExtensible, Alloc: interp.AllocNone, Takes: interp.Takes(tAny)},
	{Name: "isFrozen", Length: 1, Fn: isFrozen, Alloc: interp.AllocShallow, Takes: interp.Takes(tAny)},
	{Name: "isSealed", Length: 1, Fn: isSealed, Alloc: interp.AllocShallow, Takes: interp.Takes(tAny)},
	{Name: "keys", Length: 1, Fn: keys, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject)},
	{Name: "preventExtensions", Length: 1, Fn: preventExtensions, Alloc: interp.AllocNone, Takes: interp.Takes(tAny)},
	{Name: "seal", Length: 1, Fn: seal, Alloc: interp.AllocShallow, Takes: interp.Takes(tAny)},
	{Name: "setPrototypeOf", Length: 2, Fn: setPrototypeOf, Alloc: interp.AllocShallow, Takes: interp.Takes(tAny, tProto)},
	{Name: "values", Length: 1, Fn: values, Alloc: interp.AllocShallow, Takes: interp.Takes(tObject)},
}...)

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	in.Methods(in.Class(constructor, interp.ObjectPrototype), statics)
	in.Methods(in.Intrinsic(interp.ObjectPrototype), methods)
}

// Argument returns a builtin's first argument, which must be an object.
func Argument(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o := c.Arg(0)
	if !o.IsObject() {
		return interp.Value{}, notAnObject(vm, c, o)
	}
	return o, nil
}

func notAnObject(vm *interp.VM, c interp.Call, v interp.Value) error {
	return vm.TypeError(c.Name() + " needs an object, not " + vm.Describe(v))
}

// toObject is ToObject, with the builtin's name in its message.
func toObject(vm *interp.VM, c interp.Call, v interp.Value) (interp.Value, error) {
	switch {
	case v.IsObject():
		return v, nil
	case v.IsNullish():
		return interp.Value{}, notAnObject(vm, c, v)
	}
	return vm.ToObject(v)
}

// CheckPrototype throws unless a value can be a prototype.
func CheckPrototype(vm *interp.VM, proto interp.Value) error {
	if proto.IsObject() || proto.IsNull() {
		return nil
	}
	return vm.TypeError("a prototype must be an object or null, not " + vm.Describe(proto))
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if newTarget := c.NewTarget(); newTarget.IsObject() && !vm.Same(newTarget, c.Callee()) {
		return vm.NewFromConstructor(interp.ClassObject, newTarget, interp.ObjectPrototype)
	}
	if c.Arg(0).IsNullish() {
		return vm.NewObject()
	}
	return vm.ToObject(c.Arg(0))
}

func create(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if err := CheckPrototype(vm, c.Arg(0)); err != nil {
		return interp.Value{}, err
	}
	o, err := vm.NewWithProto(interp.ClassObject, c.Arg(0))
	if err != nil || c.Arg(1).IsUndefined() {
		return o, err
	}
	return o, defineAll(vm, c, o, c.Arg(1))
}

func is(vm *interp.VM, c interp.Call) (interp.Value, error) {
	same, err := vm.SameValue(c.Arg(0), c.Arg(1))
	return interp.Bool(same), err
}

func hasOwn(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := toObject(vm, c, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	key, err := vm.ToKey(c.Arg(1))
	if err != nil {
		return interp.Value{}, err
	}
	found, err := vm.HasOwnShared(o, key)
	return interp.Bool(found), err
}

func getPrototypeOf(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return prototypeOf(vm, c, c.Arg(0))
}

func prototypeOf(vm *interp.VM, c interp.Call, v interp.Value) (interp.Value, error) {
	o, err := toObject(vm, c, v)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.GetPrototypeOf(o)
}

func setPrototypeOf(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, proto := c.Arg(0), c.Arg(1)
	if o.IsNullish() {
		return interp.Value{}, notAnObject(vm, c, o)
	}
	if err := CheckPrototype(vm, proto); err != nil || !o.IsObject() {
		return o, err
	}
	return o, changePrototype(vm, o, proto)
}

func changePrototype(vm *interp.VM, o, proto interp.Value) error {
	ok, err := vm.SetPrototypeOf(o, proto)
	if ok || err != nil {
		return err
	}
	return vm.TypeError("the prototype cannot be changed: the object does not allow it, or it would inherit from itself")
}
