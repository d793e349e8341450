package interp

import (
	"math"

	"github.com/djs-go/djs/heap"
)

// Any object keeps its indexed properties in a vector of elements, with holes, as
// long as they are close together and have the default attributes. The others go in
// its table. Past an array's length, the vector has only holes.

// flagFrozen, in the header of that vector, makes its elements enumerable and no more.
const flagFrozen = heap.FlagUser

// arrayLength is the offset of an array's length: an unsigned number under the int
// tag, or under the cursor tag if it is read-only.
const arrayLength = heap.ObjectFields

const arrayWords = arrayLength + 1

// arrayHeader is the header of an array literal, less its shape.
const arrayHeader = heap.Value(heap.KindObject)<<32 | flagPlain | arrayWords<<48 | heap.Value(ClassArray)<<56

// maxGap is how far past its elements an index may be and still extend them.
const maxGap = 1024

// firstGap is that for an object that is not an array and has few elements. It is enough for
// a table by ASCII code, and too little for a few ids.
const firstGap = 128

// firstElements is the room that an array gets with its first element.
const firstElements = 4

var arrayRecord = DeclareRecord(ClassArray, ArrayPrototype)

func (vm *VM) elements(o heap.Ref) []heap.Value { return vm.h.Vector(vm.h.Words[o+1].High()) }

func (vm *VM) hasFrozenElements(o heap.Ref) bool {
	return vm.h.Words[vm.h.Words[o+1].High()]&flagFrozen != 0
}

// freezeElements freezes the vector of an object that is not extensible, and an array's length.
func (vm *VM) freezeElements(o heap.Ref) {
	words := vm.h.Words
	if vector := words[o+1].High(); vector != 0 {
		words[vector] |= flagFrozen
	}
	if Class(words[o].Class()) == ClassArray {
		vm.lockLength(o)
	}
}

func (vm *VM) lockLength(array heap.Ref) {
	vm.h.Words[array+arrayLength] = heap.Box(heap.TagCursor, vm.h.Words[array+arrayLength].Ref())
	vm.h.Words[array] &^= flagPlain
}

func (vm *VM) setElements(o, elements heap.Ref) {
	heap.Store(&vm.h.Words[o+1], heap.Pair(vm.h.Words[o+1].Ref(), elements))
}

// NewArray makes an array of these elements. It also serves as a list that
// scripts never see.
func (vm *VM) NewArray(elements ...Value) (Value, error) {
	array, raw, ok := vm.RawArray(int64(len(elements)))
	if !ok {
		made, err := vm.NewArrayOfLength(int64(len(elements)))
		if err != nil {
			return Value{}, err
		}
		array, raw = vm.Raw(made), vm.Elements(made)
	}
	for i, v := range elements {
		raw[i] = vm.Raw(v)
	}
	return vm.root(array), nil
}

// NewArrayOfLength makes an array of n holes, with room for all of them.
func (vm *VM) NewArrayOfLength(n int64) (Value, error) {
	if array, elements, ok := vm.RawArray(n); ok {
		heap.Fill(elements, heap.Hole)
		return vm.root(array), nil
	}
	array, err := vm.NewRecord(arrayRecord)
	if err != nil {
		return Value{}, err
	}
	return array, vm.ResizeArray(array, n)
}

// SubArray returns a new array of a range of a list or a DenseToRead array, holes and all.
func (vm *VM) SubArray(list Value, start, end int64) (Value, error) {
	if array, elements, ok := vm.RawArray(end - start); ok {
		copy(elements, vm.elements(vm.Ref(list))[start:end])
		return vm.root(array), nil
	}
	array, err := vm.NewArrayOfLength(end - start)
	if err != nil {
		return Value{}, err
	}
	return array, Copy(vm, vm.Elements(array), vm.Elements(list)[start:end], wordBytes)
}

// ArrayCreate makes an array of holes whose length a script chose. If that is
// large, the holes take no room.
func (vm *VM) ArrayCreate(length int64, proto Value) (Value, error) {
	if length > math.MaxUint32 {
		return Value{}, vm.RangeError("Invalid array length")
	}
	array, err := vm.NewRecordWithProto(arrayRecord, proto)
	if err != nil {
		return Value{}, err
	}
	if length*wordBytes <= vm.h.Cap()/4 {
		err = vm.ReserveElements(array, length)
	}
	vm.h.Words[vm.Ref(array)+arrayLength] = heap.Value(length)
	return array, err
}

// ArrayLen returns the length of an object of ClassArray.
func (vm *VM) ArrayLen(array Value) int64 { return vm.RawLength(vm.Raw(array)) }

