package clone

import (
	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/interp"
)

var keyCause = interp.Name("cause")

// errorPrototype returns the prototype of the copy of an error with this name.
func errorPrototype(vm *interp.VM, name interp.Value) interp.Intrinsic {
	const longest = len("ReferenceError")
	switch vm.Excerpt(name, longest) {
	case "EvalError":
		return interp.EvalErrorPrototype
	case "RangeError":
		return interp.RangeErrorPrototype
	case "ReferenceError":
		return interp.ReferenceErrorPrototype
	case "SyntaxError":
		return interp.SyntaxErrorPrototype
	case "TypeError":
		return interp.TypeErrorPrototype
	case "URIError":
		return interp.URIErrorPrototype
	}
	return interp.ErrorPrototype
}

// errorShell copies an error's type, message and stack.
func errorShell(vm *interp.VM, e interp.Value) (interp.Value, error) {
	name, err := vm.Get(e, interp.KeyName)
	if err == nil {
		name, err = vm.ToString(name)
	}
	if err != nil {
		return interp.Value{}, err
	}
	own, found, err := vm.GetOwn(e, interp.KeyMessage)
	message := interp.Undefined
	if err == nil && found && own.IsData() {
		message, err = vm.ToString(own.Value)
	}
	if err != nil {
		return interp.Value{}, err
	}
	stack, err := vm.Get(e, interp.KeyStack)
	if err != nil {
		return interp.Value{}, err
	}
	if !stack.IsString() {
		stack = interp.Undefined
	}
	var twin interp.Value
	if domerror.Is(vm, e) {
		twin, err = domerror.New(vm, message, name)
	} else {
		twin, err = vm.NewErrorWith(vm.Intrinsic(errorPrototype(vm, name)), message, interp.Undefined)
	}
	if err != nil {
		return interp.Value{}, err
	}
	return twin, vm.DefineOrThrow(twin, interp.KeyStack, interp.Data(stack, interp.Hidden))
}

func (c cloner) cause(twin, e interp.Value) error {
	own, found, err := c.vm.GetOwn(e, keyCause)
	if err != nil || !found || !own.IsData() {
		return err
	}
	cause, err := c.value(own.Value)
	if err != nil {
		return err
	}
	return c.vm.DefineOrThrow(twin, keyCause, interp.Data(cause, interp.Hidden))
}
