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
		{`new Date(0).toLocaleString("en-US", {dateStyle: "full", timeStyle: "short"})`, "Thursday, January 1, 1970 at 12:00 AM"},
		{`new Date(0).toLocaleTimeString("en-US", {hour12: false})`, "00:00:00"},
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
