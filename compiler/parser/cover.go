package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
	"github.com/djs-go/djs/compiler/types"
)

// cover is the state for text that reads as an expression until a later = or =>
// shows it to be a pattern or parameters.
type cover struct {
	// unresolved is an error unless the literal that holds it becomes a pattern.
	unresolved deferredError
	// arrow is the latest head that was followed by =>. It also stands in for the
	// expression, and since => continues no expression, it rises to the enclosing
	// assignment, which reads the body.
	arrow *ast.Function
	// start and stop describe the latest assignment expression. Only there can an arrow start.
	start int32
	stop  stops
	// commaAfterSpread has the end of each spread that a trailing comma follows.
	commaAfterSpread map[int32]bool
}

// A deferredError has no pointer, since each expression saves and restores one.
type deferredError struct {
	offset int32
	flaw   flaw
}

// A flaw is something that only a pattern may have.
type flaw uint8

const (
	secondProto flaw = iota
	shorthandDefault
)

var flawMessages = [...]string{
	secondProto:      "an object literal can set __proto__ only once",
	shorthandDefault: "unexpected '=' in an object literal; write name: value",
}

func (p *parser) failUnlessPattern(offset int32, flaw flaw) {
	if p.cover.unresolved.offset == nowhere {
		p.cover.unresolved = deferredError{offset, flaw}
	}
}

// beginCover sets aside the deferred error of the text before, for the caller to restore.
func (p *parser) beginCover() deferredError {
	outer := p.cover.unresolved
	p.cover.unresolved.offset = nowhere
	return outer
}

// settleAsExpression is called once the text since beginCover cannot be a pattern.
func (p *parser) settleAsExpression() {
	if p.cover.unresolved.offset != nowhere {
		p.fail(p.cover.unresolved.offset, flawMessages[p.cover.unresolved.flaw])
	}
}

// coverSpread reads ...x where it may become a rest element.
func (p *parser) coverSpread(closer scanner.Kind) *ast.Spread {
	start := p.consume().Start
	x := p.coverAssignment(nothing)
	if p.tok.Kind == scanner.Comma && p.tok.Peek(1).Kind == closer {
		slab.Set(p, &p.cover.commaAfterSpread, p.prevEnd, true)
	}
	return p.spreads.Put(p, ast.Spread{Span: p.span(start), X: x})
}

// parenthesized reads a parenthesized expression or an arrow's head. If async is
// not nil it came just before, and this is a call or an async arrow's head. An arrow
// would begin at start.
func (p *parser) parenthesized(start int32, async *ast.Ident) ast.Expr {
	mayBeHead, stop := p.cover.start == start, p.cover.stop
	p.next()
	outerError, outerUses := p.beginCover(), p.fn.uses
	p.fn.uses = 0
	mark, inside := p.exprs.Mark(), ast.Span{Start: p.tok.Start}
	onlyParams, typed := int32(nowhere), false
	for p.tok.Kind != scanner.RParen {
		var item ast.Expr
		itemStart := p.tok.Start
		if p.tok.Kind == scanner.Ellipsis {
			onlyParams, item = itemStart, p.coverSpread(scanner.RParen)
		} else {
			item = p.coverAssignment(nothing)
		}
		if p.tok.Kind == scanner.Colon || p.tok.Kind == scanner.Question {
			typed, item = true, p.typedParameter(itemStart, item)
		}
		p.exprs.Push(p, item)
		inside.End = p.prevEnd
		p.more(scanner.RParen)
	}
	if inside.End != p.prevEnd {
		onlyParams = p.tok.Start
	}
	p.next()

	if p.options.TypeScript && (typed || onlyParams != nowhere && async == nil && p.tok.Kind == scanner.Colon) {
		if p.annotation(types.Result); p.tok.Kind != scanner.Arrow {
			p.unexpected("'=>'")
		}
	} else if p.options.TypeScript && mayBeHead && p.tok.Kind == scanner.Colon {
		p.arrowResult(start, async, p.exprs.Since(mark), stop)
	}
	if p.tok.Kind == scanner.Arrow {
		f := p.arrowHead(start, async, p.exprs.Pop(mark))
		p.cover.unresolved, p.fn.uses = outerError, outerUses
		return f
	}
	p.settleAsExpression()
	p.cover.unresolved = outerError
	p.fn.uses |= outerUses
	switch {
	case async != nil:
		return p.calls.Put(p, ast.Call{Span: p.span(async.Start), Callee: async, Args: p.exprs.Take(p, mark)})
	case onlyParams != nowhere:
		p.fail(onlyParams, "expected an expression here, or '=>' after the parentheses")
	case p.exprs.Mark() > mark+1:
		return p.sequences.Put(p, ast.Sequence{Span: inside, Exprs: p.exprs.Take(p, mark)})
	}
	return markParenthesized(p.exprs.Pop(mark)[0])
}

func markParenthesized(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.Ident:
		e.Parenthesized = true
	case *ast.Array:
		e.Parenthesized = true
	case *ast.Object:
		e.Parenthesized = true
	case *ast.Assign:
		e.Parenthesized = true
	}
	return e
}

