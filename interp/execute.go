package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// execute goes on from an instruction that dispatch has left, or from an error, until
// the frame at floor has returned. Its result is then in vm.result.
func (vm *VM) execute(floor int, ins bytecode.Instr, err error) error {
	caller, scratch := vm.callee, vm.scratch
	for {
		if ins.Op() == opAfterBuiltin {
			err = vm.finishBuiltin(ins)
			vm.releaseScratch(scratch)
		} else if f := &vm.frames[vm.top]; err == nil {
			base := f.base
			vm.sp, vm.callee = base+uint32(f.size), base
			switch op := ins.Op(); {
			case vm.fuel < 0:
				// The instruction has not run. It runs afresh, so that it takes the same
				// path as it would have with no pause.
				if err = vm.refill(); err == nil && vm.config.Reference {
					err = vm.stepReference(ins, base)
				} else if err == nil {
					f.pc--
					vm.fuel += int64(prices[op])
				}
			case op == bytecode.Call || op == bytecode.CallFunc:
				err = vm.stepCall(ins, base)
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
