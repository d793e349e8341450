package parser

import "github.com/djs-go/djs/compiler/scanner"

// All that the parser reads a second time may add up to this, which keeps it linear
// whatever the nesting of its tries.
const (
	rereadPerSourceByte = 8
	rereadInAnySource   = 1 << 16
)

// A position is a token that the parser can go back to.
type position struct {
	place    scanner.Place
	tokens   int32
	prevEnd  int32
	prevWord scanner.Kind
}

func (p *parser) position() position { return position{p.tok.Place(), p.tokens, p.prevEnd, p.prevWord} }

func (p *parser) goBack(to position) {
	p.reread += p.tok.Return(to.place)
	p.tokens, p.prevEnd, p.prevWord = to.tokens, to.prevEnd, to.prevWord
	if p.reread > rereadInAnySource+rereadPerSourceByte*int64(len(p.src)) {
		p.fail(p.tok.Start, "too many nested expressions here could also be types; put parentheses around them")
	}
}

// A checkpoint is all that reading an expression can change. An expression declares
// names only in functions of its own, so the tables of the others stay as they are.
type checkpoint struct {
	position
	fn            context
	cover         cover
	depth         int
	entries, undo int
	stacks        stackMarks
}

// lookAhead reads an expression, or a part of one, and goes back. A syntax error counts
// as the answer no.
func (p *parser) lookAhead(read func() bool) bool {
	p.Work(lookAheadFuel)
	from := checkpoint{p.position(), p.fn, p.cover, p.depth, len(p.names.entries), len(p.names.undo), p.marks()}
	answer := p.unlessError(read)
	p.fn, p.cover, p.depth = from.fn, from.cover, from.depth
	p.names.truncate(from.entries, from.undo)
	p.cutTo(from.stacks)
	p.goBack(from.position)
	return answer
}

func (p *parser) unlessError(read func() bool) bool {
	defer func() {
		cause := recover()
		if _, isSyntax := cause.(*Error); cause != nil && !isSyntax {
			panic(cause)
		}
	}()
	return read()
}
