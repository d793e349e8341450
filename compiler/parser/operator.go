package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
	"github.com/djs-go/djs/compiler/types"
)

type precedence uint8

const (
	precCoalesce precedence = iota + 1
	precOr
	precAnd
	precBitOr
	precBitXor
	precBitAnd
	precEquality
	precRelational
	precShift
	precAdditive
	precMultiplicative
	precExponent
)

var binaryOperators = [scanner.KindCount]struct {
	op   ast.Op
	prec precedence
}{
	scanner.Coalesce: {ast.OpCoalesce, precCoalesce}, scanner.Or: {ast.OpOr, precOr}, scanner.And: {ast.OpAnd, precAnd},
	scanner.BitOr: {ast.OpBitOr, precBitOr}, scanner.BitXor: {ast.OpBitXor, precBitXor}, scanner.BitAnd: {ast.OpBitAnd, precBitAnd},
	scanner.Eq: {ast.OpEq, precEquality}, scanner.NotEq: {ast.OpNotEq, precEquality},
	scanner.StrictEq: {ast.OpStrictEq, precEquality}, scanner.StrictNotEq: {ast.OpStrictNotEq, precEquality},
	scanner.Less: {ast.OpLess, precRelational}, scanner.Greater: {ast.OpGreater, precRelational},
	scanner.LessEq: {ast.OpLessEq, precRelational}, scanner.GreaterEq: {ast.OpGreaterEq, precRelational},
	scanner.Instanceof: {ast.OpInstanceof, precRelational}, scanner.In: {ast.OpIn, precRelational},
	scanner.Shl: {ast.OpShl, precShift}, scanner.Shr: {ast.OpShr, precShift}, scanner.UShr: {ast.OpUShr, precShift},
	scanner.Plus: {ast.OpAdd, precAdditive}, scanner.Minus: {ast.OpSub, precAdditive},
	scanner.Star: {ast.OpMul, precMultiplicative}, scanner.Slash: {ast.OpDiv, precMultiplicative},
	scanner.Percent: {ast.OpMod, precMultiplicative}, scanner.StarStar: {ast.OpExp, precExponent},
}

var assignmentOperators = [scanner.KindCount]ast.Op{
	scanner.CoalesceAssign: ast.OpCoalesce, scanner.OrAssign: ast.OpOr, scanner.AndAssign: ast.OpAnd,
	scanner.BitOrAssign: ast.OpBitOr, scanner.BitXorAssign: ast.OpBitXor, scanner.BitAndAssign: ast.OpBitAnd,
	scanner.ShlAssign: ast.OpShl, scanner.ShrAssign: ast.OpShr, scanner.UShrAssign: ast.OpUShr,
	scanner.PlusAssign: ast.OpAdd, scanner.MinusAssign: ast.OpSub, scanner.StarAssign: ast.OpMul,
	scanner.SlashAssign: ast.OpDiv, scanner.PercentAssign: ast.OpMod, scanner.StarStarAssign: ast.OpExp,
}

var prefixOperators = [scanner.KindCount]ast.Op{
	scanner.Minus: ast.OpNeg, scanner.Plus: ast.OpPlus, scanner.Not: ast.OpNot, scanner.BitNot: ast.OpBitNot,
	scanner.Typeof: ast.OpTypeof, scanner.Void: ast.OpVoid, scanner.Delete: ast.OpDelete,
	scanner.Inc: ast.OpInc, scanner.Dec: ast.OpDec,
}

// stops are tokens that the syntax around an expression is waiting for.
type stops uint8

const (
	// atIn is for the head of a for loop, where the word in is not an operator.
	atIn stops = 1 << iota
	// atColon is for where a colon must follow, so that one need not begin a type.
	atColon
	nothing stops = 0
)

// expression reads an expression with commas.
func (p *parser) expression(stop stops) ast.Expr {
	start := p.tok.Start
	return p.sequence(start, p.assignment(stop), stop)
}

func (p *parser) sequence(start int32, first ast.Expr, stop stops) ast.Expr {
	if p.tok.Kind != scanner.Comma {
		return first
	}
	mark := p.exprs.Mark()
	p.exprs.Push(p, first)
	for p.eat(scanner.Comma) {
		p.exprs.Push(p, p.assignment(stop))
	}
	return p.sequences.Put(p, ast.Sequence{Span: p.span(start), Exprs: p.exprs.Take(p, mark)})
}

