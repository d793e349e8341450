package djs

import (
	"time"

	"github.com/djs-go/djs/builtins"
	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/interp"
)

// rootResult is the run's result, or a promise of it.
var rootResult = interp.NewRunRoot()

// loopState is what the event loop knows between two events. Looking for the next event
// costs no fuel, so that it does not matter how often the host looks.
type loopState struct {
	start entry // nil once it has run
	await bool

	settled, undefined bool // of the result
	hasTimer           bool
	due                time.Time
	alarm              *time.Timer
}

// advance works until the run is Waiting or Done.
func (r *run) advance() {
	returned := false
	defer func() {
		if fault := recover(); !returned {
			if fault == nil {
				fault = errGoexit
			}
			r.fault = newEngineError(fault)
			r.conclude(Value{}, r.fault)
		}
	}()
	r.state = Runnable
	over, err := r.runEvents()
	if over || err != nil {
		r.finish(err)
	} else {
		r.state, r.fuel.horizon = Waiting, min(r.fuel.horizon, r.vm.FuelUsed())
		r.vm.EndSlice()
		r.draw()
	}
	returned = true
}

func (r *run) runEvents() (over bool, err error) {
	for mark := r.vm.Mark(); ; r.vm.Drop(mark) {
		if err := r.interruption(); err != nil {
			return true, r.vm.End(err)
		}
		event, over, err := r.nextEvent()
		if event == nil {
			return over, err
		}
		if err = r.vm.Scoped(event); err == nil {
			err = r.runJobs()
		}
		if err != nil {
			return true, err
		}
	}
}

// nextEvent returns what to do next. With nothing, the run is over or has to wait.
func (r *run) nextEvent() (event func() error, over bool, err error) {
	l, callsOpen := &r.loop, r.calls.open > 0
	switch {
	case l.start != nil:
		return r.runEntry, false, nil
	case l.settled && !l.hasTimer && !(callsOpen && l.undefined):
		return nil, true, nil
	case !l.hasTimer && !callsOpen:
		return nil, true, ErrStalled
	}
	call, rang := r.inbox.take()
	switch {
	case call != nil:
		return func() error { return r.deliver(call) }, false, nil
	case !l.hasTimer:
		return nil, false, nil
	case r.box.clock != nil:
		return r.timerIfDue(rang)
	case callsOpen:
		// Virtual time stands still, or the outcome would depend on how fast the host is.
		return nil, false, nil
	}
	if l.due.After(r.box.virtualNow) {
		r.box.virtualNow = l.due
	}
	return r.runTimer, false, nil
}

// timerIfDue also takes a timer as due when its real delay has passed, so that a
// clock which stands still does not hang the run.
func (r *run) timerIfDue(rang bool) (event func() error, over bool, err error) {
	delay := r.loop.due.Sub(r.box.now())
	if _, ending := r.vm.Ending(); ending != nil {
		return nil, true, interp.ErrEnded
	}
	if delay <= 0 || rang {
		return r.runTimer, false, nil
	}
	if r.loop.alarm == nil {
		r.loop.alarm = r.inbox.setAlarm(delay)
	}
	return nil, false, nil
}

func (r *run) stopAlarm() {
	if r.loop.alarm != nil {
		r.inbox.stopAlarm(r.loop.alarm)
		r.loop.alarm = nil
	}
}

func (r *run) runTimer() error {
	r.stopAlarm()
	return timers.RunNext(r.vm)
}

func (r *run) runEntry() error {
	vm, start := r.vm, r.loop.start
	r.loop.start = nil
	result, err := start(vm)
	if err != nil {
		return err
	}
	if r.loop.await = r.loop.await && result.IsObject(); r.loop.await {
		if result, err = vm.PromiseResolve(vm.Intrinsic(interp.PromiseConstructor), result); err != nil {
			return err
		}
		vm.MarkHandled(result)
	}
	vm.SetRoot(rootResult, result)
	return nil
}

// runJobs runs what an event has made ready, and takes stock.
func (r *run) runJobs() error {
	vm, l := r.vm, &r.loop
	if err := builtins.Drain(vm); err != nil {
		return err
	}
	state, result := r.resultSoFar()
	if state == interp.Rejected {
		return vm.Throw(result)
	}
	if reason, ok := vm.UnhandledRejection(); ok {
		return vm.Throw(reason)
	}
	due, hasTimer := timers.Next(vm)
	if !hasTimer || !due.Equal(l.due) {
		r.stopAlarm()
	}
	l.settled, l.undefined, l.hasTimer, l.due = state == interp.Fulfilled, result.IsUndefined(), hasTimer, due
	return vm.Charge(fuelPerEvent)
}

const fuelPerEvent = 20

func (r *run) resultSoFar() (interp.PromiseState, interp.Value) {
	if !r.loop.await {
		return interp.Fulfilled, r.vm.Root(rootResult)
	}
	return r.vm.PromiseResult(r.vm.Root(rootResult))
}
