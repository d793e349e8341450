package parser

import (
	"strings"

	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
	"github.com/djs-go/djs/compiler/types"
)

// typeScript is the state for reading TypeScript.
type typeScript struct {
	reader types.Reader
	// names has what the top level declares only as a type.
	names map[*ast.Word]bool
	// arrows has the verdicts of colonFollowsArrow, by the start of the head.
	arrows map[int32]bool
	// tag is the name in the latest <name>x, in case that proves to be JSX.
	tag scanner.Token
}

const noJSX = "JSX is not supported; call the functions that it stands for"

// skip moves past a piece of type syntax.
func (p *parser) skip(syntax types.Syntax) {
	ok := p.ts.reader.Read(syntax, p.depth, false)
	p.afterType()
	switch {
	case ok:
	case p.ts.reader.Wanted == "":
		p.overflow()
	default:
		p.unexpected(p.ts.reader.Wanted)
	}
}

// trySkip is skip if the syntax is here and accept likes what follows it. Otherwise it
// reads nothing.
func (p *parser) trySkip(syntax types.Syntax, accept func(*parser) bool) bool {
	from := p.position()
	if p.ts.reader.Read(syntax, p.depth, true) && accept(p) {
		p.afterType()
		return true
	}
	p.goBack(from)
	return false
}

func (p *parser) afterType() {
	p.prevEnd, p.prevWord = p.ts.reader.End, scanner.EOF
	p.checkToken()
}

// annotation skips a colon and a type. It is called where JavaScript has no colon.
func (p *parser) annotation(syntax types.Syntax) {
	if p.tok.Kind == scanner.Colon {
		p.skipAnnotation(syntax)
	}
}

func (p *parser) skipAnnotation(syntax types.Syntax) {
	if !p.options.TypeScript {
		p.fail(p.tok.Start, "unexpected ':'; if this is a type annotation, remove it: JavaScript has none")
	}
	p.next()
	p.skip(syntax)
}

func (p *parser) atTypeParameters() bool { return p.tok.Kind == scanner.Less && p.options.TypeScript }

func (p *parser) typeParameters() {
	if p.atTypeParameters() {
		p.skip(types.Parameters)
	}
}

// typeArguments skips <T> where no comparison can stand.
func (p *parser) typeArguments() {
	if p.options.TypeScript && p.tok.OpensAngle() {
		p.skip(types.Arguments)
	}
}

// typeLink skips a ! or type arguments after an expression, if that is what is here.
func (p *parser) typeLink() bool {
	if p.tok.Kind == scanner.Not && !p.tok.NewlineBefore {
		p.next()
		return true
	}
	return p.tok.OpensAngle() && p.trySkip(types.Arguments, (*parser).mayFollowTypeArguments)
}

// mayFollowTypeArguments tells f<T>(x) from a < b > c.
func (p *parser) mayFollowTypeArguments() bool {
	if end := p.ts.reader.End; p.tok.Start == end && p.tok.Kind != scanner.EOF && (p.src[end] == '>' || p.src[end] == '=') {
		return false // the > was the start of an operator
	}
	switch kind := p.tok.Kind; kind {
	case scanner.LParen, scanner.Backtick:
		return true
	case scanner.Plus, scanner.Minus, scanner.Less, scanner.Greater:
		return false
	case scanner.LBrace, scanner.LBracket, scanner.Number, scanner.BigInt, scanner.String, scanner.PrivateName,
		scanner.Not, scanner.BitNot, scanner.Inc, scanner.Dec, scanner.SlashAssign:
		return p.tok.NewlineBefore
	default:
		return !kind.IsWord() || p.tok.NewlineBefore || binaryOperators[kind].prec != 0 || p.atAssertion()
	}
}

func (p *parser) atAssertion() bool {
	return (p.tok.Kind == scanner.As || p.tok.Is("satisfies")) && !p.tok.NewlineBefore
}

// atOptionalMark reports whether the current ? makes a parameter optional.
func (p *parser) atOptionalMark() bool {
	next := p.tok.Peek(1).Kind
	return next == scanner.Colon || next == scanner.Comma || next == scanner.RParen || next == scanner.Assign
}

func atParenthesis(p *parser) bool { return p.tok.Kind == scanner.LParen }

// angled reads an expression that starts with <: a generic arrow's head, or <T>x.
func (p *parser) angled() ast.Expr {
	start, first := p.tok.Start, p.tok.Peek(1)
	if first.Kind.IsWord() {
		p.ts.tag = first
	}
	if p.trySkip(types.Parameters, atParenthesis) {
		return p.parenthesized(start, nil)
	}
	if !p.trySkip(types.Arguments, func(*parser) bool { return true }) {
		if next := p.tok.Peek(2).Kind; first.Kind == scanner.Greater ||
			first.Kind.IsWord() && (next.IsWord() || next == scanner.Slash || next == scanner.LBrace || next == scanner.Minus || next == scanner.Dot) {
			p.fail(start, noJSX)
		}
		p.skip(types.Arguments)
	}
	return markParenthesized(p.unary())
}

// blameJSX rewords an error that follows what was read as <name>x, if </name> comes later.
func (p *parser) blameJSX(e *Error) {
	if tag := p.ts.tag; tag.Text != "" && e.reached >= tag.Start && strings.Contains(p.src[tag.End:], "</"+tag.Text+">") {
		e.Message, e.Offset = noJSX, strings.LastIndexByte(p.src[:tag.Start], '<')
	}
}

// typedParameter reads the ?, the type and the default that follow an item in parentheses.
func (p *parser) typedParameter(start int32, item ast.Expr) ast.Expr {
	p.eat(scanner.Question)
	if p.annotation(types.Type); p.tok.Kind != scanner.Assign {
		return item
	}
	assign := p.assigns.Put(p, ast.Assign{Target: p.toTarget(item, false)})
	assign.Value = p.initializer(nothing)
	assign.Span = p.span(start)
	return assign
}

// arrowResult is called at a colon after parentheses that could be an expression. If
// they are an arrow's head instead, it moves to the =>.
func (p *parser) arrowResult(start int32, async *ast.Ident, items []ast.Expr, stop stops) {
	for _, item := range items {
		switch item.(type) {
		case *ast.Ident, *ast.Array, *ast.Object, *ast.Assign, *ast.Spread:
		default:
			return
		}
	}
	from := p.position()
	p.next()
	isArrow := p.trySkip(types.Result, func(p *parser) bool { return p.tok.Kind == scanner.Arrow })
	if !isArrow || stop&atColon != 0 && !p.colonFollowsArrow(start, async, items, stop) {
		p.goBack(from)
	}
}

// colonFollowsArrow settles a ? (b) : c => d, in which c is a type only if another colon
// comes after d. Each verdict is kept, since an enclosing arrow's body is read twice.
func (p *parser) colonFollowsArrow(start int32, async *ast.Ident, items []ast.Expr, stop stops) bool {
	follows, known := p.ts.arrows[start]
	if !known {
		follows = p.lookAhead(func() bool {
			p.arrowFunction(p.arrowHead(start, async, items), start, stop)
			return p.tok.Kind == scanner.Colon
		})
		slab.Set(p, &p.ts.arrows, start, follows)
	}
	return follows
}
