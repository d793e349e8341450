// Package webidl has what the web's builtins share: how their classes are laid out, and
// how they read their arguments. Their property names are not in the image, so these
// functions take Go strings and intern them.
package webidl

import (
	"strings"

	"github.com/djs-go/djs/interp"
)

// A Fn is the code of a builtin.
type Fn = func(*interp.VM, interp.Call) (interp.Value, error)

// Interface installs a global class with its methods and its tag, and returns the constructor.
func Interface(in *interp.Installer, constructor *interp.Builtin, prototype interp.Intrinsic, methods []interp.Builtin) interp.Value {
	f := in.Class(constructor, prototype)
	Methods(in, in.Intrinsic(prototype), methods)
	in.Tag(in.Intrinsic(prototype), constructor.Name)
	return f
}

// Methods is the Installer's Methods, but makes them enumerable as the web has them.
func Methods(in *interp.Installer, o interp.Value, table []interp.Builtin) {
	in.Methods(o, table)
	for i := range table {
		name := table[i].Name
		key := in.Key(name[strings.IndexByte(name, ' ')+1:])
		in.Do(func(vm *interp.VM) error {
			return vm.DefineOrThrow(o, key, interp.Descriptor{Attrs: interp.Enumerable, Has: interp.HasEnumerable})
		})
	}
}

// NoConstructor is the Fn of a class whose objects only builtins make.
func NoConstructor(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return interp.Value{}, vm.TypeError("Illegal constructor: a script cannot make a " + c.Name())
}

// New makes the object of a constructor that must be called with new.
func New(vm *interp.VM, c interp.Call, class interp.Class, prototype interp.Intrinsic) (interp.Value, error) {
	if err := c.RequireNew(); err != nil {
		return interp.Value{}, err
	}
	return vm.NewFromConstructor(class, c.NewTarget(), prototype)
}

// Getter returns the Fn that reads a field of a class.
//
//go:noinline
func Getter(class interp.Class, field int) Fn {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		o, err := c.ThisOf(class)
		if err != nil {
			return interp.Value{}, err
		}
		return vm.Field(o, field), nil
	}
}

// Put gives an object an ordinary property.
func Put(vm *interp.VM, o interp.Value, name string, v interp.Value) error {
	key, err := vm.NewKey(name)
	if err != nil {
		return err
	}
	return vm.CreateData(o, key, v)
}

// PutString is Put for a Go string.
func PutString(vm *interp.VM, o interp.Value, name, text string) error {
	s, err := vm.NewString(text)
	if err != nil {
		return err
	}
	return Put(vm, o, name, s)
}

// Throw throws an error with one of node's codes, by which scripts tell errors apart.
func Throw(vm *interp.VM, prototype interp.Intrinsic, code, message string) error {
	const fuelPerCode = 60
	vm.Accrue(fuelPerCode)
	e, err := vm.NewError(prototype, message)
	if err == nil {
		err = PutString(vm, e, "code", code)
	}
	if err != nil {
		return err
	}
	return vm.Throw(e)
}

// Each visits the elements of a list in a Loop.
func Each(vm *interp.VM, list interp.Value, visit func(interp.Value) error) error {
	loop := vm.Loop()
	for i := int64(0); i < vm.ArrayLen(list); i++ {
		if err := loop.Next(); err != nil {
			return err
		}
		if err := visit(vm.Element(list, i)); err != nil {
			return err
		}
	}
	return nil
}

// Filter returns a new list of the elements that pass a test.
func Filter(vm *interp.VM, list interp.Value, keep func(interp.Value) (bool, error)) (interp.Value, error) {
	kept, err := vm.NewArray()
	if err != nil {
		return interp.Value{}, err
	}
	return kept, Each(vm, list, func(v interp.Value) error {
		if ok, err := keep(v); err != nil || !ok {
			return err
		}
		return vm.Append(kept, v)
	})
}
