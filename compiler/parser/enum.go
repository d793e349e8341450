package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
)

// enumObject names the enum among its members, one of which may hide its real name. No
// source can spell it.
const enumObject = "the enum"

// enum reads an enum, and returns the JavaScript that it stands for:
//
//	let E = {}, {} = (e => { const A = 0; e["A"] = A; e[A] = "A"; … return e })(E)
//
// A second declaration of E lacks the first part, and sees the earlier members by with (e).
func (p *parser) enum() ast.Stmt {
	start, mark := p.tok.Start, p.elements.Mark()
	p.eat(scanner.Const)
	p.next()
	name := p.bindingIdentifier()
	earlier := p.lookUp(name.Word).lexical
	merges := earlier.kind == bindEnum && earlier.scope == p.fn.table.scope
	if !merges {
		p.declare(name, bindEnum)
		p.elements.Push(p, ast.Element{Span: name.Span, Target: name, Init: p.objects.Put(p, ast.Object{Span: name.Span})})
	}
	fill := p.calls.Put(p, ast.Call{Callee: p.enumBody(start, merges), Args: p.exprs.Single(p, p.mention(name))})
	fill.Span = p.span(start)
	p.elements.Push(p, ast.Element{Span: fill.Span, Target: slab.New(p, ast.ObjectPattern{Span: name.Span}), Init: fill})
	return p.varDecls.Put(p, ast.VarDecl{Span: fill.Span, Kind: ast.DeclLet, List: p.elements.Take(p, mark)})
}

// mention returns another node for a name.
func (p *parser) mention(id *ast.Ident) *ast.Ident { return p.idents.Put(p, *id) }

func (p *parser) enumBody(start int32, merges bool) *ast.Function {
	object := p.idents.Put(p, ast.Ident{Span: ast.Span{Start: start, End: p.prevEnd}, Word: p.word(enumObject)})
	f := p.singleParamArrow(start, object)
	outer, mark := p.enterFunction(f), p.stmts.Mark()
	p.declareParameters(f)
	var previous *ast.Element
	for p.expect(scanner.LBrace); !p.eat(scanner.RBrace); p.more(scanner.RBrace) {
		previous = p.enumMember(object, previous)
	}
	if merges {
		members := p.blocks.Put(p, ast.Block{Span: p.span(start), Body: p.stmts.Take(p, mark)})
		p.stmts.Push(p, slab.New(p, ast.With{Span: members.Span, Object: p.mention(object), Body: members}))
	}
	p.stmts.Push(p, p.returns.Put(p, ast.Return{Span: object.Span, X: p.mention(object)}))
	f.Body = p.stmts.Take(p, mark)
	p.leaveFunction(f, &outer)
	return f
}

// enumMember pushes the statements for a member, and returns its constant.
func (p *parser) enumMember(object *ast.Ident, previous *ast.Element) *ast.Element {
	key := p.wordOrString()
	at, name := key.Span, key.Value
	if name == "" || name[0] < '$' || name[0] == '\'' || name == enumObject {
		name = slab.Concat(p, "'", name) // it would pass for a hidden or a private name
	}
	id := p.idents.Put(p, ast.Ident{Span: at, Word: p.word(name)})
	p.declare(id, bindLexical)
	value := p.initializer(nothing)
	counted := value == nil
	switch {
	case !counted:
	case previous == nil:
		value = p.numbers.Put(p, ast.Number{Span: at})
	case isText(previous.Init):
		p.failName(at.Start, key.Value, "follows a string in its enum, and so needs a value")
	default:
		one := p.numbers.Put(p, ast.Number{Span: at, Value: 1})
		value = p.binaries.Put(p, ast.Binary{Span: at, Op: ast.OpAdd, Left: p.mention(previous.Target.(*ast.Ident)), Right: one})
	}
	constant := p.elements.Single(p, ast.Element{Span: p.span(at.Start), Target: id, Init: value})
	p.stmts.Push(p, p.varDecls.Put(p, ast.VarDecl{Span: constant[0].Span, Kind: ast.DeclConst, List: constant}))

	set := func(key, value ast.Expr) ast.Stmt {
		target := p.indexes.Put(p, ast.Index{Span: at, Object: p.mention(object), Key: key})
		return p.exprStmts.Put(p, ast.ExprStmt{Span: at, X: p.assigns.Put(p, ast.Assign{Span: at, Target: target, Value: value})})
	}
	p.stmts.Push(p, set(key, p.mention(id)))
	// A number also maps back to its name.
	if _, isNumber := value.(*ast.Number); isNumber || counted {
		p.stmts.Push(p, set(p.mention(id), key))
	} else if !isText(value) {
		test := p.binaries.Put(p, ast.Binary{
			Span: at, Op: ast.OpStrictNotEq,
			Left:  p.unaries.Put(p, ast.Unary{Span: at, Op: ast.OpTypeof, X: p.mention(id)}),
			Right: p.strings.Put(p, ast.String{Span: at, Value: "string"}),
		})
		p.stmts.Push(p, p.ifs.Put(p, ast.If{Span: at, Test: test, Then: set(p.mention(id), key)}))
	}
	return &constant[0]
}

func isText(e ast.Expr) bool {
	switch e.(type) {
	case *ast.String, *ast.Template:
		return true
	}
	return false
}
