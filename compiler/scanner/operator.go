package scanner

import "unicode/utf8"

// firstBytes has Name for what begins a word in ASCII, the punctuators that begin no longer
// one, and Dot.
var firstBytes = func() [256]Kind {
	table := [256]Kind{
		'(': LParen, ')': RParen, '{': LBrace, '}': RBrace, '[': LBracket, ']': RBracket,
		',': Comma, ';': Semicolon, ':': Colon, '~': BitNot, '`': Backtick, '.': Dot,
	}
	for c := range rune(utf8.RuneSelf) {
		if isWordStart(c) {
			table[c] = Name
		}
	}
	return table
}()

// operators has, for a character written one to three times, the token without and
// with = after it.
var operators = [...][3]struct{ plain, withEquals Kind }{
	'=': {{plain: Assign}, {plain: Eq}, {plain: StrictEq}},
	'!': {{Not, NotEq}},
	'<': {{Less, LessEq}, {Shl, ShlAssign}},
	'>': {{Greater, GreaterEq}, {Shr, ShrAssign}, {UShr, UShrAssign}},
	'+': {{Plus, PlusAssign}, {plain: Inc}},
	'-': {{Minus, MinusAssign}, {plain: Dec}},
	'*': {{Star, StarAssign}, {StarStar, StarStarAssign}},
	'/': {{Slash, SlashAssign}},
	'%': {{Percent, PercentAssign}},
	'^': {{BitXor, BitXorAssign}},
	'&': {{BitAnd, BitAndAssign}, {And, AndAssign}},
	'|': {{BitOr, BitOrAssign}, {Or, OrAssign}},
	'?': {{plain: Question}, {Coalesce, CoalesceAssign}},
}

func (s *Scanner) scanOperator() {
	c := s.src[s.pos]
	forms, count := &operators[c], 1
	for count < len(forms) && forms[count].plain != EOF && s.at(s.pos+count) == c {
		count++
	}
	switch form, next := forms[count-1], s.at(s.pos+count); {
	case next == '>' && form.plain == Assign:
		s.take(Arrow, 2)
	case next == '.' && form.plain == Question && !isDigit(s.at(s.pos+2)):
		s.take(QuestionDot, 2)
	case next != '=' || form.withEquals == EOF:
		s.take(form.plain, count)
	case c == '!' && s.at(s.pos+2) == '=':
		s.take(StrictNotEq, 3)
	default:
		s.take(form.withEquals, count+1)
	}
}

// SplitAngle cuts an operator such as << or >= down to its first character, for where
// that is a bracket around types. It leaves any other token as it is.
func (s *Scanner) SplitAngle() {
	switch s.Kind {
	case Shl:
		s.Kind = Less
	case GreaterEq, Shr, ShrAssign, UShr, UShrAssign:
		s.Kind = Greater
	default:
		return
	}
	s.End = s.Start + 1
	s.pos = int(s.End)
}
