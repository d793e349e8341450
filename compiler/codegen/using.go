package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/scope"
)

// The resources of a scope form a list of arrays with these elements.
const (
	resourceMethod = iota
	resourceValue
	resourceIsAsync
	resourcePrevious
	resourceFields
)

// disposing emits body, and then disposes of the resources of s, which may be nil.
func (f *builder) disposing(s *scope.Scope, body func()) {
	if s == nil || !s.HasUsing {
		body()
		return
	}
	outer, list := f.resources, f.alloc()
	f.resources = list
	f.op1(bytecode.LoadUndefined, list)
	f.finally(body, func(token, thrown reg) { f.dispose(list, token, thrown, s.HasAwaitUsing) })
	f.resources, f.top = outer, list
}

// addResource remembers the value of a declaration, if its kind is one of using.
func (f *builder) addResource(kind ast.DeclKind, value reg, name ast.Span) {
	if kind < ast.DeclUsing {
		return
	}
	isAsync, skip, method := kind == ast.DeclAwaitUsing, f.newLabel(), f.alloc()
	f.naming(name)
	f.op3(bytecode.GetDisposer, method, value, flag(isAsync))
	if !isAsync {
		f.jumpIf(bytecode.JumpIfUndefined, method, 0, skip)
	}
	f.move(f.alloc(), value)
	f.loadBool(f.alloc(), isAsync)
	f.move(f.alloc(), f.resources)
	f.op3(bytecode.NewArray, f.resources, method, resourceFields)
	f.top = method
	f.bind(skip)
}

// dispose emits the loop over a list of resources, inside a finalizer.
func (f *builder) dispose(list, token, thrown reg, awaits bool) {
	next, done := f.newLabel(), f.newLabel()
	// An await using of null owes one await, unless another resource is awaited.
	owed, awaited, isAsync := f.alloc(), f.alloc(), f.alloc()
	payOwed := func() {
		paid := f.newLabel()
		f.jumpIf(bytecode.JumpIfFalse, owed, 0, paid)
		f.jumpIf(bytecode.JumpIfTrue, awaited, 0, paid)
		f.op1(bytecode.LoadUndefined, owed)
		f.op2(bytecode.Await, owed, owed)
		f.bind(paid)
	}
	field := func(dst reg, index int) {
		f.loadInt(dst, index)
		f.op3(bytecode.GetElem, dst, list, dst)
	}
	if awaits {
		f.clear(owed, 2)
	}
	method := f.allocPair()
	f.bind(next)
	f.jumpIf(bytecode.JumpIfUndefined, list, 0, done)
	field(method, resourceMethod)
	field(method+1, resourceValue)
	field(isAsync, resourceIsAsync)
	previous := f.alloc()
	field(previous, resourcePrevious)
	f.move(list, previous)
	f.top = previous
	if awaits {
		async, call := f.newLabel(), f.newLabel()
		f.jumpIf(bytecode.JumpIfTrue, isAsync, 0, async)
		payOwed()
		f.bind(async)
		f.jumpIf(bytecode.JumpIfNotUndefined, method, 0, call)
		f.loadBool(owed, true)
		f.jump(next)
		f.bind(call)
	}
	h := f.guard()
	f.op3(bytecode.Call, method, method, 0)
	if awaits {
		f.jumpIf(bytecode.JumpIfFalse, isAsync, 0, next)
		f.loadBool(awaited, true)
		f.op2(bytecode.Await, method, method)
	}
	f.jump(next)

	first := f.newLabel()
	f.catch(h, method)
	f.jumpIfInt(bytecode.JumpIfNotStrictEqInt, token, throwToken, first)
	f.op3(bytecode.Suppress, method, method, thrown)
	f.bind(first)
	f.move(thrown, method)
	f.loadInt(token, throwToken)
	f.jump(next)

	f.bind(done)
	if awaits {
		payOwed()
	}
}
