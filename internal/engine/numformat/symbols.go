package numformat

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/internal/engine/plural"
)

const fuelPerSymbols = 40 * cldr.FuelPerLookup

var (
	numbers = cldr.Section{Name: "numbers"}
	// usualSymbols has each locale's symbols for its own numbering system.
	usualSymbols cldr.Cache[string, *symbols]
)

// symbols is what a locale and a numbering system settle.
type symbols struct {
	table   *cldr.Table
	system  string
	plurals *plural.Rules
	digits  [10]string

	decimal, group, currencyDecimal, currencyGroup string
	minus, plus, percent, approximately            string
	exponential, infinity, nan                     string
	// The patterns start with the sizes of their groups.
	decimalPattern, percentPattern string
	minimumGrouping                int
}

func symbolsOf(locale, system string) *symbols {
	if system != cldr.DefaultNumberingSystem(locale) {
		return loadSymbols(locale, system)
	}
	return usualSymbols.Get(locale, func(string) *symbols { return loadSymbols(locale, system) })
}

func loadSymbols(locale, system string) *symbols {
	symbol := func(name string) string { return cldr.NumberSymbol(locale, system, name) }
	s := &symbols{
		table: numbers.Table(locale), system: system, plurals: plural.Of(locale),
		decimal: symbol("decimal"), group: symbol("group"),
		minus: symbol("minusSign"), plus: symbol("plusSign"), percent: symbol("percentSign"), approximately: symbol("approximatelySign"),
		exponential: symbol("exponential"), infinity: symbol("infinity"), nan: symbol("nan"),
	}
	s.currencyDecimal, s.currencyGroup = cmp.Or(symbol("currencyDecimal"), s.decimal), cmp.Or(symbol("currencyGroup"), s.group)
	s.decimalPattern, s.percentPattern = s.get("decimal"), s.get("percent")
	s.minimumGrouping, _ = strconv.Atoi(s.table.Get("minimumGrouping"))
	copy(s.digits[:], strings.Split(cldr.Digits(system), ""))
	return s
}

// get returns the numbering system's pattern, or else the one for Latin digits.
func (s *symbols) get(name string) string {
	if text, ok := s.table.Lookup(s.system + "/" + name); ok {
		return text
	}
	return s.table.Get("latn/" + name)
}

// PluralForm returns the entry for a plural form under a prefix, or else that for plural.Other.
func PluralForm(table *cldr.Table, prefix, form string) string {
	if text, ok := table.Lookup(prefix + form); ok {
		return text
	}
	return table.Get(prefix + plural.Other)
}
