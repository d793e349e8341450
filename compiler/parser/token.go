package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/scanner"
)

// next consumes the current token.
func (p *parser) next() {
	p.Work(tokenFuel)
	p.tokens++
	p.prevEnd, p.prevWord = p.tok.End, p.tok.Word
	p.tok.Next()
	p.checkToken()
}

func (p *parser) checkToken() {
	if p.tok.Kind == scanner.Illegal {
		p.failIllegal()
	}
}

// failIllegal is kept out of line so that checkToken can be inlined.
//
//go:noinline
func (p *parser) failIllegal() { p.fail(p.tok.Start, p.tok.Text) }

// eat consumes the current token if it is of the given kind.
func (p *parser) eat(kind scanner.Kind) bool {
	if p.tok.Kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(kind scanner.Kind) {
	if p.tok.Kind != kind {
		p.missing(kind)
	}
	p.next()
}

//go:noinline
func (p *parser) missing(kind scanner.Kind) { p.unexpected("'" + spelling[kind] + "'") }

// more is called after each item of a list. It consumes a comma, or checks that
// the list ends here.
func (p *parser) more(closer scanner.Kind) {
	if !p.eat(scanner.Comma) && p.tok.Kind != closer {
		p.unexpected("',' or '" + spelling[closer] + "'")
	}
}

// atStatementEnd reports whether a semicolon is here or may be left out here.
func (p *parser) atStatementEnd() bool {
	kind := p.tok.Kind
	return kind == scanner.Semicolon || kind == scanner.RBrace || kind == scanner.EOF || p.tok.NewlineBefore
}

func (p *parser) semicolon() {
	if p.eat(scanner.Semicolon) {
		return
	}
	if !p.atStatementEnd() {
		p.unexpected("';' or a new line")
	}
	p.Work(tokenFuel) // for the one that is inserted
}

// peekOnLine returns the kind of the token that is distance ahead, or EOF if a
// line ends just before it.
func (p *parser) peekOnLine(distance int) scanner.Kind {
	if ahead := p.tok.Peek(distance); !ahead.NewlineBefore {
		return ahead.Kind
	}
	return scanner.EOF
}

// span returns the range from start through the last token consumed.
func (p *parser) span(start int32) ast.Span { return ast.Span{Start: start, End: p.prevEnd} }

// consume consumes the current token and returns its range.
func (p *parser) consume() ast.Span {
	start := p.tok.Start
	p.next()
	return p.span(start)
}
