package codegen

import (
	"slices"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
)

func isDefaultExport(s ast.Stmt) bool {
	_, ok := s.(*ast.ExportDefault)
	return ok
}

// snippetBody emits a script that may import, and may have a value other than its last one.
func (f *builder) snippetBody(body []ast.Stmt) {
	for _, s := range body {
		if s, ok := s.(*ast.Import); ok {
			f.importGlobals(s)
		}
	}
	switch i := slices.IndexFunc(body, isDefaultExport); {
	case i >= 0:
		f.statements(body[:i])
		value := f.alloc()
		f.toNamed(body[i].(*ast.ExportDefault).X, value, "default")
		f.statements(body[i+1:])
		f.leave(exit{}, value)
	case f.EntryPoint != nil:
		f.statements(body)
		f.returnValue(f.EntryPoint)
	default:
		f.scriptBody(body)
	}
}

// importGlobals awaits a module, and copies its exports to global constants.
//
// In TypeScript a name that no code uses may be a type, or be meant for a later snippet.
// It is declared if it can be had, and is no fault if it cannot.
func (f *builder) importGlobals(s *ast.Import) {
	needed := func(id *ast.Ident) bool { return !f.source.TypeScript || f.binding(id).Used }
	optional, top := f.source.TypeScript && !s.Bare, f.top
	s.BoundNames(func(id *ast.Ident) { optional = optional && !needed(id) })
	if optional && len(s.Names) == 0 && s.Namespace == nil {
		return
	}
	var h handlerID
	if optional {
		h = f.guard()
	}
	module := f.awaitModule(s.From)
	if s.Namespace != nil {
		f.initialize(f.binding(s.Namespace), module)
	}
	key, value := f.alloc(), f.alloc()
	for _, name := range s.Names {
		missing, next := f.newLabel(), f.newLabel()
		f.loadString(key, name.Imported)
		f.at(name.Start)
		f.op3(bytecode.In, value, key, module)
		f.jumpIf(bytecode.JumpIfFalse, value, 0, missing)
		f.op3(bytecode.GetElem, value, module, key)
		f.initialize(f.binding(name.Local), value)
		f.jump(next)
		f.bind(missing)
		if needed(name.Local) {
			f.throwError(bytecode.ThrowSyntaxError, "the module '", s.From.Specifier[:min(len(s.From.Specifier), maxPathBytes)], "' does not export '", name.Imported, "'")
		}
		f.bind(next)
	}
	if optional {
		end := f.newLabel()
		f.jump(end)
		f.top = module + 1
		f.catch(h, module)
		f.bind(end)
	}
	f.top = top
}

// awaitModule returns a new register with the namespace that import() gives.
func (f *builder) awaitModule(from *ast.ModuleRequest) reg {
	module := f.alloc()
	f.loadString(module, from.Specifier)
	options := f.valueOrUndefined(nil)
	if len(from.Attributes) > 0 {
		with := f.alloc()
		f.op2(bytecode.NewObject, with, 0)
		for _, a := range from.Attributes {
			key := f.alloc()
			f.loadString(key, a.Key)
			f.loadString(options, a.Value)
			f.op3(bytecode.DefineElem, with, key, options)
			f.top = key
		}
		f.op2(bytecode.NewObject, options, 1)
		f.opName(bytecode.DefineProp, options, with, "with")
	}
	f.at(from.Start)
	f.op3(bytecode.ImportCall, module, module, options)
	f.top = module + 1
	f.op2(bytecode.Await, module, module)
	return module
}
