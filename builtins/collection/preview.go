package collection

import "github.com/djs-go/djs/interp"

// IsIterator reports whether v is an iterator of a Map or a Set.
func IsIterator(vm *interp.VM, v interp.Value) bool {
	return vm.Is(v, mapIterator.class) || vm.Is(v, setIterator.class)
}

// YieldsEntries reports whether such an iterator gives pairs.
func YieldsEntries(vm *interp.VM, iterator interp.Value) bool {
	return yields(fieldsOf(vm, iterator)[iteratorYields].Int()) == entries
}

// EachRemaining visits what such an iterator has yet to give, in a Loop, without moving it.
func EachRemaining(vm *interp.VM, iterator interp.Value, visit func(interp.Value) error) error {
	kind := setIterator
	if vm.Is(iterator, mapIterator.class) {
		kind = mapIterator
	}
	twin, err := vm.NewRecord(kind.record)
	if err != nil {
		return err
	}
	*fieldsOf(vm, twin) = *fieldsOf(vm, iterator)
	for loop := vm.Loop(); ; {
		if err := loop.Next(); err != nil {
			return err
		}
		v, err := kind.step(vm, twin)
		if err != nil || v.IsEmpty() {
			return err
		}
		if err := visit(v); err != nil {
			return err
		}
	}
}
