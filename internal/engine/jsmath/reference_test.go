package jsmath

import (
	"math"
	"math/big"
)

// The references use plain series at high precision, and share nothing with the code under test.

const referenceBits = 192

func exact(x float64) *big.Float { return new(big.Float).SetPrec(referenceBits).SetFloat64(x) }

func add(a, b *big.Float) *big.Float   { return new(big.Float).Add(a, b) }
func sub(a, b *big.Float) *big.Float   { return new(big.Float).Sub(a, b) }
func times(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }
func quo(a, b *big.Float) *big.Float   { return new(big.Float).Quo(a, b) }
func neg(a *big.Float) *big.Float      { return new(big.Float).Neg(a) }
func sqrt(a *big.Float) *big.Float     { return new(big.Float).Sqrt(a) }

func nearest(a *big.Float) float64 {
	f, _ := a.Float64()
	return f
}

func negligible(term, sum *big.Float) bool {
	return term.Sign() == 0 || term.MantExp(nil) < sum.MantExp(nil)-int(sum.Prec())
}

func bigOddSeries(x, ratio *big.Float) *big.Float {
	sum := x
	for n := 3.0; !negligible(x, sum); n += 2 {
		x = times(x, ratio)
		sum = add(sum, quo(x, exact(n)))
	}
	return sum
}

var bigPi = func() *big.Float {
	arccot := func(n float64) *big.Float {
		x := quo(exact(1).SetPrec(1400), exact(n))
		return bigOddSeries(x, neg(times(x, x)))
	}
	return sub(times(exact(16), arccot(5)), times(exact(4), arccot(239)))
}()

func bigExp(x *big.Float) *big.Float {
	const halvings = 16
	x = quo(x, exact(1<<halvings))
	sum, term := exact(1), exact(1)
	for n := 1.0; !negligible(term, sum); n++ {
		term = quo(times(term, x), exact(n))
		sum = add(sum, term)
	}
	for range halvings {
		sum = times(sum, sum)
	}
	return sum
}

func bigLogNearOne(x *big.Float) *big.Float {
	s := quo(sub(x, exact(1)), add(x, exact(1)))
	return times(exact(2), bigOddSeries(s, times(s, s)))
}

var bigLn2 = bigLogNearOne(exact(2))

func bigLog(x *big.Float) *big.Float {
	k := times(x, exact(math.Sqrt2)).MantExp(nil) - 1
	return add(bigLogNearOne(new(big.Float).SetMantExp(x, -k)), times(exact(float64(k)), bigLn2))
}

func bigSin(x *big.Float) *big.Float {
	turn := add(bigPi, bigPi)
	turns, _ := quo(x, turn).Int(nil)
	x = sub(x, times(turn, new(big.Float).SetInt(turns))).SetPrec(referenceBits)
	sum, term := x, x
	for n := 2.0; !negligible(term, sum); n += 2 {
		term = quo(times(term, times(x, x)), exact(-n*(n+1)))
		sum = add(sum, term)
	}
	return sum
}

func bigCos(x *big.Float) *big.Float { return bigSin(add(x, quo(bigPi, exact(2)))) }

func bigAtan(x *big.Float) *big.Float {
	for range 3 {
		x = quo(x, add(exact(1), sqrt(add(exact(1), times(x, x)))))
	}
	return times(exact(8), bigOddSeries(x, neg(times(x, x))))
}

func bigAsin(x *big.Float) *big.Float { return bigAtan(quo(x, sqrt(sub(exact(1), times(x, x))))) }

func bigSinh(x *big.Float) *big.Float { return quo(sub(bigExp(x), bigExp(neg(x))), exact(2)) }
func bigCosh(x *big.Float) *big.Float { return quo(add(bigExp(x), bigExp(neg(x))), exact(2)) }

func bigAtan2(y, x *big.Float) *big.Float {
	angle := bigAtan(quo(y, x))
	if x.Sign() < 0 {
		return add(angle, times(bigPi, exact(float64(y.Sign()))))
	}
	return angle
}

// oddly extends f from positive arguments to negative ones.
func oddly(f func(*big.Float) *big.Float) func(*big.Float) *big.Float {
	return func(x *big.Float) *big.Float {
		return times(exact(float64(x.Sign())), f(new(big.Float).Abs(x)))
	}
}

// ulpError measures got in units of the last place of want.
func ulpError(got float64, want *big.Float) float64 {
	if math.IsInf(got, 0) && got == nearest(want) {
		return 0
	}
	ulpExponent := max(want.MantExp(nil)-53, -1074)
	return math.Abs(nearest(new(big.Float).SetMantExp(sub(exact(got), want), -ulpExponent)))
}
