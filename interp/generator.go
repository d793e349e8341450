package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// startGenerator runs StartGenerator. Its cache has the shape of the last generator.
func (vm *VM) startGenerator(ins bytecode.Instr, base uint32) (err error) {
	var co Value
	words := vm.h.Words
	if shape := words[vm.cacheOf(ins)].Ref(); shape != 0 && words[shape+shapeProto] == words[vm.stack[base].Ref()+closurePrototype] {
		if generator, ok := vm.rawGenerator(ins, shape); ok {
			vm.popFrame(generator)
			return nil
		}
		co, err = vm.newShaped(vm.handle(heap.TagCell, shape))
	} else if co, err = vm.newGenerator(vm.at(base)); err == nil && !vm.config.NoFastPaths {
		vm.h.Words[vm.cacheOf(ins)] = heap.Value(vm.shapeOf(vm.Ref(co)))
	}
	if err == nil {
		err = vm.reserveRegisters(co)
	}
	if err != nil {
		return err
	}
	*vm.field(vm.Ref(co), coroutineArgc) = heap.Value(vm.frames[vm.top].argc)
	vm.suspend(co, stateStart)
	vm.popFrame(vm.Raw(co))
	return nil
}

// rawGenerator makes a generator that holds the top frame, unless that needs a collection.
func (vm *VM) rawGenerator(ins bytecode.Instr, shape heap.Ref) (heap.Value, bool) {
	h, f, l := vm.h, &vm.frames[vm.top], vm.layoutOf(shape)
	o := h.Top
	vector := o + heap.Ref(l.words())
	end := vector + 1 + heap.Ref(f.size)
	if end > h.Limit {
		return 0, false
	}
	h.Top, vm.fuel = end, vm.fuel-2-int64(end-o)/2
	cell, saved, r := h.Words[o:vector], h.Words[vector+1:end], (*registers)(vm.stack[f.base:])
	heap.Fill(cell, heap.Undefined)
	cell[0], cell[1], h.Words[vector] = l.header()|heap.Value(shape), 0, heap.Value(f.size)
	*(*[coroutineFields]heap.Value)(cell[heap.ObjectFields:]) = [...]heap.Value{
		coroutineStateField: heap.Value(stateStart), coroutineRegisters: heap.Box(heap.TagCell, vector),
		coroutinePC: heap.Value(f.pc - vm.codeStart(f)), coroutineArgc: heap.Value(f.argc)}
	for i := range saved {
		if saved[i] = 0; i < liveAcross(ins) {
			saved[i] = r[uint8(i)]
		}
	}
	return heap.Box(heap.TagObject, o), true
}

func (vm *VM) newGenerator(function Value) (Value, error) {
	if _, code := vm.Compiled(function); code.Kind == bytecode.AsyncGenerator {
		return vm.NewFromConstructor(ClassAsyncGenerator, function, AsyncGeneratorPrototype)
	}
	return vm.NewFromConstructor(ClassGenerator, function, GeneratorPrototype)
}

// iteratesItself reports whether v is a generator that iteration reaches the builtin way.
func (vm *VM) iteratesItself(v Value) bool {
	return vm.Is(v, ClassGenerator) && vm.Resolves(v, SymbolIterator, IteratorSelf) && vm.Resolves(v, KeyNext, generatorNext)
}

// yieldValue runs Yield. With whole, the value is an iterator's result already.
func (vm *VM) yieldValue(value Value, whole bool) (err error) {
	co, flags := vm.runningCoroutine(), vm.frames[vm.top].flags
	if flags&frameIterating == 0 {
		if !whole && vm.ClassOf(co) == ClassGenerator {
			if value, err = vm.NewResult(value, false); err != nil {
				return err
			}
		}
		vm.suspend(co, stateYielded)
		vm.popFrame(vm.Raw(value))
		return nil
	}
	vm.suspend(co, stateYielded)
	if vm.top--; whole {
		// Its getters run as if the consumer had called them.
		raw, caller := vm.Raw(value), &vm.frames[vm.top]
		if vm.sp = vm.frames[vm.top+1].base; flags&frameEntry == 0 {
			vm.callee = caller.base
		} else {
			vm.sp += fixedRegisters
		}
		if value, err = vm.ResultValue(vm.Handle(raw)); err != nil {
			return err
		}
	}
	if flags&frameEntry != 0 {
		vm.result = vm.Raw(value)
		return nil
	}
	if caller := &vm.frames[vm.top]; !value.IsEmpty() {
		vm.stack[caller.base+uint32(vm.running(caller).B())+1] = heap.Lazy
	}
	vm.deliverStep(vm.Raw(value))
	return nil
}

// stepGenerator is next without the result object.
func (vm *VM) stepGenerator(co Value) (Value, error) {
	if vm.Is(co, ClassGenerator) && vm.coroutineState(co).suspended() {
		return vm.runCoroutine(co, resumeNext, Undefined, frameIterating)
	}
	result, err := vm.Call(vm.Intrinsic(generatorNext), co)
	if err != nil {
		return Value{}, err
	}
	return vm.ResultValue(result)
}

var generatorMethods []Builtin

func init() {
	method := func(name string, mode resumeMode, as Intrinsic) Builtin {
		return Builtin{Name: name, Length: 1, Alloc: AllocConstant, Takes: Takes(TAny), As: as,
			Fn: func(vm *VM, c Call) (Value, error) { return vm.resumeGenerator(c, mode) }}
	}
	generatorMethods = Table(method("next", resumeNext, generatorNext), method("return", resumeReturn, 0), method("throw", resumeThrow, 0))
	generatorMethods[0].Step, generatorMethods[0].Inline = (*VM).stepGenerator, inlineGeneratorNext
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
		return vm.runCoroutine(co, mode, c.Arg(0), 0)
	}
	if err := vm.resume(co, mode, c.Arg(0), 0); err != nil {
		return Value{}, err
	}
	return Value{}, errEntered
}
