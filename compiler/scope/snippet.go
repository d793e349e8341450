package scope

import (
	"slices"

	"github.com/djs-go/djs/compiler/ast"
)

// entryPoint returns the name of the function that a snippet ends with in order to have it
// called: the last that needs no argument and that no other code mentions. There is none if
// the top-level code uses any of the functions at the end, which are then only hoisted.
func (r *resolver) entryPoint(body []ast.Stmt) *ast.Ident {
	if main := r.unusedMain(body); main != nil {
		return main
	}
	var entry *ast.Ident
	for _, s := range slices.Backward(body) {
		decl, ok := s.(*ast.FunctionDecl)
		if !ok {
			break
		}
		switch b := r.Bindings.At(decl.Function.Name.Binding); {
		case b.Reads > 0:
			return nil
		case entry == nil && !b.Used && !slices.ContainsFunc(decl.Function.Params, r.needsArgument):
			entry = decl.Function.Name
		}
	}
	return entry
}

// unusedMain finds such a function named main among all the declarations at the end, be it a
// constant. Under any other name, a constant is a helper for later snippets.
func (r *resolver) unusedMain(body []ast.Stmt) *ast.Ident {
	for _, s := range slices.Backward(body) {
		var name *ast.Ident
		var function *ast.Function
		switch s := s.(type) {
		case *ast.FunctionDecl:
			name, function = s.Function.Name, s.Function
		case *ast.VarDecl:
			name, _ = s.List[0].Target.(*ast.Ident)
			function, _ = s.List[0].Init.(*ast.Function)
		case *ast.ClassDecl:
		default:
			return nil
		}
		if name != nil && function != nil && name.Name == "main" && !slices.ContainsFunc(function.Params, r.needsArgument) {
			if b := r.Bindings.At(name.Binding); b.Reads == 0 && !b.Captured {
				return name
			}
		}
	}
	return nil
}

func (r *resolver) needsArgument(param ast.Element) bool {
	id, isName := param.Target.(*ast.Ident)
	return param.Init == nil && (!isName || r.Bindings.At(id.Binding).Reads > 0 || r.Bindings.At(id.Binding).Captured)
}
