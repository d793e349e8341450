package numberformat

import (
	"slices"
	"strconv"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/decimal"
)

const (
	maxFractionDigits = 100
	maxOtherDigits    = 21
	absent            = -1
)

// ReadRounding reads the digit options, given the fraction digits that are usual.
func ReadRounding(o *service.Options, usualLeast, usualMost int, notation string) (r decimal.Rounding) {
	r.MinInteger = o.Int("minimumIntegerDigits", 1, maxOtherDigits, 1)
	minFraction, maxFraction := o.Get("minimumFractionDigits"), o.Get("maximumFractionDigits")
	minSignificant, maxSignificant := o.Get("minimumSignificantDigits"), o.Get("maximumSignificantDigits")
	r.Increment = o.Int("roundingIncrement", 1, 5000, 1)
	if !slices.Contains([]int{1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000}, r.Increment) {
		o.Invalid("roundingIncrement", strconv.Itoa(r.Increment), "1, 2, 5 or 25 times a power of ten")
	}
	r.Mode = o.Choice("roundingMode", "halfExpand",
		"ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfExpand", "halfTrunc", "halfEven")
	r.Priority = o.Choice("roundingPriority", "auto", "auto", "morePrecision", "lessPrecision")
	r.StripIfInteger = o.Choice("trailingZeroDisplay", "auto", "auto", "stripIfInteger") != "auto"
	if r.Increment != 1 {
		usualMost = usualLeast
	}

	hasSignificant := !minSignificant.IsUndefined() || !maxSignificant.IsUndefined()
	hasFraction := !minFraction.IsUndefined() || !maxFraction.IsUndefined()
	both := r.Priority != "auto"
	if both || hasSignificant {
		r.MinSignificant = o.IntOf("minimumSignificantDigits", minSignificant, 1, maxOtherDigits, 1)
		r.MaxSignificant = o.IntOf("maximumSignificantDigits", maxSignificant, r.MinSignificant, maxOtherDigits, maxOtherDigits)
	}
	switch {
	case !both && hasSignificant:
	case !both && !hasFraction && notation == "compact":
		r.MinSignificant, r.MaxSignificant, r.Priority = 1, 2, "morePrecision"
	default:
		r.MinFraction = o.IntOf("minimumFractionDigits", minFraction, 0, maxFractionDigits, absent)
		r.MaxFraction = o.IntOf("maximumFractionDigits", maxFraction, max(0, r.MinFraction), maxFractionDigits, max(usualMost, r.MinFraction))
		if r.MinFraction == absent {
			r.MinFraction = min(usualLeast, r.MaxFraction)
		}
	}

	if r.Increment != 1 && r.MaxSignificant > 0 {
		o.TypeError("roundingIncrement works with fraction digits only")
	} else if r.Increment != 1 && r.MinFraction != r.MaxFraction {
		o.RangeError("roundingIncrement needs minimumFractionDigits and maximumFractionDigits to be equal")
	}
	return r
}

// ReportDigits adds the numbers of digits to the result of resolvedOptions.
func ReportDigits(o *service.Object, r *decimal.Rounding) {
	o.Int("minimumIntegerDigits", r.MinInteger)
	if r.MaxSignificant == 0 || r.Priority != "auto" {
		o.Int("minimumFractionDigits", r.MinFraction)
		o.Int("maximumFractionDigits", r.MaxFraction)
	}
	if r.MaxSignificant > 0 {
		o.Int("minimumSignificantDigits", r.MinSignificant)
		o.Int("maximumSignificantDigits", r.MaxSignificant)
	}
}

// ReportRounding adds the other digit options, which come last.
func ReportRounding(o *service.Object, r *decimal.Rounding) {
	o.Int("roundingIncrement", r.Increment)
	o.String("roundingMode", r.Mode)
	o.String("roundingPriority", r.Priority)
	zeros := "auto"
	if r.StripIfInteger {
		zeros = "stripIfInteger"
	}
	o.String("trailingZeroDisplay", zeros)
}
