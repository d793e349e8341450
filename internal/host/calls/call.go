package calls

import (
	"context"
	"errors"
	"reflect"
	"strconv"
	"sync"
	"time"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/internal/host/account"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

// A Call is one call of a host function. Any goroutine may use its methods.
type Call struct {
	table *Table
	f     *Binding
	// These do not change once the host can see the call.
	id       int64
	args     []plain.Value
	first    [1]plain.Value // the room for args, in most calls
	site     site
	stage    journal.Stage
	repeated bool

	// contextMu guards these: see callContext.
	stopped   bool
	contextMu sync.Mutex
	made      context.Context
	cancel    context.CancelFunc

	// The table's mu guards these.
	answered, cutShort bool
	promised           int64 // through Charge, since the last answer
	deadline           *time.Timer

	// turn is held while a sync call is calling back, and once it has returned.
	turn sync.Mutex

	// These are the run's own.
	work         Work
	weight       int64 // of the decoded arguments
	largestReply int64 // of its callbacks
	holding      account.Holding
	fuel         int64
	awaited      int64   // callbacks whose results it waits for
	slot         int64   // in the list of open calls
	callbacks    []int64 // among the arguments, until the host has them
	memoKey      memoKey // zero if the call has no memo
	joined       []*Call // equal calls that wait for this one's answer
	stream       *stream
	// exception is the latest that a callback threw, as the host saw it.
	exception error
	// thrown is that exception itself, during a sync call.
	thrown                                           interp.Var
	traced                                           *traced // nil without a trace
	memoized, underWay, started, calledBack, settled bool
}

// A site is where in a program a call was made.
type site struct {
	program *bytecode.Program
	offset  int32
}

// An answer is what the host says to a call, or to a stream's demand for an item.
type answer struct {
	result  plain.Value
	err     error
	charged int64
	// finished is set when a stream has no more items.
	finished bool
	replayed bool
	// took is how long the host had the call, if a trace has asked.
	took time.Duration
	// worded is err as the script sees it, once that is known.
	worded *wording
}

// Name returns the name that the function was set under.
func (c *Call) Name() string { return c.f.Title() }

// ID returns the number of the call in its run.
func (c *Call) ID() int64 { return c.id }

// Args returns the arguments, which the caller must not change.
func (c *Call) Args() []plain.Value { return c.args }

// Repeated reports whether the call was made before a restart too.
func (c *Call) Repeated() bool { return c.repeated }

// Position returns where the script made the call.
func (c *Call) Position() failure.Frame { return c.site.frame() }

func (s site) frame() failure.Frame {
	if s.program == nil {
		return failure.Frame{}
	}
	line, column := s.program.LineColumn(s.offset)
	return failure.Frame{File: s.program.Name, Line: line, Column: column}
}

// IdempotencyKey is empty unless the run has a journal.
func (c *Call) IdempotencyKey() string {
	t := c.table
	if t.Log == nil {
		return ""
	}
	return t.Log.Header.ID + "-" + strconv.FormatInt(t.step, 10) + "-" + strconv.FormatInt(c.id, 10)
}

// Settle answers the call of an External function.
func (c *Call) Settle(v any, err error) error {
	if c.f.Mode != External {
		return errors.New("djs: " + c.Name() + " answers by returning, since it is not External")
	}
	var refusal error
	a := answer{err: err}
	if err == nil {
		a = c.copyAnswer(reflect.ValueOf(v))
		refusal = a.err
	}
	first, unparked := c.table.post(c, a)
	if !first {
		return errors.New("djs: the call of " + c.Name() + " was settled before")
	}
	if refusal == nil {
		return unparked
	}
	return refusal
}

var errTimedOut error = timeoutError{}

type timeoutError struct{}

func (timeoutError) Error() string { return "the call timed out" }
func (timeoutError) Unwrap() error { return context.DeadlineExceeded }

// copyAnswer copies a result before the host can change it.
func (c *Call) copyAnswer(v reflect.Value) answer {
	result, err := plain.FromValue(v, c.table.MaxCopy)
	return answer{result: result, err: plain.Within(err, "result")}
}

// failed returns the answer for an error of the host's.
func (c *Call) failed(err error) answer {
	if errors.Is(err, context.DeadlineExceeded) && c.f.Timeout > 0 && context.Cause(c.Context()) == errTimedOut {
		err = errTimedOut
	}
	return answer{err: err}
}

func (c *Call) perform(do Work) answer {
	v, err := do(c.Context())
	if err != nil {
		return c.failed(err)
	}
	return c.copyAnswer(reflect.ValueOf(v))
}

// Charge bills the run for the host's work, or ends it.
func (c *Call) Charge(fuel int64) error {
	t := c.table
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case c.answered || c.Context().Err() != nil:
		return errors.Join(errors.New("djs: Charge came after the call was over"), c.Context().Err())
	case !t.fuel.Promise(fuel):
		t.driver.Fail(interp.ErrOutOfFuel)
		return t.Face.Offer(t.fuel.Exhausted())
	}
	c.promised += fuel
	return nil
}
