package numformat

import (
	"strconv"

	"github.com/djs-go/djs/internal/engine/decimal"
)

// A number is rounded, and stands for itself times 10^exponent.
type number struct {
	decimal.Rounded
	exponent int
	// forms is where the table has its compact patterns, if it is shortened.
	forms string
}

func (f *Format) prepareCompact() {
	kind := f.CompactDisplay
	if f.Style == "currency" && f.name == nil {
		kind = "money"
	}
	if f.compact = f.System + "/" + kind + "/"; f.symbols.table.Get(f.compact+"most") == "" {
		f.compact = "latn/" + kind + "/"
	}
}

// notate returns the exponent for numbers of a magnitude, and where their compact patterns are.
func (f *Format) notate(magnitude int) (exponent int, forms string) {
	switch f.Notation {
	case "scientific":
		return magnitude, ""
	case "engineering":
		return magnitude - (magnitude%3+3)%3, ""
	case "compact":
		most, _ := strconv.Atoi(f.symbols.table.Get(f.compact + "most"))
		forms = f.compact + strconv.Itoa(min(magnitude, most)) + "/"
		if text, ok := f.symbols.table.Lookup(forms + "exponent"); ok {
			exponent, _ = strconv.Atoi(text)
			return exponent, forms
		}
	}
	return 0, ""
}

func (f *Format) round(d decimal.Decimal) (n number) {
	if f.Style == "percent" {
		d = d.Scale(2)
	}
	n.exponent, n.forms = f.notate(d.Magnitude())
	n.Rounded = f.Rounding.Apply(d.Scale(-n.exponent))
	// Rounding may carry into a magnitude that is written in another way, as 999.9K does.
	if magnitude := n.Magnitude() + n.exponent; !n.IsZero() && magnitude > d.Magnitude() {
		before := n.exponent
		if n.exponent, n.forms = f.notate(magnitude); n.exponent != before {
			n.Rounded = f.Rounding.Apply(n.Scale(before - n.exponent))
		}
	}
	return n
}

func (f *Format) patternFor(n *number) pattern {
	if n.forms == "" {
		return f.pattern
	}
	if n.Magnitude() == 0 && n.Digit(0) == 1 && n.FractionDigits() == 0 && !n.Negative {
		if exact, ok := f.symbols.table.Lookup(n.forms + "1"); ok {
			return pattern(exact)
		}
	}
	return f.compactPattern(n, f.symbols.plurals.Cardinal.Select(n.Rounded, 0))
}

func (f *Format) compactPattern(n *number, form string) pattern {
	return pattern(PluralForm(f.symbols.table, n.forms, form))
}

func (f *Format) hasExponent(n *number) bool {
	return n.IsFinite() && (f.Notation == "scientific" || f.Notation == "engineering")
}

func (f *Format) writeDigits(t *Text, n *number) {
	s := f.symbols
	switch {
	case n.NaN:
		t.add("nan", s.nan)
		return
	case n.Inf:
		t.add("infinity", s.infinity)
		return
	}
	length := max(n.Magnitude()+1, f.Rounding.MinInteger)
	grouped := f.lastGroup > 0 && length >= f.groupFrom
	for power := length - 1; power >= 0; power-- {
		t.add("integer", s.digits[n.Digit(power)])
		if grouped && power >= f.lastGroup && (power-f.lastGroup)%f.nextGroup == 0 {
			t.add(kindGroup, f.group)
		}
	}
	if n.Shown > 0 {
		t.add(kindDecimal, f.decimal)
	}
	for i := range n.Shown {
		t.add("fraction", s.digits[n.Digit(-1-i)])
	}
	if f.hasExponent(n) {
		if t.add("exponentSeparator", s.exponential); n.exponent < 0 {
			t.add("exponentMinusSign", s.minus)
		}
		for _, digit := range strconv.Itoa(max(n.exponent, -n.exponent)) {
			t.add("exponentInteger", s.digits[digit-'0'])
		}
	}
}
