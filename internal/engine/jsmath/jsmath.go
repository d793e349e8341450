// Package jsmath is JavaScript's arithmetic, with the same bits on every platform.
//
// Go may fuse x*y+z into one rounding, and its math package differs between
// processors. So this package uses only operations that IEEE 754 defines
// exactly, and every product that feeds a sum is wrapped in float64(), which
// forbids fusing. A result is within 1 ulp of the true value, and exact when
// the true value is a float64. The bits of a NaN are not specified.
//
// The common functions follow the methods and minimax coefficients of Sun's
// fdlibm, as node does, so they give node's bits. Where the customary method
// can miss by more than 1 ulp, a double-double value decides: see wide.settle.
//
// Nothing allocates, and every function takes bounded time for each operand.
package jsmath

import "math"

// unpack returns the integers for which |x| = mantissa × 2^exponent, for a finite x.
func unpack(x float64) (mantissa uint64, exponent int) {
	b := math.Float64bits(x)
	mantissa, biased := b&(1<<52-1), int(b>>52&0x7FF)
	if biased == 0 {
		return mantissa, -1074
	}
	return mantissa | 1<<52, biased - 1075
}

// pow2 needs n in [-1022, 1023].
func pow2(n int) float64 { return math.Float64frombits(uint64(n+1023) << 52) }

// scale returns x × 2^n, for |n| ≤ 2044. It rounds once if x × 2^(n/2) is normal.
func scale(x float64, n int) float64 {
	return float64(float64(x*pow2(n/2)) * pow2(n-n/2))
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// mul is a product that cannot fuse with a sum that uses it.
func mul(x, y float64) float64 { return float64(x * y) }

// horner evaluates a polynomial whose coefficients come constant term first.
func horner(x float64, coefficients []float64) float64 {
	sum := coefficients[len(coefficients)-1]
	for i := len(coefficients) - 2; i >= 0; i-- {
		sum = coefficients[i] + mul(x, sum)
	}
	return sum
}

// nearestInt rounds a small x, ties away from zero.
func nearestInt(x float64) int { return int(x + math.Copysign(0.5, x)) }

// leadingHalf clears the low 32 bits of x, so that its square is exact.
func leadingHalf(x float64) float64 {
	return math.Float64frombits(math.Float64bits(x) &^ math.MaxUint32)
}
