package decimal

import "math/big"

// keptDigits is more than can show or decide a rounding: a double's 309, and 100 after the point.
const keptDigits = 420

// A Scanner reads a number exactly, a character at a time. The text must be one that
// JavaScript converts to a finite number other than zero. The zero value is ready.
type Scanner struct {
	digits                  []byte
	point, exponent, radix  int
	negative, smallExponent bool
	inFraction, inExponent  bool
}

// Feed takes the next code unit.
func (s *Scanner) Feed(unit uint16) {
	c, letter := byte(unit), byte(unit)|0x20
	isDigit := '0' <= unit && unit <= '9'
	switch {
	case unit <= ' ' || unit > 'z':
	case s.radix != 0:
		if c != '0' || len(s.digits) > 0 {
			s.digits = append(s.digits, c)
		}
	case isDigit && s.inExponent:
		s.exponent = s.exponent*10 + int(c-'0')
	case isDigit:
		s.addDigit(c)
	case c == '-' && s.inExponent:
		s.smallExponent = true
	case c == '-':
		s.negative = true
	case c == '.':
		s.inFraction = true
	case letter == 'e':
		s.inExponent = true
	case letter == 'b':
		s.radix = 2
	case letter == 'o':
		s.radix = 8
	case letter == 'x':
		s.radix = 16
	}
}

func (s *Scanner) addDigit(c byte) {
	if c == '0' && len(s.digits) == 0 {
		if s.inFraction {
			s.point--
		}
		return
	}
	if !s.inFraction {
		s.point++
	}
	if len(s.digits) < keptDigits {
		s.digits = append(s.digits, c)
	} else if c != '0' {
		s.digits[keptDigits-1] = c
	}
}

// Decimal returns the number that has been read.
func (s *Scanner) Decimal() Decimal {
	switch {
	case s.radix != 0:
		n, _ := new(big.Int).SetString(string(s.digits), s.radix)
		return Integer(n.String())
	case s.smallExponent:
		return New(string(s.digits), s.point-s.exponent, s.negative)
	}
	return New(string(s.digits), s.point+s.exponent, s.negative)
}
