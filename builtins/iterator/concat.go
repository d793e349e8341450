package iterator

import "github.com/djs-go/djs/interp"

func concat(vm *machine, c call) (value, error) {
	// Each iterable is followed by the method that opens it.
	parts, err := vm.NewArrayOfLength(2 * int64(c.Len()))
	if err != nil {
		return value{}, err
	}
	for i, loop := 0, vm.Loop(); i < c.Len(); i++ {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		iterable, method := c.Arg(i), interp.Undefined
		if iterable.IsObject() {
			if method, err = vm.GetMethod(iterable, interp.SymbolIterator); err != nil {
				return value{}, err
			}
		}
		if method.IsUndefined() {
			return value{}, vm.TypeError("Iterator.concat needs iterable objects, not " + vm.Describe(iterable))
		}
		vm.SetElement(parts, 2*int64(i), iterable)
		vm.SetElement(parts, 2*int64(i)+1, method)
	}
	h, err := newHelper(vm, concatenating, parts)
	return h.o, err
}

func (h helper) nextConcatenated() (value, error) {
	vm, parts := h.vm, h.get(helperOperand)
	for loop := vm.Loop(); ; {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		if v, err := h.pull(helperSource); err != nil || !v.IsEmpty() {
			return v, err
		}
		at := 2 * h.count()
		if at >= vm.ArrayLen(parts) {
			return interp.Empty, nil
		}
		it, err := vm.IterateWith(vm.Element(parts, at), vm.Element(parts, at+1))
		if err != nil {
			return value{}, err
		}
		h.keep(helperSource, it)
	}
}
