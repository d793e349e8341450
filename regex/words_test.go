package regex

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A trailing assertion that always holds keeps an alternative out of the list.
func TestListsOfWordsMatchAsForksDo(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	text := func(most int) string {
		var b strings.Builder
		for range 1 + random.IntN(most) {
			b.WriteString([]string{"a", "B", "k", "_", "é", "я", "😀"}[random.IntN(7)])
		}
		return b.String()
	}
	for round := range 120 {
		var listed, forked []string
		for range fewAlternatives + random.IntN(10+round%3*wordsPerScan) {
			w := text(5)
			if random.IntN(20) == 0 {
				w = "(" + w + ")"
			}
			listed, forked = append(listed, w), append(forked, w+`(?:\b|\B)`)
		}
		around := []string{`(%s)`, `^(%s)+$`, `(%s)(%[1]s)_`, `(?<=(%s))a`, `(%s){1,2}a`}[round%5]
		flags := []string{"", "i", "u", "iu"}[round%4]
		want, got := mustCompile(t, fmt.Sprintf(around, strings.Join(forked, "|")), flags), mustCompile(t, fmt.Sprintf(around, strings.Join(listed, "|")), flags)
		for range 5 {
			subject := encode(strings.NewReplacer("aa", "aA", "BB", "bB").Replace(text(12)))
			expected, err := new(Matcher).Match(want, newHost(subject, false), 0, false)
			require.NoError(t, err)
			actual, err := new(Matcher).Match(got, newHost(subject, false), 0, false)
			require.NoError(t, err)
			require.Equal(t, expected, actual, "round %d", round)
		}
	}
}

func TestKeywordsTakeLittleRoom(t *testing.T) {
	assert.Less(t, mustCompile(t, strings.Repeat("keyword|", 1000)+"x", "i").Size(), int64(1000*2*instBytes), "a fork and a text each would be more")
}
