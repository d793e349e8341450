// Package dispose is DisposableStack and AsyncDisposableStack. It is part of the
// engine's insides.
package dispose

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// A stackKind is one of the two constructors. A stack has one field: its newest
// resource, null if it has none, or undefined once it is disposed.
type stackKind struct {
	class       interp.Class
	prototype   interp.Intrinsic
	async       bool
	constructor *interp.Builtin
	methods     []interp.Builtin
}

// The fields of a resource, a cell that describes one call.
const (
	resourceMethod = iota // undefined for an async stack's null or undefined
	resourceThis
	resourceArgument // or Empty
	resourceOlder    // another, or null
)

var syncStack, asyncStack = declareStack("DisposableStack", false), declareStack("AsyncDisposableStack", true)

func declareStack(name string, async bool) *stackKind {
	k := &stackKind{class: interp.NewClass(name, 1), prototype: family.NewPrototype(interp.ObjectPrototype), async: async}
	k.constructor = family.Declare(interp.Builtin{Name: name, Fn: k.construct, Constructor: true, Alloc: interp.AllocConstant})
	disposal := interp.Builtin{Name: "dispose", Fn: k.dispose, Alloc: interp.AllocShallow}
	if async {
		disposal.Name, disposal.Fn = "disposeAsync", k.disposeAsync
	}
	k.methods = family.Table([]interp.Builtin{
		{Name: "adopt", Length: 2, Fn: k.adopt, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TAny, interp.TFunction)},
		{Name: "defer", Length: 1, Fn: k.deferCall, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TFunction)},
		disposal,
		{Name: "get disposed", Fn: k.disposed, Alloc: interp.AllocNone},
		{Name: "move", Fn: k.move, Alloc: interp.AllocConstant},
		{Name: "use", Length: 1, Fn: k.use, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TObject | interp.TNull)},
	}...)
	return k
}

var family = interp.NewReservedFamily("DisposableStack", "AsyncDisposableStack")

func init() { family.Installs(install) }

func install(in *interp.Installer) {
	syncStack.install(in, "[Symbol.dispose]", "dispose")
	asyncStack.install(in, "[Symbol.asyncDispose]", "disposeAsync")
}

func (k *stackKind) install(in *interp.Installer, symbol, disposal string) {
	in.Class(k.constructor, k.prototype)
	prototype := in.Intrinsic(k.prototype)
	in.Methods(prototype, k.methods)
	in.Alias(prototype, symbol, disposal)
	in.Tag(prototype, k.constructor.Name)
}

func (k *stackKind) construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if err := c.RequireNew(); err != nil {
		return interp.Value{}, err
	}
	stack, err := vm.NewFromConstructor(k.class, c.NewTarget(), k.prototype)
	if err == nil {
		vm.SetField(stack, 0, interp.Null)
	}
	return stack, err
}

func isDisposed(vm *interp.VM, stack interp.Value) bool {
	return vm.RawField(stack, 0) == heap.Undefined
}

// open returns the receiver, which must not be disposed.
func (k *stackKind) open(vm *interp.VM, c interp.Call) (interp.Value, error) {
	stack, err := c.ThisOf(k.class)
	if err == nil && isDisposed(vm, stack) {
		err = vm.ReferenceError(c.Name() + " was called on a stack that is already disposed")
	}
	return stack, err
}

func push(vm *interp.VM, stack, method, this, argument interp.Value) error {
	// Reading a resource's method may have run a script that disposed the stack.
	if isDisposed(vm, stack) {
		return nil
	}
	resource, err := vm.NewCell(method, this, argument, vm.Field(stack, 0))
	if err == nil {
		vm.SetField(stack, 0, resource)
	}
	return err
}

// take marks a stack as disposed, and returns its newest resource.
func take(vm *interp.VM, stack interp.Value) interp.Value {
	newest := vm.Field(stack, 0)
	vm.SetField(stack, 0, interp.Undefined)
	return newest
}

// pushCallback adds a call of argument i.
func (k *stackKind) pushCallback(vm *interp.VM, c interp.Call, i int, argument interp.Value) error {
	stack, err := k.open(vm, c)
	if err != nil {
		return err
	}
	callback, err := c.Function(i)
	if err != nil {
		return err
	}
	return push(vm, stack, callback, interp.Undefined, argument)
}

func (k *stackKind) adopt(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return c.Arg(0), k.pushCallback(vm, c, 1, c.Arg(0))
}

func (k *stackKind) deferCall(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return interp.Undefined, k.pushCallback(vm, c, 0, interp.Empty)
}

func (k *stackKind) use(vm *interp.VM, c interp.Call) (interp.Value, error) {
	stack, err := k.open(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	method, err := vm.Disposer(c.Arg(0), k.async)
	if err == nil && (k.async || !method.IsUndefined()) {
		err = push(vm, stack, method, c.Arg(0), interp.Empty)
	}
	return c.Arg(0), err
}

func (k *stackKind) disposed(vm *interp.VM, c interp.Call) (interp.Value, error) {
	stack, err := c.ThisOf(k.class)
	if err != nil {
		return interp.Value{}, err
	}
	return interp.Bool(isDisposed(vm, stack)), nil
}

func (k *stackKind) move(vm *interp.VM, c interp.Call) (interp.Value, error) {
	stack, err := k.open(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	moved, err := vm.NewWithProto(k.class, vm.Intrinsic(k.prototype))
	if err == nil {
		vm.SetField(moved, 0, take(vm, stack))
	}
	return moved, err
}

// release makes a resource's call.
func release(vm *interp.VM, resource interp.Value) (interp.Value, error) {
	method, this := vm.CellGet(resource, resourceMethod), vm.CellGet(resource, resourceThis)
	if argument := vm.CellGet(resource, resourceArgument); !argument.IsEmpty() {
		return vm.Call(method, this, argument)
	}
	return vm.Call(method, this)
}

// addFailure returns what disposal will throw, now that err has come on top of
// earlier, which is Empty if all went well so far.
func addFailure(vm *interp.VM, earlier interp.Value, err error) (interp.Value, error) {
	exception, thrown := vm.Catch(err)
	switch {
	case !thrown:
		return earlier, err
	case earlier.IsEmpty():
		return exception, nil
	}
	return vm.Suppress(exception, earlier)
}

func (k *stackKind) dispose(vm *interp.VM, c interp.Call) (interp.Value, error) {
	stack, err := c.ThisOf(k.class)
	if err != nil {
		return interp.Value{}, err
	}
	next, failure := vm.Var(take(vm, stack)), vm.Var(interp.Empty)
	for loop := vm.Loop(); next.Raw().IsRef(); {
		if err := loop.Next(); err != nil {
			return interp.Value{}, err
		}
		resource := next.Get()
		next.Set(vm.CellGet(resource, resourceOlder))
		_, err := release(vm, resource)
		combined, err := addFailure(vm, failure.Get(), err)
		if err != nil {
			return interp.Value{}, err
		}
		failure.Set(combined)
	}
	if failure.Raw() != heap.Hole {
		return interp.Value{}, vm.Throw(failure.Get())
	}
	return interp.Undefined, nil
}
