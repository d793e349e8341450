package interp

import (
	"math/bits"
	"slices"

	"github.com/djs-go/djs/heap"
)

// Spreading, Object.assign and rest patterns copy between objects whose shapes are the same
// each time. The recent lookups hold the shape that comes out, so only the values move.

// slotList is a raw view of an object's slots.
type slotList struct{ inline, overflow []heap.Value }

func (vm *VM) slotsOf(o heap.Ref) slotList {
	words, l := vm.h.Words, vm.layoutOf(vm.shapeOf(o))
	return slotList{words[o+heap.Ref(l.firstSlot()) : o+heap.Ref(l.words())], vm.h.Vector(words[o+1].Ref())}
}

func (s *slotList) at(i int) *heap.Value {
	if i < len(s.inline) {
		return &s.inline[i]
	}
	return &s.overflow[i-len(s.inline)]
}

// write sets the slots from i on.
func (s *slotList) write(i int, values []heap.Value) {
	if i < len(s.inline) {
		n := copy(s.inline[i:], values)
		i, values = i+n, values[n:]
	}
	if len(values) > 0 {
		copy(s.overflow[i-len(s.inline):], values)
	}
}

// MergeProperties copies all the properties of a value with a PlainShape to an ordinary
// object, if assigning and defining come to the same: it has each as an ordinary value, or
// neither has nor inherits it. Otherwise it does nothing, and reports false.
func (vm *VM) MergeProperties(to, from Value) (bool, error) {
	if !to.IsObject() || !from.IsObject() {
		return false, nil
	}
	words, source := vm.h.Words, vm.Ref(from)
	target := words[vm.Ref(to)]
	if classes[target.Class()].Exotic != nil || Class(words[source].Class()) != ClassObject || target&flagSealed != 0 ||
		len(vm.elements(source)) != 0 || !vm.cacheable(place{}) {
		return false, nil
	}
	id := heap.Pair(target.Ref(), vm.shapeOf(source))
	if e := vm.recent.find(id, id); e.id == id && e.info == vm.stamped(0) {
		return true, vm.mergeSlots(to, from, vm.handle(heap.TagCell, e.other))
	}
	return vm.mergeByKey(to, from)
}

func (vm *VM) mergeByKey(to, from Value) (bool, error) {
	source, ok := vm.PlainShape(from)
	if !ok || vm.isDictionary(vm.shapeOf(vm.Ref(to))) {
		return false, nil
	}
	count := vm.ShapeKeys(vm.Raw(source)).Len()
	for i := range count {
		p, err := vm.lookup(vm.Ref(to), vm.ShapeKeys(vm.Raw(source)).At(i))
		if err != nil || p.holder != 0 && (p.holder != vm.Ref(to) || p.attrs != Default) {
			return false, err
		}
	}
	before := vm.shapeHandle(to)
	for i := range count {
		value, _ := vm.ShapedValue(from, source, i)
		if err := vm.CreateData(to, vm.KeyHandle(vm.ShapeKeys(vm.Raw(source)).At(i)), value); err != nil {
			return false, err
		}
	}
	if after := vm.shapeOf(vm.Ref(to)); !vm.isDictionary(after) {
		vm.watch(vm.protoOf(vm.Ref(to)), 0)
		id := heap.Pair(vm.Ref(before), vm.Ref(source))
		vm.recent.put(id, sharedEntry{id, vm.stamped(0), after})
	}
	return true, nil
}

