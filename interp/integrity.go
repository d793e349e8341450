package interp

import "github.com/djs-go/djs/heap"

// Seal is SetIntegrityLevel: frozen if freeze is set, else sealed. It reports
// whether the object allowed it.
func (vm *VM) Seal(o Value, freeze bool) (bool, error) {
	if ok, err := vm.PreventExtensions(o); !ok || err != nil {
		return false, err
	}
	lost := Configurable
	if freeze {
		lost |= Writable
	}
	if vm.exotic(o) == nil && (freeze || len(vm.elements(vm.Ref(o))) == 0) {
		return true, vm.sealOrdinary(o, lost)
	}
	keys, err := vm.OwnKeys(o)
	if err != nil {
		return false, err
	}
	loop := vm.Loop()
	for i := range vm.ArrayLen(keys) {
		if err := loop.Next(); err != nil {
			return false, err
		}
		key, change := vm.KeyAt(keys, i), Descriptor{Has: HasConfigurable}
		if freeze {
			current, found, err := vm.GetOwn(o, key)
			if err != nil {
				return false, err
			}
			if !found {
				continue
			}
			if current.IsData() {
				change.Has |= HasWritable
			}
		}
		if err := vm.DefineOrThrow(o, key, change); err != nil {
			return false, err
		}
	}
	return true, nil
}

// sealOrdinary takes attributes from all of an object's properties. Unless Writable is
// among them, the object has no elements.
func (vm *VM) sealOrdinary(o Value, lost Attrs) (err error) {
	if _, count := vm.shapeTable(vm.shapeOf(vm.Ref(o))); count > 0 {
		err = vm.sealSlots(o, lost)
	}
	if err == nil && lost&Writable != 0 {
		vm.freezeElements(vm.Ref(o))
	}
	return err
}

// sealSlots notes among the recent lookups which shape came of which, since code that
// freezes its data freezes many objects alike.
func (vm *VM) sealSlots(o Value, lost Attrs) error {
	before := vm.shapeHandle(o)
	id := func() heap.Value { return heap.Pair(heap.Ref(lost), vm.Ref(before)) }
	if e := vm.recent.find(id(), id()); e.id == id() {
		vm.Accrue(fuelPerIteration)
		vm.setShape(vm.Ref(o), e.other)
		vm.changing(vm.Ref(o))
		return nil
	}
	err := vm.changeAttrs(o, -1, func(key heap.Value, attrs Attrs) Attrs {
		if vm.isPrivate(key) {
			return attrs
		}
		return attrs &^ lost
	})
	if err == nil && !vm.isDictionary(vm.Ref(before)) && !vm.config.NoFastPaths {
		vm.recent.put(id(), sharedEntry{id: id(), other: vm.shapeOf(vm.Ref(o))})
	}
	return err
}

// IsSealed is TestIntegrityLevel: frozen if that is set, else sealed.
func (vm *VM) IsSealed(o Value, frozen bool) (bool, error) {
	if extensible, err := vm.IsExtensible(o); extensible || err != nil {
		return false, err
	}
	forbidden, listKeys := Configurable, vm.OwnKeys
	if frozen {
		forbidden |= Writable
	}
	if r := vm.Ref(o); vm.hasFrozenElements(r) && vm.h.Words[r]&flagSparse == 0 {
		listKeys = vm.OwnNames
	}
	keys, err := listKeys(o)
	if err != nil {
		return false, err
	}
	loop := vm.Loop()
	for i := range vm.ArrayLen(keys) {
		if err := loop.Next(); err != nil {
			return false, err
		}
		if attrs, found, err := vm.OwnAttrs(o, vm.KeyAt(keys, i)); err != nil || found && attrs&forbidden != 0 {
			return false, err
		}
	}
	return true, nil
}
