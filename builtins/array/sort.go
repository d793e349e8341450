package array

import (
	"slices"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// openSort checks the operands of sort and toSorted.
func openSort(vm *machine, c call) (o value, length int64, err error) {
	if !c.Arg(0).IsUndefined() {
		if _, err := c.Function(0); err != nil {
			return value{}, 0, err
		}
	}
	return receiver(vm, c)
}

func sort(vm *machine, c call) (value, error) {
	o, length, err := openSort(vm, c)
	if err != nil {
		return value{}, err
	}
	list, err := listPresent(vm, o, length)
	if err == nil {
		err = sortElements(vm, list, c.Arg(0))
	}
	if err != nil {
		return value{}, err
	}
	count := vm.ArrayLen(list)
	if isDense(vm, o, length) && count == length {
		return o, interp.Copy(vm, vm.Elements(o), vm.Elements(list), wordBytes)
	}
	for i, loop := int64(0), vm.Loop(); i < count; i++ {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		if err := vm.SetIndex(o, i, vm.Element(list, i)); err != nil {
			return value{}, err
		}
	}
	return o, deleteRange(vm, o, count, length, forwards)
}

func toSorted(vm *machine, c call) (value, error) {
	o, length, err := openSort(vm, c)
	if err != nil {
		return value{}, err
	}
	result, err := edit{length: length}.copyAround(vm, o)
	if err != nil {
		return value{}, err
	}
	return result, sortElements(vm, result, c.Arg(0))
}

// listPresent returns a new list of the elements that o has.
func listPresent(vm *machine, o value, length int64) (value, error) {
	if isDense(vm, o, length) {
		list, err := vm.SubArray(o, 0, length)
		if err != nil {
			return value{}, err
		}
		return list, dropAll(vm, list, heap.Hole)
	}
	list, err := vm.NewArray()
	if err != nil {
		return value{}, err
	}
	w := walk{vm: vm, o: o, length: length, index: -1, order: forwards}
	for w.keepHandles(); w.advance(); {
		if err := vm.Append(list, w.element); err != nil {
			return value{}, err
		}
	}
	return list, w.err
}

// dropAll removes every occurrence of a primitive from a list.
func dropAll(vm *machine, list value, unwanted heap.Value) error {
	elements, kept := vm.Elements(list), 0
	if len(elements) < insertionLimit && !slices.Contains(elements, unwanted) {
		return vm.Charge(1 + int64(len(elements))/4)
	}
	err := vm.Bulk(len(elements), visitBytes, func(lo, hi int) {
		for _, element := range elements[lo:hi] {
			if element != unwanted {
				elements[kept] = element
				kept++
			}
		}
	})
	if err != nil {
		return err
	}
	return vm.ResizeArray(list, int64(kept))
}

// sortElements sorts a list by a script's function, or by text if that is undefined.
// Elements that are undefined go last, and are never compared.
func sortElements(vm *machine, list, comparator value) error {
	length := vm.ArrayLen(list)
	err := dropAll(vm, list, heap.Undefined)
	defined := vm.ArrayLen(list)
	switch {
	case err != nil || defined < 2:
	case comparator.IsUndefined():
		err = sortByText(vm, list)
	default:
		err = (&sorter{vm: vm, list: list, comparator: comparator}).sort()
	}
	if err != nil || defined == length {
		return err
	}
	if err := vm.ResizeArray(list, length); err != nil {
		return err
	}
	rest := vm.Elements(list)[defined:]
	return vm.Bulk(len(rest), wordBytes, func(lo, hi int) { heap.Fill(rest[lo:hi], heap.Undefined) })
}

// CompareBy calls a script's comparison function, and returns the sign of its answer.
func CompareBy(vm *interp.VM, comparator, a, b interp.Value) (int, error) {
	answer, err := vm.Call(comparator, interp.Undefined, a, b)
	if err != nil || answer.IsInt() {
		return answer.Int(), err
	}
	switch order, err := vm.ToNumber(answer); {
	case order < 0:
		return -1, err
	case order > 0:
		return 1, err
	default:
		return 0, err
	}
}

// sortByText converts each element once, and sorts the positions of the texts.
func sortByText(vm *machine, list value) error {
	elements, allStrings := vm.Elements(list), true
	err := vm.Bulk(len(elements), visitBytes, func(lo, hi int) {
		for _, element := range elements[lo:hi] {
			allStrings = allStrings && element.IsString()
		}
	})
	if err != nil {
		return err
	}
	if allStrings {
		return (&sorter{vm: vm, list: list, compare: vm.CompareStrings, byUnits: true}).sort()
	}
	length := vm.ArrayLen(list)
	originals, err := vm.SubArray(list, 0, length)
	if err != nil {
		return err
	}
	texts, err := vm.NewArrayOfLength(length)
	if err != nil {
		return err
	}
	for i, loop := int64(0), vm.Loop(); i < length; i++ {
		if err := loop.Next(); err != nil {
			return err
		}
		text, err := vm.ToString(vm.Element(list, i))
		if err != nil {
			return err
		}
		vm.SetElement(texts, i, text)
		vm.SetElement(list, i, interp.Int(i))
	}
	err = SortList(vm, list, func(a, b value) (int, error) {
		return vm.CompareStrings(vm.Element(texts, a.Int64()), vm.Element(texts, b.Int64()))
	})
	if err != nil {
		return err
	}
	positions, elements := vm.Elements(list), vm.Elements(originals)
	return vm.Bulk(len(positions), interp.BytesPerFuel, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			heap.Store(&positions[i], elements[positions[i].Int()])
		}
	})
}
