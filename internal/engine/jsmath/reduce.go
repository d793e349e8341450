package jsmath

import (
	"math"
	"math/bits"
)

// twoOverPi is 2/π in binary, with the point after the first word.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041,
	0xFE5163ABDEBBC561, 0xB7246E3A424DD2E0, 0x06492EEA09D1921C, 0xFE1DEB1CB129A73E,
	0xE88235F52EBB4484, 0xE99C7026B45F7E41, 0x3991D639835339F4, 0x9C845F8BBDF9283B,
	0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7, 0x4F463F669E5FEA2D,
	0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB,
}

// reduceAngle writes a finite x ≥ 0 as quadrant × π/2 + r, with |r| about π/4
// at most. Only the low two bits of quadrant count.
func reduceAngle(x float64) (quadrant int, r wide) {
	if x <= math.Pi/4 {
		return 0, wide{hi: x}
	}
	if x < 1<<20 {
		// Cody and Waite: the head has 33 bits, so its multiples are exact.
		const head = 0x1.921fb544p0
		n := nearestInt(mul(x, 2/math.Pi))
		r = orderedSum(x-mul(float64(n), head), -mul(float64(n), math.Pi/2-head))
		if math.Abs(r.hi) > x*0x1p-22 {
			return n, r
		}
	}
	return reduceAngleExactly(x)
}

// reduceAngleExactly is Payne and Hanek's method. Earlier bits of 2/π than the
// 192 that it takes add whole turns, and later ones are too small to matter.
func reduceAngleExactly(x float64) (quadrant int, r wide) {
	mantissa, exponent := unpack(x)
	first, shift := (exponent+62)/64, uint(exponent+62)%64
	window := func(i int) uint64 {
		return twoOverPi[first+i]<<shift | twoOverPi[first+i+1]>>(64-shift)
	}
	carryLow, low := bits.Mul64(mantissa, window(2))
	carryMid, mid := bits.Mul64(mantissa, window(1))
	mid, carry := bits.Add64(mid, carryLow, 0)
	top := mantissa*window(0) + carryMid + carry

	// Two bits of quadrant lead. Reading the rest as signed picks the nearer one.
	quadrant = int((top + 1<<61) >> 62)
	fraction := int64(top<<2) >> 2
	r = exactSum(mul(float64(fraction>>32), 0x1p-30), mul(float64(uint32(top)), 0x1p-62))
	r = r.plus(mul(float64(uint32(mid>>32)), 0x1p-94))
	r = r.plus(mul(float64(uint32(mid)), 0x1p-126))
	r = r.plus(mul(float64(uint32(low>>32)), 0x1p-158))
	return quadrant, r.mul(halfPi)
}