// assignment reads an expression without commas that cannot become a pattern.
func (p *parser) assignment(stop stops) ast.Expr { return p.assignmentOrCover(stop, false) }

// coverAssignment is assignment for where the result may yet become a pattern.
func (p *parser) coverAssignment(stop stops) ast.Expr { return p.assignmentOrCover(stop, true) }

func (p *parser) assignmentOrCover(stop stops, covers bool) ast.Expr {
	p.descend(plainWeight)
	outer, start := p.beginCover(), p.tok.Start
	p.cover.start, p.cover.stop = start, stop
	var e ast.Expr
	switch kind := p.tok.Kind; {
	case kind == scanner.Yield && p.fn.generator:
		e = p.yield(stop)
	case kind == scanner.PrivateName:
		e = p.finishAssignment(start, p.binary(precCoalesce, stop), stop)
	default:
		if e = p.unary(); !endsExpression[p.tok.Kind] {
			e = p.finishAssignment(start, p.operators(start, e, precCoalesce, stop), stop)
		}
	}
	if p.cover.unresolved.offset != nowhere && !(covers && mayBePattern(e)) {
		p.settleAsExpression()
	}
	if outer.offset != nowhere {
		p.cover.unresolved = outer
	}
	p.ascend(plainWeight)
	return e
}

// endsExpression has the tokens that follow most operands, and are no operators.
var endsExpression = [scanner.KindCount]bool{
	scanner.Comma: true, scanner.Semicolon: true, scanner.Colon: true,
	scanner.RParen: true, scanner.RBracket: true, scanner.RBrace: true,
}

// finishAssignment reads any operator that binds less tightly than the binary ones.
func (p *parser) finishAssignment(start int32, left ast.Expr, stop stops) ast.Expr {
	switch {
	case p.tok.Kind == scanner.Question && !(p.options.TypeScript && p.atOptionalMark()):
		return p.conditional(start, left, stop)
	case p.tok.Kind == scanner.Arrow:
		return p.arrowFunction(left, start, stop)
	case p.tok.Kind.IsAssignment():
		return p.assignTo(start, left, stop)
	}
	return left
}

func (p *parser) assignTo(start int32, left ast.Expr, stop stops) ast.Expr {
	assign := p.assigns.New(p)
	assign.Op = assignmentOperators[p.tok.Kind]
	if assign.Op == ast.OpNone {
		assign.Target = p.settleAsTarget(left)
	} else {
		assign.Target = p.toSimpleTarget(left, !assign.Op.ShortCircuits())
	}
	p.next()
	assign.Value = p.assignment(stop)
	assign.Span = p.span(start)
	return assign
}

// settleAsTarget converts what stands before =, or before the in or of of a loop.
func (p *parser) settleAsTarget(e ast.Expr) ast.Target {
	if mayBePattern(e) {
		p.cover.unresolved.offset = nowhere
	}
	p.settleAsExpression()
	return p.toTarget(e, true)
}

func (p *parser) conditional(start int32, test ast.Expr, stop stops) ast.Expr {
	p.next()
	then := p.assignment(atColon)
	p.expect(scanner.Colon)
	otherwise := p.assignment(stop)
	return p.conditionals.Put(p, ast.Conditional{Span: p.span(start), Test: test, Then: then, Else: otherwise})
}

func (p *parser) yield(stop stops) ast.Expr {
	e := slab.New(p, ast.Yield{Span: p.consume()})
	p.fn.lastSuspension = e.Start
	switch p.tok.Kind {
	case scanner.RParen, scanner.RBracket, scanner.Comma, scanner.Colon, scanner.In:
	default:
		if !p.atStatementEnd() {
			e.Delegate = p.eat(scanner.Star)
			e.X = p.assignment(stop)
			e.End = p.prevEnd
		}
	}
	return e
}

// binary reads operators that bind at least as tightly as least.
func (p *parser) binary(least precedence, stop stops) ast.Expr {
	start := p.tok.Start
	var left ast.Expr
	if p.tok.Kind == scanner.PrivateName && least <= precRelational && stop&atIn == 0 {
		left = p.privateIn()
	} else {
		left = p.unary()
	}
	if endsExpression[p.tok.Kind] {
		return left
	}
	return p.operators(start, left, least, stop)
}

