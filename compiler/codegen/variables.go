package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/scope"
)

func (f *builder) binding(id *ast.Ident) *scope.Binding { return f.Bindings.At(id.Binding) }

// intercepted reports whether a with statement or an eval may hide the variable.
func (f *builder) intercepted(id *ast.Ident) bool { return f.scope.Interceptor(f.binding(id)) != nil }

// readable returns the register that holds the value of id, or none.
func (f *builder) readable(id *ast.Ident) reg {
	b := f.binding(id)
	if v := f.local(b); v != nil && v.ready && !b.NeedsHole && !f.intercepted(id) {
		return v.reg
	}
	return none
}

// writable returns the register in which id can be assigned, or none. A write is
// followed by publish.
func (f *builder) writable(t ast.Target) reg {
	id, ok := t.(*ast.Ident)
	if !ok || f.binding(id) == nil || f.binding(id).Kind.ReadOnly() {
		return none
	}
	return f.readable(id)
}

// publish copies a captured variable from its register to its scope.
func (f *builder) publish(b *scope.Binding) {
	if b.Captured {
		f.slotOp(bytecode.InitSlot, b, f.variables[b.Index].reg)
	}
}

// home returns a register in which to compute the first value of b.
func (f *builder) home(b *scope.Binding) reg {
	if v := f.local(b); v != nil && v.reg != none {
		return v.reg
	}
	return f.alloc()
}

// initialize gives b its first value, unless b is nil.
func (f *builder) initialize(b *scope.Binding, value reg) {
	switch v := f.local(b); {
	case b == nil:
	case b.Global() && b.Kind == scope.Hoisted:
		f.opName(bytecode.InitGlobalFunction, value, 0, b.Name)
	case b.Global():
		f.opName(bytecode.InitGlobal, value, flag(b.Kind == scope.Const), b.Name)
	case v != nil && v.reg != none:
		f.move(v.reg, value)
		v.ready, f.named[v.reg] = true, true
		f.publish(b)
	default:
		if v != nil {
			v.ready = true
		}
		f.slotOp(bytecode.InitSlot, b, value)
	}
}

// inDeadZone reports whether a use of b here is sure to come before its declaration.
func (f *builder) inDeadZone(b *scope.Binding) bool {
	if !b.Kind.HasDeadZone() || b.NeedsHole || b.Scope.Func != f.job.info {
		return false
	}
	v := f.local(b)
	return v == nil || !v.ready
}

func (f *builder) throwUninitialized(id *ast.Ident) {
	hole := f.alloc()
	f.op1(bytecode.LoadHole, hole)
	f.naming(id.Span)
	f.op1(bytecode.CheckInit, hole)
	f.op1(bytecode.Throw, hole) // not reached; it ends the path
	f.top = hole
}

// loadHidden returns a new register with the value of a captured hidden binding.
func (f *builder) loadHidden(b *scope.Binding) reg {
	r := f.alloc()
	f.slotOp(bytecode.GetSlot, b, r)
	return r
}

// loadStatic reads id where no object hides it. If quiet, a missing global is
// undefined.
func (f *builder) loadStatic(id *ast.Ident, dst reg, quiet bool) {
	b := f.binding(id)
	switch v := f.local(b); {
	case b.Global():
		f.naming(id.Span)
		f.emit(bytecode.GetGlobal, dst, 0, flag(quiet), f.text(id.Name))
	case f.inDeadZone(b):
		f.throwUninitialized(id)
	case v != nil && v.reg != none:
		if b.NeedsHole {
			f.naming(id.Span)
			f.op1(bytecode.CheckInit, v.reg)
		}
		f.move(dst, v.reg)
	case b.Kind == scope.Import:
		top := f.top
		link := f.scratch(dst)
		f.slotOp(bytecode.GetSlot, b, link)
		f.naming(id.Span)
		f.op2(bytecode.GetImport, dst, link)
		f.top = top
	default:
		if b.Kind.HasDeadZone() {
			f.naming(id.Span)
		}
		f.slotOp(bytecode.GetSlot, b, dst)
	}
}

// storeStatic assigns id where no object hides it.
func (f *builder) storeStatic(id *ast.Ident, value reg) {
	switch b := f.binding(id); {
	case b.Global():
		f.naming(id.Span)
		f.opName(bytecode.SetGlobal, value, 0, id.Name)
	case f.inDeadZone(b):
		f.throwUninitialized(id)
	case b.Kind == scope.FunctionName && !f.strict:
	case b.Kind.ReadOnly():
		if b.Kind == scope.Const {
			old := f.alloc()
			f.loadStatic(id, old, false)
			f.top = old
		}
		f.at(id.Start)
		f.throwError(bytecode.ThrowTypeError, "Assignment to constant variable '", id.Name, "'")
	default:
		if b.Kind.HasDeadZone() {
			f.naming(id.Span)
		}
		f.storeBinding(b, value)
	}
}

