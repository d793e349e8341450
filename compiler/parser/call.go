package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
)

// links reads the member accesses, calls and templates that follow e, which
// began at start. The callee of new stops at its first call.
func (p *parser) links(start int32, e ast.Expr, allowCall bool) ast.Expr {
	for chained := false; ; {
		if p.eat(scanner.Dot) {
			e = p.member(start, e, false)
			continue
		}
		optional := p.tok.Kind == scanner.QuestionDot
		if optional {
			if !allowCall {
				p.fail(p.tok.Start, "an optional chain (?.) cannot follow new")
			}
			chained = true
			p.next()
			p.typeArguments()
		}
		switch {
		case p.tok.Kind == scanner.LParen && allowCall:
			e = p.call(start, e, optional)
		case p.tok.Kind == scanner.LBracket:
			key := p.bracketedKey()
			e = p.indexes.Put(p, ast.Index{Span: p.span(start), Object: e, Key: key, Optional: optional})
		case p.tok.Kind == scanner.Backtick:
			if chained {
				p.fail(p.tok.Start, "a template cannot follow an optional chain (?.)")
			}
			template := p.template(true)
			e = slab.New(p, ast.TaggedTemplate{Span: p.span(start), Tag: e, Template: template})
		case optional:
			e = p.member(start, e, true)
		case p.options.TypeScript && p.typeLink():
			e = markParenthesized(e)
		case chained:
			return slab.New(p, ast.Chain{Span: p.span(start), X: e})
		default:
			return e
		}
	}
}

func (p *parser) member(start int32, object ast.Expr, optional bool) ast.Expr {
	if p.tok.Kind == scanner.PrivateName {
		name := p.privateReference()
		return slab.New(p, ast.PrivateMember{Span: p.span(start), Object: object, Name: name, Optional: optional})
	}
	if !p.tok.Kind.IsWord() {
		p.unexpected("a property name")
	}
	e := p.members.New(p)
	e.Object, e.Name, e.NameStart, e.Optional = object, p.tok.Text, p.tok.Start, optional
	p.next()
	e.Span, p.prevWord = p.span(start), scanner.Name
	return e
}

func (p *parser) bracketedKey() ast.Expr {
	p.descend(bracketWeight)
	p.next()
	key := p.expression(nothing)
	p.expect(scanner.RBracket)
	p.ascend(bracketWeight)
	return key
}

func (p *parser) call(start int32, callee ast.Expr, optional bool) ast.Expr {
	id, named := callee.(*ast.Ident)
	named = named && !optional
	if named && id.Name == "async" && int(p.prevEnd-start) == len("async") && !p.tok.NewlineBefore {
		p.descend(bracketWeight)
		e := p.parenthesized(start, id)
		p.ascend(bracketWeight)
		return e
	}
	e := p.calls.New(p)
	e.Callee, e.Optional, e.Args = callee, optional, p.arguments()
	e.Span = p.span(start)
	if named && id.Name == "eval" {
		e.Eval = true
		p.fn.uses |= ast.UsesEval | ast.UsesOwnEval | ast.UsesEvalWithin
	}
	return e
}

func (p *parser) arguments() []ast.Expr {
	p.descend(bracketWeight)
	p.next()
	mark := p.exprs.Mark()
	for !p.eat(scanner.RParen) {
		if start := p.tok.Start; p.eat(scanner.Ellipsis) {
			x := p.assignment(nothing)
			p.exprs.Push(p, p.spreads.Put(p, ast.Spread{Span: p.span(start), X: x}))
		} else {
			p.exprs.Push(p, p.assignment(nothing))
		}
		p.more(scanner.RParen)
	}
	p.ascend(bracketWeight)
	return p.exprs.Take(p, mark)
}

// metaProperty consumes the name in new.target or import.meta.
func (p *parser) metaProperty(name string) {
	if p.src[p.tok.Start:p.tok.End] != name {
		p.unexpected("'" + name + "'")
	}
	p.next()
}

func (p *parser) newExpression() ast.Expr {
	start := p.consume().Start
	if p.eat(scanner.Dot) {
		p.metaProperty("target")
		if !p.fn.allowNewTarget {
			p.fail(start, "new.target is only valid in a function")
		}
		p.fn.uses |= ast.UsesNewTarget
		return slab.New(p, ast.NewTarget{Span: p.span(start)})
	}
	calleeStart := p.tok.Start
	if kind := p.tok.Kind; (kind == scanner.Import || kind == scanner.Super) && p.tok.Peek(1).Kind == scanner.LParen {
		p.fail(calleeStart, p.tok.Text+"() cannot follow new")
	}
	e := p.news.Put(p, ast.New{Callee: p.links(calleeStart, p.primary(), false)})
	if p.tok.Kind == scanner.LParen {
		e.Args = p.arguments()
	}
	e.Span = p.span(start)
	return e
}

func (p *parser) superExpression() ast.Expr {
	start := p.consume().Start
	if p.tok.Kind == scanner.LParen {
		if !p.fn.allowSuperCall {
			p.fail(start, "super() is only valid in the constructor of a class that extends another")
		}
		p.fn.uses |= ast.UsesSuperCall | ast.UsesThis | ast.UsesNewTarget
		args := p.arguments()
		return slab.New(p, ast.SuperCall{Span: p.span(start), Args: args})
	}
	if !p.fn.allowSuperProperty {
		p.fail(start, "super is only valid in a method or a class")
	}
	p.fn.uses |= ast.UsesSuperProperty | ast.UsesThis
	var key ast.Expr
	switch {
	case p.tok.Kind == scanner.LBracket:
		key = p.bracketedKey()
	case p.eat(scanner.Dot) && p.tok.Kind.IsWord():
		key = p.stringLiteral()
	default:
		p.unexpected("super.name, super[key] or super(…)")
	}
	return slab.New(p, ast.SuperMember{Span: p.span(start), Key: key})
}

func (p *parser) importExpression() ast.Expr {
	start := p.consume().Start
	if p.eat(scanner.Dot) {
		p.metaProperty("meta")
		if !p.inModule() {
			p.failNeedsModule(start, "import.meta")
		}
		return slab.New(p, ast.ImportMeta{Span: p.span(start)})
	}
	p.expect(scanner.LParen)
	e := slab.New(p, ast.ImportCall{Specifier: p.assignment(nothing)})
	if p.eat(scanner.Comma) && p.tok.Kind != scanner.RParen {
		e.Options = p.assignment(nothing)
		p.eat(scanner.Comma)
	}
	p.expect(scanner.RParen)
	e.Span = p.span(start)
	return e
}
