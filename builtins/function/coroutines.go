package function

import "github.com/djs-go/djs/interp"

var asyncIteratorMethods = interp.Table([]interp.Builtin{
	{Name: "[Symbol.asyncIterator]", Fn: interp.ReturnThis, Alloc: interp.AllocNone},
	{Name: "[Symbol.asyncDispose]", Fn: asyncDispose, Alloc: interp.AllocConstant},
}...)

var discardResult = interp.Declare(interp.Builtin{
	Length: 1, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TAny),
	Fn: func(*interp.VM, interp.Call) (interp.Value, error) { return interp.Undefined, nil },
})

// installCoroutines links the prototypes of generators and async functions.
func installCoroutines(in *interp.Installer, function interp.Value) {
	derive := func(b *interp.Builtin, prototype interp.Intrinsic) interp.Value {
		derived, functions := in.Constructor(b, prototype), in.Intrinsic(prototype)
		in.Inherit(derived, function)
		in.Property(functions, interp.KeyConstructor, derived, interp.Configurable)
		in.Tag(functions, b.Name)
		return functions
	}
	link := func(functions interp.Value, prototype interp.Intrinsic, tag string) {
		generators := in.Intrinsic(prototype)
		in.Property(functions, interp.KeyPrototype, generators, interp.Configurable)
		in.Property(generators, interp.KeyConstructor, functions, interp.Configurable)
		in.Tag(generators, tag)
	}
	derive(asyncConstructor, interp.AsyncFunctionPrototype)
	link(derive(generatorConstructor, interp.GeneratorFunctionPrototype), interp.GeneratorPrototype, "Generator")
	link(derive(asyncGeneratorConstructor, interp.AsyncGeneratorFunctionPrototype), interp.AsyncGeneratorPrototype, "AsyncGenerator")
	in.Methods(in.Intrinsic(interp.AsyncIteratorPrototype), asyncIteratorMethods)
}

func asyncDispose(vm *interp.VM, c interp.Call) (interp.Value, error) {
	promise, err := vm.NewPromise()
	if err != nil {
		return interp.Value{}, err
	}
	if err := closeAndSettle(vm, c.This(), promise); err != nil {
		return promise, vm.RejectWith(promise, err)
	}
	return promise, nil
}

// closeAndSettle resolves a promise with undefined once an async iterator has closed.
func closeAndSettle(vm *interp.VM, iterator, promise interp.Value) error {
	method, err := vm.GetMethod(iterator, interp.KeyReturn)
	if err != nil {
		return err
	}
	if method.IsUndefined() {
		return vm.ResolvePromise(promise, interp.Undefined)
	}
	closing, err := vm.Call(method, iterator)
	if err != nil {
		return err
	}
	if closing, err = vm.PromiseResolve(vm.Intrinsic(interp.PromiseConstructor), closing); err != nil {
		return err
	}
	discard, err := vm.NewFunction(discardResult)
	if err != nil {
		return err
	}
	return vm.Then(closing, discard, interp.Undefined, promise)
}
