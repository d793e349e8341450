package locales_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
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
