package scope

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// Declaration returns the declaration that s exports, or else s.
func Declaration(s ast.Stmt) ast.Stmt {
	switch s := s.(type) {
	case *ast.ExportDecl:
		return s.Decl
	case *ast.ExportDefault:
		if s.Decl != nil {
			return s.Decl
		}
	}
	return s
}

// lexicalNames visits what the statements of one list declare, apart from vars.
func lexicalNames(body []ast.Stmt, visit func(*ast.Ident, BindingKind)) {
	for _, s := range body {
		switch s := Declaration(s).(type) {
		case *ast.VarDecl:
			if s.Kind == ast.DeclVar {
				continue
			}
			kind := Const
			if s.Kind == ast.DeclLet {
				kind = Let
			}
			for i := range s.List {
				ast.BoundNames(s.List[i].Target, func(id *ast.Ident) { visit(id, kind) })
			}
		case *ast.ClassDecl:
			if s.Class.Name != nil {
				visit(s.Class.Name, Let)
			}
		case *ast.FunctionDecl:
			if s.Function.Name != nil {
				visit(s.Function.Name, BlockFunction)
			}
		}
	}
}

// children visits the statements directly inside s, and every branch of an
// else-if chain.
func children(s ast.Stmt, visit func(ast.Stmt)) {
	switch s := s.(type) {
	case *ast.Block:
		for _, child := range s.Body {
			visit(child)
		}
	case *ast.If:
		var rest ast.Stmt
		for link := s; link != nil; link, _ = rest.(*ast.If) {
			visit(link.Then)
			rest = link.Else
		}
		visit(rest)
	case *ast.For:
		visit(s.Init)
		visit(s.Body)
	case *ast.ForEach:
		if s.Decl != nil {
			visit(s.Decl)
		}
		visit(s.Body)
	case *ast.While:
		visit(s.Body)
	case *ast.DoWhile:
		visit(s.Body)
	case *ast.Labeled:
		visit(s.Body)
	case *ast.With:
		visit(s.Body)
	case *ast.Try:
		visit(s.Body)
		if s.Catch != nil {
			visit(s.Catch.Body)
		}
		if s.Finally != nil {
			visit(s.Finally)
		}
	case *ast.Switch:
		for i := range s.Cases {
			for _, child := range s.Cases[i].Body {
				visit(child)
			}
		}
	case *ast.ExportDecl:
		visit(s.Decl)
	}
}

// varNames visits the vars of a body, and reports whether a block in it declares
// a function.
func (r *resolver) varNames(body []ast.Stmt, visit func(*ast.Ident)) (blockFunctions bool) {
	var walk func(ast.Stmt)
	walk = func(s ast.Stmt) {
		r.ledger.Work(nodeFuel)
		switch s := s.(type) {
		case *ast.VarDecl:
			for i := 0; s.Kind == ast.DeclVar && i < len(s.List); i++ {
				ast.BoundNames(s.List[i].Target, visit)
			}
		case *ast.FunctionDecl:
			blockFunctions = true
		default:
			children(s, walk)
		}
	}
	for _, s := range body {
		if _, ok := s.(*ast.FunctionDecl); !ok {
			walk(s)
		}
	}
	return blockFunctions
}

// declareBlock declares the names of a block in the current scope.
func (r *resolver) declareBlock(body []ast.Stmt) {
	lexicalNames(body, func(id *ast.Ident, kind BindingKind) {
		if kind != BlockFunction || r.declared(id.Word, r.scope) == nil {
			r.declare(id.Word, kind)
		}
	})
}

func (r *resolver) declareVar(name *ast.Word) *Binding {
	if b := r.declared(name, r.scope); b != nil {
		return b
	}
	var param *Binding
	if r.fn.Params != r.scope {
		param = r.declared(name, r.fn.Params)
	}
	b := r.declare(name, Var)
	if param != nil {
		r.read(param)
		b.Kind, r.raritiesOf(b).from, b.MaybeObject = Param, param, true
	}
	return b
}

