package interp

import (
	"errors"
	"strings"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/wasmstack"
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
	stack, base := vm.stack, uint(vm.sp)
	if base+callRoom > uint(len(stack)) || len(args) > fewArguments || checkHandles {
		return vm.BeginCall(f, this, args...).Call()
	}
	r := (*registers)(stack[base : base+256 : base+256])
	r[0], r[1] = f.raw(stack), this.raw(stack)
	for i, arg := range args {
		r[uint8(2+i)] = arg.raw(stack)
	}
	return vm.callBack(r, uint32(len(args)))
}

// CallOnStored is an iteration of the loop that calls f with o's StoredElement, its index
// and o. If it returns Empty for the element, it has done nothing.
func (l Loop) CallOnStored(f, this, o Value, index int64) (element, answer Value, err error) {
	vm := l.vm
	stack, words, base := vm.stack, vm.h.Words, uint(l.mark)+1
	if base+callRoom > uint(len(stack)) || checkHandles {
		return Empty, Value{}, nil
	}
	object := o.raw(stack)
	vector := words[object.Ref()+1].High()
	if uint64(index) >= uint64(words[vector].Len()) || words[vector+1+heap.Ref(index)] == heap.Hole {
		return Empty, Value{}, nil
	}
	r, stored := (*registers)(stack[base:base+256:base+256]), words[vector+1+heap.Ref(index)]
	stack[base-1], r[0], r[1], r[2], r[3], r[4] = stored, f.raw(stack), this.raw(stack), stored, heap.Value(index), object
	if element = (Value{bits: stored}); stored.IsRef() {
		element = vm.slotHandle(l.mark, stored)
	}
	vm.sp, vm.fuel = uint32(base), vm.fuel-fuelPerIteration-1
	answer, err = vm.callBack(r, 3)
	return element, answer, err
}

// callBack makes the call that is in r, just above the handles. For a function that needs
// no more than a frame, it is reenter and enter in one.
func (vm *VM) callBack(r *registers, argc uint32) (Value, error) {
	words, base, top := vm.h.Words, vm.sp, uint(vm.top+1)
	vm.sp += 2 + argc
	if !r[0].IsObject() || Class(words[r[0].Ref()].Class()) != ClassClosure || top >= uint(len(vm.frames)) ||
		vm.fuel < fuelPerCall || vm.depth >= vm.leasedDepth || wasmstack.Needed {
		return vm.reenter(base, frameEntry)
	}
	f, template := &vm.frames[top], words[r[0].Ref()+closureTemplate].Ref()
	info := templateBits(words[template+templateInfo])
	if info&templateCallable == 0 {
		return vm.reenter(base, frameEntry)
	}
	f.pc, f.base, f.argc, f.size, f.flags = words[template+templateCode].Ref()+heap.CodeStart, base, argc, info.registers(), frameEntry
	for i := argc; i < info.params(); i++ {
		r[uint8(2+i)] = heap.Undefined
	}
	vm.top, vm.depth, vm.fuel = int(top), vm.depth+1, vm.fuel-fuelPerCall
	var err error
	// Most callbacks run to their end in the dispatch loop.
	if ins := vm.dispatch(); vm.top >= int(top) {
		err = vm.execute(int(top), ins, nil)
	}
	if vm.sp, vm.depth = base, vm.depth-1; err != nil {
		return Value{}, err
	} else if !vm.result.IsRef() {
		return Value{bits: vm.result}, nil
	}
	return vm.root(vm.result), nil
}

const (
	// fewArguments is as many as a callback usually gets.
	fewArguments = 8
	callRoom     = 2 + fewArguments + window
)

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
	result, entered, err := vm.invoke(base, vm.sp-base-2, flags)
	if entered {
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
