package temporal

import (
	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/interp"
)

var tenNumbers = []interp.Types{aNumber, aNumber, aNumber, aNumber, aNumber, aNumber, aNumber, aNumber, aNumber, aNumber}

// constructors is in the order of the kinds.
var constructors = []member{
	{"Instant", 1, instant, fromEpochNanoseconds, []interp.Types{interp.TBigInt}},
	{"PlainTime", 0, plainTime, constructTime, tenNumbers},
	{"ZonedDateTime", 2, zoned, constructZoned, []interp.Types{interp.TBigInt, aString, aString}},
	{"PlainDateTime", 3, dateTime, constructDate, []interp.Types{aNumber, aNumber, aNumber, aNumber, aNumber, aNumber, aNumber, aNumber, aNumber, aString}},
	{"PlainDate", 3, plainDate, constructDate, []interp.Types{aNumber, aNumber, aNumber, aString}},
	{"PlainYearMonth", 2, yearMonth, constructPartOfDate, []interp.Types{aNumber, aNumber, aString, aNumber}},
	{"PlainMonthDay", 2, monthDay, constructPartOfDate, []interp.Types{aNumber, aNumber, aString, aNumber}},
	{"Duration", 0, durations, constructDuration, tenNumbers},
}

var statics = []member{
	{"from", 1, moments, from, takesLikeOptions},
	{"fromEpochMilliseconds", 1, instant, fromEpochMilliseconds, []interp.Types{aNumber}},
	{"fromEpochNanoseconds", 1, instant, fromEpochNanoseconds, []interp.Types{interp.TBigInt}},
	{"compare", 2, moments &^ monthDay, compare, []interp.Types{aLike, aLike}},
}

// readNumbers takes the arguments from one on as the fields of some units.
func (c *call) readNumbers(f *chrono.Fields, first int, units ...chrono.Unit) {
	for i, u := range units {
		if v := c.Arg(first + i); u.IsDate() || !v.IsUndefined() {
			f.Numbers[u] = c.Truncated(v, u.String())
		}
	}
}

func (c *call) readClock(f *chrono.Fields, first int) {
	c.readNumbers(f, first, chrono.Hour, chrono.Minute, chrono.Second, chrono.Millisecond, chrono.Microsecond, chrono.Nanosecond)
}

// calendarArgument takes only a name, as constructors do.
func (c *call) calendarArgument(i int) calendar.ID {
	if c.Arg(i).IsUndefined() {
		return calendar.ISO
	}
	return c.CalendarNamed(c.Text(c.Arg(i), "the name of a calendar"))
}

func constructTime(c *call) (interp.Value, error) {
	var f chrono.Fields
	c.readClock(&f, 0)
	return c.moment(chrono.Moment{Kind: c.kind, Time: c.Clock(&f, chrono.Reject)})
}

func constructDate(c *call) (interp.Value, error) {
	var f chrono.Fields
	c.readNumbers(&f, 0, chrono.Year, chrono.Month, chrono.Day)
	next := 3
	if c.kind == chrono.PlainDateTime {
		c.readClock(&f, next)
		next += 6
	}
	m := chrono.Moment{Kind: c.kind, Calendar: c.calendarArgument(next)}
	return c.moment(c.At(m, c.ISODate(&f).Add(c.Clock(&f, chrono.Reject))))
}

func constructPartOfDate(c *call) (interp.Value, error) {
	f := chrono.Fields{Numbers: [chrono.Units]float64{chrono.Year: 1972, chrono.Day: 1}}
	units := [...]chrono.Unit{chrono.Year, chrono.Month, chrono.Day}
	if c.kind == chrono.PlainMonthDay {
		units = [...]chrono.Unit{chrono.Month, chrono.Day, chrono.Year}
	}
	c.readNumbers(&f, 0, units[:2]...)
	m := chrono.Moment{Kind: c.kind, Calendar: c.calendarArgument(2)}
	if !c.Arg(3).IsUndefined() {
		c.readNumbers(&f, 3, units[2])
	}
	return c.moment(c.At(m, c.ISODate(&f)))
}

func constructZoned(c *call) (interp.Value, error) {
	return c.moment(chrono.Moment{
		Kind:     c.kind,
		Time:     c.EpochNanoseconds(c.Arg(0)).Time,
		Zone:     c.ZoneNamed(c.Text(c.Arg(1), "the name of a time zone")),
		Calendar: c.calendarArgument(2),
	})
}

func fromEpochNanoseconds(c *call) (interp.Value, error) {
	return c.moment(c.EpochNanoseconds(c.Arg(0)))
}

func fromEpochMilliseconds(c *call) (interp.Value, error) {
	ms := c.Integer(c.Arg(0), "epochMilliseconds")
	return c.moment(c.At(chrono.Moment{}, chrono.Millisecond.Times(int64(max(-1<<60, min(ms, 1<<60))))))
}

func from(c *call) (interp.Value, error) {
	options := c.Arg(1)
	if c.kind == chrono.Instant {
		options = interp.Undefined
	}
	return c.moment(c.Moment(c.kind, c.Arg(0), options))
}

// other converts an argument to the builtin's own class.
func (c *call) other(i int) chrono.Moment { return c.Moment(c.kind, c.Arg(i), interp.Undefined) }

func compare(c *call) (interp.Value, error) {
	a, b := c.other(0), c.other(1)
	return c.primitive(interp.Int(a.Time.Compare(b.Time)))
}
