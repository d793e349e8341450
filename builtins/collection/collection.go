// Package collection is Map and Set: hash tables in the arena that keep their order of
// insertion. It is part of the engine's insides.
//
// Hashes are fixed, so that a snapshot serves any seed. A search pays for each probe,
// so collisions cost only the fuel of the script that made them.
package collection

import "github.com/djs-go/djs/interp"

// The classes of the two collections.
var MapClass, SetClass = interp.NewClass("Map", fieldCount), interp.NewClass("Set", fieldCount)

var (
	anyValue = interp.Takes(interp.TAny)
	iterable = interp.Takes(interp.TObject | interp.TString | interp.TNull)
)

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	installMap(in)
	installSet(in)
}

// Size returns the number of entries in a Map or a Set.
func Size(vm *interp.VM, o interp.Value) int { return int(vm.RawField(o, fieldSize).Int()) }

// A method is a builtin whose receiver has been checked.
type method func(vm *interp.VM, c interp.Call, this interp.Value) (interp.Value, error)

func on(class interp.Class, m method) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		this := c.This()
		if !vm.RawIs(c.RawThis(), class) {
			return interp.Value{}, c.WrongThis(class.Info().Name)
		}
		return m(vm, c, this)
	}
}

// sharedMethods declares what the two prototypes have in common.
func sharedMethods(class interp.Class, iterator *iteratorKind) []interp.Builtin {
	return interp.Table([]interp.Builtin{
		{Name: "clear", Fn: on(class, clearAll), Alloc: interp.AllocNone},
		{Name: "delete", Length: 1, Fn: on(class, deleteKey), Alloc: interp.AllocNone, Takes: anyValue},
		{Name: "entries", Fn: iterator.over(class, entries), Alloc: interp.AllocConstant},
		{Name: "forEach", Length: 1, Fn: on(class, forEach), Alloc: interp.AllocNone, Takes: interp.Takes(interp.TFunction, interp.TAny)},
		{Name: "has", Length: 1, Fn: has(class), Alloc: interp.AllocNone, Takes: anyValue},
		{Name: "get size", Fn: on(class, size), Alloc: interp.AllocNone},
		{Name: "values", Fn: iterator.over(class, values), Alloc: interp.AllocConstant},
	}...)
}

func clearAll(vm *interp.VM, _ interp.Call, o interp.Value) (interp.Value, error) {
	tableOf(vm, o).empty()
	return interp.Undefined, nil
}

func deleteKey(vm *interp.VM, c interp.Call, o interp.Value) (interp.Value, error) {
	removed, err := remove(vm, o, c.Arg(0))
	return interp.Bool(removed), err
}

func forEach(vm *interp.VM, c interp.Call, o interp.Value) (interp.Value, error) {
	f, err := c.Function(0)
	if err != nil {
		return interp.Value{}, err
	}
	return interp.Undefined, Each(vm, o, func(key, value interp.Value) error {
		_, err := vm.Call(f, c.Arg(1), value, key, o)
		return err
	})
}

func has(class interp.Class) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		if !vm.RawIs(c.RawThis(), class) {
			return interp.Value{}, c.WrongThis(class.Info().Name)
		}
		p, err := find(vm, c.This(), c.Arg(0))
		return interp.Bool(p.entry != 0), err
	}
}

func size(vm *interp.VM, _ interp.Call, o interp.Value) (interp.Value, error) {
	return interp.Int(Size(vm, o)), nil
}

func construct(vm *interp.VM, c interp.Call, record *interp.Record, prototype interp.Intrinsic, pairs bool) (interp.Value, error) {
	if err := c.RequireNew(); err != nil {
		return interp.Value{}, err
	}
	proto, err := vm.PrototypeFor(c.NewTarget(), prototype)
	if err != nil {
		return interp.Value{}, err
	}
	o, err := newTable(vm, record, proto)
	if err != nil {
		return interp.Value{}, err
	}
	return o, Fill(vm, o, c.Arg(0), pairs)
}

var (
	keySet, keyAdd         = interp.Name("set"), interp.Name("add")
	builtinSet, builtinAdd = interp.NewIntrinsic(), interp.NewIntrinsic()
)

// Fill gives a new collection, weak or not, the items of its constructor's argument:
// through its set method if they are pairs, and otherwise through add.
func Fill(vm *interp.VM, o, items interp.Value, pairs bool) error {
	if items.IsNullish() {
		return nil
	}
	name, builtin, class := keyAdd, builtinAdd, SetClass
	if pairs {
		name, builtin, class = keySet, builtinSet, MapClass
	}
	adder, err := vm.Get(o, name)
	if err != nil {
		return err
	}
	if !vm.IsCallable(adder) {
		return vm.TypeError("the collection's method " + vm.DescribeKey(name) + " is " + vm.Describe(adder) + ", not a function")
	}
	direct := vm.Is(o, class) && vm.IsIntrinsic(adder, builtin) && !vm.Config().NoFastPaths
	iterator, err := vm.Iterate(items)
	if err != nil {
		return err
	}
	elements, _ := vm.Dense(items)
	taken, listed := 0, len(elements)
	return iterator.Each(func(key interp.Value) (err error) {
		value := interp.Undefined
		if pairs {
			key, value, err = readPair(vm, key)
		}
		switch {
		case err != nil:
		case direct:
			if err = Put(vm, o, key, value); err == nil {
				taken++
				err = expectMore(vm, o, taken, listed)
			}
		case pairs:
			_, err = vm.Call(adder, o, key, value)
		default:
			_, err = vm.Call(adder, o, key)
		}
		return err
	})
}

func readPair(vm *interp.VM, pair interp.Value) (key, value interp.Value, err error) {
	if !pair.IsObject() {
		return key, value, vm.TypeError("each entry must be a [key, value] pair, not " + vm.Describe(pair))
	}
	if key, err = vm.GetIndex(pair, 0); err == nil {
		value, err = vm.GetIndex(pair, 1)
	}
	return key, value, err
}
