package regex

import "strings"

// Flags is a set of the letters that follow a regex literal.
type Flags uint8

// The flags, in the order of their letters.
const (
	HasIndices  Flags = 1 << iota // d
	Global                        // g
	IgnoreCase                    // i
	Multiline                     // m
	DotAll                        // s
	Unicode                       // u
	UnicodeSets                   // v
	Sticky                        // y
)

const flagLetters = "dgimsuvy"

// ParseFlags reads flag letters. It looks at nine of them at most, and its error
// is a *SyntaxError.
func ParseFlags(letters string) (Flags, error) {
	var flags Flags
	for i := range len(letters) {
		bit := strings.IndexByte(flagLetters, letters[i])
		if bit < 0 {
			return 0, &SyntaxError{"the only flags are d, g, i, m, s, u, v and y", i}
		}
		if flags.Has(1 << bit) {
			return 0, &SyntaxError{"the flag " + letters[i:i+1] + " is repeated", i}
		}
		flags |= 1 << bit
		if flags.Has(Unicode) && flags.Has(UnicodeSets) {
			return 0, &SyntaxError{"the flags u and v exclude each other", i}
		}
	}
	return flags, nil
}

// Has reports whether f has any of the given flags.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// ByCodePoint reports whether a surrogate pair counts as one character.
func (f Flags) ByCodePoint() bool { return f.Has(Unicode | UnicodeSets) }

// String returns the letters in alphabetical order.
func (f Flags) String() string {
	letters := make([]byte, 0, len(flagLetters))
	for bit := range len(flagLetters) {
		if f.Has(1 << bit) {
			letters = append(letters, flagLetters[bit])
		}
	}
	return string(letters)
}
