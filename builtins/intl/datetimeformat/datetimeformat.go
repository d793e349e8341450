// Package datetimeformat is Intl.DateTimeFormat, and the toLocale…String methods of Date
// and Temporal. It is part of the engine's insides.
//
// It reads options and values, and pays; package datefmt makes the text. A format keeps
// the pattern for a Date. That for a Temporal value depends on the value's kind, and is
// chosen, and paid for, on each use.
package datetimeformat

import (
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/parts"
	"github.com/djs-go/djs/interp"
)

var (
	kind = service.NewKind[*format]("Intl.DateTimeFormat")

	takesDate  = interp.Takes(interp.TNumber | interp.TObject)
	takesRange = interp.Takes(interp.TNumber|interp.TObject, interp.TNumber|interp.TObject)

	constructor = service.Family.Declare(interp.Builtin{
		Name: "DateTimeFormat", Fn: construct, Constructor: true, Alloc: interp.AllocConstant, Takes: service.Takes,
	})
	methods = service.Family.Table(
		interp.Builtin{Name: "resolvedOptions", Fn: resolvedOptions, Alloc: interp.AllocConstant},
		interp.Builtin{Name: "formatToParts", Length: 1, Fn: formatToParts, Alloc: interp.AllocConstant, Takes: takesDate},
		interp.Builtin{Name: "get format", Fn: getFormat, Alloc: interp.AllocConstant},
		interp.Builtin{Name: "formatRange", Length: 2, Fn: rangeMethod(service.Text), Alloc: interp.AllocConstant, Takes: takesRange},
		interp.Builtin{Name: "formatRangeToParts", Length: 2, Fn: rangeMethod(service.Parts), Alloc: interp.AllocConstant, Takes: takesRange},
	)
	// The function is mostly handed to map and the like, so it takes any further arguments.
	boundFormat = service.Family.Declare(interp.Builtin{
		Length: 1, Fn: callFormat, Alloc: interp.AllocConstant, Takes: takesDate, Rest: interp.TAny,
	})
)

func init() {
	service.Family.Installs(func(in *interp.Installer) { kind.Install(in, constructor, methods) })
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return kind.ConstructLegacy(vm, c, func(vm *interp.VM, locales, options interp.Value) (*format, error) {
		f, err := newFormat(vm, locales, options, forConstructor, nil)
		if err == nil {
			f.pattern, err = f.patternForDate(vm, forConstructor)
		}
		return f, err
	})
}

func getFormat(vm *interp.VM, c interp.Call) (interp.Value, error) {
	instance, err := kind.Unwrap(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return service.Bound(vm, instance, boundFormat)
}

func callFormat(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return kind.Of(vm, c.Slot(0)).formatValue(vm, c.Arg(0), (*format).text)
}

func formatToParts(vm *interp.VM, c interp.Call) (interp.Value, error) {
	f, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return f.formatValue(vm, c.Arg(0), (*format).parts)
}

func rangeMethod(result func(*interp.VM, parts.List) (interp.Value, error)) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		f, err := kind.This(vm, c)
		if err != nil {
			return interp.Value{}, err
		}
		list, err := f.formatRange(vm, c.Arg(0), c.Arg(1))
		if err != nil {
			return interp.Value{}, err
		}
		return result(vm, list)
	}
}

func resolvedOptions(vm *interp.VM, c interp.Call) (interp.Value, error) {
	instance, err := kind.Unwrap(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return kind.Of(vm, instance).describe(vm)
}
