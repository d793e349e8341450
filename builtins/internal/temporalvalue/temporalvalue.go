// Package temporalvalue keeps Temporal's values in objects, and converts what scripts give to
// such values. An object holds only numbers, and never changes. Reading one installs nothing.
package temporalvalue

import (
	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/internal/engine/tz"
	"github.com/djs-go/djs/interp"
)

// Family is Temporal. Package temporal fills it.
var Family = interp.NewFamily("Temporal")

// A Type is one of Temporal's classes.
type Type struct {
	Class     interp.Class
	Prototype interp.Intrinsic
	record    *interp.Record
}

func newType(name string, fields uint8) Type {
	t := Type{Class: interp.NewClass(name, fields), Prototype: Family.NewPrototype(interp.ObjectPrototype)}
	t.record = interp.DeclareRecord(t.Class, t.Prototype)
	return t
}

// The fields of a Moment's object. A Duration's has one for each unit.
const (
	fieldSeconds = iota
	fieldNanos
	fieldCalendar
	fieldZone
	momentFields
)

// Moments has the Type of each kind. Their classes are consecutive.
var Moments = func() (types [chrono.Kinds]Type) {
	for kind := range chrono.Kinds {
		types[kind] = newType("Temporal."+kind.String(), momentFields)
	}
	return types
}()

// Duration is the Type of a chrono.Duration.
var Duration = newType("Temporal.Duration", uint8(chrono.Units))

// MomentOf returns the value of any Temporal object but a Duration.
func MomentOf(vm *interp.VM, v interp.Value) (chrono.Moment, bool) {
	if !v.IsObject() {
		return chrono.Moment{}, false
	}
	kind := chrono.Kind(vm.ClassOf(v) - Moments[0].Class)
	if kind >= chrono.Kinds {
		return chrono.Moment{}, false
	}
	field := func(i int) float64 { return vm.RawField(v, i).Float() }
	return chrono.Moment{
		Kind:     kind,
		Calendar: calendar.ID(field(fieldCalendar)),
		Zone:     tz.FromCode(int32(field(fieldZone))),
		Time:     chrono.Span{Seconds: int64(field(fieldSeconds)), Nanos: int32(field(fieldNanos))},
	}, true
}

// DurationOf returns the value of a Temporal.Duration.
func DurationOf(vm *interp.VM, v interp.Value) (d chrono.Duration, ok bool) {
	if !vm.Is(v, Duration.Class) {
		return d, false
	}
	for u := range d {
		d[u] = vm.RawField(v, u).Float()
	}
	return d, true
}

func (t *Type) create(vm *interp.VM, newTarget interp.Value) (interp.Value, error) {
	if newTarget.IsUndefined() {
		return vm.NewRecord(t.record)
	}
	prototype, err := vm.PrototypeFor(newTarget, t.Prototype)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.NewRecordWithProto(t.record, prototype)
}

// NewMoment makes the object for a valid Moment. Outside a constructor, newTarget is undefined.
func NewMoment(vm *interp.VM, m chrono.Moment, newTarget interp.Value) (interp.Value, error) {
	o, err := Moments[m.Kind].create(vm, newTarget)
	if err == nil {
		vm.SetField(o, fieldSeconds, interp.Int(m.Time.Seconds))
		vm.SetField(o, fieldNanos, interp.Int(m.Time.Nanos))
		vm.SetField(o, fieldCalendar, interp.Int(int(m.Calendar)))
		vm.SetField(o, fieldZone, interp.Int(m.Zone.Code()))
	}
	return o, err
}

// NewDuration is NewMoment for a valid Duration.
func NewDuration(vm *interp.VM, d chrono.Duration, newTarget interp.Value) (interp.Value, error) {
	o, err := Duration.create(vm, newTarget)
	for u := 0; u < len(d) && err == nil; u++ {
		vm.SetField(o, u, interp.Number(d[u]))
	}
	return o, err
}
