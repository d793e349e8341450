package str_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/internal/test/nodetest"
	"github.com/djs-go/djs/interp"
)

// agreeWithNode applies a function that gives a string to seeded pairs of texts.
func agreeWithNode(t *testing.T, function, alphabet string, longest int) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune(alphabet)
	text := func(n int) string {
		var b strings.Builder
		for range random.IntN(n + 1) {
			b.WriteRune(letters[random.IntN(len(letters))])
		}
		return b.String()
	}
	pairs := make([][2]string, 600)
	for i := range pairs {
		shared := text(longest * (i % 2))
		pairs[i] = [2]string{shared + text(3), shared + text(3)}
	}
	vm := jstest.New(t, interp.Config{})
	for i, want := range nodetest.Map[string](t, function, pairs) {
		pair, err := json.Marshal(pairs[i])
		require.NoError(t, err)
		assert.Equal(t, want, jstest.Eval(vm, fmt.Sprintf("(%s)(%s)", function, pair)), "%+q", pairs[i])
	}
}

func TestNormalizeAgreesWithNode(t *testing.T) {
	const forms = `([s]) => ["NFC", "NFD", "NFKC", "NFKD"].map(form => s.normalize(form)).join()`
	agreeWithNode(t, forms, "aesuÅéṩǖﬁ½Ω가각\u1100\u1161\u11a8\u0301\u0307\u0308\u0304\u0323\u0344\u0f73\u09c7\u09be\u0958\uff9eか\U0001d15e", 12)
	agreeWithNode(t, forms, "o"+strings.Repeat("\u0301\u0316\u031b\u0323\u0302\u0345", 10), 100)
}

func TestCaseAgreesWithNode(t *testing.T) {
	agreeWithNode(t, `([s]) => s.toUpperCase() + s.toLowerCase()`, "aZ .'ΣΣσßÿµİǅŉΐ\u0301\u0345𐐀𐐨\U000e0001", 8)
}

func TestLocaleCaseAgreesWithNode(t *testing.T) {
	const cases = `([s]) => ["tr", "lt", "el"].map(locale => s.toLocaleUpperCase(locale) + s.toLocaleLowerCase(locale)).join()`
	agreeWithNode(t, cases, "aiIıİjJĮÌΣ \u0307\u0307\u0301\u0323\U000101fd", 6)
	agreeWithNode(t, cases, "αάΆήηιϊΐυύᾴῥϓβ .\u0301\u0308\u0344\u0345\u0313\u0323", 6)
}

func TestLocaleCompareAgreesWithNode(t *testing.T) {
	const orders = `([a, b]) => ["base", "accent", "case", "variant"].flatMap(sensitivity =>
		[false, true].map(numeric => a.localeCompare(b, "en", {sensitivity, numeric}))).join()`
	const ascii = "\t\n _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0189abzABZ"
	agreeWithNode(t, orders, ascii, 4)
	agreeWithNode(t, orders, ascii+"éééé", 4)
	agreeWithNode(t, orders, "00129a. ", 200)
	agreeWithNode(t, orders, "aAáÁàeEéñøoßsαЯя中文😀1", 200)
}
