package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scope"
)

// An exit is where a break or continue leads. The zero exit is a return.
type exit struct {
	label label
	// depth is how many clean-ups are still pending there.
	depth int
}

type labelExits struct{ breakTo, continueTo exit }

type cleanupKind uint8

const (
	closesIterator cleanupKind = iota
	closesAsyncIterator
	runsFinally
	reloads
)

// A cleanup is what must happen on any way out of a stretch of code.
type cleanup struct {
	kind  cleanupKind
	outer handlerID
	// reg is the iterator, the token of a finally, or the first spilled register.
	reg    reg
	offset int32

	// For reloads: the height before the spill, and the first slot.
	top  reg
	slot int32

	// For runsFinally: its code, and the exits that go through it.
	entry  label
	routes []exit
	tokens map[label]int
}

// A finally's token is undefined after normal completion, throwToken after an
// exception, and otherwise the number of a route, from 1. The register after it
// has the exception or the result.
const throwToken = 0

func (f *builder) newExit() exit { return exit{f.newLabel(), len(f.cleanups)} }

func (f *builder) popCleanup() cleanup {
	last := len(f.cleanups) - 1
	c := f.cleanups[last]
	f.cleanups = f.cleanups[:last]
	return c
}

// exitOf returns the exit of a statement that is just a break or a continue.
func (f *builder) exitOf(s ast.Stmt) (exit, bool) {
	if block, ok := s.(*ast.Block); ok && len(block.Body) == 1 {
		s = block.Body[0]
	}
	switch s := s.(type) {
	case *ast.Break:
		if s.Label != "" {
			return f.labelled[s.Label].breakTo, true
		}
		return f.breakTo, true
	case *ast.Continue:
		if s.Label != "" {
			return f.labelled[s.Label].continueTo, true
		}
		return f.continueTo, true
	}
	return exit{}, false
}

// leave runs the clean-ups on the way to an exit, and takes it. Result is what a
// return gives; none is undefined.
func (f *builder) leave(to exit, result reg) {
	handler, top := f.handler, f.top
	for i := len(f.cleanups) - 1; i >= to.depth && !f.dead; i-- {
		c := &f.cleanups[i]
		f.handler = c.outer
		switch c.kind {
		case closesIterator:
			f.at(c.offset)
			f.op1(bytecode.IterClose, c.reg)
		case closesAsyncIterator:
			f.at(c.offset)
			f.closeIterator(c.reg, true, true)
		case reloads:
			result = f.reload(c, result)
		case runsFinally:
			if result != none {
				f.move(c.reg+1, result)
			}
			f.loadInt(c.reg, f.route(c, to))
			f.jump(c.entry)
		}
	}
	if to.label != 0 {
		f.jump(to.label)
	} else {
		f.handler = 0
		f.ret(result)
	}
	f.handler, f.top = handler, top
}

func (f *builder) route(c *cleanup, to exit) int {
	if c.tokens[to.label] == 0 {
		f.ledger.Work(entryFuel)
		c.routes = slab.Append(f.ledger, c.routes, to)
		slab.Set(f.ledger, &c.tokens, to.label, len(c.routes))
	}
	return c.tokens[to.label]
}

func (f *builder) ret(result reg) {
	info := f.job.info
	switch {
	case info.Role == scope.DerivedConstructor && (result != none || !f.thisReady):
		this, value := thisReg, f.alloc()
		if result == none {
			result = value
			f.op1(bytecode.LoadUndefined, value)
		}
		if !f.thisInFrame() {
			this = f.alloc()
			f.slotOp(bytecode.PeekSlot, info.This, this)
		}
		f.at(f.job.span.Start)
		f.op3(bytecode.DerivedResult, value, result, this)
		f.op1(bytecode.Return, value)
	case info.Role == scope.DerivedConstructor:
		f.op1(bytecode.Return, thisReg)
	case result == none:
		f.op0(bytecode.ReturnUndefined)
	default:
		f.op1(bytecode.Return, result)
	}
}

// finally emits body, and finalizer once for every way out of it.
func (f *builder) finally(body func(), finalizer func(token, value reg)) {
	token := f.allocPair()
	value, entry, end := token+1, f.newLabel(), f.newLabel()
	f.clear(token, 2)
	f.cleanups = slab.Append(f.ledger, f.cleanups, cleanup{kind: runsFinally, outer: f.handler, reg: token, entry: entry})
	h := f.guard()
	body()
	routes := f.popCleanup().routes
	f.jump(entry)
	f.catch(h, value)
	f.loadInt(token, throwToken)
	f.bind(entry)
	finalizer(token, value)
	f.top = value + 1
	f.jumpIf(bytecode.JumpIfUndefined, token, 0, end)
	for i, to := range routes {
		other := f.newLabel()
		f.jumpIfInt(bytecode.JumpIfNotStrictEqInt, token, i+1, other)
		if to.label == 0 {
			f.leave(to, value)
		} else {
			f.leave(to, none)
		}
		f.bind(other)
	}
	f.op1(bytecode.Throw, value)
	f.top = token
	f.bind(end)
}
