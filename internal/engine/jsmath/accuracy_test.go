package jsmath

import (
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/test/nodetest"
)

var samples = flag.Int("samples", 600, "arguments to try for each function")

type sampler func(*rand.Rand) float64

// magnitudes draws from [2^lowest, 2^highest), half of the time near 1.
func magnitudes(lowest, highest int) sampler {
	return func(r *rand.Rand) float64 {
		from, to := lowest, highest
		if r.IntN(2) == 0 {
			from, to = max(from, -4), min(to, 5)
		}
		return scale(math.Float64frombits(1023<<52|r.Uint64()>>12), from+r.IntN(to-from))
	}
}

func (s sampler) signed() sampler {
	return func(r *rand.Rand) float64 { return math.Copysign(s(r), float64(r.IntN(2)-1)) }
}

func (s sampler) plus(offset float64) sampler {
	return func(r *rand.Rand) float64 { return s(r) + offset }
}

func (s sampler) or(other sampler) sampler {
	return func(r *rand.Rand) float64 { return []sampler{s, other}[r.IntN(2)](r) }
}

func nearRightAngles(r *rand.Rand) float64 { return mul(float64(1+r.IntN(1<<r.IntN(24))), math.Pi/2) }
func smallIntegers(r *rand.Rand) float64   { return float64(1 + r.IntN(60)) }

type function struct {
	name      string
	compute   func(x, y float64) float64
	reference func(x, y *big.Float) *big.Float
	x, y      sampler
}

func unary(name string, f func(float64) float64, reference func(*big.Float) *big.Float, x sampler) function {
	return function{
		name, func(x, _ float64) float64 { return f(x) }, func(x, _ *big.Float) *big.Float { return reference(x) },
		x, func(*rand.Rand) float64 { return 0 },
	}
}

func functions() []function {
	type B = *big.Float
	bigOne := exact(1)
	positive := magnitudes(-1074, 1024)
	nearOne := magnitudes(-52, -1).signed().plus(1)
	exponents := magnitudes(-60, 10).signed()
	unit := magnitudes(-60, 0).or(magnitudes(-52, -1).plus(-1)).signed()
	angles := magnitudes(-40, 24).or(positive.or(nearRightAngles)).signed()
	bigPow := func(x, y B) B { return bigExp(times(y, bigLog(x))) }
	return []function{
		unary("exp", Exp, bigExp, exponents),
		unary("expm1", Expm1, func(x B) B { return sub(bigExp(x), bigOne) }, exponents),
		unary("log", Log, bigLog, positive.or(nearOne)),
		unary("log1p", Log1p, func(x B) B { return bigLog(add(x, bigOne)) }, unit.or(magnitudes(-4, 80))),
		unary("log2", Log2, func(x B) B { return quo(bigLog(x), bigLn2) }, positive.or(nearOne)),
		unary("log10", Log10, func(x B) B { return quo(bigLog(x), bigLog(exact(10))) }, positive.or(nearOne)),
		unary("cbrt", Cbrt, oddly(func(x B) B { return bigPow(x, quo(bigOne, exact(3))) }), positive.signed()),
		unary("sin", Sin, bigSin, angles),
		unary("cos", Cos, bigCos, angles),
		unary("tan", Tan, func(x B) B { return quo(bigSin(x), bigCos(x)) }, angles),
		unary("asin", Asin, bigAsin, unit),
		unary("acos", Acos, func(x B) B { return sub(quo(bigPi, exact(2)), bigAsin(x)) }, unit),
		unary("atan", Atan, bigAtan, magnitudes(-70, 70).signed()),
		unary("sinh", Sinh, bigSinh, exponents),
		unary("cosh", Cosh, bigCosh, exponents),
		unary("tanh", Tanh, func(x B) B { return quo(bigSinh(x), bigCosh(x)) }, exponents),
		unary("asinh", Asinh, oddly(func(x B) B { return bigLog(add(x, sqrt(add(times(x, x), bigOne)))) }), magnitudes(-60, 60).signed()),
		unary("acosh", Acosh, func(x B) B { return bigLog(add(x, sqrt(sub(times(x, x), bigOne)))) }, magnitudes(-52, 60).plus(1)),
		unary("atanh", Atanh, func(x B) B { return quo(bigLog(quo(add(bigOne, x), sub(bigOne, x))), exact(2)) }, unit),
		{"atan2", Atan2, bigAtan2, magnitudes(-70, 70).or(positive).signed(), magnitudes(-70, 70).or(positive).signed()},
		{"pow", Pow, bigPow, magnitudes(-30, 30).or(nearOne), magnitudes(-10, 11).or(smallIntegers).signed()},
		{
			"hypot", func(x, y float64) float64 { return hypot(x, y) },
			func(x, y B) B { return sqrt(add(times(x, x), times(y, y))) }, positive.signed(), positive.signed(),
		},
	}
}

