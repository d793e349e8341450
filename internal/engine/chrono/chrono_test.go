package chrono

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/tz"
)

func randomSpan(r *rand.Rand, maxSeconds int64) Span {
	limit := maxSeconds>>r.IntN(40) + 1
	return Span{r.Int64N(2*limit) - limit, []int32{0, billion / 2, r.Int32N(billion)}[r.IntN(3)]}
}

// roundBig follows the names of the modes, in numbers of any size.
func roundBig(x, step *big.Int, mode Mode) *big.Int {
	steps, rest := new(big.Int).DivMod(x, step, new(big.Int))
	positive := x.Sign() > 0
	up := []bool{true, false, positive, !positive, true, false, positive, !positive, steps.Bit(0) == 1}[mode]
	if side := new(big.Int).Lsh(rest, 1).Cmp(step); mode >= HalfCeil && side != 0 {
		up = side > 0
	}
	if up && rest.Sign() != 0 {
		steps.Add(steps, big.NewInt(1))
	}
	return steps.Mul(steps, step)
}

func TestSpansAgreeWithBigNumbers(t *testing.T) {
	var c Calculator
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		s, mode := randomSpan(r, 1<<53), Mode(r.IntN(len(ModeNames)))
		step := (Day + Unit(r.IntN(7))).Times([]int64{1, 5, 250, 864_000}[r.IntN(4)])
		require.Equal(t, c.FromBig(roundBig(c.Big(s), c.Big(step), mode)), s.round(step, mode), "%v %v %v", s, step, mode)
		want, _ := new(big.Rat).SetFrac(c.Big(s), c.Big(step)).Float64()
		require.Equal(t, want, c.Ratio(s, step), "%v / %v", s, step)
	}
	require.Empty(t, c.Problem)
}

// randomZoned favours the hours around a change of offset.
func randomZoned(r *rand.Rand, zone tz.Zone, id calendar.ID) Moment {
	m := Moment{ZonedDateTime, id, zone, randomSpan(r, 4e12)}
	if change, ok := zone.Next(r.Int64N(2e9)); ok && r.IntN(2) == 0 {
		m.Time.Seconds = change + (r.Int64N(101)-50)*1800
	}
	return m
}

func eachPair(t *testing.T, check func(c *Calculator, a, b Moment, r *rand.Rand)) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		var c Calculator
		zone := c.ZoneNamed([]string{"UTC", "-03:30", "America/Sao_Paulo", "Pacific/Apia", "Australia/Lord_Howe"}[r.IntN(5)])
		id := calendar.ID(r.IntN(int(calendar.Count)))
		a, b := randomZoned(r, zone, id), randomZoned(r, zone, id)
		check(&c, a, b, r)
		require.Empty(t, c.Problem, "%v %v", a, b)
	}
}

func TestAddingTheDifferenceLeadsToTheOther(t *testing.T) {
	eachPair(t, func(c *Calculator, a, b Moment, r *rand.Rand) {
		largest := Unit(r.IntN(int(Second) + 1))
		if r.IntN(2) == 0 {
			a, b = c.Plain(PlainDateTime, a), c.Plain(PlainDateTime, b)
		}
		d := c.Until(a, b, largest, Rounding{Nanosecond, 1, Trunc})
		require.GreaterOrEqual(t, d.Largest(), largest)
		require.Equal(t, b, c.Add(a, d, Constrain), "%s + %s", c.Append(nil, a, PlainStyle), c.AppendDuration(nil, d, AutoDigits))
		require.Equal(t, d, c.ParseDuration(string(c.AppendDuration(nil, d, AutoDigits))))
	})
}

func TestTextAndFieldsGiveTheSameMomentBack(t *testing.T) {
	eachPair(t, func(c *Calculator, zoned, _ Moment, _ *rand.Rand) {
		date := c.Plain(PlainDate, zoned)
		for _, m := range []Moment{
			{Time: zoned.Time}, c.Plain(PlainTime, zoned), zoned, c.Plain(PlainDateTime, zoned),
			date, c.PartOfDate(PlainYearMonth, date), c.PartOfDate(PlainMonthDay, date),
		} {
			strict := Resolution{Offset: RejectOffset, Overflow: Reject}
			text := string(c.Append(nil, m, PlainStyle))
			require.LessOrEqual(t, len(text), MaxLen)
			require.Equal(t, m, c.FromText(m.Kind, c.Parse(m.Kind, text), strict), text)
			if m.Kind != Instant {
				var f Fields
				c.Inherit(&f, m)
				require.Equal(t, m, c.FromFields(m.Kind, m.Calendar, &f, strict), text)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, text := range examples {
		f.Add(text + "[u-ca=iso8601]")
	}
	f.Add("-P1Y2M3W4DT5H6.789M")
	f.Fuzz(func(t *testing.T, text string) {
		for kind := range Kinds {
			var c Calculator
			if m := c.FromText(kind, c.Parse(kind, text), Resolution{}); c.Problem == "" {
				require.True(t, inRange(kind, m.Time))
			}
		}
		var c Calculator
		if d := c.ParseDuration(text); c.Problem == "" {
			require.Equal(t, d, c.ParseDuration(string(c.AppendDuration(nil, d, AutoDigits))))
		}
		c.ZoneIn(text)
		c.CalendarIn(text)
	})
}
