package scanner

// A Kind classifies a token.
type Kind uint8

// The kinds of token. Their order carries the ranges that the methods test.
const (
	EOF     Kind = iota
	Illegal      // Text says what is wrong
	Number
	BigInt
	String
	PrivateName
	Backtick

	LBrace
	RBrace
	LParen
	RParen
	LBracket
	RBracket
	Dot
	Ellipsis
	Semicolon
	Comma
	Colon
	Question
	QuestionDot
	Arrow
	Not
	BitNot
	Inc
	Dec

	Coalesce
	Or
	And
	BitOr
	BitXor
	BitAnd
	Eq
	NotEq
	StrictEq
	StrictNotEq
	Less
	Greater
	LessEq
	GreaterEq
	Shl
	Shr
	UShr
	Plus
	Minus
	Star
	Slash
	Percent
	StarStar

	Assign
	CoalesceAssign
	OrAssign
	AndAssign
	BitOrAssign
	BitXorAssign
	BitAndAssign
	ShlAssign
	ShrAssign
	UShrAssign
	PlusAssign
	MinusAssign
	StarAssign
	SlashAssign
	PercentAssign
	StarStarAssign

	// Words that are identifiers in some contexts at least.
	Name
	Arguments
	As
	Async
	Await
	Eval
	From
	Get
	Of
	Set
	Using
	Let
	Static
	Yield
	FutureReserved // implements, interface, package, private, protected, public

	// Reserved words.
	Break
	Case
	Catch
	Class
	Const
	Continue
	Debugger
	Default
	Delete
	Do
	Else
	Enum
	Export
	Extends
	False
	Finally
	For
	Function
	If
	Import
	In
	Instanceof
	New
	Null
	Return
	Super
	Switch
	This
	Throw
	True
	Try
	Typeof
	Var
	Void
	While
	With
)

// KindCount sizes tables that are indexed by Kind, so that no index needs a check.
const KindCount = 256

// IsAssignment reports whether k is = or a compound assignment.
func (k Kind) IsAssignment() bool { return Assign <= k && k <= StarStarAssign }

// IsWord reports whether k is a name or a keyword.
func (k Kind) IsWord() bool { return k >= Name }

// IsIdentifier reports whether k is a word that is not always reserved.
func (k Kind) IsIdentifier() bool { return Name <= k && k <= FutureReserved }

// IsStrictReserved reports whether k is reserved in strict code only.
func (k Kind) IsStrictReserved() bool { return Let <= k && k <= FutureReserved }

// IsReserved reports whether k is reserved everywhere.
func (k Kind) IsReserved() bool { return k >= Break }

// StartsKey reports whether the key of a property may start with k.
func (k Kind) StartsKey() bool {
	return k.IsWord() || k == String || k == Number || k == BigInt || k == LBracket || k == PrivateName
}

// A Token is a word, a literal or a punctuator.
type Token struct {
	Kind Kind
	// Word is the kind that a word spells. It differs from Kind when the word
	// has an escape: that is never a keyword, so its Kind is Name.
	Word          Kind
	NewlineBefore bool
	// Legacy marks a literal that strict code refuses: 010, 08, "\1" or "\8".
	Legacy bool
	// Base is the radix of a BigInt.
	Base       uint8
	Start, End int32
	// Text is a decoded word or string, a private name with its '#', or the
	// digits of a BigInt.
	Text string
	// Value is the value of a Number.
	Value float64
}

// Is reports whether t is a word that is a keyword only in TypeScript.
func (t *Token) Is(word string) bool { return t.Text == word && t.Kind.IsIdentifier() }

// OpensAngle reports whether type arguments may start with t.
func (t *Token) OpensAngle() bool { return t.Kind == Less || t.Kind == Shl }
