package date

import (
	"math"
	"slices"

	"github.com/djs-go/djs/builtins/internal/temporalvalue"
	"github.com/djs-go/djs/builtins/intl/datetimeformat"
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/internal/engine/datetime"
	"github.com/djs-go/djs/interp"
)

var methods = interp.Table(slices.Concat(local.accessors(""), universal.accessors("UTC"), []interp.Builtin{
	{Name: "getTime", Fn: valueOf, Alloc: interp.AllocNone},
	{Name: "getTimezoneOffset", Fn: getTimezoneOffset, Alloc: interp.AllocNone},
	local.getter("getYear", func(t float64) int { return yearOf(t) - 1900 }),
	{Name: "setTime", Length: 1, Fn: setTime, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TNumber)},
	{Name: "setYear", Length: 1, Fn: setYear, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TNumber)},
	printer("toDateString", datetime.DateString),
	printer("toISOString", datetime.ISOString),
	{Name: "toJSON", Length: 1, Fn: toJSON, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TAny)},
	localePrinter("toLocaleDateString", datetimeformat.DateOnly),
	localePrinter("toLocaleString", datetimeformat.DateAndTime),
	localePrinter("toLocaleTimeString", datetimeformat.TimeOnly),
	printer("toString", datetime.String),
	{Name: "toTemporalInstant", Fn: toTemporalInstant, Alloc: interp.AllocConstant},
	printer("toTimeString", datetime.TimeString),
	printer("toUTCString", datetime.UTCString),
	{Name: "valueOf", Fn: valueOf, Alloc: interp.AllocNone},
})...)

var toPrimitiveMethod = interp.Declare(interp.Builtin{
	Name: "[Symbol.toPrimitive]", Length: 1, Fn: toPrimitive, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TString),
})

func (c clock) accessors(infix string) []interp.Builtin {
	get, set := "get"+infix, "set"+infix
	return []interp.Builtin{
		c.getter(get+"FullYear", yearOf),
		c.getter(get+"Month", func(t float64) int { _, month, _ := datetime.Civil(t); return month }),
		c.getter(get+"Date", func(t float64) int { _, _, day := datetime.Civil(t); return day }),
		c.getter(get+"Day", datetime.Weekday),
		c.getter(get+"Hours", func(t float64) int { return datetime.TimeOfDay(t) / (60 * msPerMinute) }),
		c.getter(get+"Minutes", func(t float64) int { return datetime.TimeOfDay(t) / msPerMinute % 60 }),
		c.getter(get+"Seconds", func(t float64) int { return datetime.TimeOfDay(t) / 1000 % 60 }),
		c.getter(get+"Milliseconds", func(t float64) int { return datetime.TimeOfDay(t) % 1000 }),
		c.setter(set+"FullYear", year, day),
		c.setter(set+"Month", month, day),
		c.setter(set+"Date", day, day),
		c.setter(set+"Hours", hour, millisecond),
		c.setter(set+"Minutes", minute, millisecond),
		c.setter(set+"Seconds", second, millisecond),
		c.setter(set+"Milliseconds", millisecond, millisecond),
	}
}

const msPerMinute = 60_000

func yearOf(t float64) int {
	year, _, _ := datetime.Civil(t)
	return year
}

func thisTime(vm *interp.VM, c interp.Call) (float64, error) {
	this := c.RawThis()
	if !vm.RawIs(this, Class) {
		return 0, c.WrongThis("Date")
	}
	return vm.Heap().Words[this.Ref()+heap.ObjectFields].Float(), nil
}

func valueOf(vm *interp.VM, c interp.Call) (interp.Value, error) {
	t, err := thisTime(vm, c)
	return interp.Number(t), err
}

func (c clock) getter(name string, pick func(local float64) int) interp.Builtin {
	fn := func(vm *interp.VM, call interp.Call) (interp.Value, error) {
		t, err := thisTime(vm, call)
		if err != nil || math.IsNaN(t) {
			return interp.Number(t), err
		}
		if vm.Accrue(fuelPerCalendar / 2); c == local {
			t = datetime.LocalTime(t, c.zone(vm))
		}
		return interp.Int(int32(pick(t))), nil
	}
	return interp.Builtin{Name: name, Fn: fn, Alloc: interp.AllocNone}
}

func getTimezoneOffset(vm *interp.VM, c interp.Call) (interp.Value, error) {
	t, err := thisTime(vm, c)
	if err != nil || math.IsNaN(t) {
		return interp.Number(t), err
	}
	return interp.Number((t - datetime.LocalTime(t, local.zone(vm))) / msPerMinute), nil
}

