package interp

import (
	"runtime/debug"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// execute runs until the frame at floor has returned. Its result is then in vm.result.
func (vm *VM) execute(floor int) (err error) {
	for {
		var ins bytecode.Instr
		f := &vm.frames[vm.top]
		first := uint(f.base)
		r := (*[window]heap.Value)(vm.stack[first : first+window : first+window])
		if guarded := vm.h.Guarded; !heap.CanGuard || guarded == nil {
			ins = dispatch(vm, vm.h.Words, r, f.pc)
		} else if vm.catchesFaults {
			ins = dispatch(vm, guarded, r, f.pc)
		} else {
			return vm.executeCatchingFaults(floor)
		}
		if vm.top < floor {
			return nil
		}
		f, caller, scratch := &vm.frames[vm.top], vm.callee, vm.scratch
		base := f.base
		vm.sp = base + uint32(f.size)
		if ins.Op() == bytecode.IterNext {
			vm.callee = base
			err = vm.stepIterator(ins, base)
		} else if ins.Op() != opCallBuiltin {
			vm.callee = base
			err = vm.step(plain(ins), base)
		} else {
			vm.callee = base + uint32(ins.B())
			var result Value
			if result, err = natives[ins.D()].Fn(vm, Call{vm, vm.callee, uint32(ins.C()), false}); err == nil {
				vm.stack[base+uint32(ins.A())] = vm.Raw(result)
			} else {
				vm.releaseScratch(scratch)
				err = vm.finishBuiltin(ins, base, err)
			}
		}
		if vm.releaseScratch(scratch); err != nil {
			err = vm.unwind(err, floor)
		}
		if vm.callee = caller; vm.top < floor {
			return err
		}
	}
}

// executeCatchingFaults makes a stray access to a guarded arena a panic, as it is with any other.
func (vm *VM) executeCatchingFaults(floor int) error {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { vm.catchesFaults = false }()
	vm.catchesFaults = true
	return vm.execute(floor)
}

// CallHost runs Host.Call, which may call back from another goroutine.
func (vm *VM) CallHost(c Call) (Value, error) {
	catches := vm.catchesFaults
	vm.catchesFaults = false
	result, err := vm.config.Host.Call(vm, c)
	vm.catchesFaults = catches
	return result, err
}

// goOn gets fuel for an instruction that has not begun. That then runs afresh, so that it
// takes the same path as it would have with no pause.
func (vm *VM) goOn(base uint32) error {
	if err := vm.refill(); err != nil {
		return err
	}
	if vm.fuel++; !vm.config.Reference {
		vm.jump(-1)
		return nil
	}
	ins := plain(vm.running(&vm.frames[vm.top]))
	vm.fuel -= int64(prices[ins.Op()])
	return vm.stepReference(ins, base)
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
	catchable := err == ErrThrown && vm.ending == nil
	for ; vm.top >= floor; vm.top-- {
		f := &vm.frames[vm.top]
		if vm.fuel--; catchable && templateBits(vm.h.Words[vm.templateOf(vm.stack[f.base])+templateInfo])&templateCatches != 0 {
			code, pc := vm.position(f)
			vm.Accrue(2*fuelPerIteration + int64(len(code.Handlers))/2)
			for _, h := range code.Handlers {
				if int32(pc) >= h.Start && int32(pc) < h.End {
					f.pc = vm.codeStart(f) + heap.Ref(h.Target)
					vm.stack[f.base+uint32(h.Register)], vm.exception = vm.exception, heap.Undefined
					vm.forgetThrow()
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
