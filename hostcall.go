package djs

import (
	"context"
	"errors"

	"github.com/djs-go/djs/internal/host/calls"
)

// A HostCall is one call of a host function: from [Run.Pending] for an [External] one, and
// from [CallOf] for any. Any goroutine may use it.
type HostCall calls.Call

// CallOf returns the call that a host function's context belongs to, or nil.
func CallOf(ctx context.Context) *HostCall { return (*HostCall)(calls.Of(ctx)) }

func (c *HostCall) inner() *calls.Call { return (*calls.Call)(c) }

// Name returns the path that the function was set under, or "module#export".
func (c *HostCall) Name() string { return c.inner().Name() }

// Args returns the script's arguments.
func (c *HostCall) Args() Args { return offerArgs(c.inner().Args()) }

// ID returns the number of the call in its run, from 1.
func (c *HostCall) ID() int64 { return c.inner().ID() }

// Position returns where the script made the call, with no Func.
func (c *HostCall) Position() Frame { return Frame(c.inner().Position()) }

// IdempotencyKey returns a text that no other call has, and that this one has again after a
// restart. It is empty unless the sandbox has a journal.
func (c *HostCall) IdempotencyKey() string { return c.inner().IdempotencyKey() }

// Repeated reports whether the journal says that the call was made before a restart too.
func (c *HostCall) Repeated() bool { return c.inner().Repeated() }

// Context returns a context that ends when the call needs no answer any more. [Charge] accepts it.
func (c *HostCall) Context() context.Context { return c.inner().Context() }

// Settle answers the call of an [External] function with a copy of v or, if err is not nil,
// rejects it. Answers reach the script in the order of Settle. One that comes after the call's
// time-out or the end of the run is dropped. Settle fails if the call was settled before, or
// if v cannot be copied, in which case the script gets that error too.
func (c *HostCall) Settle(v any, err error) error { return c.inner().Settle(v, err) }

// Charge bills the run for work that a host function is about to do. The context is the
// one that the function was given, or one derived from it. If the run cannot pay, it ends,
// and Charge returns an error that the function should return at once.
func Charge(ctx context.Context, fuel int64) error {
	switch c := calls.Of(ctx); {
	case c == nil:
		return errors.New("djs: Charge takes the context of a host function")
	case fuel < 0:
		return errors.New("djs: Charge takes no negative amount")
	default:
		return c.Charge(fuel)
	}
}
