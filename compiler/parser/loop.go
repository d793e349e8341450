package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
)

func (p *parser) loopBody() ast.Stmt {
	wasInLoop := p.fn.inLoop
	p.fn.inLoop = true
	p.descend(plainWeight)
	body := p.statement(inBody)
	p.ascend(plainWeight)
	p.fn.inLoop = wasInLoop
	return body
}

func (p *parser) whileStatement() ast.Stmt {
	stmt := slab.New(p, ast.While{Span: p.consume(), Test: p.condition(), Body: p.loopBody()})
	stmt.End = p.prevEnd
	return stmt
}

func (p *parser) doStatement() ast.Stmt {
	stmt := slab.New(p, ast.DoWhile{Span: p.consume(), Body: p.loopBody()})
	p.expect(scanner.While)
	stmt.Test = p.condition()
	p.eat(scanner.Semicolon)
	stmt.End = p.prevEnd
	return stmt
}

func (p *parser) forStatement() ast.Stmt {
	start := p.consume().Start
	await := p.tok.Kind == scanner.Await
	if await {
		p.awaitKeyword()
	}
	p.expect(scanner.LParen)
	scope := p.openScope()
	init, each := p.forHead(await)
	if await && p.tok.Kind != scanner.Of {
		p.unexpected("'of'")
	}
	var stmt ast.Stmt
	if each != nil {
		each.Start, each.Await = start, await
		stmt = p.finishForEach(each)
	} else {
		stmt = p.finishFor(start, init)
	}
	p.closeScope(scope)
	return stmt
}

func (p *parser) atInOrOf() bool { return p.tok.Kind == scanner.In || p.tok.Kind == scanner.Of }

// forHead reads up to the first semicolon and returns the initializer, if any,
// or up to in or of and returns the beginnings of that loop.
func (p *parser) forHead(await bool) (ast.Stmt, *ast.ForEach) {
	if p.tok.Kind == scanner.Semicolon {
		return nil, nil
	}
	if kind, ok := p.declarationKind(true); ok {
		decl := p.variables(kind, true)
		if p.atInOrOf() {
			p.checkLoopVariable(decl)
			return nil, slab.New(p, ast.ForEach{Decl: decl})
		}
		p.checkInitializers(decl)
		return decl, nil
	}
	start, firstWord := p.tok.Start, p.tok.Kind
	outer := p.beginCover()
	first := p.coverAssignment(atIn)
	if p.atInOrOf() {
		_, isName := first.(*ast.Ident)
		if p.tok.Kind == scanner.Of && (firstWord == scanner.Let || firstWord == scanner.Async && isName && !await) {
			p.fail(start, "the target of a for-of loop cannot start with let or be async; put parentheses around it")
		}
		target := p.settleAsTarget(first)
		p.cover.unresolved = outer
		return nil, slab.New(p, ast.ForEach{Target: target})
	}
	p.settleAsExpression()
	p.cover.unresolved = outer
	x := p.sequence(start, first, atIn)
	return p.exprStmts.Put(p, ast.ExprStmt{Span: p.span(start), X: x}), nil
}

func (p *parser) checkLoopVariable(decl *ast.VarDecl) {
	isIn, variable := p.tok.Kind == scanner.In, decl.List[0]
	_, isName := variable.Target.(*ast.Ident)
	legacyInit := isIn && isName && decl.Kind == ast.DeclVar && !p.fn.strict
	switch {
	case len(decl.List) > 1:
		p.fail(decl.Start, "a for-in or for-of loop declares only one variable or pattern")
	case variable.Init != nil && !legacyInit:
		p.fail(decl.Start, "the variable of a for-in or for-of loop cannot have an initializer")
	case isIn && decl.Kind >= ast.DeclUsing:
		p.fail(decl.Start, "a for-in loop cannot have a using declaration")
	}
}

func (p *parser) finishForEach(stmt *ast.ForEach) ast.Stmt {
	stmt.Of = p.tok.Kind == scanner.Of
	p.next()
	if stmt.Of {
		stmt.Subject = p.assignment(nothing)
	} else {
		stmt.Subject = p.expression(nothing)
	}
	p.expect(scanner.RParen)
	stmt.Body = p.loopBody()
	stmt.End = p.prevEnd
	return stmt
}

func (p *parser) finishFor(start int32, init ast.Stmt) ast.Stmt {
	stmt := p.fors.Put(p, ast.For{Init: init})
	p.expect(scanner.Semicolon)
	if p.tok.Kind != scanner.Semicolon {
		stmt.Test = p.expression(nothing)
	}
	p.expect(scanner.Semicolon)
	if p.tok.Kind != scanner.RParen {
		stmt.Update = p.expression(nothing)
	}
	p.expect(scanner.RParen)
	stmt.Body = p.loopBody()
	stmt.Span = p.span(start)
	return stmt
}
