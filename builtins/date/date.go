// Package date is Date and its prototype, on the host's clock and in the host's zone.
// It is part of the engine's insides.
package date

import (
	"math"

	"github.com/djs-go/djs/builtins/internal/hosttime"
	"github.com/djs-go/djs/internal/engine/datetime"
	"github.com/djs-go/djs/internal/engine/tz"
	"github.com/djs-go/djs/interp"
)

// Class is the class of a Date, whose time value is field 0.
var Class = interp.NewClass("Date", 1)

// Prototype is Date.prototype.
var Prototype = interp.NewPrototype(interp.ObjectPrototype)

var record = interp.DeclareRecord(Class, Prototype)

var constructor = interp.Declare(interp.Builtin{
	Name: "Date", Length: 7, Fn: construct, Constructor: true, Alloc: interp.AllocConstant,
	Takes: interp.Takes(interp.TNumber | interp.TString | interp.TObject), Rest: interp.TNumber,
})

var statics = interp.Table([]interp.Builtin{
	{Name: "now", Fn: now, Alloc: interp.AllocNone},
	{Name: "parse", Length: 1, Fn: parse, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TString)},
	{Name: "UTC", Length: 7, Fn: utc, Alloc: interp.AllocNone, Rest: interp.TNumber},
}...)

// Prices in fuel.
const (
	fuelPerCalendar = 6
	fuelPerZone     = 24
	fuelPerFormat   = 32
	fuelPerParsed   = 2 // for each character
)

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	prototype := in.Intrinsic(Prototype)
	in.Methods(in.Class(constructor, Prototype), statics)
	in.Methods(prototype, methods)
	in.Alias(prototype, "toGMTString", "toUTCString")
	in.Property(prototype, interp.SymbolToPrimitive, in.Function(toPrimitiveMethod), interp.Configurable)
}

// New makes a Date.
func New(vm *interp.VM, ms float64) (interp.Value, error) {
	o, err := vm.NewRecord(record)
	if err == nil {
		store(vm, o, ms)
	}
	return o, err
}

func currentTime(vm *interp.VM) float64 {
	return datetime.TimeClip(float64(hosttime.Now(vm).UnixMilli()))
}

// A clock says which zone a method works in.
type clock bool

const (
	local     clock = true
	universal clock = false
)

// zone returns the clock's zone, and pays for one look-up in it.
func (c clock) zone(vm *interp.VM) tz.Zone {
	zone := hosttime.Zone(vm)
	if c == universal || zone == tz.UTC {
		return tz.UTC
	}
	vm.Accrue(fuelPerZone)
	return zone
}

// split returns what the clock shows at t, which must not be NaN.
func (c clock) split(vm *interp.VM, t float64) datetime.Fields {
	vm.Accrue(fuelPerCalendar)
	return datetime.Split(datetime.LocalTime(t, c.zone(vm)))
}

// The parts of a date, in the order that the constructor and the setters take them.
const (
	year = iota
	month
	day
	hour
	minute
	second
	millisecond
	partCount
)

type parts [partCount]float64

// join returns when the clock shows these parts, not yet clipped.
func (c clock) join(vm *interp.VM, p *parts) float64 {
	vm.Accrue(2 * fuelPerCalendar)
	shown := datetime.MakeDate(datetime.MakeDay(p[year], p[month], p[day]), datetime.MakeTime(p[hour], p[minute], p[second], p[millisecond]))
	return datetime.UTC(shown, c.zone(vm))
}

// readArguments converts the first argument, and the others that are given, while there is room.
func readArguments(vm *interp.VM, c interp.Call, into []float64) (count int, err error) {
	count = min(max(c.Len(), 1), len(into))
	for i := 0; i < count && err == nil; i++ {
		into[i], err = vm.ToNumber(c.Arg(i))
	}
	return count, err
}

func (c clock) fromArguments(vm *interp.VM, call interp.Call) (float64, error) {
	p := parts{day: 1}
	if _, err := readArguments(vm, call, p[:]); err != nil {
		return 0, err
	}
	p[year] = datetime.MakeFullYear(p[year])
	return datetime.TimeClip(c.join(vm, &p)), nil
}

func store(vm *interp.VM, o interp.Value, t float64) interp.Value {
	value := interp.Number(datetime.TimeClip(t))
	vm.SetField(o, 0, value)
	return value
}

func construct(vm *interp.VM, c interp.Call) (_ interp.Value, err error) {
	var t float64
	switch {
	case c.NewTarget().IsUndefined():
		return Text(vm, currentTime(vm), datetime.String)
	case c.Len() == 0:
		t = currentTime(vm)
	case c.Len() == 1:
		t, err = fromValue(vm, c.Arg(0))
	default:
		t, err = local.fromArguments(vm, c)
	}
	if err != nil {
		return interp.Value{}, err
	}
	if vm.Same(c.NewTarget(), c.Callee()) && !vm.Config().NoFastPaths {
		return New(vm, t)
	}
	o, err := vm.NewFromConstructor(Class, c.NewTarget(), Prototype)
	if err == nil {
		store(vm, o, t)
	}
	return o, err
}

func fromValue(vm *interp.VM, v interp.Value) (float64, error) {
	if vm.Is(v, Class) {
		return vm.RawField(v, 0).Float(), nil
	}
	v, err := vm.ToPrimitive(v, interp.HintDefault)
	switch {
	case err != nil:
		return 0, err
	case v.IsString():
		return fromString(vm, v)
	}
	return vm.ToNumber(v)
}

func fromString(vm *interp.VM, s interp.Value) (float64, error) {
	// Parsing cannot pause, and text this long is no date.
	const maxLength = 1 << 12
	if vm.StringLen(s) > maxLength {
		return math.NaN(), nil
	}
	if err := vm.Charge(fuelPerFormat + fuelPerParsed*int64(vm.StringLen(s))); err != nil {
		return 0, err
	}
	text, err := vm.Text(s)
	switch {
	case err != nil:
		return 0, err
	case text.Wide():
		return datetime.Parse(text.UTF16(), local.zone(vm)), nil
	}
	return datetime.Parse(text.Latin1(), local.zone(vm)), nil
}

func now(vm *interp.VM, _ interp.Call) (interp.Value, error) {
	return interp.Number(currentTime(vm)), nil
}

func parse(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := vm.ToString(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	t, err := fromString(vm, s)
	return interp.Number(t), err
}

func utc(vm *interp.VM, c interp.Call) (interp.Value, error) {
	t, err := universal.fromArguments(vm, c)
	return interp.Number(t), err
}

// Text prints a time value in the host's zone.
func Text(vm *interp.VM, t float64, format datetime.Format) (interp.Value, error) {
	vm.Accrue(fuelPerFormat)
	var buffer [datetime.MaxLen]byte
	return vm.NewLatin1(datetime.Append(buffer[:0], t, format, local.zone(vm)))
}
