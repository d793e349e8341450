package types

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
)

func (r *Reader) anyType() { r.typeWith(true) }

// typeWith reads a type. After the extends of a conditional type there is no room for
// another, so an extends there belongs to infer.
func (r *Reader) typeWith(conditionals bool) {
	for r.descend(); ; {
		r.union(conditionals)
		inferred := r.inferEnd == r.End
		if !conditionals || r.tok.NewlineBefore || !r.eat(scanner.Extends) {
			break
		}
		if r.typeWith(false); inferred && r.tok.Kind != scanner.Question {
			break
		}
		r.expect(scanner.Question, "'?'")
		r.anyType()
		r.expect(scanner.Colon, "':'")
	}
	r.ascend()
}

func (r *Reader) union(conditionals bool) {
	for r.eat(scanner.BitOr); ; {
		r.eat(scanner.BitAnd)
		r.operand(conditionals)
		if !r.eat(scanner.BitOr) && r.tok.Kind != scanner.BitAnd {
			return
		}
	}
}

func (r *Reader) operand(conditionals bool) {
	for r.tok.Is("keyof") || r.tok.Is("readonly") || r.tok.Is("unique") {
		r.next()
	}
	if r.tok.Is("infer") && r.peek(1).Kind.IsIdentifier() {
		r.next()
		r.next()
		if r.inferEnd = r.End; !conditionals && r.eat(scanner.Extends) {
			r.typeWith(false)
		}
		return
	}
	for r.primary(); !r.tok.NewlineBefore && r.eat(scanner.LBracket); {
		if r.tok.Kind != scanner.RBracket {
			r.anyType()
		}
		r.expect(scanner.RBracket, "']'")
	}
}

func (r *Reader) primary() {
	if r.tok.Is("abstract") && r.peek(1).Kind == scanner.New {
		r.next()
	}
	switch r.tok.Kind {
	case scanner.String, scanner.Number, scanner.BigInt, scanner.True, scanner.False,
		scanner.Null, scanner.Void, scanner.This, scanner.Const:
		r.next()
	case scanner.Minus:
		if r.next(); !r.eat(scanner.BigInt) {
			r.expect(scanner.Number, "a number")
		}
	case scanner.Backtick:
		r.template((*Reader).anyType)
	case scanner.LBrace:
		r.members()
	case scanner.LBracket:
		r.list((*Reader).element, scanner.RBracket, "',' or ']'")
	case scanner.New, scanner.Less:
		r.eat(scanner.New)
		r.functionType()
	case scanner.LParen:
		if r.atParameters() {
			r.functionType()
			return
		}
		r.next()
		r.anyType()
		r.expect(scanner.RParen, "')'")
	case scanner.Typeof:
		r.next()
		r.reference()
	default:
		if r.atKeywordType() {
			r.next()
		} else {
			r.reference()
		}
	}
}

// atKeywordType reports whether a type is here that takes no arguments, so that a < after
// it compares.
func (r *Reader) atKeywordType() bool {
	switch r.tok.Text {
	case "any", "unknown", "never", "undefined", "object", "string", "number", "bigint", "boolean", "symbol":
		return r.tok.Kind == scanner.Name && r.peek(1).Kind != scanner.Dot
	}
	return false
}

// reference reads a.b<C>, where a may be import("m").
func (r *Reader) reference() {
	switch {
	case r.eat(scanner.Import):
		if r.tok.Kind != scanner.LParen {
			r.fail("'('")
		}
		r.group()
	case r.tok.Kind.IsIdentifier() || r.tok.Kind == scanner.This:
		r.next()
	default:
		r.fail("a type")
	}
	for r.eat(scanner.Dot) {
		if !r.tok.Kind.IsWord() && r.tok.Kind != scanner.PrivateName {
			r.fail("a name")
		}
		r.next()
	}
	if r.tok.OpensAngle() && !r.tok.NewlineBefore {
		r.arguments()
	}
}

func (r *Reader) references() {
	for r.reference(); r.eat(scanner.Comma); {
		r.reference()
	}
}

func (r *Reader) arguments() {
	start, outermost := r.tok.Start, !r.inArguments
	if end, known := r.lists[start]; known && r.trying {
		if end == notAList {
			r.fail("a type")
		} else {
			r.End = end
			r.tok.SkipTo(end)
		}
		return
	}
	r.inArguments = true
	r.angled((*Reader).anyType)
	r.inArguments = !outermost
	// The parser goes on from after the outermost <, and comes to the others. One
	// that ran out of depth far down may have enough when it is the outermost.
	if r.trying && !outermost && !(r.failed && r.Wanted == "" && r.depth > ast.MaxDepth/2) {
		end := r.End
		if r.failed {
			end = notAList
		}
		slab.Set(r.payer, &r.lists, start, end)
	}
}

// element reads an element of a tuple, which may have a label.
func (r *Reader) element() {
	r.eat(scanner.Ellipsis)
	if r.tok.Kind.IsWord() {
		if next := r.peek(1).Kind; next == scanner.Colon || next == scanner.Question && r.peek(2).Kind == scanner.Colon {
			r.next()
			r.eat(scanner.Question)
			r.next()
		}
	}
	r.anyType()
	r.eat(scanner.Question)
}
