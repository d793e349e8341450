package numtext

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/test/nodetest"
)

func text(f float64) string { return string(Append(nil, f)) }

func signedText(f float64) string {
	if f == 0 && math.Signbit(f) {
		return "-0"
	}
	return text(f)
}

func TestFormats(t *testing.T) {
	for want, got := range map[string][]byte{
		"0":                     Append(nil, math.Copysign(0, -1)),
		"-Infinity":             Append(nil, math.Inf(-1)),
		"1e+21":                 Append(nil, 1e21),
		"100000000000000000000": Append(nil, 1e20),
		"0.000001":              Append(nil, 1e-6),
		"1.5e-7":                Append(nil, 1.5e-7),
		"3":                     AppendFixed(nil, 2.5, 0),
		"0.13":                  AppendFixed(nil, 0.125, 2),
		"0.3":                   AppendFixed(nil, 0.25, 1),
		"1.00":                  AppendFixed(nil, 1.005, 2),
		"-0.0":                  AppendFixed(nil, -0.01, 1),
		"3e+1":                  AppendExponential(nil, 25, 0),
		"0.00e+0":               AppendExponential(nil, 0, 2),
		"1.0e+2":                AppendPrecision(nil, 99.5, 2),
		"0.0000012":             AppendPrecision(nil, 1.23e-6, 2),
		"-ff.8":                 AppendRadix(nil, -255.5, 16),
	} {
		assert.Equal(t, want, string(got))
	}
}

func TestLengthBoundsAreTight(t *testing.T) {
	assert.Len(t, Append(nil, -1.2345678901234567e-6), MaxLen)
	assert.Len(t, AppendFixed(nil, -9e20, 100), MaxDigitsLen)
	assert.Len(t, AppendRadix(nil, -math.SmallestNonzeroFloat64, 2), MaxRadixLen)
}

func randomNumber(r *rand.Rand) float64 {
	switch r.IntN(4) {
	case 0:
		return math.Float64frombits(r.Uint64())
	case 1:
		return math.Ldexp(float64(r.IntN(4000)-2000), -r.IntN(12)) // rich in ties
	case 2:
		return float64(r.IntN(2000)) * math.Pow10(r.IntN(40)-15)
	}
	return math.Ldexp(r.Float64(), r.IntN(100)-30)
}

func TestTextReadsBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		if f := randomNumber(r); !math.IsNaN(f) {
			require.Equal(t, f, Parse(Append(nil, f), nil))
		}
	}
}

func TestFormatsMatchNode(t *testing.T) {
	type request struct {
		Number        string
		Digits, Radix int
	}
	r := rand.New(rand.NewPCG(3, 4))
	var requests []request
	var got [][]string
	for range 20000 {
		f, digits, radix := randomNumber(r), r.IntN([]int{4, 20, 100}[r.IntN(3)]), 2+r.IntN(35)
		requests = append(requests, request{text(f), digits, radix})
		got = append(got, []string{
			text(f), string(AppendRadix(nil, f, radix)), string(AppendFixed(nil, f, digits)),
			string(AppendExponential(nil, f, digits-1)), string(AppendPrecision(nil, f, digits+1)),
		})
	}
	want := nodetest.Map[[]string](t, `({Number: s, Digits: d, Radix: r}, _, __, f = +s) =>
		["" + f, f.toString(r), f.toFixed(d), f.toExponential(d ? d - 1 : undefined), f.toPrecision(d + 1)]`, requests)
	for i := range want {
		require.Equal(t, want[i], got[i], "%+v", requests[i])
	}
}

func TestParsersMatchNode(t *testing.T) {
	type request struct {
		Text  string
		Radix int
	}
	pieces := []string{
		"0", "1", "7", "9", "101", "9007199254740993", "20000000000001", "00000000000000000000", "308", "324", ".", ".", "e", "E",
		"-", "+", "0x", "0b", "0O", "f", "Z", "_", "Infinity", "Inf", " ", "\n", "\u00a0", "\ufeff", "\u180e", "\u0131", "\u0165",
	}
	r := rand.New(rand.NewPCG(5, 6))
	var requests []request
	var got [][]string
	for range 40000 {
		var s string
		for range r.IntN(6) {
			s += pieces[r.IntN(len(pieces))]
		}
		units, radix := utf16.Encode([]rune(s)), r.IntN(2)*r.IntN(38)
		requests = append(requests, request{s, radix})
		got = append(got, []string{signedText(Parse(units, nil)), signedText(ParseFloat(units, nil)), signedText(ParseInt(units, radix, nil))})
	}
	want := nodetest.Map[[]string](t, `({Text: s, Radix: r}) =>
		[+s, parseFloat(s), parseInt(s, r)].map(f => Object.is(f, -0) ? "-0" : "" + f)`, requests)
	for i := range want {
		require.Equal(t, want[i], got[i], "%+v", requests[i])
	}
}

func TestLongInput(t *testing.T) {
	zeros := strings.Repeat("0", 200000)
	for name, c := range map[string]struct {
		text string
		want float64
	}{
		"a tie goes to even":          {"9007199254740993." + zeros, 1 << 53},
		"a far digit breaks a tie":    {"9007199254740993." + zeros + "1", 1<<53 + 2},
		"so does a far bit":           {"0x20000000000001" + zeros[:20] + "1", (1<<53 + 2) * 0x1p84},
		"exponent offsets whole part": {"1" + zeros + "e-200000", 1},
		"exponent offsets fraction":   {"0." + zeros + "1e200001", 1},
		"endless exponent":            {"1e1" + zeros, math.Inf(1)},
		"endless negative exponent":   {"1e-1" + zeros, 0},
		"endless hexadecimal":         {"0x1" + zeros, math.Inf(1)},
	} {
		assert.Equal(t, c.want, Parse([]byte(c.text), nil), name)
	}
}

func TestOrdinaryNumbersAllocateNothing(t *testing.T) {
	buf := make([]byte, 0, MaxRadixLen)
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		f := Parse(Append(buf, 1.2345678901234567e-100), nil)
		AppendPrecision(buf, f, 100)
		AppendRadix(buf, f, 3)
	}))
}
