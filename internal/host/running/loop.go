package running

import (
	"time"

	"github.com/djs-go/djs/builtins"
	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/source"
	"github.com/djs-go/djs/interp"
)

// rootResult is the run's result, or a promise of it.
var rootResult = interp.NewRunRoot()

// loopState is what the event loop knows between two events.
type loopState struct {
	task Task // zero once it has begun
	// awaits is set if a result is to be awaited, and promised if rootResult is a promise for that.
	awaits, promised bool
	// blocks is set once the host waits for the run, and so cannot watch its own clock.
	blocks bool

	settled, undefined    bool // of the result
	hasTimer, keptByTimer bool
	due                   time.Time
	alarm                 *alarm

	snippet snippetState
	items   itemState
}

func (l *loopState) begin(t *Task) {
	l.task, l.awaits, l.snippet.is = *t, !t.has(source.Script), t.has(source.Snippet)
	if t.step.Kind == journal.IteratePath {
		l.items.phase = opening
	}
}

func (l *loopState) nextDue() (time.Time, bool) {
	if s := &l.snippet; s.inGrace && !l.hasTimer {
		return s.graceEnd, true
	}
	return l.due, l.hasTimer
}

// advance works until the run is Waiting or Done.
func (r *run) advance() {
	returned := false
	defer func() {
		if fault := recover(); !returned {
			if fault == nil {
				fault = errGoexit
			}
			r.concludeWithFault(failure.NewFault(fault))
		}
	}()
	r.state = Runnable
	r.fuel.Draw()
	over, err := r.runEvents()
	if !over {
		err = r.orEnd(r.log.Flush())
	}
	if over || err != nil {
		r.finish(err)
	} else {
		r.state, r.horizon = Waiting, min(r.horizon, r.vm.FuelUsed())
		r.vm.EndSlice()
		r.vm.Heap().Rest()
		r.fuel.Draw()
	}
	returned = true
}

func (r *run) orEnd(err error) error {
	if err != nil {
		return r.vm.End(err)
	}
	return nil
}

// An event is one piece of work that enters the script.
type event func() error

func (r *run) runEvents() (over bool, err error) {
	for mark := r.vm.Mark(); ; r.vm.Drop(mark) {
		if err := r.endIfInterrupted(); err != nil {
			return true, err
		}
		next, over, err := r.nextEvent()
		if next == nil || err != nil {
			return over || err != nil, err
		}
		if err = r.vm.Scoped(next); err == nil {
			err = r.runJobs()
		}
		if err != nil {
			return true, err
		}
	}
}

// nextEvent returns what to do next. With nothing, the run is over or has to wait.
func (r *run) nextEvent() (next event, over bool, err error) {
	l, callsOpen := &r.loop, r.calls.Waits()
	switch {
	case l.task.step.Kind != 0:
		return r.runTask, false, nil
	case l.items.phase == offering:
		next, err := r.afterItem()
		return next, false, err
	case l.settled && !l.keptByTimer && !(callsOpen && (l.undefined || l.snippet.is)):
		return nil, true, nil
	case !l.hasTimer && !callsOpen:
		return nil, true, failure.ErrStalled
	case r.log.Peek() != 0:
		return r.recordedEvent()
	case r.graceIsOver():
		return nil, true, r.orEnd(r.log.Append(journal.Record{Kind: journal.GraceOver}))
	}
	r.inbox.reset()
	if next = r.calls.NextMessage(); next == nil && r.log != nil {
		if err := r.calls.Dispatch(); err != nil {
			return nil, true, err
		}
		next = r.calls.NextMessage()
	}
	switch {
	case next != nil:
		return next, false, nil
	case l.snippet.alarm.rang(): // its signal may just have been reset
		return r.nextEvent()
	case !l.hasTimer || !r.timerIsDue():
		return nil, false, r.endIfInterrupted()
	}
	return r.runTimer, false, r.orEnd(r.log.Append(journal.Record{Kind: journal.Timer}))
}

func (r *run) recordedEvent() (next event, over bool, err error) {
	switch record := r.log.Take(); {
	case record.Kind == journal.Timer && r.loop.hasTimer:
		return r.runTimer, false, nil
	case record.Kind == journal.GraceOver && r.loop.snippet.inGrace:
		return nil, true, nil
	default:
		return func() error { return r.calls.Replay(record) }, false, nil
	}
}

