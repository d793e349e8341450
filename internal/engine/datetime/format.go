package datetime

import (
	"math"
	"strconv"
	"time"

	"github.com/djs-go/djs/internal/engine/tz"
)

// A Format is one of the ways that Date prints itself.
type Format uint8

// The formats, each named after its method.
const (
	String     Format = iota // Tue Nov 14 2023 17:13:20 GMT-0500 (Eastern Standard Time)
	DateString               // Tue Nov 14 2023
	TimeString               // 17:13:20 GMT-0500 (Eastern Standard Time)
	UTCString                // Tue, 14 Nov 2023 22:13:20 GMT
	ISOString                // 2023-11-14T22:13:20.000Z
)

// MaxLen bounds the bytes that Append adds.
const MaxLen = 80

// Append appends the time value t as ASCII. NaN is "Invalid Date" in every format.
func Append(dst []byte, t float64, format Format, zone tz.Zone) []byte {
	if math.IsNaN(t) {
		return append(dst, "Invalid Date"...)
	}
	if format == UTCString || format == ISOString {
		zone = tz.UTC
	}
	f := Split(LocalTime(t, zone))
	switch format {
	case String:
		return appendZone(f.appendClock(append(f.appendDate(dst), ' ')), t, zone)
	case DateString:
		return f.appendDate(dst)
	case TimeString:
		return appendZone(f.appendClock(dst), t, zone)
	case UTCString:
		return f.appendUTC(dst)
	default:
		return f.appendISO(dst)
	}
}

func shortMonth(month int) string     { return time.Month(month + 1).String()[:3] }
func shortWeekday(weekday int) string { return time.Weekday(weekday).String()[:3] }

// appendPadded writes at least width digits, after the sign if n is negative.
func appendPadded(dst []byte, n, width int) []byte {
	if n < 0 {
		dst, n = append(dst, '-'), -n
	}
	for limit := 10; width > 1; width, limit = width-1, limit*10 {
		if n < limit {
			dst = append(dst, '0')
		}
	}
	return strconv.AppendInt(dst, int64(n), 10)
}

func (f *Fields) appendDate(dst []byte) []byte {
	dst = append(dst, shortWeekday(f.Weekday)...)
	dst = append(append(dst, ' '), shortMonth(f.Month)...)
	dst = appendPadded(append(dst, ' '), f.Day, 2)
	return appendPadded(append(dst, ' '), f.Year, 4)
}

func (f *Fields) appendClock(dst []byte) []byte {
	dst = appendPadded(dst, f.Hour, 2)
	dst = appendPadded(append(dst, ':'), f.Minute, 2)
	return appendPadded(append(dst, ':'), f.Second, 2)
}

func (f *Fields) appendUTC(dst []byte) []byte {
	dst = append(dst, shortWeekday(f.Weekday)...)
	dst = appendPadded(append(dst, ", "...), f.Day, 2)
	dst = append(append(dst, ' '), shortMonth(f.Month)...)
	dst = appendPadded(append(dst, ' '), f.Year, 4)
	return append(f.appendClock(append(dst, ' ')), " GMT"...)
}

func (f *Fields) appendISO(dst []byte) []byte {
	switch {
	case f.Year < 0:
		dst = appendPadded(dst, f.Year, 6)
	case f.Year > 9999:
		dst = appendPadded(append(dst, '+'), f.Year, 6)
	default:
		dst = appendPadded(dst, f.Year, 4)
	}
	dst = appendPadded(append(dst, '-'), f.Month+1, 2)
	dst = appendPadded(append(dst, '-'), f.Day, 2)
	dst = f.appendClock(append(dst, 'T'))
	return append(appendPadded(append(dst, '.'), f.Millisecond, 3), 'Z')
}

// appendZone names a zone that has no English name here by its offset, as node does.
func appendZone(dst []byte, t float64, zone tz.Zone) []byte {
	abbreviation, seconds := zoneAt(t, zone)
	minutes := seconds / 60
	dst = append(appendOffset(append(dst, ' '), minutes, ""), " ("...)
	if name, ok := zoneNames[label{abbreviation, minutes}]; ok {
		dst = append(dst, name...)
	} else {
		dst = appendOffset(dst, minutes, ":")
	}
	return append(dst, ')')
}

func appendOffset(dst []byte, minutes int, separator string) []byte {
	prefix := "GMT+"
	if minutes < 0 {
		prefix, minutes = "GMT-", -minutes
	}
	dst = appendPadded(append(dst, prefix...), minutes/60, 2)
	return appendPadded(append(dst, separator...), minutes%60, 2)
}