// mergeSlots gives an object the shape that has another's new keys after its own.
func (vm *VM) mergeSlots(to, from, shape Value) error {
	_, next := vm.shapeTable(vm.shapeOf(vm.Ref(to)))
	_, count := vm.shapeTable(vm.shapeOf(vm.Ref(from)))
	_, total := vm.shapeTable(vm.Ref(shape))
	// A key that is there already has to be found.
	if err := vm.Charge(fuelPerIteration + 2*int64(2*count-(total-next))); err != nil {
		return err
	}
	inline := vm.layoutOf(vm.Ref(shape)).inline()
	if room := vm.h.Words[vm.h.Words[vm.Ref(to)+1].Ref()].Len(); total > inline+room {
		if err := vm.growSlots(to, max(3, total-inline)); err != nil {
			return err
		}
	}
	target := vm.Ref(to)
	if total > next {
		vm.setShape(target, vm.Ref(shape))
		vm.changing(target)
	}
	values, slots := vm.slotsOf(vm.Ref(from)), vm.slotsOf(target)
	if total-next == count {
		inline := values.inline[:min(len(values.inline), int(count))]
		slots.write(int(next), inline)
		slots.write(int(next)+len(inline), values.overflow[:int(count)-len(inline)])
		return nil
	}
	table, _ := vm.shapeTable(vm.Ref(shape))
	keys, merged := vm.ShapeKeys(heap.Box(heap.TagCell, vm.shapeOf(vm.Ref(from)))), vm.ShapeKeys(vm.Raw(shape))
	for i := range int(count) {
		at := next
		if key := keys.At(i); next < total && merged.At(int(next)) == key {
			next++
		} else {
			at, _ = vm.findEntry(table, total, key)
		}
		heap.Store(slots.at(int(at)), *values.at(i))
	}
	return nil
}

// A keySubset has a bit for each key of a shape.
type keySubset uint64

// plainRest is restObject for an object with a PlainShape of at most 64 keys, and a list
// of a few atoms. For any other it returns Empty.
func (vm *VM) plainRest(from, taken Value) (Value, error) {
	if !from.IsObject() || !vm.areFewAtoms(vm.Elements(taken)) {
		return Empty, nil
	}
	source, plain := vm.PlainShape(from)
	if !plain || vm.ShapeKeys(vm.Raw(source)).Len() > 64 {
		return Empty, nil
	}
	keys, excluded := vm.ShapeKeys(vm.Raw(source)), vm.Elements(taken)
	vm.Accrue(fuelPerIteration + int64(keys.Len()*(2+len(excluded)/4)))
	var kept keySubset
	for i := range keys.Len() {
		if !slices.Contains(excluded, keys.At(i)) {
			kept |= 1 << i
		}
	}
	shape, err := vm.subsetShape(source, kept)
	if err != nil {
		return Value{}, err
	}
	rest, err := vm.allocObject(shape)
	if err != nil {
		return Value{}, err
	}
	values, slots := vm.slotsOf(vm.Ref(from)), vm.h.Words[rest+heap.ObjectFields:]
	for i := 0; kept != 0; i, kept = i+1, kept&(kept-1) {
		heap.Store(&slots[i], *values.at(bits.TrailingZeros64(uint64(kept))))
	}
	return vm.handle(heap.TagObject, rest), nil
}

func (vm *VM) areFewAtoms(values []heap.Value) bool {
	const few = 16
	return len(values) <= few && !slices.ContainsFunc(values, func(v heap.Value) bool {
		return !v.IsString() || vm.h.Words[v.Ref()]&heap.FlagAtom == 0
	})
}

// subsetShape returns the shape of a plain object that has some of a shape's keys, all inline.
func (vm *VM) subsetShape(source Value, kept keySubset) (Value, error) {
	// No lookup has zero for its shape, so the id is this kind's alone.
	id := heap.Pair(0, vm.Ref(source))
	if e := vm.recent.find(id, id+heap.Value(kept)); e.id == id && e.info == heap.Value(kept) && vm.h.Words[e.other+shapeProto] == vm.intrinsic(ObjectPrototype) {
		return vm.handle(heap.TagCell, e.other), nil
	}
	room := max(bits.OnesCount64(uint64(kept)), defaultSlots)
	shape, err := vm.rootShape(vm.Intrinsic(ObjectPrototype), makeLayout(ClassObject, 0, uint32(room)))
	for left, mark := uint64(kept), vm.Mark(); left != 0 && err == nil; left &= left - 1 {
		key := vm.KeyHandle(vm.ShapeKeys(vm.Raw(source)).At(bits.TrailingZeros64(left)))
		if shape, err = vm.transition(shape, key, Default); err == nil {
			shape = vm.Keep(mark, shape)
		}
	}
	if err == nil {
		id = heap.Pair(0, vm.Ref(source)) // it may have moved
		vm.recent.put(id+heap.Value(kept), sharedEntry{id, heap.Value(kept), vm.Ref(shape)})
	}
	return shape, err
}
