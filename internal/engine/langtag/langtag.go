// Package langtag reads and writes Unicode locale identifiers (UTS 35), as far as
// ECMA-402 allows them. A [Tag] from [Parse] is canonical. No method writes into a
// tag's slices, so a copy of a tag is independent of it.
package langtag

import (
	"slices"
	"strings"
)

// MaxLength is the length of the longest tag that Parse accepts.
const MaxLength = 1000

// Fuel is the price of parsing, and later printing, a tag of this length.
func Fuel(length int) int64 { return 80 + 8*int64(length) }

// Bytes is at least the memory that a tag of this length holds.
func Bytes(length int) int64 { return 256 + 16*int64(length) }

// A Base is a tag without extensions.
type Base struct {
	Language, Script, Region string
	Variants                 []string
}

// A Keyword is an entry of the -u- or -t- extension. In -u-, "" stands for "true".
type Keyword struct{ Key, Value string }

// A Tag is a locale identifier.
type Tag struct {
	Base
	attributes []string
	keywords   []Keyword
	// extensions are the others, whole and in order, with private use last.
	extensions []string
}

func (b Base) String() string {
	text := b.Language
	for _, subtag := range [...]string{b.Script, b.Region, strings.Join(b.Variants, "-")} {
		if subtag != "" {
			text += "-" + subtag
		}
	}
	return text
}

func (t Tag) String() string {
	if len(t.attributes)+len(t.keywords)+len(t.extensions) == 0 {
		return t.Base.String()
	}
	split := 0
	for split < len(t.extensions) && t.extensions[split][0] < 'u' {
		split++
	}
	subtags := append([]string{t.Base.String()}, t.extensions[:split]...)
	if len(t.attributes)+len(t.keywords) > 0 {
		subtags = appendKeywords(append(append(subtags, "u"), t.attributes...), t.keywords)
	}
	return strings.Join(append(subtags, t.extensions[split:]...), "-")
}

func appendKeywords(subtags []string, keywords []Keyword) []string {
	for _, k := range keywords {
		if subtags = append(subtags, k.Key); k.Value != "" {
			subtags = append(subtags, k.Value)
		}
	}
	return subtags
}

func (t Tag) find(key string) (int, bool) {
	return slices.BinarySearchFunc(t.keywords, key, func(k Keyword, key string) int { return strings.Compare(k.Key, key) })
}

// Keyword returns the value of a key of the -u- extension, and whether it is there.
func (t Tag) Keyword(key string) (string, bool) {
	if i, found := t.find(key); found {
		return t.keywords[i].Value, true
	}
	return "", false
}

// With returns the tag with a keyword set. The value must pass [IsType].
func (t Tag) With(key, value string) Tag {
	t = t.Without(key)
	i, _ := t.find(key)
	t.keywords = slices.Insert(slices.Clip(t.keywords), i, Keyword{key, unicodeValue(key, value)})
	return t
}

// Without returns the tag without a keyword.
func (t Tag) Without(key string) Tag {
	if i, found := t.find(key); found {
		t.keywords = slices.Concat(t.keywords[:i], t.keywords[i+1:])
	}
	return t
}
