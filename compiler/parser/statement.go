package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
	"github.com/djs-go/djs/compiler/types"
)

// A place is where a statement stands, which decides what it may declare.
type place uint8

const (
	inScript place = iota
	inFunction
	inBlock // or at the top level of a module
	inCase
	inExportDefault
	// inBody is the single statement of an if, a loop or a with.
	inBody
)

// mayDeclare has the tokens that a declaration can start with in JavaScript.
var mayDeclare = [scanner.KindCount]bool{
	scanner.Function: true, scanner.Async: true, scanner.Class: true,
	scanner.Var: true, scanner.Let: true, scanner.Const: true, scanner.Using: true, scanner.Await: true,
}

func (p *parser) statement(where place) ast.Stmt {
	p.descend(plainWeight)
	var stmt ast.Stmt
	if p.options.TypeScript || mayDeclare[p.tok.Kind] {
		stmt = p.declaration(where)
	}
	if stmt == nil {
		stmt = p.plainStatement(where)
	}
	p.ascend(plainWeight)
	return stmt
}

// declaration reads a declaration if one starts here, and otherwise returns nil.
func (p *parser) declaration(where place) ast.Stmt {
	if p.options.TypeScript {
		if stmt := p.typeDeclaration(where); stmt != nil {
			return stmt
		}
	}
	switch {
	case p.tok.Kind == scanner.Function || p.atAsyncFunction():
		p.checkDeclarationAllowed(where)
		return p.functionDeclaration(where)
	case p.tok.Kind == scanner.Class:
		p.checkDeclarationAllowed(where)
		return p.classDeclaration(where)
	}
	kind, ok := p.declarationKind(false)
	if !ok {
		return nil
	}
	// In if (a) let ⏎ b, let is a variable and a semicolon is inserted.
	if kind == ast.DeclLet && where == inBody && p.peekOnLine(1) == scanner.EOF && p.tok.Peek(1).Kind != scanner.LBracket {
		return nil
	}
	if kind != ast.DeclVar {
		p.checkDeclarationAllowed(where)
	}
	if kind >= ast.DeclUsing && (where == inScript && p.options.Goal != Relaxed || where == inCase) {
		p.fail(p.tok.Start, "a using declaration cannot stand directly in a script or a case; put braces around it")
	}
	decl := p.variables(kind, false)
	p.semicolon()
	decl.End = p.prevEnd
	return decl
}

func (p *parser) checkDeclarationAllowed(where place) {
	if where == inBody {
		p.fail(p.tok.Start, "a declaration cannot be the body of a statement; put braces around it")
	}
}

func (p *parser) plainStatement(where place) ast.Stmt {
	switch p.tok.Kind {
	case scanner.LBrace:
		return p.block()
	case scanner.Semicolon:
		return slab.New(p, ast.Empty{Span: p.consume()})
	case scanner.If:
		return p.ifStatement()
	case scanner.For:
		return p.forStatement()
	case scanner.While:
		return p.whileStatement()
	case scanner.Do:
		return p.doStatement()
	case scanner.Return:
		return p.returnStatement()
	case scanner.Break, scanner.Continue:
		return p.jump()
	case scanner.Throw:
		return p.throwStatement()
	case scanner.Try:
		return p.tryStatement()
	case scanner.Switch:
		return p.switchStatement()
	case scanner.With:
		return p.withStatement()
	case scanner.Debugger:
		start := p.consume().Start
		p.semicolon()
		return slab.New(p, ast.Debugger{Span: p.span(start)})
	case scanner.Import, scanner.Export:
		p.refuseModuleItem()
	}
	start := p.tok.Start
	x := p.expression(nothing)
	if label, ok := x.(*ast.Ident); ok && !label.Parenthesized && p.tok.Kind == scanner.Colon {
		return p.labeled(label, where)
	}
	return p.finishExpressionStatement(start, x)
}

func (p *parser) expressionStatement() *ast.ExprStmt {
	start := p.tok.Start
	return p.finishExpressionStatement(start, p.expression(nothing))
}

func (p *parser) finishExpressionStatement(start int32, x ast.Expr) *ast.ExprStmt {
	p.semicolon()
	stmt := p.exprStmts.New(p)
	stmt.Span, stmt.X = p.span(start), x
	return stmt
}

// statementsToBrace reads statements through a closing brace, and returns those pushed since mark.
func (p *parser) statementsToBrace(mark int, where place) []ast.Stmt {
	for p.tok.Kind != scanner.RBrace && p.tok.Kind != scanner.EOF {
		p.stmts.Push(p, p.statement(where))
	}
	p.expect(scanner.RBrace)
	return p.stmts.Take(p, mark)
}

func (p *parser) block() *ast.Block {
	scope := p.openScope()
	block := p.blockInOpenScope()
	p.closeScope(scope)
	return block
}

func (p *parser) blockInOpenScope() *ast.Block {
	p.descend(plainWeight)
	start := p.tok.Start
	p.expect(scanner.LBrace)
	body := p.statementsToBrace(p.stmts.Mark(), inBlock)
	p.ascend(plainWeight)
	return p.blocks.Put(p, ast.Block{Span: p.span(start), Body: body})
}

