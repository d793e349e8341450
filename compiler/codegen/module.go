package codegen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/scope"
)

const moduleEntryBytes = 128

// linkModule emits the code that sets the vars and functions of a module.
func (f *builder) linkModule() {
	undefined := f.alloc()
	f.op1(bytecode.LoadUndefined, undefined)
	for _, b := range f.scope.Bindings {
		if b.Kind == scope.Var && b.Captured {
			f.initialize(b, undefined)
		}
	}
	f.hoist(f.tree.Body)
}

// A moduleTable collects the imports and exports of a module.
type moduleTable struct {
	*unit
	bytecode.Module
	requests map[string]int32
	// imported has the index in Imports of each binding that is one.
	imported map[*scope.Binding]int
}

func (f *builder) describeModule(init bytecode.FunctionIndex) {
	t := moduleTable{unit: &f.unit, requests: map[string]int32{}, imported: map[*scope.Binding]int{}}
	for _, s := range f.tree.Body {
		t.addImports(s)
	}
	for _, s := range f.tree.Body {
		t.addExports(s)
	}
	module := t.Module
	module.Slots, module.Init = f.Top.Body.Slots, init
	f.program.Module = &module
}

// request returns the index of a request. Equal requests share one.
func (t *moduleTable) request(from *ast.ModuleRequest) int32 {
	t.keep(moduleEntryBytes*(1+len(from.Attributes)) + 4*int(from.End-from.Start))
	request := bytecode.Request{Specifier: from.Specifier, Offset: from.Start}
	for _, a := range from.Attributes {
		request.Attributes = append(request.Attributes, bytecode.Attribute(a))
	}
	slices.SortFunc(request.Attributes, func(a, b bytecode.Attribute) int { return strings.Compare(a.Key, b.Key) })
	key := strconv.AppendQuote(nil, from.Specifier)
	for _, a := range request.Attributes {
		key = strconv.AppendQuote(strconv.AppendQuote(key, a.Key), a.Value)
	}
	index, ok := t.requests[string(key)]
	if !ok {
		index = int32(len(t.Requests))
		t.requests[string(key)] = index
		t.Requests = append(t.Requests, request)
	}
	return index
}

// addImports also numbers the requests, since their order is that of evaluation.
func (t *moduleTable) addImports(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.Import:
		request := t.request(s.From)
		for _, name := range s.Names {
			t.addImport(name.Local, bytecode.Import{Request: request, Name: name.Imported, Offset: name.Start})
		}
		if s.Namespace != nil {
			t.addImport(s.Namespace, bytecode.Import{Request: request, Namespace: true, Offset: s.Namespace.Start})
		}
	case *ast.ExportAll:
		t.request(s.From)
	case *ast.ExportNames:
		if s.From != nil {
			t.request(s.From)
		}
	}
}

func (t *moduleTable) addImport(local *ast.Ident, entry bytecode.Import) {
	t.keep(moduleEntryBytes)
	b := t.Bindings[local.Binding]
	entry.Slot, t.imported[b] = b.Slot, len(t.Imports)
	t.Imports = append(t.Imports, entry)
}

func (t *moduleTable) addExports(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.ExportDecl:
		scope.ExportedNames(s, func(id *ast.Ident) { t.exportLocal(id.Name, t.Bindings[id.Binding], id.Start) })
	case *ast.ExportDefault:
		b := t.DefaultExport
		if name := scope.DeclaredName(s.Decl); name != nil {
			b = t.Bindings[name.Binding]
		}
		t.exportLocal("default", b, s.Start)
	case *ast.ExportAll:
		if s.Named {
			t.export(bytecode.Export{Name: s.Exported, Request: t.request(s.From), Namespace: true, Offset: s.Start})
		} else {
			t.StarExports = append(t.StarExports, t.request(s.From))
		}
	case *ast.ExportNames:
		if s.From == nil {
			for _, name := range s.Names {
				t.exportLocal(name.Exported, t.Bindings[name.Local.Binding], name.Start)
			}
			return
		}
		request := t.request(s.From)
		for _, name := range s.Names {
			t.export(bytecode.Export{Name: name.Exported, Request: request, ImportName: name.Local.Name, Offset: name.Start})
		}
	}
}

// exportLocal exports a variable, or what it imports.
func (t *moduleTable) exportLocal(name string, b *scope.Binding, offset int32) {
	entry := bytecode.Export{Name: name, Slot: b.Slot, Request: -1, Offset: offset}
	if i, ok := t.imported[b]; ok {
		from := t.Imports[i]
		entry.Request, entry.ImportName, entry.Namespace = from.Request, from.Name, from.Namespace
	}
	t.export(entry)
}

func (t *moduleTable) export(entry bytecode.Export) {
	t.keep(moduleEntryBytes)
	t.Exports = append(t.Exports, entry)
}
