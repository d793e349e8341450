package interp

// An import binding is a cell that names a slot of another module's scope. These are
// offsets in it.
const (
	bindingScope = 1
	bindingSlot  = 2
)

func (vm *VM) importMeta(Value) (Value, error) {
	return Value{}, vm.SyntaxError("modules are not supported yet")
}

func (vm *VM) importCall(_, _, _ Value) (Value, error) {
	return Value{}, vm.SyntaxError("modules are not supported yet")
}
