// Package locale is Intl.Locale. An instance holds only its canonical tag, which each
// method parses again.
package locale

import (
	"strings"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/langtag"
	"github.com/djs-go/djs/interp"
)

var (
	prototype   = service.Family.NewPrototype(interp.ObjectPrototype)
	constructor = service.Family.Declare(interp.Builtin{
		Name: "Locale", Length: 1, Fn: construct, Constructor: true, Alloc: interp.AllocConstant, Takes: service.Takes,
	})
	methods = service.Family.Table(
		interp.Builtin{Name: "toString", Fn: toString, Alloc: interp.AllocNone},
		method("maximize", maximize),
		method("minimize", minimize),
		method("get baseName", func(vm *interp.VM, t langtag.Tag) (interp.Value, error) { return optional(vm, t.Base.String()) }),
		method("get language", func(vm *interp.VM, t langtag.Tag) (interp.Value, error) { return optional(vm, t.Language) }),
		method("get script", func(vm *interp.VM, t langtag.Tag) (interp.Value, error) { return optional(vm, t.Script) }),
		method("get region", func(vm *interp.VM, t langtag.Tag) (interp.Value, error) { return optional(vm, t.Region) }),
		method("get variants", variants),
		keyword("get calendar", "ca"),
		keyword("get caseFirst", "kf"),
		keyword("get collation", "co"),
		keyword("get firstDayOfWeek", "fw"),
		keyword("get hourCycle", "hc"),
		keyword("get numberingSystem", "nu"),
		method("get numeric", numeric),
		method("getCalendars", preferences("ca", calendars)),
		method("getCollations", preferences("co", collations)),
		method("getHourCycles", preferences("hc", hourCycles)),
		method("getNumberingSystems", preferences("nu", numberingSystems)),
		method("getTextInfo", textInfo),
		method("getTimeZones", timeZones),
		method("getWeekInfo", weekInfo),
	)
)

func init() {
	service.Family.Installs(func(in *interp.Installer) { service.InstallClass(in, constructor, prototype, methods) })
}

type tagMethod func(*interp.VM, langtag.Tag) (interp.Value, error)

func method(name string, answer tagMethod) interp.Builtin {
	return interp.Builtin{Name: name, Alloc: interp.AllocConstant, Fn: func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		this, err := c.ThisOf(service.LocaleClass)
		if err != nil {
			return interp.Value{}, err
		}
		tag, err := service.ParseTag(vm, this)
		if err != nil {
			return interp.Value{}, err
		}
		return answer(vm, tag)
	}}
}

func keyword(name, key string) interp.Builtin {
	return method(name, func(vm *interp.VM, t langtag.Tag) (interp.Value, error) {
		if value, ok := t.Keyword(key); ok {
			return vm.NewString(value)
		}
		return interp.Undefined, nil
	})
}

func optional(vm *interp.VM, text string) (interp.Value, error) {
	if text == "" {
		return interp.Undefined, nil
	}
	return vm.NewString(text)
}

func variants(vm *interp.VM, t langtag.Tag) (interp.Value, error) {
	return optional(vm, strings.Join(t.Variants, "-"))
}

func numeric(_ *interp.VM, t langtag.Tag) (interp.Value, error) {
	value, ok := t.Keyword("kn")
	return interp.Bool(ok && value == ""), nil
}

func toString(vm *interp.VM, c interp.Call) (interp.Value, error) {
	this, err := c.ThisOf(service.LocaleClass)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.Field(this, 0), nil
}

func maximize(vm *interp.VM, t langtag.Tag) (interp.Value, error) {
	vm.Accrue(langtag.FuelToMaximize)
	t.Base = t.Maximize()
	return newLocale(vm, vm.Intrinsic(prototype), t)
}

func minimize(vm *interp.VM, t langtag.Tag) (interp.Value, error) {
	vm.Accrue(4 * langtag.FuelToMaximize)
	t.Base = t.Minimize()
	return newLocale(vm, vm.Intrinsic(prototype), t)
}

func newLocale(vm *interp.VM, proto interp.Value, t langtag.Tag) (interp.Value, error) {
	text := t.String()
	if len(text) > langtag.MaxLength {
		return interp.Value{}, service.TagTooLong(vm)
	}
	s, err := vm.NewString(text)
	if err != nil {
		return interp.Value{}, err
	}
	instance, err := vm.NewWithProto(service.LocaleClass, proto)
	if err == nil {
		vm.SetField(instance, 0, s)
	}
	return instance, err
}
