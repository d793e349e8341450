package locale_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/internal/test/nodetest"
	"github.com/djs-go/djs/interp"
)

func TestLocale(t *testing.T) {
	jstest.Cases{
		{`[undefined, "en", "EN-us", "default", [], ["en-US", "de"]].map(l => 1234.5678.toLocaleString(l)).join(" ")`, strings.Repeat("1,234.568 ", 5) + "1,234.568"},
		{`(-1234.5).toLocaleString("en-US", {style: "currency", currency: "EUR"})`, "-€1,234.50"},
		{`[[1, 2], Int8Array.of(3)].toLocaleString("en-US", {minimumFractionDigits: 1})`, "1.0,2.0,3.0"},
		{`0.256.toLocaleString("en-US", {style: "percent", maximumFractionDigits: 1})`, "25.6%"},
		{`new Date(0).toLocaleString("en-US", {dateStyle: "full", timeStyle: "short"})`, "Thursday, January 1, 1970 at 12:00 AM"},
		{`new Date(0).toLocaleTimeString("en-US", {hour12: false})`, "00:00:00"},
		{`1..toLocaleString("de-DE")`, `throws RangeError: the locale "de-DE" is not supported; only "en-US" is`},
		{`1..toLocaleString(["en-GB"])`, `throws RangeError: the locale "en-GB" is not supported…`},
		{`1..toLocaleString("en", {notation: "compact"})`, `throws RangeError: the option notation: "compact" is not supported; use "standard"`},
		{`1..toLocaleString("en", {style: "currency", currency: "JPY"})`, `throws RangeError: the currency "JPY" is not supported…`},
		{`1..toLocaleString("en", {minimumFractionDigits: 3, maximumFractionDigits: 2})`, "throws RangeError: the option maximumFractionDigits must be between 3 and 100"},
		{`new Date(0).toLocaleString("en", {timeZone: "Asia/Tokyo"})`, `throws RangeError: the time zone "Asia/Tokyo" is not supported; use "UTC"`},
		{`new Date(0).toLocaleString("en", {era: "long"})`, "throws RangeError: the option era is not supported"},
	}.Run(t)
}

// sampleOptions gives each option, written as name=a|b, with the chance one in oneIn.
func sampleOptions(random *rand.Rand, oneIn int, options string) string {
	var given []string
	for option := range strings.FieldsSeq(options) {
		name, values, _ := strings.Cut(option, "=")
		if choices := strings.Split(values, "|"); random.IntN(oneIn) == 0 {
			given = append(given, name+":"+choices[random.IntN(len(choices))])
		}
	}
	return "{" + strings.Join(given, ",") + "}"
}

// agreeWithNode allows a refusal, but no other answer than node's.
func agreeWithNode(t *testing.T, sources []string) {
	const attempt = `source => { try { return (0, eval)(source).replaceAll("\u202f", " ") } catch (e) { return "throws " + e.name } }`
	vm, answered := jstest.New(t, interp.Config{}), 0
	for i, want := range nodetest.Map[string](t, attempt, sources, "TZ=UTC") {
		got := jstest.Eval(vm, sources[i])
		if strings.HasPrefix(got, "throws RangeError") && strings.Contains(got, "is not supported") {
			continue
		}
		if strings.HasPrefix(got, "throws") {
			got, _, _ = strings.Cut(got, ":")
		} else {
			answered++
		}
		assert.Equal(t, want, got, sources[i])
	}
	assert.Greater(t, answered, len(sources)/4)
}

func TestNumbersAgreeWithNode(t *testing.T) {
	const options = `style="percent"|"decimal"|"currency",currency:"USD"|"currency",currency:"gbp" minimumIntegerDigits=1|5
		minimumFractionDigits=0|1|4 maximumFractionDigits=0|2|20 minimumSignificantDigits=1|3 maximumSignificantDigits=2|5
		useGrouping=false|true|"min2" signDisplay="always"|"never"|"exceptZero"|"negative"`
	values := strings.Fields("0 -0 0.5 1.005 -0.0004 0.0005 0.00005 999.9995 1234 -12345.678 1e21 1.5e-7 99.5 NaN -Infinity 1.7e308 0n -120n 12345678901234567890123n")
	random := rand.New(rand.NewPCG(1, 2))
	sources := make([]string, 4000)
	for i := range sources {
		sources[i] = fmt.Sprintf(`(%s).toLocaleString("en-US", %s)`, values[i%len(values)], sampleOptions(random, 3, options))
	}
	agreeWithNode(t, sources)
}

func TestDatesAgreeWithNode(t *testing.T) {
	const fields = `weekday="long"|"short"|"narrow" year="numeric"|"2-digit" month="numeric"|"2-digit"|"long"|"short"|"narrow"
		day="numeric"|"2-digit" hour="numeric"|"2-digit" minute="numeric"|"2-digit" second="numeric"|"2-digit" `
	const clocks = `hourCycle="h11"|"h12"|"h23"|"h24" hour12=true timeZone="UTC" `
	const styles = `dateStyle="full"|"long"|"medium"|"short" timeStyle="full"|"long"|"medium"|"short" `
	kinds := []string{fields, fields + clocks, fields + `timeZoneName="short"|"long" fractionalSecondDigits=1|3`, styles + clocks}
	times := strings.Fields("0 1700000000123 1709615109007 1720094400000 -50000000000000")
	methods := []string{"", "Date", "Time"}
	random := rand.New(rand.NewPCG(3, 4))
	sources := make([]string, 6000)
	for i := range sources {
		sources[i] = fmt.Sprintf(`new Date(%s).toLocale%sString("en-US", %s)`, times[i%len(times)], methods[i%len(methods)], sampleOptions(random, 2, kinds[i%len(kinds)]))
	}
	agreeWithNode(t, sources)
}
