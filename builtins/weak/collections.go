package weak

import (
	"github.com/djs-go/djs/builtins/collection"
	"github.com/djs-go/djs/interp"
)

var mapPrototype, setPrototype = family.NewPrototype(interp.ObjectPrototype), family.NewPrototype(interp.ObjectPrototype)

var mapConstructor, setConstructor = declareCollection(MapClass, mapPrototype), declareCollection(SetClass, setPrototype)

var mapMethods = family.Table([]interp.Builtin{
	{Name: "delete", Length: 1, Fn: deleteFrom(MapClass), Alloc: interp.AllocNone, Takes: interp.Takes(interp.TAny)},
	{Name: "get", Length: 1, Fn: get, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TAny)},
	{Name: "getOrInsert", Length: 2, Fn: getOrInsert(false), Alloc: interp.AllocConstant, Takes: interp.Takes(holdable, interp.TAny)},
	{Name: "getOrInsertComputed", Length: 2, Fn: getOrInsert(true), Alloc: interp.AllocConstant, Takes: interp.Takes(holdable, interp.TFunction)},
	{Name: "has", Length: 1, Fn: hasIn(MapClass), Alloc: interp.AllocNone, Takes: interp.Takes(interp.TAny)},
	{Name: "set", Length: 2, Fn: set, Alloc: interp.AllocConstant, Takes: interp.Takes(holdable, interp.TAny)},
}...)

var setMethods = family.Table([]interp.Builtin{
	{Name: "add", Length: 1, Fn: add, Alloc: interp.AllocConstant, Takes: interp.Takes(holdable)},
	{Name: "delete", Length: 1, Fn: deleteFrom(SetClass), Alloc: interp.AllocNone, Takes: interp.Takes(interp.TAny)},
	{Name: "has", Length: 1, Fn: hasIn(SetClass), Alloc: interp.AllocNone, Takes: interp.Takes(interp.TAny)},
}...)

func declareCollection(class interp.Class, prototype interp.Intrinsic) *interp.Builtin {
	construct := func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		if err := c.RequireNew(); err != nil {
			return interp.Value{}, err
		}
		o, err := vm.NewFromConstructor(class, c.NewTarget(), prototype)
		if err != nil {
			return interp.Value{}, err
		}
		return o, collection.Fill(vm, o, c.Arg(0), class == MapClass)
	}
	return family.Declare(interp.Builtin{
		Name: class.Info().Name, Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TObject | interp.TNull),
	})
}

func deleteFrom(class interp.Class) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		table, err := c.ThisOf(class)
		if err != nil {
			return interp.Value{}, err
		}
		removed, err := remove(vm, table, c.Arg(0))
		return interp.Bool(removed), err
	}
}

func hasIn(class interp.Class) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		table, err := c.ThisOf(class)
		if err != nil {
			return interp.Value{}, err
		}
		entry, err := find(vm, table, c.Arg(0))
		return interp.Bool(entry != nil), err
	}
}

func get(vm *interp.VM, c interp.Call) (interp.Value, error) {
	table, err := c.ThisOf(MapClass)
	if err != nil {
		return interp.Value{}, err
	}
	value, err := lookup(vm, table, c.Arg(0))
	if value.IsEmpty() {
		return interp.Undefined, err
	}
	return value, err
}

// getOrInsert returns the method that takes a missing value, or if computed a function of the key.
func getOrInsert(computed bool) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		table, key, err := thisAndHoldable(vm, c, MapClass)
		if err == nil && computed {
			_, err = c.Function(1)
		}
		if err != nil {
			return interp.Value{}, err
		}
		value, err := lookup(vm, table, key)
		if err != nil || !value.IsEmpty() {
			return value, err
		}
		if value = c.Arg(1); computed {
			if value, err = vm.Call(value, interp.Undefined, key); err != nil {
				return interp.Value{}, err
			}
		}
		return value, put(vm, table, key, value)
	}
}

func set(vm *interp.VM, c interp.Call) (interp.Value, error) {
	table, key, err := thisAndHoldable(vm, c, MapClass)
	if err != nil {
		return interp.Value{}, err
	}
	return table, put(vm, table, key, c.Arg(1))
}

func add(vm *interp.VM, c interp.Call) (interp.Value, error) {
	table, key, err := thisAndHoldable(vm, c, SetClass)
	if err != nil {
		return interp.Value{}, err
	}
	return table, put(vm, table, key, interp.Undefined)
}
