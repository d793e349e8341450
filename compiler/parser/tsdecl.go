package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
	"github.com/djs-go/djs/compiler/types"
)

// typeDeclaration reads a declaration that only TypeScript has, if one starts here.
func (p *parser) typeDeclaration(where place) ast.Stmt {
	start := p.tok.Start
	switch {
	case p.tok.Kind == scanner.Enum || p.tok.Kind == scanner.Const && p.tok.Peek(1).Kind == scanner.Enum:
		p.checkDeclarationAllowed(where)
		return p.enum()
	case p.atAbstractClass():
		p.checkDeclarationAllowed(where)
		p.next()
		return p.classDeclaration(where)
	case p.erasable():
		return p.erased(start)
	}
	return nil
}

// erased stands in for a statement that leaves no code.
func (p *parser) erased(start int32) ast.Stmt { return slab.New(p, ast.Empty{Span: p.span(start)}) }

func (p *parser) atAbstractClass() bool {
	return p.tok.Is("abstract") && p.peekOnLine(1) == scanner.Class
}

// atNamed reports whether a word is here with a name after it, and then one of two tokens.
func (p *parser) atNamed(word string, then, orThen scanner.Kind) bool {
	if !p.tok.Is(word) || !p.peekOnLine(1).IsIdentifier() {
		return false
	}
	after := p.tok.Peek(2).Kind
	return after == then || after == orThen
}

func (p *parser) atInterface() bool { return p.tok.Is("interface") && p.peekOnLine(1).IsIdentifier() }

// erasable reads a declaration that has no value, and reports whether one was here.
func (p *parser) erasable() bool {
	switch {
	case p.atInterface():
		p.typeHead()
		if p.eat(scanner.Extends) {
			p.skip(types.References)
		}
		p.skip(types.Members)
	case p.atNamed("type", scanner.Assign, scanner.Less):
		p.typeHead()
		p.expect(scanner.Assign)
		p.skip(types.Type)
		p.semicolon()
	case p.atNamed("namespace", scanner.LBrace, scanner.Dot) || p.atNamed("module", scanner.LBrace, scanner.Dot):
		p.namespace()
	case p.tok.Is("declare") && startsAmbient(p.tok.Peek(1)):
		p.next()
		p.ambient()
	default:
		return false
	}
	return true
}

// typeName reads the name of a type.
func (p *parser) typeName() {
	if !p.tok.Kind.IsIdentifier() {
		p.unexpected("a name")
	}
	p.declareType(p.word(p.tok.Text))
	p.next()
}

func (p *parser) declareType(name *ast.Word) {
	if p.fn.table.scope == topScope {
		slab.Set(p, &p.ts.names, name, true)
	}
}

// typeHead reads a keyword, the name that it declares, and that name's parameters.
func (p *parser) typeHead() {
	p.next()
	p.typeName()
	p.typeParameters()
}

func (p *parser) namespaceHead() {
	p.next()
	for p.typeName(); p.eat(scanner.Dot); {
		p.wordOrString()
	}
}

func (p *parser) namespace() {
	p.descend(bracketWeight)
	start := p.tok.Start
	p.namespaceHead()
	scope := p.openScope()
	for p.expect(scanner.LBrace); !p.eat(scanner.RBrace); {
		p.eat(scanner.Export)
		p.refuseImportEquals()
		switch {
		case p.tok.Kind == scanner.EOF:
			p.unexpected("'}'")
		case !p.eat(scanner.Semicolon) && !p.erasable():
			p.fail(start, "a namespace that holds values is not supported; use an object or a module")
		}
	}
	p.closeScope(scope)
	p.ascend(bracketWeight)
}

func startsAmbient(t scanner.Token) bool {
	switch t.Text {
	case "var", "let", "const", "async", "function", "abstract", "class", "enum", "interface", "type", "namespace", "module", "global":
		return t.Kind.IsWord() && !t.NewlineBefore
	}
	return false
}

// ambient reads what follows declare.
func (p *parser) ambient() {
	if p.tok.Kind == scanner.Async || p.atAbstractClass() || p.tok.Kind == scanner.Const && p.tok.Peek(1).Kind == scanner.Enum {
		p.next()
	}
	switch p.tok.Text {
	case "var", "let", "const":
		p.next()
		for more := true; more; more = p.eat(scanner.Comma) {
			ast.BoundNames(p.typedElement(scanner.Not, nothing).Target, func(id *ast.Ident) { p.declareType(id.Word) })
		}
		p.semicolon()
	case "function":
		p.next()
		p.eat(scanner.Star)
		p.typeName()
		p.skip(types.Signature)
		p.semicolon()
	case "class", "enum":
		p.typeHead()
		if p.eat(scanner.Extends) && !p.eat(scanner.Null) {
			p.skip(types.References)
		}
		p.implements()
		p.ambientBody()
	case "global":
		p.next()
		p.ambientBody()
	case "namespace", "module":
		if p.tok.Peek(1).Kind == scanner.String {
			p.next()
			p.next()
		} else {
			p.namespaceHead()
		}
		if p.tok.Kind == scanner.LBrace {
			p.ambientBody()
		} else {
			p.semicolon()
		}
	default:
		if !p.erasable() {
			p.unexpected("a declaration")
		}
	}
}

func (p *parser) ambientBody() {
	if p.tok.Kind != scanner.LBrace {
		p.unexpected("'{'")
	}
	p.skip(types.Group)
}
