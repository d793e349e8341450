// Package numberformat is Intl.NumberFormat, and toLocaleString for numbers and BigInts.
package numberformat

import (
	"sync"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/decimal"
	"github.com/djs-go/djs/internal/engine/numformat"
	"github.com/djs-go/djs/interp"
)

// Numeric is the types of a value that is formatted.
const Numeric = interp.TNumber | interp.TBigInt | interp.TString

var (
	kind        = service.NewKind[*settings]("Intl.NumberFormat")
	constructor = service.Family.Declare(interp.Builtin{
		Name: "NumberFormat", Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Takes: service.Takes,
	})
	boundFormat = service.Family.Declare(interp.Builtin{
		Length: 1, Fn: format, Alloc: interp.AllocShallow, Takes: interp.Takes(Numeric), Rest: interp.TAny,
	})
	methods = service.Family.Table(
		interp.Builtin{Name: "resolvedOptions", Fn: resolvedOptions, Alloc: interp.AllocConstant},
		interp.Builtin{Name: "formatToParts", Length: 1, Fn: formatToParts, Alloc: interp.AllocShallow, Takes: interp.Takes(Numeric)},
		interp.Builtin{Name: "get format", Fn: getFormat, Alloc: interp.AllocConstant},
		interp.Builtin{Name: "formatRange", Length: 2, Fn: formatRange, Alloc: interp.AllocShallow, Takes: interp.Takes(Numeric, Numeric)},
		interp.Builtin{Name: "formatRangeToParts", Length: 2, Fn: formatRangeToParts, Alloc: interp.AllocShallow, Takes: interp.Takes(Numeric, Numeric)},
	)
)

func init() {
	service.Family.Installs(func(in *interp.Installer) { kind.Install(in, constructor, methods) })
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return kind.ConstructLegacy(vm, c, resolve)
}

var usualFormat = sync.OnceValue(func() *numformat.Format {
	return numformat.New(numformat.Options{Locale: service.DefaultLocale, System: "latn", Rounding: decimal.Fractions(0, 3)})
})

// ToLocaleString formats a number or a BigInt.
func ToLocaleString(vm *interp.VM, v, locales, options interp.Value) (interp.Value, error) {
	if locales.IsUndefined() && options.IsUndefined() {
		return formatValue(vm, usualFormat(), v, false)
	}
	s, err := resolve(vm, locales, options)
	if err != nil {
		return interp.Value{}, err
	}
	return formatValue(vm, s.Format, v, false)
}

func getFormat(vm *interp.VM, c interp.Call) (interp.Value, error) {
	instance, err := kind.Unwrap(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return service.Bound(vm, instance, boundFormat)
}

func format(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return formatValue(vm, kind.Of(vm, c.Slot(0)).Format, c.Arg(0), false)
}

func formatToParts(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return formatValue(vm, s.Format, c.Arg(0), true)
}

func formatValue(vm *interp.VM, f *numformat.Format, v interp.Value, asParts bool) (interp.Value, error) {
	d, err := ToDecimal(vm, v)
	if err != nil {
		return interp.Value{}, err
	}
	text := numformat.Text{KeepParts: asParts}
	if err := Write(vm, f, &text, d); err != nil {
		return interp.Value{}, err
	}
	return result(vm, &text)
}

// Write pays for a number and appends it to a text.
func Write(vm *interp.VM, f *numformat.Format, text *numformat.Text, d decimal.Decimal) error {
	if err := Pay(vm, f, text, d); err != nil {
		return err
	}
	f.Write(text, d)
	return nil
}

// Pay is the part of Write that pays.
func Pay(vm *interp.VM, f *numformat.Format, text *numformat.Text, d decimal.Decimal) error {
	fuel, bytes := f.Cost(text, d)
	if err := vm.Lease(bytes); err != nil {
		return err
	}
	return vm.Charge(fuel)
}

func result(vm *interp.VM, text *numformat.Text) (interp.Value, error) {
	if text.KeepParts {
		return service.Parts(vm, text.Parts())
	}
	return vm.NewString(text.String())
}

func formatRange(vm *interp.VM, c interp.Call) (interp.Value, error) { return writeRange(vm, c, false) }

func formatRangeToParts(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return writeRange(vm, c, true)
}

const fuelPerRange = 250

func writeRange(vm *interp.VM, c interp.Call, asParts bool) (interp.Value, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	ends, err := ToRange(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	vm.Accrue(fuelPerRange)
	text := numformat.Text{KeepParts: asParts}
	for _, d := range ends {
		if err := Pay(vm, s.Format, &text, d); err != nil {
			return interp.Value{}, err
		}
	}
	s.WriteRange(&text, ends[0], ends[1])
	return result(vm, &text)
}
