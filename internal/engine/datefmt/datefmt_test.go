package datefmt

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/internal/engine/parts"
	"github.com/djs-go/djs/internal/engine/tz"
	_ "github.com/djs-go/djs/locales"
)

// printerFor takes a locale, and after it perhaps a calendar.
func printerFor(spec string) *Printer {
	locale, name, _ := strings.Cut(spec, " ")
	c, ok := calendar.Lookup(name)
	if !ok {
		c = UsualCalendar(locale)
	}
	hours, _ := HourCycles(locale)
	p := NewPrinter(locale, c, cldr.DefaultNumberingSystem(locale), hours)
	return &p
}

// momentAt takes a time in UTC, and after it perhaps a zone.
func momentAt(t testing.TB, spec string) Moment {
	text, name, _ := strings.Cut(spec, " ")
	instant, err := time.Parse("2006-01-02T15:04", text)
	require.NoError(t, err)
	zone, _ := tz.Parse(name)
	return Moment{instant.UnixMilli(), zone}
}

func TestSkeletons(t *testing.T) {
	const usual = "2025-03-04T17:05"
	for _, c := range [][4]string{
		{"en", "yMMMMEEEEdHm", usual, "Tuesday, March 4, 2025 at 5:05 PM"},
		{"en", "yyMMdd", usual, "03/04/25"},
		{"en", "yd", usual, "2025 (day: 4)"},
		{"de", "HmsSS", usual, "17:05:00,00"},
		{"ru", "MMMM", usual, "март"},
		{"ru", "MMMMd", usual, "4 марта"},
		{"fr-CA", "Hm", usual, "17 h 05"},
		{"ja", "yMMMd", usual, "2025年3月4日"},
		{"ar-EG", "Hm", usual, "٥:٠٥ م"},
		{"th", "yMMMMd", usual, "4 มีนาคม 2568"},
		{"en", "BH", usual, "5 in the afternoon"},
		{"en", "BH", "2025-03-04T12:30", "12 noon"},
		{"en", "BHm", "2025-03-04T12:30", "12:30 in the afternoon"},
		{"en", "GGGGy", "0000-06-01T00:00", "1 Before Christ"},
		{"en islamic-civil", "y", "0621-01-01T00:00", "2 BH"},
		{"ja japanese", "yMMMd", "2019-05-01T00:00", "令和元年5月1日"},
		{"en hebrew", "MMMMd", "2024-03-11T00:00", "1 Adar II"},
		{"en hebrew", "MMMMd", "2025-03-01T00:00", "1 Adar"},
		{"en chinese", "yMMMMd", "2023-03-22T00:00", "Second Monthbis 1, 2023(gui-mao)"},
		{"en chinese", "GH", usual, "5 PM"},
		{"en iso8601", "yMd", usual, "2025-03-04"},
	} {
		p := printerFor(c[0])
		assert.Equal(t, c[3], p.Text(p.Match(skeletonOf(c[1])), momentAt(t, c[2])), c)
	}
}

func TestStyles(t *testing.T) {
	for _, c := range []struct {
		printer    string
		date, time Style
		want       string
	}{
		{"en-GB", Full, Long, "Friday, 23 February 2024 at 00:05:00 UTC"},
		{"es", Long, NoStyle, "23 de febrero de 2024"},
		{"zh chinese", Long, NoStyle, "2024甲辰年正月十四"},
		{"he hebrew", Long, NoStyle, "י״ד באדר א׳ תשפ״ד"},
	} {
		p := printerFor(c.printer)
		assert.Equal(t, c.want, p.Parts(p.Styled(c.date, c.time), momentAt(t, "2024-02-23T00:05")).String())
	}
	for hours, want := range map[HourCycle]string{H11: "0:05 AM", H12: "12:05 AM", H23: "00:05", H24: "24:05"} {
		p := NewPrinter("en", calendar.Gregory, "latn", hours)
		assert.Equal(t, want, p.Parts(p.Styled(NoStyle, Short), momentAt(t, "2024-02-23T00:05")).String())
	}
}

func TestHebrewNumerals(t *testing.T) {
	for n, want := range map[int]string{1: "א׳", 15: "ט״ו", 16: "ט״ז", 30: "ל׳", 5780: "תש״ף", 5800: "ת״ת", 4761: "ד׳תשס״א"} {
		assert.Equal(t, want, hebrewNumber(n))
	}
}

