package decimal_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/engine/decimal"
)

// roundInteger rounds n to a multiple of step, by integer arithmetic.
func roundInteger(n, step int64, mode string) int64 {
	size := max(n, -n)
	rest := size % step
	up := map[string]bool{"ceil": n > 0, "floor": n < 0, "expand": true, "even": size/step%2 == 1}[strings.ToLower(strings.TrimPrefix(mode, "half"))]
	if strings.HasPrefix(mode, "half") && 2*rest != step {
		up = 2*rest > step
	}
	if size -= rest; up && rest > 0 {
		size += step
	}
	return size
}

func TestRoundingAgreesWithIntegers(t *testing.T) {
	modes := strings.Fields("ceil floor expand trunc halfCeil halfFloor halfExpand halfTrunc halfEven")
	increments := []int{1, 1, 1, 2, 5, 25, 200, 2000, 2500, 5000}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		// n counts thousandths. Its factors make ties common.
		n := (random.Int64N(4000) - 2000) * []int64{1, 5, 250, 5000, 99999}[random.IntN(5)]
		r := decimal.Fractions(0, random.IntN(4))
		r.Mode, r.Increment = modes[random.IntN(len(modes))], increments[random.IntN(len(increments))]
		step := int64(r.Increment) * []int64{1000, 100, 10, 1}[r.MaxFraction]
		want := decimal.Integer(fmt.Sprint(roundInteger(n, step, r.Mode))).Scale(-3)
		want.Negative = n < 0
		if got := r.Apply(decimal.Integer(fmt.Sprint(n)).Scale(-3)).Decimal; got != want {
			require.Equal(t, want, got, "%d thousandths, %+v", n, r)
		}
	}
}

func scan(text string) decimal.Decimal {
	var s decimal.Scanner
	for _, r := range text {
		s.Feed(uint16(r))
	}
	return s.Decimal()
}

func TestScannerReadsExactly(t *testing.T) {
	for text, want := range map[string]decimal.Decimal{
		"\u00a0-001.250e+2\n":                    decimal.Float(-125),
		".00125E-2":                              decimal.Float(0.0000125),
		"+1200.":                                 decimal.Float(1200),
		"0b0101":                                 decimal.Float(5),
		"0X0eB" + strings.Repeat("0", 20):        decimal.Integer(new(big.Int).Lsh(big.NewInt(0xeb), 80).String()),
		"1" + strings.Repeat("0", 900) + "e-899": decimal.Float(10),
	} {
		assert.Equal(t, want, scan(text), text)
	}
}

func TestAFarDigitBreaksATie(t *testing.T) {
	r := decimal.Fractions(0, 0)
	r.Mode = "halfEven"
	tie := "2.5" + strings.Repeat("0", 2000)
	assert.Equal(t, decimal.Float(2), r.Apply(scan(tie)).Decimal)
	assert.Equal(t, decimal.Float(3), r.Apply(scan(tie+"10")).Decimal)
}

func TestAFloatHasItsShortestDigits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		n, power := 1+random.Int64N(1<<(1+random.IntN(62))), random.IntN(7)
		f := float64(n) / math.Pow10(power)
		if got, want := decimal.Float(-f), scan(fmt.Sprint(-f)); got != want {
			require.Equal(t, want, got, "%v", f)
		}
	}
}
