package interp

import "github.com/djs-go/djs/heap"

// maxSpread is how many indexes there may be for each one in use, for a sparse array
// to become dense again.
const maxSpread = 8

// maxObjectSpread is that for any other object, to stay dense too. From about there on, its
// table takes less room.
const maxObjectSpread = 6

// moveToTable stores an indexed property in the table instead of the elements.
func (vm *VM) moveToTable(o Value, index uint32, value Value, attrs Attrs) error {
	vm.Accrue(fuelPerIteration)
	if err := vm.addSlot(o, Index(index), value, attrs); err != nil {
		return err
	}
	r := vm.Ref(o)
	vm.h.Words[r] = vm.h.Words[r]&^flagPlain | flagSparse
	if elements := vm.elements(r); int64(index) < int64(len(elements)) {
		elements[index] = heap.Hole
	}
	return nil
}

// isThinningOut reports whether an index past the elements leaves another gap in a
// large vector that ends mostly in holes, as ids that are hundreds apart do.
func (vm *VM) isThinningOut(o Value, index uint32) bool {
	const sample = 256
	elements, isArray := vm.elements(vm.Ref(o)), vm.ClassOf(o) == ClassArray
	large, fewest := sample, sample/maxObjectSpread
	if isArray {
		large, fewest = 2*maxGap, sample/(2*maxSpread)
	}
	if len(elements) < large || isArray && int64(index) <= vm.ArrayLen(o) {
		return false
	}
	if int64(index) == int64(len(elements)) && elements[index-1] != heap.Hole {
		return false
	}
	vm.Accrue(sample / 4)
	present := 0
	for _, element := range elements[len(elements)-sample:] {
		if element != heap.Hole {
			present++
		}
	}
	return present < fewest
}

// gatherIfFilled makes a sparse object dense again, if that is worth it before it gets an index.
func (vm *VM) gatherIfFilled(o Value, index uint32) error {
	if vm.ClassOf(o) == ClassArray {
		if vm.hasFilledUp(o, index) {
			return vm.gatherElements(o, vm.ArrayLen(o))
		}
		return nil
	}
	// A full table is about to be copied, which pays for a look at it.
	const fewest = 16
	table, count := vm.shapeTable(vm.shapeOf(vm.Ref(o)))
	if vm.ClassOf(o) != ClassObject || count < fewest || count < tableCapacity(vm.h.Words[table]) || int64(index) < int64(len(vm.elements(vm.Ref(o)))) {
		return nil
	}
	var indexes, length int64
	err := vm.Bulk(int(count), 2*wordBytes, func(from, to int) {
		for i := from; i < to; i++ {
			if key := vm.h.Words[tableEntry(table, uint32(i))]; key.IsInt() {
				indexes, length = indexes+1, max(length, int64(key)+1)
			}
		}
	})
	if err != nil || indexes < int64(count/2) || length > maxObjectSpread*indexes {
		return err
	}
	return vm.gatherElements(o, length)
}

// hasFilledUp reports whether a sparse array that is about to get this index is
// worth making dense, such as one that is filled from its end. It says so only
// when the table or the elements have grown by a factor, which pays for the move.
func (vm *VM) hasFilledUp(o Value, index uint32) bool {
	_, count := vm.shapeTable(vm.shapeOf(vm.Ref(o)))
	length, room := vm.ArrayLen(o), int64(len(vm.elements(vm.Ref(o))))
	switch {
	case room >= length:
		return false
	case int64(index) == room:
		return length <= 2*room
	}
	return int64(index) >= room+maxGap && count&(count-1) == 0 && length <= maxSpread*int64(count)
}

// gatherElements moves an object's indexes, which are below length, from its table to its
// elements, if they have the default attributes.
func (vm *VM) gatherElements(o Value, length int64) error {
	if err := vm.growElements(o, length); err != nil {
		return err
	}
	if err := vm.ownDictionary(o, false); err != nil {
		return err
	}
	words, r := vm.h.Words, vm.Ref(o)
	table, count := vm.shapeTable(vm.shapeOf(r))
	sparse := false
	for i := range count {
		if err := vm.Charge(4); err != nil {
			return err
		}
		switch entry := tableEntry(table, i); {
		case !words[entry].IsInt():
		case Attrs(words[entry+1]) != Default:
			sparse = true
		default:
			heap.Store(&vm.elements(r)[uint32(words[entry])], words[vm.slotAt(r, i)])
			vm.removeEntry(r, i)
		}
	}
	if sparse {
		return nil
	}
	words[r] &^= flagSparse
	proto, locked := vm.protoOf(r), vm.ClassOf(o) == ClassArray && !words[r+arrayLength].IsInt()
	if words[r]&(flagSealed|flagAncestor) == 0 && !locked && proto.IsObject() && words[proto.Ref()]&flagAncestor != 0 {
		words[r] |= flagPlain
	}
	return nil
}

// deleteSparseFrom deletes the indexes from length on that are in the table, as far
// down as they are configurable, and returns the length that this leaves.
func (vm *VM) deleteSparseFrom(array Value, length uint32) (uint32, error) {
	if vm.h.Words[vm.Ref(array)]&flagSparse == 0 || int64(length) >= vm.ArrayLen(array) {
		return length, nil
	}
	if err := vm.ownDictionary(array, false); err != nil {
		return 0, err
	}
	words, r := vm.h.Words, vm.Ref(array)
	table, count := vm.shapeTable(vm.shapeOf(r))
	for _, deleting := range []bool{false, true} {
		for i := range count {
			if err := vm.Charge(2); err != nil {
				return 0, err
			}
			switch entry := tableEntry(table, i); {
			case !words[entry].IsInt() || uint32(words[entry]) < length:
			case Attrs(words[entry+1])&Configurable == 0:
				length = uint32(words[entry]) + 1
			case deleting:
				vm.removeEntry(r, i)
			}
		}
	}
	return length, nil
}
