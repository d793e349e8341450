package array

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

func slice(vm *machine, c call) (value, error) {
	o, length, err := receiver(vm, c)
	if err != nil {
		return value{}, err
	}
	start, end, err := relativeRange(vm, c, 0, length)
	if err != nil {
		return value{}, err
	}
	return derive(vm, o, length, start, end)
}

// derive copies a range of o to a new object of its species.
func derive(vm *machine, o value, length, start, end int64) (value, error) {
	if isReadable(vm, o, length) && hasPlainSpecies(vm, o) {
		return vm.SubArray(o, start, end)
	}
	result, err := speciesCreate(vm, o, end-start)
	if err == nil {
		err = copyPresent(vm, result, 0, o, start, end-start)
	}
	if err != nil {
		return value{}, err
	}
	return result, setLength(vm, result, end-start)
}

// operand returns the receiver for -1, and else an argument.
func operand(c call, receiver value, i int) value {
	if i < 0 {
		return receiver
	}
	return c.Arg(i)
}

func concat(vm *machine, c call) (value, error) {
	o, err := receiverObject(vm, c)
	if err != nil {
		return value{}, err
	}
	if total, plain, err := measurePlain(vm, c, o); err != nil {
		return value{}, err
	} else if plain {
		return concatPlain(vm, c, o, total)
	}
	result, err := speciesCreate(vm, o, 0)
	if err != nil {
		return value{}, err
	}
	var length int64
	for i, loop := -1, vm.Loop(); i < c.Len(); i++ {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		if length, err = concatOne(vm, c, result, length, operand(c, o, i)); err != nil {
			return value{}, err
		}
	}
	return result, setLength(vm, result, length)
}

// concatOne adds an operand to a result of this length, and returns the new length.
func concatOne(vm *machine, c call, result value, length int64, part value) (int64, error) {
	spread, err := isSpreadable(vm, part)
	count := int64(1)
	if err == nil && spread {
		count, err = vm.LengthOf(part)
	}
	if err == nil {
		err = checkLength(vm, c, length+count)
	}
	switch {
	case err != nil:
		return 0, err
	case spread:
		return length + count, copyPresent(vm, result, length, part, 0, count)
	}
	return length + 1, vm.CreateIndex(result, length, part)
}

func isSpreadable(vm *machine, v value) (bool, error) {
	if !v.IsObject() {
		return false, nil
	}
	flag, err := vm.Get(v, interp.SymbolIsConcatSpreadable)
	if err != nil {
		return false, err
	}
	if flag.IsUndefined() {
		return vm.IsArray(v)
	}
	return vm.Truthy(flag), nil
}

// measurePlain returns the length of concat's result, if that is an ordinary array
// and each operand is plainly a dense array or plainly a single element.
func measurePlain(vm *machine, c call, o value) (total int64, plain bool, err error) {
	if !hasPlainSpecies(vm, o) {
		return 0, false, nil
	}
	for i, loop := -1, vm.Loop(); i < c.Len(); i++ {
		if err := loop.Next(); err != nil {
			return 0, false, err
		}
		part := operand(c, o, i)
		if part.IsObject() {
			if flag, ok := vm.Peek(part, interp.SymbolIsConcatSpreadable); !ok || !flag.IsUndefined() {
				return 0, false, nil
			}
		}
		if elements, dense := vm.DenseToRead(part); dense {
			total += int64(len(elements))
		} else if vm.Is(part, interp.ClassArray) {
			return 0, false, nil
		} else {
			total++
		}
	}
	return total, true, nil
}

func concatPlain(vm *machine, c call, o value, total int64) (value, error) {
	result, err := newFull(vm, total)
	if err != nil {
		return value{}, err
	}
	rest := vm.Elements(result)
	for i := -1; i < c.Len(); i++ {
		if err := vm.Charge(2); err != nil {
			return value{}, err
		}
		part := operand(c, o, i)
		elements, dense := vm.DenseToRead(part)
		if !dense {
			heap.Store(&rest[0], vm.Raw(part))
			rest = rest[1:]
			continue
		}
		if err := interp.Copy(vm, rest, elements, wordBytes); err != nil {
			return value{}, err
		}
		rest = rest[len(elements):]
	}
	return result, nil
}

func toReversed(vm *machine, c call) (value, error) {
	o, length, err := receiver(vm, c)
	if err != nil {
		return value{}, err
	}
	result, err := newFull(vm, length)
	if err != nil {
		return value{}, err
	}
	if isReadable(vm, o, length) {
		if err := readInto(vm, result, 0, o, 0, length); err != nil {
			return value{}, err
		}
		return result, reverseElements(vm, vm.Elements(result))
	}
	w := walk{vm: vm, o: o, length: length, index: length, order: backwards, readsHoles: true}
	for w.keepHandles(); w.advance(); {
		vm.SetElement(result, length-1-w.index, w.element)
	}
	return result, w.err
}

func toSpliced(vm *machine, c call) (value, error) {
	o, e, err := readEdit(vm, c)
	if err != nil {
		return value{}, err
	}
	result, err := e.copyAround(vm, o)
	if err != nil {
		return value{}, err
	}
	return result, putArguments(vm, vm.Elements(result)[e.start:], c, e.firstArgument(c))
}

func with(vm *machine, c call) (value, error) {
	o, length, err := receiver(vm, c)
	if err != nil {
		return value{}, err
	}
	i, err := toPosition(vm, c.Arg(0), length)
	if err != nil {
		return value{}, err
	}
	if i < 0 || i >= length {
		return value{}, vm.RangeError("with: the index " + vm.Describe(c.Arg(0)) + " is outside an array of length " + vm.Describe(interp.Int(length)))
	}
	result, err := edit{length: length, start: i, removed: 1, added: 1}.copyAround(vm, o)
	if err != nil {
		return value{}, err
	}
	vm.SetElement(result, i, c.Arg(1))
	return result, nil
}

// copyAround returns a new array of what the edit keeps, with holes for what it adds.
func (e edit) copyAround(vm *machine, o value) (value, error) {
	result, err := newFull(vm, e.newLength())
	if err == nil {
		err = readInto(vm, result, 0, o, 0, e.start)
	}
	if err != nil {
		return value{}, err
	}
	return result, readInto(vm, result, e.start+e.added, o, e.start+e.removed, e.tail())
}
