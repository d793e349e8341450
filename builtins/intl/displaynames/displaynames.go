// Package displaynames is Intl.DisplayNames.
package displaynames

import (
	"strings"

	"github.com/djs-go/djs/builtins/intl/numberformat"
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/internal/engine/langtag"
	"github.com/djs-go/djs/internal/engine/numformat"
	"github.com/djs-go/djs/interp"
)

var (
	kind        = service.NewKind[*settings]("Intl.DisplayNames")
	constructor = service.Family.Declare(interp.Builtin{
		Name: "DisplayNames", Length: 2, Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Takes: service.Takes,
	})
	methods = service.Family.Table(
		interp.Builtin{Name: "resolvedOptions", Fn: resolvedOptions, Alloc: interp.AllocConstant},
		interp.Builtin{Name: "of", Length: 1, Fn: of, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TString)},
	)
	names = cldr.Section{Name: "names"}
)

func init() {
	service.Family.Installs(func(in *interp.Installer) { kind.Install(in, constructor, methods) })
}

const fuelPerSubtag = 5 * cldr.FuelPerLookup

type settings struct{ locale, style, kind, fallback, languageDisplay string }

func (*settings) Size() int64 { return 128 }

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return kind.ConstructNew(vm, c, resolve)
}

func resolve(vm *interp.VM, locales, options interp.Value) (*settings, error) {
	r, o, err := service.Begin(vm, locales, options, service.ObjectOptions)
	if err != nil {
		return nil, err
	}
	s := &settings{locale: r.Data, style: o.Width()}
	if s.kind = o.Choice("type", "", "language", "region", "script", "currency", "calendar", "dateTimeField"); s.kind == "" {
		o.TypeError(`Intl.DisplayNames needs the option type, as in {type: "region"}`)
	}
	s.fallback = o.Choice("fallback", "code", "code", "none")
	if display := o.Choice("languageDisplay", "dialect", "dialect", "standard"); s.kind == "language" {
		s.languageDisplay = display
	}
	return s, o.Err()
}

func resolvedOptions(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	o := service.NewObject(vm)
	o.String("locale", s.locale)
	o.String("style", s.style)
	o.String("type", s.kind)
	o.String("fallback", s.fallback)
	o.String("languageDisplay", s.languageDisplay)
	return o.Done()
}

func of(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	code, err := service.Word(vm, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	if len(code) > langtag.MaxLength {
		return interp.Value{}, s.invalid(vm, c.Arg(0))
	}
	fuel := int64(4*cldr.FuelPerLookup + len(code))
	if s.kind == "language" {
		fuel += langtag.Fuel(len(code)) + fuelPerSubtag*int64(1+strings.Count(code, "-"))
	}
	if err := vm.Charge(fuel); err != nil {
		return interp.Value{}, err
	}
	name, known, valid := s.name(code)
	switch {
	case !valid:
		return interp.Value{}, s.invalid(vm, c.Arg(0))
	case !known && s.fallback == "none":
		return interp.Undefined, nil
	}
	return vm.NewString(name)
}

func (s *settings) invalid(vm *interp.VM, code interp.Value) error {
	return vm.RangeError(vm.Describe(code) + " is not a code of the type " + s.kind)
}

// name returns a code's name, or its canonical form if none is known.
func (s *settings) name(code string) (name string, known, valid bool) {
	switch s.kind {
	case "language":
		base, valid := langtag.ParseBase(code)
		if valid {
			name, known = s.languageName(base)
		}
		return name, known, valid
	case "currency":
		valid, code = numberformat.IsCurrency(code), strings.ToUpper(code)
		if name = numformat.CurrencyName(s.locale, code); name == "" {
			return code, false, valid
		}
		return name, true, valid
	case "dateTimeField":
		name, known = names.Table(s.locale).Lookup("dateTimeField/" + code + "/" + s.style)
		return name, known, known
	case "region":
		valid, code = langtag.IsRegion(code), strings.ToUpper(code)
	case "script":
		valid, code = langtag.IsScript(code), langtag.TitleCase(code)
	case "calendar":
		valid, code = langtag.IsType(code), strings.ToLower(code)
	}
	name, known = s.lookup(s.kind, code)
	return name, known, valid
}

// lookup returns the name in the style, or else the code.
func (s *settings) lookup(kind, code string) (name string, known bool) {
	table, key := names.Table(s.locale), kind+"/"+code
	if s.style != "long" {
		name, known = table.Lookup(key + "/short")
	}
	if !known {
		name, known = table.Lookup(key)
	}
	if !known {
		name = code
	}
	return name, known
}
