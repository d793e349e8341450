package interp

import "github.com/djs-go/djs/heap"

// The fields of a promise.
const (
	promiseState = iota // a PromiseState, and promiseHandled
	// promiseValue is the result or, until there is one, the waiting jobs, last first.
	promiseValue
	// promiseLink is a pending promise's source, if that is known, which only stacks read: a
	// coroutine, a module, another promise, or an array of inputs. Afterwards it links the
	// promises that were rejected with no handler.
	promiseLink
	promiseFields
)

// A PromiseState says how a promise has settled.
type PromiseState uint8

// The states of a promise.
const (
	Pending PromiseState = iota
	Fulfilled
	Rejected
	promiseHandled = 4
)

var (
	// promiseRecord is a promise as it is made.
	promiseRecord = DeclareRecord(ClassPromise, PromisePrototype)
	rootRejected  = NewRunRoot()
)

// NewPromise makes a pending promise.
func (vm *VM) NewPromise() (Value, error) {
	if promise, fields, ok := vm.RawRecord(promiseRecord); ok {
		*(*[promiseFields]heap.Value)(fields) = [...]heap.Value{heap.Value(Pending), heap.Undefined, heap.Undefined}
		return vm.root(promise), nil
	}
	return vm.NewPromiseWithProto(vm.Intrinsic(PromisePrototype))
}

// NewPromiseWithProto makes a pending promise of a subclass.
func (vm *VM) NewPromiseWithProto(proto Value) (Value, error) {
	promise, err := vm.NewRecordWithProto(promiseRecord, proto)
	if err == nil {
		vm.SetField(promise, promiseState, Int(int(Pending)))
	}
	return promise, err
}

// PromiseResult returns a promise's state and, unless that is Pending, its value.
func (vm *VM) PromiseResult(promise Value) (PromiseState, Value) {
	if state := vm.stateOf(vm.Ref(promise)); state != Pending {
		return state, vm.Field(promise, promiseValue)
	}
	return Pending, Undefined
}

func (vm *VM) promiseAt(promise heap.Ref) *[promiseFields]heap.Value {
	first := uint(promise) + heap.ObjectFields
	return (*[promiseFields]heap.Value)(vm.h.Words[first : first+promiseFields : first+promiseFields])
}

func (vm *VM) stateOf(promise heap.Ref) PromiseState {
	return PromiseState(*vm.field(promise, promiseState)) &^ promiseHandled
}

// SetSource notes what a promise waits for, unless it has settled or is no promise.
func (vm *VM) SetSource(promise, source Value) {
	if raw := vm.Raw(promise); vm.isPending(raw) {
		heap.Store(vm.field(raw.Ref(), promiseLink), vm.Raw(source))
	}
}

// MarkHandled keeps a promise's rejection from failing the run.
func (vm *VM) MarkHandled(promise Value) { *vm.field(vm.Ref(promise), promiseState) |= promiseHandled }

// settle settles a promise that is pending. It allocates nothing: the jobs were made
// when they began to wait.
func (vm *VM) settle(promise heap.Ref, state PromiseState, value heap.Value) {
	fields := vm.promiseAt(promise)
	if fields[promiseState]&^promiseHandled != heap.Value(Pending) {
		return
	}
	waiting, inOrder := fields[promiseValue], heap.Undefined
	fields[promiseState], fields[promiseLink] = fields[promiseState]|heap.Value(state), heap.Undefined
	heap.Store(&fields[promiseValue], value)
	for waiting.IsRef() {
		next := &vm.h.Words[waiting.Ref()+1+jobNext]
		rest := *next
		heap.Store(next, inOrder)
		waiting, inOrder = rest, waiting
	}
	for inOrder.IsRef() {
		job := inOrder
		inOrder = vm.h.Words[job.Ref()+1+jobNext]
		vm.enqueue(job, state, value)
	}
	if fields[promiseState] == heap.Value(Rejected) {
		heap.Store(&fields[promiseLink], vm.roots[rootRejected])
		vm.roots[rootRejected] = heap.Box(heap.TagObject, promise)
	}
}

// RejectPromise rejects a promise, unless it has settled.
func (vm *VM) RejectPromise(promise, reason Value) {
	vm.settle(vm.Ref(promise), Rejected, vm.Raw(reason))
}

