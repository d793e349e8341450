package numformat

import (
	"cmp"
	"strconv"
	"strings"
	"sync"

	"github.com/djs-go/djs/internal/engine/cldr"
)

var currencies = cldr.Section{Name: "currencies"}

// CurrencyDigits returns how many fraction digits a currency usually shows.
func CurrencyDigits(code string) int {
	digits, _ := strconv.Atoi(cmp.Or(currencies.Table(cldr.Root).Get(code+"/digits"), "2"))
	return digits
}

// CurrencyName returns a currency's name, or "" if the locale has none.
func CurrencyName(locale, code string) string { return currencies.Table(locale).Get(code + "/name") }

// Currencies lists, in order, the codes that have a name in English.
var Currencies = sync.OnceValue(func() (codes []string) {
	for key := range currencies.Table("en").Under("") {
		if code, ok := strings.CutSuffix(key, "/name"); ok {
			codes = append(codes, code)
		}
	}
	return codes
})

// prepareCurrency returns the pattern, with the sizes of its groups.
func (f *Format) prepareCurrency() string {
	table, s := currencies.Table(f.Locale), f.symbols
	f.decimal = cmp.Or(table.Get(f.Currency+"/decimal"), s.currencyDecimal)
	f.group = cmp.Or(table.Get(f.Currency+"/group"), s.currencyGroup)
	switch f.CurrencyDisplay {
	case "name":
		f.name = currencyName
		return s.decimalPattern
	case "narrowSymbol":
		f.currencySymbol = table.Get(f.Currency + "/narrow")
		fallthrough
	case "symbol":
		f.currencySymbol = cmp.Or(f.currencySymbol, table.Get(f.Currency+"/symbol"))
	}
	f.currencySymbol = cmp.Or(f.currencySymbol, f.Currency)
	return cmp.Or(table.Get(f.Currency+"/pattern"), s.get(f.CurrencySign))
}

func currencyName(f *Format, form string) wrapper {
	name := PluralForm(currencies.Table(f.Locale), f.Currency+"/", form)
	if name == "" {
		name = cmp.Or(CurrencyName(f.Locale, f.Currency), f.Currency)
	}
	return wrap(kindCurrency, strings.Replace(PluralForm(f.symbols.table, "named/", form), "{1}", name, 1))
}
