package calendar

import (
	"cmp"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func dayOf(year, month, day int) int {
	return int(time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Unix() / 86400)
}

func TestKnownDates(t *testing.T) {
	for _, c := range []struct {
		calendar string
		day      int
		date     Date
		code     string
		era      string
		eraYear  int
	}{
		{"ISO8601", dayOf(2024, 2, 29), Date{2024, 2, 29}, "M02", "", 0},
		{"gregory", dayOf(0, 12, 31), Date{0, 12, 31}, "M12", "bce", 1},
		{"japanese", dayOf(2019, 5, 1), Date{2019, 5, 1}, "M05", "reiwa", 1},
		{"japanese", dayOf(2019, 4, 30), Date{2019, 4, 30}, "M04", "heisei", 31},
		{"japanese", dayOf(1989, 1, 8), Date{1989, 1, 8}, "M01", "heisei", 1},
		{"japanese", dayOf(1989, 1, 7), Date{1989, 1, 7}, "M01", "showa", 64},
		{"japanese", dayOf(1926, 12, 25), Date{1926, 12, 25}, "M12", "showa", 1},
		{"japanese", dayOf(1926, 12, 24), Date{1926, 12, 24}, "M12", "taisho", 15},
		{"japanese", dayOf(1912, 7, 30), Date{1912, 7, 30}, "M07", "taisho", 1},
		{"japanese", dayOf(1912, 7, 29), Date{1912, 7, 29}, "M07", "meiji", 45},
		{"japanese", dayOf(1873, 1, 1), Date{1873, 1, 1}, "M01", "meiji", 6},
		{"japanese", dayOf(1872, 12, 31), Date{1872, 12, 31}, "M12", "ce", 1872},
		{"roc", dayOf(1912, 1, 1), Date{1, 1, 1}, "M01", "roc", 1},
		{"roc", dayOf(1911, 12, 31), Date{0, 12, 31}, "M12", "broc", 1},
		{"buddhist", dayOf(2024, 1, 1), Date{2567, 1, 1}, "M01", "be", 2567},
		{"chinese", dayOf(2023, 3, 22), Date{2023, 3, 1}, "M02L", "", 0},
		{"chinese", dayOf(2033, 12, 22), Date{2033, 12, 1}, "M11L", "", 0},
		{"chinese", dayOf(2027, 2, 6), Date{2027, 1, 1}, "M01", "", 0},
		{"dangi", dayOf(2027, 2, 7), Date{2027, 1, 1}, "M01", "", 0},
		{"coptic", dayOf(2023, 9, 11), Date{1739, 13, 6}, "M13", "am", 1739},
		{"ethiopic", -100_000_001, Date{-271823, 3, 23}, "M03", "aa", -266323},
		{"ethiopic-amete-alem", 100_000_000, Date{281247, 5, 22}, "M05", "aa", 281247},
		{"hebrew", dayOf(2024, 2, 10), Date{5784, 6, 1}, "M05L", "am", 5784},
		{"hebrew", -100_000_001, Date{-268058, 11, 4}, "M11", "am", -268058},
		{"hebrew", 100_000_000, Date{279517, 10, 11}, "M09", "am", 279517},
		{"indian", dayOf(2024, 3, 21), Date{1946, 1, 1}, "M01", "shaka", 1946},
		{"islamicc", -100_000_001, Date{-280804, 3, 21}, "M03", "bh", 280805},
		{"islamic-tbla", 100_000_000, Date{283583, 5, 24}, "M05", "ah", 283583},
		{"islamic-umalqura", dayOf(2024, 3, 11), Date{1445, 9, 1}, "M09", "ah", 1445},
		{"persian", dayOf(2025, 3, 20), Date{1403, 12, 30}, "M12", "ap", 1403},
		{"persian", 100_000_000, Date{275139, 7, 12}, "M07", "ap", 275139},
	} {
		id, ok := Lookup(c.calendar)
		require.True(t, ok, c.calendar)
		assert.Equal(t, c.date, id.Date(c.day), c.calendar)
		assert.Equal(t, c.day, id.Days(c.date), c.calendar)
		y := id.Year(c.date.Year)
		assert.Equal(t, c.code, y.Code(c.date.Month).String(), c.calendar)
		era, eraYear := id.Era(c.day)
		assert.Equal(t, []any{c.era, c.eraYear}, []any{era, eraYear}, c.calendar)
		year, ok := id.YearOfEra(era, eraYear)
		if assert.Equal(t, id.HasEras(), ok, c.calendar) && ok {
			assert.Equal(t, c.date.Year, year, c.calendar)
		}
	}
}

func TestLookupRefusesOtherNames(t *testing.T) {
	for _, name := range []string{"", "islamic", "gregorian", "iſo8601"} {
		_, ok := Lookup(name)
		assert.False(t, ok, name)
	}
}

func TestYearsLeaveNoGap(t *testing.T) {
	for c := range Count {
		for _, first := range []int{-MaxYear, -500, 1250, MaxYear - 1000} {
			for n := first; n < first+1000; n++ {
				y, next := c.Year(n), c.Year(n+1)
				sound := y.Start+y.Days == next.Start && y.monthNumber(y.Months)+1 == next.monthNumber(1)
				for month := 1; month <= y.Months; month++ {
					code, length := y.Code(month), y.DaysInMonth(month)
					ordinal, exact := y.Month(code)
					found, foundMonth := c.numberedMonth(y.monthNumber(month))
					sound = sound && c.HasMonthCode(code) && exact && ordinal == month && found == y && foundMonth == month &&
						length <= c.longestMonth(code) && (length >= 29 || !c.hasLeapMonths()) &&
						c.Date(y.MonthStart(month)+length-1) == Date{n, month, length}
				}
				if !sound {
					t.Fatalf("%v: %+v", c, y)
				}
			}
		}
	}
}

// untilBySteps finds the difference one year and one month at a time.
func untilBySteps(c ID, from, to int, withYears bool) (years, months, days int) {
	sign, start, end := cmp.Compare(to, from), c.Date(from), c.Date(to)
	first, last := c.Year(start.Year), c.Year(end.Year)
	passes := func(years, months int) bool {
		day, _ := c.AddMonths(from, int64(years), int64(months), true)
		d, dayOrder := c.Date(day), cmp.Compare(start.Day, end.Day)
		return cmp.Or(cmp.Compare(start.Year+years, end.Year), first.Code(start.Month).compare(last.Code(end.Month)), dayOrder) == sign ||
			cmp.Or(cmp.Compare(d.Year, end.Year), cmp.Compare(d.Month, end.Month), dayOrder) == sign
	}
	for withYears && sign != 0 && !passes(years+sign, 0) {
		years += sign
	}
	for sign != 0 && !passes(years, months+sign) {
		months += sign
	}
	reached, _ := c.AddMonths(from, int64(years), int64(months), true)
	return years, months, to - reached
}

func TestUntilAgreesWithStepping(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for c := range Count {
		for i := range 1500 {
			from := random.IntN(120_000) - 60_000
			to := from + 365*(random.IntN(5)-2) + random.IntN(120) - 60
			var got, want [3]int
			got[0], got[1], got[2] = c.Until(from, to, i%4 > 0)
			want[0], want[1], want[2] = untilBySteps(c, from, to, i%4 > 0)
			require.Equal(t, want, got, "%v from %d to %d", c, from, to)
		}
	}
}

func TestAddMonths(t *testing.T) {
	for _, c := range []struct {
		calendar      ID
		from          Date
		years, months int64
		want          Date
		exact         bool
	}{
		{ISO, Date{2024, 1, 31}, 0, 1, Date{2024, 2, 29}, false},
		{Coptic, Date{1739, 1, 5}, 0, -1, Date{1738, 13, 5}, true},
		{Hebrew, Date{5784, 6, 1}, 1, 0, Date{5785, 6, 1}, false},
		{Hebrew, Date{5784, 7, 1}, 0, 235 * 1000, Date{24784, 7, 1}, true},
		{Chinese, Date{2023, 3, 1}, 1, 0, Date{2024, 2, 1}, false},
		{Chinese, Date{2023, 1, 1}, 0, 13, Date{2024, 1, 1}, true},
	} {
		day, ok := c.calendar.AddMonths(c.calendar.Days(c.from), c.years, c.months, true)
		require.True(t, ok)
		assert.Equal(t, c.want, c.calendar.Date(day))
		_, ok = c.calendar.AddMonths(c.calendar.Days(c.from), c.years, c.months, false)
		assert.Equal(t, c.exact, ok, c)
	}
	for _, far := range [][2]int64{{1 << 32, 0}, {-1 << 32, 0}, {0, 1 << 32}, {0, -1 << 63}} {
		_, ok := Hebrew.AddMonths(0, far[0], far[1], true)
		assert.False(t, ok, far)
	}
}

func TestReferenceDay(t *testing.T) {
	isoYear := func(c ID, code MonthCode, day int, constrain bool) int {
		if days, ok := c.ReferenceDay(code, day, constrain); ok {
			return ISO.Date(days).Year
		}
		return 0
	}
	for _, c := range []ID{Chinese, Dangi} {
		for i, want := range [][2]int{{}, {1947}, {1966, 1955}, {1963, 1944}, {1971, 1952}, {1960, 1941}, {1968, 1938}, {1957}, {2014}, {1984}, {2034}, {}} {
			code := MonthCode{i + 1, true}
			assert.Equal(t, want, [2]int{isoYear(c, code, 29, false), isoYear(c, code, 30, false)}, "%v %v", c, code)
		}
		assert.Equal(t, 1970, isoYear(c, MonthCode{1, true}, 31, true))
	}
	assert.Equal(t, 1970, isoYear(Hebrew, MonthCode{5, true}, 30, false))
	assert.Equal(t, 1971, isoYear(Coptic, MonthCode{Number: 13}, 30, true))
	assert.Zero(t, isoYear(Gregory, MonthCode{Number: 2}, 30, false))
	for c := range Count {
		for number := 1; number <= c.monthsInCommonYear(); number++ {
			assert.NotZero(t, isoYear(c, MonthCode{Number: number}, 99, true), "%v month %d", c, number)
		}
	}
}

func BenchmarkUntil(b *testing.B) {
	for _, c := range []ID{Gregory, Chinese, Hebrew, Persian} {
		b.Run(c.String(), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				c.Until(-90_000_000+i%1000, 90_000_000, true)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*c.Fuel()), "ns/fuel")
		})
	}
}
