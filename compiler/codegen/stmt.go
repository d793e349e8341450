package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scope"
)

func (f *builder) statements(body []ast.Stmt) {
	for _, s := range body {
		f.statement(s)
	}
}

func (f *builder) statement(s ast.Stmt) {
	if f.ledger.Work(nodeFuel); f.lacksSpill() {
		return
	}
	m := f.mark()
	switch s := scope.Declaration(s).(type) {
	case *ast.ExprStmt:
		if f.completion == none {
			f.effect(s.X)
		} else {
			f.to(s.X, f.completion)
		}
	case *ast.VarDecl:
		f.declare(s)
	case *ast.Return:
		f.returnValue(s.X)
	case *ast.Throw:
		value := f.value(s.X)
		f.at(s.Start)
		f.op1(bytecode.Throw, value)
	case *ast.Break, *ast.Continue:
		to, _ := f.exitOf(s)
		f.leave(to, none)
	case *ast.FunctionDecl:
		f.copyBlockFunction(s)
	case *ast.ClassDecl:
		f.initializeWith(f.declared(s.Class.Name), s.Class, "default")
	case *ast.ExportDefault:
		f.initializeWith(f.DefaultExport, s.X, "default")
	case *ast.Block:
		f.block(s)
	case *ast.If:
		f.ifChain(s)
	case *ast.Labeled:
		f.labeled(s)
	case *ast.With:
		f.with(s)
	case *ast.For, *ast.ForEach, *ast.While, *ast.DoWhile, *ast.Switch, *ast.Try:
		f.nesting(s, nil)
	}
	f.restore(m)
}

// nesting emits a statement that may hold registers while its body runs.
func (f *builder) nesting(s ast.Stmt, labels *labelExits) {
	spills := f.crowded()
	if spills {
		f.spill(none)
	}
	m := f.mark()
	f.at(s.Range().Start) // a run may end in a loop that has no other position
	f.resetCompletion()
	switch s := s.(type) {
	case *ast.For:
		f.forLoop(s, labels)
	case *ast.ForEach:
		f.forEach(s, labels)
	case *ast.While:
		f.loop(s.Test, nil, s.Body, false, labels)
	case *ast.DoWhile:
		f.doWhile(s, labels)
	case *ast.Switch:
		f.switchCases(s)
	case *ast.Try:
		f.try(s)
	}
	f.restore(m)
	if spills {
		f.unspill(none, none)
	}
}

func (f *builder) resetCompletion() {
	if f.completion != none {
		f.op1(bytecode.LoadUndefined, f.completion)
	}
}

func (f *builder) block(s *ast.Block) {
	if s.Scope == 0 {
		f.statements(s.Body)
		return
	}
	inner := f.Scopes.At(s.Scope)
	spills := inner.HasUsing && f.crowded()
	if spills {
		f.spill(none)
	}
	m := f.mark()
	f.enter(inner)
	f.hoist(s.Body)
	f.disposing(inner, func() { f.statements(s.Body) })
	f.restore(m)
	if spills {
		f.unspill(none, none)
	}
}

// declared returns the binding of a function or class declaration.
func (f *builder) declared(name *ast.Ident) *scope.Binding {
	if name == nil {
		return f.DefaultExport
	}
	return f.binding(name)
}

func (f *builder) initializeWith(b *scope.Binding, e ast.Expr, name string) {
	value := f.home(b)
	f.toNamed(e, value, name)
	f.initialize(b, value)
}

// hoist creates the functions that a list declares, in the current scope.
func (f *builder) hoist(body []ast.Stmt) {
	top := f.top
	for _, s := range body {
		decl, ok := scope.Declaration(s).(*ast.FunctionDecl)
		if !ok || f.lacksSpill() {
			continue
		}
		if b := f.declared(decl.Function.Name); b != nil && b.Scope == f.scope {
			f.initializeWith(b, decl.Function, "default")
		} else {
			f.storeVar(decl, f.value(decl.Function), bytecode.InitGlobalFunction)
		}
		f.top = top
	}
}

// copyBlockFunction sets the var that a function in a sloppy block also declares.
func (f *builder) copyBlockFunction(s *ast.FunctionDecl) {
	if _, ok := f.VarTargets[s]; !ok {
		return
	}
	if b := f.binding(s.Function.Name); b != nil && b.Kind == scope.BlockFunction {
		f.storeVar(s, f.value(s.Function.Name), bytecode.SetGlobalVar)
	}
}

func (f *builder) storeVar(s *ast.FunctionDecl, value reg, global bytecode.Op) {
	f.at(s.Start)
	switch target, name := f.VarTargets[s], s.Function.Name.Name; {
	case target.Binding != nil:
		f.storeBinding(target.Binding, value)
	case target.Object != nil:
		f.opName(bytecode.SetBinding, f.loadHidden(target.Object), value, name)
	default:
		f.opName(global, value, 0, name)
	}
}

