package chrono

import (
	"strconv"

	"github.com/djs-go/djs/internal/engine/calendar"
)

// Digits is how many digits of a second's fraction are printed, from 0 to 9, or one of these.
type Digits int8

// The precisions that are no number of digits.
const (
	AutoDigits Digits = -1 - iota // as many as are not zero
	NoSeconds
)

// Rounding returns the rounding to the last place that is printed.
func (d Digits) Rounding(mode Mode) Rounding {
	switch d {
	case AutoDigits:
		return Rounding{Nanosecond, 1, mode}
	case NoSeconds:
		return Rounding{Minute, 1, mode}
	}
	return Rounding{Second + Unit(d+2)/3, [...]int64{1, 100, 10}[d%3], mode}
}

// A Show says whether an annotation is printed.
type Show uint8

// The choices, in the order of ShowNames.
const (
	ShowAuto Show = iota
	ShowNever
	ShowCritical
	ShowAlways
)

// ShowNames is how options name each Show.
var ShowNames = []string{"auto", "never", "critical", "always"}

// A Style says how a Moment is printed.
type Style struct {
	Digits                 Digits
	Calendar, Offset, Zone Show
}

// PlainStyle is that of toJSON.
var PlainStyle = Style{Digits: AutoDigits}

// MaxLen bounds the bytes of a Moment or a Duration in print.
const MaxLen = 128

// Append prints a Moment, less the places that the Style leaves out. It does not round.
func (c *Calculator) Append(dst []byte, m Moment, style Style) []byte {
	wall := c.Wall(m)
	showsCalendar := style.Calendar >= ShowCritical || style.Calendar == ShowAuto && m.Calendar != calendar.ISO
	switch needsReference := showsCalendar || m.Calendar != calendar.ISO; {
	case m.Kind == Instant:
		return append(appendDateTime(dst, wall, style.Digits), 'Z')
	case m.Kind == PlainTime:
		return appendClock(dst, wall, style.Digits)
	case m.Kind <= PlainDateTime:
		dst = appendDateTime(dst, wall, style.Digits)
	case m.Kind == PlainDate || needsReference:
		dst = appendDate(dst, wall)
	case m.Kind == PlainYearMonth:
		dst = appendDate(dst, wall)
		dst = dst[:len(dst)-len("-31")]
	default:
		whole := appendDate(dst, wall)
		dst = append(dst, whole[len(whole)-len("12-31"):]...)
	}
	if m.Kind == ZonedDateTime && style.Offset != ShowNever {
		dst = appendOffset(dst, toMinutes(wall.Sub(m.Time)))
	}
	if m.Kind == ZonedDateTime && style.Zone != ShowNever {
		dst = appendAnnotation(dst, style.Zone, "", m.Zone.Name())
	}
	if showsCalendar {
		dst = appendAnnotation(dst, style.Calendar, "u-ca=", m.Calendar.String())
	}
	return dst
}

func appendAnnotation(dst []byte, show Show, key, value string) []byte {
	if dst = append(dst, '['); show == ShowCritical {
		dst = append(dst, '!')
	}
	return append(append(append(dst, key...), value...), ']')
}

func appendPadded(dst []byte, n, width int) []byte {
	dst = append(dst, "000000000"[:width]...)
	for i := len(dst) - 1; n > 0; i, n = i-1, n/10 {
		dst[i] += byte(n % 10)
	}
	return dst
}

func appendDate(dst []byte, wall Span) []byte {
	switch date := calendar.ISO.Date(wall.Day()); {
	case date.Year < 0:
		return appendMonthDay(appendPadded(append(dst, '-'), -date.Year, 6), date)
	case date.Year > 9999:
		return appendMonthDay(appendPadded(append(dst, '+'), date.Year, 6), date)
	default:
		return appendMonthDay(appendPadded(dst, date.Year, 4), date)
	}
}

func appendMonthDay(dst []byte, date calendar.Date) []byte {
	return appendPadded(append(appendPadded(append(dst, '-'), date.Month, 2), '-'), date.Day, 2)
}

func appendDateTime(dst []byte, wall Span, digits Digits) []byte {
	return appendClock(append(appendDate(dst, wall), 'T'), wall, digits)
}

func appendClock(dst []byte, wall Span, digits Digits) []byte {
	total := int(wall.TimeOfDay().Seconds)
	dst = appendPadded(append(appendPadded(dst, total/3600, 2), ':'), total/60%60, 2)
	if digits == NoSeconds {
		return dst
	}
	return appendFraction(appendPadded(append(dst, ':'), total%60, 2), wall.Nanos, digits)
}

func appendFraction(dst []byte, nanos int32, digits Digits) []byte {
	if digits == 0 || digits == AutoDigits && nanos == 0 {
		return dst
	}
	dst = appendPadded(append(dst, '.'), int(nanos), 9)
	if digits != AutoDigits {
		return dst[:len(dst)-9+int(digits)]
	}
	for dst[len(dst)-1] == '0' {
		dst = dst[:len(dst)-1]
	}
	return dst
}

func appendOffset(dst []byte, offset Span) []byte {
	sign, digits := byte('+'), AutoDigits
	if offset.Seconds < 0 {
		sign = '-'
	}
	if offset == toMinutes(offset) {
		digits = NoSeconds
	}
	return appendClock(append(dst, sign), offset.Abs(), digits)
}

// FormatOffset prints an offset, with its seconds if it has any.
func FormatOffset(offset Span) string { return string(appendOffset(nil, offset)) }

// AppendDuration prints a Duration. It does not round.
func (c *Calculator) AppendDuration(dst []byte, d Duration, digits Digits) []byte {
	if d.Sign() < 0 {
		dst, d = append(dst, '-'), d.Negated()
	}
	dst = append(dst, 'P')
	rest := c.sum(&d, Second)
	showsSeconds := rest != Span{} || digits != AutoDigits || d.Sign() == 0
	for u := Year; u < Second; u++ {
		if u == Hour && (showsSeconds || d[Hour] != 0 || d[Minute] != 0) {
			dst = append(dst, 'T')
		}
		if d[u] != 0 {
			dst = append(strconv.AppendInt(dst, int64(d[u]), 10), "YMWDHM"[u])
		}
	}
	if showsSeconds {
		dst = append(appendFraction(strconv.AppendInt(dst, rest.Seconds, 10), rest.Nanos, digits), 'S')
	}
	return dst
}
