package jsmath

import (
	"math"
	"sync"
)

var (
	asinNumerator = []float64{
		1.66666666666666657415e-01, -3.25565818622400915405e-01, 2.01212532134862925881e-01,
		-4.00555345006794114027e-02, 7.91534994289814532176e-04, 3.47933107596021167570e-05,
	}
	asinDenominator = []float64{
		1, -2.40339491173441421878e+00, 2.02094576023350569471e+00,
		-6.88283971605453293030e-01, 7.70381505559019352791e-02,
	}
	atanOddCoefficients = []float64{
		3.33333333333329318027e-01, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
		6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02,
	}
	atanEvenCoefficients = []float64{
		-1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02,
		-5.83357013379057348645e-02, -3.65315727442169155270e-02,
	}
)

// asinExcess is asin(x)/x - 1, given x² ≤ 1/4.
func asinExcess(square float64) float64 {
	return mul(square, horner(square, asinNumerator)) / horner(square, asinDenominator)
}

// sqrtParts splits root = √square into a short head and the rest of the true root.
func sqrtParts(square, root float64) (head, tail float64) {
	head = leadingHalf(root)
	return head, (square - mul(head, head)) / (root + head)
}

// Asin is Math.asin.
func Asin(x float64) float64 {
	a := math.Abs(x)
	switch {
	case !(a <= 1):
		return math.NaN()
	case a < 0x1p-27:
		return x
	case a < 0.5:
		return x + mul(x, asinExcess(mul(x, x)))
	}
	// asin a = π/2 - 2 asin √((1-a)/2)
	square := mul(1-a, 0.5)
	root := math.Sqrt(square)
	excess := mul(root, asinExcess(square))
	if a >= 0.975 {
		return flipBy(x, halfPiHi-(mul(2, root+excess)-halfPiLo))
	}
	head, tail := sqrtParts(square, root)
	small := mul(2, excess) - (halfPiLo - mul(2, tail))
	return flipBy(x, halfPiHi/2-(small-(halfPiHi/2-mul(2, head))))
}

// Acos is Math.acos.
func Acos(x float64) float64 {
	a := math.Abs(x)
	switch {
	case !(a <= 1):
		return math.NaN()
	case x == 1:
		return 0
	case a < 0.5:
		return halfPiHi - (x - (halfPiLo - mul(x, asinExcess(mul(x, x)))))
	}
	square := mul(1-a, 0.5)
	root := math.Sqrt(square)
	excess := mul(root, asinExcess(square))
	if x < 0 {
		return math.Pi - mul(2, root+(excess-halfPiLo))
	}
	head, tail := sqrtParts(square, root)
	return mul(2, head+(excess+tail))
}

// Atan is Math.atan.
func Atan(x float64) float64 {
	// atan a = atan c + atan t, for the nearest c of 0, 1/2, 1, 3/2 and infinity.
	var base wide
	var t float64
	switch a := math.Abs(x); {
	case !(a >= 0x1p-27):
		return x
	case a < 7.0/16:
		t = a
	case a < 11.0/16:
		base, t = wide{4.63647609000806093515e-01, 2.26987774529616870924e-17}, (a+a-1)/(2+a)
	case a < 19.0/16:
		base, t = wide{halfPiHi / 2, halfPiLo / 2}, (a-1)/(a+1)
	case a < 39.0/16:
		base, t = wide{9.82793723247329054082e-01, 1.39033110312309984516e-17}, (a-1.5)/(1+mul(1.5, a))
	default:
		base, t = halfPi, -1/a
	}
	t2 := mul(t, t)
	t4 := mul(t2, t2)
	series := mul(t2, horner(t4, atanOddCoefficients)) + mul(t4, horner(t4, atanEvenCoefficients))
	return flipBy(x, base.hi-((mul(t, series)-base.lo)-t))
}

// Atan2 is Math.atan2.
func Atan2(y, x float64) float64 {
	rise, run := math.Abs(y), math.Abs(x)
	slope := rise / run
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case rise == 0:
		slope = 0
	case rise == run:
		slope, rise, run = 1, 1, 1 // also for two infinities
	}
	switch {
	case slope > 0x1p60:
		return flipBy(y, math.Pi/2)
	case slope < 0x1p-60 && math.Signbit(x):
		return flipBy(y, math.Pi)
	case slope < 0x1p-60:
		return flipBy(y, slope)
	}
	_, k := math.Frexp(run)
	precise, customary := wideAngle(scale(rise, -k), scale(run, -k)), Atan(slope)
	if x < 0 {
		precise, customary = halfPi.scaled(2).add(precise.neg()), math.Pi-(customary-2*halfPiLo)
	}
	return flipBy(y, precise.settle(customary))
}

// atanSteps[i] is atan(i/32), once atanStepsFilled is done. Filling it would delay every start.
var (
	atanSteps       [33]wide
	atanStepsFilled sync.Once
)

func fillAtanSteps() {
	for i := 1; i < len(atanSteps); i++ {
		t := wide{hi: 32}.div(wide{hi: float64(1024 + i*(i-1))})
		atanSteps[i] = atanSteps[i-1].add(oddSeries(t, t.mul(t).neg()))
	}
}

// wideAngle is atan(rise/run), for positive operands of moderate size.
func wideAngle(rise, run float64) wide {
	if rise > run {
		return halfPi.add(wideAngle(run, rise).neg())
	}
	atanStepsFilled.Do(fillAtanSteps)
	n := nearestInt(mul(rise/run, 32))
	step := mul(float64(n), 1.0/32)
	t := exactProduct(-step, run).plus(rise).div(exactProduct(step, rise).plus(run))
	return atanSteps[n].add(shortOddSeries(t, -mul(t.hi, t.hi)))
}
