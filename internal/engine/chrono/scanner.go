package chrono

import (
	"strings"

	"github.com/djs-go/djs/internal/engine/calendar"
)

// A scanner holds the rest of a text in the formats of ISO 8601. Once it has met something
// that does not fit, what it reads means nothing.
type scanner struct {
	rest string
	bad  bool
}

func (s *scanner) finished() bool { return !s.bad && s.rest == "" }

// skip passes one character if it is any of these.
func (s *scanner) skip(anyOf string) bool {
	if s.rest == "" || strings.IndexByte(anyOf, s.rest[0]) < 0 {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

func (s *scanner) atDigit() bool { return s.rest != "" && s.rest[0]-'0' <= 9 }

func (s *scanner) digit() int {
	digit := s.rest[0] - '0'
	s.rest = s.rest[1:]
	return int(digit)
}

// number reads so many digits, whose value must be in a range.
func (s *scanner) number(digits, low, high int) (n int) {
	for ; digits > 0 && s.atDigit(); digits-- {
		n = 10*n + s.digit()
	}
	if digits > 0 || n < low || n > high {
		s.bad = true
		return low
	}
	return n
}

// sign reads a sign as 1 or -1, or returns 0 if there is none.
func (s *scanner) sign() int {
	switch {
	case s.skip("+"):
		return 1
	case s.skip("-"):
		return -1
	}
	return 0
}

// fraction reads a point and up to nine digits, as billionths.
func (s *scanner) fraction() (billionths int64, found bool) {
	if !s.skip(".,") {
		return 0, false
	}
	s.bad = s.bad || !s.atDigit()
	for weight := int64(billion / 10); weight > 0 && s.atDigit(); weight /= 10 {
		billionths += weight * int64(s.digit())
	}
	return billionths, true
}

// yearMonth reports whether a hyphen came between the two.
func (s *scanner) yearMonth() (year, month int, hyphen bool) {
	if sign := s.sign(); sign == 0 {
		year = s.number(4, 0, 9999)
	} else if year = sign * s.number(6, 0, 999_999); sign < 0 && year == 0 {
		s.bad = true
	}
	hyphen = s.skip("-")
	return year, s.number(2, 1, 12), hyphen
}

// The ISO calendar repeats every 400 years, which brings any year within its reach.
const daysIn400Years = 146_097

// dayIn reads the day of a month, and returns its midnight.
func (s *scanner) dayIn(year, month int) Span {
	y := calendar.ISO.Year(year % 400)
	return Days(int64(year/400*daysIn400Years + y.MonthStart(month) + s.number(2, 1, y.DaysInMonth(month)) - 1))
}

func (s *scanner) date() Span {
	year, month, hyphen := s.yearMonth()
	if s.bad = s.bad || s.skip("-") != hyphen; s.bad {
		return Span{}
	}
	return s.dayIn(year, month)
}

// clock reads hours, and perhaps minutes, seconds and a fraction, with colons or without.
func (s *scanner) clock(lastSecond int) (t Span, hasSeconds bool) {
	total := 3600 * s.number(2, 0, 23)
	colons := s.skip(":")
	if !colons && !s.atDigit() {
		return seconds(total), false
	}
	total += 60 * s.number(2, 0, 59)
	if colons && !s.skip(":") || !colons && !s.atDigit() {
		return seconds(total), false
	}
	total += min(s.number(2, 0, lastSecond), 59)
	nanos, _ := s.fraction()
	return Span{int64(total), int32(nanos)}, true
}

// timeOfDay reads a leap second as the one before it.
func (s *scanner) timeOfDay() Span {
	t, _ := s.clock(60)
	return t
}

func (s *scanner) offset() (o Offset, found bool) {
	sign := s.sign()
	if sign == 0 {
		return o, false
	}
	t, hasSeconds := s.clock(59)
	if sign < 0 {
		t = t.negated()
	}
	return Offset{t, !hasSeconds}, true
}

// ParseOffset reads a whole text as an offset, which may have seconds.
func ParseOffset(text string) (Span, bool) {
	s := scanner{rest: text}
	offset, found := s.offset()
	return offset.Span, found && s.finished()
}

// ParseMonthCode reads a code such as "M05L", whether or not any calendar has it.
func ParseMonthCode(text string) (calendar.MonthCode, bool) {
	s := scanner{rest: text}
	marked := s.skip("M")
	code := calendar.MonthCode{Number: s.number(2, 0, 99), Leap: s.skip("L")}
	return code, marked && s.finished() && code != calendar.MonthCode{}
}

// ParseDuration reads a text such as "P1DT12H".
func (c *Calculator) ParseDuration(text string) (d Duration) {
	s := scanner{rest: text}
	sign := s.sign()
	s.bad = !s.skip("Pp") || s.rest == ""
	for u, last := Year, Day; !s.bad && s.rest != ""; u++ {
		if last == Day && s.skip("Tt") {
			u, last = Hour, Second
		}
		s.bad = !s.atDigit()
		var count int64
		for s.atDigit() {
			count = min(10*count+int64(s.digit()), 1<<54) // which is too many of any unit
		}
		fraction, hasFraction := s.fraction()
		for u <= last && !s.skip("YyMmWwDdHhMmSs"[2*u:2*u+2]) {
			u++
		}
		if s.bad = s.bad || u > last || hasFraction && (u.IsDate() || s.rest != ""); s.bad {
			break
		}
		d[u] = float64(count)
		for part, smaller := Nanoseconds(fraction*(u.nanoseconds()/billion)), u+1; hasFraction && smaller < Units; smaller++ {
			d[smaller] = float64(part.Clock(smaller))
		}
	}
	if s.bad {
		c.failToRead(text, "Duration", "P1DT12H30M")
		return Duration{}
	}
	if sign < 0 {
		d = d.Negated()
	}
	return c.Valid(d)
}
