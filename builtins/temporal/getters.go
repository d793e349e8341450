package temporal

import (
	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/interp"
)

const withYear = withDate | yearMonth

var getters = []member{
	{"get calendarId", 0, withYear | monthDay, func(c *call) (interp.Value, error) { return c.word(c.this.Calendar.String()) }, nil},
	{"get timeZoneId", 0, zoned, func(c *call) (interp.Value, error) { return c.word(c.this.Zone.Name()) }, nil},
	{"get era", 0, withYear, era, nil},
	{"get eraYear", 0, withYear, eraYear, nil},
	{"get year", 0, withYear, func(c *call) (interp.Value, error) { return c.integer(c.date().Year) }, nil},
	{"get month", 0, withYear, func(c *call) (interp.Value, error) { return c.integer(c.date().Month) }, nil},
	{"get monthCode", 0, withYear | monthDay, monthCode, nil},
	{"get day", 0, withDate | monthDay, func(c *call) (interp.Value, error) { return c.integer(c.date().Day) }, nil},
	{"get hour", 0, withClock, func(c *call) (interp.Value, error) { return c.clock(chrono.Hour) }, nil},
	{"get minute", 0, withClock, func(c *call) (interp.Value, error) { return c.clock(chrono.Minute) }, nil},
	{"get second", 0, withClock, func(c *call) (interp.Value, error) { return c.clock(chrono.Second) }, nil},
	{"get millisecond", 0, withClock, func(c *call) (interp.Value, error) { return c.clock(chrono.Millisecond) }, nil},
	{"get microsecond", 0, withClock, func(c *call) (interp.Value, error) { return c.clock(chrono.Microsecond) }, nil},
	{"get nanosecond", 0, withClock, func(c *call) (interp.Value, error) { return c.clock(chrono.Nanosecond) }, nil},
	{"get epochMilliseconds", 0, instant | zoned, epochMilliseconds, nil},
	{"get epochNanoseconds", 0, instant | zoned, epochNanoseconds, nil},
	{"get dayOfWeek", 0, withDate, func(c *call) (interp.Value, error) { return c.integer(dayOfWeek(c.day())) }, nil},
	{"get dayOfYear", 0, withDate, dayOfYear, nil},
	{"get weekOfYear", 0, withDate, func(c *call) (interp.Value, error) { return c.isoWeek(chrono.Week) }, nil},
	{"get yearOfWeek", 0, withDate, func(c *call) (interp.Value, error) { return c.isoWeek(chrono.Year) }, nil},
	{"get hoursInDay", 0, zoned, hoursInDay, nil},
	{"get daysInWeek", 0, withDate, func(c *call) (interp.Value, error) { return c.integer(7) }, nil},
	{"get daysInMonth", 0, withYear, daysInMonth, nil},
	{"get daysInYear", 0, withYear, func(c *call) (interp.Value, error) { return c.integer(c.year(c.day()).Days) }, nil},
	{"get monthsInYear", 0, withYear, func(c *call) (interp.Value, error) { return c.integer(c.year(c.day()).Months) }, nil},
	{"get inLeapYear", 0, withYear, inLeapYear, nil},
	{"get offsetNanoseconds", 0, zoned, offsetNanoseconds, nil},
	{"get offset", 0, zoned, func(c *call) (interp.Value, error) { return c.word(chrono.FormatOffset(c.offset())) }, nil},
}

func (c *call) integer(n int) (interp.Value, error) { return c.primitive(interp.Int(n)) }

func (c *call) word(ascii string) (interp.Value, error) { return c.text([]byte(ascii)) }

func (c *call) day() int { return c.Wall(c.this).Day() }

func (c *call) offset() chrono.Span { return c.Wall(c.this).Sub(c.this.Time) }

// calendar returns the receiver's, and pays for one use of it.
func (c *call) calendar() calendar.ID {
	c.Fuel += c.this.Calendar.Fuel()
	return c.this.Calendar
}

func (c *call) date() calendar.Date { return c.calendar().Date(c.day()) }

func (c *call) year(day int) calendar.Year { return c.calendar().YearAt(day) }

func (c *call) clock(u chrono.Unit) (interp.Value, error) { return c.integer(c.Wall(c.this).Clock(u)) }

func era(c *call) (interp.Value, error) {
	if !c.this.Calendar.HasEras() {
		return c.primitive(interp.Undefined)
	}
	code, _ := c.calendar().Era(c.day())
	return c.word(code)
}

func eraYear(c *call) (interp.Value, error) {
	if !c.this.Calendar.HasEras() {
		return c.primitive(interp.Undefined)
	}
	_, year := c.calendar().Era(c.day())
	return c.integer(year)
}

func monthCode(c *call) (interp.Value, error) {
	day := c.day()
	year := c.year(day)
	return c.word(year.Code(year.Date(day).Month).String())
}

func daysInMonth(c *call) (interp.Value, error) {
	day := c.day()
	year := c.year(day)
	return c.integer(year.DaysInMonth(year.Date(day).Month))
}

func dayOfYear(c *call) (interp.Value, error) {
	day := c.day()
	return c.integer(day - c.year(day).Start + 1)
}

func inLeapYear(c *call) (interp.Value, error) { return c.primitive(interp.Bool(c.year(c.day()).Leap)) }

// dayOfWeek counts from 1 on Monday. Day 0 was a Thursday.
func dayOfWeek(day int) int { return (day%7+10)%7 + 1 }

// isoWeek numbers weeks by the year in which their Thursdays fall. No other calendar numbers them.
func (c *call) isoWeek(part chrono.Unit) (interp.Value, error) {
	if c.this.Calendar != calendar.ISO {
		return c.primitive(interp.Undefined)
	}
	day := c.day()
	thursday := day + 4 - dayOfWeek(day)
	year := c.year(thursday)
	if part == chrono.Year {
		return c.integer(year.Number)
	}
	return c.integer((thursday-year.Start)/7 + 1)
}

func epochMilliseconds(c *call) (interp.Value, error) {
	return c.primitive(interp.Int(c.this.Time.Milliseconds()))
}

func epochNanoseconds(c *call) (interp.Value, error) {
	n := c.Big(c.this.Time)
	if err := c.Finish(); err != nil {
		return interp.Value{}, err
	}
	return c.VM.NewBigInt(n)
}

func offsetNanoseconds(c *call) (interp.Value, error) {
	return c.primitive(interp.Int(c.offset().Seconds * 1e9))
}

func hoursInDay(c *call) (interp.Value, error) {
	_, length := c.DayOf(c.this)
	return c.primitive(interp.Number(c.Ratio(length, chrono.Hour.Times(1))))
}
