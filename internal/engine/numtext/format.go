// Package numtext converts between numbers and text as JavaScript does.
//
// It knows nothing of the VM. Formatters append ASCII to the caller's buffer
// and do work bounded by a constant. Parsers read Latin-1 or UTF-16 code units
// in one pass and keep a bounded number of digits, so a caller can prepay by
// the length of the input. Decimal and power-of-two conversions are correctly
// rounded; every result is the same on every platform.
package numtext

import (
	"bytes"
	"math"
	"math/bits"
	"strconv"
)

// Upper bounds on the bytes that one call appends.
const (
	MaxLen       = 25   // Append
	MaxDigitsLen = 123  // AppendFixed, AppendExponential and AppendPrecision, with up to 100 digits
	MaxRadixLen  = 1077 // AppendRadix
)

// Append appends the shortest text that reads back as f (Number::toString).
func Append(dst []byte, f float64) []byte {
	if math.Abs(f) < 1<<53 {
		if n := int64(f); float64(n) == f {
			return strconv.AppendInt(dst, n, 10)
		}
	}
	if math.IsNaN(f) {
		return append(dst, "NaN"...)
	}
	dst, f = appendSign(dst, f)
	switch {
	case math.IsInf(f, 0):
		return append(dst, "Infinity"...)
	case f >= 1e-6 && f < 1e21:
		return strconv.AppendFloat(dst, f, 'f', -1, 64)
	}
	var buf [32]byte
	return toDecimal(buf[:0], f, -1).appendScientific(dst)
}

// AppendFixed appends f with the given number of digits after the point
// (toFixed). A tie rounds away from zero.
func AppendFixed(dst []byte, f float64, fractionDigits int) []byte {
	if !(math.Abs(f) < 1e21) {
		return Append(dst, f)
	}
	dst, f = appendSign(dst, f)
	// strconv sends ties to even. A binary fraction has one decimal place for
	// each bit, the last being a 5, so a tie has exactly one bit too many.
	if f == 0 || splitOdd(f).exponent != -(fractionDigits+1) {
		return strconv.AppendFloat(dst, f, 'f', fractionDigits, 64)
	}
	if fractionDigits == 0 {
		return strconv.AppendFloat(dst, math.Ceil(f), 'f', 0, 64)
	}
	// A tie with two places or more ends in 25 or 75, so nothing carries.
	dst = strconv.AppendFloat(dst, f, 'f', fractionDigits+1, 64)
	dst[len(dst)-2]++
	return dst[:len(dst)-1]
}

// AppendExponential appends f in scientific notation (toExponential). A
// negative fractionDigits asks for as many digits as tell f from its neighbours.
func AppendExponential(dst []byte, f float64, fractionDigits int) []byte {
	if !isFinite(f) {
		return Append(dst, f)
	}
	dst, f = appendSign(dst, f)
	var buf [112]byte
	if fractionDigits < 0 {
		return toDecimal(buf[:0], f, -1).appendScientific(dst)
	}
	return roundHalfUp(buf[:0], f, fractionDigits+1).appendScientific(dst)
}

// AppendPrecision appends f with the given number of significant digits, which
// is at least 1 (toPrecision).
func AppendPrecision(dst []byte, f float64, precision int) []byte {
	if !isFinite(f) {
		return Append(dst, f)
	}
	dst, f = appendSign(dst, f)
	var buf [112]byte
	d := roundHalfUp(buf[:0], f, precision)
	switch {
	case d.exponent < -6 || d.exponent >= precision:
		return d.appendScientific(dst)
	case d.exponent < 0:
		dst = append(dst, "0.00000"[:1-d.exponent]...)
		return append(dst, d.digits...)
	}
	return d.appendWithPoint(dst, d.exponent+1)
}

func isFinite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }

// appendSign writes no sign for -0, and returns the magnitude.
func appendSign(dst []byte, f float64) ([]byte, float64) {
	if f < 0 {
		dst = append(dst, '-')
	}
	return dst, math.Abs(f)
}

// A decimal is d.ddd × 10^exponent.
type decimal struct {
	digits   []byte
	exponent int
}

// toDecimal rounds f ≥ 0 to nearest-even at fractionDigits, or to the shortest form for -1.
func toDecimal(buf []byte, f float64, fractionDigits int) decimal {
	text := strconv.AppendFloat(buf, f, 'e', fractionDigits, 64)
	e := bytes.LastIndexByte(text, 'e')
	d := decimal{digits: text[:e]}
	if e > 1 {
		text[1] = text[0]
		d.digits = text[1:e]
	}
	for _, c := range text[e+2:] {
		d.exponent = d.exponent*10 + int(c-'0')
	}
	if text[e+1] == '-' {
		d.exponent = -d.exponent
	}
	return d
}

// roundHalfUp rounds f ≥ 0 to count significant digits.
func roundHalfUp(buf []byte, f float64, count int) decimal {
	d := toDecimal(buf, f, count)
	guard := d.digits[count]
	if guard == '5' && !isMultipleOfPowerOfTen(f, d.exponent-count) {
		// The 5 is itself rounded, so f lies to one side of the tie.
		return toDecimal(buf, f, count-1)
	}
	d.digits = d.digits[:count]
	if guard < '5' {
		return d
	}
	for i := count - 1; i >= 0; i-- {
		if d.digits[i] != '9' {
			d.digits[i]++
			return d
		}
		d.digits[i] = '0'
	}
	d.digits[0] = '1'
	d.exponent++
	return d
}

func isMultipleOfPowerOfTen(f float64, power int) bool {
	b := splitOdd(f)
	if b.exponent < power {
		return false
	}
	for range power {
		if b.odd%5 != 0 {
			return false
		}
		b.odd /= 5
	}
	return true
}

// A dyadic is odd × 2^exponent.
type dyadic struct {
	odd      uint64
	exponent int
}

// splitOdd needs a finite f > 0.
func splitOdd(f float64) dyadic {
	fraction, exponent := math.Frexp(f)
	mantissa := uint64(fraction * (1 << 53))
	zeros := bits.TrailingZeros64(mantissa)
	return dyadic{mantissa >> zeros, exponent - 53 + zeros}
}

func (d decimal) appendWithPoint(dst []byte, wholeDigits int) []byte {
	dst = append(dst, d.digits[:wholeDigits]...)
	if wholeDigits == len(d.digits) {
		return dst
	}
	return append(append(dst, '.'), d.digits[wholeDigits:]...)
}

func (d decimal) appendScientific(dst []byte) []byte {
	dst = append(d.appendWithPoint(dst, 1), 'e')
	if d.exponent >= 0 {
		dst = append(dst, '+')
	}
	return strconv.AppendInt(dst, int64(d.exponent), 10)
}
