package performance

import (
	"math"

	"github.com/djs-go/djs/builtins/clone"
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/interp"
)

// record adds an entry, whose name is the first argument and whose detail is among the options.
func record(vm *interp.VM, c interp.Call, kind string, prototype interp.Intrinsic, options interp.Value, start, duration float64) (interp.Value, error) {
	if err := webidl.Require(vm, c); err != nil {
		return interp.Value{}, err
	}
	fields := [entryFields]interp.Value{entryStart: interp.Number(start), entryDuration: interp.Number(duration), entryDetail: interp.Null}
	detail, err := webidl.Option(vm, options, "detail")
	if err == nil && !detail.IsUndefined() {
		fields[entryDetail], _, err = clone.Copy(vm, detail, interp.Undefined)
	}
	if err == nil {
		fields[entryName], err = vm.ToFlatString(c.Arg(0))
	}
	if err == nil {
		fields[entryType], err = vm.NewString(kind)
	}
	if err != nil {
		return interp.Value{}, err
	}
	entry, err := vm.NewWithProto(entryClass, vm.Intrinsic(prototype))
	if err != nil {
		return interp.Value{}, err
	}
	for field, v := range fields {
		vm.SetField(entry, field, v)
	}
	all, err := entries(vm)
	if err != nil {
		return interp.Value{}, err
	}
	return entry, vm.Append(all, entry)
}

func timestamp(vm *interp.VM, v interp.Value) (float64, error) {
	if !v.IsNumber() || !(v.Float() >= 0) || math.IsInf(v.Float(), 0) {
		return 0, vm.TypeError(vm.Describe(v) + " is not a valid timestamp")
	}
	return v.Float(), nil
}

func mark(vm *interp.VM, c interp.Call) (interp.Value, error) {
	given, err := webidl.Option(vm, c.Arg(1), "startTime")
	start := timers.Elapsed(vm)
	if err == nil && !given.IsUndefined() {
		start, err = timestamp(vm, given)
	}
	if err != nil {
		return interp.Value{}, err
	}
	return record(vm, c, "mark", markPrototype, c.Arg(1), start, 0)
}

// timeOf returns a time that is given as a number or as the name of a mark, or NaN for none.
func timeOf(vm *interp.VM, v interp.Value) (float64, error) {
	switch {
	case v.IsUndefined():
		return math.NaN(), nil
	case !v.IsString():
		return timestamp(vm, v)
	}
	all, err := entries(vm)
	if err != nil {
		return 0, err
	}
	for i, loop := vm.ArrayLen(all)-1, vm.Loop(); i >= 0; i-- {
		if err := loop.Next(); err != nil {
			return 0, err
		}
		entry := vm.Element(all, i)
		named, err := vm.EqualStrings(vm.Field(entry, entryName), v)
		if err != nil || named && vm.StringLen(vm.Field(entry, entryType)) == len("mark") {
			return vm.Field(entry, entryStart).Float(), err
		}
	}
	return 0, domerror.Syntax.Throw(vm, "The "+vm.Describe(v)+" performance mark has not been set")
}

func measure(vm *interp.VM, c interp.Call) (_ interp.Value, err error) {
	given, options := [...]interp.Value{c.Arg(1), c.Arg(2), interp.Undefined}, interp.Undefined
	if given[0].IsObject() || given[0].IsNull() {
		options, given[0] = given[0], interp.Undefined
	}
	var times [3]float64
	for i, name := range [...]string{"start", "end", "duration"} {
		if given[i].IsUndefined() {
			given[i], err = webidl.Option(vm, options, name)
		}
		if err == nil {
			times[i], err = timeOf(vm, given[i])
		}
		if err != nil {
			return interp.Value{}, err
		}
	}
	start, end, duration := times[0], times[1], times[2]
	if !math.IsNaN(start + end + duration) {
		return interp.Value{}, vm.TypeError("a measure takes at most two of start, end and duration")
	}
	end = firstOf(end, start+duration, timers.Elapsed(vm))
	start = firstOf(start, end-duration, 0)
	return record(vm, c, "measure", measurePrototype, options, start, end-start)
}

// firstOf returns the first that is not NaN.
func firstOf(a, b, c float64) float64 {
	switch {
	case !math.IsNaN(a):
		return a
	case !math.IsNaN(b):
		return b
	}
	return c
}
