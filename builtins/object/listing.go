package object

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// A listing is what an array gets for each enumerable property.
type listing uint8

const (
	listKeys listing = iota
	listValues
	listEntries
)

func keys(vm *interp.VM, c interp.Call) (interp.Value, error) { return listKeys.ofArgument(vm, c) }

func values(vm *interp.VM, c interp.Call) (interp.Value, error) { return listValues.ofArgument(vm, c) }

func entries(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return listEntries.ofArgument(vm, c)
}

func (l listing) ofArgument(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := toObject(vm, c, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	if l == listKeys {
		if shape, plain := vm.PlainShape(o); plain {
			return keysOfShape(vm, shape)
		}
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
		item, err := l.item(vm, &properties, key)
		if err != nil {
			return interp.Value{}, err
		}
		vm.SetElement(array, count, item)
	}
}

func keysOfShape(vm *interp.VM, shape interp.Value) (interp.Value, error) {
	array, err := vm.NewArrayOfLength(int64(vm.ShapeKeys(vm.Raw(shape)).Len()))
	if err != nil {
		return interp.Value{}, err
	}
	keys, elements := vm.ShapeKeys(vm.Raw(shape)), vm.Elements(array)
	for i := range elements {
		heap.Store(&elements[i], keys.At(i))
	}
	return array, vm.Charge(2 + int64(len(elements))/2)
}

func (l listing) item(vm *interp.VM, properties *interp.Enumeration, key interp.Key) (interp.Value, error) {
	if l == listKeys {
		return vm.KeyValue(key)
	}
	value, err := properties.Value(key)
	if err != nil || l == listValues {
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
