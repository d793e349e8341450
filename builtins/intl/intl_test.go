package intl_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// These tests do not import package locales, so they have English alone.

func TestOnlyEnglishIsBuiltIn(t *testing.T) {
	jstest.Cases{
		{`[Intl.NumberFormat, Intl.PluralRules].map(k => k.supportedLocalesOf(["de", "gv", "en-in", "EN-xx"])).join(" ")`, "en-IN,en-XX en-IN,en-XX"},
		{`[undefined, "default", [], "de", ["de", "en-IN"]].map(l => 123456.789.toLocaleString(l)).join(" ")`,
			"123,456.789 123,456.789 123,456.789 123,456.789 1,23,456.789"},
		{`new Intl.NumberFormat(["de-u-nu-arab", "en-u-nu-thai-ca-roc"]).resolvedOptions().locale`, "en-u-nu-thai"},
	}.Run(t)
}

func TestNumbers(t *testing.T) {
	jstest.Cases{
		{`const f = (x, o) => new Intl.NumberFormat("en", o).format(x);
		[f(1.005, {maximumFractionDigits: 2}), f(-5, {style: "currency", currency: "chf", currencySign: "accounting"}),
		 f(999999, {notation: "compact"}), f(0.256, {style: "percent"}), f(0.00123, {notation: "engineering"}),
		 f(3, {style: "unit", unit: "byte-per-week", unitDisplay: "long"}), f(NaN, {signDisplay: "always"}),
		 f(1.125, {roundingIncrement: 25, minimumFractionDigits: 2, maximumFractionDigits: 2, roundingMode: "halfEven"}),
		 f("12345678901234567890.0125"), f(" 0x1F "), f("1e400"), f(-(10n ** 21n))].join(" | ")`,
			"1.01 | (CHF\u00a05.00) | 1M | 26% | 1.23E-3 | 3 bytes per week | +NaN | 1.00 | 12,345,678,901,234,567,890.013 | 31 | ∞ | -1,000,000,000,000,000,000,000"},
		{`const f = new Intl.NumberFormat("en", {style: "currency", currency: "USD", maximumFractionDigits: 0});
		[f.formatRange(3, 5), f.formatRange(2.9, 3.1), f.formatRangeToParts(1, 2).map(p => p.source + ":" + p.type)].join(" | ")`,
			"$3 – $5 | ~$3 | startRange:currency,startRange:integer,shared:literal,endRange:currency,endRange:integer"},
		{`[[1, 2n], Int8Array.of(3), {toLocaleString: (l, o) => l}].toLocaleString("en", {minimumFractionDigits: 1})`, "1.0,2.0,3.0,en"},
		{`1..toLocaleString("en", {minimumFractionDigits: 3, maximumFractionDigits: 2})`, "throws RangeError: the option maximumFractionDigits must be between 3 and 100"},
		{`1..toLocaleString("en", {style: "money"})`, `throws RangeError: the option style must be "decimal" or "percent" or "currency" or "unit", not "money"`},
	}.Run(t)
}

func TestPhrases(t *testing.T) {
	jstest.Cases{
		{`const p = new Intl.PluralRules("en", {type: "ordinal"});
		[[1, 22, 13, 103, 10n ** 30n + 2n].map(n => p.select(n)), new Intl.PluralRules("en", {minimumFractionDigits: 1}).select(1)].join()`,
			"one,two,other,few,two,other"},
		{`const f = new Intl.ListFormat("en-GB", {type: "disjunction"});
		[f.format(), f.format("a"), f.format(["{1}", "\ud800".toWellFormed(), "c"]), f.formatToParts(["", "b"]).map(p => p.type)].join("|")`,
			"|a|{1}, \ufffd or c|element,literal,element"},
		{`const f = new Intl.RelativeTimeFormat("en", {numeric: "auto"});
		[f.format(-1, "day"), f.format(1500, "weeks"), f.formatToParts(-2, "hour").map(p => p.unit)].join("|")`, "yesterday|in 1,500 weeks|hour,"},
		{`const of = (type, code, o) => new Intl.DisplayNames("en", {type, ...o}).of(code);
		[of("language", "en-gb"), of("language", "zh-Hant-MM"), of("region", "us", {style: "short"}), of("currency", "abc"), of("script", "Abcd", {fallback: "none"})].join("|")`,
			"British English|Traditional Chinese (Myanmar [Burma])|US|ABC|"},
		{`const f = (o, d) => new Intl.DurationFormat("en", o).format(d);
		[f({style: "long"}, "P1Y2DT3H"), f({style: "digital"}, {days: -1, seconds: -5, nanoseconds: -1}), f({}, {days: 0})].join("|")`,
			"1 year, 2 days, 3 hours|-1 day, 0:00:05.000000001|"},
	}.Run(t)
}

func TestLocales(t *testing.T) {
	jstest.Cases{
		{`Intl.getCanonicalLocales(["IW-su", "he-RU", "sh-u-kn-true-ca-islamicc"]).join()`, "he-RU,sr-Latn-u-ca-islamic-civil-kn"},
		{`const l = new Intl.Locale("fa", {firstDayOfWeek: 0, numeric: true});
		JSON.stringify([l.maximize() + "", l.getWeekInfo(), l.getTextInfo(), l.getCalendars()[0], new Intl.Locale("de-CH").getTimeZones()])`,
			`["fa-Arab-IR-u-fw-sun-kn",{"firstDay":7,"weekend":[5]},{"direction":"rtl"},"persian",["Europe/Zurich"]]`},
		{`new Intl.NumberFormat("en_US")`, `throws RangeError: "en_US" is not a language tag, such as "en-US"`},
		{`new Intl.Locale("en-x" + "-abcdefg".repeat(200))`, "throws RangeError: a language tag can have at most 1000 characters"},
	}.Run(t)
}

func TestToLocaleStringInstallsNothing(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	assert.Equal(t, "€1.00", jstest.Eval(vm, `[1].toLocaleString("en", {style: "currency", currency: "EUR"})`))
	assert.False(t, vm.Installed(service.Family))
}

func TestLimitsEndTheRun(t *testing.T) {
	for _, source := range []string{
		`Intl.getCanonicalLocales({length: 2 ** 53})`,
		`new Intl.ListFormat().format(function* () { for (;;) yield "a" }())`,
		`Intl.getCanonicalLocales(new Proxy({}, {has: () => true, get: (_, k) => k == "length" ? 1e9 : "en-x-" + k}))`,
	} {
		assert.Equal(t, "ends out of fuel", jstest.EvalWith(jstest.New(t, interp.Config{}), source, 200_000, nil), source)
	}
}
