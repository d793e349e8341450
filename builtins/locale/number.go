package locale

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/djs-go/djs/interp"
)

const (
	maxFractionDigits = 100
	maxOtherDigits    = 21
	fuelPerNumber     = 80
)

type numberFormat struct {
	currency    string // its sign
	percent     bool
	signDisplay string
	// groupFrom is how many digits an integer needs to get commas.
	groupFrom                      int
	minInteger                     int
	minFraction, maxFraction       int
	minSignificant, maxSignificant int // zero if the fraction digits decide
}

// Number is toLocaleString for a number or a BigInt.
func Number(vm *interp.VM, v, locales, options interp.Value) (interp.Value, error) {
	o := Read(vm, locales, options)
	format := readNumberFormat(&o)
	if o.err != nil {
		return interp.Value{}, o.err
	}
	if err := vm.Charge(fuelPerNumber); err != nil {
		return interp.Value{}, err
	}
	if v.IsBigInt() {
		return format.bigInt(vm, v)
	}
	switch f := v.Float(); {
	case math.IsNaN(f):
		return vm.NewString(format.prefix(false, true) + "NaN" + format.suffix())
	case math.IsInf(f, 0):
		return vm.NewString(format.prefix(f < 0, false) + "∞" + format.suffix())
	default:
		return format.finite(vm, shortest(make([]byte, 0, 32), f), math.Signbit(f))
	}
}

func readNumberFormat(o *Options) (f numberFormat) {
	o.Choice("numberingSystem", "latn")
	style := o.Choice("style", "decimal", "percent", "currency")
	currency, hasCurrency := o.Word("currency")
	usualMin, usualMax := 0, 3
	switch {
	case style == "percent":
		f.percent, usualMax = true, 0
	case style == "currency" && !hasCurrency:
		o.fail(interp.TypeErrorPrototype, `the style "currency" needs the option currency`)
	case style == "currency":
		f.currency, usualMin, usualMax = currencySign(o, currency), 2, 2
		o.Choice("currencyDisplay", "symbol", "narrowSymbol")
		o.Choice("currencySign", "standard")
	}
	o.Choice("notation", "standard")
	f.readDigits(o, usualMin, usualMax)
	o.Choice("roundingIncrement", "1")
	o.Choice("roundingMode", "halfExpand")
	o.Choice("roundingPriority", "auto")
	o.Choice("trailingZeroDisplay", "auto")
	f.groupFrom = readGrouping(o)
	f.signDisplay = o.Choice("signDisplay", "auto", "always", "never", "exceptZero", "negative")
	return f
}

func currencySign(o *Options, code string) string {
	switch strings.ToUpper(code) {
	case "USD":
		return "$"
	case "EUR":
		return "€"
	case "GBP":
		return "£"
	}
	o.Unsupported("the currency "+strconv.Quote(code), "USD", "EUR", "GBP")
	return ""
}

func (f *numberFormat) readDigits(o *Options, usualMin, usualMax int) {
	f.minInteger = max(1, o.Int("minimumIntegerDigits", 1, maxOtherDigits))
	least := o.Int("minimumSignificantDigits", 1, maxOtherDigits)
	most := o.Int("maximumSignificantDigits", max(1, least), maxOtherDigits)
	if least != Absent || most != Absent {
		if f.minSignificant, f.maxSignificant = max(1, least), most; most == Absent {
			f.maxSignificant = maxOtherDigits
		}
		return
	}
	f.minFraction = o.Int("minimumFractionDigits", 0, maxFractionDigits)
	f.maxFraction = o.Int("maximumFractionDigits", max(0, f.minFraction), maxFractionDigits)
	if f.maxFraction == Absent {
		f.maxFraction = max(usualMax, f.minFraction)
	}
	if f.minFraction == Absent {
		f.minFraction = min(usualMin, f.maxFraction)
	}
}

func readGrouping(o *Options) int {
	const usual = 4
	v := o.Get("useGrouping")
	if !v.IsUndefined() && !o.vm.Truthy(v) {
		return math.MaxInt32
	}
	if !v.IsUndefined() && !v.IsTrue() {
		switch word := o.word(v); word {
		case "min2":
			return usual + 1
		case "auto", "always", "true", "false":
		default:
			o.Unsupported("the option useGrouping: "+strconv.Quote(word), "auto", "always", "min2")
		}
	}
	return usual
}

func (f *numberFormat) prefix(negative, zero bool) string {
	switch display := f.signDisplay; {
	case display == "never", zero && (display == "exceptZero" || display == "negative"):
	case negative:
		return "-" + f.currency
	case display == "always", display == "exceptZero":
		return "+" + f.currency
	}
	return f.currency
}

func (f *numberFormat) suffix() string {
	if f.percent {
		return "%"
	}
	return ""
}

func (f *numberFormat) bigInt(vm *interp.VM, v interp.Value) (interp.Value, error) {
	text, err := vm.BigIntString(v, 10)
	if err == nil {
		err = vm.Lease(int64(vm.StringLen(text)))
	}
	if err == nil {
		err = vm.Charge(int64(vm.StringLen(text)) / 2)
	}
	if err != nil {
		return interp.Value{}, err
	}
	digits, negative := bytes.CutPrefix(bytes.Clone(vm.View(text).Latin1()), []byte("-"))
	return f.finite(vm, decimal{bytes.TrimRight(digits, "0"), len(digits)}, negative)
}

func (f *numberFormat) finite(vm *interp.VM, d decimal, negative bool) (interp.Value, error) {
	if f.percent && !d.isZero() {
		d.point += 2
	}
	fraction := f.minFraction
	if f.maxSignificant > 0 {
		d.round(f.maxSignificant)
		fraction = f.minSignificant - d.point
	} else {
		d.round(d.point + f.maxFraction)
	}
	whole, fraction := max(d.point, f.minInteger), max(fraction, len(d.digits)-d.point, 0)
	b := vm.NewBuilder()
	err := b.WriteString(f.prefix(negative, d.isZero()))
	if err == nil {
		err = b.Grow(int64(whole+whole/3+fraction+2), false)
	}
	for left := whole; left > -fraction && err == nil; left-- {
		if left == 0 {
			err = b.WriteByte('.')
		} else if left > 0 && left < whole && left%3 == 0 && whole >= f.groupFrom {
			err = b.WriteByte(',')
		}
		if err == nil {
			err = b.WriteByte(d.digit(d.point - left))
		}
	}
	if err == nil {
		err = b.WriteString(f.suffix())
	}
	return b.String(), err
}