func TestZoneNames(t *testing.T) {
	for _, c := range [][3]string{
		{"en", "2025-07-01T00:00 America/New_York", "EDT|Eastern Daylight Time|GMT-4|GMT-04:00|ET|Eastern Time"},
		{"en", "2025-07-01T00:00 America/Phoenix", "MST|Mountain Standard Time|GMT-7|GMT-07:00|MST|Mountain Standard Time"},
		{"en", "2025-07-01T00:00 Europe/Dublin", "GMT+1|Irish Standard Time|GMT+1|GMT+01:00|Ireland Time|Ireland Time"},
		{"en", "2010-03-20T00:00 America/Mexico_City", "CST|Central Standard Time|GMT-6|GMT-06:00|CT (Mexico)|Central Time (Mexico)"},
		{"en-IN", "2025-07-01T00:00 Asia/Kolkata", "IST|India Standard Time|GMT+5:30|GMT+05:30|IST|India Standard Time"},
		{"fr", "1900-01-01T00:00 Europe/Paris", "UTC+0:09:21|UTC+00:09:21|UTC+0:09:21|UTC+00:09:21|heure : France|heure : France"},
		{"de", "2025-07-01T00:00 GMT", "UTC|Koordinierte Weltzeit|GMT+0|GMT+00:00|GMT+0|GMT+00:00"},
	} {
		var names []string
		for _, pattern := range []string{"z", "zzzz", "O", "OOOO", "v", "vvvv"} {
			names = append(names, printerFor(c[0]).Parts(Pattern{text: pattern}, momentAt(t, c[1])).String())
		}
		assert.Equal(t, c[2], strings.Join(names, "|"))
	}
}

func TestRanges(t *testing.T) {
	for _, c := range [][3]string{
		{"yMMMd", "2025-03-04T23:00", "Mar 4, 2025"},
		{"yMMMMd", "2025-03-09T00:00", "March [4]–{9}, 2025"},
		{"yMMMd", "2026-01-01T00:00", "[Mar 4, 2025]–{Jan 1, 2026}"},
		{"d", "2025-04-01T00:00", "[3/4]–{4/1}"},
		{"y", "2027-04-01T00:00", "[2025]–{2027}"},
		{"Hm", "2025-03-04T11:00", "[9:05]–{11:00} AM"},
		{"Hm", "2025-03-05T11:00", "[3/4/2025, 9:05 AM]–{3/5/2025, 11:00 AM}"},
		{"MMMdHm", "2025-03-04T13:00", "Mar 4, [9:05 AM]–{1:00 PM}"},
		{"MMMdHms", "2025-03-04T11:00", "Mar 4, [9:05:00 AM]–{11:00:00 AM}"},
	} {
		p, text := printerFor("en"), ""
		for _, part := range p.Range(p.Match(skeletonOf(c[0])), momentAt(t, "2025-03-04T09:05"), momentAt(t, c[1])) {
			text += substitute(map[string]string{parts.Start: "[{0}]", parts.End: "<{0}>", parts.Shared: "{0}"}[part.Source], part.Value)
		}
		assert.Equal(t, c[2], strings.NewReplacer("][", "", "><", "", "<", "{", ">", "}", "\u2009", "").Replace(text))
	}
}

// TestEveryLocaleShowsItsFields takes one locale in sixteen, or all with DJS_ALL_LOCALES set.
func TestEveryLocaleShowsItsFields(t *testing.T) {
	moments := []Moment{momentAt(t, "2023-03-22T12:00 Asia/Seoul"), {Milliseconds: -8.64e15}, {Milliseconds: 8.64e15}}
	count := 0
	for locale := range (&cldr.Section{Name: "locales"}).Table(cldr.Root).Under("") {
		if count++; count%16 != 0 && os.Getenv("DJS_ALL_LOCALES") == "" {
			continue
		}
		for c := range calendar.Count {
			p := printerFor(locale + " " + c.String())
			patterns := []Pattern{p.Match(skeletonOf("GyMMMEdBHmsSvvvv")), p.Match(skeletonOf("yMMMMMEEEEEdHmO"))}
			for style := Full; style <= Short; style++ {
				patterns = append(patterns, p.Styled(style, style))
			}
			for _, pattern := range patterns {
				skeleton := pattern.Skeleton()
				for _, m := range moments {
					fields := 0
					for _, part := range p.Range(pattern, m, m) {
						if part.Type != parts.Literal {
							fields++
						}
					}
					if fields < skeleton.count() || len(p.Range(pattern, moments[0], m)) < fields {
						t.Fatalf("%s, %v: %q gives %q", locale, c, pattern.text, p.Parts(pattern, m))
					}
				}
			}
		}
	}
	assert.Greater(t, count, 300)
}

func (s Skeleton) count() (n int) {
	for _, symbol := range s {
		n += int(min(1, symbol.Width))
	}
	return n
}

func BenchmarkFuel(b *testing.B) {
	from, to := momentAt(b, "2010-03-20T00:00 America/Mexico_City"), momentAt(b, "2010-03-20T01:00 America/Mexico_City")
	for _, c := range [][2]string{{"en", "yMd"}, {"en", "yMdHms"}, {"en", "Hvvvv"}, {"ar-EG hebrew", "GyMMMMEdBHmsSvvvv"}, {"zh chinese", "yMMMdHm"}} {
		p, skeleton := printerFor(c[0]), skeletonOf(c[1])
		pattern := p.Match(skeleton)
		run := func(name string, fuel int64, work func()) {
			b.Run(name+"/"+c[0]+"/"+c[1], func(b *testing.B) {
				for b.Loop() {
					work()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(fuel), "ns/fuel")
			})
		}
		run("match", FuelPerMatch, func() { p.Match(skeleton) })
		run("text", p.TextFuel(pattern), func() { p.Text(pattern, from) })
		run("parts", p.PartsFuel(pattern), func() { p.Parts(pattern, from) })
		run("range", p.RangeFuel(pattern), func() { p.Range(pattern, from, to) })
	}
}
