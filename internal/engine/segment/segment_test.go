package segment_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/engine/segment"
	"github.com/djs-go/djs/interp"
	_ "github.com/djs-go/djs/locales"
)

var allRules = []segment.Rules{segment.Graphemes, segment.Words, segment.Sentences, segment.GreekSentences}

func textOf(s string) interp.Text { return interp.UTF16Text(utf16.Encode([]rune(s))) }

func split(m meter.Meter, rules segment.Rules, text interp.Text) (all []segment.Segment, err error) {
	for found := (segment.Segment{}); found.End < text.Len() && err == nil; {
		found, err = segment.Next(m, rules, text, found.End)
		all = append(all, found)
	}
	return all, err
}

// assertCuts checks texts that are written with a bar at each boundary, and a plus before what is like a word.
func assertCuts(t *testing.T, rules segment.Rules, examples ...string) {
	t.Helper()
	for _, want := range examples {
		text := textOf(strings.NewReplacer("|", "", "+", "").Replace(want))
		all, err := split(meter.Free{}, rules, text)
		require.NoError(t, err)
		var got []string
		for _, found := range all {
			piece := string(utf16.Decode(text.UTF16()[found.Start:found.End]))
			if found.WordLike {
				piece = "+" + piece
			}
			got = append(got, piece)
		}
		assert.Equal(t, want, strings.Join(got, "|"))
	}
}

func TestGraphemes(t *testing.T) {
	assertCuts(t, segment.Graphemes,
		"o\u0308|l|\r\n|\u0308|\n|\r", "👋🏽|👩\u200d🔬|a\u200d|🔬|7\ufe0f\u20e3", "🇳🇴|🇵🇪|🇳", "\u1112\u1161\u11ab|글|\u1161", "क्षि|क\u200c्|ष", "\u06001|2")
}

func TestWords(t *testing.T) {
	assertCuts(t, segment.Words,
		"+We| |+can't|  |+ship| |+2.5|,|+a_1|.|\r\n|_| |+3,456|:|+7", "+צה\"ל| |+א'| |🇳🇴|🇵🇪|👩\u200d🔬", "+한글|+abc|+カ_a",
		"+今天|+天气|+很好|。", "+吾輩|+は|+猫|+で|+ある|、|+ヌヌモモ|+です", "+ｺﾝﾋﾟｭｰﾀ|+ｼｽﾃﾑ|+か\u3099|+好き", "+ฉัน|+รัก|+ภาษา|+ไทย| |+aก1", "+ພາສາ|+ລາວ", "+ខ្ញុំ|+ស្រលាញ់|+អ្នក")
}

func TestSentences(t *testing.T) {
	assertCuts(t, segment.Sentences,
		"It costs 2.5 in the U.S.A. today. |Is that (really) fine?!) |\"Yes.\" \r\n|etc., no\n|好。|Τι; Ναι")
	assertCuts(t, segment.GreekSentences, "Τι; |Ναι")
}

func TestContainingAgreesWithNext(t *testing.T) {
	random, awkward := rand.New(rand.NewPCG(1, 2)), []rune("aA1 \r\n.,;!'\")_א\u0301\u200d😀🇳가क्中国アｶﾞไป่")
	for range 400 {
		var runes []rune
		first := random.IntN(len(awkward))
		for range 1 + random.IntN(20) {
			runes = append(runes, awkward[(first+random.IntN(12))%len(awkward)])
		}
		text := textOf(string(runes))
		for _, rules := range allRules {
			all, err := split(meter.Free{}, rules, text)
			require.NoError(t, err)
			for _, want := range all {
				for i := want.Start; i < want.End; i++ {
					if got, _ := segment.Containing(meter.Free{}, rules, text, i); got != want {
						require.Equal(t, want, got, "index %d of %+q by rules %d", i, string(runes), rules)
					}
				}
			}
		}
	}
}

// A budget refuses once it is spent.
type budget struct {
	meter.Free
	left int64
}

var errSpent = errors.New("spent")

func (b *budget) Charge(units int64) error {
	if b.left -= units; b.left < 0 {
		return errSpent
	}
	return nil
}

func TestWorkIsLinearAndPaidFor(t *testing.T) {
	for _, unit := range []string{"a", "\u0301", "🇳", ". ", ".)", " ", "a.\u0301", "中国", "ア", "ก", "มา"} {
		for _, rules := range allRules {
			price := func(repeats int) int64 {
				text, ample := textOf("x."+strings.Repeat(unit, repeats)), &budget{}
				ample.left = 1e9
				_, err := split(ample, rules, text)
				require.NoError(t, err)
				_, err = segment.Containing(ample, rules, text, text.Len()-1)
				require.NoError(t, err)
				_, err = split(&budget{left: int64(repeats)}, rules, text)
				assert.ErrorIs(t, err, errSpent)
				_, err = segment.Containing(&budget{}, rules, text, text.Len()-1)
				assert.ErrorIs(t, err, errSpent)
				return 1e9 - ample.left
			}
			assert.Less(t, price(1200), 6*price(300), "%+q by rules %d", unit, rules)
		}
	}
}

func TestCuttingAllocatesNothing(t *testing.T) {
	text := textOf("今天天气ภาษาไทย")
	assert.Zero(t, testing.AllocsPerRun(10, func() { _, _ = segment.Containing(meter.Free{}, segment.Words, text, 9) }))
}
