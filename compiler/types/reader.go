// Package types reads the syntax of TypeScript's types, and keeps nothing of it. It is
// part of the engine's insides, not an offered API.
//
// A [Reader] moves the parser's scanner past a type. Where only reading on can tell a
// type from an expression, as in a < b, the parser tries the type and goes back if that
// fails. Failing is therefore cheap: it is no panic, but turns the current token into an
// end of input that never passes. And what a try learns about each < inside it is
// remembered, so that no list of type arguments is tried twice.
package types

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
)

// Prices: of a token in fuel, and of a level of nesting towards [ast.MaxDepth].
const (
	tokenFuel = 16
	weight    = 2
)

// A Syntax is a piece of the grammar.
type Syntax func(*Reader)

// The pieces that the parser asks for.
var (
	Type Syntax = (*Reader).anyType
	// Result is a function's type of result, which may be a predicate.
	Result Syntax = (*Reader).result
	// Arguments is <A, B>, and Parameters is <A extends B = C>.
	Arguments  Syntax = (*Reader).arguments
	Parameters Syntax = (*Reader).typeParameters
	// References is the list after extends or implements.
	References Syntax = (*Reader).references
	// Members is the body of an interface.
	Members Syntax = (*Reader).members
	// Signature is all of a function between its name and its body.
	Signature Syntax = (*Reader).signature
	// Group is an opening bracket and all up to its partner, without regex literals.
	Group Syntax = (*Reader).group
)

// A Reader reads types from a scanner.
type Reader struct {
	// End is where the last token that it read ends.
	End int32
	// Wanted says what the token that it failed at should have been. It is empty if the
	// fault is nesting.
	Wanted string

	tok         *scanner.Scanner
	payer       slab.Payer
	depth       int
	trying      bool
	failed      bool
	inArguments bool
	// fault is the token at which it failed.
	fault scanner.Token
	// inferEnd is the end of the latest infer X.
	inferEnd int32
	// lists has, for the offset of a <, the end of its type arguments, or notAList.
	lists map[int32]int32
}

const notAList = -1

// Init prepares r to read from tok.
func (r *Reader) Init(tok *scanner.Scanner, payer slab.Payer) { *r = Reader{tok: tok, payer: payer} }

// Read moves past a piece of syntax that stands at the given depth of nesting, or else
// to the token at which that fails. Trying says that the caller may go back.
func (r *Reader) Read(syntax Syntax, depth int, trying bool) bool {
	r.depth, r.trying, r.failed = depth, trying, false
	syntax(r)
	if r.failed {
		r.tok.Token = r.fault
	}
	return !r.failed
}

func (r *Reader) fail(wanted string) {
	if !r.failed {
		r.failed, r.Wanted, r.fault = true, wanted, r.tok.Token
		r.tok.Token = scanner.Token{Kind: scanner.EOF}
	}
}

func (r *Reader) descend() {
	if r.depth += weight; r.depth > ast.MaxDepth {
		r.fail("")
	}
}

func (r *Reader) ascend() { r.depth -= weight }

func (r *Reader) next() {
	if !r.failed {
		r.payer.Work(tokenFuel)
		r.End = r.tok.End
		r.tok.Next()
	}
}

func (r *Reader) peek(distance int) scanner.Token {
	if r.failed {
		return r.tok.Token
	}
	r.payer.Work(tokenFuel)
	return r.tok.Peek(distance)
}

func (r *Reader) eat(kind scanner.Kind) bool {
	if r.tok.Kind != kind {
		return false
	}
	r.next()
	return true
}

func (r *Reader) expect(kind scanner.Kind, wanted string) {
	if !r.eat(kind) {
		r.fail(wanted)
	}
}

func (r *Reader) name() {
	if !r.tok.Kind.IsIdentifier() {
		r.fail("a name")
	}
	r.next()
}

// list reads items with commas between and maybe after them, through closer.
func (r *Reader) list(item Syntax, closer scanner.Kind, wanted string) {
	for r.next(); r.tok.Kind != closer; {
		if item(r); !r.eat(scanner.Comma) {
			break
		}
	}
	r.expect(closer, wanted)
}

// angled is list, for one or more items between < and >.
func (r *Reader) angled(item Syntax) {
	r.tok.SplitAngle()
	for r.next(); ; {
		item(r)
		more := r.eat(scanner.Comma)
		if r.tok.SplitAngle(); !more || r.tok.Kind == scanner.Greater {
			break
		}
	}
	r.expect(scanner.Greater, "',' or '>'")
}

func (r *Reader) group() {
	switch r.tok.Kind {
	case scanner.LParen:
		r.next()
		r.skipTo(scanner.RParen, "')'")
	case scanner.LBracket:
		r.next()
		r.skipTo(scanner.RBracket, "']'")
	default:
		r.expect(scanner.LBrace, "'{'")
		r.skipTo(scanner.RBrace, "'}'")
	}
	r.next()
}

// skipTo stops at the first closer that has no partner.
func (r *Reader) skipTo(closer scanner.Kind, wanted string) {
	for r.descend(); r.tok.Kind != closer && !r.failed; {
		switch r.tok.Kind {
		case scanner.LParen, scanner.LBracket, scanner.LBrace:
			r.group()
		case scanner.Backtick:
			r.template(func(r *Reader) { r.skipTo(scanner.RBrace, "'}'") })
		case scanner.RParen, scanner.RBracket, scanner.RBrace, scanner.EOF, scanner.Illegal:
			r.fail(wanted)
		default:
			r.next()
		}
	}
	r.ascend()
}

func (r *Reader) template(substitution Syntax) {
	for !r.failed {
		part := r.tok.TemplatePart()
		if r.tok.Kind == scanner.Illegal {
			r.fail("'`'")
		}
		if r.next(); part.Last {
			return
		}
		if substitution(r); r.tok.Kind != scanner.RBrace {
			r.fail("'}' to end the template's ${")
		}
	}
}
