package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
)

func (f *builder) topLevel() {
	body := f.tree.Body
	if f.source.Goal == bytecode.GoalFunction {
		function := f.alloc()
		f.toNamed(body[0].(*ast.ExprStmt).X, function, "anonymous")
		f.ret(function)
		return
	}
	f.declareVars()
	f.enter(f.Top.Body)
	if f.tree.Module {
		f.disposing(f.scope, func() { f.statements(body) })
		return
	}
	f.hoist(body)
	f.disposing(f.Top.Body, func() {
		if f.source.Snippet {
			f.snippetBody(body)
		} else {
			f.scriptBody(body)
		}
	})
}

func (f *builder) scriptBody(body []ast.Stmt) {
	// The result comes from the last statement that surely has a value, or later.
	from := len(body) - 1
	for from > 0 && !hasValue(body[from]) {
		from--
	}
	if from < 0 {
		return
	}
	f.statements(body[:from])
	if last, ok := body[from].(*ast.ExprStmt); ok && from == len(body)-1 {
		f.returnValue(last.X)
		return
	}
	f.completion = f.alloc()
	f.named[f.completion], f.floor = true, f.top
	f.resetCompletion()
	f.statements(body[from:])
	f.ret(f.completion)
}

func hasValue(s ast.Stmt) bool {
	switch s.(type) {
	case *ast.ExprStmt, *ast.If, *ast.For, *ast.ForEach, *ast.While, *ast.DoWhile, *ast.Switch, *ast.Try, *ast.With:
		return true
	}
	return false
}

// declareVars creates the variables that outlive a script or an eval.
func (f *builder) declareVars() {
	if g := f.Globals; g != nil {
		f.fn.Globals = g
		f.op0(bytecode.DeclareGlobals)
	}
	if f.EvalObject != nil {
		object := f.loadHidden(f.EvalObject)
		for _, name := range f.EvalVars {
			f.opName(bytecode.DeclareVar, object, 0, name)
		}
		f.top = object
	}
}
