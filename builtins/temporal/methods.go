package temporal

import (
	"github.com/djs-go/djs/builtins/internal/temporalvalue"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/interp"
)

var methods = []member{
	{"with", 1, moments &^ instant, with, []interp.Types{anObject, anObject}},
	{"add", 1, moments &^ monthDay, func(c *call) (interp.Value, error) { return c.add(c.Duration(c.Arg(0))) }, takesLikeOptions},
	{"subtract", 1, moments &^ monthDay, func(c *call) (interp.Value, error) { return c.add(c.Duration(c.Arg(0)).Negated()) }, takesLikeOptions},
	{"until", 1, moments &^ monthDay, func(c *call) (interp.Value, error) { return c.difference(false) }, takesLikeOptions},
	{"since", 1, moments &^ monthDay, func(c *call) (interp.Value, error) { return c.difference(true) }, takesLikeOptions},
	{"round", 1, withClock | instant, round, takesLike},
	{"equals", 1, moments, equals, takesLike},
	{"valueOf", 0, moments | durations, valueOf, nil},
}

func with(c *call) (interp.Value, error) {
	changes := c.Arg(0)
	if m, isMoment := temporalvalue.MomentOf(c.VM, changes); !changes.IsObject() || isMoment && m.Kind != chrono.Instant {
		c.WrongType("a plain object with the fields to change", changes)
	}
	if !c.Get(changes, "calendar").IsUndefined() || !c.Get(changes, "timeZone").IsUndefined() {
		c.TypeError("with cannot change the calendar or the time zone: use withCalendar or withTimeZone")
	}
	fields := c.SomeFields(changes, c.this.Calendar, c.kind.Fields()&^chrono.ZoneField)
	c.Inherit(&fields, c.this)
	return c.moment(c.FromFields(c.kind, c.this.Calendar, &fields, c.Options(c.Arg(1)).Resolution(c.kind, chrono.PreferOffset)))
}

func (c *call) add(d chrono.Duration) (interp.Value, error) {
	overflow := chrono.Constrain
	if c.kind.HasCalendar() {
		overflow = c.Options(c.Arg(1)).Overflow()
	}
	return c.moment(c.Add(c.this, d, overflow))
}

// differenceUnits has the units in which each kind counts, and the largest that it uses unasked.
var differenceUnits = [chrono.Kinds]struct{ largest, smallest, usual chrono.Unit }{
	chrono.Instant:        {chrono.Hour, chrono.Nanosecond, chrono.Second},
	chrono.PlainTime:      {chrono.Hour, chrono.Nanosecond, chrono.Hour},
	chrono.ZonedDateTime:  {chrono.Year, chrono.Nanosecond, chrono.Hour},
	chrono.PlainDateTime:  {chrono.Year, chrono.Nanosecond, chrono.Day},
	chrono.PlainDate:      {chrono.Year, chrono.Day, chrono.Day},
	chrono.PlainYearMonth: {chrono.Year, chrono.Month, chrono.Year},
}

// difference always counts from the receiver, which matters where months differ in length.
func (c *call) difference(backwards bool) (interp.Value, error) {
	other := c.other(0)
	if other.Calendar != c.this.Calendar {
		c.Fail("there is no difference between dates of the calendars " + c.this.Calendar.String() + " and " + other.Calendar.String())
	}
	options, units := c.Options(c.Arg(1)), differenceUnits[c.kind]
	largest, rounding := options.Unit("largestUnit"), options.Rounding(chrono.Trunc)
	rounding.Unit = options.Within("smallestUnit", rounding.Unit, units.largest, units.smallest, units.smallest)
	largest = c.largestUnit(options, largest, units.largest, units.usual, rounding.Unit)
	if rounding = c.CheckIncrement(rounding); c.Failed() {
		return c.primitive(interp.Undefined)
	}
	if !backwards {
		return c.newDuration(c.Until(c.this, other, largest, rounding))
	}
	rounding.Mode = rounding.Mode.Mirrored()
	return c.newDuration(c.Until(c.this, other, largest, rounding).Negated())
}

// largestUnit checks that option, which must be from a limit down to the smallest unit.
func (c *call) largestUnit(options temporalvalue.Options, given, limit, usual, smallest chrono.Unit) chrono.Unit {
	if given == temporalvalue.Auto {
		given = temporalvalue.Unset
	}
	return options.Within("largestUnit", given, limit, smallest, min(usual, smallest))
}

func round(c *call) (interp.Value, error) {
	options, limit := c.OptionsOr("smallestUnit", c.Arg(0)), chrono.Hour
	if c.kind.HasCalendar() {
		limit = chrono.Day
	}
	rounding := options.Rounding(chrono.HalfExpand)
	rounding.Unit = options.Within("smallestUnit", rounding.Unit, limit, chrono.Nanosecond, temporalvalue.Unset)
	if rounding = c.CheckDividesDay(rounding); c.kind != chrono.Instant {
		rounding = c.CheckIncrement(rounding)
	}
	return c.moment(c.Round(c.this, rounding))
}

func equals(c *call) (interp.Value, error) {
	a, b := c.this, c.other(0)
	a.Zone, b.Zone = a.Zone.Primary(), b.Zone.Primary()
	return c.primitive(interp.Bool(a == b))
}

func valueOf(c *call) (interp.Value, error) {
	c.TypeError("a " + typeOf(c.kind).Class.Info().Name + " has no primitive value for operators: use compare, equals or toString")
	return c.primitive(interp.Undefined)
}
