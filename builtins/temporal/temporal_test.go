package temporal_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/builtins/internal/temporalvalue"
	"github.com/djs-go/djs/internal/engine/tz"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// test262 has the details. These cases guard each path where it is not at hand.
func TestClasses(t *testing.T) {
	jstest.Cases{
		{`const z = Temporal.ZonedDateTime.from("2024-03-09T02:30[america/new_york]"), next = z.add({days: 1});
			[next, next.hoursInDay, z.until(next), z.until(next, {largestUnit: "day"}), next.round("day"),
			z.getTimeZoneTransition("next").toInstant(), z.with({month: 11, day: 3, hour: 1}, {offset: "ignore", disambiguation: "earlier"}).offset].join()`,
			"2024-03-10T03:30:00-04:00[America/New_York],23,PT24H,P1D,2024-03-10T00:00:00-05:00[America/New_York],2024-03-10T07:00:00Z,-04:00"},
		{`const d = new Temporal.PlainDate(2021, 1, 31);
			[d.add("P1M"), d.since("2019-12-31", {largestUnit: "year"}), d.dayOfWeek, d.with({day: 1}).weekOfYear, d.with({day: 1}).yearOfWeek,
			d.toPlainYearMonth().subtract({months: 1}), d.toPlainMonthDay().toPlainDate({year: 1e5}), d.toPlainDateTime("23:59:59.5").round("second"),
			Temporal.PlainTime.from({hour: 25}).add({minutes: 61}).toString({smallestUnit: "minute"})].join()`,
			"2021-02-28,P1Y1M,7,53,2020,2020-12,+100000-01-31,2021-02-01T00:00:00,00:01"},
		{`const d = Temporal.PlainDate.from({calendar: "hebrew", year: 5784, monthCode: "M05L", day: 30}), j = d.withCalendar("japanese");
			[d, d.month, d.monthsInYear, d.add({years: 1}).monthCode, j.era, j.eraYear].join()`,
			"2024-03-10[u-ca=hebrew],6,13,M06,reiwa,6"},
		{`const d = Temporal.Duration.from({days: 45, hours: 12});
			[d.round({largestUnit: "month", relativeTo: "2023-02-01"}), d.total("hours"), d.negated().add("PT0.5S"), Temporal.Duration.compare(d, "PT1092H"),
			Temporal.Duration.from({nanoseconds: 2 ** 80}), JSON.stringify(d)].join()`,
			`P1M17DT12H,1092,-P45DT11H59M59.5S,0,PT1208925819614629.174706176S,"P45DT12H"`},
		{`const i = new Date(-1).toTemporalInstant();
			[i, i.epochNanoseconds, i.round({smallestUnit: "second", roundingMode: "trunc"}), i.toString({timeZone: "Asia/Kathmandu"}), i instanceof Temporal.Instant].join()`,
			"1969-12-31T23:59:59.999Z,-1000000,1969-12-31T23:59:59Z,1970-01-01T05:29:59.999+05:30,true"},
		{`class Day extends Temporal.PlainDate {}
			const outer = new Day(2020, 1, 1), inner = {get days() { return new Day(1, 2, 3).add({days: 4}).day }};
			[outer instanceof Day, outer.add(inner) instanceof Day, outer.add(inner)].join()`, "true,false,2020-01-08"},
	}.Run(t)
}

func TestRefusalsNameTheCause(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	for source, want := range map[string]string{
		`Temporal.PlainDate.from("1/2/2020")`:                           `RangeError: "1/2/2020" is not a valid PlainDate, such as 2020-01-31`,
		`Temporal.PlainDate.from(new Date(0).toISOString())`:            "is an exact time, not a PlainDate",
		`Temporal.PlainDate.from({year: 2020, day: 1})`:                 "TypeError: a PlainDate needs a month or a monthCode",
		`Temporal.PlainDate.from("2020-01-01" + "[a=b]".repeat(1e6))`:   "RangeError: Temporal reads no string of more than 1000 characters",
		`new Temporal.PlainDate(2021, 2, 29)`:                           "RangeError: the day must be from 1 to 28",
		`Temporal.Now.instant().add({day: 1})`:                          "TypeError: the object has none of a duration's fields, which are plural",
		`Temporal.Now.instant() < 1`:                                    "TypeError: a Temporal.Instant has no primitive value",
		`Temporal.Now.plainDateISO("Mars/Olympus")`:                     `RangeError: there is no time zone "Mars/Olympus"`,
		`Temporal.Duration.from("P1M").total("days")`:                   "relativeTo",
		`new Temporal.Instant(1n << 100000n)`:                           "RangeError: the result is outside the range of dates",
		`Temporal.PlainDate.prototype.add.call(new Temporal.PlainTime)`: "TypeError: add needs a receiver of type Temporal.PlainDate",
	} {
		assert.Contains(t, jstest.Eval(vm, source), want)
	}
}

func TestNowFollowsTheHost(t *testing.T) {
	berlin, _ := tz.Location("Europe/Berlin")
	rule, _ := tz.Location("CET-1CEST,M3.5.0,M10.5.0/3")
	clock := func() time.Time { return time.Date(2026, 7, 1, 23, 0, 0, 123_456_789, time.UTC) }
	for location, want := range map[*time.Location]string{
		nil:                         "2026-07-01T23:00:00.123456+00:00[UTC],UTC,23",
		berlin:                      "2026-07-02T01:00:00.123456+02:00[Europe/Berlin],Europe/Berlin,1",
		rule:                        "2026-07-02T01:00:00.123456+02:00[+02:00],+02:00,1",
		time.FixedZone("CET", 3600): "2026-07-02T00:00:00.123456+01:00[+01:00],+01:00,0",
	} {
		vm := jstest.New(t, interp.Config{Location: location, Host: interp.Host{Now: clock}})
		assert.Equal(t, want, jstest.Eval(vm, `[Temporal.Now.zonedDateTimeISO(), Temporal.Now.timeZoneId(), new Date().getHours()].join()`))
	}
}

func TestInstalledOnlyWhenUsed(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	require.Equal(t, "true", jstest.Eval(vm, `new Date().toISOString(); "Temporal" in globalThis`))
	assert.False(t, vm.Installed(temporalvalue.Family))
	require.Equal(t, "[object Temporal.Instant]", jstest.Eval(vm, `Object.prototype.toString.call(new Date().toTemporalInstant())`))
	assert.True(t, vm.Installed(temporalvalue.Family))
}
