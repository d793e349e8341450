package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// stepSimple is the general path of what the dispatch loop never leaves to step, so only
// the reference mode calls it. It reports whether it has run the instruction.
func (vm *VM) stepSimple(ins bytecode.Instr, base uint32) bool {
	r := (*registers)(vm.stack[base:])
	a, b, c := vm.at(base+uint32(ins.A())), vm.at(base+uint32(ins.B())), vm.at(base+uint32(ins.C()))
	if taken, ok := vm.jumpTaken(ins, a); ok {
		if taken {
			vm.jump(ins.D())
		}
		return true
	}
	result, ok := b, true
	switch f := &vm.frames[vm.top]; ins.Op() {
	case bytecode.Nop:
		return true
	case bytecode.Move:
	case bytecode.Move2:
		r[ins.A()] = r[ins.B()]
		r[ins.C()] = r[uint8(ins.D())]
		return true
	case bytecode.LoadInt:
		result = Int(ins.D())
	case bytecode.LoadConst:
		result = vm.constant()
	case bytecode.LoadUndefined:
		result = Undefined
	case bytecode.LoadNull:
		result = Null
	case bytecode.LoadBool:
		result = Bool(ins.B() != 0)
	case bytecode.LoadHole:
		result = Empty
	case bytecode.Clear:
		heap.Fill(r[ins.A():][:ins.B()], heap.Undefined)
		vm.Accrue(int64(ins.B() / 8))
		return true
	case bytecode.LoadScope:
		result = vm.closureScope(base)
	case bytecode.ParentScope:
		result = vm.ancestorScope(b, ins.C())
		vm.Accrue(int64(ins.C() / 4))
	case bytecode.GetSlot, bytecode.SetSlot, bytecode.InitSlot, bytecode.PeekSlot:
		return vm.useSlot(ins, b, &r[ins.A()])
	case bytecode.GetOuter, bytecode.SetOuter:
		return vm.useSlot(ins, vm.closureScope(base), &r[ins.A()])
	case bytecode.GetImport:
		binding := vm.h.Words[vm.Ref(b):]
		result = vm.Handle(vm.h.Words[binding[bindingScope].Ref()+scopeSlots+binding[bindingSlot].Ref()])
		ok = !result.IsEmpty()
	case bytecode.CheckInit:
		return !a.IsEmpty()
	case bytecode.CheckCoercible:
		return !a.IsNullish()
	case bytecode.CheckIterResult:
		return a.IsObject()
	case bytecode.Not:
		result = Bool(!vm.Truthy(b))
	case bytecode.TypeOf:
		result = typeNames[vm.typeOf(b)]
	case bytecode.IsType:
		result = Bool(vm.typeOf(b) == bytecode.Type(ins.C()))
	case bytecode.ToNumber:
		ok = b.IsNumber()
	case bytecode.ToKey:
		ok = !b.IsObject()
	case bytecode.ToElemKey:
		result, ok = c, !c.IsObject() && !b.IsNullish()
	case bytecode.Switch:
		if a.IsNumber() {
			vm.switchOnNumber(ins, a.Float())
		} else {
			vm.jump(ins.BC())
		}
		return true
	case bytecode.DerivedResult:
		if b.IsUndefined() {
			result = c
		}
		ok = result.IsObject()
	case bytecode.LoadNewTarget:
		if result = Undefined; f.flags&frameConstruct != 0 {
			result = vm.Handle(f.extra)
		}
	case bytecode.ArgCount:
		result = Int(f.argc)
	default:
		return false
	}
	if ok {
		vm.stack[base+uint32(ins.A())] = vm.Raw(result)
	}
	return ok
}

// jumpTaken decides the jumps that test one value.
func (vm *VM) jumpTaken(ins bytecode.Instr, v Value) (taken, ok bool) {
	switch op := ins.Op(); op {
	case bytecode.Jump:
		return true, true
	case bytecode.JumpIfTrue, bytecode.JumpIfFalse:
		return vm.Truthy(v) == (op == bytecode.JumpIfTrue), true
	case bytecode.JumpIfNullish, bytecode.JumpIfNotNullish:
		return v.IsNullish() == (op == bytecode.JumpIfNullish), true
	case bytecode.JumpIfUndefined, bytecode.JumpIfNotUndefined:
		return v.IsUndefined() == (op == bytecode.JumpIfUndefined), true
	case bytecode.JumpIfNull, bytecode.JumpIfNotNull:
		return v.IsNull() == (op == bytecode.JumpIfNull), true
	case bytecode.JumpIfHole:
		return v.IsEmpty(), true
	case bytecode.JumpIfType, bytecode.JumpIfNotType:
		return (vm.typeOf(v) == bytecode.Type(ins.B())) == (op == bytecode.JumpIfType), true
	}
	return false, false
}

func (vm *VM) typeOf(v Value) bytecode.Type {
	switch vm.typeOfOperand(v) {
	case TNull, tPlainObject:
		return bytecode.TypeObject
	case TBoolean:
		return bytecode.TypeBoolean
	case TNumber:
		return bytecode.TypeNumber
	case TString:
		return bytecode.TypeString
	case TSymbol:
		return bytecode.TypeSymbol
	case TBigInt:
		return bytecode.TypeBigInt
	case TFunction:
		return bytecode.TypeFunction
	}
	return bytecode.TypeUndefined
}

func (vm *VM) ancestorScope(scope Value, hops uint8) Value {
	raw := vm.Raw(scope)
	for range hops {
		raw = vm.h.Words[raw.Ref()+scopeParent]
	}
	return vm.Handle(raw)
}

// useSlot reads or writes a variable of a scope, unless that must throw.
func (vm *VM) useSlot(ins bytecode.Instr, scope Value, register *heap.Value) bool {
	op, slot := ins.Op(), &vm.h.Words[vm.Ref(vm.ancestorScope(scope, ins.C()))+scopeSlots+heap.Ref(ins.D())]
	if *slot == heap.Hole && op != bytecode.InitSlot && op != bytecode.PeekSlot {
		return false
	}
	vm.Accrue(int64(ins.C() / 4))
	if op == bytecode.GetSlot || op == bytecode.GetOuter || op == bytecode.PeekSlot {
		*register = *slot
	} else {
		heap.Store(slot, *register)
	}
	return true
}
