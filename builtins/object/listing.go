package object

import "github.com/djs-go/djs/interp"

func keys(vm *interp.VM, c interp.Call) (interp.Value, error) { return list(vm, c, interp.ListKeys) }

func values(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return list(vm, c, interp.ListValues)
}

func entries(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return list(vm, c, interp.ListEntries)
}

func list(vm *interp.VM, c interp.Call, what interp.Listing) (interp.Value, error) {
	o, err := toObject(vm, c, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	if stored, err := vm.ListStored(o, what); err != nil || !stored.IsEmpty() {
		return stored, err
	}
	result := vm.Var(interp.Undefined)
	properties, err := vm.Enumerate(o, false)
	if err != nil {
		return interp.Value{}, err
	}
	array, err := vm.NewArrayOfLength(properties.Bound())
	if err != nil {
		return interp.Value{}, err
	}
	result.Set(array)
	for count := int64(0); ; count++ {
		key, more, err := properties.Next()
		if err != nil {
			return interp.Value{}, err
		}
		if array = result.Get(); !more {
			return array, truncate(vm, array, count)
		}
		item, err := listItem(vm, &properties, key, what)
		if err != nil {
			return interp.Value{}, err
		}
		vm.SetElement(array, count, item)
	}
}

func listItem(vm *interp.VM, properties *interp.Enumeration, key interp.Key, what interp.Listing) (interp.Value, error) {
	if what == interp.ListKeys {
		return vm.KeyValue(key)
	}
	value, err := properties.Value(key)
	if err != nil || what == interp.ListValues {
		return value, err
	}
	name, err := vm.KeyValue(key)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.NewArray(name, value)
}

func truncate(vm *interp.VM, list interp.Value, length int64) error {
	if length == vm.ArrayLen(list) {
		return nil
	}
	return vm.ResizeArray(list, length)
}

func getOwnPropertyNames(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return ownKeysOfArgument(vm, c, interp.TString)
}

func getOwnPropertySymbols(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return ownKeysOfArgument(vm, c, interp.TSymbol)
}

func ownKeysOfArgument(vm *interp.VM, c interp.Call, wanted interp.Types) (interp.Value, error) {
	o, err := toObject(vm, c, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	return OwnKeys(vm, o, wanted)
}

// OwnKeys returns an array of an object's own keys of the wanted types, which are
// TString, TSymbol or both.
func OwnKeys(vm *interp.VM, o interp.Value, wanted interp.Types) (interp.Value, error) {
	if wanted == interp.TSymbol && vm.HasNoSymbols(o) {
		return vm.NewArray()
	}
	list, err := vm.OwnKeys(o)
	if err != nil {
		return interp.Value{}, err
	}
	// The list is new, so it can become the array in place.
	count, loop := int64(0), vm.Loop()
	for i := range vm.ArrayLen(list) {
		if err := loop.Next(); err != nil {
			return interp.Value{}, err
		}
		key, kind := vm.KeyAt(list, i), interp.TString
		if key.IsSymbol() {
			kind = interp.TSymbol
		}
		if kind&wanted == 0 {
			continue
		}
		name, err := vm.KeyValue(key)
		if err != nil {
			return interp.Value{}, err
		}
		vm.SetElement(list, count, name)
		count++
	}
	return list, truncate(vm, list, count)
}
