package jsmath

import (
	"math"
	"sync"
)

var (
	logCoefficients = []float64{
		6.666666666666735130e-01, 3.999999999940941908e-01, 2.857142874366239149e-01, 2.222219843214978396e-01,
		1.818357216161805012e-01, 1.531383769920937332e-01, 1.479819860511658591e-01,
	}
	logOddCoefficients  = []float64{logCoefficients[0], logCoefficients[2], logCoefficients[4], logCoefficients[6]}
	logEvenCoefficients = []float64{logCoefficients[1], logCoefficients[3], logCoefficients[5]}
)

// splitNearOne writes a finite x > 0 as m × 2^k, with m from about √½ to √2.
func splitNearOne(x float64) (m float64, k int) {
	if x < 0x1p-1022 {
		x, k = x*0x1p54, -54
	}
	const lowest = 0x3FE6A09C << 32
	b := math.Float64bits(x)
	shift := int64(b-lowest) >> 52
	return math.Float64frombits(b - uint64(shift)<<52), k + int(shift)
}

func inLogDomain(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// logOutsideDomain is any logarithm of zero, a negative, +Infinity or NaN.
func logOutsideDomain(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	}
	return x
}

// Log is Math.log.
func Log(x float64) float64 {
	if !inLogDomain(x) {
		return logOutsideDomain(x)
	}
	m, k := splitNearOne(x)
	head, tail := mul(float64(k), ln2Head), mul(float64(k), ln2Tail)
	// ln(1+f) = 2 atanh s, and series is what follows the first term, over s.
	f := m - 1
	s := f / (2 + f)
	s2 := mul(s, s)
	s4 := mul(s2, s2)
	series := mul(s2, horner(s4, logOddCoefficients)) + mul(s4, horner(s4, logEvenCoefficients))
	if 0.71 <= m && m < 1.38 {
		return head - ((mul(s, f-series) - tail) - f)
	}
	// Far from 1, taking f²/2 out first rounds less.
	halfSquare := mul(mul(0.5, f), f)
	return head - ((halfSquare - (mul(s, halfSquare+series) + tail)) - f)
}

// Log1p is Math.log1p.
func Log1p(x float64) float64 {
	sum := exactSum(1, x)
	switch {
	case !inLogDomain(sum.hi):
		return logOutsideDomain(sum.hi)
	case math.Abs(x) < 0x1p-54:
		return x
	case math.Abs(x) < 0x1p-29:
		return x - mul(mul(x, x), 0.5)
	}
	m, k := splitNearOne(sum.hi)
	f, tail := x, 0.0
	if k != 0 {
		f, tail = m-1, mul(float64(k), ln2Tail)+sum.lo/sum.hi
	}
	s := f / (2 + f)
	s2 := mul(s, s)
	series := mul(s2, horner(s2, logCoefficients))
	halfSquare := mul(mul(0.5, f), f)
	return mul(float64(k), ln2Head) - ((halfSquare - (mul(s, halfSquare+series) + tail)) - f)
}

// Log2 is Math.log2.
func Log2(x float64) float64 {
	if !inLogDomain(x) {
		return logOutsideDomain(x)
	}
	m, k := splitNearOne(x)
	return wideLogNearOne(m).mul(log2E).plus(float64(k)).hi
}

// Log10 is Math.log10.
func Log10(x float64) float64 {
	if !inLogDomain(x) {
		return logOutsideDomain(x)
	}
	const (
		log10Of2Head = 0x1.34413509f6p-2
		log10Of2Tail = math.Ln2/math.Ln10 - log10Of2Head
	)
	m, k := math.Frexp(x)
	if k > 0 {
		m, k = m+m, k-1
	}
	customary := mul(float64(k), log10Of2Tail) + mul(math.Log10E, Log(m)) + mul(float64(k), log10Of2Head)
	precise := wideLog(x).mul(log10E)
	if precise.hi == math.Floor(precise.hi) {
		return precise.hi // so that Log10(1e-5) is -5, though 1e-5 is not exact
	}
	return precise.settle(customary)
}

const firstLogStep = 45

// logSteps[i] is ln((firstLogStep+i)/64), once logStepsFilled is done.
var (
	logSteps       [47]wide
	logStepsFilled sync.Once
)

func fillLogSteps() {
	for i := range logSteps {
		n := float64(firstLogStep + i)
		s := wide{hi: n - 64}.div(wide{hi: n + 64})
		logSteps[i] = oddSeries(s, s.mul(s)).scaled(2)
	}
}

// wideLogNearOne takes an m from splitNearOne.
func wideLogNearOne(m float64) wide {
	logStepsFilled.Do(fillLogSteps)
	n := nearestInt(mul(m, 64))
	step := mul(float64(n), 1.0/64)
	s := wide{hi: m - step}.div(exactSum(m, step))
	return logSteps[n-firstLogStep].add(shortOddSeries(s, mul(s.hi, s.hi)).scaled(2))
}

// wideLog is ln x to about 2^-67, for a finite x > 0.
func wideLog(x float64) wide {
	m, k := splitNearOne(x)
	return ln2.times(float64(k)).add(wideLogNearOne(m))
}

// log needs a = 1 or a not within 2^-30 of it.
func (a wide) log() wide { return wideLog(a.hi).plus(a.lo / a.hi) }
