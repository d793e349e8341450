package chrono

import "math"

// Prices in fuel.
const (
	fuelPerTerm    = 2
	fuelToValidate = 12
	fuelToBalance  = 24
)

// A Duration has a whole number of each Unit. A valid one has no two of opposite signs and no
// negative zero, fewer than 2^32 years, months and weeks, and less than 2^53 seconds in the rest.
type Duration [Units]float64

// Sign is -1, 0 or 1.
func (d Duration) Sign() int {
	switch first := d[d.Largest()]; {
	case first < 0:
		return -1
	case first > 0:
		return 1
	}
	return 0
}

// Largest returns the largest unit of which there are any, or Nanosecond.
func (d Duration) Largest() Unit {
	u := Year
	for u < Nanosecond && d[u] == 0 {
		u++
	}
	return u
}

// Negated returns -d.
func (d Duration) Negated() Duration {
	for u, count := range d {
		d[u] = 0 - count
	}
	return d
}

const durationTooLong = "the duration is too long: it must have fewer than 2^32 years, months and weeks, and less than 2^53 seconds in the rest"

// Valid returns a Duration of finite whole numbers if it is valid.
func (c *Calculator) Valid(d Duration) Duration {
	c.Fuel += fuelToValidate
	sign := float64(d.Sign())
	for u := range Units {
		switch size := d[u] * sign; {
		case size == 0:
			d[u] = 0
		case size < 0:
			c.Fail("the fields of a duration must not have opposite signs")
			return Duration{}
		case u.needsCalendar() && size >= 1<<32, size*float64(u.nanoseconds()) >= 1<<54*billion:
			c.Fail(durationTooLong)
			return Duration{}
		}
	}
	if c.sum(&d, Day).Abs().Seconds >= 1<<53 {
		c.Fail(durationTooLong)
		return Duration{}
	}
	return d
}

// sum adds up the units from one down.
func (c *Calculator) sum(d *Duration, from Unit) (total Span) {
	for u := from; u < Units; u++ {
		if d[u] != 0 {
			c.Fuel += fuelPerTerm
			total = total.Add(c.spanOf(d[u], u))
		}
	}
	return total
}

// A period is a Duration as arithmetic needs it: steps through a calendar, and then exact time.
type period struct {
	date [Hour]int64
	time Span
}

func (c *Calculator) period(d *Duration) (p period) {
	for u := range p.date {
		p.date[u] = int64(d[u])
	}
	p.time = c.sum(d, Hour)
	return p
}

// daysAndTime takes days to have 24 hours.
func (p period) daysAndTime() Span { return Days(p.date[Day]).Add(p.time) }

func (p period) isNegative() bool {
	return min(p.date[Year], p.date[Month], p.date[Week], p.date[Day], p.time.Seconds) < 0
}

// balanced spreads a period's time over the units from largest down, as far up as days.
func (c *Calculator) balanced(p period, largest Unit) (d Duration) {
	c.Fuel += fuelToBalance
	largest = max(largest, Day)
	length := p.time.Abs()
	rest, _ := length.remainder(largest.Times(1))
	d[largest] = c.Ratio(length.Sub(rest), largest.Times(1))
	for u := largest + 1; u < Units; u++ {
		d[u] = float64(rest.Clock(u))
	}
	for u := range d {
		d[u] = math.Copysign(d[u], float64(p.time.sign()))
	}
	for u, count := range p.date {
		d[u] += float64(count)
	}
	return c.Valid(d)
}

// timeless returns the length of a Duration that is used without a date to count from.
func (c *Calculator) timeless(d *Duration, with Unit) Span {
	if d.Largest().needsCalendar() || with.needsCalendar() {
		c.Fail("years, months and weeks have no length without a date to count from, such as the option relativeTo")
	}
	return c.sum(d, Day)
}

// Sum adds two durations that have no years, months or weeks.
func (c *Calculator) Sum(a, b Duration) Duration {
	if a.Largest().needsCalendar() || b.Largest().needsCalendar() {
		c.Fail("durations with years, months or weeks cannot be added: add both to a date instead")
	}
	return c.balanced(period{time: c.sum(&a, Day).Add(c.sum(&b, Day))}, min(a.Largest(), b.Largest()))
}

// The methods below count from an origin, which is a ZonedDateTime, a PlainDate, or nil for none.

// CompareDurations returns the sign of a - b.
func (c *Calculator) CompareDurations(a, b Duration, origin *Moment) int {
	if a == b {
		return 0
	}
	length := func(d *Duration) Span {
		switch largest := min(a.Largest(), b.Largest()); {
		case origin != nil && origin.Kind == ZonedDateTime && largest.IsDate():
			return c.Add(*origin, *d, Constrain).Time
		case origin == nil || !largest.needsCalendar():
			return c.timeless(d, Day)
		}
		steps := c.period(d).date
		steps[Day] = 0
		total := c.addDate(origin.Calendar, origin.Time, steps, Constrain).Sub(origin.Time).Add(c.sum(d, Day))
		if total.Abs().Seconds >= 1<<53 {
			c.Fail(durationTooLong)
		}
		return total
	}
	return length(&a).Compare(length(&b))
}

// ends returns where a Duration starts and ends, as two moments with a time of day.
func (c *Calculator) ends(d *Duration, origin Moment) (from, to Moment) {
	if origin.Kind == ZonedDateTime {
		return origin, c.Add(origin, *d, Constrain)
	}
	origin.Kind = PlainDateTime
	end := c.addToWall(origin, d, Constrain)
	if end == origin.Time {
		return origin, origin
	}
	return c.At(origin, origin.Time), c.At(origin, end)
}

// RoundDuration rounds a Duration, and balances it up to a largest unit.
func (c *Calculator) RoundDuration(d Duration, largest Unit, r Rounding, origin *Moment) Duration {
	if origin == nil {
		length := c.timeless(&d, largest)
		if c.Problem != "" {
			return Duration{}
		}
		return c.balanced(period{time: length.round(r.step(), r.Mode)}, largest)
	}
	from, to := c.ends(&d, *origin)
	return c.between(from, to, largest, r)
}

// Total returns the length of a Duration in one unit.
func (c *Calculator) Total(d Duration, u Unit, origin *Moment) float64 {
	if origin == nil {
		return c.Ratio(c.timeless(&d, u), max(u, Day).Times(1))
	}
	from, to := c.ends(&d, *origin)
	if hasFixedLength(u, from) {
		return c.Ratio(to.Time.Sub(from.Time), u.Times(1))
	}
	if from.Kind != ZonedDateTime && from == to {
		return 0
	}
	b := c.bracket(from, to.Time, c.difference(from, to, u), u, 1)
	done, length := b.progress(to.Time)
	if b.sign < 0 {
		done = done.negated()
	}
	return c.Ratio(Span{Seconds: b.inner[u] * length.Seconds}.Add(done), length)
}

// RoundSeconds rounds the time of a Duration for printing, and keeps its largest unit.
func (c *Calculator) RoundSeconds(d Duration, r Rounding) Duration {
	if r.isExact() {
		return d
	}
	p := c.period(&d)
	p.time = p.time.round(r.step(), r.Mode)
	return c.balanced(p, min(d.Largest(), Second))
}
