package running

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/djs-go/djs/internal/host/account"
	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

// A State says what a Run needs next.
type State int

// The states, in the order of package djs.
const (
	Runnable State = iota
	Waiting
	Done
)

// Stats is what a run has used.
type Stats struct{ Fuel, Debt, Heap, PeakHeap, HostCalls, Collections int64 }

// A Run is the host's handle for a run that it drives. If it is dropped, the run is ended.
type Run struct {
	state *run
	owner *Sandbox // is not cleaned up before its run
}

type run struct {
	box    *sandbox
	vm     *interp.VM
	log    *journal.Log
	ctx    context.Context
	cancel context.CancelCauseFunc
	// unwatch, in a run from Start, stops what would abort it.
	unwatch func()
	// failure is set before cancel when the run is ended by something other than an abort.
	failure atomic.Pointer[error]
	calls   calls.Table
	inbox   inbox

	// What follows belongs to whoever is using the sandbox.
	worker *worker // set while the run is in the middle of a slice's work
	state  State
	result plain.Value
	err    error
	faulty bool // the VM may be damaged
	fuel   account.Fuel
	memory account.Memory
	pace
	loop loopState
	nap  napState
	// recorded is how the journal says that the run ended, if it does.
	recorded journal.Kind

	printed, collectionsBefore int64
	final                      Stats

	// The sandbox's mu guards these.
	stats   Stats         // as of the last time that the run was let go
	unwound chan struct{} // set while the host's code is being unwound
	aborted chan struct{} // set if abort ends the run, and closed when the trace has seen its last call
}

// Execute takes a task to its end.
func (s *Sandbox) Execute(ctx context.Context, t Task) (plain.Value, error) {
	defer runtime.KeepAlive(s)
	r, err := s.state.begin(ctx, &t)
	if err != nil {
		return plain.Value{}, err
	}
	defer r.recycle()
	defer r.release()
	if r.wait(); r.isPrivate() {
		s.state.exposedRuns--
	}
	return r.result, r.err
}

// spareRuns holds cleared ones.
var spareRuns = sync.Pool{New: func() any { return new(run) }}

// isPrivate reports whether a run that is over is sound, and no other goroutine has ever had it.
func (r *run) isPrivate() bool { return r.inbox.ready == nil && r.calls.Unused() && !r.faulty }

// recycle offers a run that is over for reuse, if it may.
func (r *run) recycle() {
	if r.isPrivate() {
		*r = run{}
		spareRuns.Put(r)
	}
}

// Start begins a run that the caller drives.
func (s *Sandbox) Start(ctx context.Context, t Task) (*Run, error) {
	r, err := s.state.begin(ctx, &t)
	if err != nil {
		return nil, err
	}
	return s.handOver(r), nil
}

var errDropped = errors.New("the run was dropped")

func (s *Sandbox) handOver(r *run) *Run {
	handle := &Run{r, s}
	r.inbox.open()
	cleanup := runtime.AddCleanup(handle, func(r *run) { go r.abort(errDropped) }, r)
	stop := context.AfterFunc(r.ctx, func() { r.abort(nil) })
	r.unwatch = func() {
		cleanup.Stop()
		stop()
	}
	r.release()
	return handle
}

// begin starts a run, and returns with the sandbox in use.
func (s *sandbox) begin(ctx context.Context, t *Task) (*run, error) {
	if t.err != nil {
		return nil, s.Face.Offer(t.err)
	}
	if err := s.acquire(); err != nil {
		return nil, err
	}
	if s.history != nil {
		if err := s.beginStep(ctx, t); err != nil {
			s.letGo()
			return nil, err
		}
	}
	return s.newRun(ctx, t), nil
}

func (s *sandbox) newRun(ctx context.Context, t *Task) *run {
	s.runs++
	s.exposedRuns++
	r := spareRuns.Get().(*run)
	r.box, r.vm, r.log, r.collectionsBefore = s, s.vm, s.history.journal(), s.vm.Heap().Collections()
	r.ctx, r.cancel = context.WithCancelCause(ctx)
	r.loop.begin(t)
	config := calls.Config{
		MaxCopy: s.MaxCopy, MaxCalls: s.MaxCalls, MaxConcurrent: s.MaxConcurrent,
		Face: s.Face, Log: r.log, Run: s.runs, Callbacks: &s.callbacks,
	}
	if r.recorded = r.log.Outcome().Kind; r.recorded == 0 {
		config.Trace = s.Trace
	}
	r.calls.Open(s.vm, r, &r.fuel, &r.memory, config)
	r.memory.Open(s.vm, s.Budget, max(s.MaxHeap, s.MaxCopy))
	r.nextSample = profileInterval
	s.vm.Begin(r.fuel.Open(s.vm, s.Budget, s.MaxFuel), r.yield)
	s.vm.Heap().ResetPeak()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.run = r
	return r
}

