package codegen

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scope"
)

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
	*bytecode.Module
	// key is the buffer in which requests are spelled.
	key      []byte
	requests map[string]int32
	imported map[*scope.Binding]bytecode.Import
	// passedOn has the bindings that an export names.
	passedOn map[*scope.Binding]bool
}

func (f *builder) describeModule(init bytecode.FunctionIndex) {
	t := moduleTable{unit: &f.unit, Module: slab.New(f.lasting, bytecode.Module{Slots: f.Top.Body.Slots, Init: init})}
	for _, s := range f.tree.Body {
		if s, ok := s.(*ast.ExportNames); ok && s.From == nil && f.source.TypeScript {
			for _, name := range s.Names {
				slab.Set(f.ledger, &t.passedOn, f.binding(name.Local), true)
			}
		}
	}
	for _, s := range f.tree.Body {
		t.addImports(s)
	}
	for _, s := range f.tree.Body {
		t.addExports(s)
	}
	f.program.Module = t.Module
}

// request returns the index of a request. Equal requests share one.
func (t *moduleTable) request(from *ast.ModuleRequest) int32 {
	// The parser has found the keys distinct, so their order is free to change.
	count, size := len(from.Attributes), int64(from.End-from.Start)
	t.ledger.Work(entryFuel + (nodeFuel*int64(count)+size/16)*int64(1+bits.Len(uint(count))))
	slices.SortFunc(from.Attributes, func(a, b ast.ImportAttribute) int { return strings.Compare(a.Key, b.Key) })
	t.key = t.key[:0]
	t.spell(from.Specifier)
	for _, a := range from.Attributes {
		t.spell(a.Key)
		t.spell(a.Value)
	}
	if index, ok := t.requests[string(t.key)]; ok {
		return index
	}
	request := bytecode.Request{Specifier: from.Specifier, Offset: from.Start}
	if count > 0 {
		request.Attributes = slab.Make[bytecode.Attribute](t.lasting, count)
	}
	for i, a := range from.Attributes {
		request.Attributes[i] = bytecode.Attribute(a)
	}
	t.ledger.Pay(slab.Rounded(int64(len(t.key))))
	slab.Set(t.ledger, &t.requests, string(t.key), int32(len(t.Requests)))
	t.Requests = slab.Append(t.lasting, t.Requests, request)
	return int32(len(t.Requests) - 1)
}

func (t *moduleTable) spell(text string) {
	t.key = slab.Grow(t.ledger, t.key, 4+len(text))
	t.key = append(binary.LittleEndian.AppendUint32(t.key, uint32(len(text))), text...)
}

// addImports also numbers the requests, since their order is that of evaluation.
func (t *moduleTable) addImports(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.Import:
		if !t.needs(s) {
			return
		}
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
		if s.From != nil && (len(s.Names) > 0 || !t.source.TypeScript) {
			t.request(s.From)
		}
	}
}

func (t *moduleTable) addImport(local *ast.Ident, entry bytecode.Import) {
	t.ledger.Work(entryFuel)
	b := t.Bindings.At(local.Binding)
	entry.Slot = b.Slot
	slab.Set(t.ledger, &t.imported, b, entry)
	if b.Used || !t.source.TypeScript {
		t.Imports = slab.Append(t.lasting, t.Imports, entry)
	}
}

// needs reports whether an import is carried out. In TypeScript, a name that no code
// uses may be a type, and a module that gives only types is not loaded.
func (t *moduleTable) needs(s *ast.Import) bool {
	needed := s.Bare || !t.source.TypeScript
	s.BoundNames(func(id *ast.Ident) {
		b := t.Bindings.At(id.Binding)
		needed = needed || b.Used || t.passedOn[b]
	})
	return needed
}

func (t *moduleTable) addExports(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.ExportDecl:
		scope.ExportedNames(s, func(id *ast.Ident) { t.exportLocal(id.Name, t.Bindings.At(id.Binding), id.Start) })
	case *ast.ExportDefault:
		b := t.DefaultExport
		if name := ast.DeclaredName(s.Decl); name != nil {
			b = t.Bindings.At(name.Binding)
		}
		t.exportLocal("default", b, s.Start)
	case *ast.ExportAll:
		if s.Named {
			t.export(bytecode.Export{Name: s.Exported, Request: t.request(s.From), Namespace: true, Offset: s.Start})
		} else {
			t.StarExports = slab.Append(t.lasting, t.StarExports, t.request(s.From))
		}
	case *ast.ExportNames:
		if s.From == nil {
			for _, name := range s.Names {
				t.exportLocal(name.Exported, t.Bindings.At(name.Local.Binding), name.Start)
			}
			return
		}
		if len(s.Names) == 0 {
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
	if from, ok := t.imported[b]; ok {
		entry.Request, entry.ImportName, entry.Namespace = from.Request, from.Name, from.Namespace
	}
	t.export(entry)
}

func (t *moduleTable) export(entry bytecode.Export) {
	t.ledger.Work(entryFuel)
	t.Exports = slab.Append(t.lasting, t.Exports, entry)
}
