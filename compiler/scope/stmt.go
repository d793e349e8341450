package scope

import "github.com/djs-go/djs/compiler/ast"

// statements resolves the list whose scope is the current one.
func (r *resolver) statements(body []ast.Stmt) {
	// A module's functions can be called before any of its statements has run.
	early := r.scope.Kind != ModuleScope
	for _, s := range body {
		r.statement(s)
		early = early && r.markEarly(s)
	}
}

// markEarly reports whether s runs no other code, and marks its constants.
func (r *resolver) markEarly(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.FunctionDecl, *ast.Empty:
		return true
	case *ast.ExprStmt:
		return IsLiteral(s.X)
	case *ast.VarDecl:
		for _, e := range s.List {
			id, ok := e.Target.(*ast.Ident)
			_, isFunction := e.Init.(*ast.Function)
			if !ok || e.Init != nil && !isFunction && !IsLiteral(e.Init) {
				return false
			}
			if s.Kind == ast.DeclConst {
				r.declarations[r.Bindings.At(id.Binding).open].early = true
			}
		}
		return true
	}
	return false
}

// branch resolves a statement that may be skipped or left early.
func (r *resolver) branch(s ast.Stmt) {
	r.enterRegion()
	r.statement(s)
	r.leaveRegion()
}

func (r *resolver) statement(s ast.Stmt) {
	r.ledger.Work(nodeFuel)
	switch s := s.(type) {
	case *ast.ExprStmt:
		s.X = r.effect(s.X)
	case *ast.VarDecl:
		r.varDecl(s)
	case *ast.FunctionDecl:
		r.functionDecl(s)
	case *ast.ClassDecl:
		r.class(s.Class)
		if s.Class.Name != nil {
			r.resolve(s.Class.Name).MaybeObject = true
		}
	case *ast.Block:
		r.block(s)
	case *ast.If:
		r.ifChain(s)
	case *ast.For:
		r.forLoop(s)
	case *ast.ForEach:
		r.forEach(s)
	case *ast.While:
		r.loops++
		s.Test = r.expr(s.Test)
		r.branch(s.Body)
		r.loops--
	case *ast.DoWhile:
		r.loops++
		r.branch(s.Body)
		s.Test = r.maybe(s.Test)
		r.loops--
	case *ast.Labeled:
		r.branch(s.Body)
	case *ast.Return:
		s.X = r.expr(s.X)
	case *ast.Throw:
		s.X = r.expr(s.X)
	case *ast.Try:
		r.try(s)
	case *ast.Switch:
		r.switchCases(s)
	case *ast.With:
		s.Object = r.expr(s.Object)
		s.Scope = r.open(WithScope).Index
		r.addObject()
		r.branch(s.Body)
		r.close()
	case *ast.ExportDecl:
		r.statement(s.Decl)
		ExportedNames(s, r.export)
	case *ast.ExportDefault:
		r.exportDefault(s)
	case *ast.ExportNames:
		for i := 0; s.From == nil && i < len(s.Names); i++ {
			r.export(s.Names[i].Local)
		}
	}
}

// ExportedNames visits the names that s declares.
func ExportedNames(s *ast.ExportDecl, visit func(*ast.Ident)) {
	if decl, ok := s.Decl.(*ast.VarDecl); ok {
		for i := range decl.List {
			ast.BoundNames(decl.List[i].Target, visit)
		}
		return
	}
	visit(ast.DeclaredName(s.Decl))
}

func (r *resolver) export(id *ast.Ident) {
	b := r.resolve(id)
	b.Captured, b.NeedsUndefined = true, b.Kind == Var
}

func (r *resolver) exportDefault(s *ast.ExportDefault) {
	r.statement(s.Decl)
	s.X = r.expr(s.X)
	if name := ast.DeclaredName(s.Decl); name != nil {
		r.export(name)
	} else if r.scope.Kind == ModuleScope {
		r.DefaultExport = r.shared(r.scope)
	}
}

func (r *resolver) varDecl(s *ast.VarDecl) {
	if s.Kind >= ast.DeclUsing {
		r.scope.HasUsing = true
		r.scope.HasAwaitUsing = r.scope.HasAwaitUsing || s.Kind == ast.DeclAwaitUsing
	}
	for i := range s.List {
		e := &s.List[i]
		e.Init = r.expr(e.Init)
		id, ok := e.Target.(*ast.Ident)
		if !ok {
			r.target(e.Target)
			continue
		}
		b := r.resolve(id)
		if e.Init != nil {
			r.write(b, id.Start, write{defines: true, primitive: IsPrimitive(e.Init)})
		}
		if s.Kind == ast.DeclConst && b.Scope.Kind != SwitchScope && !(r.redeclares && b.Global()) && isShortLiteral(e.Init) {
			r.declarations[b.open].literal = e.Init
		}
	}
}

