package date_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestDate(t *testing.T) {
	jstest.Cases{
		{`[Date.now(), Date(), +new Date]`, "0,Thu Jan 01 1970 00:00:00 GMT+0000 (Coordinated Universal Time),0"},
		{`new Date(99, 12, 32, 25).toJSON()`, "2000-02-02T01:00:00.000Z"},
		{`[Date.UTC(2017), Date.UTC(), Date.parse("Oct 3, 1999 4:20 PM"), +new Date(new Date(5)), +new Date(8.64e15 + 1)]`, "1483228800000,NaN,938967600000,5,NaN"},
		{`const d = new Date(1700000000123); [d.getFullYear(), d.getYear(), d.getMonth(), d.getDate(), d.getDay(), d.getHours(), d.getMinutes(), d.getSeconds(), d.getMilliseconds()]`, "2023,123,10,14,2,22,13,20,123"},
		{`const d = new Date(0); d.setMonth(13, 0); d.setHours(1, 2, 3, 4, 5); d.setYear(99); d.toISOString()`, "1999-01-31T01:02:03.004Z"},
		{`const d = new Date(NaN); [d.getDay(), d.setHours(1), d.toJSON(), d, d.toLocaleString(), d.setFullYear(1971)]`, "NaN,NaN,,Fri Jan 01 1971 00:00:00 GMT+0000 (Coordinated Universal Time),Invalid Date,31536000000"},
		{`const d = new Date(0); d.setSeconds({valueOf() { d.setTime(1e9); return 1 }})`, "1000"},
		{`class D extends Date {}; [new D(7) - 0, new D instanceof D, typeof (new Date + 1)]`, "7,true,string"},
		{`new Date(NaN).toISOString()`, "throws RangeError: Invalid time value"},
		{`Date.prototype.getTime()`, "throws TypeError: …"},
	}.Run(t)
}

func TestHostClockAndZone(t *testing.T) {
	zone, err := time.LoadLocation("America/New_York")
	require.NoError(t, err)
	vm := jstest.New(t, interp.Config{Location: zone, Host: interp.Host{Now: func() time.Time { return time.UnixMilli(1700000000000) }}})
	for source, want := range map[string]string{
		`new Date`: "Tue Nov 14 2023 17:13:20 GMT-0500 (Eastern Standard Time)",
		`[new Date().getHours(), new Date().getUTCHours(), new Date().getTimezoneOffset()]`: "17,22,300",
		`new Date(2023, 2, 12, 2, 30).toISOString()`:                                        "2023-03-12T07:30:00.000Z",
		`new Date().toLocaleString()`:                                                       "11/14/2023, 5:13:20 PM",
		`new Date().toLocaleTimeString("en", {timeZone: "UTC"})`:                            "10:13:20 PM",
	} {
		assert.Equal(t, want, jstest.Eval(vm, source), source)
	}
}
