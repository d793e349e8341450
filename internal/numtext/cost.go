package numtext

// RoundingCost bounds the work, in units of a few nanoseconds, that rounding the
// decimal number at the start of s may take beyond reading it. It is zero for most
// numbers: only many digits or an extreme exponent can need long arithmetic.
func RoundingCost[U Unit](s []U) int64 {
	const (
		exactDigits  = 15 // what a double holds
		tieCost      = 40
		easyDigits   = 19 // what 64 bits hold
		easyExponent = 280
		widestRange  = 350
	)
	if len(s) < len("1e300") {
		return 0
	}
	_, s = cutSign(trimStart(s))
	digits := countDigits(s, 10)
	if s = s[digits:]; len(s) > 0 && s[0] == '.' {
		fraction := countDigits(s[1:], 10)
		digits, s = digits+fraction, s[1+fraction:]
	}
	exponent, _ := scanExponent(s)
	if exponent = max(exponent, -exponent); digits <= easyDigits && exponent <= easyExponent {
		if digits > exactDigits {
			return tieCost
		}
		return 0
	}
	// Each step of scaling into range passes over the digits so far, and adds more.
	scale := min(exponent+int64(digits), widestRange)
	return 100 + scale*(scale+2*int64(min(digits, decisiveDigits)))/16
}
