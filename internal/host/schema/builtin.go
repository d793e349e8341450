package schema

import (
	"errors"

	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

// maxGuestBytes is the size of the largest schema that a script may give.
const maxGuestBytes = 16 << 10

var (
	// ValidateBuiltin is Schema.validate. Its slot has the limit on a copy.
	ValidateBuiltin = interp.Declare(interp.Builtin{
		Name: "validate", Length: 2, Fn: validate, Alloc: interp.AllocTree, Takes: interp.Takes(interp.TObject|interp.TBoolean, interp.TAny),
	})
	validRecord   = interp.DeclareRecord(interp.ClassObject, interp.ObjectPrototype, keyValid)
	invalidRecord = interp.DeclareRecord(interp.ClassObject, interp.ObjectPrototype, keyValid, interp.KeyError)
	keyValid      = interp.Name("valid")
)

func validate(vm *interp.VM, c interp.Call) (interp.Value, error) {
	source, err := transfer.Export(vm, c.Arg(0), maxGuestBytes)
	if refusal, ok := err.(*plain.Error); ok && refusal.OverLimit {
		return interp.Value{}, vm.RangeError("Schema.validate: the schema is larger than 16 KiB")
	} else if err != nil {
		return interp.Value{}, throw(vm, plain.Within(err, "schema"))
	}
	s, err := compileGuest(source.AppendJSON(nil), vm)
	if err != nil {
		return interp.Value{}, throw(vm, err)
	}
	data, err := transfer.Export(vm, c.Arg(1), c.Slot(0).Int64())
	if err == nil {
		err = s.Validate(vm, data)
	}
	if err = plain.Within(err, "value"); err == nil {
		return vm.NewRecord(validRecord, interp.True)
	} else if !errors.Is(err, ErrMismatch) {
		return interp.Value{}, throw(vm, err)
	}
	message, err := vm.NewString(err.Error())
	if err != nil {
		return interp.Value{}, err
	}
	return vm.NewRecord(invalidRecord, interp.False, message)
}

func throw(vm *interp.VM, err error) error {
	if err == interp.ErrThrown || err == interp.ErrEnded {
		return err
	}
	return vm.TypeError("Schema.validate: " + err.Error())
}
