// Package pluralrules is Intl.PluralRules.
package pluralrules

import (
	"github.com/djs-go/djs/builtins/intl/numberformat"
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/internal/engine/decimal"
	"github.com/djs-go/djs/internal/engine/numformat"
	"github.com/djs-go/djs/internal/engine/plural"
	"github.com/djs-go/djs/interp"
)

var (
	kind        = service.NewKind[*settings]("Intl.PluralRules")
	constructor = service.Family.Declare(interp.Builtin{
		Name: "PluralRules", Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Takes: service.Takes,
	})
	statics = service.Availability(plural.Available).Statics()
	methods = service.Family.Table(
		interp.Builtin{Name: "resolvedOptions", Fn: resolvedOptions, Alloc: interp.AllocConstant},
		interp.Builtin{Name: "select", Length: 1, Fn: selectOne, Alloc: interp.AllocShallow, Takes: interp.Takes(numberformat.Numeric)},
		interp.Builtin{Name: "selectRange", Length: 2, Fn: selectRange, Alloc: interp.AllocShallow, Takes: interp.Takes(numberformat.Numeric, numberformat.Numeric)},
	)
)

func init() {
	service.Family.Installs(func(in *interp.Installer) {
		in.Methods(service.InstallClass(in, constructor, kind.Prototype, methods), statics)
	})
}

type settings struct {
	// format rounds a number as it would be shown, since "1" and "1.0" differ in form.
	format       *numformat.Format
	locale, kind string
	rules        *plural.Rules
	set          plural.Set
}

func (*settings) Size() int64 { return numformat.Bytes }

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return kind.ConstructNew(vm, c, resolve)
}

func resolve(vm *interp.VM, locales, options interp.Value) (*settings, error) {
	requested, err := service.Locales(vm, locales)
	if err != nil {
		return nil, err
	}
	r, err := service.Availability(plural.Available).Resolve(vm, requested)
	if err != nil {
		return nil, err
	}
	o := service.CoerceOptions(vm, options)
	o.Matcher()
	s := &settings{locale: r.Data, kind: o.Choice("type", "cardinal", "cardinal", "ordinal"), rules: plural.Of(r.Data)}
	f := numformat.Options{Locale: cldr.Root, Notation: numberformat.ReadNotation(&o)}
	if cldr.Available(r.Data) {
		f.Locale = r.Data
	}
	f.System = cldr.DefaultNumberingSystem(f.Locale)
	f.CompactDisplay = numberformat.ReadCompactDisplay(&o, f.Notation)
	if f.Rounding = numberformat.ReadRounding(&o, 0, 3, f.Notation); o.Err() != nil {
		return nil, o.Err()
	}
	if s.set = s.rules.Cardinal; s.kind == "ordinal" {
		s.set = s.rules.Ordinal
	}
	s.format, err = numberformat.New(vm, f)
	return s, err
}

func resolvedOptions(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	o := service.NewObject(vm)
	o.String("locale", s.locale)
	o.String("type", s.kind)
	o.String("notation", s.format.Notation)
	o.String("compactDisplay", s.format.CompactDisplay)
	numberformat.ReportDigits(&o, &s.format.Rounding)
	o.Add("pluralCategories", func() (interp.Value, error) { return service.Strings(vm, s.set.Forms()) })
	numberformat.ReportRounding(&o, &s.format.Rounding)
	return o.Done()
}

func (s *settings) round(vm *interp.VM, d decimal.Decimal) (shown decimal.Rounded, exponent int, err error) {
	if err = numberformat.Pay(vm, s.format, &numformat.Text{}, d); err == nil {
		shown, exponent = s.format.Round(d)
	}
	return shown, exponent, err
}

func selectOne(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	d, err := numberformat.ToDecimal(vm, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	shown, exponent, err := s.round(vm, d)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.NewString(s.set.Select(shown, exponent))
}

func selectRange(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	ends, err := numberformat.ToRange(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	var values [2]decimal.Decimal
	var forms [2]string
	for i, d := range ends {
		shown, exponent, err := s.round(vm, d)
		if err != nil {
			return interp.Value{}, err
		}
		values[i], forms[i] = shown.Scale(exponent), s.set.Select(shown, exponent)
	}
	if values[0] == values[1] {
		return vm.NewString(forms[0])
	}
	return vm.NewString(s.rules.Range(forms[0], forms[1]))
}
