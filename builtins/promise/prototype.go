package promise

import "github.com/djs-go/djs/interp"

const handler = interp.TFunction | interp.TNull

var methods = interp.Table([]interp.Builtin{
	{Name: "catch", Length: 1, Fn: catch, Alloc: interp.AllocConstant, Takes: interp.Takes(handler)},
	{Name: "finally", Length: 1, Fn: finally, Alloc: interp.AllocConstant, Takes: interp.Takes(handler)},
	{Name: "then", Length: 2, Fn: then, As: interp.PromiseThen, Alloc: interp.AllocConstant, Takes: interp.Takes(handler, handler)},
}...)

// The handlers that finally makes have its callback and the species in their slots.
// Those that they make in turn have the outcome to pass on.
var (
	afterFulfilled = interp.Declare(interp.Builtin{Length: 1, Fn: runFinalizer(returnOutcome), Alloc: interp.AllocConstant, Rest: interp.TAny})
	afterRejected  = interp.Declare(interp.Builtin{Length: 1, Fn: runFinalizer(throwOutcome), Alloc: interp.AllocConstant, Rest: interp.TAny})

	returnOutcome = interp.Declare(interp.Builtin{Alloc: interp.AllocNone, Rest: interp.TAny,
		Fn: func(_ *interp.VM, c interp.Call) (interp.Value, error) { return c.Slot(0), nil }})
	throwOutcome = interp.Declare(interp.Builtin{Alloc: interp.AllocNone, Rest: interp.TAny,
		Fn: func(vm *interp.VM, c interp.Call) (interp.Value, error) { return interp.Value{}, vm.Throw(c.Slot(0)) }})
)

func then(vm *interp.VM, c interp.Call) (interp.Value, error) {
	promise, err := c.ThisOf(interp.ClassPromise)
	if err != nil {
		return interp.Value{}, err
	}
	species, err := vm.SpeciesConstructor(promise, interp.PromiseConstructor)
	if err != nil {
		return interp.Value{}, err
	}
	return derive(vm, promise, species, c.Arg(0), c.Arg(1))
}

// derive adds handlers to a promise, and returns a promise of their outcome.
func derive(vm *interp.VM, promise, species, onFulfilled, onRejected interp.Value) (interp.Value, error) {
	deferred, err := newDeferred(vm, species)
	if err != nil {
		return interp.Value{}, err
	}
	derived := deferred.Promise
	if !deferred.Resolve.IsUndefined() {
		if derived, err = vm.NewCell(deferred.Resolve, deferred.Reject); err != nil {
			return interp.Value{}, err
		}
		vm.SetSource(deferred.Promise, promise)
	}
	return deferred.Promise, vm.Then(promise, onFulfilled, onRejected, derived)
}

func catch(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return vm.Invoke(c.This(), interp.KeyThen, interp.Undefined, c.Arg(0))
}

func finally(vm *interp.VM, c interp.Call) (interp.Value, error) {
	promise, finalizer := c.This(), c.Arg(0)
	if !promise.IsObject() {
		return interp.Value{}, c.WrongThis("Promise")
	}
	species, err := vm.SpeciesConstructor(promise, interp.PromiseConstructor)
	if err != nil {
		return interp.Value{}, err
	}
	onFulfilled, onRejected := finalizer, finalizer
	if vm.IsCallable(finalizer) {
		if onFulfilled, err = vm.NewFunction(afterFulfilled, finalizer, species); err != nil {
			return interp.Value{}, err
		}
		if onRejected, err = vm.NewFunction(afterRejected, finalizer, species); err != nil {
			return interp.Value{}, err
		}
	}
	return vm.Invoke(promise, interp.KeyThen, onFulfilled, onRejected)
}

// runFinalizer returns a handler that calls finally's callback, waits for its
// result, and then lets passOn repeat the original outcome.
func runFinalizer(passOn *interp.Builtin) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		result, err := vm.Call(c.Slot(0), interp.Undefined)
		if err != nil {
			return interp.Value{}, err
		}
		if result, err = vm.PromiseResolve(c.Slot(1), result); err != nil {
			return interp.Value{}, err
		}
		repeat, err := vm.NewFunction(passOn, c.Arg(0))
		if err != nil {
			return interp.Value{}, err
		}
		return vm.Invoke(result, interp.KeyThen, repeat)
	}
}
