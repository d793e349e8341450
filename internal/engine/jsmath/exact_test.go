package jsmath

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var negativeZero = math.Copysign(0, -1)

func TestPowersOfTenAreTheLiterals(t *testing.T) {
	for n := -307; n <= 308; n++ {
		power, err := strconv.ParseFloat("1e"+strconv.Itoa(n), 64)
		require.NoError(t, err)
		assert.Equal(t, power, Pow(10, float64(n)))
		assert.Equal(t, float64(n), Log10(power))
	}
}

func TestRepresentableResultsAreExact(t *testing.T) {
	for n := -1074; n <= 1023; n++ {
		require.Equal(t, math.Ldexp(1, n), Pow(2, float64(n)))
		require.Equal(t, math.Ldexp(1, n), Pow(0.25, float64(n)/-2))
		require.Equal(t, float64(n), Log2(math.Ldexp(1, n)))
	}
	for n := 1.0; n < 3000; n++ {
		require.Equal(t, -n, Cbrt(-n*n*n))
		require.Equal(t, n*n*n, Pow(n*n, 1.5))
		require.Equal(t, -n*n*n, Pow(-n, 3))
		require.Equal(t, n*n+1, hypot(n*n-1, 2*n))
		require.Equal(t, 7*n, hypot(2*n, 3*n, 6*n))
	}
}

func TestHardestAngle(t *testing.T) {
	x := math.Ldexp(6381956970095103, 797) // the float nearest to a multiple of π/2
	assert.Equal(t, nearest(bigCos(exact(x))), Cos(x))
}

func TestModAndToInt32(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	operands := magnitudes(-1074, 1024).or(magnitudes(0, 90)).or(smallIntegers).signed()
	for range 5000 {
		x, y := operands(r), operands(r)
		require.Equal(t, literal(math.Mod(x, y)), literal(Mod(x, y)), "%v %% %v", x, y)
		whole, _ := exact(x).Int(nil)
		require.Equal(t, int32(whole.And(whole, big.NewInt(math.MaxUint32)).Int64()), ToInt32(x), x)
	}
	edges := []float64{0, negativeZero, 3, -3, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, x := range edges {
		for _, y := range edges {
			assert.Equal(t, literal(math.Mod(x, y)), literal(Mod(x, y)), "%v %% %v", x, y)
		}
		if !isFinite(x) {
			assert.Zero(t, ToInt32(x))
		}
	}
}

func TestRound(t *testing.T) {
	for _, c := range [][2]float64{
		{0.49999999999999994, 0}, {0.5, 1}, {2.5, 3}, {-2.5, -2}, {-0.5, negativeZero}, {-0.6, -1},
		{1<<52 + 1, 1<<52 + 1}, {1<<52 - 0.5, 1 << 52}, {-(1<<52 + 1), -(1<<52 + 1)},
		{math.Inf(1), math.Inf(1)}, {math.NaN(), math.NaN()},
	} {
		assert.Equal(t, literal(c[1]), literal(Round(c[0])), c[0])
	}
}

func TestFloat16(t *testing.T) {
	assert.Equal(t, 1.0, FromFloat16(0x3C00))
	assert.Equal(t, -65504.0, FromFloat16(0xFBFF))
	assert.Equal(t, 0x1p-24, FromFloat16(1))
	assert.True(t, math.IsNaN(FromFloat16(ToFloat16(math.NaN()))))
	for b := range uint16(float16Infinity) {
		value := FromFloat16(b)
		tie := (value + min(FromFloat16(b+1), 65536)) / 2
		require.Equal(t, b|float16Sign, ToFloat16(-value))
		require.Equal(t, b, ToFloat16(math.Nextafter(tie, 0)))
		require.Equal(t, b+b&1, ToFloat16(tie))
		require.Equal(t, b+1, ToFloat16(math.Nextafter(tie, 1e9)))
	}
}

func sumOf(values ...float64) float64 {
	var s Sum
	for _, v := range values {
		s.Add(v)
	}
	return s.Value()
}

func TestSum(t *testing.T) {
	const largest = math.MaxFloat64
	for _, c := range [][2]float64{
		{negativeZero, sumOf()},
		{negativeZero, sumOf(negativeZero)},
		{0, sumOf(-1, 1)},
		{largest, sumOf(largest, largest, -largest)},
		{math.Inf(1), sumOf(largest, 0x1p970)},
		{largest, sumOf(largest, 0x1p970, -5e-324)},
		{1, sumOf(1, 0x1p-53)},
		{1 + 0x1p-52, sumOf(1, 0x1p-53, 5e-324)},
		{math.Inf(-1), sumOf(1, math.Inf(-1))},
		{math.NaN(), sumOf(math.Inf(1), math.Inf(-1))},
	} {
		assert.Equal(t, literal(c[0]), literal(c[1]))
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		lowest, values, want := r.IntN(2000)-1074, make([]float64, 1+r.IntN(8)), new(big.Float).SetPrec(2200)
		for i := range values {
			values[i] = scale(float64(r.Int64N(1<<53)-1<<52), lowest+r.IntN(40))
			want.Add(want, exact(values[i]))
		}
		require.Equal(t, nearest(want), sumOf(values...), values)
	}
}

func hypot(values ...float64) float64 {
	var norm Norm
	for _, v := range values {
		norm.Measure(v)
	}
	norm.Add(values)
	return norm.Value()
}
