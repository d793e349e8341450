package chrono

import "github.com/djs-go/djs/internal/engine/calendar"

// Add moves a Moment of any kind but PlainMonthDay.
func (c *Calculator) Add(m Moment, d Duration, overflow Overflow) Moment {
	p := c.period(&d)
	switch m.Kind {
	case Instant:
		if d.Largest().IsDate() {
			c.Fail("an Instant has no calendar, so it cannot move by " + d.Largest().Plural() + ": use hours, or a ZonedDateTime")
		}
	case PlainTime:
		return c.At(m, m.Time.Add(p.time).TimeOfDay())
	case PlainDateTime:
		return c.At(m, c.addToWall(m, &d, overflow))
	case PlainDate:
		p.date[Day] += p.time.wholeDays()
		return c.At(m, c.addDate(m.Calendar, m.Time, p.date, overflow))
	case PlainYearMonth:
		if p.date[Week] != 0 || p.daysAndTime() != (Span{}) {
			c.Fail("a PlainYearMonth can move only by years and months")
		}
		return c.At(m, c.addDate(m.Calendar, c.firstOfMonth(m).Time, p.date, overflow))
	case ZonedDateTime:
		if d.Largest().IsDate() {
			m.Time = c.exact(m.Zone, c.addDate(m.Calendar, c.Wall(m), p.date, overflow), Compatible)
		}
	}
	return c.At(m, m.Time.Add(p.time))
}

// addToWall carries the time into the days before it steps through the calendar.
func (c *Calculator) addToWall(m Moment, d *Duration, overflow Overflow) Span {
	p := c.period(d)
	clock := m.Time.TimeOfDay().Add(p.time)
	p.date[Day] += clock.day()
	return c.addDate(m.Calendar, m.Time.Midnight().Add(clock.TimeOfDay()), p.date, overflow)
}

// addDate moves a wall-clock time through a calendar, and keeps its time of day.
func (c *Calculator) addDate(id calendar.ID, wall Span, steps [Hour]int64, overflow Overflow) Span {
	day := wall.Day()
	if steps[Year] != 0 || steps[Month] != 0 {
		c.Fuel += id.Fuel()
		moved, ok := id.AddMonths(day, steps[Year], steps[Month], overflow == Constrain)
		switch {
		case ok:
			day = moved
		case overflow == Reject:
			c.Fail(`the date that results does not exist, and the option overflow is "reject"`)
		default:
			c.Fail(OutOfRange)
		}
	}
	return c.limited(PlainDate, Days(int64(day)+7*steps[Week]+steps[Day]).Add(wall.TimeOfDay()))
}

// firstOfMonth returns the PlainDate on which a PlainYearMonth starts.
func (c *Calculator) firstOfMonth(m Moment) Moment {
	c.Fuel += m.Calendar.Fuel()
	m.Kind = PlainDate
	return c.At(m, m.Time.Sub(Days(int64(m.Calendar.Date(m.Time.Day()).Day-1))))
}
