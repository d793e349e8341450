// Package listformat is Intl.ListFormat. A script's strings stay in the arena.
package listformat

import (
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/parts"
	"github.com/djs-go/djs/interp"
)

var (
	kind        = service.NewKind[*settings]("Intl.ListFormat")
	constructor = service.Family.Declare(interp.Builtin{
		Name: "ListFormat", Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Takes: service.Takes,
	})
	methods = service.Family.Table(
		interp.Builtin{Name: "resolvedOptions", Fn: resolvedOptions, Alloc: interp.AllocConstant},
		interp.Builtin{Name: "format", Length: 1, Fn: format, Alloc: interp.AllocTree, Takes: interp.Takes(interp.TObject | interp.TString)},
		interp.Builtin{Name: "formatToParts", Length: 1, Fn: formatToParts, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TObject | interp.TString)},
	)
)

func init() {
	service.Family.Installs(func(in *interp.Installer) { kind.Install(in, constructor, methods) })
}

type settings struct {
	locale, kind, style string
	patterns            Patterns
}

func (*settings) Size() int64 { return 256 }

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return kind.ConstructNew(vm, c, resolve)
}

func resolve(vm *interp.VM, locales, options interp.Value) (*settings, error) {
	r, o, err := service.Begin(vm, locales, options, service.ObjectOptions)
	if err != nil {
		return nil, err
	}
	s := &settings{locale: r.Data, kind: o.Choice("type", "conjunction", "conjunction", "disjunction", "unit"), style: o.Width()}
	vm.Accrue(FuelToPrepare)
	s.patterns = NewPatterns(s.locale, s.kind, s.style)
	return s, o.Err()
}

func resolvedOptions(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	o := service.NewObject(vm)
	o.String("locale", s.locale)
	o.String("type", s.kind)
	o.String("style", s.style)
	return o.Done()
}

// A list is the strings of a call's argument.
type list struct {
	patterns *Patterns
	strings  interp.Value
}

func readList(vm *interp.VM, c interp.Call) (list, error) {
	const fuelPerList = 30
	vm.Accrue(fuelPerList)
	s, err := kind.This(vm, c)
	if err != nil {
		return list{}, err
	}
	l := list{patterns: &s.patterns}
	if l.strings, err = vm.NewArray(); err != nil || c.Arg(0).IsUndefined() {
		return l, err
	}
	iterator, err := vm.Iterate(c.Arg(0))
	if err != nil {
		return l, err
	}
	return l, iterator.Each(func(v interp.Value) error {
		if !v.IsString() {
			return vm.TypeError(c.Name() + " needs a list of strings, but it has " + vm.Describe(v))
		}
		return vm.Append(l.strings, v)
	})
}

// walk visits the pieces of the list. It releases the handles of each.
func (l list) walk(vm *interp.VM, literal func(string) error, element func(interp.Value) error) error {
	const deciding = 4
	n, last := vm.ArrayLen(l.strings), ""
	if n > 0 {
		s := vm.Element(l.strings, n-1)
		if err := vm.Flatten(s); err != nil {
			return err
		}
		last = vm.Excerpt(s, deciding)
	}
	loop := vm.Loop()
	return l.patterns.Walk(n, last, func(text string) error {
		if err := loop.Next(); err != nil || text == "" {
			return err
		}
		return literal(text)
	}, func(i int64) error { return element(vm.Element(l.strings, i)) })
}

func format(vm *interp.VM, c interp.Call) (interp.Value, error) {
	l, err := readList(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	b := vm.NewBuilder()
	if err := l.walk(vm, b.WriteString, b.Write); err != nil {
		return interp.Value{}, err
	}
	return b.String(), nil
}

func formatToParts(vm *interp.VM, c interp.Call) (interp.Value, error) {
	l, err := readList(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	result, err := vm.NewArray()
	if err != nil {
		return interp.Value{}, err
	}
	add := func(kind string, value func() (interp.Value, error)) error {
		o := service.NewObject(vm)
		o.String("type", kind)
		o.Add("value", value)
		part, err := o.Done()
		if err != nil {
			return err
		}
		return vm.Append(result, part)
	}
	return result, l.walk(vm, func(text string) error {
		return add(parts.Literal, func() (interp.Value, error) { return vm.NewString(text) })
	}, func(element interp.Value) error {
		return add("element", func() (interp.Value, error) { return element, nil })
	})
}
