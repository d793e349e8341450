package datetimeformat

import (
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/internal/engine/datefmt"
	"github.com/djs-go/djs/internal/engine/tz"
	"github.com/djs-go/djs/interp"
)

// DateParts says what a method of Date prints unless its options choose.
type DateParts uint8

// The parts of toLocaleDateString, toLocaleTimeString and toLocaleString.
const (
	DateOnly DateParts = iota
	TimeOnly
	DateAndTime
)

// Date is a Date's toLocale…String for the time value t, which must not be NaN.
func Date(vm *interp.VM, t float64, usual DateParts, locales, options interp.Value) (interp.Value, error) {
	f, err := formatForDate(vm, usual, locales, options)
	if err != nil {
		return interp.Value{}, err
	}
	return f.text(vm, f.pattern, datefmt.Moment{Milliseconds: int64(t), Zone: f.zone})
}

// rootLastFormats has, for each DateParts, the locale and the format of the latest call that
// had no options. Scripts make those in loops, and choosing a format takes most of the time.
var rootLastFormats = [...]interp.Root{interp.NewRunRoot(), interp.NewRunRoot(), interp.NewRunRoot()}

func formatForDate(vm *interp.VM, usual DateParts, locales, options interp.Value) (*format, error) {
	runsNoScript := options.IsUndefined() && (locales.IsUndefined() || locales.IsString())
	if last := vm.Root(rootLastFormats[usual]); runsNoScript && last.IsCell() && vm.Same(vm.CellGet(last, 0), locales) {
		return vm.External(vm.CellGet(last, 1)).(*format), nil
	}
	use := [...]usage{DateOnly: forDate, TimeOnly: forTime, DateAndTime: forDateAndTime}[usual]
	f, err := newFormat(vm, locales, options, use, nil)
	if err != nil {
		return nil, err
	}
	if f.pattern, err = f.patternForDate(vm, use); err != nil || !runsNoScript {
		return f, err
	}
	last, err := vm.NewExternal(f)
	if err == nil {
		last, err = vm.NewCell(locales, last)
	}
	if err == nil {
		vm.SetRoot(rootLastFormats[usual], last)
	}
	return f, err
}

// Temporal is toLocaleString for any Temporal value but a Duration.
func Temporal(vm *interp.VM, m chrono.Moment, locales, options interp.Value) (interp.Value, error) {
	var ownZone *tz.Zone
	if m.Kind == chrono.ZonedDateTime {
		ownZone = &m.Zone
	}
	f, err := newFormat(vm, locales, options, forKind[m.Kind], ownZone)
	if err != nil {
		return interp.Value{}, err
	}
	moment, err := f.momentOfTemporal(vm, m)
	if err != nil {
		return interp.Value{}, err
	}
	pattern, err := f.patternForKind(vm, m.Kind)
	if err != nil {
		return interp.Value{}, err
	}
	return f.text(vm, pattern, moment)
}
