package url

import (
	"strings"

	"github.com/djs-go/djs/builtins/array"
	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

// The fields of a URLSearchParams.
const (
	paramsList = iota // names and values in turn, all well-formed strings
	paramsURL         // or undefined
	paramsFields
)

var (
	paramsClass     = interp.NewClass("URLSearchParams", paramsFields)
	paramsPrototype = family.NewPrototype(interp.ObjectPrototype)
)

var paramsConstructor = family.Declare(interp.Builtin{
	Name: "URLSearchParams", Fn: constructParams, Constructor: true, Alloc: interp.AllocTree, Takes: takesText,
})

var takesPair = []interp.Types{interp.TString, interp.TString | interp.TNumber | interp.TBoolean}

var paramsMethods = family.Table([]interp.Builtin{
	{Name: "get size", Fn: method(size), Alloc: interp.AllocNone},
	{Name: "append", Length: 2, Fn: method(appendPair), Alloc: interp.AllocShallow, Takes: takesPair},
	{Name: "delete", Length: 1, Fn: method(remove), Alloc: interp.AllocShallow, Takes: takesPair},
	{Name: "get", Length: 1, Fn: method(get), Alloc: interp.AllocShallow, Takes: takesPair[:1]},
	{Name: "getAll", Length: 1, Fn: method(getAll), Alloc: interp.AllocShallow, Takes: takesPair[:1]},
	{Name: "has", Length: 1, Fn: method(has), Alloc: interp.AllocShallow, Takes: takesPair},
	{Name: "set", Length: 2, Fn: method(set), Alloc: interp.AllocShallow, Takes: takesPair},
	{Name: "sort", Fn: method(sort), Alloc: interp.AllocShallow},
	{Name: "entries", Fn: iterate(entries), Alloc: interp.AllocConstant},
	{Name: "forEach", Length: 1, Fn: method(forEach), Alloc: interp.AllocNone, Takes: interp.Takes(interp.TFunction, interp.TAny)},
	{Name: "keys", Fn: iterate(names), Alloc: interp.AllocConstant},
	{Name: "values", Fn: iterate(values), Alloc: interp.AllocConstant},
	{Name: "toString", Fn: method(toString), Alloc: interp.AllocTree},
}...)

func init() {
	traits.Set(paramsClass, traits.Traits{Pairs: func(vm *interp.VM, o interp.Value) (interp.Value, error) { return params{vm, o}.list(), nil }})
}

func installParams(in *interp.Installer) {
	webidl.Interface(in, paramsConstructor, paramsPrototype, paramsMethods)
	in.Alias(in.Intrinsic(paramsPrototype), "[Symbol.iterator]", "entries")
	webidl.Methods(in, in.Intrinsic(iteratorPrototype), iteratorMethods)
	in.Tag(in.Intrinsic(iteratorPrototype), iteratorName)
}

// params is a view of a URLSearchParams.
type params struct {
	vm *interp.VM
	o  interp.Value
}

//go:noinline
func method(f func(params, interp.Call) (interp.Value, error)) webidl.Fn {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		o, err := webidl.This(vm, c, paramsClass)
		if err != nil {
			return interp.Value{}, err
		}
		return f(params{vm, o}, c)
	}
}

func (p params) list() interp.Value { return p.vm.Field(p.o, paramsList) }

func (p params) replace(list interp.Value) {
	p.vm.SetField(p.o, paramsList, list)
	if u := p.vm.Field(p.o, paramsURL); u.IsObject() {
		p.vm.SetField(u, urlStale, interp.True)
	}
}

// each visits the pairs in a Loop, and sees the changes that are made meanwhile.
func (p params) each(visit func(pair) (stop bool, err error)) error {
	vm := p.vm
	for i, loop := int64(0), vm.Loop(); ; i += 2 {
		vm.Accrue(fuelPerPair / 2)
		err := loop.Next()
		list := p.list()
		if err != nil || i >= vm.ArrayLen(list) {
			return err
		}
		if stop, err := visit(pair{vm.Element(list, i), vm.Element(list, i+1)}); stop || err != nil {
			return err
		}
	}
}

