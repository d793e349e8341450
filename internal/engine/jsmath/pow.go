package jsmath

import "math"

// Pow is the ** operator. Unlike C's, it gives NaN for 1 ** NaN and (±1) ** ±Infinity.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return mul(x, x)
	case y == 0:
		return 1
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case !math.Signbit(x):
		return powMagnitude(x, y)
	case y != math.Floor(y) && x != 0 && isFinite(x):
		return math.NaN()
	case math.Abs(Mod(y, 2)) == 1:
		return -powMagnitude(-x, y)
	}
	return powMagnitude(-x, y)
}

// powMagnitude needs x ≥ 0 and y ≠ 0.
func powMagnitude(x, y float64) float64 {
	switch {
	case x == 1 && !isFinite(y):
		return math.NaN()
	case x == 1:
		return 1
	case x == 0 || !isFinite(x) || math.Abs(y) > 0x1p64:
		return saturate(x > 1 == (y > 0))
	case y == 0.5:
		return math.Sqrt(x)
	}
	if math.Abs(y) <= 1022 && y == math.Floor(y) {
		n := int(y)
		if x == 2 {
			return pow2(n)
		}
		if 0 < n && n <= 40 && 0x1p-22 < x && x < 0x1p24 {
			return powBySquaring(x, n)
		}
	}
	exponent := wideLog(x).times(y)
	if math.Abs(exponent.hi) > 750 {
		return saturate(exponent.hi > 0)
	}
	m, k := wideExp(exponent)
	return scale(m.hi, k)
}

func saturate(overflow bool) float64 {
	if overflow {
		return math.Inf(1)
	}
	return 0
}

// powBySquaring is exact while the power fits 106 bits, so it also rounds a
// tie such as 10 ** 23 as the literal does.
func powBySquaring(x float64, n int) float64 {
	power, square := one, wide{hi: x}
	for ; n > 1; n >>= 1 {
		if n&1 == 1 {
			power = power.mul(square)
		}
		square = square.mul(square)
	}
	return power.mul(square).hi
}

// Cbrt is Math.cbrt.
func Cbrt(x float64) float64 {
	a := math.Abs(x)
	switch {
	case a == 0 || !isFinite(a):
		return x
	case a < 0x1p-1022:
		return mul(Cbrt(x*0x1p54), 0x1p-18)
	}
	// A third of the bit pattern is a root good to 5 bits, and a polynomial makes that 23.
	const rebias = 715094163
	root := math.Float64frombits((math.Float64bits(a)>>32/3 + rebias) << 32)
	r := mul(mul(root, root), root/a)
	low := 1.87595182427177009643 + mul(r, -1.88497979543377169875+mul(r, 1.621429720105354466140))
	high := -0.758397934778766047437 + mul(r, 0.145996192886612446982)
	root = mul(root, low+mul(mul(mul(r, r), r), high))
	// Rounded up to 23 bits it squares exactly, and one step of Halley's method finishes.
	root = math.Float64frombits((math.Float64bits(root) + 1<<31) &^ (1<<30 - 1))
	q := a / mul(root, root)
	return math.Copysign(root+mul(root, (q-root)/(root+root+q)), x)
}
