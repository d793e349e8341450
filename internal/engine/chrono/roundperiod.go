package chrono

// hasFixedLength reports whether a unit is equally long wherever it is counted from m.
func hasFixedLength(u Unit, m Moment) bool { return u > Day || u == Day && m.Kind != ZonedDateTime }

func (p period) direction() int {
	if p.isNegative() {
		return -1
	}
	return 1
}

// roundPeriod rounds the period that leads from a Moment to an end. Its largest unit is a date's.
func (c *Calculator) roundPeriod(from Moment, end Span, p period, largest Unit, r Rounding) period {
	const fuelToRound = 12
	c.Fuel += fuelToRound
	round := c.roundDaysAndTime
	switch {
	case !hasFixedLength(r.Unit, from):
		round = c.roundSteps
	case from.Kind == ZonedDateTime:
		round = c.roundWithinDay
	}
	rounded, reached, grew := round(from, end, p, r)
	if !grew || r.Unit == Week {
		return rounded
	}
	// What has grown may now fill the next larger unit, and that the next.
	sign := p.direction()
	for u := min(r.Unit, Day) - 1; u >= largest; u-- {
		if u == Week && largest != Week {
			continue
		}
		steps := rounded.date
		clear(steps[u+1:])
		if steps[u] += int64(sign); reached.Compare(c.after(from, steps)) == -sign {
			break
		}
		rounded = period{date: steps}
	}
	return rounded
}

// roundDaysAndTime rounds where every day has 24 hours.
func (c *Calculator) roundDaysAndTime(_ Moment, end Span, p period, r Rounding) (_ period, reached Span, grew bool) {
	before := p.daysAndTime()
	after := before.round(r.step(), r.Mode)
	p.date[Day] = after.wholeDays()
	p.time = after.Sub(Days(p.date[Day]))
	return p, end.Add(after.Sub(before)), after.Abs().day() > before.Abs().day()
}

// roundWithinDay rounds the time in the last day, whose length the zone decides.
func (c *Calculator) roundWithinDay(from Moment, _ Span, p period, r Rounding) (_ period, reached Span, grew bool) {
	sign := p.direction()
	wall := c.addDate(from.Calendar, c.Wall(from), p.date, Constrain)
	start, next := c.onTimelineOf(from, wall), c.onTimelineOf(from, wall.Add(Days(int64(sign))))
	p.time = p.time.round(r.step(), r.Mode)
	beyond := start.Add(p.time).Sub(next)
	if beyond.sign() == -sign {
		return p, start.Add(p.time), false
	}
	p.date[Day] += int64(sign)
	p.time = beyond.round(r.step(), r.Mode)
	return p, next.Add(p.time), true
}

// roundSteps rounds to a unit whose length varies, by where the end lies between two multiples.
func (c *Calculator) roundSteps(from Moment, end Span, p period, r Rounding) (_ period, reached Span, grew bool) {
	b := c.bracket(from, end, p, r.Unit, r.Increment)
	mode := r.Mode
	if b.sign < 0 {
		mode = mode.Mirrored()
	}
	if done, length := b.progress(end); done == length || mode.roundsUp(done, length, b.inner[r.Unit]/r.Increment&1 == 1) {
		return period{date: b.outer}, b.outerEnd, true
	}
	return period{date: b.inner}, b.innerEnd, b.shifted
}

// A bracket is the two multiples of an increment around a period, and where each leads.
type bracket struct {
	sign               int
	inner, outer       [Hour]int64
	innerEnd, outerEnd Span
	// shifted is set if the inner multiple is more than the period itself has of the unit.
	shifted bool
}

func (c *Calculator) bracket(from Moment, end Span, p period, u Unit, increment int64) bracket {
	b := bracket{sign: p.direction(), inner: p.date, innerEnd: from.Time}
	if u == Week {
		b.inner[Week] += b.inner[Day] / 7
	}
	clear(b.inner[u+1:])
	b.inner[u] -= b.inner[u] % increment
	if b.inner != [Hour]int64{} {
		b.innerEnd = c.after(from, b.inner)
	}
	extend := func() {
		b.outer = b.inner
		b.outer[u] += increment * int64(b.sign)
		b.outerEnd = c.after(from, b.outer)
	}
	// From 31 January, a month ends on 28 February, but that noon is still 28 days and a half away.
	if extend(); end.Compare(b.outerEnd) == b.sign {
		b.inner, b.innerEnd, b.shifted = b.outer, b.outerEnd, true
		extend()
	}
	return b
}

// progress returns how far an end is into the bracket, and the bracket's length in whole seconds.
func (b *bracket) progress(end Span) (done, length Span) {
	done, length = end.Sub(b.innerEnd).Abs(), b.outerEnd.Sub(b.innerEnd).Abs()
	if length.Seconds == 0 {
		length = Days(1) // the zone skipped this day
	}
	return done, length
}
