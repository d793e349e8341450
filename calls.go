package djs

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

const (
	fuelPerHostCall  = 200
	fuelPerAsyncCall = 500
	// What an open call and a remembered result count for against the cap, beyond their data.
	openCallBytes = 512
	argumentBytes = 48
	memoBytes     = 128
)

// callState is a run's account of its host calls.
type callState struct {
	made     int64
	madeOf   map[*HostFunc]int64
	open     int
	underWay int64
	queued   []*HostCall // open, and waiting for their turn
	slots    []*HostCall // parallel to rootOpenCalls
	free     []int64
	memo     map[memoKey]plain.Value
	leaders  map[memoKey]*HostCall // open calls that equal ones may join
	leased   int64
	// unanswered is the calls that the end of the run cut short.
	unanswered []*HostCall
}

type memoKey struct {
	f    *HostFunc
	args string
}

// callHost is what a script's call of a host function does.
func (r *run) callHost(c interp.Call) (_ interp.Value, err error) {
	vm, before := r.vm, r.vm.FuelUsed()
	call := &HostCall{run: r, f: vm.External(c.Slot(0)).(*binding)}
	do, err := r.admit(call, c)
	if err == nil && call.f.mode != syncFunc {
		promise, err := r.open(call, do)
		call.fuel = vm.FuelUsed() - before
		return promise, err
	}
	if _, refused := err.(*plain.Error); refused {
		call.err = err
	} else if err != nil {
		return interp.Value{}, err
	} else if !call.memoized {
		if err = r.performSync(call, do); err != nil {
			call.fuel = vm.FuelUsed() - before
			r.calls.unanswered = append(r.calls.unanswered, call)
			return interp.Value{}, err
		}
	}
	call.fuel = vm.FuelUsed() - before
	value, err := r.receive(call)
	if call.f.mode == syncFunc {
		return value, err
	}
	// An async function never throws; it rejects.
	reason, thrown := vm.Catch(err)
	if !thrown {
		return interp.Value{}, err
	}
	promise, err := vm.NewPromise()
	if err == nil {
		vm.RejectPromise(promise, reason)
	}
	return promise, err
}

// admit copies and checks a call's arguments, counts it, and takes its price. A
// *plain.Error refuses the arguments.
func (r *run) admit(call *HostCall, c interp.Call) (do work, err error) {
	vm, f := r.vm, call.f
	if err := vm.Charge(fuelPerHostCall); err != nil {
		return nil, err
	}
	if call.args, err = r.copyArguments(f, c); err != nil {
		return nil, err
	}
	if r.recall(call) {
		return nil, nil
	}
	if err := f.schema.check(vm, call.args.arg(0), "argument"); err != nil {
		return nil, err
	}
	var cost int64
	ended := r.outside(func() {
		if f.prepare != nil {
			do, err = f.prepare(call.args)
		}
		if err == nil && f.costOf != nil {
			cost, err = f.costOf(call.args)
		}
	})
	if err = cmp.Or(ended, err); err != nil {
		return nil, err
	}
	if err := r.count(f); err != nil {
		return nil, err
	}
	bounded := func(fuel int64) int64 { return min(max(fuel, 0), interp.NoLimit) }
	return do, vm.Charge(bounded(f.cost) + bounded(cost))
}

func (r *run) copyArguments(f *binding, c interp.Call) (Args, error) {
	if f.argType != argsType {
		data, err := transfer.Export(r.vm, c.Arg(0), r.box.maxCopy)
		return Args{Value(data)}[:min(1, c.Len())], plain.Within(err, "argument")
	}
	var args Args
	var size int64
	for i, loop := 0, r.vm.Loop(); i < c.Len(); i++ {
		if err := loop.Next(); err != nil {
			return nil, err
		}
		data, err := transfer.Export(r.vm, c.Arg(i), r.box.maxCopy)
		if size += data.Size() + argumentBytes*int64(min(i, 1)); size > r.box.maxCopy {
			err = plain.TooLarge(r.box.maxCopy)
		}
		if err != nil {
			return nil, plain.Within(err, "arguments["+strconv.Itoa(i)+"]")
		}
		args = append(args, Value(data))
	}
	return args, nil
}