// partsAt returns what the clock shows at t. An invalid date shows the start of 1970.
func (c clock) partsAt(vm *interp.VM, t float64) parts {
	if math.IsNaN(t) {
		return parts{year: 1970, day: 1}
	}
	f := c.split(vm, t)
	return parts{float64(f.Year), float64(f.Month), float64(f.Day), float64(f.Hour), float64(f.Minute), float64(f.Second), float64(f.Millisecond)}
}

// setter returns the method whose parameters are the parts from first to last.
func (c clock) setter(name string, first, last int) interp.Builtin {
	fn := func(vm *interp.VM, call interp.Call) (interp.Value, error) {
		t, err := thisTime(vm, call)
		if err != nil {
			return interp.Value{}, err
		}
		p := c.partsAt(vm, t)
		if _, err := readArguments(vm, call, p[first:last+1]); err != nil || math.IsNaN(t) && first != year {
			return interp.Number(t), err
		}
		return store(vm, call.This(), c.join(vm, &p)), nil
	}
	count := last - first + 1
	return interp.Builtin{Name: name, Length: uint8(count), Fn: fn, Alloc: interp.AllocNone, Takes: slices.Repeat(interp.Takes(interp.TNumber), count)}
}

func setYear(vm *interp.VM, c interp.Call) (interp.Value, error) {
	t, err := thisTime(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	p := local.partsAt(vm, t)
	if p[year], err = vm.ToNumber(c.Arg(0)); err != nil {
		return interp.Value{}, err
	}
	p[year] = datetime.MakeFullYear(p[year])
	return store(vm, c.This(), local.join(vm, &p)), nil
}

func setTime(vm *interp.VM, c interp.Call) (interp.Value, error) {
	this, err := c.ThisOf(Class)
	if err != nil {
		return interp.Value{}, err
	}
	t, err := vm.ToNumber(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	return store(vm, this, t), nil
}

func printer(name string, format datetime.Format) interp.Builtin {
	fn := func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		t, err := thisTime(vm, c)
		if err != nil {
			return interp.Value{}, err
		}
		if math.IsNaN(t) && format == datetime.ISOString {
			return interp.Value{}, vm.RangeError("Invalid time value")
		}
		return Text(vm, t, format)
	}
	return interp.Builtin{Name: name, Fn: fn, Alloc: interp.AllocConstant}
}

func localePrinter(name string, usual datetimeformat.DateParts) interp.Builtin {
	fn := func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		t, err := thisTime(vm, c)
		if err != nil {
			return interp.Value{}, err
		}
		if math.IsNaN(t) {
			return Text(vm, t, datetime.String)
		}
		return datetimeformat.Date(vm, t, usual, c.Arg(0), c.Arg(1))
	}
	return interp.Builtin{Name: name, Fn: fn, Alloc: interp.AllocConstant, Takes: service.Takes}
}

func toTemporalInstant(vm *interp.VM, c interp.Call) (interp.Value, error) {
	t, err := thisTime(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	if math.IsNaN(t) {
		return interp.Value{}, vm.RangeError("Invalid time value")
	}
	return temporalvalue.NewMoment(vm, chrono.Moment{Time: chrono.Millisecond.Times(int64(t))}, interp.Undefined)
}

var keyToISOString = interp.Name("toISOString")

func toJSON(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := vm.ToObject(c.This())
	if err != nil {
		return interp.Value{}, err
	}
	t, err := vm.ToPrimitive(o, interp.HintNumber)
	if err != nil || t.IsNumber() && !(math.Abs(t.Float()) <= math.MaxFloat64) {
		return interp.Null, err
	}
	return vm.Invoke(o, keyToISOString)
}

func toPrimitive(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !c.This().IsObject() {
		return interp.Value{}, c.WrongThis("Object")
	}
	hint := c.Arg(0)
	if hint.IsString() && vm.StringLen(hint) <= len("default") {
		text, err := vm.Text(hint)
		if err != nil {
			return interp.Value{}, err
		}
		is := func(word string) bool {
			return string(text.Latin1()) == word || text.Wide() && text.Compare(interp.Latin1Text([]byte(word))) == 0
		}
		switch {
		case is("number"):
			return vm.OrdinaryToPrimitive(c.This(), interp.HintNumber)
		case is("string"), is("default"):
			return vm.OrdinaryToPrimitive(c.This(), interp.HintString)
		}
	}
	return interp.Value{}, vm.TypeError(`the hint must be "number", "string" or "default", not ` + vm.Describe(hint))
}
