package scanner

import (
	"unicode"

	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/internal/engine/wtf8"
)

const malformedEscape = `invalid escape: write \xHH, \uHHHH, \u{H…} up to 10FFFF, or \\ for a backslash`

// escapeFlaws holds the offset of a flawed escape of each sort, or zero.
type escapeFlaws struct{ legacy, malformed int }

var controlEscapes = [256]rune{'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v'}

// buffer returns room for size bytes, which lasts until the next call.
func (s *Scanner) buffer(size int) []byte {
	s.scratch = slab.Grow(s.payer, s.scratch[:0], size)
	return s.scratch
}

// keep turns a buffer into a token's text.
func (s *Scanner) keep(text []byte) string {
	size := slab.Rounded(int64(len(text)))
	s.payer.Pay(size)
	s.Decoded += size
	return string(text)
}

// cook decodes the inside of a string or a template part, which never lengthens it.
func (s *Scanner) cook(start, end int) (string, escapeFlaws) {
	var flaws escapeFlaws
	text := s.buffer(end - start)
	s.reread(start, end)
	for offset := start; offset < end && s.reaches(offset); {
		r, size := wtf8.DecodeRune(s.src[offset:])
		next := offset + size
		if r == '\r' {
			r, next = '\n', offset+s.newlineSize(offset)
		} else if r == '\\' {
			if size := s.newlineSize(next); size > 0 {
				offset = next + size
				continue
			}
			if c := s.src[next]; isDigit(c) && (c != '0' || isDigit(s.at(next+1))) {
				flaws.legacy = offset
			}
			if r, next = s.escape(next); r < 0 {
				flaws.malformed = offset
				return "", flaws
			}
		}
		text, offset = wtf8.AppendRune(text, r), next
	}
	return s.keep(text), flaws
}

// escape decodes what follows a backslash. A malformed escape gives a negative rune.
func (s *Scanner) escape(offset int) (r rune, end int) {
	switch c := s.src[offset]; {
	case controlEscapes[c] != 0:
		return controlEscapes[c], offset + 1
	case c == 'x':
		return s.fixedHex(offset+1, 2)
	case c == 'u':
		return s.unicodeEscape(offset + 1)
	case isOctalDigit(c):
		for end = offset; end < offset+3 && isOctalDigit(s.at(end)) && r*8 <= 0xFF; end++ {
			r = r*8 + rune(s.src[end]-'0')
		}
		return r, end
	}
	r, size := wtf8.DecodeRune(s.src[offset:])
	return r, offset + size
}

// unicodeEscape decodes what follows \u.
func (s *Scanner) unicodeEscape(offset int) (r rune, end int) {
	if s.at(offset) != '{' {
		return s.fixedHex(offset, 4)
	}
	for end = offset + 1; s.reaches(end) && hexValue(s.src[end]) >= 0 && r <= unicode.MaxRune; end++ {
		r = r*16 + hexValue(s.src[end])
	}
	if end == offset+1 || s.at(end) != '}' || r > unicode.MaxRune {
		return -1, end
	}
	return r, end + 1
}

func (s *Scanner) fixedHex(offset, digits int) (r rune, end int) {
	for end = offset; end < offset+digits; end++ {
		digit := hexValue(s.at(end))
		if digit < 0 {
			return -1, end
		}
		r = r*16 + digit
	}
	return r, end
}

func hexValue(c byte) rune {
	switch lower := c | 0x20; {
	case isDigit(c):
		return rune(c - '0')
	case 'a' <= lower && lower <= 'f':
		return rune(lower-'a') + 10
	}
	return -1
}
