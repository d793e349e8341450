package datefmt

import (
	"strings"

	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/datetime"
	"github.com/djs-go/djs/internal/engine/parts"
	"github.com/djs-go/djs/internal/engine/tz"
)

// A Moment is an instant, in milliseconds from 1970, as seen in a zone. It is at most a year outside Date's range.
type Moment struct {
	Milliseconds int64
	Zone         tz.Zone
}

// TextFuel is the price of Text for a pattern.
func (p *Printer) TextFuel(pattern Pattern) int64 {
	const perByte = 5
	fuel := tz.Fuel + 2*p.calendar.Fuel() + perByte*len(pattern.text)
	if strings.ContainsAny(pattern.text, "zOv") {
		fuel += fuelPerZoneName
	}
	return int64(fuel)
}

// PartsFuel is the price of Parts for a pattern.
func (p *Printer) PartsFuel(pattern Pattern) int64 { return 2 * p.TextFuel(pattern) }

// Text fills in a pattern.
func (p *Printer) Text(pattern Pattern, m Moment) string {
	w, r := writer{Printer: p, numerals: pattern.numerals}, p.read(m)
	text := make([]byte, 0, 128)
	for rest := pattern.text; rest != ""; {
		var value string
		_, value, rest = w.next(rest, &r, pattern.text)
		text = append(text, value...)
	}
	return string(text)
}

// Parts is Text in pieces.
func (p *Printer) Parts(pattern Pattern, m Moment) parts.List {
	w, r := p.newPartsWriter(pattern), p.read(m)
	w.write(pattern.text, &r)
	return w.list
}

// A reading is a moment as a calendar and a clock show it.
type reading struct {
	datetime.Fields
	zone    tz.Zone
	instant int64
	setting tz.Setting
	date    calendar.Date
	month   calendar.MonthCode
	// inLeapYear matters to the name of Adar.
	inLeapYear bool
	era        string
	eraYear    int
}

func floorDiv(n, divisor int64) int64 {
	if n < 0 {
		n -= divisor - 1
	}
	return n / divisor
}

const secondsPerDay = 86400

func (p *Printer) read(m Moment) reading {
	r := reading{zone: m.Zone, instant: floorDiv(m.Milliseconds, 1000)}
	r.setting = m.Zone.At(r.instant)
	r.Fields = datetime.Split(float64(m.Milliseconds + 1000*int64(r.setting.Offset)))
	days := int(floorDiv(r.instant+int64(r.setting.Offset), secondsPerDay))
	c := p.calendar
	if c == calendar.ISO {
		c = calendar.Gregory
	}
	year := c.YearAt(days)
	r.date, r.inLeapYear = year.Date(days), year.Leap
	r.month = year.Code(r.date.Month)
	if r.era, r.eraYear = c.Era(days); !c.HasEras() {
		// These years are numbered in cycles of 60, of which one began in 1984.
		r.eraYear = r.date.Year - 1984 - 60*int(floorDiv(int64(r.date.Year-1984), 60)) + 1
	}
	return r
}

type writer struct {
	*Printer
	list     parts.List
	numerals string
}

func (p *Printer) newPartsWriter(pattern Pattern) writer {
	return writer{p, make(parts.List, 0, min(len(pattern.text), 16)), pattern.numerals}
}

func (w *writer) write(pattern string, r *reading) {
	for rest := pattern; rest != ""; {
		var kind, value string
		kind, value, rest = w.next(rest, r, pattern)
		w.list.Add(kind, value)
	}
}

// next fills in the first token of what is left of a pattern.
func (w *writer) next(left string, r *reading, pattern string) (kind, value, rest string) {
	length, s := nextToken(left)
	if s.Letter == 0 {
		return parts.Literal, unquote(left[:length]), left[length:]
	}
	kind, value = w.field(s, r, pattern)
	return kind, value, left[length:]
}