// timerIsDue also takes a timer as due when its real delay has passed, so that a
// clock which stands still does not hang the run.
func (r *run) timerIsDue() bool {
	l := &r.loop
	if r.box.Clock == nil {
		// Virtual time stands still during a call, or the outcome would depend on how fast the host is.
		return !r.calls.WaitsForHost()
	}
	now, ok := r.readClock()
	delay := l.due.Sub(now)
	if ok && delay > 0 && l.alarm == nil && r.setsAlarms() {
		l.alarm = r.inbox.setAlarm(delay)
	}
	return ok && (delay <= 0 || l.alarm.rang())
}

func (r *run) setsAlarms() bool { return !r.box.DrivenClock || r.loop.blocks }

func (r *run) stopAlarm() {
	r.loop.alarm.stop()
	r.loop.alarm = nil
}

func (r *run) runTimer() error {
	if r.stopAlarm(); r.box.Clock == nil && r.loop.due.After(r.box.VirtualNow) {
		r.box.VirtualNow = r.loop.due
	}
	return timers.RunNext(r.vm)
}

func (r *run) runTask() error {
	task := r.loop.task
	r.loop.task = Task{}
	if r.isSkipped() {
		return r.vm.End(r.skip())
	}
	if err := r.calls.ApplyReleases(); err != nil {
		return err
	}
	return r.setResult(r.perform(&task))
}

// setResult makes the run wait for a value. What a snippet throws waits for its open calls too.
func (r *run) setResult(result interp.Value, err error) error {
	vm, l := r.vm, &r.loop
	l.promised = err != nil || l.awaits && result.IsObject()
	switch {
	case err != nil && l.snippet.is && r.calls.Waits():
		reason, thrown := vm.Catch(err)
		if !thrown {
			return err
		}
		if result, err = vm.NewPromise(); err == nil {
			vm.RejectPromise(result, reason)
		}
	case err == nil && l.promised:
		result, err = vm.PromiseResolve(vm.Intrinsic(interp.PromiseConstructor), result)
	}
	if err != nil {
		return err
	}
	if vm.SetRoot(rootResult, result); l.promised {
		vm.MarkHandled(result)
	}
	return nil
}

func (r *run) resultSoFar() (interp.PromiseState, interp.Value) {
	if !r.loop.promised {
		return interp.Fulfilled, r.vm.Root(rootResult)
	}
	return r.vm.PromiseResult(r.vm.Root(rootResult))
}

const fuelPerEvent = 20

// runJobs runs what an event has made ready, and takes stock.
func (r *run) runJobs() error {
	vm, l := r.vm, &r.loop
	state, result, err := r.drain()
	if err != nil {
		return err
	}
	if l.snippet.is {
		r.beginGrace(state)
	} else if state == interp.Rejected {
		return vm.Throw(result)
	} else if reason, ok := vm.UnhandledRejection(); ok {
		return vm.Throw(reason)
	}
	due, hasTimer := timers.Next(vm)
	if hasTimer = hasTimer && !(l.snippet.inGrace && due.After(l.snippet.graceEnd)); !hasTimer || !due.Equal(l.due) {
		r.stopAlarm()
	}
	l.settled, l.undefined = state != interp.Pending, result.IsUndefined()
	l.hasTimer, l.keptByTimer, l.due = hasTimer, hasTimer && timers.KeepsAlive(vm), due
	return vm.Charge(fuelPerEvent)
}

// drain runs jobs, and goes on from a result that is only a step towards the run's.
func (r *run) drain() (state interp.PromiseState, result interp.Value, err error) {
	for l := &r.loop; err == nil; {
		var moved bool
		if err = builtins.Drain(r.vm); err == nil {
			moved, err = r.calls.Unjam()
		}
		if moved || err != nil {
			continue
		}
		switch state, result = r.resultSoFar(); {
		case state != interp.Fulfilled || l.items.phase == offering:
			return state, result, nil
		case l.snippet.is && !l.snippet.called && r.vm.Is(result, interp.ClassClosure):
			l.snippet.called = true
			err = r.setResult(r.vm.Call(result, interp.Undefined))
		case l.items.phase != notIterating:
			err = r.stepIterator(result)
		default:
			return state, result, nil
		}
	}
	return state, result, err
}
