package chrono

import "github.com/djs-go/djs/internal/engine/calendar"

// Until returns the Duration from one Moment to another of the same kind and calendar.
func (c *Calculator) Until(from, to Moment, largest Unit, r Rounding) Duration {
	switch {
	case from.Kind == ZonedDateTime && largest.IsDate() && from.Zone.Primary() != to.Zone.Primary():
		c.Fail("days and larger units cannot be counted between the time zones " + from.Zone.Name() + " and " + to.Zone.Name())
		return Duration{}
	case from.Time == to.Time:
		return Duration{}
	case from.Kind == PlainYearMonth:
		from, to = c.firstOfMonth(from), c.firstOfMonth(to)
		if r.Unit == Month && r.Increment == 1 {
			r.Unit = Nanosecond
		}
	case from.Kind == PlainDate && r.Unit == Day && r.Increment == 1:
		r.Unit = Nanosecond
	}
	return c.between(from, to, largest, r)
}

func (c *Calculator) between(from, to Moment, largest Unit, r Rounding) Duration {
	if !largest.IsDate() {
		return c.balanced(period{time: to.Time.Sub(from.Time).round(r.step(), r.Mode)}, largest)
	}
	if from.Kind != ZonedDateTime && from.Time == to.Time {
		return Duration{}
	}
	p := c.difference(from, to, largest)
	if !r.isExact() {
		p = c.roundPeriod(from, to.Time, p, largest, r)
	}
	return c.balanced(p, Hour)
}

// difference counts as many steps through the calendar as do not pass the end, in units
// from largest down to Day, and then the time that is left.
func (c *Calculator) difference(from, to Moment, largest Unit) period {
	sign := to.Time.Compare(from.Time)
	start, end := c.Wall(from), c.Wall(to)
	if start.day() == end.day() || sign != end.Compare(start) {
		return period{time: to.Time.Sub(from.Time)}
	}
	last := end.Midnight().Add(start.TimeOfDay())
	if last.Compare(end) == sign {
		last = last.Sub(Days(int64(sign)))
	}
	rest := to.Time.Sub(c.onTimelineOf(from, last))
	// A gap in the zone can push that time past the end, by up to a day.
	for tries := 0; rest.sign() == -sign && tries < 2; tries++ {
		last = last.Sub(Days(int64(sign)))
		rest = to.Time.Sub(c.onTimelineOf(from, last))
	}
	return period{c.dateDifference(from.Calendar, start.Day(), last.Day(), largest), rest}
}

func (c *Calculator) dateDifference(id calendar.ID, from, to int, largest Unit) [Hour]int64 {
	days := int64(to - from)
	switch largest {
	case Day:
		return [Hour]int64{Day: days}
	case Week:
		return [Hour]int64{Week: days / 7, Day: days % 7}
	}
	c.Fuel += id.Fuel()
	years, months, rest := id.Until(from, to, largest == Year)
	return [Hour]int64{Year: int64(years), Month: int64(months), Day: int64(rest)}
}

// onTimelineOf returns a wall-clock time as m's own Time counts.
func (c *Calculator) onTimelineOf(m Moment, wall Span) Span {
	if m.Kind == ZonedDateTime {
		return c.exact(m.Zone, wall, Compatible)
	}
	return wall
}

// after returns the Time of m after some steps through its calendar.
func (c *Calculator) after(m Moment, steps [Hour]int64) Span {
	return c.onTimelineOf(m, c.addDate(m.Calendar, c.Wall(m), steps, Constrain))
}
