// Package durationformat is Intl.DurationFormat, and toLocaleString for a Temporal.Duration.
package durationformat

import (
	"github.com/djs-go/djs/builtins/internal/temporalvalue"
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/internal/engine/parts"
	"github.com/djs-go/djs/interp"
)

var (
	kind        = service.NewKind[*settings]("Intl.DurationFormat")
	constructor = service.Family.Declare(interp.Builtin{
		Name: "DurationFormat", Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Takes: service.Takes,
	})
	methods = service.Family.Table(
		interp.Builtin{Name: "resolvedOptions", Fn: resolvedOptions, Alloc: interp.AllocConstant},
		interp.Builtin{Name: "format", Length: 1, Fn: format, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TObject | interp.TString)},
		interp.Builtin{Name: "formatToParts", Length: 1, Fn: formatToParts, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TObject | interp.TString)},
	)
)

func init() {
	service.Family.Installs(func(in *interp.Installer) { kind.Install(in, constructor, methods) })
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return kind.ConstructNew(vm, c, resolve)
}

// ToLocaleString formats a duration.
func ToLocaleString(vm *interp.VM, d chrono.Duration, locales, options interp.Value) (interp.Value, error) {
	s, err := resolve(vm, locales, options)
	if err != nil {
		return interp.Value{}, err
	}
	list, err := s.write(vm, d, false)
	if err != nil {
		return interp.Value{}, err
	}
	return service.Text(vm, list)
}

func writeArgument(vm *interp.VM, c interp.Call, asParts bool) (parts.List, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return nil, err
	}
	d, err := temporalvalue.ToDuration(vm, c.Arg(0))
	if err != nil {
		return nil, err
	}
	return s.write(vm, d, asParts)
}

func format(vm *interp.VM, c interp.Call) (interp.Value, error) {
	list, err := writeArgument(vm, c, false)
	if err != nil {
		return interp.Value{}, err
	}
	return service.Text(vm, list)
}

func formatToParts(vm *interp.VM, c interp.Call) (interp.Value, error) {
	list, err := writeArgument(vm, c, true)
	if err != nil {
		return interp.Value{}, err
	}
	return service.Parts(vm, list)
}
