package array

import (
	"math"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

const (
	// wordBytes is what copying an element in bulk costs, and visitBytes what looking
	// at it does.
	wordBytes  = 8
	visitBytes = 16
)

// A direction is what a walk adds to its index.
type direction int64

const (
	forwards  direction = 1
	backwards direction = -1
)

// first returns where a walk over this many elements starts.
func (d direction) first(length int64) int64 {
	if d == backwards {
		return length - 1
	}
	return 0
}

// receiver returns a method's receiver as an object, and its length.
func receiver(vm *machine, c call) (o value, length int64, err error) {
	if o = c.This(); vm.Is(o, interp.ClassArray) {
		return o, vm.ArrayLen(o), nil
	}
	if o, err = receiverObject(vm, c); err == nil {
		length, err = vm.LengthOf(o)
	}
	return o, length, err
}

func receiverObject(vm *machine, c call) (value, error) {
	if c.This().IsNullish() {
		return value{}, c.WrongThis("Array")
	}
	return vm.ToObject(c.This())
}

// relativeRange converts argument i and the next to a start and an end no lower.
func relativeRange(vm *machine, c call, i int, length int64) (start, end int64, err error) {
	if start, err = vm.ToRelative(c.Arg(i), length, 0); err == nil {
		end, err = vm.ToRelative(c.Arg(i+1), length, length)
	}
	return start, max(start, end), err
}

// isDense reports whether o is dense, and still has the length that was read before
// the operands were converted.
func isDense(vm *machine, o value, length int64) bool {
	elements, ok := vm.Dense(o)
	return ok && int64(len(elements)) == length
}

// isReadable is isDense for a method that does not change o.
func isReadable(vm *machine, o value, length int64) bool {
	elements, ok := vm.DenseToRead(o)
	return ok && int64(len(elements)) == length
}

func setLength(vm *machine, o value, length int64) error {
	if isDense(vm, o, length) {
		return nil
	}
	return vm.Set(o, interp.KeyLength, interp.Int(length))
}

// checkLength refuses a result that no array-like object could hold.
func checkLength(vm *machine, c call, length int64) error {
	if length > interp.MaxSafeInteger {
		return vm.TypeError(c.Name() + " would make a length above 2^53-1")
	}
	return nil
}

// newFull makes an array with room for all its elements, which the caller will set.
func newFull(vm *machine, length int64) (value, error) {
	if length > math.MaxUint32 {
		return value{}, vm.RangeError("Invalid array length")
	}
	return vm.NewArrayOfLength(length)
}

func orUndefined(element heap.Value) heap.Value {
	if element == heap.Hole {
		return heap.Undefined
	}
	return element
}

// putArguments copies the arguments from the given one on.
func putArguments(vm *machine, to []heap.Value, c call, first int) error {
	return vm.Bulk(c.Len()-first, interp.BytesPerFuel, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			heap.Store(&to[i], vm.Raw(c.Arg(first+i)))
		}
	})
}

// setArguments assigns the arguments from the given one on, starting at an index.
func setArguments(vm *machine, o value, index int64, c call, first int) error {
	for i, loop := first, vm.Loop(); i < c.Len(); i++ {
		if err := loop.Next(); err != nil {
			return err
		}
		if err := vm.SetIndex(o, index+int64(i-first), c.Arg(i)); err != nil {
			return err
		}
	}
	return nil
}

// moveElements copies a range of raw elements onto another, which it may overlap.
func moveElements(vm *machine, elements []heap.Value, to, from, count int64) error {
	target, source := elements[to:to+count], elements[from:from+count]
	switch {
	case to == from:
		return nil
	case to < from:
		return interp.Copy(vm, target, source, wordBytes)
	}
	n := len(source)
	return vm.Bulk(n, wordBytes, func(lo, hi int) { copy(target[n-hi:n-lo], source[n-hi:n-lo]) })
}

// moveProperties is moveElements for any object, in the given order.
func moveProperties(vm *machine, o value, to, from, count int64, order direction) error {
	for i, loop := order.first(count), vm.Loop(); 0 <= i && i < count; i += int64(order) {
		if err := loop.Next(); err != nil {
			return err
		}
		element, err := vm.GetIndexIfPresent(o, from+i)
		if err != nil {
			return err
		}
		if err := setOrDelete(vm, o, to+i, element); err != nil {
			return err
		}
	}
	return nil
}

func setOrDelete(vm *machine, o value, index int64, element value) error {
	if element.IsEmpty() {
		return vm.DeleteIndex(o, index)
	}
	return vm.SetIndex(o, index, element)
}

// deleteRange deletes the indexes from start up to end, in the given order.
func deleteRange(vm *machine, o value, start, end int64, order direction) error {
	for i, loop := start+order.first(end-start), vm.Loop(); start <= i && i < end; i += int64(order) {
		if err := loop.Next(); err != nil {
			return err
		}
		if err := vm.DeleteIndex(o, i); err != nil {
			return err
		}
	}
	return nil
}

// copyPresent defines in target the elements that a range of source has.
func copyPresent(vm *machine, target value, to int64, source value, from, count int64) error {
	for i, loop := int64(0), vm.Loop(); i < count; i++ {
		if err := loop.Next(); err != nil {
			return err
		}
		element, err := vm.GetIndexIfPresent(source, from+i)
		if err == nil && !element.IsEmpty() {
			err = vm.CreateIndex(target, to+i, element)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readInto reads a range of any object into a list, with undefined for what is absent.
func readInto(vm *machine, list value, to int64, source value, from, count int64) error {
	if elements, ok := vm.DenseToRead(source); ok && from+count <= int64(len(elements)) {
		target, elements := vm.Elements(list)[to:], elements[from:]
		return vm.Bulk(int(count), visitBytes, func(lo, hi int) {
			for i := lo; i < hi; i++ {
				heap.Store(&target[i], orUndefined(elements[i]))
			}
		})
	}
	for i, loop := int64(0), vm.Loop(); i < count; i++ {
		if err := loop.Next(); err != nil {
			return err
		}
		element, err := vm.GetIndex(source, from+i)
		if err != nil {
			return err
		}
		vm.SetElement(list, to+i, element)
	}
	return nil
}
