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
	return vm.NewCell(Undefined, Int(int(kind)), first, second, derived, Undefined, Undefined)
}

func (vm *VM) enqueue(job heap.Value, outcome PromiseState, argument heap.Value) {
	vm.fuel -= 2
	fields := vm.h.Vector(job.Ref())
	fields[jobNext], fields[jobOutcome] = heap.Undefined, heap.Value(outcome)
	heap.Store(&fields[jobArgument], argument)
	if last := vm.roots[rootLastJob]; last.IsRef() {
		heap.Store(&vm.h.Vector(last.Ref())[jobNext], job)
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
		job := vm.Root(rootFirstJob)
		if vm.roots[rootFirstJob] = vm.Cell(job)[jobNext]; !vm.roots[rootFirstJob].IsRef() {
			vm.roots[rootLastJob] = heap.Undefined
		}
		vm.Cell(job)[jobNext], vm.roots[rootRunningJob] = heap.Undefined, vm.Raw(job)
		err := vm.runJob(job)
		if vm.roots[rootRunningJob] = heap.Undefined; err != nil {
			return err
		}
	}
	return nil
}

func (vm *VM) runJob(job Value) (err error) {
	first, value := vm.CellGet(job, jobFirst), vm.CellGet(job, jobArgument)
	rejected := PromiseState(vm.Cell(job)[jobOutcome]) == Rejected
	switch jobKind(vm.Cell(job)[jobKindField]) {
	case jobReaction:
		if rejected {
			first = vm.CellGet(job, jobSecond)
		}
		if vm.IsCallable(first) {
			value, err = vm.Call(first, Undefined, value)
		} else if rejected {
			err = vm.Throw(value)
		}
		return vm.settleDerived(vm.CellGet(job, jobDerived), value, err)
	case jobThenable:
		return vm.adoptThenable(vm.CellGet(job, jobDerived), value, first)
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
