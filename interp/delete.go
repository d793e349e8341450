package interp

import "github.com/djs-go/djs/heap"

// deleteElement runs Delete. A key that the source spells out suggests a record, and any
// other an object that is used as a map.
func (vm *VM) deleteElement(target, name Value, named bool) (Value, error) {
	if target.IsNullish() {
		return Value{}, vm.nullishAccess(target, name, "deleted")
	}
	if named && vm.Is(target, ClassObject) {
		if done, err := vm.deleteField(target, vm.Raw(name)); done || err != nil {
			return True, err
		}
	}
	o, err := vm.ToObject(target)
	if err != nil {
		return Value{}, err
	}
	key, err := vm.keyOperand(name)
	if err != nil {
		return Value{}, err
	}
	gone, err := vm.Delete(o, key)
	if err == nil && !gone && vm.isStrict() {
		err = vm.notDeletable(key)
	}
	return Bool(gone), err
}

func (vm *VM) notDeletable(key Key) error {
	return vm.TypeError("the property " + vm.DescribeKey(key) + " cannot be deleted")
}

// deleteField gives a small record the shape that it would have had without a property,
// so that it does not become a dictionary. It reports whether it could.
func (vm *VM) deleteField(o Value, atom heap.Value) (bool, error) {
	if vm.config.NoFastPaths {
		return false, nil
	}
	// The recent lookups also hold what deleting a key makes of a shape, and the key's slot.
	id := heap.Pair(atom.Ref(), vm.shapeOf(vm.Ref(o)))
	known := *vm.recent.find(id, id)
	if known.id != id {
		var err error
		if known, err = vm.shapeWithout(o, vm.Handle(atom)); known.id == 0 {
			return false, err
		}
		vm.recent.put(known.id, known)
	}
	words, object, i := vm.h.Words, vm.Ref(o), uint32(known.info)
	_, last := vm.shapeTable(known.other)
	vm.Accrue(2*fuelPerIteration + int64(last-i))
	slot := vm.slotAt(object, i)
	for inline := vm.layoutOf(known.other).inline(); i < last; i++ {
		next := slot + 1
		if i+1 == inline {
			next = vm.slotAt(object, inline)
		}
		heap.Store(&words[slot], words[next])
		slot = next
	}
	words[slot] = heap.Undefined
	vm.setShape(object, known.other)
	vm.changing(object)
	return true, nil
}

// shapeWithout adds the keys after a configurable one to the shape before it. It returns
// the zero entry if there are too many, or if the object is a dictionary.
func (vm *VM) shapeWithout(o, atom Value) (sharedEntry, error) {
	const maxLaterFields = 16
	shape := vm.shapeOf(vm.Ref(o))
	if vm.isDictionary(shape) {
		return sharedEntry{}, nil
	}
	table, count := vm.shapeTable(shape)
	i, found := vm.findEntry(table, count, vm.Raw(atom))
	if !found || count-i > maxLaterFields || Attrs(vm.h.Words[tableEntry(table, i)+1])&Configurable == 0 {
		return sharedEntry{}, nil
	}
	vm.Accrue(fuelPerIteration * int64(count-i))
	for range count - i {
		shape = vm.h.Words[shape+shapeParent].Ref()
	}
	for later := i + 1; later < count; later++ {
		table, _ := vm.shapeTable(vm.shapeOf(vm.Ref(o)))
		entry := vm.h.Words[tableEntry(table, later):]
		next, err := vm.transition(vm.handle(heap.TagCell, shape), Key{vm.Handle(entry[0])}, Attrs(entry[1]))
		if err != nil {
			return sharedEntry{}, err
		}
		shape = vm.Ref(next)
	}
	return sharedEntry{heap.Pair(vm.Ref(atom), vm.shapeOf(vm.Ref(o))), heap.Value(i), shape}, nil
}

// removeOwn deletes a property that exists.
func (vm *VM) removeOwn(o Value, key Key) error {
	object := vm.Ref(o)
	shape := vm.shapeOf(object)
	table, count := vm.shapeTable(shape)
	i, inTable := vm.findEntry(table, count, vm.Raw(key.v))
	switch {
	case !inTable:
		vm.elements(object)[key.Index()] = heap.Hole
		return nil
	case i == count-1 && !vm.isDictionary(shape):
		vm.h.Words[vm.slotAt(object, i)] = heap.Undefined
		vm.setShape(object, vm.h.Words[shape+shapeParent].Ref())
		vm.changing(object)
		return nil
	}
	if err := vm.ownDictionary(o, false); err != nil {
		return err
	}
	vm.removeEntry(vm.Ref(o), i)
	return nil
}

// removeEntry deletes an entry of a dictionary that ownDictionary has prepared.
func (vm *VM) removeEntry(o heap.Ref, i uint32) {
	words, shape := vm.h.Words, vm.shapeOf(o)
	table, count := vm.shapeTable(shape)
	words[tableEntry(table, i)] = heap.Done
	if i >= fixedEntries {
		words[table+tableDeleted]++
	}
	words[vm.slotAt(o, i)] = heap.Undefined
	vm.changing(o)
	// Two steps for each deletion catch up with any run of gaps.
	for range 2 {
		if first := &words[shape+shapeFirstLive]; uint32(*first) < count && words[tableEntry(table, uint32(*first))] == heap.Done {
			*first++
		}
	}
}
