package plural

import "github.com/djs-go/djs/internal/engine/decimal"

// operands are what rules ask about, under the letters that UTS 35 gives them: the integer
// part, the fraction with and without its last zeros, their lengths, and the exponent.
type operands struct{ i, f, t, v, w, e int64 }

// exactDigits is more than any number in a rule has.
const exactDigits = 9

// digits returns the number that n has between two powers of ten. Of a long one it keeps
// the last digits, with a 1 before them if any others are set.
func digits(n decimal.Decimal, high, low int) (value int64) {
	for power := min(high, n.Magnitude()); power >= low+exactDigits && value == 0; power-- {
		value = int64(min(1, n.Digit(power)))
	}
	for power := min(high, low+exactDigits-1); power >= low; power-- {
		value = value*10 + int64(n.Digit(power))
	}
	return value
}

func operandsOf(shown decimal.Rounded, exponent int) operands {
	n := shown.Scale(exponent)
	v, w := max(0, shown.Shown-exponent), n.FractionDigits()
	return operands{digits(n, n.Magnitude(), 0), digits(n, -1, -v), digits(n, -1, -w), int64(v), int64(w), int64(exponent)}
}

func (o *operands) get(letter byte) int64 {
	switch letter {
	case 'n', 'i':
		return o.i
	case 'f':
		return o.f
	case 't':
		return o.t
	case 'v':
		return o.v
	case 'w':
		return o.w
	}
	return o.e
}

func (o *operands) satisfy(all []relation) bool {
	for _, r := range all {
		value, within := o.get(r.operand), false
		if r.modulus != 0 {
			value %= r.modulus
		}
		for _, span := range r.ranges {
			within = within || span[0] <= value && value <= span[1]
		}
		// A range has only integers.
		if within = within && (r.operand != 'n' || o.w == 0); within == r.negated {
			return false
		}
	}
	return true
}
