package codegen

import "github.com/djs-go/djs/bytecode"

// callNext calls the next method of an iterator, with argument unless it is none.
func (f *builder) callNext(dst, iterator, argument reg) {
	base := f.allocPair()
	f.move(base, iterator+1)
	f.move(base+1, iterator)
	f.callWith(dst, base, argument)
	f.top = base
}

// callWith finishes a call whose callee and receiver are the top registers.
func (f *builder) callWith(dst, base, argument reg) {
	if argument != none {
		f.move(f.alloc(), argument)
	}
	f.op3(bytecode.Call, dst, base, flag(argument != none))
}

// callIfPresent calls a method of an iterator, or jumps to missing.
func (f *builder) callIfPresent(dst, iterator reg, name string, argument reg, missing label) {
	base := f.allocPair()
	f.opName(bytecode.GetMethod, base, iterator, name)
	f.jumpIf(bytecode.JumpIfNullish, base, 0, missing)
	f.callWith(dst, base, argument)
	f.top = base
}

func (f *builder) jumpIfDone(result reg, target label) {
	done := f.alloc()
	f.op1(bytecode.CheckIterResult, result)
	f.getNamed(done, result, "done")
	f.jumpIf(bytecode.JumpIfTrue, done, 0, target)
	f.top = done
}

// closeIterator calls the return method of an iterator that is an ordinary object.
func (f *builder) closeIterator(iterator reg, async, checks bool) {
	end, result := f.newLabel(), f.alloc()
	f.callIfPresent(result, iterator, "return", none, end)
	if async {
		f.op2(bytecode.Await, result, result)
	}
	if checks {
		f.op1(bytecode.CheckIterResult, result)
	}
	f.top = result
	f.bind(end)
}

// abortIterator emits the handler that closes an iterator and throws again.
func (f *builder) abortIterator(h handlerID, iterator reg, async bool) {
	thrown := f.alloc()
	f.catch(h, thrown)
	if async {
		dropped := f.guard()
		f.closeIterator(iterator, true, false)
		f.catch(dropped, f.alloc())
	} else {
		f.op1(bytecode.IterAbort, iterator)
	}
	f.op1(bytecode.Throw, thrown)
	f.top = thrown
}
