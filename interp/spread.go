package interp

import "github.com/djs-go/djs/heap"

// copyProperties is CopyDataProperties. The keys to leave out are those of the object
// excluded, if there is one.
func (vm *VM) copyProperties(to, from, excluded Value) error {
	if from.IsNullish() {
		return nil
	}
	from, err := vm.ToObject(from)
	if err != nil {
		return err
	}
	if !excluded.IsObject() {
		if done, err := vm.MergeProperties(to, from); done || err != nil {
			return err
		}
	}
	e, err := vm.Enumerate(from, true)
	if err != nil {
		return err
	}
	for e.excluded = excluded; ; {
		key, ok, err := e.Next()
		if !ok {
			return err
		}
		value, err := e.Value(key)
		if err == nil {
			err = vm.CreateData(to, key, value)
		}
		if err != nil {
			return err
		}
	}
}

func (vm *VM) restObject(from, taken Value) (Value, error) {
	if rest, err := vm.plainRest(from, taken); err != nil || !rest.IsEmpty() {
		return rest, err
	}
	excluded, err := vm.NewWithProto(ClassObject, Null)
	loop := vm.Loop()
	for i := int64(0); err == nil && i < vm.ArrayLen(taken); i++ {
		var key Key
		if err = loop.Next(); err == nil {
			key, err = vm.ToKey(vm.Element(taken, i))
		}
		if err == nil {
			err = vm.CreateData(excluded, key, True)
		}
	}
	if err != nil {
		return Value{}, err
	}
	rest, err := vm.NewObject()
	if err != nil {
		return Value{}, err
	}
	return rest, vm.copyProperties(rest, from, excluded)
}

// AppendTo adds the remaining values to a list.
func (it Iterator) AppendTo(list Value) error {
	vm := it.vm
	source, cursor := vm.at(it.slot), vm.stack[it.slot+1]
	elements, dense := vm.DenseToRead(source)
	if !dense || cursor.Tag() != heap.TagCursor {
		return it.appendEach(list)
	}
	vm.stack[it.slot+1] = heap.Done
	to, start := int64(len(elements)), vm.ArrayLen(list)
	from := min(int64(cursor.Ref()), to)
	if err := vm.growElements(list, start+to-from); err != nil {
		return err
	}
	r := vm.Ref(list)
	vm.h.Words[r+arrayLength] = heap.Value(start + to - from)
	return vm.copyFilled(vm.elements(r)[start:], vm.elements(vm.Ref(source))[from:to])
}

func (it Iterator) appendEach(list Value) error {
	vm := it.vm
	for loop := vm.Loop(); ; {
		if err := loop.Next(); err != nil {
			return err
		}
		value, err := it.Next()
		if err != nil || value.IsEmpty() {
			return err
		}
		if vm.RawAppend(vm.Raw(list), vm.Raw(value)) {
			continue
		}
		if err := vm.Append(list, value); err != nil {
			return it.Close(err)
		}
	}
}

// copyFilled copies elements, with undefined for each hole.
func (vm *VM) copyFilled(to, from []heap.Value) error {
	if len(from) < smallCell {
		vm.fuel -= 1 + int64(len(from))/2
		copyWithoutHoles(to, from)
		return nil
	}
	return vm.Bulk(len(from), 2*wordBytes, func(lo, hi int) { copyWithoutHoles(to[lo:hi], from[lo:hi]) })
}

func copyWithoutHoles(to, from []heap.Value) {
	for i, element := range from {
		if element == heap.Hole {
			element = heap.Undefined
		}
		heap.Store(&to[i], element)
	}
}

func (vm *VM) appendIterated(list, v Value) error {
	it, err := vm.iterate(v, func() string { return vm.subject(vm.Describe(v)) })
	if err != nil {
		return err
	}
	return it.AppendTo(list)
}
