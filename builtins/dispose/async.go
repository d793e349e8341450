package dispose

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// The fields of a disposal, a cell that is one call of disposeAsync in progress.
const (
	disposalPromise = iota
	disposalNext    // a resource, until there are none
	disposalFailure // or Empty
	disposalAwaited
	// disposalOnFulfilled and disposalOnRejected go on after an await.
	disposalOnFulfilled
	disposalOnRejected
)

var onFulfilled, onRejected *interp.Builtin

func init() {
	onFulfilled = family.Declare(interp.Builtin{Length: 1, Alloc: interp.AllocShallow, Rest: interp.TAny,
		Fn: func(vm *interp.VM, c interp.Call) (interp.Value, error) {
			return interp.Undefined, resume(vm, c.Slot(0), nil)
		}})
	onRejected = family.Declare(interp.Builtin{Length: 1, Alloc: interp.AllocShallow, Rest: interp.TAny,
		Fn: func(vm *interp.VM, c interp.Call) (interp.Value, error) {
			return interp.Undefined, resume(vm, c.Slot(0), vm.Throw(c.Arg(0)))
		}})
}

func (k *stackKind) disposeAsync(vm *interp.VM, c interp.Call) (interp.Value, error) {
	promise, err := vm.NewPromise()
	if err != nil {
		return interp.Value{}, err
	}
	stack, err := c.ThisOf(k.class)
	if err != nil {
		return promise, vm.RejectWith(promise, err)
	}
	disposal, err := vm.NewCell(promise, interp.Null, interp.Empty, interp.False, interp.Undefined, interp.Undefined)
	if err != nil {
		return interp.Value{}, err
	}
	for i, b := range [...]*interp.Builtin{onFulfilled, onRejected} {
		handler, err := vm.NewFunction(b, disposal)
		if err != nil {
			return interp.Value{}, err
		}
		vm.CellSet(disposal, disposalOnFulfilled+i, handler)
	}
	vm.CellSet(disposal, disposalNext, take(vm, stack))
	return promise, resume(vm, disposal, nil)
}

// resume goes on with a disposal, after an outcome, until it must wait or is complete.
func resume(vm *interp.VM, disposal interp.Value, outcome error) error {
	promise := vm.CellGet(disposal, disposalPromise)
	// A null resource makes the disposal wait once, if nothing else does.
	owesAwait := false
	for loop := vm.Loop(); ; {
		failure, err := addFailure(vm, vm.CellGet(disposal, disposalFailure), outcome)
		if err != nil {
			return vm.RejectWith(promise, err)
		}
		vm.CellSet(disposal, disposalFailure, failure)
		if err := loop.Next(); err != nil {
			return err
		}
		resource, result := vm.CellGet(disposal, disposalNext), interp.Undefined
		outcome = nil
		switch {
		case resource.IsCell():
			vm.CellSet(disposal, disposalNext, vm.CellGet(resource, resourceOlder))
			if vm.Cell(resource)[resourceMethod] == heap.Undefined {
				owesAwait = true
				continue
			}
			if result, outcome = release(vm, resource); outcome != nil {
				continue
			}
		case !owesAwait || vm.Cell(disposal)[disposalAwaited] == heap.True:
			if failure := vm.CellGet(disposal, disposalFailure); !failure.IsEmpty() {
				vm.RejectPromise(promise, failure)
				return nil
			}
			return vm.ResolvePromise(promise, interp.Undefined)
		}
		vm.CellSet(disposal, disposalAwaited, interp.True)
		outcome = vm.Await(result, vm.CellGet(disposal, disposalOnFulfilled), vm.CellGet(disposal, disposalOnRejected))
		if outcome == nil {
			return nil
		}
	}
}
