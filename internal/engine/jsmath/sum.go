package jsmath

import (
	"math"
	"math/bits"
	"slices"
)

// A Sum adds up to 2^64 numbers with no rounding until the end
// (Math.sumPrecise). The zero Sum is empty, and its value is -0.
type Sum struct {
	positive, negative fixedPoint
	nonFinite          float64 // the IEEE sum of the infinities and NaNs
	notNegativeZero    bool
}

// A fixedPoint counts units of 2^-1074, low word first.
type fixedPoint [34]uint64

// Add adds x to the sum.
func (s *Sum) Add(x float64) {
	s.notNegativeZero = s.notNegativeZero || x != 0 || !math.Signbit(x)
	switch {
	case !isFinite(x):
		s.nonFinite += x
	case x > 0:
		s.positive.add(x)
	case x < 0:
		s.negative.add(x)
	}
}

// Value returns the sum, rounded to nearest with ties to even.
func (s *Sum) Value() float64 {
	switch {
	case s.nonFinite != 0:
		return s.nonFinite
	case !s.notNegativeZero:
		return math.Copysign(0, -1)
	}
	if difference, ok := s.positive.minus(&s.negative); ok {
		return difference.round()
	}
	difference, _ := s.negative.minus(&s.positive)
	return -difference.round()
}

// add adds |x|.
func (p *fixedPoint) add(x float64) {
	mantissa, exponent := unpack(x)
	i, shift := (exponent+1074)/64, uint(exponent+1074)%64
	var carry uint64
	p[i], carry = bits.Add64(p[i], mantissa<<shift, 0)
	for carry += mantissa >> (64 - shift); carry != 0; {
		i++
		p[i], carry = bits.Add64(p[i], carry, 0)
	}
}

// minus returns p - q, and whether that is not negative.
func (p *fixedPoint) minus(q *fixedPoint) (difference fixedPoint, ok bool) {
	var borrow uint64
	for i := range p {
		difference[i], borrow = bits.Sub64(p[i], q[i], borrow)
	}
	return difference, borrow == 0
}

func (p *fixedPoint) round() float64 {
	i := len(p) - 1
	for i > 0 && p[i] == 0 {
		i--
	}
	if i == 0 && p[0] < 1<<53 {
		return math.Float64frombits(p[0])
	}
	zeros := bits.LeadingZeros64(p[i])
	top := p[i] << zeros
	if i > 0 {
		top |= p[i-1] >> (64 - zeros)
		if p[i-1]<<zeros != 0 || i > 1 && slices.Max(p[:i-1]) != 0 {
			top |= 1
		}
	}
	rounded := mul(float64(uint32(top>>32)), 1<<32) + float64(uint32(top))
	return scale(rounded, 64*i-zeros-1074)
}
