package langtag_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/engine/langtag"
)

func TestCanonicalForms(t *testing.T) {
	for text, want := range map[string]string{
		"EN-latn-us":                     "en-Latn-US",
		"sh-Cyrl":                        "sr-Cyrl",
		"hy-SU":                          "hy-AM",
		"sgn-GR":                         "gss",
		"ja-heploc-hepburn":              "ja-alalc97",
		"de-z-zz-u-kb-yes-kb-false-a-aa": "de-a-aa-u-kb-z-zz",
		"en-t-IW-m0-names-d0-fwidth-x-u": "en-t-he-d0-fwidth-m0-prprname-x-u",
		"en-u-rg-cn11":                   "en-u-rg-cnbj",
	} {
		tag, ok := langtag.Parse(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, tag.String())
	}
	for _, text := range []string{"", "e", "en-", "en--US", "en_US", "root", "x-a", "en-u", "en-a-aa-a-bb", "de-1996-1996", "en-t-m0", "en-u-a1", "e\u212a"} {
		_, ok := langtag.Parse(text)
		assert.False(t, ok, text)
	}
}

func TestCanonicalFormsAreStable(t *testing.T) {
	subtags := strings.Fields("en und sh sgn zh no art Latn Qaai US SU BR 840 1996 heploc hepburn aaland lojban guoyu nynorsk u t x a ca kn m0 true islamicc")
	random, parsed := rand.New(rand.NewPCG(3, 4)), 0
	for range 20000 {
		words := []string{subtags[random.IntN(7)]}
		for range random.IntN(5) {
			words = append(words, subtags[random.IntN(len(subtags))])
		}
		if tag, ok := langtag.Parse(strings.Join(words, "-")); ok {
			parsed++
			again, ok := langtag.Parse(tag.String())
			require.True(t, ok, words)
			require.Equal(t, tag.String(), again.String(), words)
			require.Equal(t, tag.Maximize().String(), tag.Minimize().Maximize().String(), words)
		}
	}
	assert.Greater(t, parsed, 5000)
}
