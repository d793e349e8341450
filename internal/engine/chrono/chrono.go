// Package chrono is the arithmetic and the text of Temporal, with no knowledge of the VM.
//
// Every value but a [Duration] is a [Moment]: a [Span] from the start of 1970, which is
// exact time for the kinds that have an instant and wall-clock time for the plain ones.
// Arithmetic is in integers, and a float is rounded once, at the end.
//
// Work that can fail, or whose price depends on the calendar or the zone, is a method of
// a [Calculator]. After a failure it goes on with harmless values, so a caller takes
// several steps and checks once. No loop depends on the size of an operand, except that
// parsing is linear in the text.
package chrono

import (
	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/tz"
)

// A Kind is one of Temporal's classes, other than Duration.
type Kind uint8

// The kinds. Those from ZonedDateTime on have a calendar.
const (
	Instant Kind = iota
	PlainTime
	ZonedDateTime
	PlainDateTime
	PlainDate
	PlainYearMonth
	PlainMonthDay
	Kinds
)

func (k Kind) String() string {
	return [...]string{"Instant", "PlainTime", "ZonedDateTime", "PlainDateTime", "PlainDate", "PlainYearMonth", "PlainMonthDay"}[k]
}

// HasCalendar reports whether the kind has a date, or part of one.
func (k Kind) HasCalendar() bool { return k >= ZonedDateTime }

// IsExact reports whether the kind's Time is an instant.
func (k Kind) IsExact() bool { return k == Instant || k == ZonedDateTime }

// A Moment is a value of any Kind.
type Moment struct {
	Kind Kind
	// Calendar is ISO in a kind that has none.
	Calendar calendar.ID
	// Zone is UTC except in a ZonedDateTime, where it always has a name.
	Zone tz.Zone
	// Time is on day 0 in a PlainTime. From PlainDate on it is a midnight, which for a
	// year and month, or a month and day, is that of the reference date.
	Time Span
}

// A Calculator keeps the bill and the first failure of a calculation.
type Calculator struct {
	// Fuel is the price of the work in calendars, zones and big numbers so far.
	Fuel int
	// Problem says what was wrong, and is empty if nothing was.
	Problem string
	// Incomplete is set if the Problem is a missing field, and not a value out of range.
	Incomplete bool
}

// Fail records a problem, unless there is one already.
func (c *Calculator) Fail(problem string) {
	if c.Problem == "" {
		c.Problem = problem
	}
}

// Overflow says what becomes of a date or time that does not exist.
type Overflow uint8

// The choices, in the order of OverflowNames.
const (
	Constrain Overflow = iota
	Reject
)

// OverflowNames is how options name each Overflow.
var OverflowNames = []string{"constrain", "reject"}

// maxDays is how far instants reach on each side of 1970. Wall-clock times reach a day
// further, so that every instant has one in every zone.
const maxDays = 100_000_000

// OutOfRange is the Problem of a Moment past the limits.
const OutOfRange = "the result is outside the range of dates, from -271821-04-20 to +275760-09-13"

// inRange reports whether a time is within the limits of a kind.
func inRange(kind Kind, t Span) bool {
	switch kind {
	case Instant, ZonedDateTime:
		return t.Abs().Compare(Days(maxDays)) <= 0
	case PlainDateTime:
		return t.Abs().Compare(Days(maxDays+1)) < 0
	case PlainYearMonth:
		const firstOfApril, lastOfSeptember = -maxDays - 19, maxDays + 17
		return firstOfApril <= t.day() && t.day() <= lastOfSeptember
	}
	return -maxDays-1 <= t.day() && t.day() <= maxDays
}

func (c *Calculator) limited(kind Kind, t Span) Span {
	if !inRange(kind, t) {
		c.Fail(OutOfRange)
		return Span{}
	}
	return t
}

// At returns m at another time, which must be within the limits of its kind.
func (c *Calculator) At(m Moment, t Span) Moment {
	m.Time = c.limited(m.Kind, t)
	return m
}

// Plain returns as much of the date and time that m shows as a plain kind holds.
func (c *Calculator) Plain(kind Kind, m Moment) Moment {
	wall := c.Wall(m)
	switch kind {
	case PlainTime:
		return Moment{Kind: PlainTime, Time: wall.TimeOfDay()}
	case PlainDate:
		wall = wall.Midnight()
	}
	return c.At(Moment{Kind: kind, Calendar: m.Calendar}, wall)
}

// Round rounds a moment that has a time of day, to a unit no larger than a day.
func (c *Calculator) Round(m Moment, r Rounding) Moment {
	switch {
	case r.isExact():
		return m
	case m.Kind == Instant:
		return c.At(m, m.Time.roundPoint(r.step(), r.Mode))
	case m.Kind == PlainTime:
		return c.At(m, roundClock(m.Time, r).TimeOfDay())
	case m.Kind == PlainDateTime:
		return c.At(m, roundClock(m.Time, r))
	case r.Unit == Day:
		start, length := c.DayOf(m)
		// Where clocks go back over midnight, a date can come again after the next has begun.
		progress := m.Time.Sub(start)
		if progress.Compare(length) >= 0 {
			progress = length.Sub(Nanoseconds(1))
		}
		return c.At(m, start.Add(progress.round(length, r.Mode)))
	}
	wall := c.Wall(m)
	return c.At(m, c.exactWithOffset(m.Zone, roundClock(wall, r), Offset{Span: wall.Sub(m.Time)}, Resolution{Offset: PreferOffset}))
}

// roundClock counts from the start of the next larger unit, which decides what is even.
func roundClock(wall Span, r Rounding) Span {
	within, _ := wall.remainder(max(r.Unit-1, Day).Times(1))
	return wall.Sub(within).Add(within.round(r.step(), r.Mode))
}
