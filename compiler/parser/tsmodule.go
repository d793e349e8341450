package parser

import (
	"slices"

	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
	"github.com/djs-go/djs/compiler/types"
)

func (p *parser) refuseImportEquals() {
	if p.options.TypeScript && p.tok.Kind == scanner.Import && p.tok.Peek(1).Kind.IsIdentifier() && p.tok.Peek(2).Kind == scanner.Assign {
		p.fail(p.tok.Start, "import = is not supported; write import … from, or a const")
	}
}

// eatTypeAfterImport consumes the type in import type, unless it is a name.
func (p *parser) eatTypeAfterImport() bool {
	if !p.options.TypeScript || !p.tok.Is("type") {
		return false
	}
	if next := p.tok.Peek(1).Kind; next == scanner.Comma || next == scanner.From && p.tok.Peek(2).Kind == scanner.String {
		return false
	}
	p.next()
	return true
}

// typeImport reads from after import type.
func (p *parser) typeImport() {
	if p.tok.Peek(1).Kind == scanner.Assign {
		p.typeName()
		p.next()
		if p.skip(types.References); p.tok.Kind == scanner.LParen {
			p.skip(types.Group)
		}
	} else {
		p.importClause(&ast.Import{}, true)
		p.expect(scanner.From)
		p.moduleRequest()
	}
	p.semicolon()
}

// eatTypeInBraces consumes the type before a name that is imported or exported. Either
// of type and as may be that name instead.
func (p *parser) eatTypeInBraces() bool {
	if !p.options.TypeScript || !p.tok.Is("type") {
		return false
	}
	nameAt := func(distance int) bool {
		kind := p.tok.Peek(distance).Kind
		return kind.IsWord() || kind == scanner.String
	}
	if !nameAt(1) || p.tok.Peek(1).Kind == scanner.As && nameAt(2) && !nameAt(3) {
		return false
	}
	p.next()
	return true
}

// typeExport reads from after export, if what is here is a form that only TypeScript has
// and that declares nothing.
func (p *parser) typeExport() bool {
	p.refuseImportEquals()
	switch next := p.tok.Peek(1); {
	case p.tok.Kind == scanner.Assign:
		p.fail(p.tok.Start, "export = is not supported; write export default")
	case p.tok.Kind == scanner.Import && next.Is("type"):
		p.next()
		p.next()
		p.typeImport()
		return true
	case p.tok.Kind == scanner.As && next.Is("namespace"):
		p.next()
		p.namespaceHead()
	case p.tok.Is("type") && next.Kind == scanner.LBrace:
		p.next()
		if p.skip(types.Group); p.eat(scanner.From) {
			p.moduleRequest()
		}
	case p.tok.Is("type") && next.Kind == scanner.Star:
		p.next()
		if p.next(); p.eat(scanner.As) {
			p.exportedName()
		}
		p.expect(scanner.From)
		p.moduleRequest()
	default:
		return false
	}
	p.semicolon()
	return true
}

// onlyType reports whether the top level has declared a name as a type and as nothing else.
func (p *parser) onlyType(id *ast.Ident) bool { return p.ts.names[id.Word] && !p.isDeclared(id) }

// dropTypeExports removes the exports of names that have proved to be types.
func (p *parser) dropTypeExports(body []ast.Stmt) {
	for i, s := range body {
		switch s := s.(type) {
		case *ast.ExportNames:
			if s.From == nil {
				s.Names = slices.DeleteFunc(s.Names, func(name ast.ExportName) bool { return p.onlyType(name.Local) })
			}
		case *ast.ExportDefault:
			if id, ok := s.X.(*ast.Ident); ok && p.onlyType(id) {
				body[i] = slab.New(p, ast.Empty{Span: s.Span})
			}
		}
	}
}