// ReserveElements makes room for at least n elements in an object.
func (vm *VM) ReserveElements(o Value, n int64) error {
	h, object := vm.h, uint(vm.Ref(o))
	old := h.Vector(h.Words[object+1].High())
	if n <= int64(len(old)) {
		return nil
	}
	if at := uint(h.Top); n < smallCell && at+1+uint(n) <= uint(h.Limit) {
		h.Top, vm.fuel = heap.Ref(at+1+uint(n)), vm.fuel-1-n/2
		vector := h.Words[at : at+1+uint(n)]
		vector[0], vector = heap.Value(n), vector[1:]
		heap.Store(&h.Words[object+1], heap.Pair(h.Words[object+1].Ref(), heap.Ref(at)))
		if heap.Fill(vector[len(old):], heap.Hole); len(old) > 0 {
			copy(vector, old)
		}
		return nil
	}
	if n >= math.MaxInt32 {
		return vm.memoryError(heap.ErrFull)
	}
	r, err := vm.alloc(1 + n)
	if err != nil {
		return err
	}
	h.Words[r] = heap.Header(heap.KindVector, uint32(n))
	old, grown := vm.elements(vm.Ref(o)), h.Vector(r)
	if err := Copy(vm, grown, old, wordBytes); err != nil {
		return err
	} else if err := vm.fillHoles(grown[len(old):]); err != nil {
		return err
	}
	vm.setElements(vm.Ref(o), r)
	return nil
}

func (vm *VM) fillHoles(elements []heap.Value) error {
	if len(elements) < smallCell/4 {
		vm.fuel -= int64(len(elements)) * wordBytes / BytesPerFuel
		heap.Fill(elements, heap.Hole)
		return nil
	}
	return vm.Bulk(len(elements), wordBytes, func(from, to int) { fillByCopying(elements[from:to], heap.Hole) })
}

// fillByCopying is heap.Fill for many words, which it writes several at a time.
func fillByCopying(words []heap.Value, v heap.Value) {
	const seed = 32
	heap.Fill(words[:min(seed, len(words))], v)
	for done := seed; done < len(words); done *= 2 {
		copy(words[done:], words[:done])
	}
}

// growElements makes room for n elements, and some more if there were any before.
func (vm *VM) growElements(o Value, n int64) error {
	room := int64(len(vm.elements(vm.Ref(o))))
	switch {
	case n <= room:
		return nil
	case room < maxGap:
		return vm.ReserveElements(o, max(n, 2*room, firstElements))
	}
	return vm.ReserveElements(o, max(n, room+room/2))
}

// ResizeArray sets the length of a list, or of an array that is Dense, and keeps
// it so. New elements are holes.
func (vm *VM) ResizeArray(array Value, n int64) error {
	switch length := vm.ArrayLen(array); {
	case n < length:
		return vm.truncateElements(vm.Ref(array), uint32(n))
	case length == 0:
		if err := vm.ReserveElements(array, n); err != nil {
			return err
		}
	default:
		if err := vm.growElements(array, n); err != nil {
			return err
		}
	}
	vm.h.Words[vm.Ref(array)+arrayLength] = heap.Value(n)
	return nil
}

// truncateElements lowers an array's length, apart from what its table holds.
func (vm *VM) truncateElements(array heap.Ref, length uint32) error {
	words := vm.h.Words
	vector := words[array+1].High()
	room := words[vector].Len()
	if keep := max(2*uint64(length), 16); uint64(room) > 2*keep && !vm.h.Pinned(vector) {
		room = uint32(keep)
		vm.h.Shrink(vector, room)
	}
	old := min(uint32(words[array+arrayLength]), room)
	if length < old {
		if err := vm.fillHoles(vm.h.Vector(vector)[length:old]); err != nil {
			return err
		}
	}
	words[array+arrayLength] = heap.Value(length)
	return nil
}

// Append adds a value at the end of a list, or of an array that is Dense.
func (vm *VM) Append(array, v Value) error {
	for !vm.RawAppend(vm.Raw(array), vm.Raw(v)) {
		if err := vm.growElements(array, vm.ArrayLen(array)+1); err != nil {
			return err
		}
	}
	return nil
}

// Element returns element i of a list. A hole is Empty.
func (vm *VM) Element(list Value, i int64) Value { return vm.Handle(*vm.elementAt(list, i)) }

// SetElement changes element i of a list.
func (vm *VM) SetElement(list Value, i int64, v Value) { heap.Store(vm.elementAt(list, i), vm.Raw(v)) }

func (vm *VM) elementAt(list Value, i int64) *heap.Value {
	words := vm.h.Words
	return &words[words[vm.Ref(list)+1].High()+1+heap.Ref(i)]
}

// Elements returns the raw elements of a list.
func (vm *VM) Elements(list Value) []heap.Value {
	words, r := vm.h.Words, uint(vm.Ref(list))
	first := uint(words[r+1].High()) + 1
	end := first + uint(uint32(words[r+arrayLength]))
	return words[first:end:end]
}

