package service

import "github.com/djs-go/djs/interp"

var keyToLocaleString = interp.Name("toLocaleString")

// Element formats one element for the toLocaleString of an array or a typed array.
func Element(vm *interp.VM, c interp.Call, element interp.Value) (interp.Value, error) {
	method, err := vm.Get(element, keyToLocaleString)
	if err != nil {
		return interp.Value{}, err
	}
	if !vm.IsCallable(method) {
		return interp.Value{}, vm.TypeError("an element's toLocaleString is " + vm.Describe(method) + ", not a function")
	}
	return vm.Call(method, element, c.Arg(0), c.Arg(1))
}
