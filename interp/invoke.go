package interp

import (
	"slices"
	"strings"

	"github.com/djs-go/djs/heap"
)

// invoke calls what is in the slots from base on: a function, this or new.target,
// and the arguments. It either has the result, or has entered a frame.
func (vm *VM) invoke(base, argc uint32, flags frameFlags) (result heap.Value, entered bool, err error) {
	return vm.invokeFrom(operands{base, argc, flags}, false)
}

// operands says where a call is on the stack.
type operands struct {
	base, argc uint32
	flags      frameFlags
}

// invokeFrom is invoke. With moved, the call is a tail call on top of the stack.
func (vm *VM) invokeFrom(next operands, moved bool) (result heap.Value, entered bool, err error) {
	for {
		base, argc, flags, sp := next.base, next.argc, next.flags, vm.sp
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
		if moved, err = vm.takeTailCall(&next, sp, moved); err != nil {
			return 0, false, err
		}
	}
}

// takeTailCall replaces a call with the one that it has left waiting. That takes its last slots
// if it fits them, as in the dispatch loop, or if they are those of an earlier tail call.
// Sp is as it was before the first of the two.
func (vm *VM) takeTailCall(call *operands, sp uint32, moved bool) (nowMoved bool, err error) {
	waiting := vm.stack[vm.tail.base:vm.sp]
	count, fuel := uint32(len(waiting)), int64(0)
	if fits := count-2 <= call.argc && (call.flags|vm.tail.flags)&frameConstruct == 0; !fits {
		if !moved {
			call.base = vm.tail.base
		}
		sp, fuel, moved = call.base+count, fuelPerIteration, true
	} else {
		call.base += call.argc + 2 - count
	}
	copy(vm.stack[call.base:], waiting)
	call.argc, call.flags, vm.sp = count-2, call.flags&^frameConstruct|vm.tail.flags, sp
	return moved, vm.Charge(fuel)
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
	return vm.pushFrame(base, argc, flags, this)
}

// pushFrame enters a function that is linked. This is for frameConstruct.
func (vm *VM) pushFrame(base, argc uint32, flags frameFlags, this Value) error {
	if vm.top+1 >= len(vm.frames) || int(base)+window > len(vm.stack) {
		if err := vm.ensureFrameAt(base); err != nil {
			return err
		}
	}
	template := vm.templateOf(vm.stack[base])
	code, info := vm.h.Words[template+templateCode].Ref(), templateBits(vm.h.Words[template+templateInfo])
	vm.top++
	f := &vm.frames[vm.top]
	f.pc, f.base, f.argc, f.size, f.flags, f.extra = code+heap.CodeStart, base, argc, info.registers(), flags, vm.stack[base+1]
	if flags&frameConstruct != 0 {
		vm.stack[base+1] = vm.Raw(this)
	}
	for i := argc; i < info.params(); i++ {
		vm.stack[base+2+i] = heap.Undefined
	}
	return nil
}

// RawEnter starts a call with two lists of arguments, if it needs no more than a frame. A
// builtin must then return what Entered does.
func (vm *VM) RawEnter(f, this heap.Value, leading, rest []heap.Value) bool {
	words, base, argc := vm.h.Words, uint(vm.sp), uint32(len(leading)+len(rest))
	if !vm.RawIs(f, ClassClosure) || argc > 2*fewArguments || base+window > uint(len(vm.stack)) || vm.top+1 >= len(vm.frames) || vm.config.NoFastPaths {
		return false
	}
	template := vm.templateOf(f)
	info := templateBits(words[template+templateInfo])
	if info&templateCallable == 0 || slices.Contains(leading, heap.Hole) || slices.Contains(rest, heap.Hole) {
		return false
	}
	r := (*registers)(vm.stack[base : base+256 : base+256])
	r[0], r[1] = f, this
	for i, arg := range leading {
		r[uint8(2+i)] = arg
	}
	for i, arg := range rest {
		r[uint8(2+len(leading)+i)] = arg
	}
	for i := argc; i < info.params(); i++ {
		r[uint8(2+i)] = heap.Undefined
	}
	vm.top, vm.fuel = vm.top+1, vm.fuel-fuelPerIteration-int64(argc)
	entered := &vm.frames[vm.top]
	entered.pc, entered.base, entered.argc = words[template+templateCode].Ref()+heap.CodeStart, uint32(base), argc
	entered.size, entered.flags = info.registers(), 0
	return true
}

// Entered is the result of a builtin that RawEnter has replaced with another call.
func Entered() (Value, error) { return Value{}, errEntered }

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
