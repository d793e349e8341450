// Package promise is Promise, its prototype and its combinators, over the promise
// core of package interp. It is part of the engine's insides.
package promise

import "github.com/djs-go/djs/interp"

var constructor = interp.Declare(interp.Builtin{
	Name: "Promise", Length: 1, Fn: construct, Constructor: true, As: interp.PromiseConstructor,
	Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TFunction),
})

var builtinResolve = interp.NewIntrinsic()

var iterable = interp.Takes(interp.TObject | interp.TString)

var statics = interp.Table([]interp.Builtin{
	{Name: "all", Length: 1, Fn: all.run, Alloc: interp.AllocShallow, Takes: iterable},
	{Name: "allSettled", Length: 1, Fn: allSettled.run, Alloc: interp.AllocShallow, Takes: iterable},
	{Name: "any", Length: 1, Fn: firstFulfilled.run, Alloc: interp.AllocShallow, Takes: iterable},
	{Name: "race", Length: 1, Fn: race.run, Alloc: interp.AllocShallow, Takes: iterable},
	{Name: "reject", Length: 1, Fn: reject, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TAny)},
	{Name: "resolve", Length: 1, Fn: resolve, As: builtinResolve, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TAny)},
	{Name: "try", Length: 1, Fn: try, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TFunction), Rest: interp.TAny},
	{Name: "withResolvers", Fn: withResolvers, Alloc: interp.AllocConstant},
}...)

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	promise, prototype := in.Class(constructor, interp.PromisePrototype), in.Intrinsic(interp.PromisePrototype)
	in.Methods(promise, statics)
	in.Methods(promise, interp.SpeciesGetter)
	in.Methods(prototype, methods)
	in.Tag(prototype, "Promise")
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if err := c.RequireNew(); err != nil {
		return interp.Value{}, err
	}
	executor, err := c.Function(0)
	if err != nil {
		return interp.Value{}, err
	}
	proto, err := vm.PrototypeFor(c.NewTarget(), interp.PromisePrototype)
	if err != nil {
		return interp.Value{}, err
	}
	promise, err := vm.NewPromiseWithProto(proto)
	if err != nil {
		return interp.Value{}, err
	}
	capability, err := vm.Resolvers(promise)
	if err != nil {
		return interp.Value{}, err
	}
	_, err = vm.Call(executor, interp.Undefined, capability.Resolve, capability.Reject)
	return promise, rejectWith(vm, capability, err)
}

// isPlain reports whether a constructor is Promise itself, whose resolving functions
// no script would see.
func isPlain(vm *interp.VM, constructor interp.Value) bool {
	return vm.IsIntrinsic(constructor, interp.PromiseConstructor) && !vm.Config().NoFastPaths
}

// newDeferred makes a promise that is settled once, by the caller. If it is plain,
// it comes without resolving functions.
func newDeferred(vm *interp.VM, constructor interp.Value) (interp.Capability, error) {
	if !isPlain(vm, constructor) {
		return vm.NewCapability(constructor)
	}
	promise, err := vm.NewPromise()
	return interp.Capability{Promise: promise, Resolve: interp.Undefined, Reject: interp.Undefined}, err
}

// rejectWith rejects a promise if err is an exception, and returns any other error.
func rejectWith(vm *interp.VM, capability interp.Capability, err error) error {
	if capability.Reject.IsUndefined() {
		return vm.RejectWith(capability.Promise, err)
	}
	if reason, thrown := vm.Catch(err); thrown {
		_, err = vm.Call(capability.Reject, interp.Undefined, reason)
	}
	return err
}

// receiver returns the constructor that a static method was called on.
func receiver(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !c.This().IsObject() {
		return interp.Value{}, vm.TypeError("Promise." + c.Name() + " must be called as a method of Promise, not of " + vm.Describe(c.This()))
	}
	return c.This(), nil
}

func resolve(vm *interp.VM, c interp.Call) (interp.Value, error) {
	constructor, err := receiver(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.PromiseResolve(constructor, c.Arg(0))
}

func reject(vm *interp.VM, c interp.Call) (interp.Value, error) {
	constructor, err := receiver(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	deferred, err := newDeferred(vm, constructor)
	if err != nil {
		return interp.Value{}, err
	}
	return deferred.Promise, rejectWith(vm, deferred, vm.Throw(c.Arg(0)))
}

func try(vm *interp.VM, c interp.Call) (interp.Value, error) {
	constructor, err := receiver(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	deferred, err := newDeferred(vm, constructor)
	if err != nil {
		return interp.Value{}, err
	}
	var value interp.Value
	args := vm.BeginCall(c.Arg(0), interp.Undefined)
	if err = args.PushRest(c, 1); err == nil {
		value, err = args.Call()
	}
	switch {
	case err != nil:
		err = rejectWith(vm, deferred, err)
	case deferred.Resolve.IsUndefined():
		err = vm.ResolvePromise(deferred.Promise, value)
	default:
		_, err = vm.Call(deferred.Resolve, interp.Undefined, value)
	}
	return deferred.Promise, err
}

var keyResolve = interp.Name("resolve")

var resolversRecord = interp.DeclareRecord(interp.ClassObject, interp.ObjectPrototype,
	interp.Name("promise"), keyResolve, interp.Name("reject"))

func withResolvers(vm *interp.VM, c interp.Call) (interp.Value, error) {
	capability, err := thisCapability(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.NewRecord(resolversRecord, capability.Promise, capability.Resolve, capability.Reject)
}

func thisCapability(vm *interp.VM, c interp.Call) (interp.Capability, error) {
	constructor, err := receiver(vm, c)
	if err != nil {
		return interp.Capability{}, err
	}
	return vm.NewCapability(constructor)
}