// RejectWith rejects a promise if err is an exception. It returns any other error.
func (vm *VM) RejectWith(promise Value, err error) error {
	reason, ok := vm.Catch(err)
	if !ok {
		return err
	}
	vm.RejectPromise(promise, reason)
	return nil
}

// ResolvePromise does what a promise's resolve function does the first time.
func (vm *VM) ResolvePromise(promise, value Value) error {
	if vm.isNoThenable(vm.Raw(value)) {
		vm.settle(vm.Ref(promise), Fulfilled, vm.Raw(value))
		return nil
	}
	if vm.Same(promise, value) {
		return vm.RejectWith(promise, vm.TypeError("a promise cannot be resolved with itself"))
	}
	then, err := vm.Get(value, KeyThen)
	switch {
	case err != nil:
	case vm.IsCallable(then):
		var job Value
		if job, err = vm.newJob(jobThenable, then, Undefined, promise); err == nil {
			vm.enqueue(vm.Raw(job), Fulfilled, vm.Raw(value))
			vm.SetSource(promise, value)
		}
	default:
		vm.settle(vm.Ref(promise), Fulfilled, vm.Raw(value))
	}
	return vm.RejectWith(promise, err)
}

// isNoThenable reports whether v is known to be neither a promise nor like one.
func (vm *VM) isNoThenable(v heap.Value) bool {
	if !v.IsObject() || vm.RawIs(v, ClassPromise) {
		return !v.IsObject()
	}
	vm.fuel -= fuelPerHop
	then, ok := vm.recall(v.Ref(), KeyThen.v.bits)
	return ok && then == heap.Undefined
}

// A resolve function has its promise, until it or its reject function is called. The
// reject function has the resolve function.
var resolveFunction, rejectFunction, capabilityExecutor *Builtin

func init() {
	take := func(vm *VM, resolve Value) Value {
		promise := vm.Field(resolve, nativeSlots)
		vm.SetField(resolve, nativeSlots, Undefined)
		return promise
	}
	resolveFunction = Declare(Builtin{Length: 1, Alloc: AllocConstant, Rest: TAny, Fn: func(vm *VM, c Call) (Value, error) {
		if promise := take(vm, c.Callee()); promise.IsObject() {
			return Undefined, vm.ResolvePromise(promise, c.Arg(0))
		}
		return Undefined, nil
	}})
	rejectFunction = Declare(Builtin{Length: 1, Alloc: AllocNone, Rest: TAny, Fn: func(vm *VM, c Call) (Value, error) {
		if promise := take(vm, c.Slot(0)); promise.IsObject() {
			vm.RejectPromise(promise, c.Arg(0))
		}
		return Undefined, nil
	}})
	capabilityExecutor = Declare(Builtin{Length: 2, Alloc: AllocNone, Rest: TAny, Fn: func(vm *VM, c Call) (Value, error) {
		if !c.Slot(0).IsUndefined() || !c.Slot(1).IsUndefined() {
			return Value{}, vm.TypeError("the promise's executor has already been called")
		}
		c.SetSlot(0, c.Arg(0))
		c.SetSlot(1, c.Arg(1))
		return Undefined, nil
	}})
}

// A Capability is a promise, of any constructor, with the functions that settle it.
type Capability struct{ Promise, Resolve, Reject Value }

// Resolvers makes the resolve and reject functions of a promise.
func (vm *VM) Resolvers(promise Value) (c Capability, err error) {
	c.Promise = promise
	if c.Resolve, err = vm.NewFunction(resolveFunction, promise); err == nil {
		c.Reject, err = vm.NewFunction(rejectFunction, c.Resolve)
	}
	return c, err
}

// NewCapability is NewPromiseCapability.
func (vm *VM) NewCapability(constructor Value) (c Capability, err error) {
	if vm.IsIntrinsic(constructor, PromiseConstructor) {
		if c.Promise, err = vm.NewPromise(); err != nil {
			return c, err
		}
		return vm.Resolvers(c.Promise)
	}
	executor, err := vm.NewFunction(capabilityExecutor, Undefined, Undefined)
	if err != nil {
		return c, err
	}
	if c.Promise, err = vm.Construct(constructor, constructor, executor); err != nil {
		return c, err
	}
	c.Resolve, c.Reject = vm.Field(executor, nativeSlots), vm.Field(executor, nativeSlots+1)
	if !vm.IsCallable(c.Resolve) || !vm.IsCallable(c.Reject) {
		return c, vm.TypeError("the promise's constructor did not give its executor two functions")
	}
	return c, nil
}

