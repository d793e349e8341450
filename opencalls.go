package djs

import (
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

// rootOpenCalls is a list with a cell for each open call: its promise, and an error
// whose trace is where it was made.
var rootOpenCalls = interp.NewRunRoot()

// open returns the promise of an async or external call, and starts the call if it may.
func (r *run) open(call *HostCall, do work) (interp.Value, error) {
	calls := &r.calls
	promise, err := r.register(call)
	switch leader := calls.leaders[call.memoKey]; {
	case err != nil:
	case leader != nil:
		leader.joined = append(leader.joined, call)
	case call.memoized:
		err = r.settle(call)
	default:
		if call.f.memo {
			put(&calls.leaders, call.memoKey, call)
		}
		if calls.underWay < r.box.maxConcurrentCalls {
			r.launch(call, do)
		} else {
			// The decoded argument is dropped, since only its tape is leased.
			calls.queued = append(calls.queued, call)
		}
	}
	return promise, err
}

func (r *run) register(call *HostCall) (promise interp.Value, err error) {
	vm, calls := r.vm, &r.calls
	if err := vm.Charge(fuelPerAsyncCall); err != nil {
		return promise, err
	}
	if calls.slots == nil {
		list, err := vm.NewArray()
		if err != nil {
			return promise, err
		}
		vm.SetRoot(rootOpenCalls, list)
	}
	if len(calls.free) == 0 {
		if err := vm.Append(vm.Root(rootOpenCalls), interp.Undefined); err != nil {
			return promise, err
		}
		calls.free, calls.slots = append(calls.free, int64(len(calls.slots))), append(calls.slots, nil)
	}
	if promise, err = vm.NewPromise(); err != nil {
		return promise, err
	}
	site, err := vm.NewErrorWith(vm.Intrinsic(interp.ErrorPrototype), interp.Undefined, interp.Undefined)
	if err != nil {
		return promise, err
	}
	cell, err := vm.NewCell(promise, site)
	if err != nil {
		return promise, err
	}
	call.leased = openCallBytes + int64(len(call.memoKey.args))
	for _, arg := range call.args {
		call.leased += plain.Value(arg).Size() + argumentBytes
	}
	if err := r.hold(call.leased); err != nil {
		return promise, err
	}
	last := len(calls.free) - 1
	call.slot, calls.free = calls.free[last], calls.free[:last]
	calls.slots[call.slot] = call
	calls.open++
	vm.SetElement(vm.Root(rootOpenCalls), call.slot, cell)
	return promise, nil
}

// launch starts a call. With no work, an async call decodes its argument again.
func (r *run) launch(call *HostCall, do work) {
	r.calls.underWay++
	r.draw()
	call.begin()
	r.inbox.expect(call)
	if call.f.mode == externalFunc {
		return
	}
	go r.guard(func() {
		var result plain.Value
		var err error
		if do == nil {
			do, err = call.f.prepare(call.args)
		}
		if err == nil {
			result, err = call.perform(do)
		}
		r.inbox.post(call, result, err)
	})
}

// deliver hands the script an answer from the inbox.
func (r *run) deliver(call *HostCall) error {
	calls := &r.calls
	call.stop()
	calls.underWay--
	delete(calls.leaders, call.memoKey)
	loop := r.vm.Loop()
	for _, waiting := range append([]*HostCall{call}, call.joined...) {
		if waiting != call {
			waiting.result, waiting.err = call.result, call.err
		}
		if err := loop.Next(); err != nil {
			return err
		}
		if err := r.settle(waiting); err != nil {
			return err
		}
	}
	if len(calls.queued) > 0 {
		r.launch(calls.queued[0], nil)
		calls.queued[0], calls.queued = nil, calls.queued[1:]
	}
	return nil
}

// settle settles the promise of an open call that has its answer.
func (r *run) settle(call *HostCall) error {
	vm, calls := r.vm, &r.calls
	list := vm.Root(rootOpenCalls)
	cell := vm.Element(list, call.slot)
	vm.SetElement(list, call.slot, interp.Undefined)
	calls.slots[call.slot], calls.free = nil, append(calls.free, call.slot)
	calls.open--
	calls.leased -= call.leased
	vm.Heap().Release(call.leased)

	value, err := r.receive(call)
	if reason, thrown := vm.Catch(err); thrown {
		if vm.Is(reason, interp.ClassError) && !vm.Heap().Pinned(vm.Ref(reason)) {
			vm.CopyTrace(reason, vm.CellGet(cell, 1))
		}
		vm.RejectPromise(vm.CellGet(cell, 0), reason)
		return nil
	} else if err != nil {
		return err
	}
	return vm.ResolvePromise(vm.CellGet(cell, 0), value)
}
