package numformat

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/parts"
)

// A pattern is text with marks in it. A second one, for negative numbers, may follow markNegative.
type pattern string

// The marks, which the generator puts in place of CLDR's.
const (
	markNumber   = "\x01"
	markSign     = "\x02"
	markCurrency = "\x03"
	markPercent  = "\x04"
	markNegative = "\x05"
)

type sign uint8

const (
	noSign sign = iota
	plusSign
	minusSign
)

// affixes is the layer of a pattern, still with its marks.
type affixes struct {
	prefix, suffix string
	// signFirst says that the pattern has no place for the sign.
	signFirst, approximately, hidesNumber bool
	sign                                  sign
	// words is the kind of the text between the marks.
	words string
}

func (f *Format) signOf(n *number) sign {
	negative, nothing := n.Negative, n.IsZero() || n.NaN
	switch display := f.SignDisplay; {
	case display == "never", nothing && (display == "exceptZero" || display == "negative"):
	case negative:
		return minusSign
	case display == "always", display == "exceptZero":
		return plusSign
	}
	return noSign
}

func (f *Format) affixes(n *number, p pattern, approximately bool) affixes {
	a := affixes{sign: f.signOf(n), approximately: approximately, words: parts.Literal}
	if n.forms != "" {
		a.words = "compact"
	}
	text, negative, hasNegative := strings.Cut(string(p), markNegative)
	a.signFirst = a.sign != noSign || approximately
	if hasNegative && (a.sign == minusSign || a.signFirst && strings.Contains(negative, markSign)) {
		text, a.signFirst = negative, false
	}
	var hasNumber bool
	a.prefix, a.suffix, hasNumber = strings.Cut(text, markNumber)
	a.hidesNumber = !hasNumber
	return a
}

func (f *Format) writePrefix(t *Text, n *number, a *affixes) {
	if a.signFirst {
		f.writeSign(t, a)
	}
	f.writeAffix(t, a, a.prefix)
	if strings.HasSuffix(a.prefix, markCurrency) {
		last, _ := utf8.DecodeLastRuneInString(f.currencySymbol)
		f.separate(t, n, last)
	}
}

func (f *Format) writeSuffix(t *Text, n *number, a *affixes) {
	if strings.HasPrefix(a.suffix, markCurrency) {
		first, _ := utf8.DecodeRuneInString(f.currencySymbol)
		f.separate(t, n, first)
	}
	f.writeAffix(t, a, a.suffix)
}

// separate keeps digits from touching a currency's letters.
func (f *Format) separate(t *Text, n *number, nearest rune) {
	// The one system whose digits Unicode counts as letters.
	const han = "hanidec"
	if n.IsFinite() && f.System != han && !unicode.In(nearest, unicode.S, unicode.Z) {
		t.add(parts.Literal, "\u00a0")
	}
}

func (f *Format) writeSign(t *Text, a *affixes) {
	if a.approximately {
		t.add("approximatelySign", f.symbols.approximately)
	}
	switch a.sign {
	case plusSign:
		t.add("plusSign", f.symbols.plus)
	case minusSign:
		t.add("minusSign", f.symbols.minus)
	}
}

func (f *Format) writeAffix(t *Text, a *affixes, affix string) {
	for affix != "" {
		end := 1
		switch affix[:1] {
		case markSign:
			f.writeSign(t, a)
		case markCurrency:
			t.add(kindCurrency, f.currencySymbol)
		case markPercent:
			if f.Style == "unit" {
				t.add(kindUnit, f.symbols.percent)
			} else {
				t.add("percentSign", f.symbols.percent)
			}
		default:
			for end < len(affix) && affix[end] > markNegative[0] {
				end++
			}
			t.add(a.words, affix[:end])
		}
		affix = affix[end:]
	}
}