func (f function) arguments(count int) [][2]float64 {
	r := rand.New(rand.NewPCG(1, 2))
	list := make([][2]float64, count)
	for i := range list {
		list[i] = [2]float64{f.x(r), f.y(r)}
	}
	return list
}

func TestWithinOneUlp(t *testing.T) {
	for _, f := range functions() {
		t.Run(f.name, func(t *testing.T) {
			worst := 0.0
			for _, a := range f.arguments(*samples) {
				miss := ulpError(f.compute(a[0], a[1]), f.reference(exact(a[0]), exact(a[1])))
				require.Less(t, miss, 1.0, "at %v", a)
				worst = max(worst, miss)
			}
			t.Logf("worst error %.3f ulp", worst)
		})
	}
}

// The checksum was taken on amd64. It differs if another platform fuses or rounds differently.
func TestSameBitsOnEveryPlatform(t *testing.T) {
	var results []byte
	for _, f := range functions() {
		for _, a := range f.arguments(5000) {
			results = strconv.AppendUint(results, math.Float64bits(f.compute(a[0], a[1])), 16)
		}
	}
	assert.Equal(t, "7b2ee1c7", fmt.Sprintf("%08x", crc32.ChecksumIEEE(results)))
}

func literal(x float64) string {
	return strings.Replace(strconv.FormatFloat(x, 'g', -1, 64), "Inf", "Infinity", 1)
}

func askNode(t *testing.T, name string, arguments [][2]float64) []float64 {
	var requests [][2]string
	for _, a := range arguments {
		requests = append(requests, [2]string{literal(a[0]), literal(a[1])})
	}
	var results []float64
	for _, text := range nodetest.Map[string](t,
		`([x, y], _, __, r = Math.`+name+`(+x, +y)) => Object.is(r, -0) ? "-0" : "" + r`, requests) {
		result, err := strconv.ParseFloat(text, 64)
		require.NoError(t, err)
		results = append(results, result)
	}
	return results
}

func TestCloseToNode(t *testing.T) {
	edges := []float64{math.NaN()}
	for _, x := range []float64{0, 5e-324, 0.5, 1, 2, 3, 710, 1 << 53, math.MaxFloat64, math.Inf(1)} {
		edges = append(edges, x, -x)
	}
	for _, f := range functions() {
		t.Run(f.name, func(t *testing.T) {
			arguments, same := f.arguments(*samples), 0
			for _, x := range edges {
				for _, y := range edges {
					arguments = append(arguments, [2]float64{x, y})
				}
			}
			for i, want := range askNode(t, f.name, arguments) {
				got := f.compute(arguments[i][0], arguments[i][1])
				if literal(got) != literal(want) {
					require.True(t, isFinite(want) && want != 0, "at %v: got %v, want %v", arguments[i], got, want)
					require.Less(t, ulpError(got, exact(want)), 3.5, "at %v", arguments[i])
				} else if i < *samples {
					same++
				}
			}
			t.Logf("same bits as node for %.2f%%", 100*float64(same)/float64(*samples))
		})
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, f := range functions() {
		b.Run(f.name, func(b *testing.B) {
			for b.Loop() {
				f.compute(0.7, 1.3)
			}
		})
	}
}
