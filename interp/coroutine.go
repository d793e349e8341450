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

// startCoroutine runs StartGenerator or StartAsync.
func (vm *VM) startCoroutine() error {
	code, _ := vm.position(&vm.frames[vm.top])
	function := vm.at(vm.frames[vm.top].base)
	var co, promise Value
	var err error
	switch code.Kind {
	case bytecode.Generator:
		co, err = vm.NewFromConstructor(ClassGenerator, function, GeneratorPrototype)
	case bytecode.AsyncGenerator:
		co, err = vm.NewFromConstructor(ClassAsyncGenerator, function, AsyncGeneratorPrototype)
	default:
		if promise, err = vm.NewPromise(); err == nil {
			co, err = vm.NewRecord(asyncCallRecord)
		}
	}
	if err != nil {
		return err
	}
	f := &vm.frames[vm.top]
	vm.SetField(co, coroutineArgc, Int(f.argc))
	if promise.IsObject() {
		vm.SetField(co, asyncPromise, promise)
		vm.SetField(promise, promiseLink, co)
		f.flags, f.extra = f.flags|frameCoroutine, vm.Raw(co)
		return nil
	}
	if err := vm.reserveRegisters(co); err != nil {
		return err
	}
	vm.suspend(co, stateStart)
	vm.popFrame(vm.Raw(co))
	return nil
}

// reserveRegisters makes the vector that suspend fills.
func (vm *VM) reserveRegisters(co Value) error {
	if vm.RawField(co, coroutineRegisters).IsRef() {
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
	saved := vm.h.Vector(fields[coroutineRegisters].Ref())
	live := vm.stack[f.base:][:min(len(saved), liveAcross(vm.running(f)))]
	copy(saved, live)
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
	words, generator, base := vm.h.Words, vm.Raw(co), vm.sp
	fields := words[generator.Ref()+heap.ObjectFields:][:coroutineFields]
	saved, r := vm.h.Vector(fields[coroutineRegisters].Ref()), (*registers)(vm.stack[base:])
	pc := words[vm.templateOf(saved[0])+templateCode].Ref() + heap.CodeStart + fields[coroutinePC].Ref()
	ins, sent := bytecode.Instr(words[pc-1]), vm.Raw(value)
	live := saved[:min(len(saved), liveAcross(ins))]
	for i, v := range live {
		r[uint8(i)], live[i] = v, 0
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
	f.pc, f.base, f.argc, f.size, f.flags, f.extra = pc, base, uint32(fields[coroutineArgc]), uint8(len(saved)), flags|frameCoroutine, generator
	return nil
}

// runCoroutine resumes a coroutine from Go, and waits until it suspends or ends.
func (vm *VM) runCoroutine(co Value, mode resumeMode, value Value) (Value, error) {
	if err := vm.Enter(); err != nil {
		return Value{}, err
	}
	defer vm.Leave()
	mark := vm.Mark()
	err := vm.resume(co, mode, value, frameEntry)
	if err != nil {
		return Value{}, err
	}
	if floor := vm.top; mode == resumeThrow {
		err = vm.execute(floor, 0, vm.Throw(value))
	} else {
		// A coroutine never returns from the dispatch loop itself.
		err = vm.execute(floor, vm.dispatch(), nil)
	}
	vm.Drop(mark)
	if err != nil {
		return Value{}, err
	}
	return vm.Handle(vm.result), nil
}

func (vm *VM) runningCoroutine() Value { return vm.Handle(vm.frames[vm.top].extra) }

// yieldValue runs Yield. With whole, the value is an iterator's result already.
func (vm *VM) yieldValue(value Value, whole bool) (err error) {
	co, iterating := vm.runningCoroutine(), vm.frames[vm.top].flags&frameIterating != 0
	if !iterating && !whole && vm.ClassOf(co) == ClassGenerator {
		if value, err = vm.NewResult(value, false); err != nil {
			return err
		}
	}
	vm.suspend(co, stateYielded)
	if !iterating {
		vm.popFrame(vm.Raw(value))
		return nil
	}
	vm.top--
	caller := &vm.frames[vm.top]
	record := caller.base + uint32(vm.running(caller).B())
	if whole {
		raw := vm.Raw(value)
		vm.sp, vm.callee = caller.base+uint32(caller.size), caller.base
		if value, err = vm.ResultValue(vm.Handle(raw)); err != nil {
			return err
		}
	}
	if !value.IsEmpty() {
		vm.stack[record+1] = heap.Lazy
	}
	vm.deliverStep(vm.Raw(value))
	return nil
}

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
	co, iterating := vm.runningCoroutine(), vm.frames[vm.top].flags&frameIterating != 0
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
	if iterating {
		vm.top--
		vm.deliverStep(heap.Hole)
	} else {
		vm.popFrame(vm.Raw(result))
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

var generatorMethods []Builtin

func init() {
	method := func(name string, mode resumeMode, as Intrinsic) Builtin {
		return Builtin{Name: name, Length: 1, Alloc: AllocConstant, Takes: Takes(TAny), As: as,
			Fn: func(vm *VM, c Call) (Value, error) { return vm.resumeGenerator(c, mode) }}
	}
	generatorMethods = Table(method("next", resumeNext, generatorNext), method("return", resumeReturn, 0), method("throw", resumeThrow, 0))
}

func (vm *VM) resumeGenerator(c Call, mode resumeMode) (Value, error) {
	co, err := c.ThisOf(ClassGenerator)
	if err != nil {
		return Value{}, err
	}
	if vm.coroutineState(co) == stateStart && mode != resumeNext {
		vm.setCoroutineState(vm.Ref(co), stateDone)
	}
	switch state := vm.coroutineState(co); {
	case state == stateRunning:
		return Value{}, vm.TypeError("the generator is already running")
	case state == stateDone && mode == resumeThrow:
		return Value{}, vm.Throw(c.Arg(0))
	case state == stateDone && mode == resumeReturn:
		return vm.NewResult(c.Arg(0), true)
	case state == stateDone:
		return vm.NewResult(Undefined, true)
	case mode == resumeThrow:
		return vm.runCoroutine(co, mode, c.Arg(0))
	}
	if err := vm.resume(co, mode, c.Arg(0), 0); err != nil {
		return Value{}, err
	}
	return Value{}, errEntered
}
