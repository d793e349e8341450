package numtext

import (
	"math"
	"math/bits"
	"strconv"
)

// A Unit is a code unit of a Latin-1 or a UTF-16 string.
type Unit interface{ byte | uint16 }

// IsSpace reports whether r is white space or a line terminator in JavaScript.
func IsSpace(r rune) bool {
	if r < 0xA0 {
		return r == ' ' || '\t' <= r && r <= '\r'
	}
	switch r {
	case 0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0xFEFF:
		return true
	}
	return 0x2000 <= r && r <= 0x200A
}

// exactDigits is how many decimal digits a float64 always holds.
const exactDigits = 15

var shortScales = [exactDigits + 1]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// ScanShort reads a few digits, with a point among them or not, and returns how many units
// that was and where the point is, or -1. The number is the quotient of two exact floats,
// which division rounds correctly.
func ScanShort[U Unit](s []U) (f float64, length, point int) {
	var digits int64
	for s, point = s[:min(len(s), exactDigits)], -1; length < len(s); length++ {
		if c := s[length]; c-'0' <= 9 {
			digits = 10*digits + int64(c-'0')
		} else if c == '.' && point < 0 {
			point = length
		} else {
			break
		}
	}
	if point < 0 {
		return float64(digits), length, point
	}
	return float64(digits) / shortScales[length-point-1], length, point
}

// Parse is StringToNumber: NaN unless all of s, spaces aside, is one number.
func Parse[U Unit](s []U, pace Pace) float64 {
	s = trimStart(s, pace)
	for i := 0; len(s) > 0 && IsSpace(rune(s[len(s)-1])) && pace.at(i); i++ {
		s = s[:len(s)-1]
	}
	if len(s) == 0 {
		return 0
	}
	if radix := prefixRadix(s); radix != 0 {
		digits := s[2:]
		if len(digits) == 0 || countDigits(digits, radix, pace) < len(digits) {
			return math.NaN()
		}
		return binaryValue(digits, radix, pace)
	}
	f, rest := scanDecimal(s, pace)
	if len(rest) > 0 {
		return math.NaN()
	}
	return f
}

// ParseFloat is the global parseFloat: the decimal number that s starts with.
func ParseFloat[U Unit](s []U, pace Pace) float64 {
	f, _ := scanDecimal(trimStart(s, pace), pace)
	return f
}

// ParseInt is the global parseInt. Radix 0 means 10, or 16 after "0x"; any
// other radix outside 2 to 36 gives NaN.
func ParseInt[U Unit](s []U, radix int, pace Pace) float64 {
	sign, s := cutSign(trimStart(s, pace))
	switch {
	case (radix == 0 || radix == 16) && prefixRadix(s) == 16:
		radix, s = 16, s[2:]
	case radix == 0:
		radix = 10
	case radix < 2 || radix > 36:
		return math.NaN()
	}
	digits := s[:countDigits(s, radix, pace)]
	switch {
	case len(digits) == 0:
		return math.NaN()
	case radix == 10:
		return sign * decimalValue(digits, nil, 0, pace)
	case radix&(radix-1) == 0:
		return sign * binaryValue(digits, radix, pace)
	}
	return sign * approximateValue(digits, radix, pace)
}

func trimStart[U Unit](s []U, pace Pace) []U {
	for i := 0; len(s) > 0 && IsSpace(rune(s[0])) && pace.at(i); i++ {
		s = s[1:]
	}
	return s
}

func cutSign[U Unit](s []U) (sign float64, rest []U) {
	switch {
	case len(s) > 0 && s[0] == '-':
		return -1, s[1:]
	case len(s) > 0 && s[0] == '+':
		return 1, s[1:]
	}
	return 1, s
}

func hasPrefix[U Unit](s []U, prefix string) bool {
	for i := range len(prefix) {
		if i == len(s) || s[i] != U(prefix[i]) {
			return false
		}
	}
	return true
}

// prefixRadix returns the radix that a leading 0x, 0o or 0b names, or 0.
func prefixRadix[U Unit](s []U) int {
	if len(s) < 2 || s[0] != '0' {
		return 0
	}
	switch s[1] {
	case 'x', 'X':
		return 16
	case 'o', 'O':
		return 8
	case 'b', 'B':
		return 2
	}
	return 0
}

// digitValue returns 36 for a unit that is a digit in no radix.
func digitValue[U Unit](c U) int {
	switch lower := c | 0x20; {
	case '0' <= c && c <= '9':
		return int(c - '0')
	case 'a' <= lower && lower <= 'z':
		return int(lower-'a') + 10
	}
	return 36
}

func countDigits[U Unit](s []U, radix int, pace Pace) int {
	for i, c := range s {
		if digitValue(c) >= radix || !pace.at(i) {
			return i
		}
	}
	return len(s)
}

