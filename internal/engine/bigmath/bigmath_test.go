package bigmath

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/engine/meter"
)

// draw favours the limbs at which carries and guesses go wrong.
func draw(random *rand.Rand, size int) Limbs {
	x := make(Limbs, size)
	for i := range x {
		x[i] = [...]uint64{0, 1, 1 << 63, 1<<63 - 1, 1<<64 - 1, 1<<64 - 2, random.Uint64(), random.Uint64()}[random.IntN(8)]
	}
	return x.trimmed()
}

func asInt(x Limbs) *big.Int { return ToInt(new(big.Int), x) }

func TestLimbsAgreeWithMathBig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	room := make(Limbs, 64)
	for i := range 60_000 {
		longest := [...]int{3, 4, 16}[i%3]
		x, y, count := draw(random, random.IntN(2*longest+1)), draw(random, random.IntN(longest+1)), random.UintN(300)
		a, b, z := asInt(x), asInt(y), new(big.Int)
		check := func(name string, got Limbs, want *big.Int) {
			if asInt(got).Cmp(want) != 0 || int64(len(got)) != Size(want) {
				require.Fail(t, name, "%x and %x, or %d, gave %x", x, y, count, got)
			}
		}
		check("add", room.Add(x, y), z.Add(a, b))
		check("mul", room.Mul(x, y), z.Mul(a, b))
		check("and", room.And(x, y), z.And(a, b))
		check("or", room.Or(x, y), z.Or(a, b))
		check("xor", room.Xor(x, y), z.Xor(a, b))
		check("lsh", room.Lsh(x, count), z.Lsh(a, count))
		check("rsh", room.Rsh(x, count), z.Rsh(a, count))
		if require.Equal(t, a.Cmp(b), Compare(x, y)); a.Cmp(b) >= 0 {
			check("sub", room.Sub(x, y), z.Sub(a, b))
		}
		if len(y) > 0 {
			check("quotient", room.Divide(x, y, false), z.Quo(a, b))
			check("remainder", room.Divide(x, y, true), z.Rem(a, b))
		}
		room[:len(x)].SetInt(a)
		check("copy", room[:len(x)], a)
	}
}

type tally struct {
	meter.Free
	total, largest, budget int64
}

var errSpent = errors.New("spent")

func (m *tally) Charge(fuel int64) error {
	if m.total, m.largest = m.total+fuel, max(m.largest, fuel); m.budget > 0 && m.total > m.budget {
		return errSpent
	}
	return nil
}

func TestLargeNumbersAgreeWithMathBig(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		x, y := asInt(draw(random, random.IntN(1500))), asInt(draw(random, 1+random.IntN(1<<random.IntN(11))))
		if y.Add(y, big.NewInt(1)); random.IntN(2) == 0 {
			y.Neg(y)
		}
		if random.IntN(2) == 0 {
			x.Neg(x)
		}
		m := &tally{}
		a, radix := Arithmetic{Meter: m}, [...]int{2, 3, 7, 10, 16, 31, 36}[random.IntN(7)]
		require.Zero(t, a.Mul(x, y).Cmp(new(big.Int).Mul(x, y)))
		require.GreaterOrEqual(t, m.total, ProductFuel(Size(x), Size(y)))
		quotient, remainder := a.QuoRem(x, y)
		require.Zero(t, quotient.Cmp(new(big.Int).Quo(x, y)))
		require.Zero(t, remainder.Cmp(new(big.Int).Rem(x, y)))
		require.Zero(t, a.Pow(y, 3).Cmp(new(big.Int).Exp(y, big.NewInt(3), nil)))
		require.Equal(t, x.Text(radix), string(a.Format(x, radix)))
		require.Zero(t, a.Parse([]byte(magnitude(x).Text(radix)), radix).CmpAbs(x))
	}
}

func TestLargeWorkIsPaidInPiecesAndStops(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	x, y := asInt(draw(random, 4096)), asInt(draw(random, 2048))
	for name, work := range map[string]func(*Arithmetic){
		"mul":    func(a *Arithmetic) { a.Mul(x, y) },
		"divide": func(a *Arithmetic) { a.QuoRem(x, y) },
		"pow":    func(a *Arithmetic) { a.Pow(big.NewInt(3), 150_000) },
		"format": func(a *Arithmetic) { a.Format(x, 10) },
		"parse":  func(a *Arithmetic) { a.Parse([]byte(x.String()), 10) },
	} {
		whole := &tally{}
		work(&Arithmetic{Meter: whole})
		assert.LessOrEqual(t, whole.largest, 4*Size(x)+CallFuel, name)
		for part := range int64(10) {
			a := Arithmetic{Meter: &tally{budget: 1 + whole.total*part/10}}
			work(&a)
			assert.Equal(t, errSpent, a.Err, name)
		}
	}
}
