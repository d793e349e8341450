package schema

import (
	"fmt"
	"regexp/syntax"
	"strings"
	"unicode"
)

// maxTranslation is more than the regex engine takes.
const maxTranslation = 4 << 20

// fromGoSyntax returns an ECMAScript pattern, for the u flag, that matches where one of
// package regexp's does.
func fromGoSyntax(source string) (string, bool) {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return "", false
	}
	var t translation
	t.node(tree)
	return t.String(), t.Len() <= maxTranslation
}

type translation struct{ strings.Builder }

var fixedTranslations = [...]string{
	syntax.OpNoMatch: `[]`, syntax.OpAnyCharNotNL: `[^\n]`, syntax.OpAnyChar: `[^]`,
	syntax.OpBeginLine: `(?<![^\n])`, syntax.OpEndLine: `(?![^\n])`, syntax.OpBeginText: `^`, syntax.OpEndText: `$`,
	syntax.OpWordBoundary: `\b`, syntax.OpNoWordBoundary: `\B`,
	syntax.OpStar: `*`, syntax.OpPlus: `+`, syntax.OpQuest: `?`, syntax.OpAlternate: `|`,
}

// node recurses as deep as the tree, which package syntax bounds. Whether a repetition
// is greedy makes no difference to whether there is a match.
func (t *translation) node(re *syntax.Regexp) {
	if t.Len() > maxTranslation {
		return
	}
	switch fixed := fixedTranslations[re.Op]; re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			t.WriteByte('[')
			t.character(r)
			for other := unicode.SimpleFold(r); other != r && re.Flags&syntax.FoldCase != 0; other = unicode.SimpleFold(other) {
				t.character(other)
			}
			t.WriteByte(']')
		}
	case syntax.OpCharClass:
		t.WriteByte('[')
		for i := 0; i < len(re.Rune); i += 2 {
			t.character(re.Rune[i])
			t.WriteByte('-')
			t.character(re.Rune[i+1])
		}
		t.WriteByte(']')
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			t.node(sub)
		}
	case syntax.OpAlternate:
		t.group(re.Sub)
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest:
		t.group(re.Sub)
		t.WriteString(fixed)
	case syntax.OpRepeat:
		if t.group(re.Sub); re.Max < 0 {
			fmt.Fprintf(&t.Builder, "{%d,}", re.Min)
		} else {
			fmt.Fprintf(&t.Builder, "{%d,%d}", re.Min, re.Max)
		}
	default:
		t.WriteString(fixed)
	}
}

func (t *translation) group(alternatives []*syntax.Regexp) {
	t.WriteString("(?:")
	for i, sub := range alternatives {
		if i > 0 {
			t.WriteByte('|')
		}
		t.node(sub)
	}
	t.WriteByte(')')
}

// character writes a member of a class.
func (t *translation) character(r rune) {
	if strings.ContainsRune(`\]^-`, r) || unicode.Is(unicode.Cs, r) {
		fmt.Fprintf(&t.Builder, `\u{%X}`, r)
	} else {
		t.WriteRune(r)
	}
}
