// Package relativetime is Intl.RelativeTimeFormat.
package relativetime

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/djs-go/djs/builtins/intl/numberformat"
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/internal/engine/decimal"
	"github.com/djs-go/djs/internal/engine/numformat"
	"github.com/djs-go/djs/internal/engine/parts"
	"github.com/djs-go/djs/internal/engine/plural"
	"github.com/djs-go/djs/interp"
)

var (
	kind        = service.NewKind[*settings]("Intl.RelativeTimeFormat")
	constructor = service.Family.Declare(interp.Builtin{
		Name: "RelativeTimeFormat", Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Takes: service.Takes,
	})
	methods = service.Family.Table(
		interp.Builtin{Name: "resolvedOptions", Fn: resolvedOptions, Alloc: interp.AllocConstant},
		interp.Builtin{Name: "format", Length: 2, Fn: format, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TNumber, interp.TString)},
		interp.Builtin{Name: "formatToParts", Length: 2, Fn: formatToParts, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TNumber, interp.TString)},
	)
	phrases = cldr.Section{Name: "relative"}
)

func init() {
	service.Family.Installs(func(in *interp.Installer) { kind.Install(in, constructor, methods) })
}

const fuelPerPhrase = 130 + plural.Fuel + 4*cldr.FuelPerLookup

type settings struct {
	tag, style, numeric string
	number              *numformat.Format
}

func (*settings) Size() int64 { return numformat.Bytes }

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return kind.ConstructNew(vm, c, resolve)
}

func resolve(vm *interp.VM, locales, options interp.Value) (*settings, error) {
	r, o, err := service.Begin(vm, locales, options, service.CoerceOptions)
	if err != nil {
		return nil, err
	}
	system := r.NumberingSystem(o.Keyword("numberingSystem", "nu"))
	s := &settings{tag: r.Locale(), style: o.Width(), numeric: o.Choice("numeric", "always", "always", "auto")}
	if o.Err() != nil {
		return nil, o.Err()
	}
	s.number, err = numberformat.New(vm, numformat.Options{Locale: r.Data, System: system, Rounding: decimal.Fractions(0, 3)})
	return s, err
}

func resolvedOptions(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	o := service.NewObject(vm)
	o.String("locale", s.tag)
	o.String("style", s.style)
	o.String("numeric", s.numeric)
	o.String("numberingSystem", s.number.System)
	return o.Done()
}

func format(vm *interp.VM, c interp.Call) (interp.Value, error) {
	list, err := phrase(vm, c, false)
	if err != nil {
		return interp.Value{}, err
	}
	return service.Text(vm, list)
}

func formatToParts(vm *interp.VM, c interp.Call) (interp.Value, error) {
	list, err := phrase(vm, c, true)
	if err != nil {
		return interp.Value{}, err
	}
	return service.Parts(vm, list)
}

func operands(vm *interp.VM, c interp.Call) (amount float64, unit string, err error) {
	if amount, err = vm.ToNumber(c.Arg(0)); err == nil {
		unit, err = service.Word(vm, c.Arg(1))
	}
	units := [...]string{"second", "minute", "hour", "day", "week", "month", "quarter", "year"}
	switch singular := strings.TrimSuffix(unit, "s"); {
	case err != nil:
	case math.IsNaN(amount) || math.IsInf(amount, 0):
		err = vm.RangeError(c.Name() + " needs a finite number")
	case !slices.Contains(units[:], singular):
		err = vm.RangeError(vm.Describe(c.Arg(1)) + " is not one of the units " + strings.Join(units[:], ", "))
	default:
		unit = singular
	}
	return amount, unit, err
}

func phrase(vm *interp.VM, c interp.Call, asParts bool) (list parts.List, err error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return nil, err
	}
	amount, unit, err := operands(vm, c)
	if err != nil {
		return nil, err
	}
	vm.Accrue(fuelPerPhrase)
	table, prefix := phrases.Table(s.number.Locale), unit+"/"+s.style+"/"
	if s.numeric == "auto" && math.Abs(amount) <= 2 && amount == math.Trunc(amount) {
		if list.Add(parts.Literal, table.Get(prefix+strconv.Itoa(int(amount)))); list != nil {
			return list, nil
		}
	}
	tense := "future/"
	if math.Signbit(amount) {
		tense = "past/"
	}
	d, text := decimal.Float(math.Abs(amount)), numformat.Text{KeepParts: asParts}
	if err := numberformat.Write(vm, s.number, &text, d); err != nil {
		return nil, err
	}
	before, after, hasNumber := strings.Cut(numformat.PluralForm(table, prefix+tense, s.number.Form(d)), "{0}")
	if list.Add(parts.Literal, before); hasNumber {
		list.Append(text.Parts().WithUnit(unit)...)
	}
	list.Add(parts.Literal, after)
	return list, nil
}
