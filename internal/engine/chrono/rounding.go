package chrono

import (
	"slices"
	"strconv"
	"strings"
)

// A Unit is a unit of time. The larger the unit, the smaller its number.
type Unit int8

// The units.
const (
	Year Unit = iota
	Month
	Week
	Day
	Hour
	Minute
	Second
	Millisecond
	Microsecond
	Nanosecond
	Units
)

var plurals = [Units]string{"years", "months", "weeks", "days", "hours", "minutes", "seconds", "milliseconds", "microseconds", "nanoseconds"}

// Plural is the unit's name as a field of a Duration.
func (u Unit) Plural() string { return plurals[u] }

func (u Unit) String() string { return plurals[u][:len(plurals[u])-1] }

// UnitNamed finds a unit by its name, in the singular or the plural.
func UnitNamed(name string) (Unit, bool) {
	name = strings.TrimSuffix(name, "s")
	i := slices.IndexFunc(plurals[:], func(plural string) bool { return plural[:len(plural)-1] == name })
	return Unit(i), i >= 0
}

// IsDate reports whether u is a day or more.
func (u Unit) IsDate() bool { return u <= Day }

// needsCalendar reports whether u has no length without a date to count from.
func (u Unit) needsCalendar() bool { return u < Day }

var lengths = [Units]int64{Day: secondsPerDay * billion, 3600 * billion, 60 * billion, billion, 1e6, 1e3, 1}

func (u Unit) nanoseconds() int64 { return lengths[u] }

// PerLarger returns how many of a unit below Day make up the next larger one.
func (u Unit) PerLarger() int64 { return lengths[u-1] / lengths[u] }

// Times returns the length of n of a unit, from Day down.
func (u Unit) Times(n int64) Span {
	if u <= Second {
		return Span{Seconds: n * (u.nanoseconds() / billion)}
	}
	perSecond := billion / u.nanoseconds()
	return Span{floorDiv(n, perSecond), int32(floorMod(n, perSecond) * u.nanoseconds())}
}

// A Mode says which way to round.
type Mode uint8

// The modes, in the order of ModeNames.
const (
	Ceil Mode = iota
	Floor
	Expand
	Trunc
	HalfCeil
	HalfFloor
	HalfExpand
	HalfTrunc
	HalfEven
)

// ModeNames is how options name each Mode.
var ModeNames = []string{"ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfExpand", "halfTrunc", "halfEven"}

// Mirrored returns the mode that does to -x what m does to x.
func (m Mode) Mirrored() Mode {
	return [...]Mode{Floor, Ceil, Expand, Trunc, HalfFloor, HalfCeil, HalfExpand, HalfTrunc, HalfEven}[m]
}

// roundsUp decides for a positive amount that is rest above a multiple of step.
func (m Mode) roundsUp(rest, step Span, odd bool) bool {
	switch side := rest.Add(rest).Compare(step); {
	case rest == Span{}:
		return false
	case m < HalfCeil:
		return m == Ceil || m == Expand
	case side != 0:
		return side > 0
	}
	return m == HalfCeil || m == HalfExpand || m == HalfEven && odd
}

// A Rounding asks for a multiple of some number of a unit.
type Rounding struct {
	Unit Unit
	// Increment is from 1 to a billion.
	Increment int64
	Mode      Mode
}

func (r Rounding) step() Span { return r.Unit.Times(r.Increment) }

func (r Rounding) isExact() bool { return r.Unit == Nanosecond && r.Increment == 1 }

// CheckIncrement fails unless an increment of a unit of the clock cuts the next larger unit
// into equal parts. It returns a Rounding that is safe to use either way.
func (c *Calculator) CheckIncrement(r Rounding) Rounding {
	if r.Unit.IsDate() {
		return r
	}
	if whole := r.Unit.PerLarger(); r.Increment >= whole || whole%r.Increment != 0 {
		c.Fail("the roundingIncrement for " + r.Unit.Plural() + " must divide " + strconv.FormatInt(whole, 10) + " and be less than that")
		r.Increment = 1
	}
	return r
}

// CheckDividesDay is CheckIncrement for a step that must go evenly into 24 hours.
func (c *Calculator) CheckDividesDay(r Rounding) Rounding {
	if Day.nanoseconds()/r.Unit.nanoseconds()%r.Increment != 0 {
		c.Fail("the roundingIncrement must go evenly into a day")
		r.Increment = 1
	}
	return r
}
