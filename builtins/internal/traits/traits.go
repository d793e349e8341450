// Package traits is how a class of builtin objects tells console.log and structuredClone,
// which know only the language's own classes, what to do with it. No trait runs a script.
package traits

import "github.com/djs-go/djs/interp"

// Traits describes a class. Any field may be empty.
type Traits struct {
	// Getters are the entries of a table whose values console.log shows as properties.
	Getters []interp.Builtin
	// Pairs returns a list of keys and values in turn, which are shown as a Map's are.
	Pairs Func
	// Text returns a string to show after the class's name, in place of braces.
	Text Func

	// Clone makes the copy for structuredClone, which without it refuses the object.
	Clone Func
	// Heir makes the object that stands for one that is transferred. Move then gives it
	// the contents, and cannot fail.
	Heir Func
	Move func(vm *interp.VM, heir, o interp.Value)
}

// A Func makes a value from an object of the class.
type Func func(vm *interp.VM, o interp.Value) (interp.Value, error)

// AsObject is the Clone of a class whose copy has only the ordinary properties.
func AsObject(vm *interp.VM, _ interp.Value) (interp.Value, error) { return vm.NewObject() }

var ofClass [256]Traits

// Set describes a class, while packages initialise.
func Set(class interp.Class, t Traits) { ofClass[class] = t }

// Of returns the traits of an object's class.
func Of(vm *interp.VM, o interp.Value) Traits { return ofClass[vm.ClassOf(o)] }
