// Package calendar is the arithmetic of the calendars that Temporal and Intl name.
//
// A day is counted from 1 January 1970. A calendar cuts that line into years,
// with no gap and no end: its rules run on before its epoch, and the year before
// year 1 is year 0. A Year knows where it starts and where each month ends, and
// everything else is derived from that. A month has an ordinal, its place in one
// year, and a MonthCode, its name from year to year.
//
// Callers keep years within ±MaxYear, and days within those years. Everything is
// integer arithmetic that fits 32-bit platforms. No call allocates or walks from
// one date to another, so each has a fixed price: see ID.Fuel.
package calendar

import (
	"strings"

	"github.com/djs-go/djs/internal/engine/datetime"
)

// MaxYear is far past the years of any date that a script can hold.
const MaxYear = 999_000

// An ID is a calendar.
type ID uint8

// The calendars. Those up to ROC have the months and days of ISO.
const (
	ISO ID = iota
	Gregory
	Japanese
	Buddhist
	ROC
	Chinese
	Dangi
	Coptic
	Ethiopic
	EthiopicAmeteAlem
	Hebrew
	Indian
	IslamicCivil
	IslamicTabular
	IslamicUmmAlQura
	Persian
	Count
)

// The mean lengths of years, in millionths of a day.
const (
	gregorianMean = 365_242_500
	julianMean    = 365_250_000
	hebrewMean    = 365_246_822
	islamicMean   = 354_366_667
	persianMean   = 365_242_424
)

var calendars = [Count]struct {
	name string
	// in1970 is the year that holds day 0.
	in1970   int
	meanYear int64
	// fullest is a year in which every month is there, at its longest, or 0 if no year is.
	fullest int
}{
	ISO:               {"iso8601", 1970, gregorianMean, 1972},
	Gregory:           {"gregory", 1970, gregorianMean, 1972},
	Japanese:          {"japanese", 1970, gregorianMean, 1972},
	Buddhist:          {"buddhist", 2513, gregorianMean, 2515},
	ROC:               {"roc", 59, gregorianMean, 61},
	Chinese:           {"chinese", 1969, gregorianMean, 0},
	Dangi:             {"dangi", 1969, gregorianMean, 0},
	Coptic:            {"coptic", 1686, julianMean, 3},
	Ethiopic:          {"ethiopic", 1962, julianMean, 3},
	EthiopicAmeteAlem: {"ethioaa", 7462, julianMean, 3},
	Hebrew:            {"hebrew", 5730, hebrewMean, 5779},
	Indian:            {"indian", 1891, gregorianMean, 1894},
	IslamicCivil:      {"islamic-civil", 1389, islamicMean, 2},
	IslamicTabular:    {"islamic-tbla", 1389, islamicMean, 2},
	IslamicUmmAlQura:  {"islamic-umalqura", 1389, islamicMean, 0},
	Persian:           {"persian", 1348, persianMean, 1403},
}

// Lookup finds a calendar by its name or an alias, in any ASCII case.
func Lookup(name string) (ID, bool) {
	// Equal lengths rule out the letters outside ASCII that fold into it.
	is := func(known string) bool { return len(name) == len(known) && strings.EqualFold(name, known) }
	for c := range Count {
		if is(c.String()) {
			return c, true
		}
	}
	switch {
	case is("islamicc"):
		return IslamicCivil, true
	case is("ethiopic-amete-alem"):
		return EthiopicAmeteAlem, true
	}
	return ISO, false
}

// String returns the canonical name.
func (c ID) String() string { return calendars[c].name }

// Fuel is the price of one call of any method but ReferenceDay. Until, the dearest, lays out at most eight years.
func (c ID) Fuel() int {
	switch {
	case c.hasISOMonths():
		return 12
	case c.hasLeapMonths():
		return 60
	}
	return 24
}

func (c ID) hasISOMonths() bool  { return c <= ROC }
func (c ID) isEastAsian() bool   { return c == Chinese || c == Dangi }
func (c ID) hasLeapMonths() bool { return c.isEastAsian() || c == Hebrew }

// monthsInCommonYear is the number of months that are not leap months.
func (c ID) monthsInCommonYear() int {
	if c == Coptic || c == Ethiopic || c == EthiopicAmeteAlem {
		return 13
	}
	return 12
}

// A Date has the arithmetic year, which ignores eras, and the month's ordinal. Months and days count from 1.
type Date struct{ Year, Month, Day int }

// Date returns the date of a day.
func (c ID) Date(days int) Date {
	if c.hasISOMonths() {
		f := datetime.Split(float64(days) * msPerDay)
		return Date{f.Year + c.yearsAheadOfISO(), f.Month + 1, f.Day}
	}
	y := c.YearAt(days)
	return y.Date(days)
}

// Days returns the day of a date, whose month must exist.
func (c ID) Days(d Date) int {
	y := c.Year(d.Year)
	return y.MonthStart(d.Month) + d.Day - 1
}

// YearAt returns the year that holds a day.
func (c ID) YearAt(days int) Year {
	// The estimate is the right year or the one before it, give or take a few days.
	y := c.Year(calendars[c].in1970 + int(floorDiv(int64(days)*1e6, calendars[c].meanYear)))
	for days < y.Start {
		y = c.Year(y.Number - 1)
	}
	for days >= y.Start+y.Days {
		y = c.Year(y.Number + 1)
	}
	return y
}

const msPerDay = 86_400_000

// floorDiv and floorMod take a positive divisor.
func floorDiv[N int | int64](n, divisor N) N {
	if n < 0 {
		n -= divisor - 1
	}
	return n / divisor
}

func floorMod[N int | int64](n, divisor N) N { return n - floorDiv(n, divisor)*divisor }
