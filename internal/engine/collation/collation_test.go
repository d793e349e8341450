package collation_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/engine/collation"
	"github.com/djs-go/djs/internal/engine/meter"
	_ "github.com/djs-go/djs/locales"
)

type text []rune

func (t text) Len() int                      { return len(t) }
func (t text) CodePointAt(i int) (rune, int) { return t[i], 1 }

// assertOrder checks every pair in a chain such as "a < b = c".
func assertOrder(t *testing.T, o collation.Order, chain string) {
	t.Helper()
	groups := strings.Split(chain, " < ")
	for i, left := range groups {
		for j, right := range groups {
			for a := range strings.SplitSeq(left, " = ") {
				for b := range strings.SplitSeq(right, " = ") {
					got, err := collation.Compare(meter.Free{}, o, text(a), text(b))
					require.NoError(t, err)
					assert.Equal(t, max(-1, min(1, i-j)), got, "%+q against %+q", a, b)
				}
			}
		}
	}
}

func TestRootOrder(t *testing.T) {
	for _, chain := range []string{
		" = \x00 < \u0301 < _ < 🫪 < 😀 < $ < 1 < a < A < á < ab < ss < ß < z < α < я < א < 가 < 각 < あ < 一 < 𠀀 < 中 < \U000e0080 < \ufffd",
		"ệ = e\u0323\u0302 = e\u0302\u0323 = ê\u0323 < f",
		"한 = \u1112\u1161\u11ab",
		// A contraction reaches over marks of lower classes, but not over one of its own.
		"и\u0301\u0306 < ия < й = и\u0306 < й\u0323 = и\u0323\u0306",
		"กา < เก < ขา",
		"l < l· < la",
		"a" + strings.Repeat("\u0301\u0323\u0334", 50) + " = a" + strings.Repeat("\u0334", 50) + strings.Repeat("\u0323\u0301", 50),
	} {
		assertOrder(t, collation.Order{}, chain)
	}
}

func TestOptions(t *testing.T) {
	assertOrder(t, collation.Order{IgnoreAccents: true, IgnoreCase: true}, "a = A = á = ª < b")
	assertOrder(t, collation.Order{IgnoreCase: true}, "a = A = ª < á")
	assertOrder(t, collation.Order{IgnoreAccents: true}, "a = á = ª < A = Á")
	assertOrder(t, collation.Order{CaseFirst: collation.UpperFirst}, "A < a < ª < Á < á")
	assertOrder(t, collation.Order{CaseFirst: collation.LowerFirst}, "a < ª < A")
	assertOrder(t, collation.Order{IgnorePunctuation: true}, "a+b < ab = a b = a-\u0301b < áb")
	assertOrder(t, collation.Order{Numeric: true}, "v$ < v0 = v00 < v2 = v02 = v٢ < v2a < v10 < v9"+strings.Repeat("0", 300)+" < v1"+strings.Repeat("0", 301)+" < va")
}

func TestTailorings(t *testing.T) {
	for name, chain := range map[string]string{
		"sv/":        "z < å < Å < ä < ö",
		"nb/":        "z < æ < ø < å < aa",
		"da/":        "A < a < z < å",
		"cs/":        "cz < č < hz < ch < Ch < CH < i",
		"hu/":        "cz < cs < cscs < ccs < dz < dzz < dzs",
		"es/trad":    "lz < ll < nz < ñ",
		"tr/":        "h < ı < I < i < İ",
		"fr/":        "cote < coté < côte < côté",
		"fr-CA/":     "cote < côte < coté < côté",
		"ru/":        "1 < я < a < α",
		"ja/":        "z < かー = カー < かあ = カア < かい < 亜 < 一",
		"ko/":        "가 < 家 < 각 < a",
		"zh/":        "啊 < 一 < 中 < a",
		"zh-TW/":     "一 < 中 < 啊 < a",
		"en/emoji":   "😀 < 👋 < 🐶 < 🍎",
		"en/search":  "ขา < เก",
		"de/phonebk": "ae < ä < af",
	} {
		locale, collationType, _ := strings.Cut(name, "/")
		t.Run(name, func(t *testing.T) { assertOrder(t, collation.Find(locale, collationType), chain) })
	}
	assert.Equal(t, collation.Order{}, collation.Find("en-US", ""), "localeCompare relies on it")
	assert.Equal(t, []string{"emoji", "eor", "phonebk"}, collation.Types("de-AT"))
	assert.Subset(t, collation.AllTypes(), []string{"eor", "pinyin", "trad"})
}

func TestASCIIShortcutAgreesWithTheTables(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(start []byte) []byte {
		for range random.IntN(3) {
			start = append(start, []byte{"aAcChH09"[random.IntN(8)], byte(random.IntN(256))}[random.IntN(2)])
		}
		return start[:len(start):len(start)]
	}
	widen := func(latin1 []byte) (wide text) {
		for _, c := range latin1 {
			wide = append(wide, rune(c))
		}
		return wide
	}
	decisions := 0
	for range 20_000 {
		o := collation.Find([]string{"en", "ru", "cs", "fr-CA"}[random.IntN(4)], "")
		o.IgnoreAccents, o.IgnoreCase, o.Numeric = random.IntN(2) == 0, random.IntN(2) == 0, random.IntN(2) == 0
		o.CaseFirst = collation.CaseFirst(random.IntN(3))
		shared := word(nil)
		a, b := word(shared), word(shared)
		if got, decided, _ := o.CompareASCII(meter.Free{}, a, b); decided {
			want, _ := collation.Compare(meter.Free{}, o, widen(a), widen(b))
			require.Equal(t, want, got, "%q against %q in %+v", a, b, o)
			decisions++
		}
	}
	assert.Greater(t, decisions, 5000)
}

// A budget refuses once it is spent.
type budget struct {
	meter.Free
	left, largest int64
}

var errSpent = errors.New("spent")

func (b *budget) Charge(units int64) error {
	b.largest = max(b.largest, units)
	if b.left -= units; b.left < 0 {
		return errSpent
	}
	return nil
}

func TestLongTextsPayAsTheyGo(t *testing.T) {
	o := collation.Find("fr-CA", "")
	o.Numeric, o.IgnorePunctuation = true, true
	for _, unit := range []string{"é", "0", "7", "-", "\x00", "\u0301\u0323", "\u0f71", "ﷺ"} {
		long := text(strings.Repeat(unit, 5000))
		ample, scant := &budget{left: 1e7}, &budget{left: 5000}
		order, err := collation.Compare(ample, o, long, long)
		require.NoError(t, err)
		assert.Zero(t, order)
		assert.Less(t, ample.largest, int64(1000), "%+q", unit)
		_, err = collation.Compare(scant, o, long, long)
		assert.ErrorIs(t, err, errSpent, "%+q", unit)
		assert.Greater(t, scant.left, int64(-1000), "%+q", unit)
	}
}

func TestComparingAllocatesNothing(t *testing.T) {
	o, a, b := collation.Find("sv", ""), text("Ångström 12"), text("ångström 12")
	assert.Zero(t, testing.AllocsPerRun(10, func() { _, _ = collation.Compare(meter.Free{}, o, a, b) }))
}