func (r *resolver) functionDecl(s *ast.FunctionDecl) {
	if name := s.Function.Name; name != nil {
		b := r.resolve(name)
		if target, ok := r.VarTargets[s]; ok {
			r.read(b)
			r.write(target.Binding, name.Start, write{})
		}
		if r.fn == r.Top {
			r.declaring = b
		}
	}
	fn := r.fn
	fn.hoisting = true
	r.function(s.Function, nil, nil, false)
	fn.hoisting = false
	if fn == r.Top {
		r.declaring = nil
	}
}

func (r *resolver) block(s *ast.Block) {
	declares := false
	lexicalNames(s.Body, func(*ast.Ident, BindingKind) { declares = true })
	if !declares {
		for _, child := range s.Body {
			r.statement(child)
		}
		return
	}
	s.Scope = r.open(BlockScope).Index
	r.declareBlock(s.Body)
	r.statements(s.Body)
	r.close()
}

func (r *resolver) ifChain(s *ast.If) {
	s.Test = r.expr(s.Test)
	r.branch(s.Then)
	r.enterRegion()
	rest := s.Else
	for link, ok := rest.(*ast.If); ok; link, ok = rest.(*ast.If) {
		link.Test = r.expr(link.Test)
		r.branch(link.Then)
		rest = link.Else
	}
	r.statement(rest)
	r.leaveRegion()
}

// openHead opens a scope for a loop's declaration, if that is lexical.
func (r *resolver) openHead(decl *ast.VarDecl) ast.Note {
	if decl == nil || decl.Kind == ast.DeclVar {
		return 0
	}
	s := r.open(BlockScope)
	r.declareBlock([]ast.Stmt{decl})
	return s.Index
}

func (r *resolver) forLoop(s *ast.For) {
	decl, _ := s.Init.(*ast.VarDecl)
	s.Scope = r.openHead(decl)
	closures := r.closures
	r.statement(s.Init)
	if s.Scope != 0 {
		r.scope.ClosureInHead = r.closures != closures
	}
	r.loops++
	s.Test = r.expr(s.Test)
	r.branch(s.Body)
	r.enterRegion()
	s.Update = r.effect(s.Update)
	r.leaveRegion()
	r.loops--
	if s.Scope != 0 {
		r.close()
	}
}

func (r *resolver) forEach(s *ast.ForEach) {
	s.Scope = r.openHead(s.Decl)
	target := s.Target
	if s.Decl != nil {
		target = s.Decl.List[0].Target
		if s.Decl.List[0].Init != nil || s.Decl.Kind >= ast.DeclUsing {
			r.varDecl(s.Decl)
		}
	}
	closures := r.closures
	s.Subject = r.expr(s.Subject)
	if s.Scope != 0 {
		r.scope.ClosureInHead = r.closures != closures
	}
	r.loops++
	r.enterRegion()
	if id, ok := target.(*ast.Ident); ok {
		r.write(r.resolve(id), id.Start, write{defines: true, primitive: !s.Of})
	} else {
		r.target(target)
	}
	r.statement(s.Body)
	r.leaveRegion()
	r.loops--
	if s.Scope != 0 {
		r.close()
	}
}

func (r *resolver) try(s *ast.Try) {
	r.branch(s.Body)
	if c := s.Catch; c != nil {
		r.enterRegion()
		c.Scope = r.open(BlockScope).Index
		if id, ok := c.Param.(*ast.Ident); ok {
			id.Binding = r.declare(id.Word, CatchParam).Index
		} else {
			ast.BoundNames(c.Param, func(id *ast.Ident) { r.declare(id.Word, Let) })
			r.target(c.Param)
		}
		r.block(c.Body)
		r.close()
		r.leaveRegion()
	}
	if s.Finally != nil {
		r.branch(s.Finally)
	}
}

func (r *resolver) switchCases(s *ast.Switch) {
	s.Subject = r.expr(s.Subject)
	scope := r.open(SwitchScope)
	s.Scope = scope.Index
	for i := range s.Cases {
		scope.clause = int32(i)
		r.declareBlock(s.Cases[i].Body)
	}
	for i := range s.Cases {
		c := &s.Cases[i]
		scope.clause = int32(i)
		c.Test = r.maybe(c.Test)
		r.enterRegion()
		for _, child := range c.Body {
			r.statement(child)
		}
		r.leaveRegion()
	}
	r.close()
}
