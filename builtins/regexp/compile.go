package regexp

import (
	"errors"

	"github.com/djs-go/djs/interp"
	"github.com/djs-go/djs/regex"
)

// excerptUnits is how much of a pattern or its flags a message shows.
const excerptUnits = 80

// compile converts a source and flags, and compiles them or throws a SyntaxError.
func compile(vm *interp.VM, source, letters value) (compiled, error) {
	source, err := textOrEmpty(vm, source)
	if err == nil {
		letters, err = textOrEmpty(vm, letters)
	}
	if err != nil {
		return compiled{}, err
	}
	var flags regex.Flags
	if vm.StringLen(letters) > 0 {
		if flags, err = regex.ParseFlags(vm.Excerpt(letters, excerptUnits)); err != nil {
			return compiled{}, throwSyntax(vm, err, source, vm.Excerpt(letters, excerptUnits))
		}
	}
	if vm.Config().NoFastPaths {
		return compileAfresh(vm, source, flags)
	}
	return compileCached(vm, source, flags)
}

func textOrEmpty(vm *interp.VM, v value) (value, error) {
	if v.IsUndefined() {
		return interp.EmptyString, nil
	}
	return vm.ToFlatString(v)
}

func compileAfresh(vm *interp.VM, source value, flags regex.Flags) (compiled, error) {
	length := vm.StringLen(source)
	if err := vm.Lease(2 * int64(length)); err != nil {
		return compiled{}, err
	}
	defer vm.Release(2 * int64(length))
	pattern := make([]uint16, length)
	if err := vm.CopyText(interp.UTF16Text(pattern), vm.View(source)); err != nil {
		return compiled{}, err
	}
	program, err := regex.Compile(pattern, flags, regex.Options{Linear: vm.Config().LinearRegex}, vm)
	if err != nil {
		return compiled{}, throwSyntax(vm, err, source, flags.String())
	}
	cell, err := vm.NewExternal(program)
	return compiled{cell, source}, err
}

// throwSyntax throws a *regex.SyntaxError, and returns any other error as it is.
func throwSyntax(vm *interp.VM, err error, source value, letters string) error {
	if fault, ok := errors.AsType[*regex.SyntaxError](err); ok {
		return vm.SyntaxError("Invalid regular expression: /" + vm.Excerpt(source, excerptUnits) + "/" + letters + ": " + fault.Reason)
	}
	return err
}
