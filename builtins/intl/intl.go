// Package intl is the functions of the object Intl. Its subpackages are the constructors,
// and package service is what they share.
package intl

import (
	"slices"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/internal/engine/collation"
	"github.com/djs-go/djs/internal/engine/langtag"
	"github.com/djs-go/djs/internal/engine/numformat"
	"github.com/djs-go/djs/internal/engine/tz"
	"github.com/djs-go/djs/interp"
)

var (
	functions = service.Family.Table(
		interp.Builtin{Name: "getCanonicalLocales", Length: 1, Fn: getCanonicalLocales, Alloc: interp.AllocTree, Takes: service.Takes[:1]},
		interp.Builtin{Name: "supportedValuesOf", Length: 1, Fn: supportedValuesOf, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TString)},
	)
	supported cldr.Cache[string, []string]
)

func init() {
	service.Family.Installs(func(in *interp.Installer) { in.Methods(in.Intrinsic(service.Namespace), functions) })
}

func getCanonicalLocales(vm *interp.VM, c interp.Call) (interp.Value, error) {
	tags, err := service.Locales(vm, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	return service.ArrayOf(vm, tags, func(t langtag.Tag) (interp.Value, error) { return vm.NewString(t.String()) })
}

func supportedValuesOf(vm *interp.VM, c interp.Call) (interp.Value, error) {
	key, err := service.Word(vm, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	var values func() []string
	switch key {
	case "calendar":
		values = calendars
	case "collation":
		values = collation.AllTypes
	case "currency":
		values = numformat.Currencies
	case "numberingSystem":
		values = cldr.NumberingSystems
	case "timeZone":
		values = tz.Primaries
	case "unit":
		values = numformat.Units
	default:
		return interp.Value{}, vm.RangeError(vm.Describe(c.Arg(0)) + " is not one of the keys calendar, collation, currency, numberingSystem, timeZone, unit")
	}
	return service.Strings(vm, supported.Get(key, func(string) []string { return values() }))
}

func calendars() (names []string) {
	for id := range calendar.Count {
		names = append(names, id.String())
	}
	slices.Sort(names)
	return names
}
