package datetimeformat_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
	_ "github.com/djs-go/djs/locales"
)

// t is 4 March 2025 at 17:05:09.123 UTC.
const prelude = `const t = 1741107909123, f = (locale, options) => new Intl.DateTimeFormat(locale, options);`

func TestOptions(t *testing.T) {
	jstest.Cases{
		{prelude + `[f().format(t), f("de", {dateStyle: "long", timeStyle: "short", timeZone: "europe/berlin"}).format(new Date(t)), f().format()].join("|")`,
			"3/4/2025|4. März 2025 um 18:05|1/1/1970"},
		{prelude + `JSON.stringify(f("de-u-hc-h12-nu-arab-ca-roc", {calendar: "Islamic", hour: "numeric", minute: "numeric", fractionalSecondDigits: 2, timeZone: "asia/calcutta"}).resolvedOptions())`,
			`{"locale":"de-u-hc-h12-nu-arab","calendar":"islamic-tbla","numberingSystem":"arab","timeZone":"Asia/Calcutta","hourCycle":"h12","hour12":true,` +
				`"hour":"numeric","minute":"2-digit","second":"2-digit","fractionalSecondDigits":2}`},
		{prelude + `JSON.stringify(f("th-u-hc-h12", {timeStyle: "short", hour12: false, timeZone: "-0330"}).resolvedOptions())`,
			`{"locale":"th","calendar":"buddhist","numberingSystem":"latn","timeZone":"-03:30","hourCycle":"h23","hour12":false,"timeStyle":"short"}`},
		{prelude + `Object.values(f("en", {weekday: "narrow", era: "long", year: "2-digit", month: "short", day: "numeric", timeZoneName: "longGeneric"}).resolvedOptions()).slice(4)`,
			"narrow,long,2-digit,short,numeric,longGeneric"},
		{prelude + `f("en", {hour: "numeric"}).formatToParts(t).map(p => p.type + "=" + p.value)`, "hour=5,literal= ,dayPeriod=PM"},
		{prelude + `f("en", {month: "short", day: "numeric"}).formatRangeToParts(t, t + 864e5).map(p => p.source + "=" + p.value.trim())`,
			"shared=Mar,shared=,startRange=4,shared=–,endRange=5"},
		{prelude + `const {format} = f("fr"), old = Intl.DateTimeFormat.call(Object.create(Intl.DateTimeFormat.prototype), "ja"); [[t].map(format), old.format(t)]`,
			"04/03/2025,2025/3/4"},
		{`new Intl.DateTimeFormat("en", {timeZone: "Mars/Olympus"})`, `throws RangeError: the option timeZone must be a time zone, such as "Europe/Paris" or "+05:30", not "Mars/Olympus"`},
		{`new Intl.DateTimeFormat("en", {dateStyle: "full", hour: "numeric"})`, "throws TypeError: dateStyle and timeStyle cannot be combined…"},
		{`new Intl.DateTimeFormat().format(8.64e15 + 1)`, "throws RangeError: Invalid time value"},
		{`new Intl.DateTimeFormat().formatRange(0)`, "throws TypeError: a range needs both a start and an end"},
	}.Run(t)
}

func TestDateMethods(t *testing.T) {
	jstest.Cases{
		{`const d = new Date(0); [d.toLocaleString(), d.toLocaleDateString("en-GB"), d.toLocaleTimeString("en", {hour12: false})].join("|")`,
			"1/1/1970, 12:00:00 AM|01/01/1970|00:00:00"},
		{`const d = new Date(0); [d.toLocaleDateString("en", {hour: "numeric"}), d.toLocaleTimeString("en", {weekday: "short"}), d.toLocaleString("en", {month: "long"})].join("|")`,
			"1/1/1970, 12 AM|Thu 12:00:00 AM|January"},
		{`const d = new Date(0); ["de", "de", undefined, "fr", ["de"], "fr"].map(l => d.toLocaleDateString(l)).concat(d.toLocaleDateString("fr", {month: "long"}), d.toLocaleTimeString("fr")).join("|")`,
			"1.1.1970|1.1.1970|1/1/1970|01/01/1970|1.1.1970|01/01/1970|janvier|00:00:00"},
		{`new Date(0).toLocaleDateString("en", {timeStyle: "short"})`, "throws TypeError: the option timeStyle does not apply…"},
		{`new Date(0).toLocaleTimeString("en", {dateStyle: "short"})`, "throws TypeError: the option dateStyle does not apply…"},
	}.Run(t)
}

func TestTemporalValues(t *testing.T) {
	const zoned = `const z = Temporal.ZonedDateTime.from("2025-03-04T17:05:09[Asia/Tokyo]");`
	jstest.Cases{
		{zoned + `[z, z.toInstant(), z.toPlainDateTime(), z.toPlainDate(), z.toPlainTime()].map(v => v.toLocaleString()).join("|")`,
			"3/4/2025, 5:05:09 PM GMT+9|3/4/2025, 8:05:09 AM|3/4/2025, 5:05:09 PM|3/4/2025|5:05:09 PM"},
		{zoned + `const d = z.toPlainDate().withCalendar("gregory"), f = new Intl.DateTimeFormat("en", {dateStyle: "long", timeStyle: "long", timeZone: "Pacific/Apia"});
			[d, d.toPlainYearMonth(), d.toPlainMonthDay(), z.toPlainTime()].map(f.format).concat(f.formatRange(d, d.add({days: 2})).replace(/\s/g, "")).join("|")`,
			"March 4, 2025|March 2025|March 4|5:05:09 PM|March4–6,2025"},
		{zoned + `z.toLocaleString("en", {timeZone: "UTC"})`, "throws TypeError: a Temporal.ZonedDateTime has its own time zone…"},
		{zoned + `new Intl.DateTimeFormat().format(z)`, "throws TypeError: a Temporal.ZonedDateTime has its own time zone…"},
		{`new Temporal.PlainTime().toLocaleString("en", {year: "numeric"})`, "throws TypeError: a Temporal.PlainTime has none of the fields…"},
		{`new Temporal.PlainYearMonth(2025, 3).toLocaleString()`, "throws RangeError: a Temporal.PlainYearMonth in the calendar iso8601 cannot be shown in the calendar gregory…"},
		{`new Intl.DateTimeFormat().formatRange(0, new Temporal.Instant(0n))`, "throws TypeError: the start and the end of a range must be of one type"},
	}.Run(t)
}

func TestHostZoneWithoutAName(t *testing.T) {
	vm := jstest.New(t, interp.Config{Location: time.FixedZone("", 9*3600+1800)})
	assert.Equal(t, "9:30:00 AM GMT+09:30", jstest.Eval(vm, `new Date(0).toLocaleTimeString("en", {timeStyle: "full"})`))
	assert.False(t, vm.Installed(service.Family), "a Date's methods need no Intl")
	assert.Equal(t, "+09:30", jstest.Eval(vm, `Intl.DateTimeFormat().resolvedOptions().timeZone`))
}
