package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// stepCall runs a Call or a CallFunc whose registers have been filled in.
func (vm *VM) stepCall(ins bytecode.Instr, base uint32) error {
	callee := base + uint32(ins.B())
	if !vm.canInvoke(vm.stack[callee], false) {
		return vm.notInvocable(vm.subject(vm.Describe(vm.at(callee))), false)
	}
	return vm.invokeInto(base+uint32(ins.A()), callee, uint32(ins.C()), 0)
}

// finishBuiltin goes on with a call whose builtin has returned an error, which may ask
// for another call in its place or tell of a new frame.
func (vm *VM) finishBuiltin(ins bytecode.Instr, base uint32, err error) error {
	if vm.callee = base; err == errEntered {
		return nil
	} else if err != errTailCall {
		return err
	}
	call := operands{base + uint32(ins.B()), uint32(ins.C()), 0}
	moved, err := vm.takeTailCall(&call, base+uint32(vm.frames[vm.top].size), false)
	if err != nil {
		return err
	}
	return vm.invokeAfter(base+uint32(ins.A()), call, moved)
}

// invokeInto makes a call for the running instruction, whose result goes to a slot.
func (vm *VM) invokeInto(slot, callee, argc uint32, flags frameFlags) error {
	return vm.invokeAfter(slot, operands{callee, argc, flags}, false)
}

func (vm *VM) invokeAfter(slot uint32, call operands, moved bool) error {
	result, entered, err := vm.invokeFrom(call, moved)
	if err == nil && !entered && call.flags&frameDiscard == 0 {
		vm.stack[slot] = result
	}
	return err
}

// invokeGetter calls a raw getter for the running instruction.
func (vm *VM) invokeGetter(slot uint32, getter heap.Value, receiver Value) error {
	callee := vm.sp
	vm.push(getter)
	vm.push(vm.Raw(receiver))
	vm.Accrue(fuelPerIteration)
	return vm.invokeInto(slot, callee, 0, 0)
}

// invokeSetter calls a raw setter for the running instruction.
func (vm *VM) invokeSetter(setter heap.Value, receiver, v Value) error {
	callee := vm.sp
	vm.push(setter)
	vm.push(vm.Raw(receiver))
	vm.push(vm.Raw(v))
	vm.Accrue(fuelPerIteration)
	return vm.invokeInto(0, callee, 1, frameDiscard)
}

func (vm *VM) stepConstruct(ins bytecode.Instr, base uint32) error {
	callee := base + uint32(ins.B())
	if !vm.canInvoke(vm.stack[callee], true) {
		return vm.notInvocable(vm.subject(vm.Describe(vm.at(callee))), true)
	}
	return vm.constructAt(ins, base, callee, uint32(ins.C()))
}

// constructAt applies new, for an instruction with a cache, to the slots from callee on.
func (vm *VM) constructAt(ins bytecode.Instr, base, callee, argc uint32) error {
	if shape := vm.knownInstanceShape(vm.cacheOf(ins), vm.stack[callee], vm.stack[callee+1]); shape != 0 {
		this, err := vm.newKnownInstance(vm.handle(heap.TagCell, shape), vm.at(callee+1))
		if err != nil {
			return err
		}
		return vm.pushFrame(callee, argc, frameConstruct, this)
	}
	top := vm.top
	err := vm.invokeInto(base+uint32(ins.A()), callee, argc, frameConstruct)
	if f := &vm.frames[vm.top]; vm.top == top {
		vm.Accrue(fuelPerNative)
	} else if err == nil && f.base == callee && vm.stack[callee+1].IsObject() {
		vm.cacheInstance(vm.frames[top].pc-1+heap.Ref(ins.D()), vm.stack[callee], vm.stack[callee+1].Ref())
	}
	return err
}

// newKnownInstance makes an instance of a cached shape. The reference mode takes only
// the room from that.
func (vm *VM) newKnownInstance(shape, newTarget Value) (Value, error) {
	if vm.config.Reference {
		done := vm.redo()
		proto, err := vm.PrototypeFor(newTarget, ObjectPrototype)
		if err == nil {
			shape, err = vm.rootShape(proto, makeLayout(ClassObject, 0, vm.layoutOf(vm.Ref(shape)).inline()))
		}
		if done(); err != nil {
			return Value{}, err
		}
	}
	return vm.newShaped(shape)
}

func (vm *VM) stepSpread(ins bytecode.Instr, base uint32) error {
	callee, construct := base+uint32(ins.B()), ins.Op() == bytecode.ConstructSpread
	if !vm.canInvoke(vm.stack[callee], construct) {
		return vm.notInvocable(vm.subject(vm.Describe(vm.at(callee))), construct)
	}
	if list, ok := vm.RawDense(vm.stack[callee+2]); ok && !construct && vm.RawEnter(vm.stack[callee], vm.stack[callee+1], nil, list) {
		return nil
	}
	args := vm.BeginCall(vm.at(callee), vm.at(callee+1))
	if err := args.PushList(vm.at(callee + 2)); err != nil {
		return err
	}
	if vm.ClassOf(vm.at(callee)) != ClassClosure {
		vm.Accrue(fuelPerNative)
	}
	if construct {
		return vm.constructAt(ins, base, args.base, vm.sp-args.base-2)
	}
	return vm.invokeInto(base+uint32(ins.A()), args.base, vm.sp-args.base-2, 0)
}
