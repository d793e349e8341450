package scanner

import (
	"strings"

	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/internal/engine/wtf8"
)

// exactDigits is how many decimal digits always fit a float64 exactly.
const exactDigits = 15

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isOctalDigit(c byte) bool { return '0' <= c && c <= '7' }

func (s *Scanner) scanNumber() {
	s.Kind = Number
	switch next := s.at(s.pos + 1); {
	case s.src[s.pos] != '0':
		s.scanDecimal()
	case isDigit(next):
		s.scanLeadingZero()
	case next|0x20 == 'x' || next|0x20 == 'o' || next|0x20 == 'b':
		s.scanPrefixed()
	default:
		s.pos++
		s.finishDecimal()
	}
	if s.pos == len(s.src) || s.Kind == Illegal {
		return
	}
	if r, _ := wtf8.DecodeRune(s.src[s.pos:]); isWordStart(r) || isDigit(s.src[s.pos]) || r == '\\' {
		s.illegal(s.pos, "invalid number: it runs into '"+string(r)+"'")
	}
}

func (s *Scanner) scanDecimal() {
	s.skipDigits(10)
	s.finishDecimal()
}

// scanLeadingZero reads 017, which is octal, or 019, which is decimal.
func (s *Scanner) scanLeadingZero() {
	s.Legacy = true
	for s.reaches(s.pos) && isDigit(s.src[s.pos]) {
		s.pos++
	}
	if digits := s.src[s.Start:s.pos]; !strings.ContainsAny(digits, "89") {
		s.Value = numtext.ParseInt(s.bare(digits), 8, nil)
		return
	}
	s.finishDecimal()
}

var radixes = [...]uint8{'b': 2, 'o': 8, 'x': 16}

func (s *Scanner) scanPrefixed() {
	s.Base = radixes[s.src[s.pos+1]|0x20]
	s.pos += len("0x")
	start := s.pos
	s.skipDigits(s.Base)
	switch digits := s.bare(s.src[start:s.pos]); {
	case len(digits) == 0:
		s.illegal(int(s.Start), "invalid number: no digit follows the radix prefix")
	case s.at(s.pos) == 'n':
		s.pos++
		s.Kind, s.Text = BigInt, s.keep(digits)
	default:
		s.Value = numtext.ParseInt(digits, int(s.Base), nil)
	}
}

// finishDecimal reads what follows the integer part.
func (s *Scanner) finishDecimal() {
	integer := s.src[s.Start:s.pos]
	if s.at(s.pos) == 'n' && !s.Legacy {
		s.pos++
		s.Kind, s.Base, s.Text = BigInt, 10, s.keep(s.bare(integer))
		return
	}
	if s.at(s.pos) == '.' {
		s.pos++
		s.skipDigits(10)
	}
	if s.at(s.pos)|0x20 == 'e' {
		s.pos++
		if c := s.at(s.pos); c == '+' || c == '-' {
			s.pos++
		}
		if !isDigit(s.at(s.pos)) {
			s.illegal(int(s.Start), "invalid number: the exponent has no digits")
			return
		}
		s.skipDigits(10)
	}
	text := s.src[s.Start:s.pos]
	if len(text) > len(integer) || len(text) > exactDigits {
		s.Value = numtext.Parse(s.bare(text), nil)
		return
	}
	var value int64
	for _, c := range []byte(text) {
		if c != '_' {
			value = value*10 + int64(c-'0')
		}
	}
	s.Value = float64(value)
}

// skipDigits skips digits and the separators between them.
func (s *Scanner) skipDigits(base uint8) {
	for s.reaches(s.pos) && uint32(hexValue(s.src[s.pos])) < uint32(base) {
		s.pos++
		if s.at(s.pos) == '_' && uint32(hexValue(s.at(s.pos+1))) < uint32(base) {
			s.pos++
		}
	}
}

// bare returns a number's text without separators.
func (s *Scanner) bare(text string) []byte {
	digits := s.buffer(len(text))
	for _, c := range []byte(text) {
		if c != '_' {
			digits = append(digits, c)
		}
	}
	return digits
}
