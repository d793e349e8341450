// Package numformat writes numbers as a locale does: plain, as amounts of money or of a
// unit, shortened, and as ranges. Where ECMA-402 leaves the result open it follows UTS 35.
//
// A number is written in layers. Its digits and exponent are innermost, then comes the
// pattern with its sign, currency symbol or compact suffix, and outermost is the name
// of a unit or currency. A Format never changes, so sandboxes may share one.
package numformat

import (
	"cmp"

	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/internal/engine/decimal"
	"github.com/djs-go/djs/internal/engine/plural"
)

// Options are those of Intl.NumberFormat, resolved. An empty string is the option's default.
type Options struct {
	// Locale is one that is available, and System a numbering system.
	Locale, System                          string
	Style                                   string
	Currency, CurrencyDisplay, CurrencySign string
	Unit, UnitDisplay                       string
	Notation, CompactDisplay                string
	// Grouping is "auto", "always", "min2" or NoGrouping.
	Grouping    string
	SignDisplay string
	Rounding    decimal.Rounding
}

// NoGrouping is the Grouping of useGrouping: false.
const NoGrouping = "false"

// A Format is options together with their locale's data.
type Format struct {
	Options
	symbols              *symbols
	decimal, group       string
	pattern              pattern
	lastGroup, nextGroup int
	// groupFrom is how many digits an integer needs to be grouped.
	groupFrom      int
	currencySymbol string
	// compact is where the table has the patterns for compact notation.
	compact string
	// name finds the outermost layer for a plural form, if there is one.
	name func(f *Format, form string) wrapper
}

// Bytes is about the memory that a Format holds.
const Bytes = 640

// FuelToPrepare is the price of New.
func FuelToPrepare(o *Options) int64 {
	fuel := int64(70)
	if o.System != cldr.DefaultNumberingSystem(o.Locale) {
		fuel += fuelPerSymbols
	}
	if o.Style == "currency" || o.Notation == "compact" {
		fuel += 6 * cldr.FuelPerLookup
	}
	return fuel
}

// New prepares a format.
func New(o Options) *Format {
	s := symbolsOf(o.Locale, o.System)
	f := &Format{Options: o, symbols: s, decimal: s.decimal, group: s.group}
	grouped, compact := s.decimalPattern, o.Notation == "compact"
	switch {
	case o.Style == "currency":
		grouped = f.prepareCurrency()
	case o.Style == "percent" && compact:
		f.name = func(f *Format, form string) wrapper { return unitName(f.Locale, "percent", "short", form) }
	case o.Style == "percent", o.Unit == "percent" && o.UnitDisplay != "long" && !compact:
		grouped = s.percentPattern
	case o.Style == "unit":
		f.name = func(f *Format, form string) wrapper { return unitName(f.Locale, f.Unit, f.UnitDisplay, form) }
	}
	f.prepareGroups(int(grouped[0]-'0'), int(grouped[1]-'0'))
	f.pattern = pattern(grouped[2:])
	if compact {
		f.prepareCompact()
	}
	return f
}

func (f *Format) prepareGroups(last, next int) {
	const usual = 3
	least := f.symbols.minimumGrouping
	switch f.Grouping {
	case NoGrouping:
		return
	case "min2":
		least = max(least, 2)
	case "auto":
		if f.Notation == "compact" {
			least = max(least, 2)
		}
	case "always":
		least, last, next = 1, cmp.Or(last, usual), cmp.Or(next, usual)
	}
	f.lastGroup, f.nextGroup, f.groupFrom = last, next, last+least
}

// Cost returns the fuel and the memory that it takes to write a number to a text, and to read that.
func (f *Format) Cost(t *Text, d decimal.Decimal) (fuel, bytes int64) {
	r := &f.Rounding
	length := int64(max(d.Magnitude(), 0) + r.MinInteger + r.MinFraction + r.MinSignificant)
	if r.MaxSignificant > 0 {
		length += int64(min(d.FractionDigits(), max(-d.Magnitude(), 0)+r.MaxSignificant))
	}
	length += int64(min(d.FractionDigits(), r.MaxFraction))
	fuel, bytes = 45+2*length, 16*length
	if t.KeepParts {
		fuel, bytes = fuel+8*length, 16*bytes
	}
	if f.name != nil {
		fuel += plural.Fuel + 10*cldr.FuelPerLookup
	}
	if f.compact != "" {
		fuel += plural.Fuel + 8*cldr.FuelPerLookup
	}
	return fuel, bytes
}

// Write appends a number to a text.
func (f *Format) Write(t *Text, d decimal.Decimal) {
	n := f.round(d)
	f.write(t, &n, false)
}

// write appends all layers of a number.
func (f *Format) write(t *Text, n *number, approximately bool) {
	outer := f.outer(n)
	t.add(outer.kind, outer.before)
	if !outer.hidesNumber {
		f.writeInner(t, n, approximately)
	}
	t.add(outer.kind, outer.after)
}

func (f *Format) writeInner(t *Text, n *number, approximately bool) {
	a := f.affixes(n, f.patternFor(n), approximately)
	f.writePrefix(t, n, &a)
	if !a.hidesNumber {
		f.writeDigits(t, n)
	}
	f.writeSuffix(t, n, &a)
}

func (f *Format) outer(n *number) wrapper {
	if f.name == nil {
		return wrapper{}
	}
	return f.name(f, f.form(n))
}

func (f *Format) form(n *number) string {
	return f.symbols.plurals.Cardinal.Select(n.Rounded, n.exponent)
}

// Form returns the plural form of a number as it is shown.
func (f *Format) Form(d decimal.Decimal) string {
	n := f.round(d)
	return f.form(&n)
}

// Round returns a number as it is shown, and the power of ten that its notation takes out.
func (f *Format) Round(d decimal.Decimal) (shown decimal.Rounded, exponent int) {
	n := f.round(d)
	return n.Rounded, n.exponent
}
