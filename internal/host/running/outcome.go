package running

import (
	"errors"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

// finish copies out the run's result or its exception, which the run pays for, and ends it.
func (r *run) finish(err error) {
	vm := r.vm
	if failed := r.failure.Load(); failed != nil {
		if fault, ok := (*failed).(*failure.Fault); ok {
			r.concludeWithFault(fault)
			return
		}
	}
	if r.loop.snippet.is {
		err = r.snippetVerdict(err)
	}
	var result plain.Value
	if err == nil {
		result, err = r.copyResult()
	}
	if thrown, ok := vm.Catch(err); ok {
		err = r.calls.Describer().Exception(thrown)
	}
	_ = vm.Charge(0) // brings accrued work to account; an ending is seen below
	stack, cause := vm.Ending()
	if cause != nil {
		err = r.endingError(cause, stack)
	}
	if r.log != nil {
		err = r.recordEnd(err, cause != nil)
	}
	r.sample(vm.FuelUsed())
	r.fuel.Draw()
	r.memory.DropAll()
	vm.Finish()
	r.final = r.measure()
	vm.Idle()
	if r.final.Debt = 0; err != nil {
		result = plain.Value{}
	}
	r.conclude(result, err)
}

func (r *run) concludeWithFault(fault *failure.Fault) {
	r.faulty = true
	r.conclude(plain.Value{}, fault)
}

// conclude is the part of ending that does not touch the VM.
func (r *run) conclude(result plain.Value, err error) {
	r.state, r.result, r.err = Done, result, r.box.Face.Offer(err)
	r.stopAlarm()
	r.loop.snippet.alarm.stop()
	r.loop = loopState{}
	r.calls.Close()
	r.inbox.close()
	if r.unwatch != nil {
		r.unwatch()
	}
	r.cancel(errRunOver)
}

var errRunOver = errors.New("the run is over")

func (r *run) copyResult() (data plain.Value, err error) {
	_, result := r.resultSoFar()
	if r.loop.snippet.is {
		data, err = r.showResult(result)
	} else {
		data, err = r.calls.Describer().CopyIfData(result, "result")
	}
	// In a run that iterates, the schema is about the items.
	if err == nil && r.vm.Root(rootIterator).IsUndefined() {
		data, err = r.box.Result.Check(r.vm, data, "result")
	}
	if err != nil || !r.box.ResultText {
		return data, err
	}
	text, err := r.calls.Describer().Inspect(result, int(r.box.MaxCopy))
	return data.WithText(text), err
}

func (r *run) endingError(cause error, stack []interp.Location) error {
	switch cause {
	case interp.ErrOutOfFuel:
		cause = r.fuel.Exhausted()
	case heap.ErrFull, heap.ErrPool:
		cause = r.box.memoryLimit(cause, r.vm.Heap().Used())
	}
	if _, aborted := cause.(*failure.Abort); aborted && len(stack) == 0 {
		stack = r.waitingStack()
	}
	if len(stack) == 0 {
		return cause
	}
	switch e := cause.(type) {
	case *failure.Limit:
		e.Place = failure.Locate(stack)
	case *failure.Abort:
		e.Place = failure.Locate(stack)
	}
	return cause
}
