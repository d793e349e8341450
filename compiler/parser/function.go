package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/scanner"
	"github.com/djs-go/djs/compiler/types"
)

// A context is the state of the innermost function, field initializer or program.
type context struct {
	strict, async, generator bool
	staticBlock, constructor bool

	allowReturn, allowNewTarget        bool
	allowSuperProperty, allowSuperCall bool
	noArguments                        bool
	inLoop, inSwitch                   bool

	uses ast.Uses
	// Offsets of the latest yield or await expression, and of the latest await as
	// a name. They tell, afterwards, whether parameters held one.
	lastSuspension, lastAwaitName int32
	// duplicateParam is an error only if the function proves not to be sloppy and simple.
	duplicateParam *ast.Ident

	table     nameTable
	outermost blockScope
}

func newContext() context { return context{lastSuspension: nowhere, lastAwaitName: nowhere} }

// sharedWithArrows is what an arrow function uses on behalf of the code around it.
const sharedWithArrows = ast.UsesThis | ast.UsesArguments | ast.UsesNewTarget |
	ast.UsesSuperProperty | ast.UsesSuperCall | ast.UsesEval | ast.UsesEvalWithin

// enterFunction switches to the context of f and returns the one around it.
func (p *parser) enterFunction(f *ast.Function) context {
	p.Work(functionFuel)
	p.descend(bracketWeight)
	outer := p.fn
	p.fn = newContext()
	p.fn.strict, p.fn.async, p.fn.generator = outer.strict, f.Async, f.Generator
	p.fn.allowReturn = f.Kind != ast.FunctionStaticBlock
	if f.Kind == ast.FunctionArrow {
		p.fn.allowNewTarget, p.fn.noArguments = outer.allowNewTarget, outer.noArguments
		p.fn.allowSuperProperty, p.fn.allowSuperCall = outer.allowSuperProperty, outer.allowSuperCall
	} else {
		p.fn.allowNewTarget = true
		p.fn.allowSuperProperty = f.Kind != ast.FunctionNormal
		p.fn.allowSuperCall = f.Kind == ast.FunctionDerivedConstructor
		p.fn.constructor = f.Kind == ast.FunctionBaseConstructor || f.Kind == ast.FunctionDerivedConstructor
		p.fn.staticBlock = f.Kind == ast.FunctionStaticBlock
		p.fn.noArguments = p.fn.staticBlock
	}
	p.openFunctionScope()
	return outer
}

func (p *parser) leaveFunction(f *ast.Function, outer *context) {
	f.End, f.Strict, f.Uses = p.prevEnd, p.fn.strict, p.fn.uses
	p.closeFunctionScope()
	p.fn = *outer
	if f.Kind == ast.FunctionArrow {
		p.fn.uses |= f.Uses & sharedWithArrows
	} else {
		p.fn.uses |= f.Uses & ast.UsesEvalWithin
	}
	p.ascend(bracketWeight)
}

func (p *parser) atAsyncFunction() bool {
	return p.tok.Kind == scanner.Async && p.peekOnLine(1) == scanner.Function
}

func (p *parser) newFunction(start int32, kind ast.FunctionKind) *ast.Function {
	f := p.functions.New(p)
	f.Start, f.Kind = start, kind
	return f
}

// functionKeywords reads async function * and the like.
func (p *parser) functionKeywords() *ast.Function {
	f := p.newFunction(p.tok.Start, ast.FunctionNormal)
	f.Async = p.eat(scanner.Async)
	p.expect(scanner.Function)
	f.Generator = p.eat(scanner.Star)
	return f
}

func (p *parser) functionExpression() *ast.Function {
	f := p.functionKeywords()
	outer := p.enterFunction(f)
	if !p.atParameters() {
		f.Name = p.bindingIdentifier()
	}
	p.parameters(f)
	p.functionBody(f)
	p.leaveFunction(f, &outer)
	return f
}

func (p *parser) functionDeclaration(where place) ast.Stmt {
	f := p.functionKeywords()
	if where != inExportDefault || !p.atParameters() {
		f.Name = p.bindingIdentifier()
	}
	if where == inBlock || where == inCase {
		p.fn.uses |= ast.UsesHoisting
	}
	switch hasBody := p.finishOverloadable(f); {
	case !hasBody:
		return p.erased(f.Start)
	case f.Name == nil:
	case where == inScript || where == inFunction:
		p.declare(f.Name, bindVar)
	case p.fn.strict || f.Async || f.Generator:
		p.declare(f.Name, bindLexical)
	default:
		p.declare(f.Name, bindSloppyFunction)
	}
	return p.functionDecls.Put(p, ast.FunctionDecl{Span: f.Span, Function: f})
}

// finishFunction reads the parameters and the body of f.
func (p *parser) finishFunction(f *ast.Function) {
	outer := p.enterFunction(f)
	p.parameters(f)
	p.functionBody(f)
	p.leaveFunction(f, &outer)
}

// finishOverloadable is finishFunction, for where TypeScript allows a signature alone. It
// reports whether there was a body.
func (p *parser) finishOverloadable(f *ast.Function) bool {
	outer := p.enterFunction(f)
	p.parameters(f)
	hasBody := !p.options.TypeScript || p.tok.Kind == scanner.LBrace || p.tok.Kind == scanner.EOF || !p.atStatementEnd()
	if hasBody {
		p.functionBody(f)
	} else {
		p.semicolon()
	}
	p.leaveFunction(f, &outer)
	return hasBody
}

