package scanner

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

type free struct{}

func (free) Pay(int64)  {}
func (free) Work(int64) {}

func open(src string, module bool) *Scanner {
	s := &Scanner{}
	s.Init(src, module, free{})
	return s
}

func kinds(src string, module bool) (all []Kind) {
	for s := open(src, module); s.Kind != EOF; s.Next() {
		if all = append(all, s.Kind); s.Kind == Illegal {
			break
		}
	}
	return all
}

func TestBoundaries(t *testing.T) {
	for src, want := range map[string][]Kind{
		"a?.b?.5:c":               {Name, QuestionDot, Name, Question, Number, Colon, Name},
		"~= ?= >>>= ...":          {BitNot, Assign, Question, Assign, UShrAssign, Ellipsis},
		"1..e":                    {Number, Dot, Name},
		"\uFEFF#!/bin/x\r\nlet":   {Let},
		"a <!-- b\n --> c\nd-->e": {Name, Name, Dec, Greater, Name},
		"a // b\u2028in\u00A0é":   {Name, In, Name},
		`if \u0069f #if`:          {If, Name, PrivateName},
	} {
		assert.Equal(t, want, kinds(src, false), src)
	}
	assert.Equal(t, []Kind{Less, Not, Dec, Dec, Greater}, kinds("<!--\n-->", true))
}

func TestEveryOperator(t *testing.T) {
	const inOrder = "? ?. => ! ~ ++ -- ?? || && | ^ & == != === !== < > <= >= << >> >>> + - * / % ** " +
		"= ??= ||= &&= |= ^= &= <<= >>= >>>= += -= *= /= %= **="
	var want []Kind
	for kind := Question; kind <= StarStarAssign; kind++ {
		want = append(want, kind)
	}
	assert.Equal(t, want, kinds(inOrder, false))
	assert.Equal(t, []Kind{Inc, Assign, StrictEq, Assign, Eq, Greater, Coalesce, Dot, Dot}, kinds("++= ==== ==> ??..", false))
}

func TestNumbers(t *testing.T) {
	for src, want := range map[string]float64{
		"0": 0, "1_000": 1000, ".5e1": 5, "5.": 5, "0xF_f": 255, "0B11": 3, "0o17": 15, "017": 15, "019.5": 19.5,
		"9007199254740993": 1 << 53, "0x20000000000003": 1<<53 + 4, "1e400": math.Inf(1),
	} {
		s := open(src, false)
		assert.Equal(t, []Kind{Number}, kinds(src, false), src)
		assert.Equal(t, want, s.Value, src)
	}
	assert.Equal(t, Token{Kind: BigInt, Base: 16, End: 6, Text: "Ff"}, open("0xF_fn", false).Token)
}

func TestDecodedText(t *testing.T) {
	for src, want := range map[string]string{
		`"a\n\x41\u0042\u{43}\q\0"`: "a\nABCq\x00",
		`'\101\400\8'`:              "A 08",
		`"\uD83D\uDE00\uD83D"`:      "😀\xED\xA0\xBD",
		"'a\\\r\nb\u2028'":          "ab\u2028",
		`#\u{61}é`:                  "#aé",
	} {
		assert.Equal(t, want, open(src, false).Text, src)
	}
}

func TestTemplateParts(t *testing.T) {
	for src, want := range map[string]TemplatePart{
		"`a$b${":      {Cooked: "a$b", Raw: "a$b"},
		"`\\`\r\n\r`": {Cooked: "`\n\n", Raw: "\\`\n\n", Last: true},
		"`a\\u`":      {Raw: `a\u`, BadEscape: 2, Last: true},
	} {
		assert.Equal(t, want, open(src, false).TemplatePart(), src)
	}
}

func TestRegExp(t *testing.T) {
	pattern, flags := open(`/=[/]\//gu.x`, false).RegExp()
	assert.Equal(t, `=[/]\/`, pattern)
	assert.Equal(t, "gu", flags)
}

func TestIllegalTokensNameTheirCause(t *testing.T) {
	for src, want := range map[string]string{
		"/* *": "unterminated comment", "/*/": "unterminated comment", "'a\n'": "unterminated string", `"\`: "unterminated string",
		`"\u{110000}"`: "invalid escape", "1e+": "exponent", "0x": "prefix", "0b12": "runs into '2'", "1_": "runs into '_'",
		"01n": "runs into 'n'", "#": "U+0023", "“a”": "U+201C", `a\u0020`: "backslash", "'caf\xE9'": "not valid UTF-8",
	} {
		s := open(src, false)
		assert.Equal(t, Illegal, s.Kind, src)
		assert.Contains(t, s.Text, want, src)
	}
}
