package parser

import (
	"slices"

	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
)

// snippetItem reads a statement at the top level of a snippet.
func (p *parser) snippetItem() ast.Stmt {
	switch {
	case p.atModuleItem():
		return p.moduleItem()
	case p.atAnonymousFunction(), p.atFinalObject():
		return p.expressionStatement()
	}
	return p.statement(inScript)
}

func (p *parser) atAnonymousFunction() bool {
	distance := 1
	if p.atAsyncFunction() {
		distance++
	} else if p.tok.Kind != scanner.Function {
		return false
	}
	if p.tok.Peek(distance).Kind == scanner.Star {
		distance++
	}
	next := p.tok.Peek(distance).Kind
	return next == scanner.LParen || next == scanner.Less
}

// atFinalObject reports whether the rest of the source is an object literal.
func (p *parser) atFinalObject() bool {
	// { if (a) {} } would pass for an object with a method.
	if p.tok.Kind != scanner.LBrace || p.tok.Peek(1).Kind.IsReserved() && p.tok.Peek(2).Kind == scanner.LParen {
		return false
	}
	return p.lookAhead(func() bool {
		p.assignment(nothing)
		p.eat(scanner.Semicolon)
		return p.tok.Kind == scanner.EOF
	})
}

// unexport turns the items of a snippet into a script. What stays of module syntax is the
// imports, and at most one export default of an expression.
func (p *parser) unexport(items []ast.Stmt) []ast.Stmt {
	mark := p.stmts.Mark()
	var exported *ast.Ident // as default, and read at the end
	for _, item := range items {
		switch s := item.(type) {
		case *ast.Empty, *ast.ExportAll:
			continue
		case *ast.Import:
			p.fn.uses |= ast.UsesAwait
		case *ast.ExportDecl:
			item = s.Decl
		case *ast.ExportNames:
			if i := slices.IndexFunc(s.Names, func(n ast.ExportName) bool { return n.Exported == "default" }); i >= 0 && s.From == nil {
				exported = s.Names[i].Local
			}
			continue
		case *ast.ExportDefault:
			if name := ast.DeclaredName(s.Decl); name != nil {
				item, exported = s.Decl, p.mention(name)
			} else if function, ok := s.Decl.(*ast.FunctionDecl); ok {
				s.Decl, s.X = nil, function.Function
			} else if class, ok := s.Decl.(*ast.ClassDecl); ok {
				s.Decl, s.X = nil, class.Class
			}
		}
		p.stmts.Push(p, item)
	}
	if exported != nil {
		p.stmts.Push(p, slab.New(p, ast.ExportDefault{Span: exported.Span, X: exported}))
	}
	return p.stmts.Take(p, mark)
}
