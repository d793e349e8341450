// Package datetime is the calendar behind Date: arithmetic, zones and text.
//
// A time value counts milliseconds from 1970 in the proleptic Gregorian
// calendar, with no leap seconds. It is a whole float64 within ±8.64e15, or NaN
// for an invalid date. A local time is the same count as read off a wall clock.
// Months count from 0 and weekdays from Sunday, as in JavaScript.
//
// The package reads no clock and no zone but the one that it is given. Parse is
// linear in its input; every other function takes bounded time.
package datetime

import (
	"math"

	"github.com/djs-go/djs/internal/engine/jsmath"
)

const (
	msPerSecond = 1000
	msPerMinute = 60 * msPerSecond
	msPerHour   = 60 * msPerMinute
	msPerDay    = 24 * msPerHour

	// MaxTime is the largest time value, and -MaxTime the smallest.
	MaxTime = 100_000_000 * msPerDay

	// Days are counted in 400-year cycles of years that start in March, which puts leap days last.
	daysPerCycle = 146097
	// originYear starts a cycle, and is early enough to keep every count positive.
	originYear  = -1_000_400
	daysToEpoch = 719468 - originYear/400*daysPerCycle
	maxYear     = 1_000_000
)

// Fields is a time split into the parts that Date's getters return.
type Fields struct {
	Year, Month, Day, Weekday         int
	Hour, Minute, Second, Millisecond int
}

// Split takes a time value or a local time, which must not be NaN.
func Split(t float64) Fields {
	year, month, day := Civil(t)
	ms := TimeOfDay(t)
	return Fields{
		Year: year, Month: month, Day: day, Weekday: Weekday(t),
		Hour: ms / msPerHour, Minute: ms / msPerMinute % 60, Second: ms / msPerSecond % 60, Millisecond: ms % msPerSecond,
	}
}

func sinceOrigin(t float64) uint64 { return uint64(int64(t) + daysToEpoch*msPerDay) }

// TimeOfDay is part of Split: the milliseconds since midnight.
func TimeOfDay(t float64) int { return int(sinceOrigin(t) % msPerDay) }

// Weekday is part of Split.
func Weekday(t float64) int { return int((sinceOrigin(t)/msPerDay + 3) % 7) }

// Civil is part of Split.
func Civil(t float64) (year, month, day int) {
	// Neri and Schneider's method: counting in quarter days makes each step one division.
	quarters := 4*uint32(sinceOrigin(t)/msPerDay) + 3
	century := quarters / daysPerCycle
	quarters = quarters%daysPerCycle | 3
	dayOfYear := quarters % 1461 / 4
	sinceMarch := (5*dayOfYear + 2) / 153
	return int(100*century+quarters/1461+(sinceMarch+2)/12) + originYear, int((sinceMarch + 2) % 12), int(dayOfYear) - daysBeforeMonth(int(sinceMarch)) + 1
}

func daysBeforeMonth(sinceMarch int) int { return (153*sinceMarch + 2) / 5 }

// MakeDay returns the days from 1970 to a date. Months and days may be out of
// range, and carry. It gives NaN for an operand that is not finite, or a year
// past ±1,000,000.
func MakeDay(year, month, day float64) float64 {
	month = math.Trunc(month)
	year = math.Trunc(year) + math.Floor(month/12)
	if !(math.Abs(year) <= maxYear) || !isFinite(day) {
		return math.NaN()
	}
	sinceMarch := (int(jsmath.Mod(month, 12)) + 22) % 12
	years := int(year) - originYear - sinceMarch/10
	first := 365*years + years/4 - years/100 + years/400 + daysBeforeMonth(sinceMarch) - daysToEpoch
	return float64(first) + math.Trunc(day) - 1
}

// MakeTime returns the milliseconds in a time of day, or NaN if they are not finite.
func MakeTime(hour, minute, second, ms float64) float64 {
	return finiteOrNaN(float64(math.Trunc(hour)*msPerHour) + float64(math.Trunc(minute)*msPerMinute) +
		float64(math.Trunc(second)*msPerSecond) + math.Trunc(ms))
}

// MakeDate joins the results of MakeDay and MakeTime.
func MakeDate(day, timeOfDay float64) float64 {
	return finiteOrNaN(float64(day*msPerDay) + timeOfDay)
}

// MakeFullYear reads the years 0 to 99 as 1900 to 1999, as Date's constructor does.
func MakeFullYear(year float64) float64 {
	year = math.Trunc(year)
	if 0 <= year && year <= 99 {
		return 1900 + year
	}
	return year
}

// TimeClip makes t a time value: whole, never -0, and NaN when out of range.
func TimeClip(t float64) float64 {
	if !(math.Abs(t) <= MaxTime) {
		return math.NaN()
	}
	return float64(int64(t))
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func finiteOrNaN(x float64) float64 {
	if !isFinite(x) {
		return math.NaN()
	}
	return x
}