// field returns the type and the text of a part.
func (w *writer) field(s Symbol, r *reading, pattern string) (kind, text string) {
	switch s.field() {
	case Era:
		return "era", w.eraName(s, r)
	case Year:
		return w.year(s, r, pattern)
	case Month:
		return "month", w.month(s, r)
	case Weekday:
		return "weekday", w.weekdays.of(s).at(r.Weekday)
	case Day:
		return "day", w.dateNumber(r.date.Day, s)
	case DayPeriod:
		return "dayPeriod", w.dayPeriod(s, r, pattern)
	case Hour:
		return "hour", w.number(w.hours.count(r.Hour), s.Width)
	case Minute:
		return "minute", w.number(r.Minute, s.Width)
	case Second:
		return "second", w.number(r.Second, s.Width)
	case Fraction:
		return "fractionalSecond", w.number(r.Millisecond/[...]int{100, 10, 1}[s.Width-1], s.Width)
	}
	return "timeZoneName", w.zoneName(s, r)
}

func (c HourCycle) count(hour int) int {
	switch c {
	case H11:
		return hour % 12
	case H12:
		return (hour+11)%12 + 1
	case H24:
		return (hour+23)%24 + 1
	}
	return hour
}

func (w *writer) eraName(s Symbol, r *reading) string {
	for i := 0; w.eraCodes.at(i) != ""; i++ {
		if w.eraCodes.at(i) == r.era {
			return w.eras.of(s).at(i)
		}
	}
	return ""
}

func (w *writer) year(s Symbol, r *reading, pattern string) (kind, text string) {
	year := r.eraYear
	switch {
	case s.Letter == 'r' && w.calendar.HasEras():
		return "relatedYear", w.number(calendar.ISO.Date(w.calendar.Year(r.date.Year).Start).Year, s.Width)
	case s.Letter == 'r':
		return "relatedYear", w.number(r.date.Year, s.Width)
	case s.Letter == 'U' && w.yearNames != "":
		return "yearName", w.yearNames.at(year - 1)
	case s.Letter == 'u':
		year = r.date.Year
	case year == 1 && w.calendar == calendar.Japanese && strings.HasPrefix(w.locale, "ja") && strings.Contains(pattern, "年"):
		// An era's first year has a name.
		return "year", "元"
	case s.Width == 2:
		year %= 100
	}
	return "year", w.dateNumber(year, s)
}

func (w *writer) month(s Symbol, r *reading) string {
	if w.calendar == calendar.Hebrew {
		return w.hebrewMonth(s, r)
	}
	// The last template is for numbers.
	text, template := "", w.leapMonths[0].at(1)
	if s.IsNumeric() {
		text = w.dateNumber(r.month.Number, s)
	} else {
		text, template = w.months.of(s).at(r.month.Number-1), w.leapMonths.of(s).at(0)
	}
	if r.month.Leap {
		return substitute(template, text)
	}
	return text
}

// The Hebrew names are those of a leap year, but with plain Adar in the seventh place, and then Adar II.
func (w *writer) hebrewMonth(s Symbol, r *reading) string {
	const adar, adarII = 6, 13
	i := r.date.Month - 1
	switch {
	case s.IsNumeric():
		return w.dateNumber(r.date.Month, s)
	case r.inLeapYear && i == adar:
		i = adarII
	case !r.inLeapYear && i >= adar-1:
		i++
	}
	return w.months.of(s).at(i)
}

// dayPeriod names the half of the day for 'a', and a part such as the evening for 'B'. Midnight is never named, as it
// could mean either end of a day.
func (w *writer) dayPeriod(s Symbol, r *reading, pattern string) string {
	const noon = 2
	periods, name := w.dayPeriods.of(s), ""
	if s.Letter != 'a' && r.Hour == 12 && strings.HasSuffix(w.periodOfHour, "n") {
		if shown := skeletonOf(pattern); (r.Minute == 0 || shown[Minute].Letter == 0) && (r.Second == 0 || shown[Second].Letter == 0) {
			name = periods.at(noon)
		}
	}
	if name == "" && s.Letter == 'B' {
		name = periods.at(int(w.periodOfHour[r.Hour] - 'a'))
	}
	if name == "" {
		name = periods.at(r.Hour / 12)
	}
	return name
}