// Dense returns the raw elements of v if it is an array for which they are the
// whole truth: a heap.Hole is absent, and neither reading nor writing any index
// or the length can run a script or fail.
func (vm *VM) Dense(v Value) ([]heap.Value, bool) { return vm.RawDense(vm.Raw(v)) }

// DenseToRead is Dense for a caller that writes nothing, so it also takes a frozen array.
func (vm *VM) DenseToRead(v Value) ([]heap.Value, bool) {
	if elements, ok := vm.Dense(v); ok || !vm.Is(v, ClassArray) {
		return elements, ok
	}
	words, r := vm.h.Words, vm.Ref(v)
	elements, length, proto := vm.elements(r), uint32(words[r+arrayLength]), vm.protoOf(r)
	if words[r]&flagSparse != 0 || vm.holesInherit || !proto.IsObject() || words[proto.Ref()]&flagAncestor == 0 || int64(length) > int64(len(elements)) {
		return nil, false
	}
	return elements[:length], true
}

// DropFirstElement removes element 0 of a Dense array that has one, and renumbers
// the rest, in constant time.
func (vm *VM) DropFirstElement(array Value) {
	r := vm.Ref(array)
	vm.setElements(r, vm.h.DropFirst(vm.h.Words[r+1].High()))
	vm.h.Words[r+arrayLength]--
}

// addElement adds an indexed property that the object does not have.
func (vm *VM) addElement(o Value, index uint32, value Value, attrs Attrs) error {
	if vm.h.Words[vm.Ref(o)]&flagSparse != 0 {
		if err := vm.gatherIfFilled(o, index); err != nil {
			return err
		}
	}
	room := int64(len(vm.elements(vm.Ref(o))))
	gap := int64(maxGap)
	if vm.ClassOf(o) != ClassArray {
		gap = min(gap, max(firstGap, room))
	}
	if attrs == Default && (int64(index) < room || int64(index) < room+gap && !vm.isThinningOut(o, index)) {
		if err := vm.growElements(o, int64(index)+1); err != nil {
			return err
		}
		heap.Store(&vm.elements(vm.Ref(o))[index], vm.Raw(value))
	} else if err := vm.moveToTable(o, index, value, attrs); err != nil {
		return err
	}
	words, r := vm.h.Words, vm.Ref(o)
	if Class(words[r].Class()) == ClassArray && index >= uint32(words[r+arrayLength]) {
		words[r+arrayLength] = heap.Value(index) + 1
	}
	vm.holesInherit = vm.holesInherit || words[r]&flagAncestor != 0
	return nil
}

// defineLength is ArraySetLength.
func (vm *VM) defineLength(array Value, d Descriptor) (bool, error) {
	vm.Accrue(fuelPerIteration)
	if elements, ok := vm.Dense(array); ok && d.Has == HasValue && d.Value.bits <= heap.Value(len(elements)) {
		return true, vm.truncateElements(vm.Ref(array), uint32(d.Value.bits))
	}
	if d.Has&HasValue != 0 {
		length, err := vm.ToUint32(d.Value)
		if err != nil {
			return false, err
		}
		exact, err := vm.ToNumber(d.Value)
		if err != nil {
			return false, err
		}
		if exact != float64(length) {
			return false, vm.RangeError("Invalid array length")
		}
		d.Value = Int(length)
	}
	current, _, err := vm.OrdinaryGetOwn(array, KeyLength)
	if err != nil {
		return false, err
	}
	if ok, err := vm.IsCompatible(d, current); !ok || err != nil {
		return false, err
	}
	complete := true
	if d.Has&HasValue != 0 && current.Attrs&Writable != 0 {
		wanted := uint32(d.Value.Int64())
		length, err := vm.deleteSparseFrom(array, wanted)
		if err == nil {
			err = vm.truncateElements(vm.Ref(array), length)
		}
		if err != nil {
			return false, err
		}
		complete = length == wanted
	}
	if d.Has&HasWritable != 0 && d.Attrs&Writable == 0 {
		vm.lockLength(vm.Ref(array))
	}
	return complete, nil
}

// IsArray reports whether v is an array, or a Proxy of one.
func (vm *VM) IsArray(v Value) (bool, error) {
	raw := vm.Raw(v)
	for raw.IsObject() && Class(vm.h.Words[raw.Ref()].Class()) == ClassProxy {
		if err := vm.Charge(fuelPerHop); err != nil {
			return false, err
		}
		if raw = *vm.field(raw.Ref(), WrapperTarget); !raw.IsObject() {
			return false, vm.TypeError("a revoked Proxy cannot be asked whether it is an array")
		}
	}
	return raw.IsObject() && Class(vm.h.Words[raw.Ref()].Class()) == ClassArray, nil
}
