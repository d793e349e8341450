// Package wtf8 holds JavaScript strings in Go strings. WTF-8 is UTF-8 that also
// encodes lone surrogates, in three bytes each. A surrogate pair is always
// encoded as the one code point that it stands for, so two strings have the same
// UTF-16 units exactly when they have the same bytes.
package wtf8

import (
	"unicode/utf16"
	"unicode/utf8"
)

const (
	firstHigh = 0xD800
	firstLow  = 0xDC00

	surrogateLead = 0xED
	surrogateSize = 3
)

// AppendRune appends r, which may be a surrogate. A low surrogate joins a high
// one at the end of b.
func AppendRune(b []byte, r rune) []byte {
	if !utf16.IsSurrogate(r) {
		return utf8.AppendRune(b, r)
	}
	if last := len(b) - surrogateSize; r >= firstLow && last >= 0 {
		if high, ok := surrogate(b[last:]); ok && high < firstLow {
			return utf8.AppendRune(b[:last], utf16.DecodeRune(high, r))
		}
	}
	return append(b, surrogateLead, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
}

// AppendUnit appends one UTF-16 unit, as [AppendRune] does.
func AppendUnit(b []byte, unit uint16) []byte { return AppendRune(b, rune(unit)) }

// DecodeRune is utf8.DecodeRuneInString, but it accepts surrogates.
func DecodeRune(s string) (r rune, size int) {
	if r, ok := surrogate(s); ok {
		return r, surrogateSize
	}
	return utf8.DecodeRuneInString(s)
}

// surrogate decodes the surrogate at the start of s, if there is one.
func surrogate[Text string | []byte](s Text) (rune, bool) {
	if len(s) < surrogateSize || s[0] != surrogateLead || s[1]&0xE0 != 0xA0 || s[2]&0xC0 != 0x80 {
		return 0, false
	}
	return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), true
}

// ToUTF16 returns the units of s. An invalid byte becomes U+FFFD.
func ToUTF16(s string) []uint16 {
	units := make([]uint16, 0, len(s))
	for len(s) > 0 {
		r, size := DecodeRune(s)
		if r <= 0xFFFF {
			units = append(units, uint16(r))
		} else {
			units = utf16.AppendRune(units, r)
		}
		s = s[size:]
	}
	return units
}
