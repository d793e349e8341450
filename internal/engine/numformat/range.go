package numformat

import (
	"strings"
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/decimal"
	"github.com/djs-go/djs/internal/engine/parts"
)

// WriteRange appends a range, or one approximate number if its ends look the same. What
// the ends have in common is written once, unless that is a single character.
func (f *Format) WriteRange(t *Text, from, to decimal.Decimal) {
	start, end := f.round(from), f.round(to)
	t.source = parts.Shared
	if f.lookAlike(&start, &end) {
		f.write(t, &start, true)
		return
	}
	form := f.symbols.plurals.Range(f.form(&start), f.form(&end))
	var outer wrapper
	if f.name != nil {
		outer = f.name(f, form)
	}
	t.add(outer.kind, outer.before)
	if first := f.affixes(&start, f.patternFor(&start), false); f.width(&first) > 1 && f.shareAffixes(&start, &end) {
		if start.forms != "" {
			first = f.affixes(&start, f.compactPattern(&end, form), false)
		}
		f.writePrefix(t, &start, &first)
		f.writeEnds(t, &start, &end, f.hasExponent(&start), f.writeDigits)
		f.writeSuffix(t, &end, &first)
	} else {
		spaced := f.hasExponent(&start) || f.width(&first) > 0
		f.writeEnds(t, &start, &end, spaced, func(t *Text, n *number) { f.writeInner(t, n, false) })
	}
	t.add(outer.kind, outer.after)
}

func (f *Format) writeEnds(t *Text, start, end *number, spaced bool, write func(*Text, *number)) {
	dash := f.symbols.get("range")
	if spaced && !strings.HasPrefix(dash, " ") {
		dash = " " + dash + " "
	}
	t.source = parts.Start
	write(t, start)
	t.source = parts.Shared
	t.add(parts.Literal, dash)
	t.source = parts.End
	write(t, end)
	t.source = parts.Shared
}

func (f *Format) lookAlike(a, b *number) bool {
	return a.Rounded == b.Rounded && a.exponent == b.exponent
}

func (f *Format) shareAffixes(a, b *number) bool {
	return f.signOf(a) == f.signOf(b) && (a.forms == "") == (b.forms == "") && (a.forms == "" || a.exponent == b.exponent)
}

// width counts the characters of a pattern's layer.
func (f *Format) width(a *affixes) int {
	var t Text
	if a.signFirst {
		f.writeSign(&t, a)
	}
	f.writeAffix(&t, a, a.prefix)
	f.writeAffix(&t, a, a.suffix)
	return utf8.RuneCount(t.bytes)
}
