// Package ast is the syntax tree that the parser hands to the later stages. It
// is part of the engine's insides, not an offered API.
//
// A tree is free of early errors, apart from those inside regular expression
// literals. Cover grammars are resolved: patterns have node types of their own.
// Parentheses and types leave no node, and an enum is the JavaScript that it
// stands for. Every string is WTF-8 with its escapes decoded,
// and may share memory with the source.
//
// # Depth
//
// The parser bounds nesting, so a pass may recurse into any child except along
// these spines, which are as long as the source allows and need a loop:
//
//   - Binary.Left, while it is a *Binary (all operators, && || ?? too);
//   - Member.Object, Index.Object, PrivateMember.Object, Call.Callee and
//     TaggedTemplate.Tag, in any mixture (see [Head]);
//   - If.Else, while it is an *If.
//
// Commas, statements, arguments and elements are slices. All else counts as
// nesting, including a?b:c?d:…, a=b=…, a**b**… and !!!…; with each spine taken
// as one level, no path is longer than a small multiple of [MaxDepth].
//
// # Notes
//
// Fields of type [Note] are left zero by the parser, for scope resolution to
// fill in, so that it needs no map keyed by node.
package ast

// MaxDepth is the limit on weighted nesting. Each nested expression or
// statement weighs at least one.
const MaxDepth = 6000

// A Note is an index into a table that a later pass keeps.
type Note = int32

// A Span is a range of byte offsets in the source; End is exclusive. It leaves
// out parentheses around the node itself.
type Span struct{ Start, End int32 }

// Range returns the span, and makes every struct that embeds one a [Node].
func (s Span) Range() Span { return s }

// A Node is any part of the tree.
type Node interface{ Range() Span }

// An Expr is an expression.
type Expr interface {
	Node
	expr()
}

// A Stmt is a statement, a declaration or a module item.
type Stmt interface {
	Node
	stmt()
}

// A Target is what a value is bound or assigned to. In declarations and
// parameters it is an *Ident, *ArrayPattern or *ObjectPattern. Assignments add
// *Member, *Index, *PrivateMember, *SuperMember and, in sloppy code and outside
// patterns, *Call, which is evaluated and then throws a ReferenceError.
type Target interface {
	Node
	target()
}

// A Program is a script, a module or the text of an eval.
type Program struct {
	Span
	Body   []Stmt
	Module bool
	Strict bool
	// Uses describes the top-level code as it would a function's.
	Uses  Uses
	Scope Note
	// Tokens counts those outside types, as a measure of size.
	Tokens int32
	// Arguments is the word that functions declare without a node, if the source has it.
	Arguments *Word
}

// Uses is a set of things that code mentions. A function's set covers its
// parameters and body. UsesThis, UsesArguments, UsesNewTarget, UsesSuperProperty,
// UsesSuperCall and UsesEval also cover the arrow functions inside it.
type Uses uint16

// The members of [Uses].
const (
	UsesThis          Uses = 1 << iota // this, also as implied by super.x and super()
	UsesArguments                      // the name arguments, whatever it resolves to
	UsesNewTarget                      // new.target, also as implied by super()
	UsesSuperProperty                  // super.x or super[x]
	UsesSuperCall                      // super()
	UsesEval                           // a direct eval that shares this code's this
	UsesOwnEval                        // a direct eval outside all nested functions
	UsesEvalWithin                     // a direct eval at any depth of functions and classes
	UsesAwait                          // await, for await or await using, outside all nested functions
	UsesReturn                         // a return statement outside all nested functions
	UsesHoisting                       // a var, or a function in a block, outside all nested functions
)

// Has reports whether u holds any member of other.
func (u Uses) Has(other Uses) bool { return u&other != 0 }
