package locale

import "github.com/djs-go/djs/interp"

var keyToLocaleString = interp.Name("toLocaleString")

// Element formats one element for an array's toLocaleString. A builtin method gets the
// call's locales and options, as in node. A script's own gets no arguments, which is
// what the standard asks of an engine that has no Intl.
func Element(vm *interp.VM, c interp.Call, element interp.Value) (interp.Value, error) {
	method, err := vm.Get(element, keyToLocaleString)
	switch {
	case err != nil:
		return interp.Value{}, err
	case vm.Is(method, interp.ClassNative):
		return vm.Call(method, element, c.Arg(0), c.Arg(1))
	case !vm.IsCallable(method):
		return interp.Value{}, vm.TypeError("an element's toLocaleString is " + vm.Describe(method) + ", not a function")
	}
	return vm.Call(method, element)
}