// fuelPerPair is the price of storing one. Reading it is half that.
const fuelPerPair = 6

type pair struct{ name, value interp.Value }

func pairOf(vm *interp.VM, name, value interp.Value) (p pair, err error) {
	if p.name, err = webidl.WellFormed(vm, name); err == nil {
		p.value, err = webidl.WellFormed(vm, value)
	}
	return p, err
}

// patternOf is pairOf, but leaves a value of undefined, which matches all.
func patternOf(vm *interp.VM, name, value interp.Value) (p pair, err error) {
	if !value.IsUndefined() {
		return pairOf(vm, name, value)
	}
	name, err = webidl.WellFormed(vm, name)
	return pair{name, value}, err
}

func (p pair) matches(vm *interp.VM, pattern pair) (bool, error) {
	same, err := vm.EqualStrings(p.name, pattern.name)
	if err != nil || !same || pattern.value.IsUndefined() {
		return same, err
	}
	return vm.EqualStrings(p.value, pattern.value)
}

// addTo adds both halves or neither.
func (p pair) addTo(vm *interp.VM, list interp.Value) error {
	vm.Accrue(fuelPerPair)
	n := vm.ArrayLen(list)
	if err := vm.ResizeArray(list, n+2); err != nil {
		return err
	}
	vm.SetElement(list, n, p.name)
	vm.SetElement(list, n+1, p.value)
	return nil
}

func constructParams(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := webidl.New(vm, c, paramsClass, paramsPrototype)
	if err != nil {
		return interp.Value{}, err
	}
	list, err := initialList(vm, c.Arg(0))
	if err == nil {
		vm.SetField(o, paramsList, list)
	}
	return o, err
}

func initialList(vm *interp.VM, from interp.Value) (interp.Value, error) {
	if !from.IsObject() && !from.IsNullish() {
		query, err := webidl.UTF8(vm, from)
		if err != nil {
			return interp.Value{}, err
		}
		return readForm(vm, strings.TrimPrefix(query, "?"))
	}
	list, err := vm.NewArray()
	if err != nil || from.IsNullish() {
		return list, err
	}
	iterate, err := vm.GetMethod(from, interp.SymbolIterator)
	if err != nil {
		return interp.Value{}, err
	}
	if iterate.IsUndefined() {
		return list, addProperties(vm, list, from)
	}
	it, err := vm.IterateWith(from, iterate)
	if err != nil {
		return interp.Value{}, err
	}
	return list, it.Each(func(item interp.Value) error {
		both, err := webidl.List(vm, item, "each pair of a query")
		if err != nil {
			return err
		}
		if vm.ArrayLen(both) != 2 {
			return vm.TypeError("each pair of a query must have a name and a value")
		}
		return add(vm, list, vm.Element(both, 0), vm.Element(both, 1))
	})
}

func add(vm *interp.VM, list, name, value interp.Value) error {
	p, err := pairOf(vm, name, value)
	if err != nil {
		return err
	}
	return p.addTo(vm, list)
}

func addProperties(vm *interp.VM, list, o interp.Value) error {
	keys, err := vm.Enumerate(o, true)
	for err == nil {
		key, more, err := keys.Next()
		if err != nil || !more {
			return err
		}
		name, err := vm.KeyValue(key)
		if err != nil {
			return err
		}
		value, err := keys.Value(key)
		if err == nil {
			err = add(vm, list, name, value)
		}
		if err != nil {
			return err
		}
	}
	return err
}

func size(p params, _ interp.Call) (interp.Value, error) {
	return interp.Int(p.vm.ArrayLen(p.list()) / 2), nil
}

func appendPair(p params, c interp.Call) (interp.Value, error) {
	added, err := pairOf(p.vm, c.Arg(0), c.Arg(1))
	if err == nil {
		err = added.addTo(p.vm, p.list())
	}
	if err == nil {
		p.replace(p.list())
	}
	return interp.Undefined, err
}