func (p *parser) arrowHead(start int32, async *ast.Ident, items []ast.Expr) *ast.Function {
	p.checkNoSuspension(start)
	if async != nil {
		p.checkNoAwaitName(start)
	}
	f := p.newFunction(start, ast.FunctionArrow)
	f.End, f.Async, f.Uses = p.prevEnd, async != nil, p.fn.uses
	f.Params, f.Rest = p.toElements(items)
	p.checkBindingList(f.Params, f.Rest)
	p.cover.arrow = f
	return f
}

// asyncArrowHead reads the x of async x => ….
func (p *parser) asyncArrowHead(start int32) *ast.Function {
	f := p.singleParamArrow(start, p.identifier())
	f.Async, f.End = true, p.prevEnd
	p.checkNoAwaitName(start)
	if p.tok.Kind != scanner.Arrow {
		p.unexpected("'=>'")
	}
	p.cover.arrow = f
	return f
}

func (p *parser) checkNoAwaitName(since int32) {
	if p.fn.lastAwaitName >= since {
		p.fail(p.fn.lastAwaitName, "'await' cannot be used in the parameters of an async function")
	}
}

// mayBePattern reports whether e is an array or object literal outside parentheses.
func mayBePattern(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Array:
		return !e.Parenthesized
	case *ast.Object:
		return !e.Parenthesized
	}
	return false
}

const invalidTarget = "invalid assignment target: expected a variable or a property"

// toSimpleTarget converts the operand of ++, -- or a compound assignment.
func (p *parser) toSimpleTarget(e ast.Expr, allowCall bool) ast.Target {
	switch e := e.(type) {
	case *ast.Ident:
		p.checkAssignable(e)
	case *ast.Call:
		if !allowCall || p.fn.strict {
			p.fail(e.Start, invalidTarget)
		}
	case *ast.Chain:
		p.fail(e.Start, "invalid assignment target: an optional chain (?.) cannot be assigned to")
	}
	target, ok := e.(ast.Target)
	if !ok {
		p.fail(e.Range().Start, invalidTarget)
	}
	return target
}

// toTarget converts the left side of =, or a part of it.
func (p *parser) toTarget(e ast.Expr, allowCall bool) ast.Target {
	if mayBePattern(e) {
		switch e := e.(type) {
		case *ast.Array:
			pattern := slab.New(p, ast.ArrayPattern{Span: e.Span})
			pattern.Elements, pattern.Rest = p.toElements(e.Elements)
			return pattern
		case *ast.Object:
			return p.toObjectPattern(e)
		}
	}
	return p.toSimpleTarget(e, allowCall)
}

func (p *parser) toElements(items []ast.Expr) (elements []ast.Element, rest ast.Target) {
	elements = p.elements.List(p, len(items))[:0]
	for i, item := range items {
		switch item := item.(type) {
		case nil:
			elements = append(elements, ast.Element{})
		case *ast.Spread:
			p.checkRestIsLast(item.Span, i == len(items)-1)
			rest = p.toTarget(item.X, false)
		default:
			elements = append(elements, p.toElement(item))
		}
	}
	return elements, rest
}

const restNotLast = "a rest element must come last, with no comma after it"

func (p *parser) checkRestIsLast(spread ast.Span, last bool) {
	if !last || p.cover.commaAfterSpread[spread.End] {
		p.fail(spread.Start, restNotLast)
	}
}

func (p *parser) toElement(e ast.Expr) ast.Element {
	assign, ok := e.(*ast.Assign)
	if !ok || assign.Op != ast.OpNone || assign.Parenthesized {
		return ast.Element{Span: e.Range(), Target: p.toTarget(e, false)}
	}
	if _, isCall := assign.Target.(*ast.Call); isCall {
		p.fail(assign.Start, invalidTarget)
	}
	return ast.Element{Span: assign.Span, Target: assign.Target, Init: assign.Value}
}

func (p *parser) toObjectPattern(object *ast.Object) *ast.ObjectPattern {
	pattern := slab.New(p, ast.ObjectPattern{Span: object.Span, Properties: p.patternProperties.List(p, len(object.Properties))[:0]})
	for i := range object.Properties {
		property := &object.Properties[i]
		if property.Kind == ast.PropertySpread {
			p.checkRestIsLast(property.Span, i == len(object.Properties)-1)
			pattern.Rest = p.toSimpleTarget(property.Value, false)
			break
		}
		element := p.toElement(property.Value)
		pattern.Properties = append(pattern.Properties, ast.PatternProperty{
			Span: property.Span, Computed: property.Computed, Key: property.Key,
			Target: element.Target, Init: element.Init,
		})
	}
	return pattern
}

func (p *parser) checkBindingList(elements []ast.Element, rest ast.Target) {
	for i := range elements {
		p.checkBinding(elements[i].Target)
	}
	p.checkBinding(rest)
}

// checkBinding checks that a converted target only binds names.
func (p *parser) checkBinding(target ast.Target) {
	const message = "invalid parameter: expected a name or a pattern"
	switch target := target.(type) {
	case nil:
	case *ast.Ident:
		if target.Parenthesized {
			p.fail(target.Start, message)
		}
	case *ast.ArrayPattern:
		p.checkBindingList(target.Elements, target.Rest)
	case *ast.ObjectPattern:
		for i := range target.Properties {
			p.checkBinding(target.Properties[i].Target)
		}
		p.checkBinding(target.Rest)
	default:
		p.fail(target.Range().Start, message)
	}
}
