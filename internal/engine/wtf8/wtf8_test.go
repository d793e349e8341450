package wtf8

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRoundTrip(t *testing.T) {
	for text, units := range map[string][]uint16{
		"":                         {},
		"aé€\uD7FF":                {'a', 0xE9, 0x20AC, 0xD7FF},
		"😀":                        {0xD83D, 0xDE00},
		"\xED\xA0\xBD😀":            {0xD83D, 0xD83D, 0xDE00},
		"\xED\xB8\x80\xED\xA0\xBD": {0xDE00, 0xD83D},
		"\xED\xB8\x80\xED\xB8\x80": {0xDE00, 0xDE00},
	} {
		var encoded []byte
		for _, unit := range units {
			encoded = AppendUnit(encoded, unit)
		}
		assert.Equal(t, text, string(encoded))
		assert.Equal(t, units, ToUTF16(text))
	}
}

func TestInvalidBytesBecomeReplacementCharacters(t *testing.T) {
	assert.Equal(t, []uint16{0xFFFD, 0xFFFD, 'a'}, ToUTF16("\xED\xA0a"))
}
