package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
)

// bindingTarget reads a name or a pattern that declares names.
func (p *parser) bindingTarget() ast.Target {
	if p.tok.Kind != scanner.LBracket && p.tok.Kind != scanner.LBrace {
		return p.bindingIdentifier()
	}
	p.descend(bracketWeight)
	var target ast.Target
	if p.tok.Kind == scanner.LBrace {
		target = p.objectBinding()
	} else {
		start := p.consume().Start
		elements, rest := p.bindingList(scanner.RBracket)
		target = slab.New(p, ast.ArrayPattern{Span: p.span(start), Elements: elements, Rest: rest})
	}
	p.ascend(bracketWeight)
	return target
}

func (p *parser) bindingElement(noIn bool) ast.Element {
	start := p.tok.Start
	target := p.bindingTarget()
	p.refuseTypeAnnotation()
	init := p.initializer(noIn)
	return ast.Element{Span: p.span(start), Target: target, Init: init}
}

// initializer reads = value, if it is there.
func (p *parser) initializer(noIn bool) ast.Expr {
	if p.eat(scanner.Assign) {
		return p.assignment(noIn)
	}
	return nil
}

// refuseTypeAnnotation is called where no colon is valid but TypeScript has one.
func (p *parser) refuseTypeAnnotation() {
	if p.tok.Kind == scanner.Colon {
		p.fail(p.tok.Start, "unexpected ':'; if this is a type annotation, remove it: JavaScript has none")
	}
}

// bindingList reads parameters or the elements of an array pattern, through closer.
func (p *parser) bindingList(closer scanner.Kind) (elements []ast.Element, rest ast.Target) {
	mark := p.elements.mark()
	for p.tok.Kind != closer {
		if p.eat(scanner.Ellipsis) {
			rest = p.bindingTarget()
			break
		}
		if closer == scanner.RBracket && p.eat(scanner.Comma) {
			p.elements.push(p, ast.Element{})
			continue
		}
		p.elements.push(p, p.bindingElement(false))
		p.more(closer)
	}
	p.closeBindings(closer)
	return p.elements.take(p, mark), rest
}

func (p *parser) closeBindings(closer scanner.Kind) {
	if p.tok.Kind == scanner.Comma {
		p.fail(p.tok.Start, restNotLast)
	}
	p.expect(closer)
}

func (p *parser) objectBinding() *ast.ObjectPattern {
	pattern, mark := slab.New(p, ast.ObjectPattern{Span: p.consume()}), p.patternProperties.mark()
	for p.tok.Kind != scanner.RBrace {
		if p.eat(scanner.Ellipsis) {
			pattern.Rest = p.bindingIdentifier()
			break
		}
		start, word := p.tok.Start, p.tok.Word
		var property ast.PatternProperty
		property.Key, property.Computed = p.propertyKey()
		if word.IsWord() && p.tok.Kind != scanner.Colon {
			id := p.shorthand(word, property.Key)
			p.checkAssignable(id)
			property.Target = id
		} else {
			p.expect(scanner.Colon)
			property.Target = p.bindingTarget()
		}
		property.Init = p.initializer(false)
		property.Span = p.span(start)
		p.patternProperties.push(p, property)
		p.more(scanner.RBrace)
	}
	p.closeBindings(scanner.RBrace)
	pattern.Properties, pattern.End = p.patternProperties.take(p, mark), p.prevEnd
	return pattern
}

// declarationKind reports whether a variable declaration starts here, and which.
func (p *parser) declarationKind(inForHead bool) (ast.DeclKind, bool) {
	switch p.tok.Kind {
	case scanner.Var:
		return ast.DeclVar, true
	case scanner.Const:
		return ast.DeclConst, true
	case scanner.Let:
		next := p.tok.Peek(1).Kind
		return ast.DeclLet, next.IsIdentifier() || next == scanner.LBracket || next == scanner.LBrace ||
			next.IsReserved() && next != scanner.In && next != scanner.Instanceof && p.peekOnLine(1) == next
	case scanner.Using:
		next := p.peekOnLine(1)
		if inForHead && next == scanner.Of {
			return ast.DeclUsing, p.tok.Peek(2).Kind == scanner.Assign
		}
		return ast.DeclUsing, next.IsIdentifier()
	case scanner.Await:
		return ast.DeclAwaitUsing, p.fn.async && p.peekOnLine(1) == scanner.Using && p.peekOnLine(2).IsIdentifier()
	}
	return 0, false
}

// variables reads a declaration, without its semicolon. In the head of a for
// loop, the caller checks for missing initializers.
func (p *parser) variables(kind ast.DeclKind, inForHead bool) *ast.VarDecl {
	start := p.tok.Start
	if kind == ast.DeclAwaitUsing {
		p.awaitKeyword()
	}
	p.next()
	mark := p.elements.mark()
	for more := true; more; more = p.eat(scanner.Comma) {
		if kind >= ast.DeclUsing && !p.tok.Kind.IsIdentifier() {
			p.unexpected("a name")
		}
		element := p.bindingElement(inForHead)
		ast.BoundNames(element.Target, func(id *ast.Ident) { p.declareVariable(id, kind) })
		p.elements.push(p, element)
	}
	decl := p.varDecls.Put(p, ast.VarDecl{Span: p.span(start), Kind: kind, List: p.elements.take(p, mark)})
	if !inForHead {
		p.checkInitializers(decl)
	}
	return decl
}

func (p *parser) declareVariable(id *ast.Ident, kind ast.DeclKind) {
	switch {
	case kind == ast.DeclVar:
		p.declare(id, bindVar)
	case id.Name == "let":
		p.failName(id.Start, id.Name, "cannot be declared by let, const or using")
	default:
		p.declare(id, bindLexical)
	}
}

func (p *parser) checkInitializers(decl *ast.VarDecl) {
	for i := range decl.List {
		element := &decl.List[i]
		if element.Init != nil {
			continue
		}
		if id, ok := element.Target.(*ast.Ident); !ok {
			p.fail(element.Start, "a destructuring declaration needs an initializer")
		} else if decl.Kind >= ast.DeclConst {
			p.failName(id.Start, id.Name, "is a constant and needs an initializer")
		}
	}
}
