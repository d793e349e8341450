package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// A resume is where a yield with nothing to clean up goes on after return(). It
// is emitted at the end of the function, out of the way of next().
type resume struct {
	label label
	value reg
}

// suspend emits a Yield. If whole, value is already an iterator result.
func (f *builder) suspend(sent, value reg, whole bool, returned label) {
	f.expect(returned)
	f.emit(bytecode.Yield, sent, value, flag(whole), int32(returned))
}

func (f *builder) yield(e *ast.Yield, dst reg) {
	if e.Delegate {
		f.delegate(e, dst)
		return
	}
	async := f.fn.Kind == bytecode.AsyncGenerator
	sent, returned := f.scratch(dst), f.newLabel()
	value := sent
	if e.X == nil {
		f.op1(bytecode.LoadUndefined, value)
	} else {
		value = f.operand(e.X, ast.Span{}, sent)
	}
	f.at(e.Start)
	if async {
		f.op2(bytecode.Await, sent, value)
		value = sent
	}
	f.suspend(sent, value, false, returned)
	if !async && len(f.cleanups) == 0 {
		f.ledger.Work(entryFuel)
		f.resumes = slab.Append(f.ledger, f.resumes, resume{returned, sent})
	} else {
		end := f.newLabel()
		f.jump(end)
		f.bind(returned)
		if async {
			f.op2(bytecode.Await, sent, sent)
		}
		f.leave(exit{}, sent)
		f.bind(end)
	}
	f.move(dst, sent)
}

func (f *builder) emitResumes() {
	for _, r := range f.resumes {
		f.bind(r.label)
		f.top = r.value + 1
		f.op1(bytecode.Return, r.value)
	}
}

// delegate emits yield*, which passes next, throw and return on to an iterator.
func (f *builder) delegate(e *ast.Yield, dst reg) {
	async := f.fn.Kind == bytecode.AsyncGenerator
	await := func(r reg) {
		if async {
			f.op2(bytecode.Await, r, r)
		}
	}
	iterator := f.allocPair()
	iterable := f.value(e.X)
	f.about(e.Start, e.X.Range())
	if async {
		f.op2(bytecode.GetAsyncIterator, iterator, iterable)
	} else {
		f.op3(bytecode.GetIterator, iterator, iterable, 1)
	}
	f.top = iterator + 2
	sent, result := f.alloc(), f.alloc()
	next, answered, pass, returned := f.newLabel(), f.newLabel(), f.newLabel(), f.newLabel()
	cannotThrow, cannotReturn, closed, done := f.newLabel(), f.newLabel(), f.newLabel(), f.newLabel()

	f.op1(bytecode.LoadUndefined, sent)
	f.bind(next)
	f.callNext(result, iterator, sent)
	f.bind(answered)
	await(result)
	f.jumpIfDone(result, done)
	f.bind(pass)
	if async {
		f.getNamed(result, result, "value")
	}
	h := f.guard()
	f.suspend(sent, result, !async, returned)
	f.jump(next)

	f.bind(returned)
	await(sent)
	f.handler = f.handlers[h].outer
	f.callIfPresent(result, iterator, "return", sent, cannotReturn)
	await(result)
	f.jumpIfDone(result, closed)
	f.jump(pass)
	f.bind(closed)
	f.getNamed(sent, result, "value")
	f.leave(exit{}, sent)
	f.bind(cannotReturn)
	await(sent)
	f.leave(exit{}, sent)

	f.catch(h, sent)
	f.about(e.Start, e.X.Range())
	f.callIfPresent(result, iterator, "throw", sent, cannotThrow)
	f.jump(answered)
	f.bind(cannotThrow)
	f.closeIterator(iterator, async, true)
	f.throwError(bytecode.ThrowTypeError, "The iterator does not provide a 'throw' method")

	f.bind(done)
	f.getNamed(dst, result, "value")
}
