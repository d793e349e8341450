package regex

import "math/bits"

// A unit is a code unit of a subject: Latin-1 or UTF-16.
type unit interface{ byte | uint16 }

func isLatin1[U unit]() bool { return uint(^U(0)) < keyWide }

// A unitSet is a set of things that may come next in a subject. It is exact for
// Latin-1, and has one key for all other code units and one for the end.
type unitSet [5]uint64

const (
	keyWide = 256
	keyEnd  = 257
)

// These sets are never written once they are made.
var (
	anyUnit = unitSet{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 0b11}
	// soleUnits has a set for each key up to keyWide, and eitherCase one for each ASCII letter.
	soleUnits  [keyWide + 1]unitSet
	eitherCase ['z' - 'a' + 1]unitSet
)

func init() {
	for key := range soleUnits {
		soleUnits[key][key/64] = 1 << (key % 64) // a fresh page that is read first faults twice
	}
	for i := range eitherCase {
		eitherCase[i].add(uint('a' + i))
		eitherCase[i].add(uint('A' + i))
	}
}

func keyAt[U unit](subject []U, pos int) uint {
	if uint(pos) < uint(len(subject)) {
		return min(uint(subject[pos]), keyWide)
	}
	return keyEnd
}

func (s *unitSet) has(key uint) bool { return s[key>>6]&(1<<(key&63)) != 0 }

func (s *unitSet) add(key uint) { s[key>>6] |= 1 << (key & 63) }

func (s *unitSet) addRune(r rune) { s.add(min(uint(r), keyWide)) }

// addRange adds the code points from low up to, but not including, high.
func (s *unitSet) addRange(low, high rune) {
	if high > keyWide {
		s.add(keyWide)
		high = keyWide
	}
	for low < high {
		next := min(low|63+1, high)
		s[low>>6] |= ^uint64(0) >> (64 - (next - low)) << (low & 63)
		low = next
	}
}

func (s *unitSet) addAll(other *unitSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s *unitSet) keepOnly(other *unitSet) {
	for i := range s {
		s[i] &= other[i]
	}
}

func (s *unitSet) overlaps(other *unitSet) bool {
	return s[0]&other[0]|s[1]&other[1]|s[2]&other[2]|s[3]&other[3]|s[4]&other[4] != 0
}

// complement returns the other characters. The wide key stays, since it may
// have stood for only some of its code units.
func (s *unitSet) complement() unitSet { return unitSet{^s[0], ^s[1], ^s[2], ^s[3], 1} }

// soleLatin1 returns the set's Latin-1 member if it has exactly one.
func (s *unitSet) soleLatin1() (member byte, ok bool) {
	count := 0
	for i, word := range s[:4] {
		if word != 0 {
			count += bits.OnesCount64(word)
			member = byte(i<<6 + bits.TrailingZeros64(word))
		}
	}
	return member, count == 1
}
