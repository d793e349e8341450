package djs

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"

	"github.com/djs-go/djs/interp"
)

// A State says what a [Run] needs next.
type State int

// The states of a run.
const (
	Runnable State = iota // more fuel
	Waiting               // an answer from the host, or a timer: see Run.Ready
	Done                  // nothing; Run.Wait returns its result
)

// String returns the state's name.
func (s State) String() string { return [...]string{"Runnable", "Waiting", "Done"}[s] }

// Stats is what a run has used.
type Stats struct {
	// Fuel is what the run has spent. Debt is the part of it that passed the end of the
	// last slice, which the next slice pays first.
	Fuel, Debt int64
	// Heap is the bytes that count against the cap, garbage included, and PeakHeap the
	// most that there have been during the run.
	Heap, PeakHeap int64
	HostCalls      int64
	Collections    int64
}

// A Run is an execution that the host drives. One goroutine at a time may call Step,
// Slice or Wait, and sync host functions run on it; any may call the other methods.
//
// A run holds a goroutine only while it is paused in the middle of work. One that is
// dropped is ended when Go collects it, unless a host function still refers to it.
type Run struct {
	state *run
	owner *Sandbox // is not cleaned up before its run
}

type run struct {
	box    *sandbox
	vm     *interp.VM
	ctx    context.Context
	cancel context.CancelCauseFunc
	// unwatch, in a run from Start, stops what would abort it.
	unwatch func()
	// failure is set before cancel when the run is ended by something other than an abort.
	failure atomic.Pointer[error]

	// What follows belongs to whoever is using the sandbox.
	worker *worker // set while the run is in the middle of a slice's work
	state  State
	result Value
	err    error
	fault  *EngineError
	fuel   fuelState
	loop   loopState
	calls  callState
	inbox  inbox

	printed, collectionsBefore int64
	// stats is as of the last time that the run was let go. The sandbox's mu guards it.
	stats Stats
	final Stats
}

// begin starts a run, and returns with the sandbox in use.
func (s *sandbox) begin(ctx context.Context, start entry, await bool) (*run, error) {
	if err := s.acquire(); err != nil {
		return nil, err
	}
	r := &run{box: s, vm: s.vm, loop: loopState{start: start, await: await}, collectionsBefore: s.vm.Heap().Collections()}
	r.ctx, r.cancel = context.WithCancelCause(ctx)
	r.inbox.ready = make(chan struct{}, 1)
	r.beginFuel()
	s.vm.Heap().ResetPeak()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.run = r
	return r, nil
}

// Step runs one instruction, or one unit of a builtin's work, whatever that costs.
func (r *Run) Step() (State, error) {
	return r.drive(func(r *run) {
		if r.fuel.horizon = r.vm.FuelUsed(); r.worker == nil {
			r.fuel.horizon++
		}
		r.slice()
	})
}

// Slice runs until it has spent this much fuel, the run has to wait, or it is over. It
// never waits for an async call. Fuel that is left over is not kept. With [Done] comes
// the run's error, if it failed.
func (r *Run) Slice(fuel int64) (State, error) {
	if fuel <= 0 {
		return Runnable, fmt.Errorf("djs: a slice takes at least 1 unit of fuel, not %d", fuel)
	}
	return r.drive(func(r *run) {
		r.fuel.horizon = min(r.fuel.horizon+min(fuel, interp.NoLimit), interp.NoLimit)
		r.slice()
	})
}

// Wait drives the run to its end, and returns what [Sandbox.Run] would.
func (r *Run) Wait() (Value, error) {
	if state, err := r.drive(func(r *run) { r.result, r.err = r.wait() }); state != Done || err != nil {
		return Value{}, err
	}
	return r.state.result, nil
}

// drive does work with the sandbox in use, unless the run is over.
func (r *Run) drive(work func(*run)) (State, error) {
	defer runtime.KeepAlive(r)
	run, s := r.state, r.state.box
	s.mu.Lock()
	over, busy := s.run != run, s.inUse
	s.inUse = busy || !over
	s.mu.Unlock()
	switch {
	case over:
		return Done, run.err
	case busy:
		return Runnable, ErrBusy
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
	r.publish()
	over := r.state == Done
	s.inUse = false
	s.mu.Unlock()
	if over {
		r.traceUnanswered()
	}
}

// publish makes the run's progress known to other goroutines. The caller holds mu.
func (r *run) publish() {
	s := r.box
	if r.state != Done {
		r.stats = r.measure()
	} else if r.stats, s.run = r.final, nil; r.fault != nil && s.dead == nil {
		s.retire(r.fault)
	}
	s.stats = r.stats
}

func (r *run) measure() Stats {
	h, used := r.vm.Heap(), r.vm.FuelUsed()
	return Stats{used, max(0, used-r.fuel.horizon), h.Used(), h.Peak(), r.calls.made, h.Collections() - r.collectionsBefore}
}

// Ready signals that a [Waiting] run can go on. It is closed when the run is over.
func (r *Run) Ready() <-chan struct{} { return r.state.inbox.ready }

// Abort ends the run with an [*AbortError], unless it is over. A script that is
// executing stops within a million units of fuel.
func (r *Run) Abort(cause error) { r.state.abort(cause) }

func (r *run) abort(cause error) {
	r.cancel(cause)
	s := r.box
	s.mu.Lock()
	idle := s.run == r && !s.inUse
	if idle {
		r.unwind()
	}
	s.mu.Unlock()
	if idle {
		r.traceUnanswered()
	}
}

// fail ends the run with an error, from any goroutine.
func (r *run) fail(err error) {
	r.failure.CompareAndSwap(nil, &err)
	r.cancel(err)
}

// interruption returns the error that the run must end with, if there is one.
func (r *run) interruption() error {
	if r.ctx.Err() == nil {
		return nil
	}
	if failure := r.failure.Load(); failure != nil {
		return *failure
	}
	return &AbortError{Cause: context.Cause(r.ctx), contextErr: r.ctx.Err()}
}

// Stack returns where a paused run is, innermost frame first. It is empty while the
// run is executing or waiting, and once it is over.
func (r *Run) Stack() []Frame {
	s := r.state.box
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inUse || s.run != r.state {
		return nil
	}
	frames, _ := locate(s.vm.Stack())
	return frames
}

// Stats returns what the run had used when its latest slice ended.
func (r *Run) Stats() Stats {
	r.state.box.mu.Lock()
	defer r.state.box.mu.Unlock()
	return r.state.stats
}
