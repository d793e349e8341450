// Package symbol is Symbol, its prototype and its registry. It is part of the
// engine's insides.
package symbol

import (
	"strings"

	"github.com/djs-go/djs/interp"
)

var constructor = interp.Declare(interp.Builtin{
	Name: "Symbol", Fn: construct, Constructor: true, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TString),
})

var statics = interp.Table([]interp.Builtin{
	{Name: "for", Length: 1, Fn: symbolFor, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TString)},
	{Name: "keyFor", Length: 1, Fn: keyFor, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TSymbol)},
}...)

var methods = interp.Table([]interp.Builtin{
	{Name: "get description", Fn: description, Alloc: interp.AllocNone},
	{Name: "toString", Fn: toString, Alloc: interp.AllocShallow},
	{Name: "valueOf", Fn: valueOf, Alloc: interp.AllocNone},
}...)

var toPrimitive = interp.Declare(interp.Builtin{
	Name: "[Symbol.toPrimitive]", Length: 1, Fn: valueOf, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TString),
})

// registry is an object that no script sees, with a property for each symbol.
var registry = interp.NewRoot()

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	symbol, prototype := in.Class(constructor, interp.SymbolPrototype), in.Intrinsic(interp.SymbolPrototype)
	in.Methods(symbol, statics)
	in.Do(func(vm *interp.VM) error {
		for _, key := range interp.WellKnownSymbols() {
			name := string(vm.View(vm.SymbolDescription(key.Value())).Latin1())
			in.Constant(symbol, strings.TrimPrefix(name, "Symbol."), key.Value())
		}
		return nil
	})
	in.Methods(prototype, methods)
	in.Property(prototype, interp.SymbolToPrimitive, in.Function(toPrimitive), interp.Configurable)
	in.Tag(prototype, "Symbol")
}

func construct(vm *interp.VM, c interp.Call) (_ interp.Value, err error) {
	if !c.NewTarget().IsUndefined() {
		return interp.Value{}, vm.TypeError("Symbol is not a constructor; call it without new")
	}
	text := c.Arg(0)
	if !text.IsUndefined() {
		if text, err = vm.ToString(text); err != nil {
			return interp.Value{}, err
		}
	}
	return vm.NewSymbol(text)
}

func symbolFor(vm *interp.VM, c interp.Call) (interp.Value, error) {
	text, err := vm.ToString(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	key, err := vm.ToKey(text)
	if err != nil {
		return interp.Value{}, err
	}
	table := vm.Root(registry)
	if table.IsUndefined() {
		if table, err = vm.NewWithProto(interp.ClassObject, interp.Null); err != nil {
			return interp.Value{}, err
		}
		vm.SetRoot(registry, table)
	}
	symbol, err := vm.Get(table, key)
	if err != nil || symbol.IsSymbol() {
		return symbol, err
	}
	if symbol, err = vm.NewRegisteredSymbol(text); err != nil {
		return interp.Value{}, err
	}
	return symbol, vm.CreateData(table, key, symbol)
}

func keyFor(vm *interp.VM, c interp.Call) (interp.Value, error) {
	switch symbol := c.Arg(0); {
	case !symbol.IsSymbol():
		return interp.Value{}, vm.TypeError(vm.Describe(symbol) + " is not a symbol")
	case vm.IsRegisteredSymbol(symbol):
		return vm.SymbolDescription(symbol), nil
	}
	return interp.Undefined, nil
}

func valueOf(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return c.ThisPrimitive(interp.Value.IsSymbol, interp.ClassSymbol)
}

func description(vm *interp.VM, c interp.Call) (interp.Value, error) {
	symbol, err := valueOf(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.SymbolDescription(symbol), nil
}

func toString(vm *interp.VM, c interp.Call) (interp.Value, error) {
	symbol, err := valueOf(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return Text(vm, symbol)
}

var opening = interp.Literal("Symbol(")

// Text is SymbolDescriptiveString.
func Text(vm *interp.VM, symbol interp.Value) (text interp.Value, err error) {
	text = opening
	if inner := vm.SymbolDescription(symbol); inner.IsString() {
		if text, err = vm.Concat(text, inner); err != nil {
			return interp.Value{}, err
		}
	}
	return vm.Concat(text, interp.Char(')'))
}
