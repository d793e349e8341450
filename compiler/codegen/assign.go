package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/scope"
)

// assign emits an assignment. Here and in update, dst may be none.
func (f *builder) assign(e *ast.Assign, dst reg) {
	switch {
	case e.Op == ast.OpNone:
		f.assignPlain(e.Target, e.Value, dst)
	case e.Op.ShortCircuits():
		f.assignLogical(e, dst)
	default:
		f.assignCompound(e, dst)
	}
}

func isPattern(t ast.Target) bool {
	switch t.(type) {
	case *ast.ArrayPattern, *ast.ObjectPattern:
		return true
	}
	return false
}

func (f *builder) assignPlain(t ast.Target, e ast.Expr, dst reg) {
	id, _ := t.(*ast.Ident)
	value := f.writable(t)
	switch {
	case value != none:
		f.toNamed(e, value, nameOf(t))
		f.publish(f.binding(id))
	case isPattern(t):
		value = f.operand(e, t.Range(), f.spare(dst))
		f.destructure(t, value, e.Range(), false)
	case id != nil && f.strict && f.binding(id) == nil && !f.intercepted(id) && !scope.IsLiteral(e):
		// The name must exist before the value is computed, which may create it.
		existed, found := f.alloc(), f.newLabel()
		f.naming(id.Span)
		f.opName(bytecode.HasGlobal, existed, 0, id.Name)
		value = f.assigned(t, e, dst)
		f.jumpIf(bytecode.JumpIfTrue, existed, 0, found)
		f.at(id.Start)
		f.throwError(bytecode.ThrowReferenceError, id.Name, " is not defined")
		f.bind(found)
		f.storeStatic(id, value)
	default:
		ref := f.prepare(t, e.Range().End, false)
		value = f.assigned(t, e, dst)
		f.store(ref, value)
	}
	f.move(dst, value)
}

// assigned evaluates the value that t is about to get.
func (f *builder) assigned(t ast.Target, e ast.Expr, dst reg) reg {
	if !ast.IsAnonymousFunction(e) {
		return f.operand(e, ast.Span{}, f.spare(dst))
	}
	value := f.scratch(dst)
	f.toAssigned(t, e, value)
	return value
}

func (f *builder) assignCompound(e *ast.Assign, dst reg) {
	if r := f.writable(e.Target); r != none {
		id := e.Target.(*ast.Ident)
		f.operate(e.Op, r, f.operand(id, e.Value.Range(), none), e.Value, f.operatorAfter(id))
		f.publish(f.binding(id))
		f.move(dst, r)
		return
	}
	ref := f.prepare(e.Target, e.End, true)
	value := f.scratch(dst)
	f.load(ref, value)
	f.operate(e.Op, value, value, e.Value, f.operatorAfter(e.Target))
	f.store(ref, value)
	f.move(dst, value)
}

func (f *builder) assignLogical(e *ast.Assign, dst reg) {
	end, value := f.newLabel(), f.writable(e.Target)
	if value != none {
		f.jumpIf(shortCircuit(e.Op), value, 0, end)
		f.assignPlain(e.Target, e.Value, none)
	} else {
		ref := f.prepare(e.Target, e.End, true)
		value = f.scratch(dst)
		f.load(ref, value)
		f.jumpIf(shortCircuit(e.Op), value, 0, end)
		f.toAssigned(e.Target, e.Value, value)
		f.store(ref, value)
	}
	f.bind(end)
	f.move(dst, value)
}

func (f *builder) update(e *ast.Update, dst reg) {
	op := bytecode.Inc
	if e.Op == ast.OpDec {
		op = bytecode.Dec
	}
	var ref reference
	variable := f.writable(e.Target)
	old, updated := variable, variable
	if variable == none {
		ref = f.prepare(e.Target, e.End, true)
		old = f.scratch(dst)
		updated = old
		f.load(ref, old)
	}
	f.at(e.Start)
	result := updated
	if dst != none && !e.Prefix {
		if variable == none {
			updated = f.alloc()
		} else {
			result = f.scratch(dst)
		}
		f.op2(bytecode.ToNumeric, result, old)
		old = result
	}
	f.op2(op, updated, old)
	if variable == none {
		f.store(ref, updated)
	} else {
		f.publish(f.binding(e.Target.(*ast.Ident)))
	}
	f.move(dst, result)
}
