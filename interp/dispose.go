package interp

// The properties of a SuppressedError.
var (
	KeyError      = Name("error")
	KeySuppressed = Name("suppressed")
)

// disposeAsync stands in for Symbol.asyncDispose on a value that has only
// Symbol.dispose, which is its slot.
var disposeAsync *Builtin

func init() {
	disposeAsync = Declare(Builtin{Alloc: AllocConstant, Fn: func(vm *VM, c Call) (Value, error) {
		promise, err := vm.NewPromise()
		if err != nil {
			return Value{}, err
		}
		if _, err = vm.Call(c.Slot(0), c.This()); err == nil {
			err = vm.ResolvePromise(promise, Undefined)
		}
		return promise, vm.RejectWith(promise, err)
	}})
}

// Disposer returns the method that disposes of a resource, or undefined if the
// resource is null or undefined.
func (vm *VM) Disposer(resource Value, async bool) (Value, error) {
	if resource.IsNullish() {
		return Undefined, nil
	}
	if !resource.IsObject() {
		return Value{}, vm.TypeError(vm.Describe(resource) + " is not an object, so it cannot be disposed of")
	}
	if async {
		if method, err := vm.GetMethod(resource, SymbolAsyncDispose); err != nil || !method.IsUndefined() {
			return method, err
		}
	}
	method, err := vm.GetMethod(resource, SymbolDispose)
	switch {
	case err != nil:
		return Value{}, err
	case method.IsUndefined():
		return Value{}, vm.TypeError("the object has no Symbol.dispose method, so it cannot be disposed of")
	case async:
		return vm.NewFunction(disposeAsync, method)
	}
	return method, nil
}

// Suppress makes the error for a disposal that threw while another error was on its way.
func (vm *VM) Suppress(thrown, suppressed Value) (Value, error) {
	e, err := vm.NewErrorWith(vm.Intrinsic(SuppressedErrorPrototype), Undefined, Undefined)
	if err == nil {
		err = vm.addOwn(e, KeyError, thrown, Hidden)
	}
	if err == nil {
		err = vm.addOwn(e, KeySuppressed, suppressed, Hidden)
	}
	return e, err
}