func (f *builder) storeBinding(b *scope.Binding, value reg) {
	switch v := f.local(b); {
	case v != nil && v.reg != none:
		if b.NeedsHole {
			f.op1(bytecode.CheckInit, v.reg)
		}
		f.move(v.reg, value)
		f.publish(b)
	case v == nil || b.NeedsHole || b.Captured && b.Scope.Kind == scope.ModuleScope:
		f.slotOp(bytecode.SetSlot, b, value)
	default:
		f.slotOp(bytecode.InitSlot, b, value)
	}
}

// findHolder puts the object that has id as a property in holder, or undefined.
// Unless this is none, it gets the receiver for a call of id.
func (f *builder) findHolder(id *ast.Ident, holder, this reg) {
	b, found, has, name := f.binding(id), f.newLabel(), f.alloc(), f.text(id.Name)
	for s := f.scope.Interceptor(b); s != nil; s = s.Parent.Interceptor(b) {
		f.ledger.Work(entryFuel)
		if f.dead {
			break
		}
		isWith := s.Kind == scope.WithScope
		f.slotOp(bytecode.GetSlot, s.Object, holder)
		if isWith {
			f.move(this, holder)
		} else if this != none {
			f.op1(bytecode.LoadUndefined, this)
		}
		f.naming(id.Span)
		f.emit(bytecode.HasBinding, has, holder, flag(isWith), name)
		f.jumpIf(bytecode.JumpIfTrue, has, 0, found)
	}
	f.op1(bytecode.LoadUndefined, holder)
	if this != none {
		f.op1(bytecode.LoadUndefined, this)
	}
	f.bind(found)
	f.top = has
}

// either runs one of two pieces of code, by whether findHolder found an object.
func (f *builder) either(holder reg, dynamic, static func()) {
	missing, end := f.newLabel(), f.newLabel()
	f.jumpIf(bytecode.JumpIfUndefined, holder, 0, missing)
	dynamic()
	f.jump(end)
	f.bind(missing)
	static()
	f.bind(end)
}

func (f *builder) loadHeld(id *ast.Ident, dst, holder reg, quiet bool) {
	f.either(holder, func() {
		f.naming(id.Span)
		f.opName(bytecode.GetBinding, dst, holder, id.Name)
	}, func() { f.loadStatic(id, dst, quiet) })
}

func (f *builder) loadIdent(id *ast.Ident, dst reg, quiet bool) {
	if !f.intercepted(id) {
		f.loadStatic(id, dst, quiet)
		return
	}
	holder := f.alloc()
	f.findHolder(id, holder, none)
	f.loadHeld(id, dst, holder, quiet)
	f.top = holder
}

func (f *builder) deleteIdent(id *ast.Ident, dst reg) {
	static := func() {
		if f.binding(id).Global() {
			f.opName(bytecode.DeleteGlobal, dst, 0, id.Name)
		} else {
			f.loadBool(dst, false)
		}
	}
	f.at(id.Start)
	if !f.intercepted(id) {
		static()
		return
	}
	holder := f.alloc()
	f.findHolder(id, holder, none)
	f.either(holder, func() {
		key := f.alloc()
		f.loadString(key, id.Name)
		f.op3(bytecode.Delete, dst, holder, key)
	}, static)
}

// thisInFrame reports whether R1 holds this, or the hole before super().
func (f *builder) thisInFrame() bool {
	fn := f.job.info
	if fn.Role == scope.DerivedConstructor {
		return fn.This == nil || !fn.This.Captured || f.thisReady
	}
	return fn.Role >= scope.Plain
}

// thisValue returns a register with this. It is spare or a new one, unless R1 will do.
func (f *builder) thisValue(span ast.Span, spare reg) reg {
	receiver := f.job.info.Receiver
	if receiver.Role == scope.DerivedConstructor && !f.thisReady {
		f.naming(span)
		if f.thisInFrame() {
			f.op1(bytecode.CheckInit, thisReg)
		}
	}
	if f.thisInFrame() {
		return thisReg
	}
	if spare == none {
		spare = f.alloc()
	}
	switch receiver.Role {
	case scope.Script:
		f.op1(bytecode.GlobalThis, spare)
	case scope.Module:
		f.op1(bytecode.LoadUndefined, spare)
	default:
		f.slotOp(bytecode.GetSlot, receiver.This, spare)
	}
	return spare
}

func (f *builder) loadNewTarget(dst reg) {
	switch fn := f.job.info; {
	case fn.Receiver != fn:
		f.slotOp(bytecode.GetSlot, fn.Receiver.NewTarget, dst)
	case f.fn.Kind == bytecode.Ordinary || fn.Class != nil:
		f.op1(bytecode.LoadNewTarget, dst)
	default:
		f.op1(bytecode.LoadUndefined, dst)
	}
}

func flag(set bool) reg {
	if set {
		return 1
	}
	return 0
}
