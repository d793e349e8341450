package interp

import (
	"errors"
	"strings"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// A builtin returns one of these to have the loop go on in its place.
var (
	errTailCall = errors.New("a call is waiting in vm.tail")
	errEntered  = errors.New("a frame has been pushed")
)

type pendingCall struct {
	base  uint32
	flags frameFlags
}

// Call calls a function.
func (vm *VM) Call(f, this Value, args ...Value) (Value, error) {
	base := uint(vm.sp)
	if base+window > uint(len(vm.stack)) || len(args) > fewArguments || checkHandles {
		return vm.BeginCall(f, this, args...).Call()
	}
	r := (*registers)(vm.stack[base : base+256 : base+256])
	r[0], r[1] = vm.Raw(f), vm.Raw(this)
	for i, arg := range args {
		r[uint8(2+i)] = vm.Raw(arg)
	}
	vm.sp += 2 + uint32(len(args))
	return vm.reenter(uint32(base), frameEntry)
}

// fewArguments is as many as a callback usually gets.
const fewArguments = 8

// Construct applies new to a constructor.
func (vm *VM) Construct(f, newTarget Value, args ...Value) (Value, error) {
	return vm.BeginCall(f, newTarget, args...).Construct()
}

// Args is a call whose arguments are being pushed. No handle may be made until one
// of its methods has made the call.
type Args struct {
	vm   *VM
	base uint32
}

// BeginCall starts a call with a few arguments. Under Construct, this is new.target.
func (vm *VM) BeginCall(f, this Value, args ...Value) Args {
	a := Args{vm, vm.sp}
	vm.push(vm.Raw(f))
	vm.push(vm.Raw(this))
	for _, arg := range args {
		vm.push(vm.Raw(arg))
	}
	return a
}

// PushList adds the elements of a list or a Dense array. A hole is undefined.
func (a Args) PushList(list Value) error {
	if err := a.vm.ensureStack(a.vm.ArrayLen(list)); err != nil {
		return err
	}
	return a.pushAll(a.vm.Elements(list))
}

// PushRest adds a builtin's own arguments, from the given one on.
func (a Args) PushRest(c Call, from int) error {
	if err := a.vm.ensureStack(int64(c.argc)); err != nil {
		return err
	}
	return a.pushAll(c.RawArgs()[min(from, c.Len()):])
}

func (a Args) pushAll(values []heap.Value) error {
	to := a.vm.stack[a.vm.sp:][:len(values)]
	a.vm.sp += uint32(len(values))
	return a.vm.copyFilled(to, values)
}

// Rest returns a new array of a builtin's arguments, from the given one on.
func (c Call) Rest(from int) (Value, error) {
	from = min(from, c.Len())
	return c.vm.arrayOfSlots(c.base+2+uint32(from), c.argc-uint32(from))
}

func (vm *VM) arrayOfSlots(first, count uint32) (Value, error) {
	if array, elements, ok := vm.bumpArray(int64(count)); ok {
		copy(elements, vm.stack[first:])
		return array, nil
	}
	array, err := vm.NewArrayOfLength(int64(count))
	if err != nil {
		return Value{}, err
	}
	return array, Copy(vm, vm.Elements(array), vm.stack[first:], wordBytes)
}

// Call makes the call.
func (a Args) Call() (Value, error) { return a.vm.reenter(a.base, frameEntry) }

// Construct makes the call, as new.
func (a Args) Construct() (Value, error) { return a.vm.reenter(a.base, frameEntry|frameConstruct) }

// TailCall makes the call in place of the running builtin, which must return what
// TailCall does. It takes no Go stack.
func (a Args) TailCall() (Value, error) {
	a.vm.tail = pendingCall{a.base, 0}
	return Value{}, errTailCall
}

// TailConstruct is TailCall, as new.
func (a Args) TailConstruct() (Value, error) {
	a.vm.tail = pendingCall{a.base, frameConstruct}
	return Value{}, errTailCall
}

// reenter makes a call from Go, and waits for its result.
func (vm *VM) reenter(base uint32, flags frameFlags) (Value, error) {
	if err := vm.Charge(fuelPerCall); err != nil {
		return Value{}, err
	}
	if vm.depth >= vm.leasedDepth || int(vm.sp)+window > len(vm.stack) {
		if err := vm.deepen(); err != nil {
			return Value{}, err
		}
	}
	vm.descend()
	var result heap.Value
	var err error
	entered := flags == frameEntry && vm.enterLinked(base)
	if !entered {
		result, entered, err = vm.invoke(base, vm.sp-base-2, flags)
	}
	if entered {
		// Most callbacks run to their end in the dispatch loop.
		floor := vm.top
		if ins := vm.dispatch(); vm.top >= floor {
			err = vm.execute(floor, ins, nil)
		}
		result = vm.result
	}
	vm.depth--
	vm.sp = base
	if err != nil {
		return Value{}, err
	}
	return vm.Handle(result), nil
}

// enterLinked is enter for a callback, if that needs no more than a frame.
func (vm *VM) enterLinked(base uint32) bool {
	words, callee, top := vm.h.Words, vm.stack[base], uint(vm.top+1)
	if !callee.IsObject() || Class(words[callee.Ref()].Class()) != ClassClosure || top >= uint(len(vm.frames)) {
		return false
	}
	f, template := &vm.frames[top], words[callee.Ref()+closureTemplate].Ref()
	info, argc := templateBits(words[template+templateInfo]), vm.sp-base-2
	if info&templateCallable == 0 {
		return false
	}
	vm.top++
	f.pc, f.base, f.argc, f.size, f.flags = words[template+templateCode].Ref()+heap.CodeStart, base, argc, info.registers(), frameEntry
	for i := argc; i < info.params(); i++ {
		vm.stack[base+2+i] = heap.Undefined
	}
	return true
}

// invoke calls what is in the slots from base on: a function, this or new.target,
// and the arguments. It either has the result, or has entered a frame.
func (vm *VM) invoke(base, argc uint32, flags frameFlags) (result heap.Value, entered bool, err error) {
	for floor := uint32(0); ; {
		f, construct := vm.stack[base], flags&frameConstruct != 0
		if !vm.canInvoke(f, construct) {
			return 0, false, vm.notInvocable(vm.Describe(vm.at(base)), construct)
		}
		class := Class(vm.h.Words[f.Ref()].Class())
		if class == ClassClosure {
			err := vm.enter(base, argc, flags)
			return 0, err == nil, err
		}
		call, caller, scratch := Call{vm, base, argc, construct}, vm.callee, vm.scratch
		var value Value
		if class == ClassNative {
			b := natives[uint16(*vm.field(f.Ref(), nativeIndex))]
			vm.callee = base
			if vm.config.ExactTypes {
				err = vm.checkOperands(b, call)
			}
			if err == nil {
				value, err = b.Fn(vm, call)
			}
		} else {
			value, err = classes[class].Call(vm, call)
		}
		vm.callee = caller
		vm.releaseScratch(scratch)
		switch err {
		case nil:
			return vm.Raw(value), false, nil
		case errEntered:
			vm.frames[vm.top].flags |= flags
			return 0, true, nil
		case errTailCall:
		default:
			return 0, false, err
		}
		// Each tail call after the first takes the place of the one before.
		if floor == 0 {
			floor = vm.tail.base
		}
		count := uint32(copy(vm.stack[floor:], vm.stack[vm.tail.base:vm.sp]))
		base, argc, flags, vm.sp = floor, count-2, flags&^frameConstruct|vm.tail.flags, floor+count
		if err = vm.Charge(fuelPerIteration + int64(count)*wordBytes/BytesPerFuel); err != nil {
			return 0, false, err
		}
	}
}

func (vm *VM) canInvoke(f heap.Value, construct bool) bool {
	if construct {
		return f.IsObject() && vm.h.Words[f.Ref()]&flagConstructor != 0
	}
	return f.IsObject() && vm.h.Words[f.Ref()]&flagCallable != 0
}

func (vm *VM) notInvocable(name string, construct bool) error {
	if construct {
		return vm.TypeError(name + " is not a constructor")
	}
	return vm.TypeError(name + " is not a function")
}

func (vm *VM) templateOf(f heap.Value) heap.Ref { return vm.h.Words[f.Ref()+closureTemplate].Ref() }

// enter pushes a frame for a compiled function.
func (vm *VM) enter(base, argc uint32, flags frameFlags) error {
	template := vm.templateOf(vm.stack[base])
	info := templateBits(vm.h.Words[template+templateInfo])
	if !vm.h.Words[template+templateCode].IsRef() {
		if err := vm.link(vm.handle(heap.TagCell, template)); err != nil {
			return err
		}
	}
	this := Empty
	if flags&frameConstruct == 0 {
		if info&templateNeedsNew != 0 {
			return vm.classNeedsNew(base)
		}
	} else if info&templateDerived == 0 {
		var err error
		if this, err = vm.newInstance(vm.at(base), vm.at(base+1)); err != nil {
			return err
		}
	}
	if vm.top+1 >= len(vm.frames) || int(vm.sp)+window > len(vm.stack) {
		if err := vm.ensureFrame(); err != nil {
			return err
		}
	}
	code := vm.h.Words[vm.templateOf(vm.stack[base])+templateCode].Ref()
	vm.top++
	vm.frames[vm.top] = frame{code + heap.CodeStart, base, argc, info.registers(), flags, vm.stack[base+1]}
	if flags&frameConstruct != 0 {
		vm.stack[base+1] = vm.Raw(this)
	}
	for i := argc; i < info.params(); i++ {
		vm.stack[base+2+i] = heap.Undefined
	}
	return nil
}

func (vm *VM) classNeedsNew(base uint32) error {
	caller := vm.callee
	vm.callee = base
	name := vm.h.Words[vm.templateOf(vm.stack[base])+templateName]
	err := vm.TypeError(strings.TrimSpace("the class "+vm.excerpt(name.Ref(), maxExcerpt)) + " must be called with new")
	vm.callee = caller
	return err
}

// newInstance makes the this of a base constructor.
func (vm *VM) newInstance(constructor, newTarget Value) (Value, error) {
	proto, err := vm.PrototypeFor(newTarget, ObjectPrototype)
	if err != nil {
		return Value{}, err
	}
	expected := uint32(vm.h.Words[vm.templateOf(vm.Raw(constructor))+templateFields])
	for slots := min(max(expected, 2), maxInlineSlots); ; {
		shape, err := vm.rootShape(proto, makeLayout(ClassObject, 0, slots))
		if err != nil {
			return Value{}, err
		}
		// Earlier instances tell how much room the next one needs.
		needed := min(uint32(vm.h.Words[vm.Ref(shape)+shapeOutgrown]), maxInlineSlots)
		if needed <= slots {
			return vm.newShaped(shape)
		}
		slots = needed
	}
}

// execute goes on from an instruction that dispatch has left, or from an error, until
// the frame at floor has returned. Its result is then in vm.result.
func (vm *VM) execute(floor int, ins bytecode.Instr, err error) error {
	caller, scratch := vm.callee, vm.scratch
	for {
		if f := &vm.frames[vm.top]; err == nil {
			base := f.base
			vm.sp, vm.callee = base+uint32(f.size), base
			switch op := ins.Op(); {
			case vm.fuel < 0:
				// The instruction has not run. It runs afresh, so that it takes the same
				// path as it would have with no pause.
				if err = vm.refill(); err == nil {
					f.pc--
					vm.fuel += int64(prices[op])
				}
			case op == bytecode.Call || op == bytecode.CallFunc:
				callee := base + uint32(ins.B())
				b := vm.builtinOf(vm.stack[callee])
				if b == nil || vm.config.ExactTypes {
					err = vm.stepCall(ins, base)
					break
				}
				var result Value
				vm.callee = callee
				if result, err = b.Fn(vm, Call{vm, callee, uint32(ins.C()), false}); err == nil {
					vm.stack[base+uint32(ins.A())] = vm.Raw(result)
				} else if vm.callee = base; err == errTailCall {
					err = vm.invokeInto(base+uint32(ins.A()), vm.tail.base, vm.sp-vm.tail.base-2, vm.tail.flags)
				} else if err == errEntered {
					err = nil
				}
			default:
				err = vm.step(ins, base)
			}
			vm.releaseScratch(scratch)
		}
		if err != nil {
			err = vm.unwind(err, floor)
		}
		if vm.top < floor {
			break
		}
		if ins = vm.dispatch(); vm.top < floor {
			break
		}
	}
	vm.callee = caller
	return err
}

// leave returns from the top frame.
func (vm *VM) leave(result Value) error {
	f := &vm.frames[vm.top]
	switch {
	case f.flags&frameCoroutine != 0:
		return vm.returnFromCoroutine(result)
	case f.flags&frameConstruct != 0 && !result.IsObject():
		result = vm.at(f.base + 1)
	}
	vm.popFrame(vm.Raw(result))
	return nil
}

// popFrame drops the top frame and hands a result to whatever pushed it.
func (vm *VM) popFrame(result heap.Value) {
	flags := vm.frames[vm.top].flags
	vm.top--
	if flags&frameEntry != 0 {
		vm.result = result
	} else if flags&frameDiscard == 0 {
		caller := &vm.frames[vm.top]
		vm.stack[caller.base+uint32(vm.running(caller).A())] = result
	}
}

// running returns the instruction that a frame is in.
func (vm *VM) running(f *frame) bytecode.Instr { return bytecode.Instr(vm.h.Words[f.pc-1]) }

// unwind pops frames until one takes the error. If none above floor does, it
// returns the error. It does not allocate.
func (vm *VM) unwind(err error, floor int) error {
	for ; vm.top >= floor; vm.top-- {
		f := &vm.frames[vm.top]
		catchable := err == ErrThrown && vm.ending == nil
		if catchable {
			code, pc := vm.position(f)
			vm.Accrue(2*fuelPerIteration + int64(len(code.Handlers))/2)
			for _, h := range code.Handlers {
				if int32(pc) >= h.Start && int32(pc) < h.End {
					f.pc = vm.codeStart(f) + heap.Ref(h.Target)
					vm.stack[f.base+uint32(h.Register)], vm.exception = vm.exception, heap.Undefined
					vm.roots[rootThrown], vm.roots[rootThrownIn] = heap.Undefined, heap.Undefined
					return nil
				}
			}
		}
		if f.flags&frameCoroutine != 0 && vm.failCoroutine(f.extra.Ref(), catchable) {
			return nil
		}
	}
	if vm.ending != nil {
		return ErrEnded
	}
	return err
}

func (vm *VM) codeStart(f *frame) heap.Ref {
	return vm.h.Words[vm.templateOf(vm.stack[f.base])+templateCode].Ref() + heap.CodeStart
}

// position returns a frame's function and the index of the instruction it is in.
func (vm *VM) position(f *frame) (*bytecode.Function, int) {
	_, code := vm.compiled(vm.templateOf(vm.stack[f.base]))
	return code, max(0, int(f.pc-vm.codeStart(f))-1)
}
