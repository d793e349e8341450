// Package performance is the global of that name: a clock that never goes back, and a
// list of marks and measures on it. It is part of the engine's insides.
package performance

import (
	"strings"

	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/interp"
)

// The fields of an entry, in the order of their getters.
const (
	entryName = iota
	entryType
	entryStart
	entryDuration
	entryDetail
	entryFields
)

var (
	family = interp.NewReservedFamily("performance")
	// timeline is a cell that holds the list of entries, or undefined.
	timeline = family.NewIntrinsic()

	entryClass       = interp.NewClass("PerformanceEntry", entryFields)
	entryPrototype   = family.NewPrototype(interp.ObjectPrototype)
	markPrototype    = family.NewPrototype(entryPrototype)
	measurePrototype = family.NewPrototype(entryPrototype)
)

var takesNames = []interp.Types{interp.TString, interp.TString}

var methods = family.Table([]interp.Builtin{
	{Name: "now", Fn: reading(timers.Elapsed), Alloc: interp.AllocNone},
	{Name: "get timeOrigin", Fn: reading(timers.Origin), Alloc: interp.AllocNone},
	{Name: "mark", Length: 1, Fn: mark, Alloc: interp.AllocTree, Takes: interp.Takes(interp.TString, interp.TObject)},
	{Name: "measure", Length: 1, Fn: measure, Alloc: interp.AllocTree, Takes: interp.Takes(interp.TString, interp.TString|interp.TObject, interp.TString)},
	{Name: "clearMarks", Fn: forget("mark"), Alloc: interp.AllocShallow, Takes: takesNames[:1]},
	{Name: "clearMeasures", Fn: forget("measure"), Alloc: interp.AllocShallow, Takes: takesNames[:1]},
	{Name: "getEntries", Fn: getEntries, Alloc: interp.AllocShallow},
	{Name: "getEntriesByName", Length: 1, Fn: getEntriesByName, Alloc: interp.AllocShallow, Takes: takesNames},
	{Name: "getEntriesByType", Length: 1, Fn: getEntriesByType, Alloc: interp.AllocShallow, Takes: takesNames[:1]},
}...)

var entryMethods = family.Table([]interp.Builtin{
	{Name: "get name", Fn: webidl.Getter(entryClass, entryName), Alloc: interp.AllocNone},
	{Name: "get entryType", Fn: webidl.Getter(entryClass, entryType), Alloc: interp.AllocNone},
	{Name: "get startTime", Fn: webidl.Getter(entryClass, entryStart), Alloc: interp.AllocNone},
	{Name: "get duration", Fn: webidl.Getter(entryClass, entryDuration), Alloc: interp.AllocNone},
	{Name: "get detail", Fn: webidl.Getter(entryClass, entryDetail), Alloc: interp.AllocNone},
	{Name: "toJSON", Alloc: interp.AllocConstant, Takes: takesNames[:1]},
}...)

var constructors = family.Table([]interp.Builtin{
	{Name: "PerformanceMark", Fn: webidl.NoConstructor, Constructor: true, Alloc: interp.AllocNone},
	{Name: "PerformanceMeasure", Fn: webidl.NoConstructor, Constructor: true, Alloc: interp.AllocNone},
}...)

func init() {
	entryMethods[entryFields].Fn = toJSON
	family.Installs(install)
	traits.Set(entryClass, traits.Traits{Getters: entryMethods[:entryFields], Clone: traits.AsObject})
}

func install(in *interp.Installer) {
	in.Methods(in.Namespace("performance"), methods)
	webidl.Methods(in, in.Intrinsic(entryPrototype), entryMethods)
	in.Constructor(&constructors[0], markPrototype)
	in.Constructor(&constructors[1], measurePrototype)
	in.Do(func(vm *interp.VM) error {
		cell, err := vm.NewCell(interp.Undefined)
		if err == nil {
			vm.SetIntrinsic(timeline, cell)
		}
		return err
	})
}

func reading(clock func(*interp.VM) float64) webidl.Fn {
	return func(vm *interp.VM, _ interp.Call) (interp.Value, error) { return interp.Number(clock(vm)), nil }
}

func toJSON(vm *interp.VM, c interp.Call) (interp.Value, error) {
	entry, err := c.ThisOf(entryClass)
	if err != nil {
		return interp.Value{}, err
	}
	o, err := vm.NewObject()
	for field := 0; field < entryFields && err == nil; field++ {
		err = webidl.Put(vm, o, strings.TrimPrefix(entryMethods[field].Name, "get "), vm.Field(entry, field))
	}
	return o, err
}
