package interp

import "github.com/djs-go/djs/heap"

// StoredElement returns element i of an object's vector, or Empty if it is not there.
func (vm *VM) StoredElement(o Value, i int64) Value {
	words := vm.h.Words
	vector := words[vm.Ref(o)+1].High()
	if uint64(i) >= uint64(words[vector].Len()) {
		return Empty
	}
	vm.fuel--
	return vm.Handle(words[vector+1+heap.Ref(i)])
}

// GetIndex is Get with an integer key.
func (vm *VM) GetIndex(v Value, i int64) (Value, error) {
	if v.IsObject() {
		if element := vm.StoredElement(v, i); !element.IsEmpty() {
			return element, nil
		} else if vm.hasOnlyStoredElements(vm.Ref(v)) && uint64(i) <= maxIndex {
			return Undefined, nil
		} else if element, ok := vm.elementOutsideVector(v, i); ok {
			return element, nil
		}
	}
	key, err := vm.IndexKey(i)
	if err != nil {
		return Value{}, err
	}
	return vm.Get(v, key)
}

// elementOutsideVector reads a number of a typed array, or a mapped argument.
func (vm *VM) elementOutsideVector(o Value, i int64) (Value, bool) {
	if number, ok := vm.RawTypedElement(vm.Raw(o), i); ok {
		return Value{bits: number}, true
	}
	return vm.mappedElement(o, i)
}

// hasOnlyStoredElements reports whether an object neither has nor inherits any index
// that its vector lacks.
func (vm *VM) hasOnlyStoredElements(o heap.Ref) bool {
	header := vm.h.Words[o]
	return header&flagPlain != 0 && Class(header.Class()) <= ClassArray && !vm.holesInherit
}

// GetIndexIfPresent is Has and then Get, with an integer key. It returns Empty for
// a property that is absent.
func (vm *VM) GetIndexIfPresent(o Value, i int64) (Value, error) {
	if element := vm.StoredElement(o, i); !element.IsEmpty() {
		return element, nil
	} else if element, ok := vm.elementOutsideVector(o, i); ok {
		return element, nil
	}
	key, err := vm.IndexKey(i)
	if err != nil {
		return Value{}, err
	}
	if found, err := vm.Has(o, key); !found || err != nil {
		return Empty, err
	}
	return vm.Get(o, key)
}

// SetIndex is Set with an integer key.
func (vm *VM) SetIndex(o Value, i int64, v Value) error {
	if elements := vm.elements(vm.Ref(o)); uint64(i) < uint64(len(elements)) && elements[i] != heap.Hole && !vm.hasFrozenElements(vm.Ref(o)) {
		vm.fuel--
		heap.Store(&elements[i], vm.Raw(v))
		return nil
	}
	key, err := vm.IndexKey(i)
	if err != nil {
		return err
	}
	return vm.Set(o, key, v)
}

// CreateIndex is CreateData with an integer key.
func (vm *VM) CreateIndex(o Value, i int64, v Value) error {
	if elements, ok := vm.Dense(o); ok && i <= int64(len(elements)) {
		if vm.fuel--; i == int64(len(elements)) {
			return vm.Append(o, v)
		}
		heap.Store(&elements[i], vm.Raw(v))
		return nil
	}
	key, err := vm.IndexKey(i)
	if err != nil {
		return err
	}
	return vm.CreateData(o, key, v)
}

// DeleteIndex is DeleteOrThrow with an integer key.
func (vm *VM) DeleteIndex(o Value, i int64) error {
	key, err := vm.IndexKey(i)
	if err != nil {
		return err
	}
	return vm.DeleteOrThrow(o, key)
}

// LengthOf is LengthOfArrayLike.
func (vm *VM) LengthOf(o Value) (int64, error) {
	if vm.Is(o, ClassArray) {
		return vm.ArrayLen(o), nil
	}
	length, err := vm.Get(o, KeyLength)
	if err != nil {
		return 0, err
	}
	return vm.ToLength(length)
}

// ListFromArrayLike copies the elements of an object to a new list, with no holes.
func (vm *VM) ListFromArrayLike(o Value) (Value, error) {
	if !o.IsObject() {
		return Value{}, vm.TypeError("expected an array or an array-like object, not " + vm.Describe(o))
	}
	length, err := vm.LengthOf(o)
	if err != nil {
		return Value{}, err
	}
	if length > maxStack {
		return Value{}, vm.stackOverflow()
	}
	list, err := vm.NewArrayOfLength(length)
	if _, allTyped := vm.RawTypedElement(vm.Raw(o), length-1); allTyped && err == nil {
		const elementCost = 2 * BytesPerFuel
		elements, typed := vm.Elements(list), vm.Ref(o)
		return list, vm.Bulk(len(elements), elementCost, func(from, to int) {
			for i := from; i < to; i++ {
				elements[i], _ = vm.loadTyped(typed, uint32(i))
			}
		})
	}
	loop := vm.Loop()
	for i := int64(0); i < length && err == nil; i++ {
		var element Value
		if err = loop.Next(); err != nil {
			break
		}
		if element, err = vm.GetIndex(o, i); err == nil {
			vm.SetElement(list, i, element)
		}
	}
	return list, err
}
