package djs

import (
	"errors"

	"github.com/djs-go/djs/builtins/console"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

// maxMessage is the most units of a message that an Exception keeps.
const maxMessage = 16 << 10

// finish copies out the run's result or its exception, which the run pays for, and ends it.
func (r *run) finish(err error) {
	vm := r.vm
	var result Value
	if err == nil {
		result, err = r.copyResult()
	}
	if thrown, ok := vm.Catch(err); ok {
		err = r.exception(thrown)
	}
	_ = vm.Charge(0) // brings accrued work to account; an ending is seen below
	if stack, cause := vm.Ending(); cause != nil {
		err = r.endingError(cause, stack)
	}
	r.sample(vm.FuelUsed())
	r.draw()
	vm.Heap().Release(r.calls.leased)
	vm.Finish()
	r.final = r.measure()
	if r.final.Debt = 0; err != nil {
		result = Value{}
	}
	r.conclude(result, err)
}

// conclude is the part of ending that does not touch the VM.
func (r *run) conclude(result Value, err error) {
	r.state, r.result, r.err = Done, result, err
	r.stopAlarm()
	r.inbox.close()
	r.calls.drop()
	if r.unwatch != nil {
		r.unwatch()
	}
	r.cancel(errRunOver)
}

var errRunOver = errors.New("the run is over")

func (r *run) copyResult() (Value, error) {
	_, result := r.resultSoFar()
	data, err := r.copyIfData(result, "result")
	if err == nil {
		err = r.box.resultSchema.check(r.vm, data, "result")
	}
	if err != nil || !r.box.resultText {
		return Value(data), err
	}
	text, err := r.inspect(result, int(r.box.maxCopy))
	return Value(data.WithText(text)), err
}

// copyIfData returns a Value that says why, for what cannot be copied.
func (r *run) copyIfData(v interp.Value, name string) (plain.Value, error) {
	data, err := transfer.Export(r.vm, v, r.box.maxCopy)
	if _, ok := r.vm.Catch(err); ok {
		err = plain.Errorf("cannot be copied in the memory that is left")
	}
	if _, refused := err.(*plain.Error); refused {
		return plain.Refused(plain.Within(err, name)), nil
	}
	return data, err
}

func (r *run) inspect(v interp.Value, limit int) (string, error) {
	text, err := console.Inspect(r.vm, v)
	if _, ok := r.vm.Catch(err); ok {
		return r.vm.Describe(v), nil
	} else if err != nil {
		return "", err
	}
	return r.clip(text, limit)
}

// clip returns the start of a string. It needs no room in the heap, which may be full.
func (r *run) clip(s interp.Value, limit int) (string, error) {
	if err := r.vm.Charge(int64(min(r.vm.StringLen(s), limit))); err != nil {
		return "", err
	}
	return r.vm.Excerpt(s, limit), nil
}

// exception returns an *Exception, or interp.ErrEnded.
func (r *run) exception(thrown interp.Value) (err error) {
	vm, e := r.vm, &Exception{}
	e.Stack, e.excerpt = locate(vm.ThrowSite(thrown))
	switch {
	case vm.Is(thrown, interp.ClassError):
		e.Stack, e.excerpt = locate(vm.ErrorStack(thrown))
		if e.Name, err = r.errorPart(thrown, interp.KeyName); err == nil {
			e.Message, err = r.errorPart(thrown, interp.KeyMessage)
		}
		if e.cause = hostCause(vm, thrown); e.Name == "" {
			e.Name = "Error"
		}
	case thrown.IsString():
		e.Message, err = r.clip(thrown, maxMessage)
	default:
		e.Message, err = r.inspect(thrown, maxMessage)
	}
	if err != nil {
		return err
	}
	data, err := r.copyIfData(thrown, "exception")
	if err != nil {
		return err
	}
	e.Value = Value(data)
	return e
}

// errorPart reads a name or a message, which may run a getter. One that throws gives nothing.
func (r *run) errorPart(e interp.Value, key interp.Key) (string, error) {
	part, err := r.vm.Get(e, key)
	if err == nil && !part.IsUndefined() {
		part, err = r.vm.ToString(part)
	}
	if _, threw := r.vm.Catch(err); threw || err == nil && part.IsUndefined() {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return r.clip(part, maxMessage)
}

func (r *run) endingError(cause error, stack []interp.Location) error {
	switch cause {
	case interp.ErrOutOfFuel:
		cause = r.outOfFuel()
	case heap.ErrFull, heap.ErrPool:
		cause = r.box.memoryLimit(cause, r.vm.Heap().Used())
	}
	switch e := cause.(type) {
	case *LimitError:
		e.Stack, e.excerpt = locate(stack)
	case *AbortError:
		e.Stack, e.excerpt = locate(stack)
	}
	return cause
}