// Step runs one instruction, or one unit of a builtin's work.
func (r *Run) Step() (State, error) {
	return r.drive(func(r *run) {
		if r.horizon = r.vm.FuelUsed(); r.worker == nil {
			r.horizon++
		}
		r.slice()
	})
}

// Slice runs until it has spent this much fuel, the run has to wait, or it is over.
func (r *Run) Slice(fuel int64) (State, error) {
	if fuel <= 0 {
		return Runnable, fmt.Errorf("djs: a slice takes at least 1 unit of fuel, not %d", fuel)
	}
	return r.drive(func(r *run) {
		if r.horizon = min(r.horizon+min(fuel, interp.NoLimit), interp.NoLimit); r.horizon == interp.NoLimit {
			r.proceed() // a slice with no end cannot pause
		} else {
			r.slice()
		}
	})
}

// Wait drives the run to its end.
func (r *Run) Wait() (plain.Value, error) {
	if state, err := r.drive((*run).wait); state != Done || err != nil {
		return plain.Value{}, err
	}
	return r.state.result, nil
}

// drive does work with the sandbox in use, unless the run is over.
func (r *Run) drive(work func(*run)) (State, error) {
	defer runtime.KeepAlive(r)
	run, s := r.state, r.state.box
	s.mu.Lock()
	over, busy, unwound := s.run != run, s.inUse, cmp.Or(run.aborted, run.unwound)
	s.inUse = busy || !over
	s.mu.Unlock()
	switch {
	case unwound != nil:
		<-unwound
		return Done, run.err
	case over:
		return Done, run.err
	case busy:
		return Runnable, failure.ErrBusy
	}
	defer run.release()
	work(run)
	return run.state, run.err
}

// release lets go of the sandbox.
func (r *run) release() {
	s := r.box
	s.mu.Lock()
	if r.state != Done && r.ctx.Err() != nil {
		r.unwind()
	}
	if r.publish(); r.state == Waiting {
		r.doze()
	}
	over := r.state == Done
	s.inUse = false
	s.mu.Unlock()
	if over {
		r.calls.TraceUnanswered()
	}
}

// publish makes the run's progress known to other goroutines. The caller holds mu.
func (r *run) publish() {
	s := r.box
	if r.state != Done {
		r.stats = r.measure()
	} else if r.stats, s.run = r.final, nil; r.faulty && s.dead == nil {
		s.retire(r.err)
	}
	s.stats = r.stats
}

func (r *run) measure() Stats {
	h, used := r.vm.Heap(), r.vm.FuelUsed()
	return Stats{used, max(0, used-r.horizon), h.Used(), h.Peak(), r.calls.Made(), h.Collections() - r.collectionsBefore}
}

// Ready signals that a waiting run can go on. It is closed when the run is over.
func (r *Run) Ready() <-chan struct{} { return r.state.inbox.ready }

// Pending returns the calls of external functions that wait for an answer, oldest first.
func (r *Run) Pending() []*calls.Call { return r.state.calls.Pending() }

// Abort ends the run, unless it is over.
func (r *Run) Abort(cause error) { r.state.abort(cause) }

func (r *run) abort(cause error) {
	r.cancel(cause)
	s := r.box
	s.mu.Lock()
	idle := s.run == r && !s.inUse
	if idle {
		r.aborted = make(chan struct{})
		defer close(r.aborted)
		r.unwind()
	}
	s.mu.Unlock()
	if idle {
		r.calls.TraceUnanswered()
	}
}

// Context is part of calls.Driver.
func (r *run) Context() context.Context { return r.ctx }

// Wake is part of calls.Driver.
func (r *run) Wake() { r.inbox.wake() }

// Fail ends the run with an error, from any goroutine.
func (r *run) Fail(err error) {
	r.failure.CompareAndSwap(nil, &err)
	r.cancel(r.box.Face.Offer(err))
}

// interruption returns the error that the run must end with, if there is one.
func (r *run) interruption() error {
	if r.ctx.Err() == nil {
		return nil
	}
	if failure := r.failure.Load(); failure != nil {
		return *failure
	}
	return &failure.Abort{Cause: context.Cause(r.ctx), ContextErr: r.ctx.Err()}
}

// whileIdle does work on a run that is paused or waiting, and on no other.
func (r *Run) whileIdle(work func(*run)) {
	s := r.state.box
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.inUse && s.run == r.state {
		work(r.state)
	}
}

// Due returns when a waiting run has to go on, by the host's clock, if no answer comes first.
func (r *Run) Due() (due time.Time, ok bool) {
	r.whileIdle(func(r *run) {
		if r.state == Waiting && r.box.Clock != nil {
			due, ok = r.loop.nextDue()
		}
	})
	return due, ok
}

// Stats returns what the run had used when its latest slice ended.
func (r *Run) Stats() Stats {
	r.state.box.mu.Lock()
	defer r.state.box.mu.Unlock()
	return r.state.stats
}
