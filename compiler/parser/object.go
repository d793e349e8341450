package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/scanner"
)

func (p *parser) object() ast.Expr {
	start, mark := p.consume().Start, p.properties.Mark()
	for hasProto := false; !p.eat(scanner.RBrace); p.more(scanner.RBrace) {
		property := ast.Property{Span: ast.Span{Start: p.tok.Start}}
		p.property(&property)
		property.End = p.prevEnd
		if property.Kind == ast.PropertyProto {
			if hasProto {
				p.failUnlessPattern(property.Start, secondProto)
			}
			hasProto = true
		}
		p.properties.Push(p, property)
	}
	return p.objects.Put(p, ast.Object{Span: p.span(start), Properties: p.properties.Take(p, mark)})
}

func (p *parser) property(property *ast.Property) {
	if p.tok.Kind == scanner.Ellipsis {
		property.Kind, property.Value = ast.PropertySpread, p.coverSpread(scanner.RBrace).X
		return
	}
	method, word := p.methodModifiers(), p.tok.Word
	property.Key, property.Computed = p.propertyKey()
	switch {
	case method != nil || p.atParameters():
		method = p.orPlainMethod(method, property.Start)
		p.finishFunction(method)
		property.Kind, property.Value = propertyKinds[method.Kind], method
	case p.eat(scanner.Colon):
		if isKey(property.Key, property.Computed, "__proto__") {
			property.Kind = ast.PropertyProto
		}
		property.Value = p.coverAssignment(nothing)
	case word.IsWord():
		id := p.shorthand(word, property.Key)
		property.Kind, property.Value = ast.PropertyShorthand, id
		if p.tok.Kind == scanner.Assign {
			p.failUnlessPattern(p.tok.Start, shorthandDefault)
			p.checkAssignable(id)
			init := p.initializer(nothing)
			property.Value = p.assigns.Put(p, ast.Assign{Span: p.span(id.Start), Target: id, Value: init})
		}
	default:
		p.unexpected("':'")
	}
}

var propertyKinds = [...]ast.PropertyKind{
	ast.FunctionMethod: ast.PropertyMethod, ast.FunctionGetter: ast.PropertyGetter, ast.FunctionSetter: ast.PropertySetter,
}

// shorthand returns the variable that a key written as a word stands for.
func (p *parser) shorthand(word scanner.Kind, key ast.Expr) *ast.Ident {
	name := key.(*ast.String)
	p.checkWord(word, name.Value, name.Start)
	return p.idents.Put(p, ast.Ident{Span: name.Span, Word: p.word(name.Value)})
}

func isKey(key ast.Expr, computed bool, name string) bool {
	text, ok := key.(*ast.String)
	return ok && !computed && text.Value == name
}

// methodModifiers reads any get, set, async or * before a key, and returns the
// function that they begin, or nil.
func (p *parser) methodModifiers() *ast.Function {
	kind, start := ast.FunctionMethod, p.tok.Start
	switch p.tok.Kind {
	case scanner.Star:
	case scanner.Async:
		if next := p.peekOnLine(1); !next.StartsKey() && next != scanner.Star {
			return nil
		}
	case scanner.Get, scanner.Set:
		if !p.tok.Peek(1).Kind.StartsKey() {
			return nil
		}
		if kind = ast.FunctionGetter; p.tok.Kind == scanner.Set {
			kind = ast.FunctionSetter
		}
		p.next()
	default:
		return nil
	}
	f := p.newFunction(start, kind)
	if kind == ast.FunctionMethod {
		f.Async = p.eat(scanner.Async)
		f.Generator = p.eat(scanner.Star)
	}
	return f
}

func (p *parser) orPlainMethod(method *ast.Function, start int32) *ast.Function {
	if method != nil {
		return method
	}
	return p.newFunction(start, ast.FunctionMethod)
}

func (p *parser) propertyKey() (key ast.Expr, computed bool) {
	switch kind := p.tok.Kind; {
	case kind.IsWord() || kind == scanner.String:
		return p.stringLiteral(), false
	case kind == scanner.Number || kind == scanner.BigInt:
		return p.numericLiteral(), false
	case kind != scanner.LBracket:
		p.unexpected("a property name or '}'")
	}
	p.next()
	key = p.assignment(nothing)
	p.expect(scanner.RBracket)
	return key, true
}
