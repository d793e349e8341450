package scanner

import "github.com/tdewolff/parse/v2/js"

// singles are the punctuators that begin no longer one.
var singles = [...]Kind{
	'(': LParen, ')': RParen, '{': LBrace, '}': RBrace, '[': LBracket, ']': RBracket,
	',': Comma, ';': Semicolon, ':': Colon, '~': BitNot, '`': Backtick,
}

var operators = [...]Kind{
	js.DotToken: Dot, js.EllipsisToken: Ellipsis, js.QuestionToken: Question, js.OptChainToken: QuestionDot,
	js.ArrowToken: Arrow, js.NotToken: Not, js.IncrToken: Inc, js.DecrToken: Dec, js.EqToken: Assign,
	js.EqEqToken: Eq, js.NotEqToken: NotEq, js.EqEqEqToken: StrictEq, js.NotEqEqToken: StrictNotEq,
	js.LtToken: Less, js.GtToken: Greater, js.LtEqToken: LessEq, js.GtEqToken: GreaterEq,

	js.NullishToken: Coalesce, js.NullishEqToken: CoalesceAssign,
	js.OrToken: Or, js.OrEqToken: OrAssign,
	js.AndToken: And, js.AndEqToken: AndAssign,
	js.BitOrToken: BitOr, js.BitOrEqToken: BitOrAssign,
	js.BitXorToken: BitXor, js.BitXorEqToken: BitXorAssign,
	js.BitAndToken: BitAnd, js.BitAndEqToken: BitAndAssign,
	js.LtLtToken: Shl, js.LtLtEqToken: ShlAssign,
	js.GtGtToken: Shr, js.GtGtEqToken: ShrAssign,
	js.GtGtGtToken: UShr, js.GtGtGtEqToken: UShrAssign,
	js.AddToken: Plus, js.AddEqToken: PlusAssign,
	js.SubToken: Minus, js.SubEqToken: MinusAssign,
	js.MulToken: Star, js.MulEqToken: StarAssign,
	js.DivToken: Slash, js.DivEqToken: SlashAssign,
	js.ModToken: Percent, js.ModEqToken: PercentAssign,
	js.ExpToken: StarStar, js.ExpEqToken: StarStarAssign,
}

func (s *Scanner) scanOperator() { s.Kind = operators[s.lex()] }
