package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// A coroutine is a generator, an async generator, or the call of an async function.
// While it is suspended, its live registers are in a vector. These are its fields.
const (
	coroutineStateField = iota
	coroutineRegisters
	coroutinePC // counted from the start of the code
	coroutineArgc
	coroutineFields
	// asyncPromise follows in the call of an async function.
	asyncPromise = coroutineFields
)

// fixedRegisters counts the function and this, which stay in the vector while it runs.
const fixedRegisters = 2

type coroutineState int

const (
	stateStart coroutineState = iota
	stateYielded
	stateAwaiting
	stateRunning
	stateDone
)

func (s coroutineState) suspended() bool { return s <= stateYielded }

type resumeMode int

const (
	resumeNext resumeMode = iota
	resumeThrow
	resumeReturn
)

func (vm *VM) coroutineState(co Value) coroutineState {
	return coroutineState(vm.RawField(co, coroutineStateField).Int())
}

func (vm *VM) setCoroutineState(co heap.Ref, state coroutineState) {
	*vm.field(co, coroutineStateField) = heap.Value(state)
	if state == stateDone {
		*vm.field(co, coroutineRegisters) = heap.Undefined
	}
}

var asyncCallRecord = DeclareRecord(classAsyncCall, ObjectPrototype)

// startAsync runs StartAsync.
func (vm *VM) startAsync() error {
	if promise, state, ok := vm.RawRecord(promiseRecord); ok {
		if call, fields, ok := vm.RawRecord(asyncCallRecord); ok {
			f := &vm.frames[vm.top]
			*(*[promiseFields]heap.Value)(state) = [...]heap.Value{heap.Value(Pending), heap.Undefined, call}
			*(*[asyncPromise + 1]heap.Value)(fields) = [...]heap.Value{heap.Undefined, heap.Undefined, heap.Undefined, heap.Value(f.argc), promise}
			f.flags, f.extra = f.flags|frameCoroutine, call
			return nil
		}
	}
	promise, err := vm.NewPromise()
	if err != nil {
		return err
	}
	co, err := vm.NewRecord(asyncCallRecord)
	if err != nil {
		return err
	}
	f, call := &vm.frames[vm.top], vm.Raw(co)
	*vm.field(call.Ref(), coroutineArgc), *vm.field(call.Ref(), asyncPromise) = heap.Value(f.argc), vm.Raw(promise)
	heap.Store(vm.field(vm.Ref(promise), promiseLink), call)
	f.flags, f.extra = f.flags|frameCoroutine, call
	return nil
}

// reserveRegisters makes the vector that suspend fills.
func (vm *VM) reserveRegisters(co Value) error {
	if vm.RawField(co, coroutineRegisters).IsRef() {
		return nil
	}
	if cell, registers, ok := vm.rawCell(uint(vm.frames[vm.top].size)); ok {
		clear(registers)
		heap.Store(vm.field(vm.Ref(co), coroutineRegisters), cell)
		return nil
	}
	saved, err := vm.NewVector(heap.KindVector, int64(vm.frames[vm.top].size), Int(0))
	if err == nil {
		vm.SetField(co, coroutineRegisters, saved)
	}
	return err
}

// suspend saves the top frame, which the caller then pops.
func (vm *VM) suspend(co Value, state coroutineState) {
	f, words := &vm.frames[vm.top], vm.h.Words
	fields := words[vm.Ref(co)+heap.ObjectFields:][:coroutineFields]
	saved, r := vm.h.Vector(fields[coroutineRegisters].Ref()), (*registers)(vm.stack[f.base:])
	live := saved[:min(len(saved), liveAcross(vm.running(f)))]
	for i := range live {
		heap.Store(&live[i], r[uint8(i)])
	}
	vm.Accrue(int64(len(live)) / 4)
	fields[coroutinePC], fields[coroutineStateField] = heap.Value(f.pc-vm.codeStart(f)), heap.Value(state)
}

// In linked code, an instruction that suspends has its count of live registers in C,
// halved and rounded up, above Yield's own bit.
func withLiveCount(ins bytecode.Instr, live uint8) bytecode.Instr {
	return bytecode.Make(ins.Op(), ins.A(), ins.B(), (max(live, 2)-1)&^1|min(ins.C(), 1), ins.D())
}

func liveAcross(ins bytecode.Instr) int { return int(ins.C()&^1) + 2 }