func (f *builder) declare(s *ast.VarDecl) {
	top := f.top
	for _, e := range s.List {
		f.ledger.Work(nodeFuel)
		id, isName := e.Target.(*ast.Ident)
		switch {
		case s.Kind == ast.DeclVar:
			if e.Init != nil {
				f.assignPlain(e.Target, e.Init, none)
			}
		case !isName:
			f.destructure(e.Target, f.operand(e.Init, e.Target.Range(), none), e.Init.Range(), true)
		default:
			value := f.home(f.binding(id))
			if e.Init == nil {
				f.op1(bytecode.LoadUndefined, value)
			} else {
				f.toNamed(e.Init, value, id.Name)
			}
			f.addResource(s.Kind, value, id.Span)
			f.initialize(f.binding(id), value)
		}
		f.top = top
	}
}

func (f *builder) returnValue(e ast.Expr) {
	top, awaits := f.top, f.fn.Kind == bytecode.AsyncGenerator
	switch e := e.(type) {
	case *ast.Conditional:
		f.choose(e, f.returnValue)
		return
	case *ast.Sequence:
		f.returnValue(f.allButLast(e))
		return
	}
	switch {
	case e == nil || scope.IsUndefined(e) && !awaits:
		f.leave(exit{}, none)
	case awaits:
		value := f.alloc()
		f.to(e, value)
		f.at(e.Range().Start)
		f.op2(bytecode.Await, value, value)
		f.leave(exit{}, value)
	default:
		f.leave(exit{}, f.value(e))
	}
	f.top = top
}

func (f *builder) ifChain(s *ast.If) {
	f.resetCompletion()
	end := f.newLabel()
	var rest ast.Stmt
	for link := s; link != nil; link, _ = rest.(*ast.If) {
		rest = link.Else
		if to, ok := f.exitOf(link.Then); ok && to.depth == len(f.cleanups) {
			f.branch(link.Test, to.label, true)
			continue
		}
		otherwise := f.newLabel()
		f.branch(link.Test, otherwise, false)
		f.statement(link.Then)
		if rest != nil {
			f.jump(end)
		}
		f.bind(otherwise)
	}
	f.statement(rest)
	f.bind(end)
}

func (f *builder) labeled(s *ast.Labeled) {
	exits := slab.New(f.ledger, labelExits{breakTo: f.newExit()})
	var body ast.Stmt
	for link := s; link != nil; link, _ = body.(*ast.Labeled) {
		f.ledger.Work(entryFuel)
		slab.Set(f.ledger, &f.labelled, link.Label, exits)
		body = link.Body
	}
	switch body.(type) {
	case *ast.For, *ast.ForEach, *ast.While, *ast.DoWhile:
		f.nesting(body, exits)
	default:
		f.statement(body)
	}
	f.bind(exits.breakTo.label)
}

func (f *builder) with(s *ast.With) {
	f.resetCompletion()
	object := f.alloc()
	f.to(s.Object, object)
	f.naming(s.Object.Range())
	f.op2(bytecode.ToObject, object, object)
	f.enter(f.Scopes.At(s.Scope))
	f.initialize(f.scope.Object, object)
	f.top = max(object, f.floor)
	f.statement(s.Body)
}

func (f *builder) try(s *ast.Try) {
	if s.Finally == nil {
		f.tryCatch(s)
		return
	}
	f.finally(func() { f.tryCatch(s) }, func(reg, reg) {
		if f.completion == none {
			f.block(s.Finally)
			return
		}
		saved := f.alloc()
		f.move(saved, f.completion)
		f.resetCompletion()
		f.block(s.Finally)
		f.move(f.completion, saved)
	})
}

func (f *builder) tryCatch(s *ast.Try) {
	if s.Catch == nil {
		f.block(s.Body)
		return
	}
	m, end, h := f.mark(), f.newLabel(), f.guard()
	f.block(s.Body)
	f.jump(end)
	thrown := f.alloc()
	f.catch(h, thrown)
	// What the failed code left in its registers must not outlast out-of-memory.
	f.clear(f.top, f.peak-f.top)
	f.resetCompletion()
	if id, ok := s.Catch.Param.(*ast.Ident); ok {
		f.pin(f.binding(id), thrown)
	}
	f.enter(f.Scopes.At(s.Catch.Scope))
	if s.Catch.Param != nil {
		f.bindTo(s.Catch.Param, thrown, true)
	}
	f.block(s.Catch.Body)
	f.restore(m)
	f.bind(end)
}
