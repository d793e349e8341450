package unicodedata

import (
	"slices"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestIdentifiers(t *testing.T) {
	for _, r := range "azAZªπ℘゛𠮷\U000323B0" {
		assert.True(t, IsIDStart(r), "%U", r)
		assert.True(t, IsIDContinue(r), "%U", r)
	}
	for _, r := range "_0·\u200c\u200d" {
		assert.False(t, IsIDStart(r), "%U", r)
		assert.True(t, IsIDContinue(r), "%U", r)
	}
	for _, r := range "$ {@ⸯ😀" {
		assert.False(t, IsIDContinue(r), "%U", r)
	}
}

func TestPropertyNames(t *testing.T) {
	for name, member := range map[string]rune{"Lu": 'A', "digit": '7', "space": ' ', "Any": unicode.MaxRune, "Emoji": '😀'} {
		set, found := LoneProperty(name)
		assert.True(t, found && set.Contains(member), name)
	}
	for _, name := range []string{"", "lu", "Greek", "Other_Math", "RGI_Emoji"} {
		_, found := LoneProperty(name)
		assert.False(t, found, name)
	}
	script, _ := Property("sc", "Hira")
	extensions, _ := Property("Script_Extensions", "Hiragana")
	assert.False(t, script.Contains('ー'))
	assert.True(t, extensions.Contains('ー'))

	emoji := PropertyOfStrings("RGI_Emoji")
	assert.True(t, slices.IsSorted(emoji.Strings))
	assert.Contains(t, emoji.Strings, "🇧🇪")
	assert.True(t, emoji.Singles.Contains('😀'))
}

func TestFullCaseMappings(t *testing.T) {
	for from, want := range map[rune]string{'a': "A", 'ß': "SS", 'ﬃ': "FFI", 'ÿ': "Ÿ", 'ā': "Ā", 'Ă': "Ă", '𐐨': "𐐀"} {
		mapped, n := ToUpper(from)
		assert.Equal(t, want, string(mapped[:n]))
	}
	for from, want := range map[rune]string{'A': "a", 'İ': "i\u0307", 'Σ': "σ", '1': "1"} {
		mapped, n := ToLower(from)
		assert.Equal(t, want, string(mapped[:n]))
	}
	assert.True(t, IsCased('ª') && IsCaseIgnorable('.'))
	assert.False(t, IsCased('.') || IsCaseIgnorable('a'))
}

func TestCyclesAreTheEquivalenceClasses(t *testing.T) {
	for _, relation := range []struct{ key, next func(rune) rune }{{Fold, NextFolded}, {Canonicalize, NextCanonical}} {
		sizes := map[rune]int{}
		for r := range rune(0x20000) {
			sizes[relation.key(r)]++
		}
		for r := range rune(0x20000) {
			size := 1
			for other := relation.next(r); other != r && size < 9; other = relation.next(other) {
				require.Equal(t, relation.key(r), relation.key(other))
				size++
			}
			require.Equal(t, sizes[relation.key(r)], size)
		}
	}
	assert.Equal(t, 's', Fold('ſ'))
	assert.Equal(t, 'ſ', Canonicalize('ſ'))
}
