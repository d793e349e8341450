package numberformat

import (
	"strings"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/numformat"
	"github.com/djs-go/djs/interp"
)

type settings struct {
	*numformat.Format
	tag string
}

func (*settings) Size() int64 { return numformat.Bytes }

func resolve(vm *interp.VM, locales, options interp.Value) (*settings, error) {
	r, o, err := service.Begin(vm, locales, options, service.CoerceOptions)
	if err != nil {
		return nil, err
	}
	f := numformat.Options{Locale: r.Data, System: r.NumberingSystem(o.Keyword("numberingSystem", "nu"))}
	readStyle(&o, &f)
	f.Notation = ReadNotation(&o)
	least, most := 0, 3
	if f.Style == "currency" && f.Notation == "standard" {
		least = numformat.CurrencyDigits(f.Currency)
		most = least
	} else if f.Style == "percent" {
		most = 0
	}
	f.Rounding = ReadRounding(&o, least, most, f.Notation)
	f.CompactDisplay = ReadCompactDisplay(&o, f.Notation)
	f.Grouping = readGrouping(vm, &o, f.Notation)
	f.SignDisplay = o.Choice("signDisplay", "auto", "auto", "never", "always", "exceptZero", "negative")
	if o.Err() != nil {
		return nil, o.Err()
	}
	format, err := New(vm, f)
	return &settings{format, r.Locale()}, err
}

// New pays for a format and prepares it.
func New(vm *interp.VM, o numformat.Options) (*numformat.Format, error) {
	if err := vm.Charge(numformat.FuelToPrepare(&o)); err != nil {
		return nil, err
	}
	return numformat.New(o), nil
}

// IsCurrency reports whether a code has three letters.
func IsCurrency(code string) bool {
	return len(code) == 3 && !strings.ContainsFunc(code, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' })
}

func readStyle(o *service.Options, f *numformat.Options) {
	f.Style = o.Choice("style", "decimal", "decimal", "percent", "currency", "unit")
	currency, given := o.Word("currency")
	if given && !IsCurrency(currency) {
		o.Invalid("currency", currency, "a code of three letters")
	} else if !given && f.Style == "currency" {
		o.TypeError(`the style "currency" needs the option currency`)
	}
	display := o.Choice("currencyDisplay", "symbol", "code", "symbol", "narrowSymbol", "name")
	sign := o.Choice("currencySign", "standard", "standard", "accounting")
	unit, given := o.Word("unit")
	if given && !numformat.IsUnit(unit) {
		o.Invalid("unit", unit, `one of Intl.supportedValuesOf("unit"), or two joined by "-per-"`)
	} else if !given && f.Style == "unit" {
		o.TypeError(`the style "unit" needs the option unit`)
	}
	width := o.Choice("unitDisplay", "short", "short", "narrow", "long")
	switch f.Style {
	case "currency":
		f.Currency, f.CurrencyDisplay, f.CurrencySign = strings.ToUpper(currency), display, sign
	case "unit":
		f.Unit, f.UnitDisplay = unit, width
	}
}

// ReadNotation reads the option notation.
func ReadNotation(o *service.Options) string {
	return o.Choice("notation", "standard", "standard", "scientific", "engineering", "compact")
}

// ReadCompactDisplay reads the option compactDisplay, which is "" for other notations.
func ReadCompactDisplay(o *service.Options, notation string) string {
	if display := o.Choice("compactDisplay", "short", "short", "long"); notation == "compact" {
		return display
	}
	return ""
}

func readGrouping(vm *interp.VM, o *service.Options, notation string) string {
	const name = "useGrouping"
	if v := o.Get(name); v.IsTrue() {
		return "always"
	} else if !v.IsUndefined() && !vm.Truthy(v) {
		return numformat.NoGrouping
	} else if word, given := o.WordOf(v); word == "min2" || word == "auto" || word == "always" {
		return word
	} else if given && word != "true" && word != "false" {
		o.Invalid(name, word, `a boolean, "min2", "auto" or "always"`)
	}
	if notation == "compact" {
		return "min2"
	}
	return "auto"
}

func resolvedOptions(vm *interp.VM, c interp.Call) (interp.Value, error) {
	instance, err := kind.Unwrap(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	s, o := kind.Of(vm, instance), service.NewObject(vm)
	o.String("locale", s.tag)
	o.String("numberingSystem", s.System)
	o.String("style", s.Style)
	o.String("currency", s.Currency)
	o.String("currencyDisplay", s.CurrencyDisplay)
	o.String("currencySign", s.CurrencySign)
	o.String("unit", s.Unit)
	o.String("unitDisplay", s.UnitDisplay)
	ReportDigits(&o, &s.Rounding)
	if s.Grouping == numformat.NoGrouping {
		o.Bool("useGrouping", false)
	} else {
		o.String("useGrouping", s.Grouping)
	}
	o.String("notation", s.Notation)
	o.String("compactDisplay", s.CompactDisplay)
	o.String("signDisplay", s.SignDisplay)
	ReportRounding(&o, &s.Rounding)
	return o.Done()
}
