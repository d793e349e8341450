package datetimeformat

import (
	"math"

	"github.com/djs-go/djs/builtins/internal/hosttime"
	"github.com/djs-go/djs/builtins/internal/temporalvalue"
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/internal/engine/datefmt"
	"github.com/djs-go/djs/internal/engine/datetime"
	"github.com/djs-go/djs/internal/engine/parts"
	"github.com/djs-go/djs/internal/engine/tz"
	"github.com/djs-go/djs/interp"
)

// An operand is a Temporal value, or else a time value that has not been checked.
type operand struct {
	temporal   chrono.Moment
	isTemporal bool
	time       float64
}

func toOperand(vm *interp.VM, v interp.Value) (operand, error) {
	if m, ok := temporalvalue.MomentOf(vm, v); ok {
		return operand{temporal: m, isTemporal: true}, nil
	}
	t, err := vm.ToNumber(v)
	return operand{time: t}, err
}

func (f *format) momentOf(vm *interp.VM, x operand) (datefmt.Moment, error) {
	if x.isTemporal {
		if x.temporal.Kind == chrono.ZonedDateTime {
			return datefmt.Moment{}, vm.TypeError("a Temporal.ZonedDateTime has its own time zone; use its toLocaleString, or format its toInstant()")
		}
		return f.momentOfTemporal(vm, x.temporal)
	}
	t := datetime.TimeClip(x.time)
	if math.IsNaN(t) {
		return datefmt.Moment{}, vm.RangeError("Invalid time value")
	}
	return datefmt.Moment{Milliseconds: int64(t), Zone: f.zone}, nil
}

func (f *format) momentOfTemporal(vm *interp.VM, m chrono.Moment) (datefmt.Moment, error) {
	// A whole ISO date can be shown in any calendar, but a month of one is no month of another.
	isPartial := m.Kind == chrono.PlainYearMonth || m.Kind == chrono.PlainMonthDay
	if own := f.printer.Calendar(); m.Calendar != own && (isPartial || m.Calendar != calendar.ISO) {
		return datefmt.Moment{}, vm.RangeError("a Temporal." + m.Kind.String() + " in the calendar " + m.Calendar.String() +
			" cannot be shown in the calendar " + own.String() + "; give the option calendar")
	}
	moment := datefmt.Moment{Milliseconds: m.Time.Milliseconds(), Zone: tz.UTC}
	if m.Kind.IsExact() {
		moment.Zone = f.zone
	}
	return moment, nil
}

func (f *format) patternOf(vm *interp.VM, x operand) (datefmt.Pattern, error) {
	if x.isTemporal {
		return f.patternForKind(vm, x.temporal.Kind)
	}
	return f.pattern, nil
}

// A printFunc is format.text or format.parts.
type printFunc func(*format, *interp.VM, datefmt.Pattern, datefmt.Moment) (interp.Value, error)

// formatValue takes undefined for the present.
func (f *format) formatValue(vm *interp.VM, v interp.Value, print printFunc) (interp.Value, error) {
	if v.IsUndefined() {
		v = interp.Number(float64(hosttime.Now(vm).UnixMilli()))
	}
	x, err := toOperand(vm, v)
	if err != nil {
		return interp.Value{}, err
	}
	moment, err := f.momentOf(vm, x)
	if err != nil {
		return interp.Value{}, err
	}
	pattern, err := f.patternOf(vm, x)
	if err != nil {
		return interp.Value{}, err
	}
	return print(f, vm, pattern, moment)
}

func (f *format) text(vm *interp.VM, pattern datefmt.Pattern, m datefmt.Moment) (interp.Value, error) {
	if err := vm.Charge(f.printer.TextFuel(pattern)); err != nil {
		return interp.Value{}, err
	}
	return vm.NewString(f.printer.Text(pattern, m))
}

func (f *format) parts(vm *interp.VM, pattern datefmt.Pattern, m datefmt.Moment) (interp.Value, error) {
	if err := vm.Charge(f.printer.PartsFuel(pattern)); err != nil {
		return interp.Value{}, err
	}
	return service.Parts(vm, f.printer.Parts(pattern, m))
}

func (f *format) formatRange(vm *interp.VM, start, end interp.Value) (parts.List, error) {
	if start.IsUndefined() || end.IsUndefined() {
		return nil, vm.TypeError("a range needs both a start and an end")
	}
	x, err := toOperand(vm, start)
	if err != nil {
		return nil, err
	}
	y, err := toOperand(vm, end)
	if err != nil {
		return nil, err
	}
	if x.isTemporal != y.isTemporal || x.temporal.Kind != y.temporal.Kind {
		return nil, vm.TypeError("the start and the end of a range must be of one type")
	}
	from, err := f.momentOf(vm, x)
	if err != nil {
		return nil, err
	}
	pattern, err := f.patternOf(vm, x)
	if err != nil {
		return nil, err
	}
	to, err := f.momentOf(vm, y)
	if err != nil {
		return nil, err
	}
	if err := vm.Charge(f.printer.RangeFuel(pattern)); err != nil {
		return nil, err
	}
	return f.printer.Range(pattern, from, to), nil
}