// splice removes the pairs that match. Unless the heir's name is undefined, it takes the
// place of the first, or else goes last.
func (p params) splice(pattern, heir pair) error {
	vm := p.vm
	list, err := vm.NewArray()
	if err != nil {
		return err
	}
	placed := heir.name.IsUndefined()
	err = p.each(func(at pair) (bool, error) {
		switch matches, err := at.matches(vm, pattern); {
		case err != nil, matches && placed:
			return false, err
		case matches:
			at, placed = heir, true
		}
		return false, at.addTo(vm, list)
	})
	if err == nil && !placed {
		err = heir.addTo(vm, list)
	}
	if err == nil {
		p.replace(list)
	}
	return err
}

func remove(p params, c interp.Call) (interp.Value, error) {
	pattern, err := patternOf(p.vm, c.Arg(0), c.Arg(1))
	if err != nil {
		return interp.Value{}, err
	}
	return interp.Undefined, p.splice(pattern, pair{interp.Undefined, interp.Undefined})
}

func set(p params, c interp.Call) (interp.Value, error) {
	heir, err := pairOf(p.vm, c.Arg(0), c.Arg(1))
	if err != nil {
		return interp.Value{}, err
	}
	return interp.Undefined, p.splice(pair{heir.name, interp.Undefined}, heir)
}

// find returns the value of the first pair that matches, or null.
func (p params) find(name, value interp.Value) (interp.Value, error) {
	pattern, err := patternOf(p.vm, name, value)
	if err != nil {
		return interp.Value{}, err
	}
	found := interp.Null
	err = p.each(func(at pair) (bool, error) {
		matches, err := at.matches(p.vm, pattern)
		if matches {
			found = at.value
		}
		return matches, err
	})
	return found, err
}

func get(p params, c interp.Call) (interp.Value, error) { return p.find(c.Arg(0), interp.Undefined) }

func has(p params, c interp.Call) (interp.Value, error) {
	found, err := p.find(c.Arg(0), c.Arg(1))
	return interp.Bool(found.IsString()), err
}

func getAll(p params, c interp.Call) (interp.Value, error) {
	pattern, err := patternOf(p.vm, c.Arg(0), interp.Undefined)
	if err != nil {
		return interp.Value{}, err
	}
	all, err := p.vm.NewArray()
	if err != nil {
		return interp.Value{}, err
	}
	return all, p.each(func(at pair) (bool, error) {
		if matches, err := at.matches(p.vm, pattern); err != nil || !matches {
			return false, err
		}
		return false, p.vm.Append(all, at.value)
	})
}

func sort(p params, _ interp.Call) (interp.Value, error) {
	vm := p.vm
	pairs, err := vm.NewArray()
	if err != nil {
		return interp.Value{}, err
	}
	err = p.each(func(at pair) (bool, error) {
		both, err := vm.NewArray(at.name, at.value)
		if err != nil {
			return false, err
		}
		return false, vm.Append(pairs, both)
	})
	if err == nil {
		err = array.SortList(vm, pairs, func(a, b interp.Value) (int, error) { return vm.CompareStrings(vm.Element(a, 0), vm.Element(b, 0)) })
	}
	if err != nil {
		return interp.Value{}, err
	}
	list, err := vm.NewArray()
	if err == nil {
		err = webidl.Each(vm, pairs, func(both interp.Value) error { return pair{vm.Element(both, 0), vm.Element(both, 1)}.addTo(vm, list) })
	}
	if err == nil {
		p.replace(list)
	}
	return interp.Undefined, err
}

func forEach(p params, c interp.Call) (interp.Value, error) {
	callback, err := c.Function(0)
	if err != nil {
		return interp.Value{}, err
	}
	return interp.Undefined, p.each(func(at pair) (bool, error) {
		_, err := p.vm.Call(callback, c.Arg(1), at.value, at.name, p.o)
		return false, err
	})
}

func toString(p params, _ interp.Call) (interp.Value, error) { return writeForm(p.vm, p.list(), "") }
