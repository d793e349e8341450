package regexp

import (
	"slices"

	"github.com/djs-go/djs/builtins/str"
	"github.com/djs-go/djs/interp"
)

// A fast path needs a RegExp with its first shape, and a prototype whose first slots
// still hold what they were given. Each range ends with an accessor, whose cell no
// script can copy, so no other properties can have come to fill those slots.
const (
	// execSlots covers constructor, exec and flags.
	execSlots = 3
	// allSlots covers the getter of each flag too.
	allSlots = execSlots + uint32(len(flagProperties))
)

// originalSlots is a cell of the first values in RegExp.prototype.
var originalSlots = interp.NewIntrinsic()

func rememberPrototype(vm *interp.VM) error {
	var slots [allSlots]value
	for i := range allSlots {
		slots[i] = vm.Handle(vm.PrototypeSlots(interp.RegExpPrototype)[i])
	}
	cell, err := vm.NewCell(slots[:]...)
	if err == nil {
		vm.SetIntrinsic(originalSlots, cell)
	}
	return err
}

// isIntact reports whether v is a plain RegExp that inherits the builtins in so many slots.
func isIntact(vm *interp.VM, v value, slots uint32) bool {
	if !vm.HasShapeOf(v, interp.RegExpRecord) {
		return false
	}
	vm.Accrue(2)
	return slices.Equal(vm.PrototypeSlots(interp.RegExpPrototype)[:slots], vm.Heap().Vector(vm.RawIntrinsic(originalSlots).Ref())[:slots])
}

// copiesUnseen reports whether no script could tell that a constructor was not
// called to copy v.
func copiesUnseen(vm *interp.VM, constructor, v value) bool {
	if !vm.IsIntrinsic(constructor, str.RegExpConstructor) || !isIntact(vm, v, allSlots) {
		return false
	}
	_, isData := vm.Peek(v, interp.SymbolMatch)
	return isData
}
