package schema

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/internal/host/plain"
)

// Numbers compare as exact decimals. A double stands for the decimal that JSON writes for
// it, so 19.99 is a multiple of 0.01. The exception is an integer that 64 bits may hold:
// it stands for its exact value, since that is what a Go integer receives.

const (
	fuelPerDecimal = 60
	maxExponent    = 1_000_000_000
	// maxDivisorDigits keeps each step of a division short.
	maxDivisorDigits = 1000
)

// A decimal is its digits times a power of ten. They neither begin nor end in 0, so zero has none.
type decimal struct {
	negative bool
	digits   string
	exponent int
}

// parseDecimal takes a number as JSON writes it. It fails if the exponent is beyond maxExponent.
func parseDecimal(text string) (d decimal, ok bool) {
	text, d.negative = strings.CutPrefix(text, "-")
	var exponent int64
	if e := strings.LastIndexAny(text, "eE"); e >= 0 {
		exponent, _ = strconv.ParseInt(text[e+1:], 10, 32) // out of range, it is at the range's end
		text = text[:e]
	}
	whole, fraction, _ := strings.Cut(text, ".")
	all := whole + fraction
	trimmed := strings.TrimRight(all, "0")
	if d.digits = strings.TrimLeft(trimmed, "0"); d.digits == "" {
		return decimal{}, true
	}
	exponent += int64(len(all) - len(trimmed) - len(fraction))
	d.exponent = int(exponent)
	return d, exponent >= -maxExponent && exponent <= maxExponent
}

func decimalOf(f float64) decimal {
	format, precision := byte('e'), -1
	if f == math.Trunc(f) && math.Abs(f) <= 1<<64 {
		format, precision = 'f', 0
	}
	d, _ := parseDecimal(strconv.FormatFloat(f, format, precision, 64))
	return d
}

func (d decimal) sign() int {
	if d.negative {
		return -1
	}
	return min(len(d.digits), 1)
}

func (d decimal) compare(e decimal) int {
	return cmp.Or(cmp.Compare(d.sign(), e.sign()),
		d.sign()*cmp.Or(cmp.Compare(len(d.digits)+d.exponent, len(e.digits)+e.exponent), strings.Compare(d.digits, e.digits)))
}

// append writes a decimal that is not zero. It stops soon after out has passed limit.
func (d decimal) append(out []byte, limit int) []byte {
	const mostZeros = 20
	if d.negative {
		out = append(out, '-')
	}
	switch point := len(d.digits) + d.exponent; {
	case len(d.digits) > limit:
		return append(out, d.digits[:limit+1]...)
	case d.exponent >= 0 && d.exponent <= mostZeros:
		return append(append(out, d.digits...), strings.Repeat("0", d.exponent)...)
	case d.exponent < 0 && point > 0:
		return append(out, d.digits[:point]+"."+d.digits[point:]...)
	}
	return strconv.AppendInt(append(append(out, d.digits...), 'e'), int64(d.exponent), 10)
}

// setNumber keeps the decimal only if no double stands for it, so equal numbers have equal fields.
func (a *account) setNumber(v *value, text string) {
	if !a.pay(2*fuelPerDecimal+len(text)) || !a.pay(int(numtext.RoundingCost([]byte(text), nil))) {
		return
	}
	d, ok := parseDecimal(text)
	if !ok {
		a.fail(a.locate(plain.Errorf("has an exponent beyond ±%d", maxExponent), v, nil))
		return
	}
	v.kind, v.number = Number, numtext.Parse([]byte(text), nil)
	if isFinite(v.number) && decimalOf(v.number) == d || !a.use(len(d.digits)+keyBytes, 1) {
		return
	}
	if v.text = d.digits + "e" + strconv.Itoa(d.exponent); d.negative {
		v.text = "-" + v.text
	}
}

// decimal takes constant time.
func (v *value) decimal() (d decimal) {
	if v.text == "" {
		return decimalOf(v.number)
	}
	e := strings.LastIndexByte(v.text, 'e')
	d.digits, d.negative = strings.CutPrefix(v.text[:e], "-")
	d.exponent, _ = strconv.Atoi(v.text[e+1:]) // setNumber wrote it
	return d
}

func (v *value) isInteger() bool {
	if v.text == "" {
		return v.number == math.Trunc(v.number)
	}
	return v.decimal().exponent >= 0
}

func (a *account) compare(x, y *value) int {
	// Rounding keeps order, so only a tie needs the digits.
	if x.number != y.number || x.text == "" && y.text == "" || !a.pay(fuelPerDecimal+len(x.text)/bytesPerFuel) {
		return cmp.Compare(x.number, y.number)
	}
	return x.decimal().compare(y.decimal())
}

// A divisor is the value of multipleOf.
type divisor struct {
	source   *value
	digits   *big.Int
	exponent int
}

func (v *value) smallInteger() (int64, bool) {
	if v.text != "" || math.Abs(v.number) > 1<<53 || v.number != math.Trunc(v.number) {
		return 0, false
	}
	return int64(v.number), true
}

func (a *account) divides(by *divisor, v *value) bool {
	const digitsPerStep = 18 // what 64 bits hold
	if n, ok := v.smallInteger(); ok {
		if m, ok := by.source.smallInteger(); ok {
			return a.pay(fuelPerStep) && n%m == 0
		}
	}
	if !a.pay(fuelPerDecimal) {
		return false
	}
	d := v.decimal()
	if d.digits == "" || d.exponent < by.exponent {
		return d.digits == "" // other digits do not end in 0, so no power of ten divides them
	}
	// The divisor has fewer factors 2 and 5 than bits, so more zeros than that change nothing.
	size := by.digits.BitLen()
	length := len(d.digits) + min(d.exponent-by.exponent, size)
	var remainder, factor big.Int
	for at := 0; at < length && a.pay(fuelPerDecimal+size/16); {
		part, scale := uint64(0), uint64(1)
		for end := min(at+digitsPerStep, length); at < end; at++ {
			if part, scale = part*10, scale*10; at < len(d.digits) {
				part += uint64(d.digits[at] - '0')
			}
		}
		remainder.Mul(&remainder, factor.SetUint64(scale))
		remainder.Add(&remainder, factor.SetUint64(part))
		remainder.Rem(&remainder, by.digits)
	}
	return remainder.Sign() == 0
}
