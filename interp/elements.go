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
	array, err := vm.NewArrayOfLength(int64(len(elements)))
	if err == nil {
		raw := vm.elements(vm.Ref(array))
		for i, v := range elements {
			raw[i] = vm.Raw(v)
		}
	}
	return array, err
}

// NewArrayOfLength makes an array of n holes, with room for all of them.
func (vm *VM) NewArrayOfLength(n int64) (Value, error) {
	if array, elements, ok := vm.bumpArray(n); ok {
		heap.Fill(elements, heap.Hole)
		return array, nil
	}
	array, err := vm.NewRecord(arrayRecord)
	if err != nil {
		return Value{}, err
	}
	return array, vm.ResizeArray(array, n)
}

// bumpArray makes a small array, whose raw elements the caller must set, if that moves
// nothing.
func (vm *VM) bumpArray(n int64) (array Value, elements []heap.Value, ok bool) {
	shape, h := vm.intrinsic(arrayRecord.shape), vm.h
	at := uint(h.Top)
	end := at + arrayWords + 1 + uint(n)
	if uint64(n) > smallCell || !shape.IsRef() || end > uint(h.Limit) {
		return Value{}, nil, false
	}
	vm.fuel -= 2 + n/2
	cell := (*[arrayWords + 1]heap.Value)(h.Words[at : at+arrayWords+1 : at+arrayWords+1])
	cell[0], cell[1], cell[arrayLength], cell[arrayWords] = arrayHeader|heap.Value(shape.Ref()), 0, heap.Value(n), heap.Value(n)
	if h.Top += arrayWords; n > 0 {
		cell[1], h.Top = heap.Pair(0, h.Top), heap.Ref(end)
	}
	return vm.handle(heap.TagObject, heap.Ref(at)), h.Words[at+arrayWords+1 : end : end], true
}

// SubArray returns a new array of a range of a list or a DenseToRead array, holes and all.
func (vm *VM) SubArray(list Value, start, end int64) (Value, error) {
	if array, elements, ok := vm.bumpArray(end - start); ok {
		copy(elements, vm.elements(vm.Ref(list))[start:end])
		return array, nil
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
func (vm *VM) ArrayLen(array Value) int64 {
	return int64(uint32(vm.h.Words[vm.Ref(array)+arrayLength]))
}

// ReserveElements makes room for at least n elements in an object.
func (vm *VM) ReserveElements(o Value, n int64) error {
	if n <= int64(len(vm.elements(vm.Ref(o)))) {
		return nil
	}
	if n >= math.MaxInt32 {
		return vm.memoryError(heap.ErrFull)
	}
	r, err := vm.alloc(1 + n)
	if err != nil {
		return err
	}
	words, object := vm.h.Words, vm.Ref(o)
	words[r] = heap.Header(heap.KindVector, uint32(n))
	old, grown := vm.elements(object), words[r+1:][:n]
	if n < smallCell {
		vm.fuel -= n * wordBytes / BytesPerFuel
		heap.Fill(grown[copy(grown, old):], heap.Hole)
	} else if err := Copy(vm, grown, old, wordBytes); err != nil {
		return err
	} else if err := vm.fillHoles(grown[len(old):]); err != nil {
		return err
	}
	vm.setElements(object, r)
	return nil
}

func (vm *VM) fillHoles(elements []heap.Value) error {
	if len(elements) < smallCell {
		vm.fuel -= int64(len(elements)) * wordBytes / BytesPerFuel
		heap.Fill(elements, heap.Hole)
		return nil
	}
	return vm.Bulk(len(elements), wordBytes, func(from, to int) { heap.Fill(elements[from:to], heap.Hole) })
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
	r := vm.Ref(array)
	length := uint32(vm.h.Words[r+arrayLength])
	if length >= vm.h.Words[vm.h.Words[r+1].High()].Len() {
		if err := vm.growElements(array, int64(length)+1); err != nil {
			return err
		}
		r = vm.Ref(array)
	}
	heap.Store(&vm.h.Words[vm.h.Words[r+1].High()+1+heap.Ref(length)], vm.Raw(v))
	vm.h.Words[r+arrayLength]++
	return nil
}

// Element returns element i of a list. A hole is Empty.
func (vm *VM) Element(list Value, i int64) Value { return vm.Handle(vm.elements(vm.Ref(list))[i]) }

// SetElement changes element i of a list.
func (vm *VM) SetElement(list Value, i int64, v Value) {
	heap.Store(&vm.elements(vm.Ref(list))[i], vm.Raw(v))
}

// Elements returns the raw elements of a list.
func (vm *VM) Elements(list Value) []heap.Value {
	r := vm.Ref(list)
	return vm.elements(r)[:uint32(vm.h.Words[r+arrayLength])]
}

// Dense returns the raw elements of v if it is an array for which they are the
// whole truth: a heap.Hole is absent, and neither reading nor writing any index
// or the length can run a script or fail.
func (vm *VM) Dense(v Value) ([]heap.Value, bool) {
	if !v.IsObject() {
		return nil, false
	}
	words, r := vm.h.Words, vm.Ref(v)
	if header := words[r]; Class(header.Class()) != ClassArray || header&flagPlain == 0 || vm.holesInherit {
		return nil, false
	}
	elements, length := vm.elements(r), words[r+arrayLength]
	if length > heap.Value(len(elements)) {
		return nil, false
	}
	return elements[:length], true
}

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
	if vm.h.Words[vm.Ref(o)]&flagSparse != 0 && vm.hasFilledUp(o, index) {
		if err := vm.gatherElements(o); err != nil {
			return err
		}
	}
	room := int64(len(vm.elements(vm.Ref(o))))
	if attrs == Default && (int64(index) < room || int64(index) < room+maxGap && !vm.isThinningOut(o, index)) {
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
