package running

import (
	"time"

	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

// snippetState is how far a run that is a snippet has come.
type snippetState struct {
	is, called bool
	// inGrace is set once the result has settled. graceEnd is by the script's clock.
	inGrace  bool
	graceEnd time.Time
	alarm    *alarm
}

// beginGrace drops the timers that are left when a snippet's result settles.
func (r *run) beginGrace(result interp.PromiseState) {
	s := &r.loop.snippet
	if s.inGrace || result == interp.Pending {
		return
	}
	timers.Clear(r.vm)
	if s.inGrace = true; r.calls.Waits() {
		s.graceEnd = r.now().Add(r.box.Grace)
	}
}

// graceIsOver goes by real time, since a virtual clock stands still during a call.
func (r *run) graceIsOver() bool {
	s := &r.loop.snippet
	switch {
	case !s.inGrace:
		return false
	case !r.setsAlarms():
		now, _ := r.readClock()
		return !r.loop.hasTimer && !now.Before(s.graceEnd)
	case s.alarm == nil:
		s.alarm = r.inbox.setAlarm(r.box.Grace)
	}
	return s.alarm.rang()
}

// snippetVerdict throws what a snippet has left unhandled, now that nothing can handle it any more.
func (r *run) snippetVerdict(err error) error {
	if err != nil && err != failure.ErrStalled {
		return err
	}
	if state, reason := r.resultSoFar(); state == interp.Rejected {
		return r.vm.Throw(reason)
	}
	if reason, ok := r.vm.UnhandledRejection(); ok {
		return r.vm.Throw(reason)
	}
	return err
}

// showResult throws if the result cannot be shown, since its author has to change it.
func (r *run) showResult(result interp.Value) (plain.Value, error) {
	// A tool that a snippet only names, as if to look at it, must not be called for it.
	if r.vm.IsCallable(result) {
		return plain.Value{}, r.vm.TypeError("result is a function, which cannot be shown; call it")
	}
	data, err := transfer.Show(r.vm, result, r.box.MaxCopy)
	refusal, refused := err.(*plain.Error)
	if !refused {
		return data, err
	}
	kind := interp.TypeErrorPrototype
	if refusal.OverLimit {
		kind = interp.RangeErrorPrototype
	}
	return data, r.vm.ThrowError(kind, plain.Within(err, "result").Error())
}
