// Package domerror throws what the web's functions throw as a DOMException: an
// Error with that exception's name and code.
package domerror

import "github.com/djs-go/djs/interp"

// A Kind is the name and the code of an exception.
type Kind struct {
	name interp.Value
	code int
}

// The kinds.
var (
	InvalidCharacter = Kind{interp.Literal("InvalidCharacterError"), 5}
	DataClone        = Kind{interp.Literal("DataCloneError"), 25}
)

var keyCode = interp.Name("code")

// Throw throws an error of this kind.
func (k Kind) Throw(vm *interp.VM, message string) error {
	// The name is on a prototype, where the error's stack trace looks for it.
	prototype, err := vm.NewWithProto(interp.ClassObject, vm.Intrinsic(interp.ErrorPrototype))
	if err != nil {
		return err
	}
	if err := vm.DefineOrThrow(prototype, interp.KeyName, interp.Data(k.name, interp.Hidden)); err != nil {
		return err
	}
	if err := vm.DefineOrThrow(prototype, keyCode, interp.Data(interp.Int(k.code), interp.Hidden)); err != nil {
		return err
	}
	text, err := vm.NewString(message)
	if err != nil {
		return err
	}
	e, err := vm.NewErrorWith(prototype, text, interp.Undefined)
	if err != nil {
		return err
	}
	return vm.Throw(e)
}