// declareBody declares the names of code that keeps its vars. It reports whether
// there are functions in blocks that may be vars too.
func (r *resolver) declareBody(body []ast.Stmt, uses ast.Uses) (blockFunctions bool) {
	lexicalNames(body, func(id *ast.Ident, kind BindingKind) {
		if kind != BlockFunction {
			r.declare(id.Word, kind)
		} else if b := r.declared(id.Word, r.scope); b != nil {
			r.write(b, id.Start, write{})
		} else {
			r.declare(id.Word, Hoisted)
		}
	})
	return uses.Has(ast.UsesHoisting) && r.varNames(body, func(id *ast.Ident) { r.declareVar(id.Word) }) && !r.strict
}

func (r *resolver) declareTop(program *ast.Program, goal bytecode.Goal) {
	kind := GlobalScope
	switch {
	case goal == bytecode.GoalModule:
		kind = ModuleScope
	case goal == bytecode.GoalEval && program.Strict:
		kind = BodyScope
	case goal == bytecode.GoalEval:
		kind = BlockScope
	}
	s := r.open(kind)
	r.Top.Params, r.Top.Body = s, s
	switch kind {
	case BlockScope:
		r.declareSloppyEval(program.Body)
	case GlobalScope:
		r.declareScript(program.Body, program.Uses)
	case ModuleScope:
		r.declareModule(program.Body, program.Uses)
	default:
		r.declareBody(program.Body, program.Uses)
	}
}

func (r *resolver) globals() *bytecode.Globals {
	if r.Globals == nil {
		r.Globals = slab.New(r.globalNames, bytecode.Globals{Deletable: r.Top.Body.Kind != GlobalScope, Redeclare: r.redeclares})
	}
	return r.Globals
}

func (r *resolver) addGlobal(list *[]string, name string) {
	*list = slab.Append(r.globalNames, *list, name)
}

func (r *resolver) declareScript(body []ast.Stmt, uses ast.Uses) {
	blockFunctions := r.declareBody(body, uses)
	for _, s := range body {
		if s, ok := s.(*ast.Import); ok {
			s.BoundNames(func(id *ast.Ident) { id.Binding = r.declare(id.Word, Const).Index })
		}
	}
	for _, b := range r.scope.Bindings {
		g := r.globals()
		switch b.Kind {
		case Var:
			r.addGlobal(&g.Vars, b.Name)
		case Hoisted:
			r.addGlobal(&g.Functions, b.Name)
		case Let:
			r.addGlobal(&g.Lets, b.Name)
		default:
			r.addGlobal(&g.Consts, b.Name)
		}
	}
	if blockFunctions {
		r.hoistBlockFunctions(body, nil, func(name *ast.Word) (VarTarget, bool) {
			if r.declared(name, r.scope) == nil {
				r.addGlobal(&r.globals().BlockFunctions, name.Name)
			}
			return VarTarget{}, true
		})
	}
}

func (r *resolver) declareModule(body []ast.Stmt, uses ast.Uses) {
	r.declareBody(body, uses)
	for _, s := range body {
		if s, ok := s.(*ast.Import); ok {
			for _, name := range s.Names {
				name.Local.Binding = r.declare(name.Local.Word, Import).Index
			}
			if s.Namespace != nil {
				s.Namespace.Binding = r.declare(s.Namespace.Word, Namespace).Index
			}
		}
	}
	// These get their values at link time, before the module has a frame.
	for _, b := range r.scope.Bindings {
		b.Captured = b.Kind == Hoisted || b.Kind == Import || b.Kind == Namespace
	}
}

