package interp

import (
	"cmp"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// rootModuleRun is a cell that stands for this run. It counts the modules that have
// had to wait.
var rootModuleRun = NewRunRoot()

// These are called when the code of the module in their slot has finished awaiting.
var moduleReturned, moduleThrew *Builtin

func init() {
	moduleReturned = Declare(Builtin{Alloc: AllocTree, Rest: TAny, Fn: func(vm *VM, c Call) (Value, error) {
		return Undefined, module{vm, c.Slot(0)}.finishWaiting()
	}})
	moduleThrew = Declare(Builtin{Alloc: AllocTree, Rest: TAny, Fn: func(vm *VM, c Call) (Value, error) {
		return Undefined, module{vm, c.Slot(0)}.failWaiting(c.Arg(0))
	}})
}

// An evaluation walks the graph depth first, and finds its cycles by Tarjan's
// algorithm: the modules of a cycle succeed or fail together.
type evaluation struct {
	vm *VM
	// current is the module whose requests are being visited, and open the last one
	// reached whose cycle is not complete.
	current, open Var
	reached       int
}

// evaluate runs a linked module after all that it needs, and returns a promise.
func (m module) evaluate() (Value, error) {
	vm := m.vm
	if m = m.settledBy(); m.status() != moduleFailed && m.has(modulePromise) {
		return m.get(modulePromise), nil
	}
	promise, err := vm.NewPromise()
	if err != nil {
		return Value{}, err
	}
	if !vm.roots[rootModuleRun].IsRef() {
		run, err := vm.NewCell(Int(0))
		if err != nil {
			return Value{}, err
		}
		vm.SetRoot(rootModuleRun, run)
	}
	e := evaluation{vm: vm, current: vm.Var(Undefined), open: vm.Var(Undefined)}
	err = e.walk(m)
	if reason, ok := vm.Catch(err); ok {
		vm.RejectPromise(promise, reason)
		err = e.failOpen(reason)
	} else if err == nil && m.status() == moduleEvaluated {
		err = vm.ResolvePromise(promise, Undefined)
	}
	if err == nil {
		m.set(modulePromise, promise)
		vm.SetSource(promise, m.cell)
	}
	return promise, err
}

// settledBy returns the module whose outcome is also this one's.
func (m module) settledBy() module {
	if status := m.status(); status == moduleWaiting || status == moduleEvaluated {
		return module{m.vm, m.get(moduleCycleRoot)}
	}
	return m
}

func (m module) rethrow() error {
	if reason := m.get(moduleError); !reason.IsEmpty() {
		return m.vm.Throw(reason)
	}
	return m.vm.ThrowError(ErrorPrototype, "the module "+quoted(m.program().Name)+" cannot be used: an earlier run was over before it had finished")
}

func (e *evaluation) walk(root module) error {
	switch status := root.status(); {
	case status == moduleFailed:
		return root.rethrow()
	case status > moduleLinked:
		return nil
	}
	e.enter(root)
	for loop := e.vm.Loop(); e.current.Raw().IsRef(); {
		if err := loop.Next(); err != nil {
			return err
		}
		if err := e.step(module{e.vm, e.current.Get()}); err != nil {
			return err
		}
	}
	return nil
}

func (e *evaluation) enter(m module) {
	m.setStatus(moduleEvaluating)
	m.set(moduleRun, e.vm.Root(rootModuleRun))
	m.set(moduleIndex, Int(e.reached))
	m.set(moduleLowIndex, Int(e.reached))
	m.set(moduleNextRequest, Int(0))
	m.set(moduleWaitsFor, Int(0))
	m.set(moduleImporter, e.current.Get())
	m.set(moduleBelow, e.open.Get())
	e.current.Set(m.cell)
	e.open.Set(m.cell)
	e.reached++
}

// step deals with a module's next request or, after the last, with the module itself.
func (e *evaluation) step(m module) error {
	next := m.number(moduleNextRequest)
	if next == len(m.program().Module.Requests) {
		return e.leave(m)
	}
	required := m.required(int32(next))
	if required.status() <= moduleLinked {
		e.enter(required)
		return nil
	}
	m.set(moduleNextRequest, Int(next+1))
	switch required = required.settledBy(); required.status() {
	case moduleFailed:
		return required.rethrow()
	case moduleEvaluating:
		m.set(moduleLowIndex, Int(min(m.number(moduleLowIndex), required.number(moduleLowIndex))))
	}
	if !required.has(moduleAsyncOrder) {
		return nil
	}
	m.set(moduleWaitsFor, Int(m.number(moduleWaitsFor)+1))
	return e.vm.Append(required.get(moduleWaiters), m.cell)
}

func (e *evaluation) leave(m module) error {
	vm, ready := e.vm, m.number(moduleWaitsFor) == 0
	if !ready || m.awaits() {
		waiters, err := vm.NewArray()
		if err != nil {
			return err
		}
		order := &vm.Cell(vm.Root(rootModuleRun))[0]
		*order++
		m.set(moduleAsyncOrder, vm.Handle(*order))
		m.set(moduleWaiters, waiters)
	}
	if ready {
		if err := m.execute(); err != nil {
			return err
		}
	}
	e.current.Set(m.get(moduleImporter))
	if m.number(moduleLowIndex) < m.number(moduleIndex) {
		return nil
	}
	return e.close(m.raw(moduleBelow), func(member module) {
		member.set(moduleCycleRoot, m.cell)
		if member.has(moduleAsyncOrder) {
			member.setStatus(moduleWaiting)
		} else {
			member.setStatus(moduleEvaluated)
		}
	})
}

// close takes the open modules that are above floor. It does not allocate.
func (e *evaluation) close(floor heap.Value, settle func(module)) error {
	for loop := e.vm.Loop(); e.open.Raw() != floor; {
		if err := loop.Next(); err != nil {
			return err
		}
		m := module{e.vm, e.open.Get()}
		e.open.Set(m.get(moduleBelow))
		m.set(moduleBelow, Undefined)
		m.set(moduleImporter, Undefined)
		settle(m)
	}
	return nil
}

func (e *evaluation) failOpen(reason Value) error {
	return e.close(heap.Undefined, func(m module) { m.fail(reason) })
}

func (m module) awaits() bool { return m.program().Functions[0].Kind == bytecode.Async }

// execute runs the module's own code, as far as its first await.
func (m module) execute() error {
	vm := m.vm
	if !m.awaits() {
		_, err := m.call(0)
		return err
	}
	returned, err := vm.NewFunction(moduleReturned, m.cell)
	if err != nil {
		return err
	}
	threw, err := vm.NewFunction(moduleThrew, m.cell)
	if err != nil {
		return err
	}
	promise, err := m.call(0)
	if err != nil {
		return err
	}
	m.set(moduleBody, promise)
	return vm.Then(promise, returned, threw, Undefined)
}

func (m module) succeed() error {
	m.setStatus(moduleEvaluated)
	m.set(moduleAsyncOrder, Undefined)
	if !m.has(modulePromise) {
		return nil
	}
	return m.vm.ResolvePromise(m.get(modulePromise), Undefined)
}

// finishWaiting completes a module, and runs those that waited for nothing else.
func (m module) finishWaiting() error {
	if m.status() != moduleWaiting {
		return nil
	}
	vm := m.vm
	ready, err := m.release()
	if err == nil {
		err = vm.sortRaw(vm.Elements(ready), func(a, b heap.Value) (int, error) {
			return cmp.Compare(vm.h.Vector(a.Ref())[moduleAsyncOrder], vm.h.Vector(b.Ref())[moduleAsyncOrder]), nil
		})
	}
	if reason, ok := vm.Catch(err); ok {
		return m.failWaiting(reason)
	}
	if err == nil {
		err = m.succeed()
	}
	if err != nil {
		return err
	}
	return vm.eachModule(ready, func(next module) error {
		if next.status() != moduleWaiting {
			return nil
		}
		err := next.execute()
		if reason, ok := vm.Catch(err); ok {
			return next.failWaiting(reason)
		}
		if err != nil || next.awaits() {
			return err
		}
		return next.succeed()
	})
}

// release lists the modules that can run once this one is finished, with no await
// in between.
func (m module) release() (Value, error) {
	vm := m.vm
	ready, err := vm.NewArray()
	if err != nil {
		return Value{}, err
	}
	releaseWaiters := func(finished module) error {
		return vm.eachModule(finished.get(moduleWaiters), func(waiter module) error {
			if waiter.settledBy().status() == moduleFailed {
				return nil
			}
			if waiter.set(moduleWaitsFor, Int(waiter.number(moduleWaitsFor)-1)); waiter.number(moduleWaitsFor) > 0 {
				return nil
			}
			return vm.Append(ready, waiter.cell)
		})
	}
	if err := releaseWaiters(m); err != nil {
		return Value{}, err
	}
	return ready, vm.eachModule(ready, func(next module) error {
		if next.awaits() {
			return nil
		}
		return releaseWaiters(next)
	})
}

// failWaiting fails a module and all that wait for it, depth first. It does not
// allocate: it walks with the fields that the evaluation has done with.
func (m module) failWaiting(reason Value) error {
	vm := m.vm
	current := vm.Var(Undefined)
	enter := func(next module) {
		if next.status() != moduleWaiting {
			return
		}
		next.fail(reason)
		next.set(moduleImporter, current.Get())
		next.set(moduleNextRequest, Int(0))
		current.Set(next.cell)
		if next.has(modulePromise) {
			vm.RejectPromise(next.get(modulePromise), reason)
		}
	}
	enter(m)
	for loop := vm.Loop(); current.Raw().IsRef(); {
		if err := loop.Next(); err != nil {
			return err
		}
		at := module{vm, current.Get()}
		if waiters, next := at.get(moduleWaiters), int64(at.number(moduleNextRequest)); next < vm.ArrayLen(waiters) {
			at.set(moduleNextRequest, Int(next+1))
			enter(module{vm, vm.Element(waiters, next)})
		} else {
			current.Set(at.get(moduleImporter))
		}
	}
	return nil
}
