package unicodedata

// A Normalization is what the normal forms need to know of a character.
//
// Below firstRecord it is a combining class and the flag composesBackward. From there on it
// locates a record in decompositions: the class, the sizes of the canonical and the
// compatibility decomposition, and their UTF-8. The latter is left out if the two are equal.
type Normalization uint16

const (
	composesBackward Normalization = 0x100
	firstRecord      Normalization = 0x200
	recordHeader                   = 3
)

// NormalizationOf looks a character up.
func NormalizationOf(r rune) Normalization { return normalizations.at(r) }

// Class returns the rank of the canonical combining class among those in use, which is zero
// for a starter. A character that decomposes has that of its first part.
func (n Normalization) Class() uint8 {
	if n < firstRecord {
		return uint8(n)
	}
	return decompositions[n-firstRecord]
}

// ComposesBackward reports whether the character is the second of a pair that composes.
func (n Normalization) ComposesBackward() bool { return n >= composesBackward && n < firstRecord }

// Canonical returns the full canonical decomposition, or "" if there is none. For Hangul
// syllables see [Jamo].
func (n Normalization) Canonical() string {
	if n < firstRecord {
		return ""
	}
	record := decompositions[n-firstRecord:]
	return record[recordHeader:][:record[1]]
}

// Compatible is Canonical for the compatibility decomposition.
func (n Normalization) Compatible() string {
	if n >= firstRecord {
		if record := decompositions[n-firstRecord:]; record[2] != 0 {
			return record[recordHeader+record[1]:][:record[2]]
		}
	}
	return n.Canonical()
}

// A Hangul syllable is a lead, a vowel and perhaps a trail, and its code is made of theirs.
const (
	firstSyllable, lastSyllable    = 0xAC00, 0xD7A3
	firstLead, firstVowel, noTrail = 0x1100, 0x1161, 0x11A7
	leads, vowels, trails          = 19, 21, 28
)

// IsHangulSyllable reports whether r decomposes by [Jamo].
func IsHangulSyllable(r rune) bool { return r >= firstSyllable && r <= lastSyllable }

// Jamo returns the decomposition of a Hangul syllable in jamo[:n].
func Jamo(syllable rune) (jamo [3]rune, n int) {
	i := syllable - firstSyllable
	jamo = [3]rune{firstLead + i/trails/vowels, firstVowel + i/trails%vowels, noTrail + i%trails}
	if jamo[2] == noTrail {
		return jamo, 2
	}
	return jamo, 3
}

type composition struct{ first, second, composed rune }

// Compose returns the character that stands for a pair in the composed forms.
func Compose(first, second rune) (composed rune, ok bool) {
	switch {
	case first >= firstLead && first < firstLead+leads && second >= firstVowel && second < firstVowel+vowels:
		return firstSyllable + ((first-firstLead)*vowels+second-firstVowel)*trails, true
	case IsHangulSyllable(first):
		return first + second - noTrail, (first-firstSyllable)%trails == 0 && second > noTrail && second < noTrail+trails
	}
	low, high := 0, len(compositions)
	for low < high {
		middle := int(uint(low+high) >> 1)
		switch pair := &compositions[middle]; {
		case pair.first == first && pair.second == second:
			return pair.composed, true
		case pair.first < first || pair.first == first && pair.second < second:
			low = middle + 1
		default:
			high = middle
		}
	}
	return 0, false
}
