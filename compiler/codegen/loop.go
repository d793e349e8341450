package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scope"
)

// loopBody emits a statement in which break and continue take the given exits.
func (f *builder) loopBody(body ast.Stmt, breakTo, continueTo exit, labels *labelExits) {
	outerBreak, outerContinue := f.breakTo, f.continueTo
	f.breakTo, f.continueTo = breakTo, continueTo
	if labels != nil {
		labels.continueTo = continueTo
	}
	f.statement(body)
	f.breakTo, f.continueTo = outerBreak, outerContinue
}

// isBrief reports whether e is short enough to be worth emitting twice.
func isBrief(e ast.Expr, depth int) bool {
	switch e := e.(type) {
	case *ast.Ident, *ast.This, *ast.Number, *ast.Bool, *ast.Null:
		return true
	case *ast.Member:
		return depth > 0 && isBrief(e.Object, depth-1)
	case *ast.Binary:
		return depth > 0 && isBrief(e.Left, depth-1) && isBrief(e.Right, depth-1)
	}
	return false
}

// loop emits a loop with its test at the bottom. If fresh, each turn gets a copy of
// the innermost scope.
func (f *builder) loop(test, update ast.Expr, body ast.Stmt, fresh bool, labels *labelExits) {
	start, check, breakTo, continueTo := f.newLabel(), f.newLabel(), f.newExit(), f.newExit()
	f.expect(start)
	switch {
	case test == nil:
	case isBrief(test, 2):
		f.branch(test, breakTo.label, false)
	default:
		f.jump(check)
	}
	f.bind(start)
	f.loopBody(body, breakTo, continueTo, labels)
	f.bind(continueTo.label)
	if fresh {
		f.renewScope()
	}
	if update != nil {
		f.effect(update)
	}
	f.bind(check)
	if test == nil {
		f.jump(start)
	} else {
		f.branch(test, start, true)
	}
	f.bind(breakTo.label)
}

func (f *builder) doWhile(s *ast.DoWhile, labels *labelExits) {
	start, breakTo, continueTo := f.newLabel(), f.newExit(), f.newExit()
	f.bind(start)
	f.loopBody(s.Body, breakTo, continueTo, labels)
	f.bind(continueTo.label)
	f.branch(s.Test, start, true)
	f.bind(breakTo.label)
}

func (f *builder) forLoop(s *ast.For, labels *labelExits) {
	head := f.Scopes.At(s.Scope)
	f.enter(head)
	f.disposing(head, func() {
		fresh := false
		switch init := s.Init.(type) {
		case *ast.ExprStmt:
			f.effect(init.X)
		case *ast.VarDecl:
			f.declare(init)
			fresh = init.Kind == ast.DeclLet && head.Slots > 0
		}
		if fresh && head.ClosureInHead {
			f.renewScope()
		}
		f.loop(s.Test, s.Update, s.Body, fresh, labels)
	})
}

// startIteration evaluates the subject of a loop, and returns its iterator.
func (f *builder) startIteration(s *ast.ForEach) reg {
	if s.Decl != nil && s.Decl.List[0].Init != nil {
		f.declare(s.Decl)
	}
	iterator := f.alloc()
	if s.Of {
		f.alloc()
	}
	m := f.mark()
	if head := f.Scopes.At(s.Scope); head != nil && head.ClosureInHead {
		f.enter(head)
	}
	subject := f.value(s.Subject)
	f.naming(s.Subject.Range())
	switch {
	case s.Await:
		f.op2(bytecode.GetAsyncIterator, iterator, subject)
	case s.Of:
		f.op2(bytecode.GetIterator, iterator, subject)
	default:
		f.op2(bytecode.ForInStart, iterator, subject)
	}
	f.restore(m)
	return iterator
}

func (f *builder) forEach(s *ast.ForEach, labels *labelExits) {
	iterator := f.startIteration(s)
	target := s.Target
	if s.Decl != nil {
		target = s.Decl.List[0].Target
	}
	value := f.writable(target)
	if value == none {
		value = f.alloc()
	}
	start, breakTo, outer := f.newLabel(), f.newExit(), f.handler
	if s.Of {
		c := cleanup{kind: closesIterator, outer: outer, reg: iterator, offset: s.Subject.Range().Start}
		if s.Await {
			c.kind = closesAsyncIterator
		}
		f.cleanups = slab.Append(f.ledger, f.cleanups, c)
	}
	continueTo := f.newExit()
	f.expect(start)
	// The handler goes before the body, where no jump has to pass it.
	inner := outer
	if s.Of {
		inner = f.newHandler()
		f.expect(f.handlers[inner].entry)
	}
	f.jump(continueTo.label)
	if s.Of {
		f.abortIterator(inner, iterator, s.Await)
	}
	f.handler = inner
	f.bind(start)
	f.turn(s, target, value, func() { f.loopBody(s.Body, breakTo, continueTo, labels) })
	f.handler = outer
	f.bind(continueTo.label)
	f.naming(s.Subject.Range())
	switch {
	case s.Await:
		result := f.alloc()
		f.callNext(result, iterator, none)
		f.op2(bytecode.Await, result, result)
		f.jumpIfDone(result, breakTo.label)
		f.getNamed(value, result, "value")
		f.jump(start)
	case s.Of:
		f.jumpIf(bytecode.IterNext, value, iterator, start)
	default:
		f.jumpIf(bytecode.ForInNext, value, iterator, start)
	}
	if s.Of {
		f.popCleanup()
	}
	f.bind(breakTo.label)
}

// turn gives value to the target of a loop, and runs the body.
func (f *builder) turn(s *ast.ForEach, target ast.Target, value reg, body func()) {
	m, head := f.mark(), f.Scopes.At(s.Scope)
	var name *scope.Binding
	if id, ok := target.(*ast.Ident); ok {
		name = f.binding(id)
	}
	if head != nil {
		f.pin(name, value)
		f.enter(head)
	}
	f.disposing(head, func() {
		top := f.top
		if head != nil {
			f.addResource(s.Decl.Kind, value, target.Range())
		}
		if head != nil || isPattern(target) {
			f.bindTo(target, value, head != nil)
		} else {
			f.store(f.prepare(target, target.Range().End, false), value)
		}
		f.top = top
		body()
	})
	f.restore(m)
}
