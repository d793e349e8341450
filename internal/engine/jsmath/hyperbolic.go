package jsmath

import "math"

const (
	// Below tiny, the odd functions here round to their argument.
	tiny = 0x1p-28
	// Above huge, x² ± 1 rounds to x².
	huge = 0x1p28
	// Above oneSided, e^-x is lost beside e^x.
	oneSided = 22
)

// Sinh is Math.sinh.
func Sinh(x float64) float64 {
	a := math.Abs(x)
	switch {
	case !(a >= tiny):
		return x
	case a >= oneSided:
		return flipBy(x, halfExp(a))
	}
	e, t := wideExpm1(a), Expm1(a)
	customary := t + t/(t+1)
	if a < 1 {
		customary = (t + t) - mul(t, t)/(t+1)
	}
	return mul(math.Copysign(0.5, x), e.add(e.div(e.plus(1))).settle(customary))
}

// Cosh is Math.cosh.
func Cosh(x float64) float64 {
	a := math.Abs(x)
	var customary float64
	switch {
	case math.IsNaN(a):
		return a
	case a >= oneSided:
		return halfExp(a)
	case a < math.Ln2/2:
		t := Expm1(a)
		customary = 1 + mul(t, t)/mul(2, 1+t)
	default:
		t := Exp(a)
		customary = mul(0.5, t) + 0.5/t
	}
	e := wideExpm1(a).plus(1)
	return e.add(one.div(e)).scaled(0.5).settle(customary)
}

// halfExp is e^x / 2, which is finite a little further than e^x.
func halfExp(x float64) float64 {
	if x > 711 {
		return math.Inf(1)
	}
	m, k := wideExp(wide{hi: x})
	return scale(m.settle(scale(Exp(x), -k)), k-1)
}

// Tanh is Math.tanh.
func Tanh(x float64) float64 {
	a := math.Abs(x)
	var customary float64
	switch {
	case !(a >= tiny):
		return x
	case a >= oneSided:
		return flipBy(x, 1)
	case a >= 1:
		customary = 1 - 2/(Expm1(a+a)+2)
	default:
		t := Expm1(-(a + a))
		customary = -t / (t + 2)
	}
	e := wideExpm1(a + a)
	return flipBy(x, e.div(e.plus(2)).settle(customary))
}

// Asinh is Math.asinh.
func Asinh(x float64) float64 {
	a := math.Abs(x)
	square := exactProduct(a, a)
	var customary float64
	switch {
	case a < tiny || !isFinite(a):
		return x
	case a > huge:
		return flipBy(x, logOfTwice(a))
	case a > 2:
		customary = Log(a + a + 1/(math.Sqrt(square.hi+1)+a))
	default:
		customary = Log1p(a + square.hi/(1+math.Sqrt(1+square.hi)))
	}
	return flipBy(x, square.plus(1).sqrt().plus(a).log().settle(customary))
}

// Acosh is Math.acosh.
func Acosh(x float64) float64 {
	var customary float64
	switch {
	case !(x >= 1):
		return math.NaN()
	case x == 1:
		return 0
	case !isFinite(x):
		return x
	case x >= huge:
		return logOfTwice(x)
	case x > 2:
		customary = Log(x + x - 1/(x+math.Sqrt(mul(x, x)-1)))
	default:
		t := x - 1
		customary = Log1p(t + math.Sqrt(t+t+mul(t, t)))
	}
	return exactProduct(x, x).plus(-1).sqrt().plus(x).log().settle(customary)
}

func logOfTwice(x float64) float64 { return wideLog(x).add(ln2).settle(Log(x) + math.Ln2) }

// Atanh is Math.atanh.
func Atanh(x float64) float64 {
	a := math.Abs(x)
	var customary float64
	switch {
	case !(a <= 1):
		return math.NaN()
	case a == 1:
		return flipBy(x, math.Inf(1))
	case a < tiny:
		return x
	case a < 0.5:
		customary = Log1p(a + a + mul(a+a, a)/(1-a))
	default:
		customary = Log1p((a + a) / (1 - a))
	}
	return mul(math.Copysign(0.5, x), exactSum(1, a).div(exactSum(1, -a)).log().settle(customary))
}