// operators is binary from after the first operand, which began at start.
func (p *parser) operators(start int32, left ast.Expr, least precedence, stop stops) ast.Expr {
	for previous := ast.OpNone; ; {
		operator := binaryOperators[p.tok.Kind]
		if operator.prec < least || stop&atIn != 0 && operator.op == ast.OpIn {
			if !p.options.TypeScript || least > precRelational || !p.atAssertion() {
				return left
			}
			p.next()
			p.skip(types.Type)
			left = markParenthesized(left)
			continue
		}
		if operator.op.ShortCircuits() && previous.ShortCircuits() && (operator.op == ast.OpCoalesce) != (previous == ast.OpCoalesce) {
			p.fail(p.tok.Start, "?? cannot be mixed with || or && without parentheses")
		}
		previous = operator.op
		tighter := operator.prec + 1
		switch operator.op {
		case ast.OpCoalesce:
			tighter = precBitOr
		case ast.OpExp:
			tighter = precExponent
		}
		p.next()
		p.descend(plainWeight)
		right := p.binary(tighter, stop)
		p.ascend(plainWeight)
		e := p.binaries.New(p)
		e.Span, e.Op, e.Left, e.Right = p.span(start), operator.op, left, right
		left = e
	}
}

func (p *parser) privateIn() ast.Expr {
	name := p.privateReference()
	if !p.eat(scanner.In) {
		p.failName(name.Start, name.Name, "must follow a dot, as in this.#name, or come before 'in'")
	}
	p.descend(plainWeight)
	object := p.binary(precShift, nothing)
	p.ascend(plainWeight)
	return slab.New(p, ast.PrivateIn{Span: p.span(name.Start), Name: name, Object: object})
}

// extendsOperand has the tokens that may begin a link or a postfix operator, in TypeScript too.
var extendsOperand = [scanner.KindCount]bool{
	scanner.Dot: true, scanner.QuestionDot: true, scanner.LParen: true, scanner.LBracket: true, scanner.Backtick: true,
	scanner.Inc: true, scanner.Dec: true, scanner.Not: true, scanner.Less: true, scanner.Shl: true,
}

func (p *parser) unary() ast.Expr {
	var e ast.Expr
	start := p.tok.Start
	switch kind := p.tok.Kind; {
	case kind == scanner.Name:
		e = p.identifier()
	case prefixOperators[kind] != ast.OpNone || kind == scanner.Await && p.fn.async:
		return p.prefixed()
	default:
		e = p.primary()
	}
	if !extendsOperand[p.tok.Kind] {
		return e
	}
	e = p.links(start, e, true)
	if (p.tok.Kind == scanner.Inc || p.tok.Kind == scanner.Dec) && !p.tok.NewlineBefore {
		update := p.updates.Put(p, ast.Update{Op: prefixOperators[p.tok.Kind], Target: p.toSimpleTarget(e, true)})
		p.next()
		update.Span = p.span(start)
		return update
	}
	return e
}

func (p *parser) prefixed() ast.Expr {
	start, op := p.tok.Start, prefixOperators[p.tok.Kind]
	if op == ast.OpNone {
		p.awaitKeyword()
	} else {
		p.next()
	}
	p.descend(plainWeight)
	x := p.unary()
	p.ascend(plainWeight)
	switch {
	case op == ast.OpInc || op == ast.OpDec:
		return p.updates.Put(p, ast.Update{Span: p.span(start), Op: op, Prefix: true, Target: p.toSimpleTarget(x, true)})
	case p.tok.Kind == scanner.StarStar:
		p.fail(start, "a unary operator before ** needs parentheses: write (-a) ** b or -(a ** b)")
	case op == ast.OpNone:
		return p.awaits.Put(p, ast.Await{Span: p.span(start), X: x})
	case op == ast.OpDelete:
		p.checkDeletable(x)
	}
	return p.unaries.Put(p, ast.Unary{Span: p.span(start), Op: op, X: x})
}

// awaitKeyword consumes an await that suspends the current function.
func (p *parser) awaitKeyword() {
	if !p.fn.async {
		p.fail(p.tok.Start, misplacedAwait)
	}
	p.sawAwait = true
	p.fn.uses |= ast.UsesAwait
	p.fn.lastSuspension = p.tok.Start
	p.next()
}

func (p *parser) checkDeletable(x ast.Expr) {
	switch x := x.(type) {
	case *ast.Chain:
		p.checkDeletable(x.X)
	case *ast.PrivateMember:
		p.failName(x.Name.Start, x.Name.Name, "is private and cannot be deleted")
	case *ast.Ident:
		if p.fn.strict {
			p.failName(x.Start, x.Name, "is a variable and cannot be deleted in strict mode")
		}
	}
}
