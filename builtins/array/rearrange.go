package array

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

func fill(vm *machine, c call) (value, error) {
	o, length, err := receiver(vm, c)
	if err != nil {
		return value{}, err
	}
	start, end, err := relativeRange(vm, c, 1, length)
	if err != nil {
		return value{}, err
	}
	// A long array of holes has no room yet, and is about to need all of it.
	if vm.Is(o, interp.ClassArray) && start == 0 && end == length {
		if err := vm.ReserveElements(o, end); err != nil {
			return value{}, err
		}
	}
	if isDense(vm, o, length) {
		elements, raw := vm.Elements(o)[start:end], vm.Raw(c.Arg(0))
		return o, vm.Bulk(len(elements), wordBytes, func(lo, hi int) { heap.Fill(elements[lo:hi], raw) })
	}
	for i, loop := start, vm.Loop(); i < end; i++ {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		if err := vm.SetIndex(o, i, c.Arg(0)); err != nil {
			return value{}, err
		}
	}
	return o, nil
}

func copyWithin(vm *machine, c call) (value, error) {
	o, length, err := receiver(vm, c)
	if err != nil {
		return value{}, err
	}
	to, err := vm.ToRelative(c.Arg(0), length, 0)
	if err != nil {
		return value{}, err
	}
	from, end, err := relativeRange(vm, c, 1, length)
	if err != nil {
		return value{}, err
	}
	count := min(end-from, length-to)
	switch {
	case isDense(vm, o, length):
		return o, moveElements(vm, vm.Elements(o), to, from, count)
	case from < to && to < from+count:
		return o, moveProperties(vm, o, to, from, count, backwards)
	}
	return o, moveProperties(vm, o, to, from, count, forwards)
}

func reverse(vm *machine, c call) (value, error) {
	o, length, err := receiver(vm, c)
	if err != nil {
		return value{}, err
	}
	if elements, ok := vm.Dense(o); ok {
		return o, reverseElements(vm, elements)
	}
	for low, loop := int64(0), vm.Loop(); low < length/2; low++ {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		if err := swapProperties(vm, o, low, length-1-low); err != nil {
			return value{}, err
		}
	}
	return o, nil
}

func reverseElements(vm *machine, elements []heap.Value) error {
	last := len(elements) - 1
	return vm.Bulk(len(elements)/2, visitBytes, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			elements[i], elements[last-i] = elements[last-i], elements[i]
		}
	})
}

func swapProperties(vm *machine, o value, low, high int64) error {
	lower, err := vm.GetIndexIfPresent(o, low)
	if err != nil {
		return err
	}
	upper, err := vm.GetIndexIfPresent(o, high)
	if err != nil || lower.IsEmpty() && upper.IsEmpty() {
		return err
	}
	if err := setOrDelete(vm, o, low, upper); err != nil {
		return err
	}
	return setOrDelete(vm, o, high, lower)
}
