package charset

import (
	"encoding/hex"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/htmlindex"
)

func decode(e Encoding, data []byte) string {
	text, _ := (&Decoder{Encoding: e}).Decode(nil, data, true)
	return string(text)
}

func TestEdgesOfEachEncoding(t *testing.T) {
	assert.Equal(t, "utf-8", UTF8.Name())
	for _, c := range [][3]string{
		{"latin1", "8081e9", "€\u0081é"}, {"x-user-defined", "4180", "A\uf780"}, {"windows-874", "db", "�"},
		{"utf-16le", "3dd880de3dd8410000dc41", "🚀�A��"}, {"utf-16be", "d83dde80d83d00", "🚀�"},
		{"utf-8", "f09f9861eda080e282", "�a����"},
		{"gbk", "80b0a1813081308135f4379030813081308122", "€啊\u0080\ue7c7\U00010000�0�\""},
		{"big5", "886288a5a4408122", "Ê̄ê̌一�\""}, {"euc-kr", "b0a18141c922", "가갂�\""},
		{"euc-jp", "a4a28eb18fb0a18fa122", "あｱ丂�\""}, {"sjis", "82a0b1f0408180e0408122", "あｱ\ue000÷漾�\""},
		{"iso-2022-jp", "1b244224221b284a5c1b2849311b28421b2842411b24", "あ¥ｱ�A�$"},
	} {
		e, ok := Lookup(c[0])
		require.True(t, ok, c[0])
		data, err := hex.DecodeString(c[1])
		require.NoError(t, err)
		assert.Equal(t, c[2], decode(e, data), c[0])
	}
}

func TestAgreesWithAnotherEncoder(t *testing.T) {
	for i, d := range described() {
		other, err := htmlindex.Get(d.labels[0])
		require.NoError(t, err)
		encoder, agreed := other.NewEncoder(), 0
		for r := rune('A'); r < 0xA000; r += 1 + r/64 {
			if data, err := encoder.Bytes([]byte(string(r))); err == nil {
				assert.Equal(t, string(r), decode(Encoding(i), data), d.labels[0])
				agreed++
			}
		}
		assert.Greater(t, agreed, 30, d.labels[0])
	}
}

func TestWhereAStreamIsCutDoesNotMatter(t *testing.T) {
	const alphabet = "\x00\x1b\x1b$(BJ059A\x81\x8e\x8f\x90\xa1\xb0\xd8\xdc\xe2\xf0\xff"
	random := rand.New(rand.NewPCG(1, 2))
	for e := UTF8 - 1; int(e) < len(described()); e++ {
		data := make([]byte, 5000)
		for i := range data {
			data[i] = alphabet[random.IntN(len(alphabet))]
		}
		var text []byte
		d, from := Decoder{Encoding: e}, 0
		for to := range len(data) + 1 {
			var read int
			d = Decoder{Encoding: e, Mode: d.Mode}
			text, read = d.Decode(text, data[from:to], to == len(data))
			from += read
			require.LessOrEqual(t, to-from, 3)
		}
		assert.Equal(t, decode(e, data), string(text), e.Name())
		assert.LessOrEqual(t, len(text), MaxGrowth*len(data))
	}
}
