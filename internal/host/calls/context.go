package calls

import (
	"context"
	"time"
)

// A callContext is the context of a call. Most functions never watch theirs, so the one that
// it stands for is only made when it is needed.
type callContext Call

type callKey struct{}

// Of returns the call that a host function's context belongs to, or nil.
func Of(ctx context.Context) *Call {
	c, _ := ctx.Value(callKey{}).(*Call)
	return c
}

// Context returns a context that ends when the call needs no answer any more.
func (c *Call) Context() context.Context { return (*callContext)(c) }

// begin marks the moment at which the host gets the call.
func (c *Call) begin() {
	if c.f.Timeout > 0 {
		c.made, c.cancel = context.WithTimeoutCause(c.table.driver.Context(), c.f.Timeout, errTimedOut)
	}
	if c.started, c.callbacks = true, nil; c.table.Trace != nil {
		c.traced.began = time.Now()
	}
}

// stop ends the call's context.
func (c *Call) stop() {
	c.contextMu.Lock()
	defer c.contextMu.Unlock()
	if c.made != nil {
		c.cancel()
	} else if c.table.driver.Context().Err() == nil {
		c.stopped = true
	}
}

func (c *callContext) real() context.Context {
	c.contextMu.Lock()
	defer c.contextMu.Unlock()
	switch run := c.table.driver.Context(); {
	case c.made != nil:
	case c.stopped: // before the run, however that has ended since
		c.made, c.cancel = context.WithCancel(context.WithoutCancel(run))
		c.cancel()
	default:
		c.made, c.cancel = context.WithCancel(run)
	}
	return c.made
}

func (c *callContext) Done() <-chan struct{} { return c.real().Done() }

func (c *callContext) Deadline() (time.Time, bool) {
	if c.f.Timeout > 0 {
		return c.real().Deadline()
	}
	return c.table.driver.Context().Deadline()
}

func (c *callContext) Err() error {
	c.contextMu.Lock()
	defer c.contextMu.Unlock()
	switch {
	case c.made != nil:
		return c.made.Err()
	case c.stopped:
		return context.Canceled
	}
	return c.table.driver.Context().Err()
}

func (c *callContext) Value(key any) any {
	if key == (callKey{}) {
		return (*Call)(c)
	}
	return c.real().Value(key)
}

func (c *callContext) String() string { return "the context of a call of " + c.f.Title() }
