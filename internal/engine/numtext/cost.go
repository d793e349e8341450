package numtext

// Stride is how many code units a pass over a text reads between calls of a Pace.
const Stride = 1024

// A Pace lets a caller meter the reading of a long text. If it returns false, the
// reading ends early with a meaningless result. It may be nil.
type Pace func() bool

// at reports whether a pass may go on after i units.
func (pace Pace) at(i int) bool { return i&(Stride-1) != Stride-1 || pace == nil || pace() }

// RoundingCost bounds the work, in units of a few nanoseconds, that rounding the
// decimal number at the start of s may take beyond reading it. It is zero for most
// numbers: only many digits or an extreme exponent can need long arithmetic.
func RoundingCost[U Unit](s []U, pace Pace) int64 {
	const (
		tieCost      = 40
		easyDigits   = 19 // what 64 bits hold
		easyExponent = 280
		widestRange  = 350
	)
	if len(s) < len("1e300") {
		return 0
	}
	_, s = cutSign(trimStart(s, pace))
	digits := countDigits(s, 10, pace)
	if s = s[digits:]; len(s) > 0 && s[0] == '.' {
		fraction := countDigits(s[1:], 10, pace)
		digits, s = digits+fraction, s[1+fraction:]
	}
	exponent, _ := scanExponent(s, pace)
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