// declareSloppyEval declares the lexical names of an eval, and hands its vars and
// functions to the code around it.
func (r *resolver) declareSloppyEval(body []ast.Stmt) {
	lexicalNames(body, func(id *ast.Ident, kind BindingKind) {
		if kind != BlockFunction {
			r.declare(id.Word, kind)
		}
	})
	var seen map[*ast.Word]bool
	place := func(word *ast.Word, kind BindingKind) (VarTarget, bool) {
		r.ledger.Work(recordFuel)
		name := word.Name
		target, ok := r.outerVar(name)
		if !ok || seen[word] || target.Binding != nil {
			return target, ok
		}
		slab.Set(r.ledger, &seen, word, true)
		switch {
		case target.Object != nil:
			r.EvalObject, r.EvalVars = target.Object, slab.Append(r.ledger, r.EvalVars, name)
		case kind == Hoisted:
			r.addGlobal(&r.globals().Functions, name)
		case kind == Var:
			r.addGlobal(&r.globals().Vars, name)
		default:
			r.addGlobal(&r.globals().BlockFunctions, name)
		}
		return target, true
	}
	mustPlace := func(id *ast.Ident, kind BindingKind) VarTarget {
		target, ok := place(id.Word, kind)
		if !ok {
			r.ledger.Fail(id.Start, "Identifier '"+id.Name+"' has already been declared")
		}
		return target
	}
	for _, s := range body {
		if s, ok := s.(*ast.FunctionDecl); ok {
			r.setVarTarget(s, mustPlace(s.Function.Name, Hoisted))
		}
	}
	if r.varNames(body, func(id *ast.Ident) { mustPlace(id, Var) }) {
		r.hoistBlockFunctions(body, nil, func(name *ast.Word) (VarTarget, bool) { return place(name, BlockFunction) })
	}
}

func (r *resolver) setVarTarget(s *ast.FunctionDecl, target VarTarget) {
	r.ledger.Work(recordFuel)
	slab.Set(r.ledger, &r.VarTargets, s, target)
}

// hoistBlockFunctions places a var for each function in a block of sloppy code,
// unless that would clash with a parameter or a lexical name (Annex B).
func (r *resolver) hoistBlockFunctions(body []ast.Stmt, params *Scope, place func(*ast.Word) (VarTarget, bool)) {
	var clashes map[string]int
	count := func(name string, by int) {
		r.ledger.Work(2 * lookupFuel)
		slab.Set(r.ledger, &clashes, name, clashes[name]+by)
	}
	if params != nil {
		for _, b := range params.Bindings {
			if b.Kind == Param || b.Kind == OrderedParam || b.Kind == Arguments {
				count(b.Name, 1)
			}
		}
	}
	lexicalNames(body, func(id *ast.Ident, kind BindingKind) {
		if kind != BlockFunction {
			count(id.Name, 1)
		}
	})
	var walk func(ast.Stmt)
	walk = func(s ast.Stmt) {
		r.ledger.Work(nodeFuel)
		if try, ok := s.(*ast.Try); ok && try.Catch != nil && !isIdent(try.Catch.Param) {
			walk(try.Body)
			ast.BoundNames(try.Catch.Param, func(id *ast.Ident) { count(id.Name, 1) })
			walk(try.Catch.Body)
			ast.BoundNames(try.Catch.Param, func(id *ast.Ident) { count(id.Name, -1) })
			if try.Finally != nil {
				walk(try.Finally)
			}
			return
		}
		children(s, func(child ast.Stmt) {
			decl, ok := child.(*ast.FunctionDecl)
			if !ok || decl.Function.Async || decl.Function.Generator || clashes[decl.Function.Name.Name] > 0 {
				return
			}
			if target, ok := place(decl.Function.Name.Word); ok {
				r.setVarTarget(decl, target)
			}
		})
		countAll := func(by int) {
			children(s, func(child ast.Stmt) {
				lexicalNames([]ast.Stmt{child}, func(id *ast.Ident, _ BindingKind) { count(id.Name, by) })
			})
		}
		countAll(1)
		children(s, walk)
		countAll(-1)
	}
	for _, s := range body {
		walk(s)
	}
}

func isIdent(t ast.Target) bool {
	_, ok := t.(*ast.Ident)
	return ok
}
