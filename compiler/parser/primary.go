package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
	"github.com/djs-go/djs/compiler/types"
)

const (
	legacyEscape = `escapes such as \1 and \8 are not allowed in strict mode; write \x01`
	legacyNumber = "a number cannot start with 0 in strict mode; write 0o17 for octal"
)

func (p *parser) primary() ast.Expr {
	switch kind := p.tok.Kind; kind {
	case scanner.Name:
		return p.identifier()
	case scanner.String:
		return p.stringLiteral()
	case scanner.Number, scanner.BigInt:
		return p.numericLiteral()
	case scanner.This:
		p.fn.uses |= ast.UsesThis
		return p.thises.Put(p, ast.This{Span: p.consume()})
	case scanner.Null:
		return p.nulls.Put(p, ast.Null{Span: p.consume()})
	case scanner.True, scanner.False:
		return p.bools.Put(p, ast.Bool{Span: p.consume(), Value: kind == scanner.True})
	case scanner.Slash, scanner.SlashAssign:
		return p.regExp()
	case scanner.Backtick:
		return p.template(false)
	case scanner.Function:
		return p.functionExpression()
	case scanner.Async:
		return p.asyncPrimary()
	case scanner.Super:
		return p.superExpression()
	}
	p.descend(bracketWeight)
	var e ast.Expr
	switch p.tok.Kind {
	case scanner.LParen:
		e = p.parenthesized(p.tok.Start, nil)
	case scanner.LBracket:
		e = p.array()
	case scanner.LBrace:
		e = p.object()
	case scanner.Class:
		e = p.class(false)
	case scanner.New:
		e = p.newExpression()
	case scanner.Import:
		e = p.importExpression()
	default:
		switch {
		case p.tok.Kind.IsIdentifier():
			e = p.identifier()
		case p.atTypeParameters():
			e = p.angled()
		default:
			p.unexpected("an expression")
		}
	}
	p.ascend(bracketWeight)
	return e
}

func (p *parser) asyncPrimary() ast.Expr {
	next := p.peekOnLine(1)
	if next == scanner.Function {
		return p.functionExpression()
	}
	id := p.identifier()
	if next == scanner.Less && p.options.TypeScript && p.trySkip(types.Parameters, atParenthesis) {
		p.descend(bracketWeight)
		e := p.parenthesized(id.Start, id)
		p.ascend(bracketWeight)
		return e
	}
	// In for await (async of xs), async is a variable.
	if next.IsIdentifier() && (next != scanner.Of && !p.atAssertion() || p.tok.Peek(1).Kind == scanner.Arrow) {
		return p.asyncArrowHead(id.Start)
	}
	return id
}

// stringLiteral reads a string, or a word that names a property.
func (p *parser) stringLiteral() *ast.String {
	if p.tok.Legacy && p.fn.strict {
		p.fail(p.tok.Start, legacyEscape)
	}
	e := p.strings.New(p)
	e.Value = p.tok.Text
	e.Span = p.consume()
	return e
}

func (p *parser) numericLiteral() ast.Expr {
	if p.tok.Kind == scanner.BigInt {
		e := slab.New(p, ast.BigInt{Digits: p.tok.Text, Base: int(p.tok.Base)})
		e.Span = p.consume()
		return e
	}
	if p.tok.Legacy && p.fn.strict {
		p.fail(p.tok.Start, legacyNumber)
	}
	e := p.numbers.New(p)
	e.Value = p.tok.Value
	e.Span = p.consume()
	return e
}

func (p *parser) regExp() ast.Expr {
	pattern, flags := p.tok.RegExp()
	p.checkToken()
	return slab.New(p, ast.RegExp{Span: p.consume(), Pattern: pattern, Flags: flags})
}

func (p *parser) template(tagged bool) *ast.Template {
	p.descend(bracketWeight)
	e := p.templates.Put(p, ast.Template{Span: ast.Span{Start: p.tok.Start}})
	mark, firstPart := p.exprs.Mark(), p.templateParts.Mark()
	for {
		part := p.tok.TemplatePart()
		p.checkToken()
		if part.BadEscape != 0 && !tagged {
			p.fail(part.BadEscape, `invalid escape in a template; write \\ for a backslash`)
		}
		p.templateParts.Push(p, ast.TemplatePart{Cooked: part.Cooked, Raw: part.Raw, Invalid: part.BadEscape != 0})
		p.next()
		if part.Last {
			break
		}
		p.exprs.Push(p, p.expression(nothing))
		if p.tok.Kind != scanner.RBrace {
			p.unexpected("'}' to end the template's ${")
		}
	}
	e.Parts, e.Exprs, e.End = p.templateParts.Take(p, firstPart), p.exprs.Take(p, mark), p.prevEnd
	p.ascend(bracketWeight)
	return e
}

func (p *parser) array() ast.Expr {
	start, mark := p.consume().Start, p.exprs.Mark()
	for !p.eat(scanner.RBracket) {
		switch p.tok.Kind {
		case scanner.Comma:
			p.exprs.Push(p, nil)
		case scanner.Ellipsis:
			p.exprs.Push(p, p.coverSpread(scanner.RBracket))
		default:
			p.exprs.Push(p, p.coverAssignment(nothing))
		}
		p.more(scanner.RBracket)
	}
	return p.arrays.Put(p, ast.Array{Span: p.span(start), Elements: p.exprs.Take(p, mark)})
}
