package decimal

import "cmp"

// A Rounding is Intl's digit options, resolved. Its strings are the options' values.
type Rounding struct {
	MinInteger               int
	MinFraction, MaxFraction int
	// MaxSignificant is zero if the fraction digits alone decide.
	MinSignificant, MaxSignificant int
	Increment                      int
	Mode                           string
	// Priority is "auto" if only one kind of digits decides.
	Priority       string
	StripIfInteger bool
}

// Fractions returns the usual rounding, to between least and most fraction digits.
func Fractions(least, most int) Rounding {
	return Rounding{MinInteger: 1, MinFraction: least, MaxFraction: most, Increment: 1, Mode: "halfExpand", Priority: "auto"}
}

// A Rounded is a number and how many fraction digits it shows.
type Rounded struct {
	Decimal
	Shown int
}

// Apply rounds a number.
func (r *Rounding) Apply(d Decimal) Rounded {
	if !d.IsFinite() {
		return Rounded{Decimal: d}
	}
	var result Decimal
	least, significant := r.MinFraction, r.MaxSignificant > 0
	if significant {
		result = d.round(d.Magnitude()-r.MaxSignificant+1, 1, r.Mode)
		if r.Priority != "auto" {
			finer := result.Magnitude()-r.MaxSignificant+1 <= -r.MaxFraction
			significant = finer == (r.Priority == "morePrecision")
		}
	}
	if significant {
		least = r.MinSignificant - 1 - result.Magnitude()
	} else {
		result = d.round(-r.MaxFraction, r.Increment, r.Mode)
	}
	if r.StripIfInteger && result.FractionDigits() == 0 {
		least = 0
	}
	return Rounded{result, max(least, result.FractionDigits())}
}

// round returns a multiple of increment × 10^power.
func (d Decimal) round(power, increment int, mode string) Decimal {
	if increment == 1 && !d.hasDigitsBelow(power) {
		return d
	}
	// Twice any increment divides 10^5, so five digits settle the direction.
	const window = 5
	low := 0
	for i := window - 1; i >= 0; i-- {
		low = low*10 + d.Digit(power+i)
	}
	rest := low % increment
	if rest == 0 && !d.hasDigitsBelow(power) {
		return d
	}
	toHalf := cmp.Compare(10*rest+d.Digit(power-1), 5*increment)
	if toHalf == 0 && d.hasDigitsBelow(power-1) {
		toHalf = 1
	}
	carry := low - rest
	if goesUp(mode, d.Negative, toHalf, low/increment%2 == 1) {
		carry += increment
	}
	var buffer [32]byte
	digits := append(buffer[:0], make([]byte, max(d.point-power, window)+1)...)
	for i := range digits {
		if i >= window {
			carry += d.Digit(power + i)
		}
		digits[len(digits)-1-i], carry = '0'+byte(carry%10), carry/10
	}
	return New(string(digits), power+len(digits), d.Negative)
}

// goesUp reports whether a number between two multiples goes to the one further from zero.
func goesUp(mode string, negative bool, toHalf int, lowerIsOdd bool) bool {
	if mode[0] == 'h' && toHalf != 0 {
		return toHalf > 0
	}
	switch mode {
	case "ceil", "halfCeil":
		return !negative
	case "floor", "halfFloor":
		return negative
	case "trunc", "halfTrunc":
		return false
	case "halfEven":
		return lowerIsOdd
	}
	return true
}
