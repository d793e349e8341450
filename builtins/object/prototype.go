package object

import "github.com/djs-go/djs/interp"

var methods = interp.Table([]interp.Builtin{
	{Name: "hasOwnProperty", Length: 1, Fn: hasOwnProperty, Alloc: interp.AllocNone, Takes: interp.Takes(tKey), Inline: interp.InlineHasOwn},
	{Name: "isPrototypeOf", Length: 1, Fn: isPrototypeOf, Alloc: interp.AllocNone, Takes: interp.Takes(tAny)},
	{Name: "propertyIsEnumerable", Length: 1, Fn: propertyIsEnumerable, Alloc: interp.AllocNone, Takes: interp.Takes(tKey)},
	{Name: "toLocaleString", Fn: toLocaleString, Alloc: interp.AllocTree, Rest: tAny},
	{Name: "toString", Fn: toString, Alloc: interp.AllocConstant, As: ToString},
	{Name: "valueOf", Fn: valueOf, Alloc: interp.AllocConstant},
	{Name: "get __proto__", Fn: getProto, Alloc: interp.AllocNone},
	{Name: "set __proto__", Length: 1, Fn: setProto, Alloc: interp.AllocShallow, Takes: interp.Takes(tAny)},
	{Name: "__defineGetter__", Length: 2, Fn: defineGetter, Alloc: interp.AllocConstant, Takes: interp.Takes(tKey, interp.TFunction)},
	{Name: "__defineSetter__", Length: 2, Fn: defineSetter, Alloc: interp.AllocConstant, Takes: interp.Takes(tKey, interp.TFunction)},
	{Name: "__lookupGetter__", Length: 1, Fn: lookupGetter, Alloc: interp.AllocNone, Takes: interp.Takes(tKey)},
	{Name: "__lookupSetter__", Length: 1, Fn: lookupSetter, Alloc: interp.AllocNone, Takes: interp.Takes(tKey)},
}...)

func hasOwnProperty(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, key, err := ownOperands(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	found, err := vm.HasOwnShared(o, key)
	return interp.Bool(found), err
}

func propertyIsEnumerable(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, key, err := ownOperands(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	attrs, found, err := vm.OwnAttrs(o, key)
	return interp.Bool(found && attrs&interp.Enumerable != 0), err
}

// ownOperands converts the argument to a key, and then the receiver to an object.
func ownOperands(vm *interp.VM, c interp.Call) (o interp.Value, key interp.Key, err error) {
	if key, err = vm.ToKey(c.Arg(0)); err == nil {
		o, err = toObject(vm, c, c.This())
	}
	return o, key, err
}

func isPrototypeOf(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !c.Arg(0).IsObject() {
		return interp.False, nil
	}
	o, err := toObject(vm, c, c.This())
	if err != nil {
		return interp.Value{}, err
	}
	inherits, err := vm.Inherits(c.Arg(0), o)
	return interp.Bool(inherits), err
}

func toLocaleString(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return vm.Invoke(c.This(), interp.KeyToString)
}

func valueOf(vm *interp.VM, c interp.Call) (interp.Value, error) { return toObject(vm, c, c.This()) }

func getProto(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return prototypeOf(vm, c, c.This())
}

func setProto(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, proto := c.This(), c.Arg(0)
	switch {
	case o.IsNullish():
		return interp.Value{}, notAnObject(vm, c, o)
	case o.IsObject() && (proto.IsObject() || proto.IsNull()):
		return interp.Undefined, changePrototype(vm, o, proto)
	}
	return interp.Undefined, nil
}

func defineGetter(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return interp.Undefined, defineAccessor(vm, c, interp.HasGet)
}

func defineSetter(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return interp.Undefined, defineAccessor(vm, c, interp.HasSet)
}

func defineAccessor(vm *interp.VM, c interp.Call, half interp.Parts) error {
	vm.Accrue(2 * fuelPerDescriptor)
	o, err := toObject(vm, c, c.This())
	if err != nil {
		return err
	}
	f, err := c.Function(1)
	if err != nil {
		return err
	}
	key, err := vm.ToKey(c.Arg(0))
	if err != nil {
		return err
	}
	return vm.DefineOrThrow(o, key, interp.Descriptor{
		Get: f, Set: f, Attrs: interp.Enumerable | interp.Configurable, Has: half | interp.HasEnumerable | interp.HasConfigurable,
	})
}

func lookupGetter(vm *interp.VM, c interp.Call) (interp.Value, error) {
	d, err := lookupAccessor(vm, c)
	return d.Get, err
}

func lookupSetter(vm *interp.VM, c interp.Call) (interp.Value, error) {
	d, err := lookupAccessor(vm, c)
	return d.Set, err
}

// lookupAccessor finds the nearest property with the argument's name. Both halves
// are undefined unless that is an accessor.
func lookupAccessor(vm *interp.VM, c interp.Call) (interp.Descriptor, error) {
	none := interp.Accessor(interp.Undefined, interp.Undefined, 0)
	o, err := toObject(vm, c, c.This())
	if err != nil {
		return none, err
	}
	key, err := vm.ToKey(c.Arg(0))
	if err != nil {
		return none, err
	}
	link := vm.Var(o)
	for loop := vm.Loop(); link.Raw().IsObject(); link.Set(o) {
		if err := loop.Next(); err != nil {
			return none, err
		}
		d, found, err := vm.GetOwn(link.Get(), key)
		if found && d.IsAccessor() {
			return d, err
		}
		if found || err != nil {
			return none, err
		}
		if o, err = vm.GetPrototypeOf(link.Get()); err != nil {
			return none, err
		}
	}
	return none, nil
}
