package durationformat

import (
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/interp"
)

// Positions in a duration.
const (
	hours = 4 + iota
	minutes
	seconds
	milliseconds
	unitCount = 10
)

var unitNames = [unitCount]string{"years", "months", "weeks", "days", "hours", "minutes", "seconds", "milliseconds", "microseconds", "nanoseconds"}

// The styles that write no name.
const (
	numeric  = "numeric"
	twoDigit = "2-digit"
	// fraction is numeric for a unit below seconds, which joins the one before it.
	fraction = "fractional"
)

const (
	auto       = "auto"
	always     = "always"
	digital    = "digital"
	usualLimit = -1
)

type unitSettings struct{ style, display string }

func isClock(style string) bool { return style == numeric || style == twoDigit }

type settings struct {
	tag, locale, system, style string
	units                      [unitCount]unitSettings
	separator                  string
	fractionDigits             int
}

func (*settings) Size() int64 { return 512 }

func resolve(vm *interp.VM, locales, options interp.Value) (*settings, error) {
	r, o, err := service.Begin(vm, locales, options, service.ObjectOptions)
	if err != nil {
		return nil, err
	}
	vm.Accrue(10 * unitCount)
	s := &settings{locale: r.Data, system: r.NumberingSystem(o.Keyword("numberingSystem", "nu"))}
	s.tag, s.style = r.Locale(), o.Choice("style", "short", "long", "short", "narrow", digital)
	previous := ""
	for unit := range s.units {
		s.units[unit] = readUnit(&o, unit, s.style, previous)
		previous = s.units[unit].style
	}
	s.separator = cldr.NumberSymbol(s.locale, s.system, "timeSeparator")
	s.fractionDigits = o.Int("fractionalDigits", 0, 9, usualLimit)
	return s, o.Err()
}

func readUnit(o *service.Options, unit int, base, previous string) (u unitSettings) {
	name, styles := unitNames[unit], []string{"long", "short", "narrow", numeric, twoDigit}
	if unit < hours {
		styles = styles[:3]
	} else if unit > seconds {
		styles = styles[:4]
	}
	afterDigits := isClock(previous) || previous == fraction
	u.style, u.display = o.Choice(name, "", styles...), auto
	switch {
	case u.style != "":
		u.display = always
	case base == digital && unit < hours:
		u.style = "short"
	case base == digital || afterDigits:
		u.style, u.display = numeric, always
	default:
		u.style = base
	}
	if u.style == numeric && unit > seconds {
		u.style, u.display = fraction, auto
	}
	u.display = o.Choice(name+"Display", u.display, auto, always)
	switch {
	case u.style == fraction && u.display == always:
		o.RangeError("numeric " + name + ` are part of a fraction, so their display cannot be "always"`)
	case afterDigits && !isClock(u.style) && u.style != fraction:
		o.RangeError("the option " + name + " must be numeric, since the unit before it is")
	case isClock(previous) && unit <= seconds:
		u.style = twoDigit
	}
	return u
}

func resolvedOptions(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	o := service.NewObject(vm)
	o.String("locale", s.tag)
	o.String("numberingSystem", s.system)
	o.String("style", s.style)
	for unit, u := range s.units {
		if u.style == fraction {
			u.style = numeric
		}
		o.String(unitNames[unit], u.style)
		o.String(unitNames[unit]+"Display", u.display)
	}
	if s.fractionDigits != usualLimit {
		o.Int("fractionalDigits", s.fractionDigits)
	}
	return o.Done()
}
