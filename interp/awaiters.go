package interp

import (
	"iter"
	"slices"

	"github.com/djs-go/djs/heap"
)

// A stack goes on past an await by following promises, which costs nothing until it is
// asked for. Outwards, a pending promise has the jobs that wait for it. Inwards, it has its
// source. Promises can form chains of any length and cycles, so each walk is bounded.

const (
	// maxOutwardHops bounds the walk that each new error pays for.
	maxOutwardHops = 2 * maxStackFrames
	// maxInwardSteps bounds the walk that the host asks for.
	maxInwardSteps = 1 << 16
)

// A Join is one input of Promise.all or the like. It is raw.
type Join struct {
	// Method is a string: the name of the method of Promise.
	Method heap.Value
	Index  int
	// Settler is the function that settles the combined promise.
	Settler heap.Value
}

var promiseTypeName = Literal("Promise")

// promiseOfJob returns the promise that the running job works towards, if any.
func (vm *VM) promiseOfJob() heap.Value {
	job := vm.roots[rootRunningJob]
	if !job.IsRef() {
		return heap.Undefined
	}
	return vm.outcomeOf(vm.h.Vector(job.Ref()))
}

// outcomeOf returns the promise that a job's result goes to, or else a value of another kind.
func (vm *VM) outcomeOf(job []heap.Value) heap.Value {
	if derived := job[jobDerived]; derived.Tag() == heap.TagCell {
		return vm.promiseOfSettler(vm.h.Vector(derived.Ref())[0])
	} else if jobKind(job[jobKindField]) != jobResume {
		return derived
	}
	co := job[jobFirst].Ref()
	if Class(vm.h.Words[co].Class()) == classAsyncCall {
		return *vm.field(co, asyncPromise)
	}
	if request := *vm.field(co, queueFirst); request.IsRef() {
		return vm.h.Vector(request.Ref())[requestPromise]
	}
	return heap.Undefined
}

func (vm *VM) isPending(v heap.Value) bool {
	return v.IsObject() && Class(vm.h.Words[v.Ref()].Class()) == ClassPromise && vm.stateOf(v.Ref()) == Pending
}

// promiseOfSettler returns the promise of a resolve or reject function that has not been called.
func (vm *VM) promiseOfSettler(f heap.Value) heap.Value {
	if vm.builtinOf(f) == rejectFunction {
		f = *vm.field(f.Ref(), nativeSlots)
	}
	if vm.builtinOf(f) == resolveFunction {
		return *vm.field(f.Ref(), nativeSlots)
	}
	return heap.Undefined
}

// awaiters yields the suspended functions that a promise's outcome passes through. As in
// node, it stops where that forks.
func (vm *VM) awaiters(start heap.Value) iter.Seq[site] {
	return func(yield func(site) bool) {
		for promise, hops := start, 0; hops < maxOutwardHops && vm.isPending(promise); hops++ {
			vm.fuel -= 2 * fuelPerHop
			waiting := *vm.field(promise.Ref(), promiseValue)
			if !waiting.IsRef() {
				return
			}
			job := vm.h.Vector(waiting.Ref())
			if job[jobNext].IsRef() {
				return
			}
			promise = vm.outcomeOf(job)
			if jobKind(job[jobKindField]) == jobResume {
				if !vm.isAwaiting(job[jobFirst]) || !yield(vm.awaitSite(job[jobFirst].Ref())) {
					return
				}
			} else if join, ok := vm.joinOf(job); ok {
				promise = vm.promiseOfSettler(join.Settler)
				if !yield(site{heap.Undefined, sitePlaceOf(join.Index, siteAwaits), join.Method, promiseTypeName.bits}) {
					return
				}
			} else if resolved := vm.promiseOfSettler(job[jobFirst]); resolved.IsObject() {
				promise = resolved
			}
		}
	}
}

