package running

import (
	"context"
	"errors"

	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

// A Reference is a script's function that the host holds. It keeps its sandbox alive.
type Reference struct {
	owner *Sandbox
	token calls.Token
}

// Reference is part of calls.Driver.
func (r *run) Reference(token calls.Token) plain.Target {
	owner := r.box.handle.Value()
	if owner == nil {
		owner = &Sandbox{r.box}
	}
	return &Reference{owner, token}
}

// Callback returns the function that the sandbox has under an id.
func (s *Sandbox) Callback(id int64) (*Reference, error) {
	found := &Reference{owner: s}
	err := s.using(func(s *sandbox) error {
		if err := s.restore(context.Background()); err != nil {
			return err
		}
		return s.between(func(vm *interp.VM) (err error) {
			if _, found.token, err = calls.Find(vm, id); err != nil {
				return err
			}
			return s.callbacks.Check(vm, found.token)
		})
	})
	return found, err
}

// ID is part of plain.Target.
func (f *Reference) ID() int64 { return f.token.ID }

// In returns the same function in a sandbox from a snapshot.
func (f *Reference) In(s *Sandbox) *Reference { return &Reference{s, f.token} }

// Release lets the function go, at the next moment at which its sandbox may change.
func (f *Reference) Release() {
	if f != nil {
		f.owner.state.callbacks.Release(f.token)
	}
}

var errNoReference = errors.New("djs: the Callback did not come from a script")

// Call calls the function: inside a host function of its sandbox as part of that run, and
// otherwise as a run of its own.
func (f *Reference) Call(ctx context.Context, args []any) (plain.Value, error) {
	if f == nil {
		return plain.Value{}, errNoReference
	}
	t := f.task(args)
	switch call := calls.Of(ctx); {
	case t.err != nil || call == nil:
	case call.In(&f.owner.state.callbacks):
		return call.CallBack(ctx, f.token, t.step.Values)
	case ctx.Err() != nil:
		// A function that outlives its run must not take the sandbox from the host.
		return plain.Value{}, context.Cause(ctx)
	}
	return f.owner.Execute(ctx, t)
}

// Start begins a run that calls the function.
func (f *Reference) Start(ctx context.Context, args []any) (*Run, error) {
	if f == nil {
		return nil, errNoReference
	}
	return f.owner.Start(ctx, f.task(args))
}

func (f *Reference) task(args []any) Task {
	t := Task{step: journal.Record{Kind: journal.CallRef, Number: f.token.ID}, token: f.token}
	t.step.Values, t.err = f.owner.state.copyArguments("the callback", args)
	return t
}

func (r *run) callReference(t *Task) (interp.Value, error) {
	f, found, err := calls.Find(r.vm, t.step.Number)
	if err != nil {
		return f, err
	}
	if t.token != (calls.Token{}) && found != t.token {
		return f, calls.ErrReleased
	}
	return transfer.Call(r.vm, f, t.step.Values)
}
