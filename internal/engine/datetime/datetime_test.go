package datetime

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/engine/tz"
	"github.com/djs-go/djs/internal/test/nodetest"
)

func location(t *testing.T, name string) tz.Zone {
	loc, ok := tz.Lookup(name)
	require.True(t, ok)
	return loc
}

func iso(t float64) string { return string(Append(nil, t, ISOString, tz.UTC)) }

func parse(text string, loc tz.Zone) string {
	return iso(Parse(utf16.Encode([]rune(text)), loc))
}

func randomTime(r *rand.Rand) float64 {
	limit := int64(MaxTime) >> r.IntN(16)
	return float64(r.Int64N(2*limit) - limit)
}

func TestCalendarAgreesWithPackageTime(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		ms := randomTime(r)
		want, f := time.UnixMilli(int64(ms)).UTC(), Split(ms)
		require.Equal(t, Fields{
			want.Year(), int(want.Month()) - 1, want.Day(), int(want.Weekday()),
			want.Hour(), want.Minute(), want.Second(), want.Nanosecond() / 1e6,
		}, f)
		carry := r.IntN(9) - 4
		day := MakeDay(float64(f.Year+carry), float64(f.Month-12*carry), float64(f.Day))
		require.Equal(t, ms, MakeDate(day, MakeTime(float64(f.Hour), float64(f.Minute), float64(f.Second), float64(f.Millisecond))))
		require.Equal(t, ms, Parse([]byte(iso(ms)), tz.UTC))
	}
}

func TestRange(t *testing.T) {
	assert.Equal(t, "+275760-09-13T00:00:00.000Z", iso(TimeClip(MaxTime)))
	assert.Equal(t, "-271821-04-20T00:00:00.000Z", iso(TimeClip(-MaxTime)))
	assert.False(t, math.Signbit(TimeClip(-0.5)))
	assert.Equal(t, 1900.0, MakeFullYear(-0.5))
	assert.Equal(t, 100.0, MakeFullYear(100))
	for i, invalid := range []float64{
		TimeClip(MaxTime + 1), MakeDay(1e300, 0, 1), MakeDay(0, math.Inf(1), 1), MakeDay(0, 0, math.NaN()),
		MakeTime(math.Inf(1), 0, 0, 0), MakeDate(1e305, 0), UTC(1e300, tz.UTC), UTC(math.NaN(), tz.UTC),
	} {
		assert.True(t, math.IsNaN(invalid), i)
	}
}

func TestGapsAndOverlapsUseTheEarlierOffset(t *testing.T) {
	for _, c := range [][3]string{
		{"America/New_York", "2017-03-12T02:30", "2017-03-12T07:30:00.000Z"},
		{"America/New_York", "2017-03-12T03:00", "2017-03-12T07:00:00.000Z"},
		{"America/New_York", "2017-11-05T01:30", "2017-11-05T05:30:00.000Z"},
		{"America/New_York", "2017-11-05T02:00", "2017-11-05T07:00:00.000Z"},
		{"Europe/Berlin", "2021-03-28T02:30", "2021-03-28T01:30:00.000Z"},
		{"Europe/Berlin", "2021-10-31T02:30", "2021-10-31T00:30:00.000Z"},
		{"Pacific/Apia", "2011-12-30T12:00", "2011-12-30T22:00:00.000Z"},
	} {
		assert.Equal(t, c[2], parse(c[1], location(t, c[0])), c)
	}
}

func TestFormats(t *testing.T) {
	for format, want := range map[Format]string{
		String:    "Tue Nov 14 2023 17:13:20 GMT-0500 (Eastern Standard Time)",
		UTCString: "Tue, 14 Nov 2023 22:13:20 GMT",
	} {
		assert.Equal(t, want, string(Append(nil, 17e11, format, location(t, "America/New_York"))))
	}
	assert.Equal(t, "23:43:20 GMT+0130 (GMT+01:30)", string(Append(nil, 17e11, TimeString, tz.Fixed(90))))
	for z := range zoneNames {
		assert.LessOrEqual(t, len(Append(nil, -MaxTime, String, tz.Of(time.FixedZone(z.abbreviation, z.offset*60)))), MaxLen)
	}
}

