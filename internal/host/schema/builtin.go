package schema

import (
	"errors"

	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

// minGuestBytes is the size of schema that a script may give however small copies must be.
const minGuestBytes = 16 << 10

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
	maxCopy := c.Slot(0).Int64()
	source, err := export(vm, c.Arg(0), max(maxCopy, minGuestBytes))
	if err != nil {
		return interp.Value{}, throw(vm, plain.Within(err, "schema"))
	}
	compiler := newCompiler(vm, int(source.Size()))
	compiler.regexOptions.Linear = vm.Config().LinearRegex
	s := compiler.document(compiler.tree(source))
	// The graph's memory stays leased until the builtin returns.
	if compiler.settle(); compiler.err != nil {
		return interp.Value{}, throw(vm, compiler.finish())
	}
	data, err := export(vm, c.Arg(1), maxCopy)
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

// export leases the copy until the builtin returns.
func export(vm *interp.VM, v interp.Value, limit int64) (plain.Value, error) {
	data, err := transfer.Export(vm, v, limit)
	if err == nil {
		err = vm.Lease(data.Size())
	}
	return data, err
}

func throw(vm *interp.VM, err error) error {
	if err == interp.ErrThrown || err == interp.ErrEnded {
		return err
	}
	if refusal, ok := err.(*plain.Error); ok && refusal.OverLimit {
		return vm.RangeError("Schema.validate: " + err.Error())
	}
	return vm.TypeError("Schema.validate: " + err.Error())
}
