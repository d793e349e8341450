package jsmath

import "math"

var (
	sinCoefficients = []float64{
		8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06,
		-2.50507602534068634195e-08, 1.58969099521155010221e-10,
	}
	cosCoefficients = []float64{
		4.16666666666666019037e-02, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
		-2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11,
	}
	tanOddCoefficients = []float64{
		1.33333333333201242699e-01, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
		5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05,
	}
	tanEvenCoefficients = []float64{
		5.39682539762260521377e-02, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
		2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05,
	}
)

// Sin is Math.sin.
func Sin(x float64) float64 {
	switch a := math.Abs(x); {
	case a < 0x1p-27:
		return x
	case !isFinite(a):
		return math.NaN()
	default:
		return flipBy(x, sinInQuadrant(reduceAngle(a)))
	}
}

// Cos is Math.cos.
func Cos(x float64) float64 {
	if !isFinite(x) {
		return math.NaN()
	}
	quadrant, r := reduceAngle(math.Abs(x))
	return sinInQuadrant(quadrant+1, r)
}

// Tan is Math.tan.
func Tan(x float64) float64 {
	switch a := math.Abs(x); {
	case a < 0x1p-28:
		return x
	case !isFinite(a):
		return math.NaN()
	default:
		return flipBy(x, tanInQuadrant(reduceAngle(a)))
	}
}

// flipBy negates y if x is negative, which extends an odd function to x < 0.
func flipBy(x, y float64) float64 {
	return math.Float64frombits(math.Float64bits(y) ^ math.Float64bits(x)&(1<<63))
}

func sinInQuadrant(quadrant int, r wide) float64 {
	var y float64
	if quadrant&1 == 0 {
		y = smallSin(r)
	} else {
		y = smallCos(r)
	}
	if quadrant&2 != 0 {
		return -y
	}
	return y
}

func smallSin(r wide) float64 {
	const cubic = -1.66666666666666324348e-01
	square := mul(r.hi, r.hi)
	cube := mul(square, r.hi)
	series := horner(square, sinCoefficients)
	if r.lo == 0 {
		return r.hi + mul(cube, cubic+mul(square, series))
	}
	return r.hi - ((mul(square, mul(0.5, r.lo)-mul(cube, series)) - r.lo) - mul(cube, cubic))
}

func smallCos(r wide) float64 {
	square := mul(r.hi, r.hi)
	rest := mul(square, mul(square, horner(square, cosCoefficients))) - mul(r.hi, r.lo)
	// Taking a short number near r²/2 from both 1 and r²/2 is exact, and shrinks the rounding.
	var offset float64
	if a := math.Abs(r.hi); a > 0.78125 {
		offset = 0.28125
	} else if a >= 0.3 {
		offset = leadingHalf(a * 0.25)
	}
	return (1 - offset) - ((mul(0.5, square) - offset) - rest)
}

func tanInQuadrant(quadrant int, r wide) float64 {
	odd := quadrant&1 == 1
	if math.Abs(r.hi) < 0x1.59428p-1 {
		tan := orderedSum(r.hi, tanExcess(r))
		if odd {
			return -one.div(tan).hi
		}
		return tan.hi
	}
	// Near π/4 the polynomial is weak, so use tan(π/4 - d) = (1 - tan d) / (1 + tan d).
	d := (halfPiHi/2 - math.Abs(r.hi)) + (halfPiLo/2 - flipBy(r.hi, r.lo))
	excess := tanExcess(wide{hi: d})
	tan, unit := d+excess, 1.0
	if odd {
		unit = -1
	}
	return flipBy(r.hi, unit-mul(2, d-(mul(tan, tan)/(tan+unit)-excess)))
}

// tanExcess is tan r - r.hi.
func tanExcess(r wide) float64 {
	const cubic = 3.33333333333334091986e-01
	square := mul(r.hi, r.hi)
	cube, fourth := mul(square, r.hi), mul(square, square)
	series := horner(fourth, tanOddCoefficients) + mul(square, horner(fourth, tanEvenCoefficients))
	return r.lo + mul(square, mul(cube, series)+r.lo) + mul(cubic, cube)
}