func (p *parser) condition() ast.Expr {
	p.expect(scanner.LParen)
	test := p.expression(nothing)
	p.expect(scanner.RParen)
	return test
}

func (p *parser) ifStatement() ast.Stmt {
	first := p.ifClause()
	for last := first; p.eat(scanner.Else); {
		if p.tok.Kind != scanner.If {
			last.Else = p.branch()
			break
		}
		next := p.ifClause()
		last.Else, last = next, next
	}
	// An else belongs to every if that came before it in the chain.
	for clause := first; clause != nil; clause, _ = clause.Else.(*ast.If) {
		clause.End = p.prevEnd
	}
	return first
}

func (p *parser) ifClause() *ast.If {
	return p.ifs.Put(p, ast.If{Span: p.consume(), Test: p.condition(), Then: p.branch()})
}

// atSloppyFunction reports whether a function starts here that Annex B lets stand as a statement.
func (p *parser) atSloppyFunction() bool {
	return p.tok.Kind == scanner.Function && !p.fn.strict && p.tok.Peek(1).Kind != scanner.Star
}

func (p *parser) branch() ast.Stmt {
	if !p.atSloppyFunction() {
		return p.statement(inBody)
	}
	scope := p.openScope()
	decl := p.statement(inBlock)
	p.closeScope(scope)
	return p.blocks.Put(p, ast.Block{Span: decl.Range(), Body: p.stmts.Single(p, decl)})
}

func (p *parser) returnStatement() ast.Stmt {
	if !p.fn.allowReturn {
		p.fail(p.tok.Start, "return is only valid in a function")
	}
	p.fn.uses |= ast.UsesReturn
	stmt := p.returns.Put(p, ast.Return{Span: p.consume()})
	if !p.atStatementEnd() {
		stmt.X = p.expression(nothing)
	}
	p.semicolon()
	stmt.End = p.prevEnd
	return stmt
}

func (p *parser) throwStatement() ast.Stmt {
	start := p.consume().Start
	if p.tok.NewlineBefore {
		p.fail(start, "the value of a throw must start on the same line")
	}
	x := p.expression(nothing)
	p.semicolon()
	return p.throws.Put(p, ast.Throw{Span: p.span(start), X: x})
}

func (p *parser) tryStatement() ast.Stmt {
	stmt := slab.New(p, ast.Try{Span: p.consume(), Body: p.block()})
	if p.tok.Kind == scanner.Catch {
		stmt.Catch = p.catchClause()
	}
	if p.eat(scanner.Finally) {
		stmt.Finally = p.block()
	} else if stmt.Catch == nil {
		p.unexpected("'catch' or 'finally'")
	}
	stmt.End = p.prevEnd
	return stmt
}

func (p *parser) catchClause() *ast.Catch {
	clause := slab.New(p, ast.Catch{Span: p.consume()})
	// The block may not redeclare the parameter, so the two share a scope here.
	scope := p.openScope()
	if p.eat(scanner.LParen) {
		clause.Param = p.bindingTarget()
		if id, ok := clause.Param.(*ast.Ident); ok {
			p.declare(id, bindSimpleCatch)
		} else {
			p.declareAll(clause.Param, bindLexical)
		}
		p.annotation(types.Type)
		p.expect(scanner.RParen)
	}
	clause.Body = p.blockInOpenScope()
	p.closeScope(scope)
	clause.End = p.prevEnd
	return clause
}

func (p *parser) switchStatement() ast.Stmt {
	p.descend(bracketWeight)
	stmt := slab.New(p, ast.Switch{Span: p.consume(), Subject: p.condition()})
	p.expect(scanner.LBrace)
	scope, wasInSwitch := p.openScope(), p.fn.inSwitch
	p.fn.inSwitch = true
	mark := p.cases.Mark()
	for hasDefault := false; !p.eat(scanner.RBrace); {
		if p.tok.Kind == scanner.Default {
			if hasDefault {
				p.fail(p.tok.Start, "a switch can have only one default")
			}
			hasDefault = true
		}
		p.cases.Push(p, p.caseClause())
	}
	stmt.Cases = p.cases.Take(p, mark)
	p.fn.inSwitch = wasInSwitch
	p.closeScope(scope)
	stmt.End = p.prevEnd
	p.ascend(bracketWeight)
	return stmt
}

func (p *parser) caseClause() ast.Case {
	start := p.tok.Start
	var test ast.Expr
	if p.eat(scanner.Case) {
		test = p.expression(atColon)
	} else if !p.eat(scanner.Default) {
		p.unexpected("'case', 'default' or '}'")
	}
	p.expect(scanner.Colon)
	for mark := p.stmts.Mark(); ; p.stmts.Push(p, p.statement(inCase)) {
		switch p.tok.Kind {
		case scanner.Case, scanner.Default, scanner.RBrace, scanner.EOF:
			return ast.Case{Span: p.span(start), Test: test, Body: p.stmts.Take(p, mark)}
		}
	}
}

func (p *parser) withStatement() ast.Stmt {
	if p.fn.strict {
		p.fail(p.tok.Start, "with is not allowed in strict mode")
	}
	stmt := slab.New(p, ast.With{Span: p.consume(), Object: p.condition(), Body: p.statement(inBody)})
	stmt.End = p.prevEnd
	return stmt
}
