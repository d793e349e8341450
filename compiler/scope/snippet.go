package scope

import (
	"slices"

	"github.com/djs-go/djs/compiler/ast"
)

// entryPoint returns the name of the function that a snippet ends with in order to have it
// called: the last that needs no argument and that no other code mentions. There is none if
// the top-level code uses any of the functions at the end, which are then only hoisted.
func (r *resolver) entryPoint(body []ast.Stmt) *ast.Ident {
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

func (r *resolver) needsArgument(param ast.Element) bool {
	id, isName := param.Target.(*ast.Ident)
	return param.Init == nil && (!isName || r.Bindings.At(id.Binding).Reads > 0 || r.Bindings.At(id.Binding).Captured)
}
