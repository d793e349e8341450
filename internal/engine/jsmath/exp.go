package jsmath

import "math"

const (
	// ln 2 in two parts. The head has 32 bits, so its small multiples are exact.
	ln2Head = 0x1.62e42feep-1
	ln2Tail = math.Ln2 - ln2Head

	expOverflow  = 709.782712893384
	expUnderflow = -745.1332191019411
)

var (
	expCoefficients = []float64{
		1.66666666666666019037e-01, -2.77777777770155933842e-03, 6.61375632143793436117e-05,
		-1.65339022054652515390e-06, 4.13813679705723846039e-08,
	}
	expm1Coefficients = []float64{
		1, -3.33333333333331316428e-02, 1.58730158725481460165e-03, -7.93650757867487942473e-05,
		4.00821782732936239552e-06, -2.01099218183624371326e-07,
	}
	expTaylor = []float64{1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040}
)

// reduceExponent writes x as k ln 2 + head - tail, with |head - tail| about ln 2 / 2 at most.
func reduceExponent(x float64) (k int, head, tail float64) {
	k = nearestInt(mul(x, math.Log2E))
	return k, x - mul(float64(k), ln2Head), mul(float64(k), ln2Tail)
}

// Exp is Math.exp.
func Exp(x float64) float64 {
	switch {
	case !(x <= expOverflow):
		return x + math.Inf(1)
	case x < expUnderflow:
		return 0
	case x == 1:
		return math.E // the approximation lands on its neighbour
	case math.Abs(x) < 0x1p-28:
		return 1 + x
	}
	k, head, tail := reduceExponent(x)
	r := head - tail
	square := mul(r, r)
	c := r - mul(square, horner(square, expCoefficients))
	return scale(1-((tail-mul(r, c)/(2-c))-head), k)
}

// Expm1 is Math.expm1.
func Expm1(x float64) float64 {
	switch {
	case !(x <= expOverflow):
		return x + math.Inf(1)
	case x < -40:
		return -1
	case math.Abs(x) < 0x1p-54:
		return x
	}
	k, head, tail := reduceExponent(x)
	r := orderedSum(head, -tail)
	half := mul(r.hi, 0.5)
	halfSquare := mul(r.hi, half)
	p := horner(halfSquare, expm1Coefficients)
	t := 3 - mul(p, half)
	e := mul(halfSquare, (p-t)/(6-mul(r.hi, t)))
	// e^r - 1 = r - excess. Each range takes the 1 off where that cancels least.
	excess := mul(r.hi, e-r.lo) - r.lo - halfSquare
	switch {
	case k == 0:
		return r.hi - excess
	case k == -1:
		return mul(0.5, r.hi-excess) - 0.5
	case k == 1 && r.hi < -0.25:
		return mul(-2, excess-(r.hi+0.5))
	case k == 1:
		return 1 + mul(2, r.hi-excess)
	case k < 0 || k > 56:
		return scale(1-(excess-r.hi), k) - 1
	case k < 20:
		return scale((1-pow2(-k))-(excess-r.hi), k)
	}
	return scale(r.hi-(excess+pow2(-k))+1, k)
}

// rootsOfTwo[i] is 2^(i/64).
var rootsOfTwo = func() (table [64]wide) {
	step := wide{hi: 2}
	for range 6 {
		step = step.sqrt()
	}
	table[0] = one
	for i := 1; i < len(table); i++ {
		table[i] = table[i-1].mul(step)
	}
	return table
}()

// wideExp returns e^x = m × 2^k to about 2^-67, for |x| < 1000.
func wideExp(x wide) (m wide, k int) {
	n := nearestInt(mul(x.hi, 64*math.Log2E))
	root := rootsOfTwo[n&63]
	r := x.add(ln2.times(mul(float64(n), -1.0/64)))
	return root.add(root.mul(smallExpm1(r))), n >> 6
}

// smallExpm1 needs |x| ≤ ln 2 / 128.
func smallExpm1(x wide) wide {
	return orderedSum(x.hi, x.lo+mul(x.hi, x.lo+mul(x.hi, horner(x.hi, expTaylor))))
}

// wideExpm1 needs |x| < 700.
func wideExpm1(x float64) wide {
	if math.Abs(x) < math.Ln2/128 {
		return smallExpm1(wide{hi: x})
	}
	m, k := wideExp(wide{hi: x})
	return m.scaled(pow2(k)).plus(-1)
}
