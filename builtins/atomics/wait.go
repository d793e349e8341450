package atomics

import (
	"math"
	"time"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/interp"
)

// A waiter is a cell with these fields, in the list of its buffer.
const (
	waiterOffset = iota // in bytes
	waiterPromise
	waiterTimer // an id, or undefined
)

// longestTimeout is a century, in milliseconds. Anything more is for ever.
const longestTimeout = 100 * 365 * 24 * 60 * 60 * 1000

var (
	outcomeOK       = interp.Literal("ok")
	outcomeNotEqual = interp.Literal("not-equal")
	outcomeTimedOut = interp.Literal("timed-out")

	resultRecord = interp.DeclareRecord(interp.ClassObject, interp.ObjectPrototype, interp.Name("async"), interp.KeyValue)
)

// onTimeout has a list and one of its waiters in its slots.
var onTimeout = interp.Declare(interp.Builtin{Fn: timeOut, Alloc: interp.AllocNone})

func (p place) offset(vm *interp.VM) int64 {
	return buffer.Offset(vm, p.array) + p.index*int64(p.kind.Size())
}

func isShared(vm *interp.VM, array interp.Value) bool {
	return vm.Is(vm.Field(array, interp.ViewBuffer), buffer.SharedClass)
}

func requireWaitable(vm *interp.VM, c interp.Call) error {
	if array := c.Arg(0); vm.Is(array, interp.ClassTypedArray) {
		if kind := buffer.KindOf(vm, array); kind == interp.Int32 || kind == interp.BigInt64 {
			return nil
		}
	}
	return vm.TypeError("Atomics." + c.Name() + " needs an Int32Array or a BigInt64Array")
}

// A request is the operands of wait and waitAsync.
type request struct {
	place
	expected uint64
	timeout  float64 // in milliseconds
}

func requestOf(vm *interp.VM, c interp.Call) (r request, err error) {
	if err := requireWaitable(vm, c); err != nil {
		return r, err
	}
	if !isShared(vm, c.Arg(0)) {
		return r, vm.TypeError("Atomics." + c.Name() + " needs a view of a SharedArrayBuffer")
	}
	if r.place, err = placeOf(vm, c); err != nil {
		return r, err
	}
	if r.expected, err = buffer.ToBits(vm, r.kind, c.Arg(2)); err != nil {
		return r, err
	}
	if r.timeout, err = vm.ToNumber(c.Arg(3)); math.IsNaN(r.timeout) {
		r.timeout = math.Inf(1)
	}
	return r, err
}

func wait(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if _, err := requestOf(vm, c); err != nil {
		return interp.Value{}, err
	}
	return interp.Value{}, vm.TypeError("Atomics.wait cannot block a sandbox; use Atomics.waitAsync")
}

func waitAsync(vm *interp.VM, c interp.Call) (interp.Value, error) {
	r, err := requestOf(vm, c)
	switch {
	case err != nil:
		return interp.Value{}, err
	case r.bits(vm) != r.expected:
		return vm.NewRecord(resultRecord, interp.False, outcomeNotEqual)
	case r.timeout <= 0:
		return vm.NewRecord(resultRecord, interp.False, outcomeTimedOut)
	}
	list, err := buffer.Waiters(vm, vm.Field(r.array, interp.ViewBuffer))
	if err != nil {
		return interp.Value{}, err
	}
	promise, err := vm.NewPromise()
	if err != nil {
		return interp.Value{}, err
	}
	result, err := vm.NewRecord(resultRecord, interp.True, promise)
	if err != nil {
		return interp.Value{}, err
	}
	waiter, err := vm.NewCell(interp.Int(r.offset(vm)), promise, interp.Undefined)
	if err == nil && r.timeout <= longestTimeout {
		err = startTimer(vm, list, waiter, time.Duration(r.timeout*float64(time.Millisecond)))
	}
	if err != nil {
		return interp.Value{}, err
	}
	return result, vm.Append(list, waiter)
}

func startTimer(vm *interp.VM, list, waiter interp.Value, delay time.Duration) error {
	callback, err := vm.NewFunction(onTimeout, list, waiter)
	if err != nil {
		return err
	}
	id, err := timers.After(vm, callback, delay)
	if err == nil {
		vm.CellSet(waiter, waiterTimer, id)
	}
	return err
}

func timeOut(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if err := vm.ResolvePromise(vm.CellGet(c.Slot(1), waiterPromise), outcomeTimedOut); err != nil {
		return interp.Value{}, err
	}
	_, err := wake(vm, c.Slot(0), 0, 0)
	return interp.Undefined, err
}

func notify(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if err := requireWaitable(vm, c); err != nil {
		return interp.Value{}, err
	}
	p, err := placeOf(vm, c)
	limit := int64(interp.MaxSafeInteger)
	if err == nil && !c.Arg(2).IsUndefined() {
		limit, err = vm.ToClamped(c.Arg(2), 0, limit)
	}
	if err != nil || !isShared(vm, p.array) {
		return interp.Int(0), err
	}
	list, err := buffer.Waiters(vm, vm.Field(p.array, interp.ViewBuffer))
	if err != nil {
		return interp.Value{}, err
	}
	woken, err := wake(vm, list, p.offset(vm), limit)
	return interp.Int(woken), err
}

// wake resolves the first waiters at an offset, and drops all that have settled. If
// the run ends midway, some are left in the list twice, and still wake only once.
func wake(vm *interp.VM, list interp.Value, offset, limit int64) (woken int64, err error) {
	var kept int64
	loop := vm.Loop()
	for i := range vm.ArrayLen(list) {
		if err := loop.Next(); err != nil {
			return 0, err
		}
		waiter := vm.Element(list, i)
		promise := vm.CellGet(waiter, waiterPromise)
		switch state, _ := vm.PromiseResult(promise); {
		case state != interp.Pending:
		case woken < limit && vm.CellGet(waiter, waiterOffset).Int64() == offset:
			if err := vm.ResolvePromise(promise, outcomeOK); err != nil {
				return 0, err
			}
			if id := vm.CellGet(waiter, waiterTimer); id.IsNumber() {
				timers.Cancel(vm, id.Float())
			}
			woken++
		default:
			vm.SetElement(list, kept, waiter)
			kept++
		}
	}
	return woken, vm.ResizeArray(list, kept)
}
