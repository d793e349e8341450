package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
	"github.com/djs-go/djs/compiler/types"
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

// typedElement reads a parameter or a declarator. In TypeScript, mark may follow its name.
func (p *parser) typedElement(mark scanner.Kind, stop stops) ast.Element {
	start := p.tok.Start
	target := p.bindingTarget()
	if p.options.TypeScript && !p.tok.NewlineBefore {
		p.eat(mark)
	}
	p.annotation(types.Type)
	return p.finishElement(start, target, stop)
}

func (p *parser) finishElement(start int32, target ast.Target, stop stops) ast.Element {
	init := p.initializer(stop)
	return ast.Element{Span: p.span(start), Target: target, Init: init}
}

// initializer reads = value, if it is there.
func (p *parser) initializer(stop stops) ast.Expr {
	if p.eat(scanner.Assign) {
		return p.assignment(stop)
	}
	return nil
}

// bindingList reads parameters or the elements of an array pattern, through closer.
func (p *parser) bindingList(closer scanner.Kind) (elements []ast.Element, rest ast.Target) {
	mark := p.elements.Mark()
	for p.tok.Kind != closer {
		if p.eat(scanner.Ellipsis) {
			if rest = p.bindingTarget(); closer == scanner.RParen {
				p.annotation(types.Type)
			}
			break
		}
		switch start := p.tok.Start; {
		case closer == scanner.RParen:
			p.parameter(p.elements.Mark() == mark)
		case p.tok.Kind == scanner.Comma:
			p.elements.Push(p, ast.Element{})
		default:
			p.elements.Push(p, p.finishElement(start, p.bindingTarget(), nothing))
		}
		p.more(closer)
	}
	p.closeBindings(closer)
	return p.elements.Take(p, mark), rest
}

// parameter pushes a parameter, unless it is the one that gives this a type.
func (p *parser) parameter(first bool) {
	if p.options.TypeScript && first && p.eat(scanner.This) {
		p.annotation(types.Type)
		return
	}
	isProperty := p.options.TypeScript && p.parameterModifiers()
	element := p.typedElement(scanner.Question, nothing)
	if isProperty {
		element.Target.(*ast.Ident).Property = true
	}
	p.elements.Push(p, element)
}

func (p *parser) closeBindings(closer scanner.Kind) {
	if p.tok.Kind == scanner.Comma {
		p.fail(p.tok.Start, restNotLast)
	}
	p.expect(closer)
}

func (p *parser) objectBinding() *ast.ObjectPattern {
	pattern, mark := slab.New(p, ast.ObjectPattern{Span: p.consume()}), p.patternProperties.Mark()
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
		property.Init = p.initializer(nothing)
		property.Span = p.span(start)
		p.patternProperties.Push(p, property)
		p.more(scanner.RBrace)
	}
	p.closeBindings(scanner.RBrace)
	pattern.Properties, pattern.End = p.patternProperties.Take(p, mark), p.prevEnd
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
	mark, stop := p.elements.Mark(), nothing
	if inForHead {
		stop = atIn
	}
	for more := true; more; more = p.eat(scanner.Comma) {
		if kind >= ast.DeclUsing && !p.tok.Kind.IsIdentifier() {
			p.unexpected("a name")
		}
		element := p.typedElement(scanner.Not, stop)
		ast.BoundNames(element.Target, func(id *ast.Ident) { p.declareVariable(id, kind) })
		p.elements.Push(p, element)
	}
	decl := p.varDecls.Put(p, ast.VarDecl{Span: p.span(start), Kind: kind, List: p.elements.Take(p, mark)})
	if !inForHead {
		p.checkInitializers(decl)
	}
	return decl
}

func (p *parser) declareVariable(id *ast.Ident, kind ast.DeclKind) {
	switch {
	case kind == ast.DeclVar:
		p.fn.uses |= ast.UsesHoisting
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
