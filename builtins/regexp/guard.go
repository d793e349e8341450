package regexp

import (
	"github.com/djs-go/djs/builtins/str"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// A fast path needs a RegExp with its first shape, and a prototype whose first slots
// still hold what they were given. Each range ends with an accessor, whose cell no
// script can copy, so no other properties can have come to fill those slots.
const (
	// execSlots covers constructor, exec and flags.
	execSlots = 3
	// flagSlots covers the getter of each flag too.
	flagSlots = execSlots + len(flagProperties)
	// methodSlots covers the five methods that strings call, and source.
	methodSlots = flagSlots + 6
)

// originalSlots is a cell of the first values in RegExp.prototype.
var originalSlots = interp.NewIntrinsic()

func rememberPrototype(vm *interp.VM) error {
	var slots [methodSlots]value
	for i := range slots {
		slots[i] = vm.Handle(vm.PrototypeSlots(interp.RegExpPrototype)[i])
	}
	cell, err := vm.NewCell(slots[:]...)
	if err == nil {
		vm.SetIntrinsic(originalSlots, cell)
	}
	return err
}

// isIntact reports whether v is a plain RegExp that inherits the builtins in so many slots.
func isIntact(vm *interp.VM, v value, slots int) bool { return isRawIntact(vm, vm.Raw(v), slots) }

func isRawIntact(vm *interp.VM, v heap.Value, slots int) bool {
	words, realm := vm.Heap().Words, vm.RawRealm()
	if !v.IsObject() || heap.Box(heap.TagCell, words[v.Ref()].Ref()) != realm[interp.RegExpRecord.Shape()] || vm.Config().NoFastPaths {
		return false
	}
	vm.Accrue(2)
	now, first := uint(words[realm[interp.RegExpPrototype].Ref()+1].Ref())+1, uint(realm[originalSlots].Ref())+1
	a := (*[methodSlots]heap.Value)(words[now : now+uint(methodSlots) : now+uint(methodSlots)])
	b := (*[methodSlots]heap.Value)(words[first : first+uint(methodSlots) : first+uint(methodSlots)])
	switch slots {
	case execSlots:
		return a[0] == b[0] && a[1] == b[1] && a[2] == b[2]
	case flagSlots:
		return *(*[flagSlots]heap.Value)(a[:]) == *(*[flagSlots]heap.Value)(b[:])
	}
	return *a == *b
}

// copiesUnseen reports whether no script could tell that a constructor was not
// called to copy v.
func copiesUnseen(vm *interp.VM, constructor, v value) bool {
	if !vm.IsIntrinsic(constructor, str.RegExpConstructor) || !isIntact(vm, v, flagSlots) {
		return false
	}
	_, isData := vm.Peek(v, interp.SymbolMatch)
	return isData
}

func init() {
	str.RegExpMethods = str.PatternMethods{
		AreIntact: func(vm *interp.VM, rx heap.Value) bool { return isRawIntact(vm, rx, methodSlots) },
		Match:     matchIntact,
		Replace:   replaceIntact,
	}
}