// PromiseResolve returns value if it is a promise of this constructor, and else a
// new one that is resolved with it.
func (vm *VM) PromiseResolve(constructor, value Value) (Value, error) {
	if vm.Is(value, ClassPromise) {
		if own, err := vm.Get(value, KeyConstructor); err != nil || vm.Same(own, constructor) {
			return value, err
		}
	}
	if vm.IsIntrinsic(constructor, PromiseConstructor) {
		promise, err := vm.NewPromise()
		if err != nil {
			return Value{}, err
		}
		return promise, vm.ResolvePromise(promise, value)
	}
	c, err := vm.NewCapability(constructor)
	if err == nil {
		_, err = vm.Call(c.Resolve, Undefined, value)
	}
	return c.Promise, err
}

// Then is PerformPromiseThen. The handlers' outcome goes to derived: a promise that
// nothing else settles, a cell of a Capability's resolve and reject, or undefined.
// In that last case an exception of a handler fails the run.
func (vm *VM) Then(promise, onFulfilled, onRejected, derived Value) error {
	job, err := vm.newJob(jobReaction, onFulfilled, onRejected, derived)
	if err == nil {
		vm.waitFor(promise, job)
		vm.SetSource(derived, promise)
	}
	return err
}

// Await calls one of two functions when a value has settled, with the timing of await.
func (vm *VM) Await(value, onFulfilled, onRejected Value) error {
	return vm.onSettled(value, jobReaction, onFulfilled, onRejected)
}

func (vm *VM) onSettled(value Value, kind jobKind, first, second Value) (err error) {
	if vm.isNoThenable(vm.Raw(value)) {
		job, err := vm.newJob(kind, first, second, Undefined)
		if err == nil {
			vm.enqueue(vm.Raw(job), Fulfilled, vm.Raw(value))
		}
		return err
	}
	if !vm.isPlainPromise(vm.Raw(value)) {
		if value, err = vm.PromiseResolve(vm.Intrinsic(PromiseConstructor), value); err != nil {
			return err
		}
	}
	job, err := vm.newJob(kind, first, second, Undefined)
	if err == nil {
		vm.waitFor(value, job)
	}
	return err
}

// isPlainPromise reports whether v is a promise whose constructor is known to be the builtin.
func (vm *VM) isPlainPromise(v heap.Value) bool {
	if !vm.RawIs(v, ClassPromise) {
		return false
	}
	vm.fuel -= fuelPerHop
	constructor, ok := vm.recall(v.Ref(), KeyConstructor.v.bits)
	return ok && constructor.IsObject() && constructor == vm.soleIntrinsic(PromiseConstructor)
}

func (vm *VM) waitFor(promise, job Value) {
	fields := vm.promiseAt(vm.Ref(promise))
	fields[promiseState] |= promiseHandled
	if state := PromiseState(fields[promiseState]) &^ promiseHandled; state != Pending {
		vm.enqueue(vm.Raw(job), state, fields[promiseValue])
	} else {
		heap.Store(&vm.jobAt(vm.Raw(job))[jobNext], fields[promiseValue])
		heap.Store(&fields[promiseValue], vm.Raw(job))
	}
}

// forgetHandledRejections unlinks the rejected promises that have got a handler since.
func (vm *VM) forgetHandledRejections() {
	for link := &vm.roots[rootRejected]; link.IsRef(); vm.fuel -= 2 {
		next := vm.field(link.Ref(), promiseLink)
		if *vm.field(link.Ref(), promiseState)&promiseHandled != 0 {
			heap.Store(link, *next)
			*next = heap.Undefined
		} else {
			link = next
		}
	}
}

// UnhandledRejection returns the reason of the first promise that was rejected and
// still has no handler. Ask when the job queue is empty.
func (vm *VM) UnhandledRejection() (Value, bool) {
	vm.forgetHandledRejections()
	first := heap.Undefined
	for link := &vm.roots[rootRejected]; link.IsRef(); link = vm.field(first.Ref(), promiseLink) {
		first, *link = *link, heap.Undefined
	}
	if !first.IsRef() {
		return Value{}, false
	}
	return vm.Handle(*vm.field(first.Ref(), promiseValue)), true
}
