package idna

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestToASCII(t *testing.T) {
	for name, want := range map[string]string{
		"Bücher。ẞ":                "xn--bcher-kva.xn--zca",
		"u\u0308\u00ad.xn--zca..": "xn--tda.xn--zca..",
		"\u1112\u1161\u11ab":      "xn--6q8b",
		"نامه\u200cای.com":        "xn--mgba3gch31f060k.com",
		"ශ්\u200dරී":              "xn--10cl1a0b660p",
		// These break a rule.
		"a\u200db": "", "\u0301a": "", "\u0378": "", "يa": "", "1.ي": "", "xn--a.ß": "", "xn--é": "", "xn--999999999999a.ß": "",
	} {
		got, ok := ToASCII(name)
		if assert.Equal(t, want != "", ok, name); ok {
			assert.Equal(t, want, got)
		}
	}
}

func TestPunycodeRoundTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		label := make([]rune, 1+random.IntN(40))
		for i := range label {
			label[i] = '-' + random.Int32N(1<<(1+random.IntN(20)))
		}
		assert.Equal(t, label, decode(encode(label)))
	}
}
