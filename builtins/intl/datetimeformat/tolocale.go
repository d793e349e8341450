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
	use := [...]usage{DateOnly: forDate, TimeOnly: forTime, DateAndTime: forDateAndTime}[usual]
	f, err := newFormat(vm, locales, options, use, nil)
	if err != nil {
		return interp.Value{}, err
	}
	pattern, err := f.patternForDate(vm, use)
	if err != nil {
		return interp.Value{}, err
	}
	return f.text(vm, pattern, datefmt.Moment{Milliseconds: int64(t), Zone: f.zone})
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
