// Package collator is Intl.Collator, and the comparison that localeCompare shares with it.
// It is part of the engine's insides.
package collator

import (
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/collation"
	"github.com/djs-go/djs/interp"
)

var (
	kind = service.NewKind[*settings]("Intl.Collator")

	constructor = service.Family.Declare(interp.Builtin{
		Name: "Collator", Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Takes: service.Takes,
	})
	methods = service.Family.Table(
		interp.Builtin{Name: "resolvedOptions", Fn: resolvedOptions, Alloc: interp.AllocConstant},
		interp.Builtin{Name: "get compare", Fn: getCompare, Alloc: interp.AllocConstant},
	)
	boundCompare = service.Family.Declare(interp.Builtin{
		Length: 2, Fn: compareBound, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TString, interp.TString),
	})
)

func init() {
	service.Family.Installs(func(in *interp.Installer) { kind.Install(in, constructor, methods) })
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return kind.Construct(vm, c, resolve)
}

func resolvedOptions(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	o := service.NewObject(vm)
	o.String("locale", s.locale)
	o.String("usage", s.usage)
	o.String("sensitivity", s.sensitivity)
	o.Bool("ignorePunctuation", s.order.IgnorePunctuation)
	o.String("collation", s.collationType)
	o.Bool("numeric", s.order.Numeric)
	o.String("caseFirst", caseFirstNames[s.order.CaseFirst])
	return o.Done()
}

func getCompare(vm *interp.VM, c interp.Call) (interp.Value, error) {
	this, err := c.ThisOf(kind.Class)
	if err != nil {
		return interp.Value{}, err
	}
	return service.Bound(vm, this, boundCompare)
}

func compareBound(vm *interp.VM, c interp.Call) (interp.Value, error) {
	a, err := vm.ToFlatString(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	b, err := vm.ToFlatString(c.Arg(1))
	if err != nil {
		return interp.Value{}, err
	}
	return compare(vm, kind.Of(vm, c.Slot(0)).order, a, b)
}

// Compare is localeCompare for two flat strings. It makes no object, and does not install Intl.
func Compare(vm *interp.VM, a, b, locales, options interp.Value) (interp.Value, error) {
	if locales.IsUndefined() && options.IsUndefined() {
		return compare(vm, collation.Order{}, a, b) // the default locale has the root's order
	}
	s, err := resolve(vm, locales, options)
	if err != nil {
		return interp.Value{}, err
	}
	return compare(vm, s.order, a, b)
}

func compare(vm *interp.VM, order collation.Order, a, b interp.Value) (interp.Value, error) {
	x, y := vm.View(a), vm.View(b)
	if !x.Wide() && !y.Wide() && !vm.Config().NoFastPaths {
		if result, decided, err := order.CompareASCII(vm, x.Latin1(), y.Latin1()); decided || err != nil {
			return interp.Int(result), err
		}
	}
	result, err := collation.Compare(vm, order, x, y)
	return interp.Int(result), err
}
