package calls

import (
	"cmp"
	"strings"

	"github.com/djs-go/djs/builtins/events"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

const (
	fuelPerHostCall = 200
	// What an argument and a remembered result count for, beyond their data.
	argumentBytes = 64
	memoBytes     = 160
)

// callHost is what a script's call of a host function does.
func (t *Table) callHost(c interp.Call) (interp.Value, error) {
	vm, before := t.vm, t.vm.FuelUsed()
	t.lastID++
	call := &Call{table: t, f: vm.External(c.Slot(0)).(*Binding), id: t.lastID, site: t.site()}
	if t.hand == nil {
		t.hand = newHand(t)
	}
	if t.Trace != nil {
		call.traced = &traced{at: t.position(call.site)}
	}
	signal := vm.Var(interp.Undefined)
	a, err := t.admit(call, c, signal)
	switch _, refused := err.(*plain.Error); {
	case refused:
		a, err = answer{err: err}, nil
	case err != nil:
	case call.f.Mode != Sync:
		var handle interp.Value
		if handle, err = t.openCall(call, a, signal.Get()); err == nil {
			call.fuel += vm.FuelUsed() - before
			return handle, nil
		}
	case !call.memoized:
		if a, err = t.performSync(call); err != nil {
			t.unanswered = append(t.unanswered, call)
		}
	}
	call.fuel = vm.FuelUsed() - before
	if len(call.callbacks) > 0 {
		reason, thrown := vm.Catch(err)
		if err = cmp.Or(t.dropCallbacks(call), err); thrown && err != interp.ErrEnded {
			err = vm.Throw(reason)
		}
	}
	var value interp.Value
	if err == nil {
		value, err = t.receive(call, &a)
	}
	if call.f.Mode == Sync || call.f.Mode == Stream {
		return value, err
	}
	// An async function never throws; it rejects.
	reason, thrown := vm.Catch(err)
	if !thrown {
		return interp.Value{}, err
	}
	promise, err := vm.NewPromise()
	if err == nil {
		vm.RejectPromise(promise, reason)
	}
	return promise, err
}

// admit copies and checks a call's arguments, counts it, and takes its price. A
// *plain.Error refuses the arguments. The answer is that of a memoized call.
func (t *Table) admit(call *Call, c interp.Call, signal interp.Var) (a answer, err error) {
	vm, f := t.vm, call.f
	if err := vm.Charge(fuelPerHostCall); err != nil {
		return a, err
	}
	if err := t.copyArguments(call, c, signal); err != nil {
		return a, err
	}
	if s := signal.Get(); s.IsObject() {
		if reason, aborted := events.Aborted(vm, s); aborted {
			return a, vm.Throw(reason)
		}
	} else if a.result, call.memoized = t.recall(call); call.memoized {
		return a, nil
	}
	if f.Argument != nil {
		checked, err := f.Argument.Check(vm, call.firstArgument(), "argument")
		if err != nil {
			return a, err
		}
		if len(call.args) > 0 {
			call.args[0] = checked
		}
	}
	cost, err := t.hand.prepare(call)
	if err != nil {
		return a, err
	}
	if err := t.count(f); err != nil {
		return a, err
	}
	bounded := func(fuel int64) int64 { return min(max(fuel, 0), interp.NoLimit) }
	return a, vm.Charge(bounded(f.Cost) + bounded(cost) + call.weight/interp.BytesPerFuel)
}

// decode runs the host's code: the methods with which its types decode themselves.
func (t *Table) decode(call *Call, how *plain.Decoding) (err error) {
	if call.f.Prepare == nil {
		return nil
	}
	*how = plain.Decoding{Strict: true, Stopped: t.driver.Context()}
	if call.f.takesCallbacks {
		how.Callback = func(id int64) plain.Callback {
			return plain.NewCallback(t.driver.Reference(t.Callbacks.token(id)))
		}
	}
	call.work, err = call.f.Prepare(call.args, how)
	call.weight = how.Weight
	return err
}

// guests takes what is not data out of a call's arguments.
type guests struct {
	call   *Call
	signal interp.Var
}

func (g *guests) Admit(out *plain.Writer, o interp.Value, depth int) (bool, error) {
	t := g.call.table
	switch {
	case depth <= 1 && events.IsSignal(t.vm, o):
		g.signal.Set(o)
		out.Kind(plain.Undefined)
	case g.call.f.takesCallbacks && t.vm.IsCallable(o):
		id, err := t.keepCallback(o)
		if err != nil {
			return false, err
		}
		g.call.callbacks = append(g.call.callbacks, id)
		out.Function(id)
	default:
		return false, nil
	}
	return true, nil
}

func (t *Table) copyArguments(call *Call, c interp.Call, signal interp.Var) error {
	vm, f, wanted := t.vm, call.f, c.Len()
	if f.Rest == nil {
		wanted = min(wanted, len(f.Params))
	}
	var size int64
	call.args, t.hand.guests = call.first[:0], guests{call, signal}
	defer func() { t.hand.guests = guests{} }()
	loop := vm.Loop()
	for i := range wanted {
		if err := loop.Next(); err != nil {
			return err
		}
		data, err := transfer.ExportWith(vm, c.Arg(i), t.MaxCopy, &t.hand.guests)
		if size += data.Size() + argumentBytes*int64(min(i, 1)); size > t.MaxCopy {
			err = plain.TooLarge(t.MaxCopy)
		}
		if err != nil {
			call.args, call.first[0] = nil, plain.Value{}
			return plain.Within(err, f.nameOf(i))
		}
		call.args = append(call.args, data)
	}
	// As with fetch, a signal may come in one more argument than the function takes.
	if extra := c.Arg(wanted); extra.IsObject() {
		if !events.IsSignal(vm, extra) {
			extra, _ = vm.Peek(extra, keySignal)
		}
		if events.IsSignal(vm, extra) {
			signal.Set(extra)
		}
	}
	return nil
}

var keySignal = interp.Name("signal")

func (c *Call) firstArgument() plain.Value {
	if len(c.args) == 0 {
		return plain.Value{}
	}
	return c.args[0]
}

// argumentSize returns the Go memory of the arguments before they are decoded.
func (c *Call) argumentSize() (bytes int64) {
	for _, arg := range c.args {
		bytes += arg.Size() + argumentBytes
	}
	return bytes + int64(len(c.memoKey.args))
}

// givenSize returns the Go memory that the host's function has from the script.
func (c *Call) givenSize() int64 { return c.weight + c.argumentSize() + c.largestReply }

type memoKey struct {
	f    *Func
	args string
}

// recall reports whether an earlier call has this one's answer, or is going to.
func (t *Table) recall(call *Call) (result plain.Value, memoized bool) {
	if !call.f.Memo || call.f.Mode == Stream {
		return result, false
	}
	var tapes strings.Builder
	for _, arg := range call.args {
		tapes.WriteString(arg.Tape())
	}
	call.memoKey = memoKey{call.f.Func, tapes.String()}
	result, memoized = t.memo[call.memoKey]
	return result, memoized || t.leaders[call.memoKey] != nil
}

func (t *Table) remember(call *Call, result plain.Value) error {
	if call.memoKey.f == nil || call.memoized {
		return nil
	}
	err := t.memory.Hold(&t.remembered, memoBytes+int64(len(call.memoKey.args))+result.Size())
	if err == nil {
		put(&t.memo, call.memoKey, result)
	}
	return err
}

func (t *Table) count(f *Binding) error {
	if t.made >= t.MaxCalls {
		return t.vm.End(&failure.Limit{Resource: failure.HostCalls, Limit: t.MaxCalls, Used: t.made + 1})
	}
	if f.Quota != NoQuota {
		made := t.madeOf[f.Func] + 1
		if made > f.Quota {
			return t.vm.End(&failure.Limit{Resource: failure.FuncCalls, Limit: f.Quota, Used: made, Function: f.Title()})
		}
		put(&t.madeOf, f.Func, made)
	}
	t.made++
	return nil
}
