package datetime

import "github.com/djs-go/djs/internal/engine/numtext"

// A scanner holds the text that is still to be read.
type scanner[U numtext.Unit] struct{ rest []U }

const endOfText = -1

func (s *scanner[U]) peek() rune {
	if len(s.rest) == 0 {
		return endOfText
	}
	return rune(s.rest[0])
}

func (s *scanner[U]) advance() { s.rest = s.rest[1:] }

func (s *scanner[U]) skip(c rune) bool {
	if s.peek() != c {
		return false
	}
	s.advance()
	return true
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }
func isSign(c rune) bool  { return c == '+' || c == '-' }

// isLetter is generous, so that a weekday in any language is one word to ignore.
func isLetter(c rune) bool { return c >= 'A' && !numtext.IsSpace(c) }

// sign reads a sign as 1 or -1, or returns 0 if there is none.
func (s *scanner[U]) sign() int {
	switch {
	case s.skip('+'):
		return 1
	case s.skip('-'):
		return -1
	}
	return 0
}

// number reads a run of digits. Its value stops growing once no field could hold it.
func (s *scanner[U]) number() (value, digits int) {
	for ; isDigit(s.peek()); digits++ {
		if value < 100_000_000 {
			value = value*10 + int(s.peek()-'0')
		}
		s.advance()
	}
	return value, digits
}

// field reads a number of exactly width digits within a range, or else reads nothing.
func (s *scanner[U]) field(width, lowest, highest int) (int, bool) {
	start := s.rest
	value, digits := s.number()
	if digits != width || value < lowest || value > highest {
		s.rest = start
		return 0, false
	}
	return value, true
}

// milliseconds reads the digits after a decimal point.
func (s *scanner[U]) milliseconds() (ms int, ok bool) {
	ok = isDigit(s.peek())
	for weight := 100; isDigit(s.peek()); weight /= 10 {
		ms += weight * int(s.peek()-'0')
		s.advance()
	}
	return ms, ok
}

// A word is known by its first three letters, in lower case, and its length.
type word struct {
	prefix [3]byte
	length int
}

func (w word) is(text string) bool { return w.length == len(text) && w.startsWith(text) }

func (w word) startsWith(text string) bool { return string(w.prefix[:len(text)]) == text }

func (s *scanner[U]) word() (w word) {
	for ; isLetter(s.peek()); w.length++ {
		if w.length < len(w.prefix) && s.peek() <= 'z' {
			w.prefix[w.length] = byte(s.peek()) | 0x20
		}
		s.advance()
	}
	return w
}

// comment skips text in parentheses, which may nest.
func (s *scanner[U]) comment() {
	s.advance()
	for depth := 1; depth > 0 && s.peek() != endOfText; s.advance() {
		switch s.peek() {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
}
