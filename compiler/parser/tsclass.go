package parser

import (
	"slices"

	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/scanner"
	"github.com/djs-go/djs/compiler/types"
)

func (p *parser) implements() {
	if p.options.TypeScript && p.tok.Is("implements") {
		p.next()
		p.skip(types.References)
	}
}

// memberModifiers skips the modifiers that only TypeScript has, and reports whether one
// of them leaves the member without code.
func (p *parser) memberModifiers() (erased bool) {
	for p.options.TypeScript && p.tok.Kind.IsIdentifier() {
		word := p.tok.Text
		erases := word == "declare" || word == "abstract"
		if !erases && word != "accessor" && !makesProperty(word) {
			break
		}
		if next := p.peekOnLine(1); !next.StartsKey() && next != scanner.Star {
			break
		}
		if word == "accessor" && !erased {
			p.fail(p.tok.Start, "accessor fields, like decorators, are not supported; write a getter and a setter")
		}
		erased = erased || erases
		p.next()
	}
	return erased
}

func makesProperty(modifier string) bool {
	switch modifier {
	case "public", "protected", "private", "readonly", "override":
		return true
	}
	return false
}

// indexSignature skips [key: K]: V, and reports whether that was here.
func (p *parser) indexSignature() bool {
	if p.tok.Kind != scanner.LBracket || !p.tok.Peek(1).Kind.IsIdentifier() || p.tok.Peek(2).Kind != scanner.Colon {
		return false
	}
	p.skip(types.Group)
	p.annotation(types.Type)
	p.semicolon()
	return true
}

// parameterModifiers skips any private, readonly and the like, and reports whether there were some.
func (p *parser) parameterModifiers() (found bool) {
	for p.tok.Kind.IsIdentifier() && makesProperty(p.tok.Text) && p.tok.Peek(1).Kind.IsIdentifier() {
		if !p.fn.constructor {
			p.failName(p.tok.Start, p.tok.Text, "can only be put on a parameter of a constructor")
		}
		p.next()
		found = true
	}
	return found
}

// checkParameterProperties makes sure that the constructor itself calls super, after
// which the properties are set.
func (p *parser) checkParameterProperties(f *ast.Function) {
	i := slices.IndexFunc(f.Params, func(e ast.Element) bool { return e.Property() != nil })
	if i >= 0 && f.Kind == ast.FunctionDerivedConstructor && !slices.ContainsFunc(f.Body, ast.IsSuperCall) {
		p.fail(f.Params[i].Start, "a constructor with parameter properties must call super() in a statement of its own")
	}
}
