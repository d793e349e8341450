package temporal

import (
	"github.com/djs-go/djs/builtins/internal/temporalvalue"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/internal/engine/tz"
	"github.com/djs-go/djs/interp"
)

// conversions is the methods that change a value's class, calendar, zone or time of day.
var conversions = []member{
	{"withCalendar", 1, withDate, withCalendar, takesLike},
	{"withPlainTime", 0, zoned | dateTime, withPlainTime, takesLike},
	{"withTimeZone", 1, zoned, withTimeZone, takesLike},
	{"startOfDay", 0, zoned, startOfDay, nil},
	{"getTimeZoneTransition", 1, zoned, getTimeZoneTransition, takesLike},
	{"toInstant", 0, zoned, func(c *call) (interp.Value, error) { return c.moment(chrono.Moment{Time: c.this.Time}) }, nil},
	{"toPlainDate", 0, zoned | dateTime, func(c *call) (interp.Value, error) { return c.plain(chrono.PlainDate) }, nil},
	{"toPlainDate", 1, yearMonth | monthDay, completeDate, takesObject},
	{"toPlainTime", 0, zoned | dateTime, func(c *call) (interp.Value, error) { return c.plain(chrono.PlainTime) }, nil},
	{"toPlainDateTime", 0, zoned, func(c *call) (interp.Value, error) { return c.plain(chrono.PlainDateTime) }, nil},
	{"toPlainDateTime", 0, plainDate, withPlainTime, takesLike},
	{"toPlainYearMonth", 0, plainDate, func(c *call) (interp.Value, error) { return c.partOfDate(chrono.PlainYearMonth) }, nil},
	{"toPlainMonthDay", 0, plainDate, func(c *call) (interp.Value, error) { return c.partOfDate(chrono.PlainMonthDay) }, nil},
	{"toZonedDateTime", 1, plainDate, dateInZone, takesLike},
	{"toZonedDateTime", 1, dateTime, dateTimeInZone, takesLikeOptions},
	{"toZonedDateTimeISO", 1, instant, withTimeZone, takesLike},
}

func withCalendar(c *call) (interp.Value, error) {
	c.this.Calendar = c.Calendar(c.Arg(0))
	return c.moment(c.this)
}

func withTimeZone(c *call) (interp.Value, error) {
	c.this.Kind, c.this.Zone = chrono.ZonedDateTime, c.Zone(c.Arg(0))
	return c.moment(c.this)
}

func (c *call) plain(kind chrono.Kind) (interp.Value, error) { return c.moment(c.Plain(kind, c.this)) }

func (c *call) partOfDate(kind chrono.Kind) (interp.Value, error) {
	return c.moment(c.PartOfDate(kind, c.this))
}

// completeDate adds the day to a year and month, or the year to a month and day.
func completeDate(c *call) (interp.Value, error) {
	if !c.Arg(0).IsObject() {
		c.WrongType("an object with the rest of the date", c.Arg(0))
	}
	wanted := chrono.Day.Field()
	if c.kind == chrono.PlainMonthDay {
		wanted = chrono.YearFields
	}
	fields := c.Fields(c.Arg(0), c.this.Calendar, wanted, 0)
	c.Inherit(&fields, c.this)
	return c.moment(c.FromFields(chrono.PlainDate, c.this.Calendar, &fields, chrono.Resolution{}))
}

// atTime returns the PlainDateTime on the receiver's date. An undefined time is midnight.
func (c *call) atTime(time interp.Value) chrono.Moment {
	wall := c.Wall(c.this).Midnight()
	if !time.IsUndefined() {
		wall = wall.Add(c.Moment(chrono.PlainTime, time, interp.Undefined).Time)
	}
	return c.At(chrono.Moment{Kind: chrono.PlainDateTime, Calendar: c.this.Calendar}, wall)
}

// atTimeIn is atTime in a zone, where an undefined time is the start of the day.
func (c *call) atTimeIn(zone tz.Zone, time interp.Value) chrono.Moment {
	if time.IsUndefined() {
		return c.StartOfDay(c.Plain(chrono.PlainDate, c.this), zone)
	}
	return c.InZone(c.atTime(time), zone, chrono.Compatible)
}

func withPlainTime(c *call) (interp.Value, error) {
	if c.kind == chrono.ZonedDateTime {
		return c.moment(c.atTimeIn(c.this.Zone, c.Arg(0)))
	}
	return c.moment(c.atTime(c.Arg(0)))
}

func startOfDay(c *call) (interp.Value, error) {
	return c.moment(c.atTimeIn(c.this.Zone, interp.Undefined))
}

func dateInZone(c *call) (interp.Value, error) {
	if item := c.Arg(0); item.IsObject() {
		if name := c.Get(item, "timeZone"); !name.IsUndefined() {
			return c.moment(c.atTimeIn(c.Zone(name), c.Get(item, "plainTime")))
		}
	}
	return c.moment(c.atTimeIn(c.Zone(c.Arg(0)), interp.Undefined))
}

func dateTimeInZone(c *call) (interp.Value, error) {
	return c.moment(c.InZone(c.this, c.Zone(c.Arg(0)), c.Options(c.Arg(1)).Disambiguation()))
}

func getTimeZoneTransition(c *call) (interp.Value, error) {
	const next, unset = 0, 2
	direction := temporalvalue.Choose[uint8](c.OptionsOr("direction", c.Arg(0)), "direction", []string{"next", "previous"}, unset)
	if direction == unset {
		c.Fail(`the direction must be "next" or "previous"`)
	}
	if m, found := c.Transition(c.this, direction == next); found {
		return c.moment(m)
	}
	return c.primitive(interp.Null)
}
