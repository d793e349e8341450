package calls

import (
	"context"
	"errors"

	"github.com/djs-go/djs/internal/host/account"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

const (
	fuelPerCallback = 150
	// hostFrameBytes is what the Go stack of a host function that calls back counts for. It
	// is about 8 KiB, but Go doubles a stack when it grows.
	hostFrameBytes = 12 << 10
	requestBytes   = 512
)

// A request is a callback that a call's own goroutine waits for.
type request struct {
	callback int64
	args     []plain.Value
	// token and replies are zero in a replay.
	token   Token
	replies chan reply
	call    *Call
	holding account.Holding
}

type reply struct {
	result plain.Value
	err    error
}

// In reports whether the call belongs to a run of the sandbox with these callbacks, and is not over.
func (c *Call) In(callbacks *Callbacks) bool {
	t := c.table
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.Callbacks == callbacks && !t.closed
}

var errCallOver = errors.New("djs: the callback came after its host function's call was over")

// CallBack calls a script's function from inside a host function, as part of its run.
func (c *Call) CallBack(ctx context.Context, token Token, args []plain.Value) (plain.Value, error) {
	t := c.table
	if c.f.Mode == Sync {
		if !c.turn.TryLock() {
			return plain.Value{}, failure.ErrBusy
		}
		defer c.turn.Unlock()
		return t.callFromSync(c, token, args)
	}
	r := t.spareRequest.Swap(nil)
	if r == nil {
		r = &request{replies: make(chan reply, 1)}
	}
	r.callback, r.args, r.token = token.ID, args, token
	t.mu.Lock()
	over := t.closed || c.answered
	if !over {
		t.messages = append(t.messages, message{call: c, request: r})
		t.driver.Wake()
	}
	t.mu.Unlock()
	if over {
		return plain.Value{}, errCallOver
	}
	var callerDone <-chan struct{}
	if ctx != c.Context() {
		callerDone = ctx.Done()
	}
	select {
	case reply := <-r.replies:
		*r = request{replies: r.replies}
		t.spareRequest.Store(r)
		return reply.result, reply.err
	case <-callerDone:
		return plain.Value{}, context.Cause(ctx)
	case <-c.Context().Done():
		return plain.Value{}, context.Cause(c.Context())
	}
}

// callFromSync runs the engine beneath the host's code, which must not take a fault of
// the engine's for its own, or swallow it.
func (t *Table) callFromSync(call *Call, token Token, args []plain.Value) (result plain.Value, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			t.driver.Fail(failure.NewFault(fault))
			err = context.Cause(call.Context())
		}
	}()
	if call.Context().Err() != nil {
		return result, context.Cause(call.Context())
	}
	if err = t.Callbacks.Check(t.vm, token); err == nil {
		if err = t.record(journal.Record{Kind: journal.CalledBack, Call: call.id, Number: token.ID, Values: args}); err == nil {
			result, err = t.callNested(call, token.ID, args)
		}
	} else if _, full := t.vm.Catch(err); full {
		err = ErrReleased // looking up one that exists takes no room
	}
	if _, ending := t.vm.Ending(); ending != nil {
		t.driver.Fail(ending)
		return plain.Value{}, context.Cause(call.Context())
	}
	t.fuel.Draw()
	return result, err
}

// callNested calls back inside a sync call. It fails with call.exception or interp.ErrEnded.
func (t *Table) callNested(call *Call, id int64, args []plain.Value) (result plain.Value, err error) {
	vm := t.vm
	defer vm.Drop(vm.Mark())
	var frame account.Holding
	defer t.memory.Drop(&frame)
	call.calledBack = true
	err = vm.Scoped(func() error {
		if err := t.memory.Hold(&frame, hostFrameBytes+call.givenSize()); err != nil {
			return err
		}
		value, err := t.invoke(id, args)
		if err == nil {
			result, err = t.copyReply(call, value)
		}
		return err
	})
	if thrown, ok := vm.Catch(err); ok {
		err = t.describeThrown(call, thrown)
		call.thrown.Set(thrown)
	}
	return result, err
}

// Describer copies values out at the run's expense, within its limit on a copy.
func (t *Table) Describer() failure.Describer { return failure.Describer{VM: t.vm, MaxCopy: t.MaxCopy} }

func (t *Table) copyReply(call *Call, value interp.Value) (plain.Value, error) {
	result, err := t.Describer().CopyIfData(value, "result")
	if err == nil {
		err = t.holdReply(call, result.Size())
	}
	if err != nil {
		return plain.Value{}, err
	}
	return result, nil
}