func (p *parser) atParameters() bool { return p.tok.Kind == scanner.LParen || p.atTypeParameters() }

func (p *parser) parameters(f *ast.Function) {
	p.typeParameters()
	p.expect(scanner.LParen)
	f.Params, f.Rest = p.bindingList(scanner.RParen)
	p.annotation(types.Result)
	p.checkNoSuspension(0)
	p.declareParameters(f)
	switch {
	case f.Kind == ast.FunctionGetter && (len(f.Params) != 0 || f.Rest != nil):
		p.fail(f.Start, "a getter takes no parameters")
	case f.Kind == ast.FunctionSetter && (len(f.Params) != 1 || f.Rest != nil):
		p.fail(f.Start, "a setter takes exactly one parameter")
	}
}

func (p *parser) checkNoSuspension(since int32) {
	if p.fn.lastSuspension >= since {
		p.fail(p.fn.lastSuspension, "await and yield cannot be used in parameters")
	}
}

func (p *parser) declareParameters(f *ast.Function) {
	declare := func(id *ast.Ident) {
		entry := p.lookUp(id.Word)
		if entry.varScope != 0 && p.fn.duplicateParam == nil {
			p.fn.duplicateParam = id
		}
		entry.varScope = p.fn.table.scope
	}
	f.SimpleParams = f.Rest == nil
	for i := range f.Params {
		param := &f.Params[i]
		if _, plain := param.Target.(*ast.Ident); !plain || param.Init != nil {
			f.SimpleParams = false
		}
		ast.BoundNames(param.Target, declare)
	}
	ast.BoundNames(f.Rest, declare)
	if p.fn.strict || !f.SimpleParams || f.Kind != ast.FunctionNormal {
		p.checkNoDuplicateParam()
	}
}

func (p *parser) checkNoDuplicateParam() {
	if id := p.fn.duplicateParam; id != nil {
		p.failName(id.Start, id.Name, "is already the name of a parameter")
	}
}

func (p *parser) functionBody(f *ast.Function) {
	p.expect(scanner.LBrace)
	mark := p.stmts.Mark()
	if offset := p.directives(); offset != nowhere {
		p.becomeStrict(f, offset)
	}
	f.Body = p.statementsToBrace(mark, inFunction)
}

// becomeStrict applies a "use strict" directive to the head of its function.
func (p *parser) becomeStrict(f *ast.Function, directive int32) {
	if !f.SimpleParams {
		p.fail(directive, `"use strict" is not allowed in a function with default, rest or destructured parameters`)
	}
	p.checkNoDuplicateParam()
	if f.Name != nil {
		p.recheckStrict(f.Name)
	}
	for i := range f.Params {
		ast.BoundNames(f.Params[i].Target, p.recheckStrict)
	}
}

// directives pushes the statements that begin with a string at the start of a
// body, and returns the offset of "use strict" among them.
func (p *parser) directives() (useStrict int32) {
	useStrict, legacy := int32(nowhere), int32(nowhere)
	for p.tok.Kind == scanner.String {
		if p.tok.Legacy {
			legacy = p.tok.Start
		}
		stmt := p.expressionStatement()
		p.stmts.Push(p, stmt)
		text, ok := stmt.X.(*ast.String)
		if !ok {
			break
		}
		if p.src[text.Start+1:text.End-1] == "use strict" {
			useStrict, p.fn.strict = text.Start, true
			if legacy != nowhere {
				p.fail(legacy, legacyEscape)
			}
		}
	}
	return useStrict
}

// arrowFunction reads from the => that follows left, which began at start.
func (p *parser) arrowFunction(left ast.Expr, start int32, stop stops) *ast.Function {
	f := p.cover.arrow
	if id, ok := left.(*ast.Ident); ok && !id.Parenthesized {
		f = p.singleParamArrow(start, id)
	} else if f == nil || f.Start != start || f.End != p.prevEnd {
		p.fail(p.tok.Start, "invalid parameters before '=>'; an arrow function that is an operand needs parentheses around it")
	}
	if p.tok.NewlineBefore {
		p.fail(p.tok.Start, "'=>' must be on the same line as the end of its parameters")
	}
	p.next()
	outer := p.enterFunction(f)
	p.fn.uses = f.Uses
	p.declareParameters(f)
	if p.tok.Kind == scanner.LBrace {
		p.functionBody(f)
	} else {
		bodyStart := p.tok.Start
		value := p.assignment(stop)
		f.ExprBody, f.Body = true, p.stmts.Single(p, p.returns.Put(p, ast.Return{Span: p.span(bodyStart), X: value}))
	}
	p.leaveFunction(f, &outer)
	return f
}

func (p *parser) singleParamArrow(start int32, param *ast.Ident) *ast.Function {
	p.checkAssignable(param)
	f := p.newFunction(start, ast.FunctionArrow)
	f.End, f.Params = p.prevEnd, p.elements.Single(p, ast.Element{Span: param.Span, Target: param})
	return f
}
