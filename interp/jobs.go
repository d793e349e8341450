package interp

import "github.com/djs-go/djs/heap"

// A job is a cell with these fields. It waits on a promise, and then in the queue.
const (
	jobNext = iota
	jobKindField
	jobFirst
	jobSecond
	jobDerived
	jobOutcome // the PromiseState that it was queued with
	jobArgument
	jobFields
)

type jobKind int

const (
	jobReaction      jobKind = iota // call the first or the second handler, and settle derived
	jobThenable                     // let the argument's then method, first, settle derived
	jobResume                       // go on with the coroutine, first
	jobAnswerRequest                // answer the return request of the finished async generator, first
	jobCall                         // call first, with the argument unless that is Empty
)

var rootFirstJob, rootLastJob, rootRunningJob = NewRunRoot(), NewRunRoot(), NewRunRoot()

func (vm *VM) newJob(kind jobKind, first, second, derived Value) (Value, error) {
	if job, fields, ok := vm.rawCell(jobFields); ok {
		fields[jobArgument], fields[jobOutcome], fields[jobNext], fields[jobKindField] = heap.Undefined, heap.Undefined, heap.Undefined, heap.Value(kind)
		fields[jobFirst], fields[jobSecond], fields[jobDerived] = vm.Raw(first), vm.Raw(second), vm.Raw(derived)
		return vm.root(job), nil
	}
	return vm.NewCell(Undefined, Int(int(kind)), first, second, derived, Undefined, Undefined)
}

func (vm *VM) jobAt(job heap.Value) *[jobFields]heap.Value {
	first := uint(job.Ref()) + 1
	return (*[jobFields]heap.Value)(vm.h.Words[first : first+jobFields : first+jobFields])
}

func (vm *VM) enqueue(job heap.Value, outcome PromiseState, argument heap.Value) {
	vm.fuel -= 2
	fields := vm.jobAt(job)
	fields[jobNext], fields[jobOutcome] = heap.Undefined, heap.Value(outcome)
	heap.Store(&fields[jobArgument], argument)
	if last := vm.roots[rootLastJob]; last.IsRef() {
		heap.Store(&vm.jobAt(last)[jobNext], job)
	} else {
		vm.roots[rootFirstJob] = job
	}
	vm.roots[rootLastJob] = job
}

// Enqueue queues a call of a function, with an argument unless that is Empty. An
// exception from it fails the run.
func (vm *VM) Enqueue(f, argument Value) error {
	job, err := vm.newJob(jobCall, f, Undefined, Undefined)
	if err == nil {
		vm.enqueue(vm.Raw(job), Fulfilled, vm.Raw(argument))
	}
	return err
}

// RunJobs runs jobs until there are none, or one fails.
func (vm *VM) RunJobs() error {
	for loop := vm.Loop(); vm.roots[rootFirstJob].IsRef(); {
		if err := loop.Next(); err != nil {
			return err
		}
		job := vm.roots[rootFirstJob]
		next := &vm.jobAt(job)[jobNext]
		if vm.roots[rootFirstJob] = *next; !next.IsRef() {
			vm.roots[rootLastJob] = heap.Undefined
		}
		*next, vm.roots[rootRunningJob] = heap.Undefined, job
		err := vm.runJob(job)
		if vm.roots[rootRunningJob] = heap.Undefined; err != nil {
			return err
		}
	}
	return nil
}

func (vm *VM) runJob(job heap.Value) (err error) {
	fields := vm.jobAt(job)
	first, value, derived := vm.Handle(fields[jobFirst]), vm.Handle(fields[jobArgument]), vm.Handle(fields[jobDerived])
	rejected := PromiseState(fields[jobOutcome]) == Rejected
	switch jobKind(fields[jobKindField]) {
	case jobReaction:
		if rejected {
			first = vm.Handle(fields[jobSecond])
		}
		if vm.IsCallable(first) {
			value, err = vm.Call(first, Undefined, value)
		} else if rejected {
			err = vm.Throw(value)
		}
		return vm.settleDerived(derived, value, err)
	case jobThenable:
		return vm.adoptThenable(derived, value, first)
	case jobResume:
		mode := resumeNext
		if rejected {
			mode = resumeThrow
		}
		if value, err = vm.runCoroutine(first, mode, value, 0); vm.ClassOf(first) == classAsyncCall {
			return err
		}
		return vm.continueAsyncGenerator(first, value, err)
	case jobAnswerRequest:
		if rejected {
			err = vm.Throw(value)
		}
		return vm.continueAsyncGenerator(first, value, err)
	}
	if value.IsEmpty() {
		_, err = vm.Call(first, Undefined)
	} else {
		_, err = vm.Call(first, Undefined, value)
	}
	return err
}

func (vm *VM) settleDerived(derived, value Value, err error) error {
	switch {
	case derived.IsUndefined():
		return err
	case derived.IsObject() && err == nil:
		return vm.ResolvePromise(derived, value)
	case derived.IsObject():
		return vm.RejectWith(derived, err)
	}
	settler := vm.CellGet(derived, 0)
	if reason, ok := vm.Catch(err); ok {
		settler, value = vm.CellGet(derived, 1), reason
	} else if err != nil {
		return err
	}
	_, err = vm.Call(settler, Undefined, value)
	return err
}

func (vm *VM) adoptThenable(promise, thenable, then Value) error {
	// No script would see the resolving functions, nor the promise that then derives.
	if vm.IsIntrinsic(then, PromiseThen) && vm.Is(thenable, ClassPromise) && vm.Resolves(thenable, KeyConstructor, PromiseConstructor) &&
		vm.ResolvesToGetter(vm.Intrinsic(PromiseConstructor), SymbolSpecies, &SpeciesGetter[0]) {
		return vm.RejectWith(promise, vm.Then(thenable, Undefined, Undefined, promise))
	}
	c, err := vm.Resolvers(promise)
	if err != nil {
		return vm.RejectWith(promise, err)
	}
	_, err = vm.Call(then, thenable, c.Resolve, c.Reject)
	if reason, ok := vm.Catch(err); ok {
		_, err = vm.Call(c.Reject, Undefined, reason)
	}
	return err
}