func (vm *VM) joinOf(job []heap.Value) (Join, bool) {
	for _, handler := range job[jobFirst : jobSecond+1] {
		if b := vm.builtinOf(handler); b != nil && b.Join != nil {
			return b.Join(vm, vm.h.Words[handler.Ref()+heap.ObjectFields+nativeSlots:]), true
		}
	}
	return Join{}, false
}

// awaitSite is for a coroutine that is awaiting.
func (vm *VM) awaitSite(co heap.Ref) site {
	saved := vm.h.Vector(vm.field(co, coroutineRegisters).Ref())
	return vm.newSite(saved[0], saved[1], int(*vm.field(co, coroutinePC))-1, siteAwaits)
}

// Awaiters returns where the functions wait that a promise will wake, innermost first. It
// also takes the promise's resolve or reject function. It costs no fuel.
func (vm *VM) Awaiters(v Value) []Location {
	promise := vm.Raw(v)
	if !vm.isPending(promise) {
		promise = vm.promiseOfSettler(promise)
	}
	return vm.locate(vm.awaiters(promise))
}

// Waiting returns where the functions wait that a promise depends on, innermost first. Of
// the inputs of Promise.all and the like it follows the first that is pending. It costs no
// fuel.
func (vm *VM) Waiting(promise Value) []Location {
	var chain []heap.Ref // of coroutines, the innermost ones
	for at, steps := vm.Raw(promise), maxInwardSteps; at.IsRef() && steps > 0; steps-- {
		if vm.isAwaiting(at) {
			if slices.Contains(chain, at.Ref()) {
				break
			}
			chain = append(chain[max(0, len(chain)+1-maxStackFrames):], at.Ref())
		}
		at = vm.sourceOf(at, &steps)
	}
	return vm.locate(func(yield func(site) bool) {
		for i := len(chain) - 1; i >= 0 && yield(vm.awaitSite(chain[i])); i-- {
		}
	})
}

func (vm *VM) isAwaiting(v heap.Value) bool {
	class := Class(vm.h.Words[v.Ref()].Class())
	return v.IsObject() && (class == classAsyncCall || class == ClassAsyncGenerator) &&
		coroutineState(*vm.field(v.Ref(), coroutineStateField)) == stateAwaiting
}

// sourceOf returns what a promise, or a source of one, waits for. It takes a step for each
// item of a list that it passes over.
func (vm *VM) sourceOf(v heap.Value, steps *int) heap.Value {
	switch {
	case vm.isPending(v):
		return *vm.field(v.Ref(), promiseLink)
	case v.Tag() == heap.TagCell:
		return vm.moduleSource(vm.h.Vector(v.Ref()), steps)
	case vm.isAwaiting(v):
		// The operand of Await is among the registers that are saved.
		saved := vm.h.Vector(vm.field(v.Ref(), coroutineRegisters).Ref())
		_, code := vm.compiled(vm.templateOf(saved[0]))
		if operand := saved[code.Code[*vm.field(v.Ref(), coroutinePC)-1].B()]; vm.isPending(operand) {
			return operand
		}
	case v.IsObject() && Class(vm.h.Words[v.Ref()].Class()) == ClassArray:
		for _, input := range vm.elements(v.Ref()) {
			if *steps--; *steps <= 0 {
				break
			} else if vm.isPending(input) {
				return input
			}
		}
	}
	return heap.Undefined
}

// moduleSource returns the promise of a module's own code, or before that has started, a
// module that it waits for.
func (vm *VM) moduleSource(m []heap.Value, steps *int) heap.Value {
	if m[moduleBody].IsRef() {
		return m[moduleBody]
	}
	for _, required := range vm.h.Vector(m[moduleRequired].Ref()) {
		order := vm.h.Vector(required.Ref())[moduleAsyncOrder]
		if *steps--; *steps <= 0 || order.IsInt() && order < m[moduleAsyncOrder] {
			return required
		}
	}
	return heap.Undefined
}
