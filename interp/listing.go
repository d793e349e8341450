package interp

import "github.com/djs-go/djs/heap"

// A Listing is what an array gets for each enumerable property.
type Listing uint8

// The listings.
const (
	ListKeys Listing = iota
	ListValues
	ListEntries
)

// ListStored makes the array of Object.keys, values or entries straight from an object's table.
// It returns Empty for an object that is exotic, has indexes, or has a value to compute.
func (vm *VM) ListStored(o Value, what Listing) (Value, error) {
	words, r := vm.h.Words, vm.Ref(o)
	if classes[words[r].Class()].Exotic != nil || words[r]&flagSparse != 0 || words[words[r+1].High()].Len() != 0 || vm.config.NoFastPaths {
		return Empty, nil
	}
	if list, ok := vm.listRegular(r, what); ok {
		return vm.root(list), nil
	}
	_, count := vm.shapeTable(vm.shapeOf(r))
	list, err := vm.NewArrayOfLength(int64(count))
	if err != nil {
		return Value{}, err
	}
	var length int64
	for i, loop := uint32(0), vm.Loop(); i < count; i++ {
		if err := loop.Next(); err != nil {
			return Value{}, err
		}
		table, _ := vm.shapeTable(vm.shapeOf(vm.Ref(o)))
		item, attrs := vm.h.Words[tableEntry(table, i)], Attrs(vm.h.Words[tableEntry(table, i)+1])
		if !item.IsString() || attrs&Enumerable == 0 {
			continue
		}
		if what != ListKeys {
			value := vm.h.Words[vm.slotAt(vm.Ref(o), i)]
			if attrs&(attrAccessor|attrComputed) != 0 {
				return Empty, nil
			} else if what == ListValues {
				item = value
			} else if pair, err := vm.NewArray(vm.root(item), vm.Handle(value)); err != nil {
				return Value{}, err
			} else {
				item, vm.fuel = vm.Raw(pair), vm.fuel-fuelPerHop
			}
		}
		heap.Store(vm.elementAt(list, length), item)
		length++
	}
	return list, vm.ResizeArray(list, length)
}

// listRegular is ListStored on raw values, for an object that isRegular.
func (vm *VM) listRegular(o heap.Ref, what Listing) (heap.Value, bool) {
	if !vm.isRegular(o) {
		return 0, false
	}
	keys := vm.ShapeKeys(heap.Value(vm.shapeOf(o)))
	list, items, ok := vm.RawArray(int64(keys.Len()))
	if vm.fuel -= 2 + int64(len(items)/2); what == ListKeys {
		for i := range items {
			items[i] = keys.At(i)
		}
		return list, ok
	}
	slots := vm.slotsOf(o)
	copy(items[copy(items, slots.inline):], slots.overflow)
	for i := 0; what == ListEntries && ok && i < len(items); i++ {
		items[i], ok = vm.RawPair(keys.At(i), items[i])
	}
	return list, ok
}
