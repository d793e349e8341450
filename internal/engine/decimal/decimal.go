// Package decimal is exact decimal numbers, and the rounding that Intl applies to them.
// A Decimal is a value: no method changes one.
package decimal

import (
	"bytes"
	"math"
	"strconv"
	"strings"
)

// A Decimal is ±0.digits × 10^point, an infinity or NaN. The zero value is zero.
type Decimal struct {
	// digits has no zero at either end.
	digits string
	point  int
	flags
}

// flags is a type because Go keeps a struct in registers only if it has at most four fields.
type flags struct{ Negative, Inf, NaN bool }

// New returns the number 0.digits × 10^point.
func New(digits string, point int, negative bool) Decimal {
	trimmed := strings.TrimLeft(digits, "0")
	if trimmed == "" {
		return Decimal{flags: flags{Negative: negative}}
	}
	return Decimal{digits: strings.TrimRight(trimmed, "0"), point: point - len(digits) + len(trimmed), flags: flags{Negative: negative}}
}

// Integer returns the number that is written with these digits, after an optional minus sign.
func Integer(text string) Decimal {
	digits, negative := strings.CutPrefix(text, "-")
	return New(digits, len(digits), negative)
}

// Float returns a double as it prints, which is what gets rounded: 1.005 goes up, unlike in toFixed.
func Float(f float64) Decimal {
	switch {
	case math.IsNaN(f):
		return Decimal{flags: flags{NaN: true}}
	case f == 0 || math.IsInf(f, 0):
		return Decimal{flags: flags{Negative: math.Signbit(f), Inf: f != 0}}
	}
	var buffer [32]byte
	// Up to 15 digits always come back from a float, so these are the shortest.
	if thousandths := math.Abs(f) * 1000; thousandths < 1e15 && float64(int64(thousandths))/1000 == math.Abs(f) {
		digits := strconv.AppendInt(buffer[:0], int64(thousandths), 10)
		return Decimal{digits: string(bytes.TrimRight(digits, "0")), point: len(digits) - 3, flags: flags{Negative: f < 0}}
	}
	text := strconv.AppendFloat(buffer[:0], math.Abs(f), 'e', -1, 64)
	end := bytes.IndexByte(text, 'e')
	power, _ := strconv.Atoi(string(text[end+1:]))
	mantissa := text[:end]
	if len(mantissa) > 1 {
		mantissa[1] = mantissa[0]
		mantissa = mantissa[1:]
	}
	return Decimal{digits: string(mantissa), point: power + 1, flags: flags{Negative: f < 0}}
}

// IsFinite reports whether d is neither an infinity nor NaN.
func (d Decimal) IsFinite() bool { return !d.Inf && !d.NaN }

// IsZero reports whether d is zero, of either sign.
func (d Decimal) IsZero() bool { return d.digits == "" && d.IsFinite() }

// Magnitude returns the power of ten of the first digit, or 0 if there is none.
func (d Decimal) Magnitude() int {
	if d.digits == "" {
		return 0
	}
	return d.point - 1
}

// FractionDigits returns how many digits after the point it takes to write d.
func (d Decimal) FractionDigits() int { return max(0, len(d.digits)-d.point) }

// Digit returns the digit that counts a power of ten.
func (d Decimal) Digit(power int) int {
	if i := d.point - 1 - power; i >= 0 && i < len(d.digits) {
		return int(d.digits[i] - '0')
	}
	return 0
}

// Scale returns d × 10^power.
func (d Decimal) Scale(power int) Decimal {
	if d.digits != "" {
		d.point += power
	}
	return d
}

// hasDigitsBelow reports whether d is no multiple of a power of ten.
func (d Decimal) hasDigitsBelow(power int) bool {
	return d.digits != "" && d.point-len(d.digits) < power
}