// scanDecimal reads the longest signed decimal literal at the start of s. It
// returns NaN if there is none.
func scanDecimal[U Unit](s []U, pace Pace) (f float64, rest []U) {
	sign, s := cutSign(s)
	whole := s[:countDigits(s, 10, pace)]
	rest = s[len(whole):]
	var fraction []U
	if len(rest) > 0 && rest[0] == '.' {
		fraction = rest[1 : 1+countDigits(rest[1:], 10, pace)]
		rest = rest[1+len(fraction):]
	}
	if len(whole)+len(fraction) == 0 {
		if hasPrefix(s, "Infinity") {
			return math.Inf(int(sign)), s[len("Infinity"):]
		}
		return math.NaN(), s
	}
	exponent, rest := scanExponent(rest, pace)
	return sign * decimalValue(whole, fraction, exponent, pace), rest
}

func scanExponent[U Unit](s []U, pace Pace) (exponent int64, rest []U) {
	if len(s) == 0 || s[0]|0x20 != 'e' {
		return 0, s
	}
	sign, rest := cutSign(s[1:])
	count := countDigits(rest, 10, pace)
	if count == 0 {
		return 0, s
	}
	const beyondAnyString = 1 << 48
	for i := 0; i < count && pace.at(i); i++ {
		exponent = min(exponent*10+int64(rest[i]-'0'), beyondAnyString)
	}
	return int64(sign) * exponent, rest[count:]
}

// decimalValue rounds whole.fraction × 10^exponent.
func decimalValue[U Unit](whole, fraction []U, exponent int64, pace Pace) float64 {
	exponent -= int64(len(fraction))
	if len(whole)+len(fraction) > 15 || exponent > 0 || exponent < -22 {
		return longDecimalValue(whole, fraction, exponent, pace)
	}
	var n int64
	for _, c := range whole {
		n = n*10 + int64(c-'0')
	}
	for _, c := range fraction {
		n = n*10 + int64(c-'0')
	}
	// Both operands are exact, so the division is the only rounding.
	return float64(n) / math.Pow10(int(-exponent))
}

// No midpoint between two doubles has more digits than this, so later ones
// matter only by being zero or not.
const decisiveDigits = 768

// longDecimalValue rounds the digits of whole and fraction, read as one
// integer, times 10^exponent.
func longDecimalValue[U Unit](whole, fraction []U, exponent int64, pace Pace) float64 {
	text := make([]byte, 0, 32)
	inexact := false
	for _, part := range [...][]U{whole, fraction} {
		for i, c := range part {
			switch {
			case !pace.at(i):
				return 0
			case len(text) == decisiveDigits:
				inexact = inexact || c != '0'
				exponent++
			case len(text) > 0 || c != '0':
				text = append(text, byte(c))
			}
		}
	}
	if inexact {
		text = append(text, '1')
		exponent--
	}
	switch magnitude := exponent + int64(len(text)); {
	case len(text) == 0 || magnitude < -324:
		return 0
	case magnitude > 309:
		return math.Inf(1)
	}
	text = strconv.AppendInt(append(text, 'e'), exponent, 10)
	f, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		return math.Inf(1) // the text is well formed, so it overflowed
	}
	return f
}

// binaryValue rounds digits in a radix that is a power of two.
func binaryValue[U Unit](digits []U, radix int, pace Pace) float64 {
	width := bits.TrailingZeros(uint(radix))
	var top uint64
	dropped := 0
	for i := 0; i < len(digits) && pace.at(i); i++ {
		digit := uint64(digitValue(digits[i]))
		if top < 1<<58 {
			top = top<<width | digit
			continue
		}
		if dropped += width; dropped > 1024 {
			return math.Inf(1)
		}
		top |= min(digit, 1) // far enough below bit 53 to act only on a tie
	}
	// Each half converts exactly, which leaves one rounding on every platform.
	high := float64(float64(uint32(top>>32)) * (1 << 32))
	return math.Ldexp(high+float64(uint32(top)), dropped)
}

// approximateValue is exact up to 2^53. Above that the standard allows error,
// and gathering digits in groups of this size makes it the same error as node's.
func approximateValue[U Unit](digits []U, radix int, pace Pace) float64 {
	const maxScale = math.MaxUint32 / 36
	for i := 0; len(digits) > 0 && digits[0] == '0' && pace.at(i); i++ {
		digits = digits[1:]
	}
	var total float64
	for len(digits) > 0 && !math.IsInf(total, 1) {
		group, scale := uint32(0), uint32(1)
		for len(digits) > 0 && scale*uint32(radix) <= maxScale {
			group = group*uint32(radix) + uint32(digitValue(digits[0]))
			scale *= uint32(radix)
			digits = digits[1:]
		}
		total = float64(total*float64(scale)) + float64(group)
	}
	return total
}