// recall reports whether an earlier call has this one's answer, or is going to.
func (r *run) recall(call *HostCall) bool {
	if !call.f.memo {
		return false
	}
	var tapes strings.Builder
	for _, arg := range call.args {
		tapes.WriteString(plain.Value(arg).Tape())
	}
	call.memoKey = memoKey{call.f.HostFunc, tapes.String()}
	call.result, call.memoized = r.calls.memo[call.memoKey]
	call.memoized = call.memoized || r.calls.leaders[call.memoKey] != nil
	return call.memoized
}

func (r *run) count(f *binding) error {
	calls := &r.calls
	if calls.made >= r.box.maxCalls {
		return r.vm.End(&LimitError{Resource: HostCalls, Limit: r.box.maxCalls, Used: calls.made + 1})
	}
	if f.quota != Unlimited {
		made := calls.madeOf[f.HostFunc] + 1
		if made > f.quota {
			return r.vm.End(&LimitError{Resource: FuncCalls, Limit: f.quota, Used: made, function: f.name})
		}
		put(&calls.madeOf, f.HostFunc, made)
	}
	calls.made++
	return nil
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

func (r *run) performSync(call *HostCall, do work) error {
	r.draw()
	call.begin()
	err := r.outside(func() { call.result, call.err = call.perform(do) })
	r.inbox.mu.Lock()
	call.answered = true
	r.inbox.mu.Unlock()
	call.stop()
	if r.box.budget != nil {
		r.vm.EndSlice() // a nested run may have spent what this one was granted
	}
	return err
}

// hold counts Go memory against the cap, at most until the run is over.
func (r *run) hold(bytes int64) error {
	if err := r.vm.Lease(bytes); err != nil {
		return err
	}
	r.vm.Release(bytes)
	r.vm.Heap().ForceLease(bytes)
	r.calls.leased += bytes
	return nil
}

// receive bills and traces a call that has its answer, and returns or throws that.
func (r *run) receive(call *HostCall) (value interp.Value, err error) {
	vm, before := r.vm, r.vm.FuelUsed()
	err = vm.Charge(call.charged)
	r.draw()
	r.fuel.unbilled.Add(-call.charged)
	if err == nil && call.err == nil {
		if err = r.remember(call); err == nil {
			value, err = transfer.Import(vm, call.result)
		}
	} else if err == nil {
		err = r.throwFor(call)
	}
	call.fuel += vm.FuelUsed() - before
	if r.box.trace == nil {
		return value, err
	}
	traced := false
	ended := r.outside(func() {
		traced = true
		r.box.trace(CallTrace{call.f.name, call.Args(), Value(call.result), call.err, call.fuel, call.memoized})
	})
	if !traced {
		r.calls.unanswered = append(r.calls.unanswered, call)
	}
	return value, cmp.Or(ended, err)
}

func (r *run) remember(call *HostCall) error {
	if !call.f.memo || call.memoized {
		return nil
	}
	err := r.hold(memoBytes + int64(len(call.memoKey.args)) + call.result.Size())
	if err == nil {
		put(&r.calls.memo, call.memoKey, call.result)
	}
	return err
}

// drop forgets a run's calls, and keeps those that the trace has yet to see.
func (calls *callState) drop() {
	unanswered := calls.unanswered
	for _, call := range calls.slots {
		if call == nil {
			continue
		}
		if unanswered = append(unanswered, call); call.deadline != nil {
			call.deadline.Stop()
		}
	}
	*calls = callState{made: calls.made, unanswered: slices.Clip(unanswered)}
}

var errUnanswered = errors.New("the run ended before the script got an answer")

// traceUnanswered is called once, when the run is over and the sandbox has been let go.
func (r *run) traceUnanswered() {
	unanswered := r.calls.unanswered
	if r.calls.unanswered = nil; r.box.trace == nil {
		return
	}
	for _, call := range unanswered {
		r.guard(func() {
			r.box.trace(CallTrace{Name: call.f.name, Args: call.Args(), Err: errUnanswered, Fuel: call.fuel})
		})
	}
}
