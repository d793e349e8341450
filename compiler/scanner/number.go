package scanner

import (
	"strings"

	"github.com/tdewolff/parse/v2/js"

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
	s.skipDigits()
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

func (s *Scanner) scanPrefixed() {
	switch s.lex() {
	case js.HexadecimalToken:
		s.Base = 16
	case js.OctalToken:
		s.Base = 8
	case js.BinaryToken:
		s.Base = 2
	default:
		s.illegal(int(s.Start), "invalid number: no digit follows the radix prefix")
		return
	}
	digits, isBig := strings.CutSuffix(s.src[int(s.Start)+len("0x"):s.pos], "n")
	if isBig {
		s.Kind, s.Text = BigInt, string(s.bare(digits))
	} else {
		s.Value = numtext.ParseInt(s.bare(digits), int(s.Base), nil)
	}
}

// finishDecimal reads what follows the integer part.
func (s *Scanner) finishDecimal() {
	integer := s.src[s.Start:s.pos]
	if s.at(s.pos) == 'n' && !s.Legacy {
		s.pos++
		s.Kind, s.Base, s.Text = BigInt, 10, string(s.bare(integer))
		return
	}
	if s.at(s.pos) == '.' {
		s.pos++
		s.skipDigits()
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
		s.skipDigits()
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

// skipDigits skips decimal digits and the separators between them.
func (s *Scanner) skipDigits() {
	for s.reaches(s.pos) && isDigit(s.src[s.pos]) {
		s.pos++
		if s.at(s.pos) == '_' && isDigit(s.at(s.pos+1)) {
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
