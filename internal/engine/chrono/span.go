package chrono

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

const (
	billion       = 1_000_000_000
	secondsPerDay = 86400

	fuelPerBigNumber = 50
)

// A Span is a signed length of time. Nanos is never negative, and is less than a second.
type Span struct {
	Seconds int64
	Nanos   int32
}

// Nanoseconds returns the Span of that many.
func Nanoseconds(n int64) Span { return Span{floorDiv(n, billion), int32(floorMod(n, billion))} }

// Days returns the Span of that many days of 24 hours.
func Days(n int64) Span { return Span{Seconds: n * secondsPerDay} }

func seconds(n int) Span { return Span{Seconds: int64(n)} }

func floorDiv(n, divisor int64) int64 {
	if n%divisor < 0 {
		return n/divisor - 1
	}
	return n / divisor
}

func floorMod(n, divisor int64) int64 { return n - floorDiv(n, divisor)*divisor }

// Add returns s + t.
func (s Span) Add(t Span) Span {
	if nanos := s.Nanos + t.Nanos; nanos < billion {
		return Span{s.Seconds + t.Seconds, nanos}
	}
	return Span{s.Seconds + t.Seconds + 1, s.Nanos + t.Nanos - billion}
}

// Sub returns s - t.
func (s Span) Sub(t Span) Span {
	if s.Nanos >= t.Nanos {
		return Span{s.Seconds - t.Seconds, s.Nanos - t.Nanos}
	}
	return Span{s.Seconds - t.Seconds - 1, s.Nanos - t.Nanos + billion}
}

func (s Span) negated() Span { return Span{}.Sub(s) }

// Abs returns the length of s.
func (s Span) Abs() Span {
	if s.Seconds < 0 {
		return s.negated()
	}
	return s
}

// Compare returns the sign of s - t.
func (s Span) Compare(t Span) int {
	if s.Seconds != t.Seconds {
		return cmp.Compare(s.Seconds, t.Seconds)
	}
	return cmp.Compare(s.Nanos, t.Nanos)
}

func (s Span) sign() int { return s.Compare(Span{}) }

func (s Span) day() int64 { return floorDiv(s.Seconds, secondsPerDay) }

// Day returns the day on which a Moment's time falls, as package calendar counts.
func (s Span) Day() int { return int(s.day()) }

// Midnight returns the start of the day.
func (s Span) Midnight() Span { return Days(s.day()) }

// TimeOfDay returns the time since Midnight.
func (s Span) TimeOfDay() Span { return Span{floorMod(s.Seconds, secondsPerDay), s.Nanos} }

// Milliseconds returns a Moment's time in milliseconds, rounded down, as Date counts.
func (s Span) Milliseconds() int64 { return s.Seconds*1000 + int64(s.Nanos/1e6) }

// Clock returns what a clock shows in the place of a unit, from Hour to Nanosecond.
func (s Span) Clock(u Unit) int {
	if u > Second {
		return int(int64(s.Nanos) / u.nanoseconds() % 1000)
	}
	return int(s.TimeOfDay().Seconds / (u.nanoseconds() / billion) % u.PerLarger())
}

// wholeDays rounds towards zero.
func (s Span) wholeDays() int64 { return int64(s.sign()) * s.Abs().day() }

// remainder returns what is left above the last multiple of a step, and whether that multiple
// is odd. A step is positive, and either whole seconds or at most a day.
func (s Span) remainder(step Span) (rest Span, odd bool) {
	if step.Nanos == 0 {
		steps := floorDiv(s.Seconds, step.Seconds)
		return Span{s.Seconds - steps*step.Seconds, s.Nanos}, steps&1 == 1
	}
	n := step.Seconds*billion + int64(step.Nanos)
	high, low := bits.Mul64(uint64(floorMod(s.Seconds, 2*n)), billion)
	ofTwo := (int64(bits.Rem64(high, low, uint64(2*n))) + int64(s.Nanos)) % (2 * n)
	return Nanoseconds(ofTwo % n), ofTwo >= n
}

// round rounds a length of time, whose sign decides what is towards zero.
func (s Span) round(step Span, mode Mode) Span {
	if s.Seconds < 0 {
		return s.negated().roundPoint(step, mode.Mirrored()).negated()
	}
	return s.roundPoint(step, mode)
}

// roundPoint rounds a point in time, for which towards zero is towards the past.
func (s Span) roundPoint(step Span, mode Mode) Span {
	rest, odd := s.remainder(step)
	if mode.roundsUp(rest, step, odd) {
		return s.Sub(rest).Add(step)
	}
	return s.Sub(rest)
}

// Big returns the nanoseconds of a Span.
func (c *Calculator) Big(s Span) *big.Int {
	c.Fuel += fuelPerBigNumber / 2
	n := big.NewInt(s.Seconds)
	return n.Add(n.Mul(n, big.NewInt(billion)), big.NewInt(int64(s.Nanos)))
}

// FromBig undoes Big, and fails for a number far beyond any valid Span.
func (c *Calculator) FromBig(nanoseconds *big.Int) Span {
	c.Fuel += fuelPerBigNumber / 2
	if nanoseconds.BitLen() > 88 {
		c.Fail(OutOfRange)
		return Span{}
	}
	whole, rest := new(big.Int).DivMod(nanoseconds, big.NewInt(billion), new(big.Int))
	return Span{whole.Int64(), int32(rest.Int64())}
}

// Ratio returns the float that is nearest to s / t, where t is positive.
func (c *Calculator) Ratio(s, t Span) float64 {
	const exactNanoseconds = 1<<53/billion - 1 // in seconds
	switch {
	case s.Nanos == 0 && t.Nanos == 0 && max(s.Abs().Seconds, t.Seconds) < 1<<53:
		return float64(s.Seconds) / float64(t.Seconds)
	case max(s.Abs().Seconds, t.Seconds) < exactNanoseconds:
		return float64(s.Seconds*billion+int64(s.Nanos)) / float64(t.Seconds*billion+int64(t.Nanos))
	}
	c.Fuel += fuelPerBigNumber
	f, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(c.Big(s)), new(big.Float).SetInt(c.Big(t))).Float64()
	return f
}

// spanOf returns a whole number of units, from Day down, that come to less than 2^54 seconds.
func (c *Calculator) spanOf(count float64, u Unit) Span {
	if math.Abs(count) < 1<<62 {
		return u.Times(int64(count))
	}
	c.Fuel += fuelPerBigNumber
	n, _ := big.NewFloat(count).Int(nil)
	return c.FromBig(n.Mul(n, big.NewInt(u.nanoseconds())))
}
