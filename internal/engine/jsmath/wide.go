package jsmath

import "math"

// A wide is the unevaluated sum hi + lo, which carries about 106 bits (Dekker's
// double-double). hi is that sum rounded to nearest. Operands must stay clear
// of overflow.
type wide struct{ hi, lo float64 }

const (
	halfPiHi = 0x1.921fb54442d18p0
	halfPiLo = math.Pi/2 - halfPiHi
)

var (
	one    = wide{hi: 1}
	halfPi = wide{halfPiHi, halfPiLo}
	ln2    = wide{0x1.62e42fefa39efp-1, math.Ln2 - 0x1.62e42fefa39efp-1}
	log2E  = one.div(ln2)
	log10E = wide{0x1.bcb7b1526e50ep-2, math.Log10E - 0x1.bcb7b1526e50ep-2}
)

func exactSum(x, y float64) wide {
	sum := x + y
	fromY := sum - x
	return wide{sum, (x - (sum - fromY)) + (y - fromY)}
}

// orderedSum is exactSum for |x| ≥ |y|.
func orderedSum(x, y float64) wide {
	sum := x + y
	return wide{sum, (x - sum) + y}
}

// exactProduct relies on math.FMA, which rounds once with or without hardware for it.
func exactProduct(x, y float64) wide {
	product := mul(x, y)
	return wide{product, math.FMA(x, y, -product)}
}

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

// scaled multiplies by a power of two.
func (a wide) scaled(factor float64) wide { return wide{mul(a.hi, factor), mul(a.lo, factor)} }

func (a wide) plus(x float64) wide {
	sum := exactSum(a.hi, x)
	return orderedSum(sum.hi, sum.lo+a.lo)
}

func (a wide) add(b wide) wide {
	sum := exactSum(a.hi, b.hi)
	return orderedSum(sum.hi, sum.lo+(a.lo+b.lo))
}

func (a wide) times(x float64) wide {
	product := exactProduct(a.hi, x)
	return orderedSum(product.hi, product.lo+mul(a.lo, x))
}

func (a wide) mul(b wide) wide {
	product := exactProduct(a.hi, b.hi)
	return orderedSum(product.hi, product.lo+(mul(a.hi, b.lo)+mul(a.lo, b.hi)))
}

func (a wide) div(b wide) wide {
	quotient := float64(a.hi / b.hi)
	back := exactProduct(quotient, b.hi)
	rest := (a.hi - back.hi) - back.lo + (a.lo - mul(quotient, b.lo))
	return orderedSum(quotient, float64(rest/b.hi))
}

// sqrt needs a > 0.
func (a wide) sqrt() wide {
	root := math.Sqrt(a.hi)
	square := exactProduct(root, root)
	return orderedSum(root, ((a.hi-square.hi)-square.lo+a.lo)/(root+root))
}

// settle rounds a, which must be good to 2^-60. Both floats around it are
// within 1 ulp, so it returns customary, the result of the formula that node
// uses, if that is one of them and a is not itself a float.
func (a wide) settle(customary float64) float64 {
	if math.Abs(a.lo) > math.Abs(a.hi)*0x1p-59 && customary == math.Nextafter(a.hi, math.Copysign(math.MaxFloat64, a.lo)) {
		return customary
	}
	return a.hi
}

// oddSeries sums x × ratio^n / (2n+1), which is atanh x for a ratio of x² and
// atan x for -x². It fills tables, for |x| < 1/5.
func oddSeries(x, ratio wide) wide {
	sum := x
	for divisor := 3.0; math.Abs(x.hi) > 0x1p-90; divisor += 2 {
		x = x.mul(ratio)
		sum = sum.add(x.div(wide{hi: divisor}))
	}
	return sum
}

var oddReciprocals = []float64{1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11}

// shortOddSeries is oddSeries to 2^-64, for |x| ≤ 1/64.
func shortOddSeries(x wide, ratio float64) wide {
	return orderedSum(x.hi, x.lo+mul(ratio, x.lo+mul(x.hi, horner(ratio, oddReciprocals))))
}
