package scope

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
)

func (r *resolver) enterFunction(role Role, strict bool) *Function {
	r.ledger.Work(recordFuel)
	fn := r.functions.New(r.lasting)
	fn.Role, fn.Strict, fn.Receiver = role, strict, fn
	r.Frames++
	if role == Arrow || role == DirectEval {
		fn.Receiver = r.fn.Receiver
	}
	r.closures++
	r.fn, r.strict = fn, strict
	return fn
}

func roleOf(kind ast.FunctionKind) Role {
	switch kind {
	case ast.FunctionNormal:
		return Plain
	case ast.FunctionArrow:
		return Arrow
	case ast.FunctionBaseConstructor:
		return BaseConstructor
	case ast.FunctionDerivedConstructor:
		return DerivedConstructor
	}
	return Method
}

func (r *resolver) function(n *ast.Function, home *Binding, class *Class, bindsName bool) {
	outer, strict, loops := r.fn, r.strict, r.loops
	fn := r.enterFunction(roleOf(n.Kind), n.Strict)
	fn.Home, fn.Class, r.loops = home, class, 0
	n.Scope = r.Functions.Add(r.ledger, fn)
	r.enterRegion()

	takesEvalVars := !n.Strict && n.Uses.Has(ast.UsesOwnEval)
	r.parameters(n, bindsName, takesEvalVars)
	fn.Body = fn.Params
	if !n.SimpleParams {
		fn.Body = r.open(BodyScope)
		if takesEvalVars {
			r.addObject()
		}
	}
	if r.declareBody(n.Body, n.Uses) {
		r.hoistBlockFunctions(n.Body, fn.Params, func(name *ast.Word) (VarTarget, bool) {
			return VarTarget{Binding: r.declareVar(name)}, true
		})
	}
	r.statements(n.Body)
	if fn.Body != fn.Params {
		r.close()
	}
	settleArguments(fn, n)
	r.close()

	r.leaveRegion()
	r.fn, r.strict, r.loops = outer, strict, loops
}

func (r *resolver) parameters(n *ast.Function, bindsName, takesEvalVars bool) {
	fn := r.fn
	scopeKind, kind := ParamScope, OrderedParam
	if n.SimpleParams {
		scopeKind, kind = BodyScope, Param
	}
	fn.Params = r.open(scopeKind)
	if bindsName {
		fn.Name = r.declare(n.Name.Word, FunctionName)
	}
	declare := func(id *ast.Ident) {
		b := r.declared(id.Word, r.scope)
		if b == nil {
			b = r.declare(id.Word, kind)
		}
		id.Binding = b.Index
	}
	for i := range n.Params {
		ast.BoundNames(n.Params[i].Target, declare)
	}
	ast.BoundNames(n.Rest, declare)
	if r.arguments == nil && n.Uses.Has(ast.UsesEval) {
		r.arguments = slab.New(r.ledger, ast.Word{Name: "arguments"})
	}
	if fn.Role != Arrow && n.Uses.Has(ast.UsesArguments|ast.UsesEval) && r.declared(r.arguments, r.scope) == nil {
		fn.Arguments = r.declare(r.arguments, Arguments)
	}
	if takesEvalVars {
		r.addObject()
	}
	if !n.SimpleParams {
		for i := range n.Params {
			p := &n.Params[i]
			p.Init = r.element(p.Target, p.Init)
		}
		r.target(n.Rest)
	}
}

// settleArguments picks the cheapest arguments object that no script can tell
// from the real one.
func settleArguments(fn *Function, n *ast.Function) {
	if fn.Arguments == nil {
		return
	}
	escapes := fn.argumentsEscape || fn.Params.visible
	fn.CountOnly = !escapes && !fn.argumentsIndexed
	if fn.CountOnly || fn.Strict || !n.SimpleParams {
		return
	}
	for _, b := range fn.Params.Bindings {
		fn.Mapped = fn.Mapped || b.Kind == Param && (escapes || b.assigned)
	}
	for _, b := range fn.Params.Bindings {
		if fn.Mapped && b.Kind == Param {
			b.Captured = true
			b.WrittenRemotely = b.WrittenRemotely || escapes
		}
	}
}

// useReceiver notes a use of one of the receiver's hidden bindings.
func (r *resolver) useReceiver(b **Binding) {
	receiver := r.fn.Receiver
	if receiver.Role < Plain || receiver.Params.closed {
		return
	}
	if *b == nil {
		*b = r.newBinding(receiver.Params, Hidden)
	}
	r.mention(*b, false)
}

func (r *resolver) this()      { r.useReceiver(&r.fn.Receiver.This) }
func (r *resolver) newTarget() { r.useReceiver(&r.fn.Receiver.NewTarget) }

// superCall notes a super(). A remote one is in an arrow function or an eval.
func (r *resolver) superCall(remote bool) {
	r.this()
	r.newTarget()
	class := r.fn.Receiver.Class
	if class.Scope.closed {
		return
	}
	class.superCalls++
	if remote {
		class.remoteSuper = true
		r.home(class, true)
	}
}
