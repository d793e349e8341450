package interp

import "github.com/djs-go/djs/heap"

// Code that reads or makes many objects alike, such as JSON and the host boundary,
// can work by shape instead of key by key.

// PlainShape returns the shape of an ordinary object if that lists all its own
// properties in order, and each is an enumerable value with a string for a key.
// The shape is a cell, and never changes.
func (vm *VM) PlainShape(o Value) (shape Value, ok bool) {
	r := vm.Ref(o)
	if Class(vm.h.Words[r].Class()) != ClassObject || !vm.isRegular(r) {
		return Value{}, false
	}
	vm.fuel--
	return vm.shapeHandle(o), true
}

// isRegular reports whether all that an object stores is enumerable values with strings for
// keys, which its shape lists.
func (vm *VM) isRegular(o heap.Ref) bool {
	words := vm.h.Words
	return words[words[o].Ref()+shapeFlags]&(shapeDictionary|shapeIrregular) == 0 && words[words[o+1].High()].Len() == 0 && !vm.config.NoFastPaths
}

// HasNoSymbols reports whether it is plain to see that no key of an object is a symbol.
func (vm *VM) HasNoSymbols(o Value) bool {
	return vm.exotic(o) == nil && vm.h.Words[vm.shapeOf(vm.Ref(o))+shapeFlags]&(shapeDictionary|shapeIrregular) == 0
}

// ShapeKeys is a raw view of the keys of a PlainShape.
type ShapeKeys struct{ entries []heap.Value }

// ShapeKeys returns the keys of a PlainShape, given raw.
func (vm *VM) ShapeKeys(shape heap.Value) ShapeKeys {
	table, count := vm.shapeTable(shape.Ref())
	if count == 0 {
		return ShapeKeys{}
	}
	return ShapeKeys{vm.h.Words[table+tableEntries:][:2*count]}
}

// Len returns the number of keys.
func (k ShapeKeys) Len() int { return len(k.entries) / 2 }

// At returns key i, which is an interned string.
func (k ShapeKeys) At(i int) heap.Value { return k.entries[2*i] }

// RawKey returns what a key stands for now, for code that does not allocate.
func (vm *VM) RawKey(k Key) heap.Value { return vm.Raw(k.v) }

// KeyHandle makes a handle for what RawKey or ShapeKeys gave.
func (vm *VM) KeyHandle(raw heap.Value) Key { return Key{vm.Handle(raw)} }

// ShapedValue returns property i of an object, if it still has this PlainShape.
func (vm *VM) ShapedValue(o, shape Value, i int) (Value, bool) {
	r := vm.Ref(o)
	if vm.shapeOf(r) != vm.Ref(shape) {
		return Value{}, false
	}
	return vm.Handle(vm.h.Words[vm.slotAt(r, uint32(i))]), true
}

// NewFromShape makes an object with the prototype, keys and attributes of a
// PlainShape. Its values are undefined until SetShapedValue gives them.
func (vm *VM) NewFromShape(shape Value) (Value, error) {
	o, err := vm.newShaped(shape)
	if err != nil {
		return Value{}, err
	}
	_, count := vm.shapeTable(vm.Ref(shape))
	vm.fuel -= int64(count)
	if inline := vm.layoutOf(vm.Ref(shape)).inline(); count > inline {
		err = vm.growSlots(o, count-inline)
	}
	return o, err
}

// RawFromShape is NewFromShape on raw values, for a shape whose slots are all in use and
// inline. The caller must set them.
func (vm *VM) RawFromShape(shape heap.Value) (o heap.Value, slots []heap.Value, ok bool) {
	h := vm.h
	fields := shapeAt(h.Words, shape.Ref())
	l, at := layout(fields[shapeLayout]), uint(h.Top)
	end := at + uint(l.words())
	if uint32(fields[shapeCount]) != l.inline() || end > uint(h.Limit) {
		return 0, nil, false
	}
	h.Top, vm.fuel = heap.Ref(end), vm.fuel-int64(l.words())
	cell := h.Words[at:end:end]
	cell[1], cell[0] = 0, l.header()|heap.Value(shape.Ref())
	return heap.Box(heap.TagObject, heap.Ref(at)), cell[heap.ObjectFields:], true
}

// SetShapedValue gives property i of an object that NewFromShape has just made.
func (vm *VM) SetShapedValue(o Value, i int, raw heap.Value) {
	heap.Store(&vm.h.Words[vm.slotAt(vm.Ref(o), uint32(i))], raw)
}
