package djs

import (
	"time"

	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/running"
)

// A State says what a [Run] needs next.
type State int

// The states of a run.
const (
	Runnable State = iota // more fuel
	Waiting               // an answer from the host, a timer, or Run.Item: see Run.Ready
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
// Slice or Wait; any may call the other methods. Sync host functions run on that goroutine,
// unless the host has taken a [Callback] from the sandbox: a slice can then end inside them.
//
// A run holds a goroutine only while it is paused in the middle of work. One that is
// dropped is ended when Go collects it, unless a host function still refers to it.
type Run struct{ inner *running.Run }

func offerRun(r *running.Run, err error) (*Run, error) {
	if r == nil {
		return nil, err
	}
	return &Run{r}, nil
}

// Step runs one instruction, or one unit of a builtin's work, whatever that costs.
func (r *Run) Step() (State, error) {
	state, err := r.inner.Step()
	return State(state), err
}

// Slice runs until it has spent this much fuel, the run has to wait, or it is over. It
// never waits for an async call. Fuel that is left over is not kept. With [Done] comes
// the run's error, if it failed.
func (r *Run) Slice(fuel int64) (State, error) {
	state, err := r.inner.Slice(fuel)
	return State(state), err
}

// Wait drives the run to its end, and returns what [Sandbox.Run] would.
func (r *Run) Wait() (Value, error) { return offerValue(r.inner.Wait()) }

// Ready signals that a [Waiting] run can go on. It is closed when the run is over.
func (r *Run) Ready() <-chan struct{} { return r.inner.Ready() }

// Pending returns the calls of [External] functions that wait for an answer, oldest first.
func (r *Run) Pending() []*HostCall {
	return each(r.inner.Pending(), func(c *calls.Call) *HostCall { return (*HostCall)(c) })
}

// Item takes the item at which a run from [Sandbox.StartIterate] is [Waiting], if it is at one.
// The next slice then asks the script for another.
func (r *Run) Item() (item Value, ok bool) {
	data, ok := r.inner.Item()
	return Value(data), ok
}

// Due returns when a [Waiting] run's next timer is due, by the clock of [WithClock] or
// [WithDrivenClock]. A host that closes a sandbox with a journal resumes it by then.
func (r *Run) Due() (due time.Time, ok bool) { return r.inner.Due() }

// Abort ends the run with an [*AbortError], unless it is over. A script that is
// executing stops within a million units of fuel.
func (r *Run) Abort(cause error) { r.inner.Abort(cause) }

// Stack returns where a run is paused or waits, innermost frame first. For a [Waiting] run
// that is the chain of awaits that its result depends on or, without one, the oldest open
// call or the next timer. It is empty while the run is executing, and once it is over.
func (r *Run) Stack() []Frame { return offerFrames(r.inner.Stack()) }

// Stats returns what the run had used when its latest slice ended.
func (r *Run) Stats() Stats { return Stats(r.inner.Stats()) }
