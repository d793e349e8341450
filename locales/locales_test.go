package locales_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
	_ "github.com/djs-go/djs/locales"
)

func TestOtherLanguages(t *testing.T) {
	jstest.Cases{
		{`["de-AT", "de-XX", "zh-TW", "sr-ME", "tlh"].map(l => new Intl.NumberFormat(l).resolvedOptions().locale).join()`, "de-AT,de,zh-TW,sr-ME,en-US"},
		{`[1234.5.toLocaleString("de"), 1234.5.toLocaleString("ar-EG"), 1234.5.toLocaleString("es"), 123456..toLocaleString("zh-TW", {notation: "compact"})].join(" ")`,
			"1.234,5 ١٬٢٣٤٫٥ 1234,5 12萬"},
		{`[[1, 2, 5, 1.5].map(n => new Intl.PluralRules("pl").select(n)), new Intl.PluralRules("gv").select(20)].join()`, "one,few,many,other,few"},
		{`[["a", "Iris"], ["a", "hielo"]].map(l => new Intl.ListFormat("es").format(l)).join()`, "a e Iris,a y hielo"},
		{`new Intl.DisplayNames("fr", {type: "region"}).of("DE") + new Intl.RelativeTimeFormat("ja").format(-3, "day")`, "Allemagne3 日前"},
	}.Run(t)
}

// Sandboxes run side by side here, so that the race detector sees the tables being unpacked.
func TestEveryLocaleHasItsData(t *testing.T) {
	var all []string
	for locale := range (&cldr.Section{Name: "locales"}).Table(cldr.Root).Under("") {
		all = append(all, locale)
	}
	assert.Greater(t, len(all), 500)
	for name, text := range map[string]string{
		"currency": `(-3e6).toLocaleString(l, {style: "currency", currency: "EUR", notation: "compact"})`,
		"unit":     `new Intl.NumberFormat(l, {style: "unit", unit: "gram-per-acre", unitDisplay: "long"}).formatRange(3, 7)`,
		"duration": `new Intl.DurationFormat(l, {style: "digital"}).format({years: 3, days: 7, hours: 1})`,
		"relative": `new Intl.RelativeTimeFormat(l).format(7, "day")`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wrong := `"` + strings.Join(all, " ") + `".split(" ").filter(l => !/^(?=.*\p{Nd})[^\0-\x1f{}]{3,}$/u.test(` + text + `)).join()`
			assert.Empty(t, jstest.Eval(jstest.New(t, interp.Config{}), wrong))
		})
	}
}
