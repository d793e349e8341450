package tz

import (
	"strings"
	"time"
)

// A rule switches between two settings on the same days of every year.
type rule struct {
	standard, daylight Setting
	begins, ends       yearly
}

// A yearly is a time on the nth such weekday of a month, where the fifth is the last.
type yearly struct{ month, nth, weekday, seconds int }

// in returns the instant in a year, on clocks with this offset.
func (y yearly) in(year, offset int) int64 {
	month, skipped := y.month, 7*(y.nth-1)
	if y.nth == 5 {
		month, skipped = month+1, -7
	}
	first := time.Date(year, time.Month(month), 1, 0, 0, 0, 0, time.UTC)
	days := skipped + (y.weekday-int(first.Weekday())+7)%7
	return first.Unix() + int64(days*secondsPerDay+y.seconds-offset)
}

// period relies on no rule of the database switching near New Year.
func (r *rule) period(instant int64) period {
	early, late, middle, outer := r.begins, r.ends, r.daylight, r.standard
	if early.month > late.month {
		early, late, middle, outer = late, early, outer, middle
	}
	year := time.Unix(instant, 0).UTC().Year()
	from := early.in(year, outer.Offset)
	if instant < from {
		return period{outer, late.in(year-1, middle.Offset), from}
	}
	to := late.in(year, middle.Offset)
	if instant < to {
		return period{middle, from, to}
	}
	return period{outer, to, early.in(year+1, outer.Offset)}
}

// A ruleReader holds the rest of a POSIX rule, such as "CET-1CEST,M3.5.0,M10.5.0/3".
type ruleReader struct{ rest string }

// parseRule reads a rule of the database. It gives nil for one with no daylight saving time.
func parseRule(text string) *rule {
	reader := ruleReader{text}
	standard, _ := reader.setting()
	if reader.rest == "" {
		return nil
	}
	daylight, hasOffset := reader.setting()
	if daylight.DST = true; !hasOffset {
		daylight.Offset = standard.Offset + 3600
	}
	return &rule{standard, daylight, reader.yearly(), reader.yearly()}
}

func (r *ruleReader) skip(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

// setting reads an abbreviation, and reports whether an offset follows.
func (r *ruleReader) setting() (s Setting, hasOffset bool) {
	if r.skip("<") {
		s.Abbreviation, r.rest, _ = strings.Cut(r.rest, ">")
	} else {
		rest := strings.TrimLeftFunc(r.rest, func(c rune) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' })
		s.Abbreviation, r.rest = strings.TrimSuffix(r.rest, rest), rest
	}
	before := r.rest
	s.Offset = -r.clock() // POSIX counts westwards
	return s, r.rest != before
}

func (r *ruleReader) number() (n int) {
	for ; r.rest != "" && r.rest[0]-'0' <= 9; r.rest = r.rest[1:] {
		n = 10*n + int(r.rest[0]-'0')
	}
	return n
}

// clock reads [±]h[:mm[:ss]] as seconds.
func (r *ruleReader) clock() int {
	negative := !r.skip("+") && r.skip("-")
	seconds := 3600 * r.number()
	for unit := 60; unit > 0 && r.skip(":"); unit /= 60 {
		seconds += unit * r.number()
	}
	if negative {
		return -seconds
	}
	return seconds
}

func (r *ruleReader) yearly() yearly {
	field := func(prefix string) int {
		r.skip(prefix)
		return r.number()
	}
	y := yearly{field(",M"), field("."), field("."), 2 * 3600}
	if r.skip("/") {
		y.seconds = r.clock()
	}
	return y
}
