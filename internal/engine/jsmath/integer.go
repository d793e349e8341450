package jsmath

import (
	"math"
	"math/bits"
)

// ToInt32 truncates f and wraps it modulo 2^32. NaN and the infinities give 0.
func ToInt32(f float64) int32 {
	if -(1<<63) < f && f < 1<<63 {
		return int32(int64(f))
	}
	// Out here the mantissa only moves left; a shift of 32 or more leaves 0.
	b := math.Float64bits(f)
	low := int32(b) << (b>>52&0x7FF - 1075)
	if f < 0 {
		return -low
	}
	return low
}

// Mod is the % operator: the exact remainder, with the sign of x.
func Mod(x, y float64) float64 {
	a, b := math.Abs(x), math.Abs(y)
	switch {
	case a < b:
		return x
	case !(a <= math.MaxFloat64 && b > 0):
		return math.NaN()
	case a < 1<<63:
		if i, j := int64(a), int64(b); float64(i) == a && float64(j) == b {
			return math.Copysign(float64(i%j), x)
		}
	}
	rest, exponent := unpack(a)
	divisor, divisorExponent := unpack(b)
	rest %= divisor
	for gap := exponent - divisorExponent; gap > 0; gap -= 64 {
		shift := uint(min(gap, 64))
		_, rest = bits.Div64(rest>>(64-shift), rest<<shift, divisor)
	}
	return math.Copysign(scale(float64(int64(rest)), divisorExponent), x)
}

// Round is Math.round: ties go toward +Infinity, and the sign of x is kept.
func Round(x float64) float64 {
	up := math.Ceil(x)
	if up-0.5 > x {
		return up - 1
	}
	return up
}
