package jsmath

import "math"

const (
	float16Sign     = 0x8000
	float16Infinity = 0x7C00
	float16NaN      = 0x7E00
)

// ToFloat16 returns the bits of the binary16 nearest to f, ties to even.
func ToFloat16(f float64) uint16 {
	sign := uint16(math.Float64bits(f)>>48) & float16Sign
	a := math.Abs(f)
	switch {
	case math.IsNaN(f):
		return float16NaN
	case a >= 65520:
		return sign | float16Infinity
	}
	// The leading bit of the mantissa adds one to the exponent field, and so does a carry out of it.
	exponent := max(int(math.Float64bits(a)>>52)-1023, -14)
	mantissa := int(math.RoundToEven(mul(a, pow2(10-exponent))))
	return sign | uint16((exponent+14)<<10+mantissa)
}

// FromFloat16 returns the value of the binary16 with the given bits.
func FromFloat16(b uint16) float64 {
	var a float64
	switch magnitude := b &^ float16Sign; {
	case magnitude > float16Infinity:
		return math.NaN()
	case magnitude == float16Infinity:
		a = math.Inf(1)
	case magnitude < 1<<10:
		a = mul(float64(magnitude), 0x1p-24)
	default:
		a = mul(float64(magnitude&(1<<10-1)|1<<10), pow2(int(magnitude>>10)-25))
	}
	if b&float16Sign != 0 {
		return -a
	}
	return a
}
