package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
	"github.com/djs-go/djs/compiler/types"
)

func (p *parser) classDeclaration(where place) *ast.ClassDecl {
	p.descend(bracketWeight)
	class := p.class(where != inExportDefault)
	p.ascend(bracketWeight)
	if class.Name != nil {
		p.declare(class.Name, bindLexical)
	}
	return slab.New(p, ast.ClassDecl{Span: class.Span, Class: class})
}

func (p *parser) class(needsName bool) *ast.Class {
	wasStrict := p.fn.strict
	p.fn.strict = true
	class := slab.New(p, ast.Class{Span: p.consume()})
	if needsName || p.tok.Kind.IsWord() && p.tok.Kind != scanner.Extends && !p.tok.Is("implements") {
		class.Name = p.bindingIdentifier()
	}
	p.typeParameters()
	if p.eat(scanner.Extends) {
		outer, start := p.beginCover(), p.tok.Start
		class.Extends = p.links(start, p.primary(), true)
		p.settleAsExpression()
		p.cover.unresolved = outer
		p.typeArguments()
	}
	p.implements()
	bodyStart, mark := p.tok.Start, p.classMembers.Mark()
	p.expect(scanner.LBrace)
	for !p.eat(scanner.RBrace) {
		if !p.eat(scanner.Semicolon) {
			p.classMember(class)
		}
	}
	class.Members = p.classMembers.Take(p, mark)
	p.declarePrivateNames(class.Members, bodyStart)
	p.fn.strict = wasStrict
	class.End = p.prevEnd
	return class
}

var memberKinds = [...]ast.MemberKind{
	ast.FunctionMethod: ast.MemberMethod, ast.FunctionGetter: ast.MemberGetter, ast.FunctionSetter: ast.MemberSetter,
}

func (p *parser) classMember(class *ast.Class) {
	member := ast.ClassMember{Span: ast.Span{Start: p.tok.Start}}
	erased := p.memberModifiers()
	if p.tok.Kind == scanner.Static {
		if next := p.tok.Peek(1).Kind; next.StartsKey() || next == scanner.Star || next == scanner.LBrace {
			member.Static = p.eat(scanner.Static)
			erased = p.memberModifiers() || erased
		}
	}
	switch {
	case member.Static && p.tok.Kind == scanner.LBrace:
		member.Kind, member.Function = ast.MemberStaticBlock, p.staticBlock()
	case p.options.TypeScript && p.indexSignature(), !p.keyedMember(class, &member), erased:
		return
	}
	member.End = p.prevEnd
	p.classMembers.Push(p, member)
}

// keyedMember reads a field or a method. It reports false for a constructor, and for a
// signature without a body.
func (p *parser) keyedMember(class *ast.Class, member *ast.ClassMember) bool {
	start, method := p.tok.Start, p.methodModifiers()
	p.memberKey(member)
	if p.options.TypeScript && (p.tok.Kind == scanner.Question || p.tok.Kind == scanner.Not) {
		p.next()
	}
	switch isConstructor := isKey(member.Key, member.Computed, "constructor"); {
	case method == nil && !p.atParameters():
		if isConstructor {
			p.fail(start, "a class field cannot be named constructor")
		}
		p.field(member)
		return true
	case isConstructor && !member.Static:
		if method != nil {
			p.fail(start, "a constructor cannot be async, a generator, a getter or a setter")
		}
		p.constructor(class, start)
		return false
	}
	member.Function = p.orPlainMethod(method, start)
	member.Kind = memberKinds[member.Function.Kind]
	return p.finishOverloadable(member.Function)
}

func (p *parser) memberKey(member *ast.ClassMember) {
	if p.tok.Kind == scanner.PrivateName {
		if p.tok.Text == "#constructor" {
			p.fail(p.tok.Start, "a class member cannot be named #constructor")
		}
		member.Key = p.privateName()
		return
	}
	member.Key, member.Computed = p.propertyKey()
	if member.Static && isKey(member.Key, member.Computed, "prototype") {
		p.fail(member.Start, "a static class member cannot be named prototype")
	}
}

func (p *parser) constructor(class *ast.Class, start int32) {
	if class.Constructor != nil {
		p.fail(start, "a class can have only one constructor")
	}
	f := p.newFunction(start, ast.FunctionBaseConstructor)
	if class.Extends != nil {
		f.Kind = ast.FunctionDerivedConstructor
	}
	if p.finishOverloadable(f) {
		p.checkParameterProperties(f)
		class.Constructor = f
	}
}

func (p *parser) field(member *ast.ClassMember) {
	member.Kind = ast.MemberField
	p.annotation(types.Type)
	if p.eat(scanner.Assign) {
		asMethod := ast.Function{Kind: ast.FunctionMethod}
		outer := p.enterFunction(&asMethod)
		p.fn.noArguments = true
		member.Init = p.assignment(nothing)
		p.leaveFunction(&asMethod, &outer)
		member.Uses = asMethod.Uses
	}
	p.semicolon()
}

func (p *parser) staticBlock() *ast.Function {
	f := p.functions.Put(p, ast.Function{Span: ast.Span{Start: p.tok.Start}, Kind: ast.FunctionStaticBlock, SimpleParams: true})
	outer := p.enterFunction(f)
	p.functionBody(f)
	p.leaveFunction(f, &outer)
	return f
}
