package collection

import "github.com/djs-go/djs/interp"

var (
	mapPrototype = interp.NewPrototype(interp.ObjectPrototype)
	mapRecord    = interp.DeclareRecord(MapClass, mapPrototype)
	mapIterator  = declareIterator("Map Iterator")
	mapShared    = sharedMethods(MapClass, mapIterator)
)

var mapConstructor = interp.Declare(interp.Builtin{
	Name: "Map", Fn: constructMap, Constructor: true, Alloc: interp.AllocShallow, Takes: iterable,
})

var mapStatics = interp.Table(interp.Builtin{
	Name: "groupBy", Length: 2, Fn: groupBy, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TObject|interp.TString, interp.TFunction),
})

var mapMethods = interp.Table([]interp.Builtin{
	{Name: "get", Length: 1, Fn: get, Alloc: interp.AllocNone, Takes: anyValue},
	{Name: "getOrInsert", Length: 2, Fn: on(MapClass, getOrInsert), Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TAny, interp.TAny)},
	{Name: "getOrInsertComputed", Length: 2, Fn: on(MapClass, getOrInsertComputed), Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TAny, interp.TFunction)},
	{Name: "keys", Fn: mapIterator.over(MapClass, keys), Alloc: interp.AllocConstant},
	{Name: "set", Length: 2, Fn: on(MapClass, set), As: builtinSet, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TAny, interp.TAny)},
}...)

func installMap(in *interp.Installer) {
	constructor, prototype := in.Class(mapConstructor, mapPrototype), in.Intrinsic(mapPrototype)
	in.Methods(constructor, mapStatics)
	in.Methods(constructor, interp.SpeciesGetter)
	in.Methods(prototype, mapShared)
	in.Methods(prototype, mapMethods)
	in.Alias(prototype, "[Symbol.iterator]", "entries")
	in.Tag(prototype, "Map")
	mapIterator.install(in)
}

// NewMap makes an empty Map.
func NewMap(vm *interp.VM) (interp.Value, error) {
	return newTable(vm, mapRecord, vm.Intrinsic(mapPrototype))
}

func constructMap(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return construct(vm, c, mapRecord, mapPrototype, true)
}

func get(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !vm.RawIs(c.RawThis(), MapClass) {
		return interp.Value{}, c.WrongThis("Map")
	}
	p, err := find(vm, c.This(), c.Arg(0))
	if p.entry == 0 {
		return interp.Undefined, err
	}
	return interp.Return(vm.Heap().Words[p.entry+entryValue]), err
}

// Get returns what a Map has for a key, or undefined. It runs no script.
func Get(vm *interp.VM, m, key interp.Value) (interp.Value, error) {
	value, err := lookup(vm, m, key)
	if value.IsEmpty() {
		return interp.Undefined, err
	}
	return value, err
}

func set(vm *interp.VM, c interp.Call, m interp.Value) (interp.Value, error) {
	return m, Put(vm, m, c.Arg(0), c.Arg(1))
}

// lookupOrPut returns what a key maps to, which compute gives if there is nothing yet.
func lookupOrPut(vm *interp.VM, m, key interp.Value, compute func() (interp.Value, error)) (interp.Value, error) {
	value, err := lookup(vm, m, key)
	if err != nil || !value.IsEmpty() {
		return value, err
	}
	if value, err = compute(); err != nil {
		return interp.Value{}, err
	}
	return value, Put(vm, m, key, value)
}

func getOrInsert(vm *interp.VM, c interp.Call, m interp.Value) (interp.Value, error) {
	return lookupOrPut(vm, m, c.Arg(0), func() (interp.Value, error) { return c.Arg(1), nil })
}

func getOrInsertComputed(vm *interp.VM, c interp.Call, m interp.Value) (interp.Value, error) {
	f, err := c.Function(1)
	if err != nil {
		return interp.Value{}, err
	}
	key := canonical(c.Arg(0))
	return lookupOrPut(vm, m, key, func() (interp.Value, error) { return vm.Call(f, interp.Undefined, key) })
}

func groupBy(vm *interp.VM, c interp.Call) (interp.Value, error) {
	f, err := c.Function(1)
	if err != nil {
		return interp.Value{}, err
	}
	groups, err := NewMap(vm)
	if err != nil {
		return interp.Value{}, err
	}
	items, err := vm.Iterate(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	var index int64
	return groups, items.Each(func(item interp.Value) error {
		key, err := vm.Call(f, interp.Undefined, item, interp.Int(index))
		if err != nil {
			return err
		}
		index++
		group, err := lookupOrPut(vm, groups, key, func() (interp.Value, error) { return vm.NewArray() })
		if err != nil {
			return err
		}
		return vm.Append(group, item)
	})
}
