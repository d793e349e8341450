package numtext

import (
	"math"
	"strconv"
)

const digitChars = "0123456789abcdefghijklmnopqrstuvwxyz"

// AppendRadix appends f in a radix from 2 to 36. The standard leaves the digits
// open outside radix 10; these are node's, which stop where f's precision does.
func AppendRadix(dst []byte, f float64, radix int) []byte {
	if radix == 10 || !isFinite(f) {
		return Append(dst, f)
	}
	dst, f = appendSign(dst, f)
	whole := math.Floor(f)
	if whole == f {
		return appendWhole(dst, whole, radix)
	}
	var buf [1074]byte
	digits, carry := fractionDigits(buf[:0], f, radix)
	if carry {
		whole++
	}
	dst = appendWhole(dst, whole, radix)
	if len(digits) > 0 {
		dst = append(dst, '.')
	}
	for _, digit := range digits {
		dst = append(dst, digitChars[digit])
	}
	return dst
}

// fractionDigits generates digit values until the rest is within half a unit in
// the last place of f. Rounding the final digit may carry into the whole part.
func fractionDigits(digits []byte, f float64, radix int) (_ []byte, carry bool) {
	rest := f - math.Floor(f)
	tolerance := max((math.Nextafter(f, math.Inf(1))-f)/2, math.SmallestNonzeroFloat64)
	for rest >= tolerance {
		rest = float64(rest * float64(radix))
		tolerance = float64(tolerance * float64(radix))
		digit := int(rest)
		rest -= float64(digit)
		digits = append(digits, byte(digit))
		if (rest > 0.5 || rest == 0.5 && digit%2 == 1) && rest+tolerance > 1 {
			for last := len(digits) - 1; last >= 0; last-- {
				if digits[last]++; int(digits[last]) < radix {
					return digits[:last+1], false
				}
			}
			return nil, true
		}
	}
	return digits, false
}

func appendWhole(dst []byte, whole float64, radix int) []byte {
	if whole < 1<<53 {
		return strconv.AppendUint(dst, uint64(whole), radix)
	}
	base, zeros := float64(radix), 0
	for ; whole/base >= 1<<53; zeros++ {
		whole /= base
	}
	// One more digit brings the rest within the exact integers.
	last := uint64(whole) % uint64(radix)
	dst = strconv.AppendUint(dst, uint64((whole-float64(last))/base), radix)
	dst = append(dst, digitChars[last])
	for range zeros {
		dst = append(dst, '0')
	}
	return dst
}
