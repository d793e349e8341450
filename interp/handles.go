package interp

import "github.com/djs-go/djs/heap"

// Raw returns what a handle stands for now, for code that does not allocate.
func (vm *VM) Raw(v Value) heap.Value {
	if v.bits>>47 != 1 {
		return v.bits
	}
	if checkHandles {
		vm.checkHandle(v)
	}
	return vm.stack[uint32(v.bits)]
}

// raw is Raw for a caller that holds the stack and checks no handles.
func (v Value) raw(stack []heap.Value) heap.Value {
	if v.bits>>47 != 1 {
		return v.bits
	}
	return stack[uint32(v.bits)]
}

// Ref returns the cell that a handle stands for now.
func (vm *VM) Ref(v Value) heap.Ref { return vm.Raw(v).Ref() }

// Handle makes a handle for a raw value.
func (vm *VM) Handle(raw heap.Value) Value {
	if raw.IsRef() {
		return vm.root(raw)
	}
	return Value{bits: raw}
}

func (vm *VM) handle(tag heap.Tag, r heap.Ref) Value { return vm.root(heap.Box(tag, r)) }

func (vm *VM) root(raw heap.Value) Value {
	slot := vm.sp
	if int(slot) >= len(vm.stack) || checkHandles {
		vm.push(raw)
	} else {
		vm.stack[slot], vm.sp = raw, slot+1
	}
	return vm.slotHandle(slot, raw)
}

func (vm *VM) push(raw heap.Value) {
	if int(vm.sp) >= len(vm.stack) {
		vm.forceStack()
	}
	if checkHandles {
		vm.generations[vm.sp]++
	}
	vm.stack[vm.sp] = raw
	vm.sp++
}

// at returns a handle to a slot that will not be written while the handle is used.
func (vm *VM) at(slot uint32) Value {
	raw := vm.stack[slot]
	if !raw.IsRef() {
		return Value{bits: raw}
	}
	return vm.slotHandle(slot, raw)
}

func (vm *VM) slotHandle(slot uint32, raw heap.Value) Value {
	bits := raw>>32<<32 | indirect | heap.Value(slot)
	if checkHandles {
		bits |= heap.Value(vm.generations[slot]&generationMask) << generationShift
	}
	return Value{bits: bits}
}

func (vm *VM) checkHandle(v Value) {
	slot := uint32(v.bits)
	if slot >= vm.sp || vm.generations[slot]&generationMask != uint16(v.bits>>generationShift)&generationMask ||
		vm.stack[slot].Tag() != v.tag() {
		panic("interp: a handle was used after its release")
	}
}

// Same reports whether two handles stand for the same cell or the same bits.
func (vm *VM) Same(a, b Value) bool { return vm.Raw(a) == vm.Raw(b) }

// A Mark is a height of the handle stack.
type Mark uint32

// Mark returns the height of the handle stack.
func (vm *VM) Mark() Mark { return Mark(vm.sp) }

// Drop releases the handles that were made since a Mark.
func (vm *VM) Drop(m Mark) { vm.sp = uint32(m) }

// Keep is Drop, but returns a fresh handle for v.
func (vm *VM) Keep(m Mark, v Value) Value {
	raw := vm.Raw(v)
	vm.sp = uint32(m)
	return vm.Handle(raw)
}

// A Loop pays for the iterations of a native loop and bounds its handles.
type Loop struct {
	vm   *VM
	mark uint32
}

// Loop starts a loop. Handles made before it stay valid.
func (vm *VM) Loop() Loop { return Loop{vm, vm.sp} }

// Next starts an iteration: it pays, and releases the handles of the last one.
func (l Loop) Next() error {
	l.vm.sp = l.mark
	return l.vm.Charge(fuelPerIteration)
}

// A Var carries a value across iterations. Declare it before the Loop.
type Var struct {
	vm   *VM
	slot uint32
}

// Var makes a variable.
func (vm *VM) Var(v Value) Var {
	vm.push(vm.Raw(v))
	return Var{vm, vm.sp - 1}
}

// Get returns a new handle for the variable's value.
func (v Var) Get() Value { return v.vm.Handle(v.vm.stack[v.slot]) }

// Raw returns the variable's value, for code that does not allocate.
func (v Var) Raw() heap.Value { return v.vm.stack[v.slot] }

// Set changes the variable.
func (v Var) Set(to Value) { v.vm.stack[v.slot] = v.vm.Raw(to) }