// holdReply pays for what a host function has from its callbacks, which is taken to be one
// reply at a time. A sync function pays when it next calls back, since no script runs before.
func (t *Table) holdReply(call *Call, bytes int64) error {
	more := bytes - call.largestReply
	if more <= 0 {
		return nil
	}
	if call.f.Mode != Sync && !call.settled {
		if err := t.memory.Hold(&call.holding, more); err != nil {
			return err
		}
	}
	call.largestReply = bytes
	return nil
}

// describeThrown gives the host the error of a full heap in place of an exception that has no room.
func (t *Table) describeThrown(call *Call, thrown interp.Value) error {
	err := t.Describer().Exception(thrown)
	if described, ok := err.(*failure.Exception); ok {
		refusal := t.holdReply(call, described.Size())
		if full, ok := t.vm.Catch(refusal); ok {
			err = t.Describer().Exception(full)
		} else if refusal != nil {
			return refusal
		}
	}
	if err == interp.ErrEnded {
		return err
	}
	exception := t.Face.Offer(err)
	call.exception = exception
	return exception
}

func (t *Table) invoke(id int64, args []plain.Value) (interp.Value, error) {
	if err := t.vm.Charge(fuelPerCallback); err != nil {
		return interp.Value{}, err
	}
	f, _, err := Find(t.vm, id)
	if err == ErrReleased {
		return f, t.vm.End(t.Log.Diverged("has released a callback", journal.Record{Kind: journal.CalledBack}))
	} else if err != nil {
		return f, err
	}
	return transfer.Call(t.vm, f, args)
}

// onCallbackResult has the numbers of the run and of a request, and whether it is for a rejection.
var onCallbackResult = family.Declare(interp.Builtin{Alloc: interp.AllocTree, Rest: interp.TAny, Fn: toTable})

// callRequested is the event for a request. Its reply waits until the result has settled.
func (t *Table) callRequested(call *Call, r *request) error {
	vm := t.vm
	if r.replies != nil {
		if err := t.Callbacks.Check(vm, r.token); err == interp.ErrEnded {
			return err
		} else if err != nil {
			vm.Catch(err)
			r.replies <- reply{err: ErrReleased}
			return nil
		}
		if err := t.record(journal.Record{Kind: journal.CalledBack, Call: call.id, Number: r.callback, Values: r.args}); err != nil {
			return err
		}
	}
	call.calledBack, r.call = true, call
	value, err := t.invoke(r.callback, r.args)
	if r.args = nil; err != nil || !value.IsObject() {
		return t.replyTo(r, value, err)
	}
	t.lastRequest++
	var handlers [2]interp.Value
	for i := 0; err == nil && i < len(handlers); i++ {
		handlers[i], err = vm.NewFunction(onCallbackResult, interp.Int(t.Run), interp.Int(t.lastRequest), interp.Bool(i == 1))
	}
	if err == nil {
		err = t.memory.Hold(&r.holding, requestBytes)
	}
	if err == nil {
		err = vm.Await(value, handlers[0], handlers[1])
	}
	if err != nil {
		return t.replyTo(r, value, err)
	}
	put(&t.requests, t.lastRequest, r)
	t.block(call, 1)
	return nil
}

func (t *Table) callbackSettled(c interp.Call) (err error) {
	r := t.requests[c.Slot(1).Int64()]
	if r == nil || c.Slot(0).Int64() != t.Run {
		return nil
	}
	t.block(r.call, -1)
	if delete(t.requests, c.Slot(1).Int64()); c.Slot(2).IsTrue() {
		err = t.vm.Throw(c.Arg(0))
	}
	return t.replyTo(r, c.Arg(0), err)
}

func (t *Table) replyTo(r *request, value interp.Value, err error) error {
	t.memory.Drop(&r.holding)
	var result plain.Value
	if err == nil {
		result, err = t.copyReply(r.call, value)
	}
	if thrown, ok := t.vm.Catch(err); ok {
		if err = t.describeThrown(r.call, thrown); !r.call.settled {
			t.vm.CellSet(t.cellOf(r.call), openThrown, thrown)
		}
	}
	if err == interp.ErrEnded {
		return err
	}
	if t.fuel.Draw(); r.replies != nil {
		r.replies <- reply{result, err}
	}
	return nil
}
