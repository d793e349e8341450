package djs

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/djs-go/djs/internal/host/plain"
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
		c.ctx, c.stop = context.WithTimeoutCause(ctx, c.f.timeout, errTimedOut)
	} else {
		c.ctx, c.stop = context.WithCancel(ctx)
	}
}

// perform does the call's work, and copies its result before the host can change it.
func (c *HostCall) perform(do work) (plain.Value, error) {
	v, err := do(c.ctx)
	if errors.Is(err, context.DeadlineExceeded) && c.f.timeout > 0 && context.Cause(c.ctx) == errTimedOut {
		err = errTimedOut
	}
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
