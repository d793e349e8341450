package chrono

import "github.com/djs-go/djs/internal/engine/tz"

// A Disambiguation chooses the instant for a time that a zone's clocks show twice or skip.
type Disambiguation uint8

// The choices, in the order of DisambiguationNames.
const (
	Compatible Disambiguation = iota
	Earlier
	Later
	RejectAmbiguous
)

// DisambiguationNames is how options name each Disambiguation.
var DisambiguationNames = []string{"compatible", "earlier", "later", "reject"}

// An OffsetPolicy says what to do with an offset that is given besides a zone.
type OffsetPolicy uint8

// The choices, in the order of OffsetPolicyNames.
const (
	PreferOffset OffsetPolicy = iota
	UseOffset
	IgnoreOffset
	RejectOffset
)

// OffsetPolicyNames is how options name each OffsetPolicy.
var OffsetPolicyNames = []string{"prefer", "use", "ignore", "reject"}

// A Resolution is the options for making a Moment of fields or a text.
type Resolution struct {
	Disambiguation Disambiguation
	Offset         OffsetPolicy
	Overflow       Overflow
}

// An Offset is how far a clock is ahead of UTC.
type Offset struct {
	Span
	// rough is set if it was written without seconds, and may have been rounded.
	rough bool
}

func (c *Calculator) lookInto(zone tz.Zone, times int) {
	if zone != tz.UTC {
		c.Fuel += times * tz.Fuel
	}
}

// Wall returns the wall-clock time of any Moment. That of an Instant is in UTC.
func (c *Calculator) Wall(m Moment) Span {
	if m.Zone == tz.UTC {
		return m.Time
	}
	c.lookInto(m.Zone, 1)
	return m.Time.Add(seconds(m.Zone.At(m.Time.Seconds).Offset))
}

// offsets is tz's Offsets, where every reading of the time must be a valid instant.
func (c *Calculator) offsets(zone tz.Zone, wall Span) (first, last Span) {
	c.lookInto(zone, 2)
	a, b := zone.Offsets(wall.Seconds)
	first, last = seconds(a), seconds(b)
	c.limited(Instant, wall.Sub(first))
	c.limited(Instant, wall.Sub(last))
	return first, last
}

func (c *Calculator) exact(zone tz.Zone, wall Span, choice Disambiguation) Span {
	first, last := c.offsets(zone, wall)
	switch isGap := first.Compare(last) < 0; {
	case choice == RejectAmbiguous && isGap:
		c.Fail("the clocks of " + zone.Name() + " skip " + string(appendDateTime(nil, wall, AutoDigits)))
	case choice == RejectAmbiguous && first != last:
		c.Fail("the clocks of " + zone.Name() + " show " + string(appendDateTime(nil, wall, AutoDigits)) + " twice")
	case choice == Earlier && isGap, choice == Later && !isGap:
		return wall.Sub(last)
	}
	return wall.Sub(first)
}

func (c *Calculator) exactWithOffset(zone tz.Zone, wall Span, offset Offset, r Resolution) Span {
	switch {
	case r.Offset == IgnoreOffset:
		return c.exact(zone, wall, r.Disambiguation)
	case r.Offset == UseOffset:
		return wall.Sub(offset.Span)
	case wall.Midnight().Abs().day() > maxDays:
		c.Fail(OutOfRange)
	}
	if first, last := c.offsets(zone, wall); first.Compare(last) >= 0 {
		for _, actual := range [...]Span{first, last} {
			if actual == offset.Span || offset.rough && toMinutes(actual) == offset.Span {
				return wall.Sub(actual)
			}
		}
	}
	if r.Offset == RejectOffset {
		c.Fail(zone.Name() + " does not have the offset " + FormatOffset(offset.Span) + " at " + string(appendDateTime(nil, wall, AutoDigits)))
	}
	return c.exact(zone, wall, r.Disambiguation)
}

func toMinutes(offset Span) Span { return offset.round(Minute.Times(1), HalfExpand) }

// InZone returns the ZonedDateTime at which a zone's clocks show a plain date and time.
func (c *Calculator) InZone(m Moment, zone tz.Zone, choice Disambiguation) Moment {
	return c.At(Moment{ZonedDateTime, m.Calendar, zone, Span{}}, c.exact(zone, m.Time, choice))
}

// StartOfDay returns the first ZonedDateTime in a zone on the date of a plain Moment.
func (c *Calculator) StartOfDay(m Moment, zone tz.Zone) Moment {
	midnight := m.Time.Midnight()
	first, last := c.offsets(zone, midnight)
	start := midnight.Sub(first)
	if first.Compare(last) < 0 {
		c.lookInto(zone, 2)
		start.Seconds, _ = zone.Next(midnight.Sub(last).Seconds)
	}
	return c.At(Moment{ZonedDateTime, m.Calendar, zone, Span{}}, start)
}

// DayOf returns when the day of a ZonedDateTime starts, and its length.
func (c *Calculator) DayOf(m Moment) (start, length Span) {
	wall := c.Wall(m)
	start = c.StartOfDay(Moment{Time: wall}, m.Zone).Time
	end := c.StartOfDay(Moment{Time: wall.Add(Days(1))}, m.Zone).Time
	if c.Problem != "" {
		return Span{}, Days(1)
	}
	return start, end.Sub(start)
}

// Transition returns the next change of offset in a ZonedDateTime's zone, or the last one before it.
func (c *Calculator) Transition(m Moment, forwards bool) (Moment, bool) {
	c.lookInto(m.Zone, 3)
	var found bool
	if forwards {
		m.Time.Seconds, found = m.Zone.Next(m.Time.Seconds)
	} else {
		m.Time.Seconds, found = m.Zone.Previous(m.Time.roundPoint(seconds(1), Ceil).Seconds)
	}
	m.Time.Nanos = 0
	return m, found && inRange(Instant, m.Time)
}
