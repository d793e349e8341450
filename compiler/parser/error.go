package parser

import (
	"strconv"
	"strings"

	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scanner"
)

// An Error is a syntax error.
type Error struct {
	Message string
	Offset  int // in bytes
	// NeedsModule marks import, export or import.meta outside a module.
	NeedsModule bool
	// NeedsTypeScript marks JavaScript that fails only for having types.
	NeedsTypeScript bool
	// reached is how far the parser had read, which may be past Offset.
	reached int32
}

func (e *Error) Error() string { return e.Message }

// nowhere is the offset of something that has not been seen.
const nowhere = -1

// maxQuoted is how much of a token a message repeats.
const maxQuoted = 40

// spelling has the tokens that the parser insists on.
var spelling = [...]string{
	scanner.LParen: "(", scanner.RParen: ")", scanner.LBrace: "{", scanner.RBrace: "}", scanner.RBracket: "]",
	scanner.Colon: ":", scanner.Semicolon: ";", scanner.As: "as", scanner.From: "from", scanner.While: "while",
	scanner.Function: "function", scanner.Assign: "=",
}

func (p *parser) fail(offset int32, message string) {
	panic(slab.New(p, Error{Message: message, Offset: int(offset), reached: p.tok.Start}))
}

func (p *parser) failNeedsModule(offset int32, what string) {
	message := what + " is only valid in a module"
	panic(slab.New(p, Error{Message: message, Offset: int(offset), NeedsModule: true, reached: p.tok.Start}))
}

// failName fails with a message that begins with a name from the source.
func (p *parser) failName(offset int32, name, complaint string) {
	p.fail(offset, quote(name)+" "+complaint)
}

// unexpected fails at the current token.
func (p *parser) unexpected(wanted string) {
	switch {
	case p.tok.Kind == scanner.EOF:
		p.fail(p.tok.Start, "unexpected end of input, expected "+wanted)
	case p.prevWord == scanner.Await && p.prevEnd == p.awaitName.End:
		p.fail(p.awaitName.Start, misplacedAwait)
	case p.prevWord == scanner.Yield && !p.fn.generator:
		p.fail(p.tok.Start, "yield is only valid in a generator; declare the function with function*")
	}
	p.fail(p.tok.Start, "unexpected "+quote(p.src[p.tok.Start:p.tok.End])+", expected "+wanted)
}

const misplacedAwait = "await is only valid in an async function or at the top level of a module; declare the function async"

// quote makes source text safe to show: short, on one line, with no control characters.
func quote(text string) string {
	if len(text) > maxQuoted {
		text = strings.ToValidUTF8(text[:maxQuoted], "") + "…"
	}
	quoted := strconv.Quote(text)
	return "'" + strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`) + "'"
}