// resume pushes a suspended coroutine's frame. To throw in it is left to the caller.
func (vm *VM) resume(co Value, mode resumeMode, value Value, flags frameFlags) error {
	if vm.top+1 >= len(vm.frames) || int(vm.sp)+window > len(vm.stack) {
		if err := vm.ensureFrame(); err != nil {
			return err
		}
	}
	words, generator, base := vm.h.Words, vm.Raw(co), uint(vm.sp)
	first := uint(generator.Ref()) + heap.ObjectFields
	fields := (*[coroutineFields]heap.Value)(words[first : first+coroutineFields : first+coroutineFields])
	saved, r := vm.h.Vector(fields[coroutineRegisters].Ref()), (*registers)(vm.stack[base:base+256:base+256])
	pc := words[vm.templateOf(saved[0])+templateCode].Ref() + heap.CodeStart + fields[coroutinePC].Ref()
	ins, sent := bytecode.Instr(words[pc-1]), vm.Raw(value)
	live := saved[:min(len(saved), liveAcross(ins))]
	r[0], r[1] = live[0], live[1]
	for i := fixedRegisters; i < len(live); i++ {
		r[uint8(i)], live[i] = live[i], 0
	}
	vm.Accrue(fuelPerIteration + int64(len(live))/4)
	if coroutineState(fields[coroutineStateField]) != stateStart && mode != resumeThrow {
		if r[ins.A()] = sent; mode == resumeReturn {
			pc += heap.Ref(ins.D())
		}
	}
	fields[coroutineStateField] = heap.Value(stateRunning)
	vm.top++
	f := &vm.frames[vm.top]
	f.pc, f.base, f.argc, f.size, f.flags, f.extra = pc, uint32(base), uint32(fields[coroutineArgc]), uint8(len(saved)), flags|frameCoroutine, generator
	return nil
}

// runCoroutine resumes a coroutine from Go, and waits until it suspends or ends.
func (vm *VM) runCoroutine(co Value, mode resumeMode, value Value, flags frameFlags) (Value, error) {
	if vm.depth >= vm.stackEnd {
		return vm.runCoroutineOnFreshStack(co, mode, value, flags)
	}
	if err := vm.enterCall(); err != nil {
		return Value{}, err
	}
	mark, floor := vm.Mark(), vm.top+1
	err := vm.resume(co, mode, value, flags|frameEntry)
	if err == nil && mode == resumeThrow {
		err = vm.unwind(vm.Throw(value), floor)
	}
	if err == nil && vm.top >= floor {
		err = vm.execute(floor)
	}
	vm.depth--
	if err != nil {
		return Value{}, err
	}
	vm.Drop(mark)
	return vm.Handle(vm.result), nil
}

func (vm *VM) runningCoroutine() Value { return vm.Handle(vm.frames[vm.top].extra) }

// await runs Await.
func (vm *VM) await(value Value) error {
	co := vm.runningCoroutine()
	if err := vm.reserveRegisters(co); err != nil {
		return err
	}
	if err := vm.onSettled(value, jobResume, co, Undefined); err != nil {
		return err
	}
	vm.suspend(co, stateAwaiting)
	if vm.ClassOf(co) == classAsyncCall {
		vm.popFrame(vm.RawField(co, asyncPromise))
	} else {
		vm.popFrame(heap.Undefined)
	}
	return nil
}

func (vm *VM) returnFromCoroutine(result Value) (err error) {
	if co := vm.frames[vm.top].extra; vm.RawIs(co, classAsyncCall) && vm.isNoThenable(vm.Raw(result)) {
		promise := *vm.field(co.Ref(), asyncPromise)
		vm.settle(promise.Ref(), Fulfilled, vm.Raw(result))
		vm.setCoroutineState(co.Ref(), stateDone)
		vm.popFrame(promise)
		return nil
	}
	co, flags := vm.runningCoroutine(), vm.frames[vm.top].flags
	iterating := flags&frameIterating != 0
	switch class := vm.ClassOf(co); {
	case class == classAsyncCall:
		promise := vm.Field(co, asyncPromise)
		err, result = vm.ResolvePromise(promise, result), promise
	case class == ClassGenerator && !iterating:
		result, err = vm.NewResult(result, true)
	}
	if err != nil {
		return err
	}
	vm.setCoroutineState(vm.Ref(co), stateDone)
	switch {
	case !iterating:
		vm.popFrame(vm.Raw(result))
	case flags&frameEntry != 0:
		vm.popFrame(heap.Hole)
	default:
		vm.top--
		vm.deliverStep(heap.Hole)
	}
	return nil
}

// failCoroutine completes a coroutine that an error is leaving. An async function
// turns an exception into a rejection and returns, which it reports.
func (vm *VM) failCoroutine(co heap.Ref, exception bool) bool {
	vm.setCoroutineState(co, stateDone)
	if !exception || Class(vm.h.Words[co].Class()) != classAsyncCall {
		return false
	}
	promise := *vm.field(co, asyncPromise)
	vm.settle(promise.Ref(), Rejected, vm.exception)
	vm.exception = heap.Undefined
	vm.popFrame(promise)
	return true
}