func TestFormatsMatchNode(t *testing.T) {
	for _, name := range []string{"UTC", "America/Los_Angeles", "Europe/Paris", "Asia/Kolkata", "Australia/Adelaide"} {
		loc, r := location(t, name), rand.New(rand.NewPCG(3, 4))
		times := make([]float64, 200)
		for i := range times {
			if times[i] = randomTime(r); name != "UTC" {
				times[i] = float64(r.Int64N(17e11)) // zone rules are firm only for the recent past
			}
		}
		want := nodetest.Map[[]string](t, `(t, _, __, d = new Date(t)) => [
			d.toString(), d.toDateString(), d.toTimeString(), d.toUTCString(), d.toISOString()]`, times, "TZ="+name)
		for i, ms := range times {
			for format, text := range want[i] {
				require.Equal(t, text, string(Append(nil, ms, Format(format), loc)), name)
			}
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"2022-05":                         "2022-05-01T00:00:00.000Z",
		"2022-05-06T24:00":                "2022-05-06T23:00:00.000Z",
		"2022-05-06 07:08:09.123456+02":   "2022-05-06T05:08:09.123Z",
		"Aug 5, 2015 4:20 PM":             "2015-08-05T15:20:00.000Z",
		"12/25/95":                        "1995-12-24T23:00:00.000Z",
		"Tue, 14 Nov 2023 22:13:20 PST":   "2023-11-15T06:13:20.000Z",
		"":                                "Invalid Date",
		"soon":                            "Invalid Date",
		"1712345678":                      "Invalid Date",
		"2022-13-01":                      "Invalid Date",
		"-000000-03-31T00:45Z":            "Invalid Date",
		"+275760-09-13T00:00:00.001Z":     "Invalid Date",
		strings.Repeat("(", 1e5) + "2022": "Invalid Date",
	} {
		assert.Equal(t, want, parse(text, tz.Fixed(60)), "%.40s", text)
	}
}

func TestParseMatchesNode(t *testing.T) {
	choices := [][]string{
		{"", "", "", " ", "Tue, ", "Monday ", "mié ", "on the "},
		{
			"2021-03-14", "2021-11-07", "2021-02-31", "2021-3-4", "2021-03", "2021", "0012-01-02", "+012021-03-14", "-000001-01-01",
			"2021/03/14", "3/14/2021", "03/04/21", "3/4/75", "14/3/2021", "3-14-2021", "3.14.2021", "2021.03.14", "3/14", "20210314",
			"March 14, 2021", "Mar. 4 2021", "14 mar 2021", "14-Mar-21", "2021 Sept 3", "March 2021", "March 14", "March 14th, 2021",
			"2021-00-10", "2021-03-32", "May", "7",
		},
		{
			"", "", "T02:30", "T01:30:15", "T23:59:59.9999", "T24:00", "T24:01", "T10", "T1:30", "t10:00:00.", " 2:30", " 01:30:15.25",
			", 12:05 AM", " 12:05:09 pm", " 4:20PM", " 13:00 PM", " 4 PM", " 25:00", " 10:60", " 10:00:60", " at 10:00", ":10:20:30", " 10:",
		},
		{
			"", "", "", "Z", "z", " Z", "+02:00", "-0330", "+02", " +2", " -08:00", " GMT", " UTC+5:30", " GMT-0500 (Eastern (US) Time)",
			" EST", " pdt", " CET", "+24:00", " +12345", " ", " (note", ")", " 1999",
		},
	}
	r := rand.New(rand.NewPCG(5, 6))
	texts := make([]string, 30000)
	for i := range texts {
		for _, options := range choices {
			texts[i] += options[r.IntN(len(options))]
		}
	}
	loc := location(t, "America/New_York")
	for i, want := range nodetest.Map[string](t, `s => new Date(s).toJSON() ?? "Invalid Date"`, texts, "TZ="+loc.Name()) {
		require.Equal(t, want, parse(texts[i], loc), "%q", texts[i])
	}
}
