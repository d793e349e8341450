package datetime

import (
	"math"

	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/internal/engine/tz"
)

// Parse is Date.parse: it returns a time value, or NaN. It reads the standard's
// ISO format, and the informal ones that node accepts, such as "Oct 3, 1999 4:20 PM",
// "10/3/1999" and "1999-10-03 16:20 +0200". Text with no offset is in the local zone,
// except that an ISO date with no time is in UTC.
func Parse[U numtext.Unit](text []U, local tz.Zone) float64 {
	p := parser[U]{scanner: scanner[U]{text}}
	var ok bool
	switch isISO := p.isoDate(); {
	case isISO && p.peek() == endOfText:
		p.iso, p.zone.sign, ok = true, 1, true
	case isISO && (p.skip('T') || p.skip('t')):
		p.iso, ok = true, p.isoTime()
	default:
		ok = p.informal()
	}
	if !ok {
		return math.NaN()
	}
	t := MakeDate(p.day(), p.timeOfDay())
	if p.zone.sign == 0 {
		return TimeClip(UTC(t, local))
	}
	return TimeClip(t - MakeTime(float64(p.zone.sign*p.zone.hours), float64(p.zone.sign*p.zone.minutes), 0, 0))
}

type parser[U numtext.Unit] struct {
	scanner[U]
	parts
}

// parts is what a text has said so far.
type parts struct {
	iso        bool
	date       triple // in the order written
	namedMonth int    // from 1; 0 if no name was seen
	clock      triple // hour, minute, second
	ms         int
	clockEnded bool
	meridiem   meridiem
	zone       zoneOffset
}

type meridiem uint8

const (
	noMeridiem meridiem = iota
	am
	pm
)

type zoneOffset struct {
	sign           int // 0 for local time
	hours, minutes int
	wantsMinutes   bool
}

type triple struct {
	values [3]int
	count  int
}

func (t *triple) push(n int) bool {
	if t.count == len(t.values) {
		return false
	}
	t.values[t.count] = n
	t.count++
	return true
}

// isoDate reads YYYY[-MM[-DD]]. On failure it keeps what it read, for informal to go on from.
func (p *parser[U]) isoDate() bool {
	sign, width := p.sign(), 6
	if sign == 0 {
		sign, width = 1, 4
	}
	year, ok := p.field(width, 0, 999999)
	if !ok || sign < 0 && year == 0 {
		return false
	}
	p.date.push(sign * year)
	for _, highest := range [...]int{12, 31} {
		if !p.skip('-') {
			break
		}
		n, ok := p.field(2, 1, highest)
		if !ok {
			return false
		}
		p.date.push(n)
	}
	return true
}

// isoTime reads HH:mm[:ss[.s…]] and an offset, to the end of the text.
func (p *parser[U]) isoTime() bool {
	for more := true; more; more = p.clock.count < 3 && p.skip(':') {
		n, ok := p.field(2, 0, 59)
		if !ok {
			return false
		}
		p.clock.push(n)
	}
	ok := p.clock.count >= 2
	if p.clock.count == 3 && p.skip('.') {
		p.ms, ok = p.milliseconds()
	}
	return ok && p.isoOffset() && p.peek() == endOfText
}

func (p *parser[U]) isoOffset() bool {
	if p.skip('Z') || p.skip('z') {
		p.zone.sign = 1
		return true
	}
	if p.zone.sign = p.sign(); p.zone.sign == 0 {
		return true
	}
	if n, ok := p.field(4, 0, 2359); ok {
		p.zone.hours, p.zone.minutes = n/100, n%100
		return p.zone.minutes < 60
	}
	var ok bool
	if p.zone.hours, ok = p.field(2, 0, 23); !ok || !p.skip(':') {
		return false
	}
	p.zone.minutes, ok = p.field(2, 0, 59)
	return ok
}

// day decides which number is which. One that cannot be a day of the month
// leads only as a year; otherwise the order is American. Missing numbers are 1.
func (p *parts) day() float64 {
	if p.date.count == 0 {
		return math.NaN()
	}
	for p.date.push(1) {
	}
	isDay := func(n int) bool { return 1 <= n && n <= 31 }
	var year, month, day int
	switch n := p.date.values; {
	case p.namedMonth != 0 && isDay(n[0]):
		year, month, day = n[1], p.namedMonth, n[0]
	case p.namedMonth != 0:
		year, month, day = n[0], p.namedMonth, n[1]
	case p.iso || !isDay(n[0]):
		year, month, day = n[0], n[1], n[2]
	default:
		year, month, day = n[2], n[0], n[1]
	}
	if month < 1 || month > 12 || !isDay(day) {
		return math.NaN()
	}
	if !p.iso && 0 <= year && year <= 99 {
		year = 1950 + (year+50)%100
	}
	return MakeDay(float64(year), float64(month-1), float64(day))
}

func (p *parts) timeOfDay() float64 {
	hour, minute, second := p.clock.values[0], p.clock.values[1], p.clock.values[2]
	switch {
	case p.meridiem != noMeridiem && hour > 12, minute > 59, second > 59:
		return math.NaN()
	case p.meridiem == am:
		hour %= 12
	case p.meridiem == pm:
		hour = hour%12 + 12
	}
	t := MakeTime(float64(hour), float64(minute), float64(second), float64(p.ms))
	if t > msPerDay {
		return math.NaN()
	}
	return t
}
