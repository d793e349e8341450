// Package tz is the time zone database, embedded so that no answer depends on the machine.
//
// Instants and local times count seconds from 1970, and must lie within a few million
// years of it. An offset is the seconds by which a zone's clocks are ahead of UTC.
//
// The names are decoded when one other than UTC is first needed, and a zone's history when
// it is first read. Both are then shared and never change.
// Every function takes bounded time: see [Fuel].
package tz

import (
	"slices"
	"time"
)

// Fuel is the price of a call of [Lookup], or of one of a Zone's methods.
const Fuel = 16

// A Zone is a name of the database, a fixed offset, or the rules of a host's own location.
// The zero Zone is UTC. Zones are == if they have the same name.
type Zone struct {
	code int32
	own  *time.Location // only under ownCode
}

// UTC is the zone of that name.
var UTC Zone

// A code is an index into the names, or one of these.
const (
	ownCode    = -1
	offsetCode = 1 << 14 // plus the minutes

	secondsPerDay = 24 * 60 * 60
	maxMinutes    = 24*60 - 1
)

// MaxName is the length of the longest name that Lookup may know.
const MaxName = 40

// Lookup finds a name of the database, in any case. It does not read offsets.
func Lookup(name string) (Zone, bool) {
	if compareFolded(name, "UTC") == 0 {
		return UTC, true
	}
	// UTC is first, and the rest are sorted.
	i, found := slices.BinarySearchFunc(database()[1:], name, func(e entry, name string) int { return compareFolded(e.name, name) })
	if !found {
		return UTC, false
	}
	return Zone{code: int32(i + 1)}, true
}

// compareFolded ignores the case of ASCII letters only: the Kelvin sign is no K.
func compareFolded(a, b string) int {
	lower := func(c byte) int {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		return int(c)
	}
	for i := range min(len(a), len(b)) {
		if difference := lower(a[i]) - lower(b[i]); difference != 0 {
			return difference
		}
	}
	return len(a) - len(b)
}

// Fixed returns the zone that is always this many minutes ahead, at most 23:59 either way.
func Fixed(minutes int) Zone {
	return Zone{code: offsetCode + int32(max(-maxMinutes, min(minutes, maxMinutes)))}
}

// Parse is Lookup that also reads an offset: ±HH, ±HHMM or ±HH:MM.
func Parse(text string) (Zone, bool) {
	if text == "" || text[0] != '+' && text[0] != '-' {
		return Lookup(text)
	}
	hours, minutes := text[1:], "00"
	switch {
	case len(text) == len("+0000"):
		hours, minutes = text[1:3], text[3:]
	case len(text) == len("+00:00") && text[3] == ':':
		hours, minutes = text[1:3], text[4:]
	}
	h, m := twoDigits(hours), twoDigits(minutes)
	if h > 23 || m > 59 {
		return UTC, false
	}
	if text[0] == '-' {
		h, m = -h, -m
	}
	return Fixed(60*h + m), true
}

// twoDigits gives 100 for any other text.
func twoDigits(text string) int {
	if len(text) != 2 || text[0]-'0' > 9 || text[1]-'0' > 9 {
		return 100
	}
	return int(text[0]-'0')*10 + int(text[1]-'0')
}

// Primaries returns the primary names, sorted by code unit.
func Primaries() []string {
	var names []string
	for i, e := range database() {
		if int(e.primary) == i {
			names = append(names, e.name)
		}
	}
	slices.Sort(names)
	return names
}

// Code returns a small number that stands for a zone with a name, for storing in the arena.
func (z Zone) Code() int32 { return z.code }

// FromCode undoes Code.
func FromCode(code int32) Zone { return Zone{code: code} }

// IsOffset reports whether z came from Fixed.
func (z Zone) IsOffset() bool { return z.code >= offsetCode-maxMinutes }

// HasName reports whether z is anything but a host's own rules.
func (z Zone) HasName() bool { return z.code != ownCode }

// Name returns the name in the database's own case, or an offset as ±HH:MM.
// A zone that has no name gives "": see [Zone.NamedAt].
func (z Zone) Name() string {
	switch {
	case z == UTC:
		return "UTC"
	case !z.HasName():
		return ""
	case !z.IsOffset():
		return database()[z.code].name
	}
	sign, minutes := byte('+'), z.code-offsetCode
	if minutes < 0 {
		sign, minutes = '-', -minutes
	}
	h, m := byte(minutes/60), byte(minutes%60)
	return string([]byte{sign, '0' + h/10, '0' + h%10, ':', '0' + m/10, '0' + m%10})
}

// NamedAt returns z if it has a name, and otherwise its offset at an instant.
func (z Zone) NamedAt(instant int64) Zone {
	if z.HasName() {
		return z
	}
	if minutes := z.At(instant).Offset / 60; minutes != 0 {
		return Fixed(minutes)
	}
	return UTC
}

// Primary returns the zone of which z is another name, or z itself. As ECMA-402 asks,
// a country keeps its own zones, whichever others have the same history.
func (z Zone) Primary() Zone {
	if z.code <= 0 || z.IsOffset() {
		return z
	}
	return Zone{code: database()[z.code].primary}
}
