package djs

import (
	"context"

	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/running"
)

// ErrReleased says that a sandbox does not have the function of a [Callback].
var ErrReleased = calls.ErrReleased

// A Callback is a function that a script has handed to the host. A host function gets one
// by having this type among its arguments, at any depth. The function, and all that it
// refers to, counts against the cap until it is released. Any goroutine may use a Callback.
//
// The zero Callback stands for a function that was left out.
type Callback plain.Callback

func (c Callback) reference() *running.Reference {
	f, _ := plain.Callback(c).Target().(*running.Reference)
	return f
}

// Call calls the function with copies of args, and returns a copy of its result.
//
// With the context of a host function of the same sandbox, the call is part of that
// function's run, under its fuel. From an async function the result is awaited; from a
// sync one it cannot be. If the host function returns the [*Exception] that it got, the
// script sees what it threw. With any other context, the call is a run of its own, as
// [Sandbox.Call] is.
func (c Callback) Call(ctx context.Context, args ...any) (Value, error) {
	return offerValue(c.reference().Call(ctx, args))
}

// Start is [Sandbox.Start] for a call that is a run of its own.
func (c Callback) Start(ctx context.Context, args ...any) (*Run, error) {
	return offerRun(c.reference().Start(ctx, args))
}

// In returns the same function in a sandbox that was made from a snapshot of its own,
// taken after the script handed it over. In any other sandbox it fails with [ErrReleased].
func (c Callback) In(s *Sandbox) Callback {
	if c.reference() == nil {
		return c
	}
	return Callback(plain.NewCallback(c.reference().In(s.inner)))
}

// Release lets the function go, in its own sandbox only. Releasing twice is harmless.
func (c Callback) Release() { c.reference().Release() }

// ID returns the number under which [Sandbox.Callback] finds the function, also after its
// sandbox has been rebuilt from a journal. That of the zero Callback is 0.
func (c Callback) ID() int64 {
	if c.reference() == nil {
		return 0
	}
	return c.reference().ID()
}

// Callback returns the function with this [Callback.ID], or fails with [ErrReleased].
func (s *Sandbox) Callback(id int64) (Callback, error) {
	f, err := s.inner.Callback(id)
	if err != nil {
		return Callback{}, err
	}
	return Callback(plain.NewCallback(f)), nil
}
