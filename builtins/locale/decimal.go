package locale

import (
	"bytes"
	"math"
	"strconv"
)

// A decimal is 0.digits × 10^point. Its digits have no zero at either end.
type decimal struct {
	digits []byte
	point  int
}

// shortest returns the magnitude of a finite number as it prints, which is what gets
// rounded: 1.005 goes up, unlike in toFixed.
func shortest(buffer []byte, f float64) decimal {
	if f == 0 {
		return decimal{point: 1}
	}
	mantissa, exponent, _ := bytes.Cut(strconv.AppendFloat(buffer, math.Abs(f), 'e', -1, 64), []byte("e"))
	power, _ := strconv.Atoi(string(exponent))
	if len(mantissa) > 1 {
		mantissa[1] = mantissa[0]
		mantissa = mantissa[1:]
	}
	return decimal{mantissa, power + 1}
}

func (d *decimal) isZero() bool { return len(d.digits) == 0 }

// digit returns a digit by its index, which may lie beyond either end.
func (d *decimal) digit(i int) byte {
	if i < 0 || i >= len(d.digits) {
		return '0'
	}
	return d.digits[i]
}

// round keeps the first digits, and takes a tie away from zero.
func (d *decimal) round(keep int) {
	if keep >= len(d.digits) {
		return
	}
	up, kept := d.digit(keep) >= '5', d.digits[:max(keep, 0)]
	if !up {
		d.digits = bytes.TrimRight(kept, "0")
	} else if d.digits = bytes.TrimRight(kept, "9"); d.isZero() {
		d.digits, d.point = []byte{'1'}, d.point+1
	} else {
		d.digits[len(d.digits)-1]++
	}
	if d.isZero() {
		d.point = 1
	}
}
