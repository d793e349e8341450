package djs

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/djs-go/djs/internal/plain"
	"github.com/djs-go/djs/interp"
)

// A HostCall is a call of an [External] function. Any goroutine may use it.
type HostCall struct {
	run  *run
	f    *binding
	args Args
	ctx  context.Context
	stop context.CancelFunc

	// The inbox's mu guards these until answered is set, after which they do not change.
	answered bool
	result   plain.Value
	err      error
	charged  int64 // through Charge
	deadline *time.Timer

	// These are the run's own.
	fuel     int64
	leased   int64
	slot     int64       // in the list of open calls
	memoKey  memoKey     // zero if the function has no memo
	joined   []*HostCall // equal calls that wait for this one's answer
	memoized bool
}

// A CallTrace is what [WithTrace] sees of one call.
type CallTrace struct {
	// Name is the path that the function was set under.
	Name   string
	Args   Args
	Result Value
	Err    error
	// Fuel is what the call cost the run: its copies, its options and what it charged.
	Fuel int64
	// Memoized is set if the answer came from [FuncMemo].
	Memoized bool
}

// Name returns the path that the function was set under.
func (c *HostCall) Name() string { return c.f.name }

// Args returns the script's arguments.
func (c *HostCall) Args() Args { return slices.Clone(c.args) }

// Context returns a context that ends when the call needs no answer any more. [Charge] accepts it.
func (c *HostCall) Context() context.Context { return c.ctx }

// Settle answers the call with a copy of v or, if err is not nil, rejects it. Answers
// reach the script in the order of Settle. One that comes after the call's time-out or
// the end of the run is dropped. Settle fails if the call was settled before, or if v
// cannot be copied, in which case the script gets that error too.
func (c *HostCall) Settle(v any, err error) error {
	result, copyErr := c.copyAnswer(v, err)
	if err == nil {
		err = copyErr
	}
	if !c.run.inbox.post(c, result, err) && c.err != errTimedOut {
		return errors.New("djs: the call of " + c.f.name + " was settled before")
	}
	return copyErr
}

var errTimedOut error = timeoutError{}

type timeoutError struct{}

func (timeoutError) Error() string { return "the call timed out" }
func (timeoutError) Unwrap() error { return context.DeadlineExceeded }

func (c *HostCall) copyAnswer(v any, failure error) (plain.Value, error) {
	if failure != nil {
		return plain.Value{}, nil
	}
	result, err := plain.FromGo(v, c.run.box.maxCopy)
	return result, plain.Within(err, "result")
}

type callKey struct{}

// begin gives the call its context.
func (c *HostCall) begin() {
	if ctx := context.WithValue(c.run.ctx, callKey{}, c); c.f.timeout > 0 {
		c.ctx, c.stop = context.WithTimeout(ctx, c.f.timeout)
	} else {
		c.ctx, c.stop = context.WithCancel(ctx)
	}
}

// perform does the call's work, and copies its result before the host can change it.
func (c *HostCall) perform(do work) (plain.Value, error) {
	v, err := do(c.ctx)
	if err != nil {
		return plain.Value{}, err
	}
	return c.copyAnswer(v, nil)
}

// Charge bills the run for work that a host function is about to do. The context is the
// one that the function was given, or one derived from it. If the run cannot pay, it ends,
// and Charge returns an error that the function should return at once.
func Charge(ctx context.Context, fuel int64) error {
	c, ok := ctx.Value(callKey{}).(*HostCall)
	switch {
	case !ok:
		return errors.New("djs: Charge takes the context of a host function")
	case fuel < 0:
		return errors.New("djs: Charge takes no negative amount")
	}
	r := c.run
	r.inbox.mu.Lock()
	defer r.inbox.mu.Unlock()
	switch {
	case c.answered || c.ctx.Err() != nil:
		return errors.Join(errors.New("djs: Charge came after the call was over"), c.ctx.Err())
	case fuel > r.fuel.spendable.Load()-r.fuel.unbilled.Load():
		r.fail(interp.ErrOutOfFuel)
		return r.outOfFuel()
	}
	c.charged += fuel
	r.fuel.unbilled.Add(fuel)
	return nil
}

// Pending returns the calls of [External] functions that wait for an answer, oldest first.
func (r *Run) Pending() []*HostCall {
	in := &r.state.inbox
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.Clone(in.pending)
}

// An inbox is how other goroutines reach a run.
type inbox struct {
	mu      sync.Mutex
	ready   chan struct{}
	closed  bool
	pending []*HostCall
	answers []*HostCall
	alarm   *time.Timer
	rang    bool
}

func (in *inbox) signal() {
	select {
	case in.ready <- struct{}{}:
	default:
	}
}

// expect starts a call's time-out, and shows it to the host if it is external.
func (in *inbox) expect(c *HostCall) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if c.f.mode == externalFunc {
		in.pending = append(in.pending, c)
	}
	if c.f.timeout > 0 {
		c.deadline = time.AfterFunc(c.f.timeout, func() { in.post(c, plain.Value{}, errTimedOut) })
	}
}

// post queues a call's answer, and reports whether it is the first.
func (in *inbox) post(c *HostCall, result plain.Value, err error) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	if c.answered {
		return false
	}
	if in.closed {
		return true
	}
	c.answered, c.result, c.err = true, result, err
	if c.deadline != nil {
		c.deadline.Stop()
	}
	if i := slices.Index(in.pending, c); i >= 0 {
		in.pending = slices.Delete(in.pending, i, i+1)
	}
	in.answers = append(in.answers, c)
	in.signal()
	return true
}

// take returns the oldest answer, if there is one, and whether the alarm has rung.
func (in *inbox) take() (c *HostCall, rang bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	select {
	case <-in.ready:
	default:
	}
	if len(in.answers) > 0 {
		c, in.answers[0] = in.answers[0], nil
		in.answers = in.answers[1:]
	}
	return c, in.rang
}

func (in *inbox) setAlarm(delay time.Duration) *time.Timer {
	in.mu.Lock()
	defer in.mu.Unlock()
	var alarm *time.Timer
	alarm = time.AfterFunc(delay, func() {
		in.mu.Lock()
		defer in.mu.Unlock()
		if in.alarm == alarm {
			in.rang = true
			in.signal()
		}
	})
	in.alarm = alarm
	return alarm
}

func (in *inbox) stopAlarm(alarm *time.Timer) {
	in.mu.Lock()
	defer in.mu.Unlock()
	alarm.Stop()
	in.alarm, in.rang = nil, false
}

func (in *inbox) close() {
	in.mu.Lock()
	defer in.mu.Unlock()
	if !in.closed {
		in.closed, in.pending, in.answers = true, nil, nil
		close(in.ready)
	}
}
