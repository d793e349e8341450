package interp

import (
	"math/bits"
	"slices"

	"github.com/djs-go/djs/heap"
)

// KeyAt returns entry i of a list of keys.
func (vm *VM) KeyAt(keys Value, i int64) Key { return Key{vm.Element(keys, i)} }

// AppendKey adds to a list of keys. Such a list must never reach a script.
func (vm *VM) AppendKey(keys Value, key Key) error { return vm.Append(keys, key.v) }

// OwnKeys is [[OwnPropertyKeys]]. It returns a new list for KeyAt.
func (vm *VM) OwnKeys(o Value) (Value, error) {
	if e := vm.exotic(o); e != nil && e.OwnKeys != nil {
		if err := vm.enterExotic(); err != nil {
			return Value{}, err
		}
		defer vm.Leave()
		return e.OwnKeys(vm, o)
	}
	return vm.OrdinaryOwnKeys(o, 0)
}

// OrdinaryOwnKeys lists the indexes below virtual, which an exotic object has
// without storing them, and then the keys that the object stores.
func (vm *VM) OrdinaryOwnKeys(o Value, virtual int64) (Value, error) {
	vm.Accrue(fuelPerIteration)
	var present int64
	elements := vm.elements(vm.Ref(o))
	err := vm.Bulk(len(elements), wordBytes, func(from, to int) {
		var n int64
		for _, element := range elements[from:to] {
			if element != heap.Hole {
				n++
			}
		}
		present += n
	})
	if err != nil {
		return Value{}, err
	}
	_, count := vm.shapeTable(vm.shapeOf(vm.Ref(o)))
	list, err := vm.NewArrayOfLength(virtual + present + int64(count) + 1)
	if err != nil {
		return Value{}, err
	}
	r, keys := vm.Ref(o), vm.Elements(list)[:0]
	elements = vm.elements(r)
	err = vm.Bulk(int(virtual)+len(elements), 2*wordBytes, func(from, to int) {
		found, first := keys, int(virtual)
		for ; from < min(to, first); from++ {
			found = append(found, heap.Value(from))
		}
		for i, element := range elements[max(from, first)-first : max(to, first)-first] {
			if element != heap.Hole {
				found = append(found, heap.Value(from-first+i))
			}
		}
		keys = found
	})
	if err != nil {
		return Value{}, err
	}
	if vm.h.Words[r]&flagSparse != 0 {
		if keys, err = vm.appendTableKeys(keys, r, heap.TagInt); err == nil {
			err = vm.sortIndexes(keys[virtual:], 1<<31)
		}
		if err != nil {
			return Value{}, err
		}
	}
	return vm.finishKeys(list, keys, o)
}

// OwnNames is OrdinaryOwnKeys without the indexes, however many there are.
func (vm *VM) OwnNames(o Value) (Value, error) {
	_, count := vm.shapeTable(vm.shapeOf(vm.Ref(o)))
	list, err := vm.NewArrayOfLength(int64(count) + 1)
	if err != nil {
		return Value{}, err
	}
	return vm.finishKeys(list, vm.Elements(list)[:0], o)
}

// finishKeys adds an object's strings and symbols to the keys that a list has so far.
func (vm *VM) finishKeys(list Value, keys []heap.Value, o Value) (_ Value, err error) {
	if vm.ClassOf(o) == ClassArray {
		keys = append(keys, KeyLength.v.bits)
	}
	for _, tag := range [...]heap.Tag{heap.TagString, heap.TagSymbol} {
		if keys, err = vm.appendTableKeys(keys, vm.Ref(o), tag); err != nil {
			return Value{}, err
		}
	}
	vm.h.Words[vm.Ref(list)+arrayLength] = heap.Value(len(keys))
	return list, nil
}

func (vm *VM) appendTableKeys(keys []heap.Value, o heap.Ref, tag heap.Tag) ([]heap.Value, error) {
	table, count := vm.shapeTable(vm.shapeOf(o))
	err := vm.Bulk(int(count), 2*wordBytes, func(from, to int) {
		for i := from; i < to; i++ {
			if key := vm.h.Words[tableEntry(table, uint32(i))]; key.Tag() == tag && !vm.isPrivate(key) {
				keys = append(keys, key)
			}
		}
	})
	return keys, err
}

// sortIndexes splits on one bit after another until the parts are small enough to
// sort between two charges.
func (vm *VM) sortIndexes(keys []heap.Value, bit heap.Value) error {
	if len(keys) <= smallCell {
		err := vm.Charge(int64(len(keys) * bits.Len(uint(len(keys)))))
		slices.Sort(keys)
		return err
	}
	low := 0
	err := vm.Bulk(len(keys), BytesPerFuel, func(from, to int) {
		for i := from; i < to; i++ {
			if keys[i]&bit == 0 {
				keys[i], keys[low] = keys[low], keys[i]
				low++
			}
		}
	})
	if err == nil {
		err = vm.sortIndexes(keys[:low], bit>>1)
	}
	if err != nil {
		return err
	}
	return vm.sortIndexes(keys[low:], bit>>1)
}

// An Enumeration goes through the enumerable own properties of an object, in
// order. It takes the keys at the start, and asks whether each is still there and
// enumerable when it comes to it.
type Enumeration struct {
	vm      *VM
	object  Value
	keys    Value // a list, or the shape that the object had
	next    int64
	count   int64
	symbols bool
	// excluded, if it is an object, has the keys to pass over.
	excluded Value
	// slot is where the object has the current property, if it is still known.
	slot int64
	loop Loop
}

// Enumerate starts an Enumeration, of the keys that are strings or also of symbols.
// It is a Loop too: Next releases the handles made since.
func (vm *VM) Enumerate(o Value, symbols bool) (Enumeration, error) {
	e := Enumeration{vm: vm, object: o, symbols: symbols}
	if vm.hasOnlyShapedNames(vm.Ref(o), symbols) {
		e.keys = vm.shapeHandle(o)
		_, count := vm.shapeTable(vm.Ref(e.keys))
		e.count = int64(count)
	} else {
		vm.Accrue(2 * fuelPerIteration)
		var err error
		if e.keys, err = vm.OwnKeys(o); err != nil {
			return e, err
		}
		e.count = vm.ArrayLen(e.keys)
	}
	e.loop = vm.Loop()
	return e, nil
}

// hasOnlyShapedNames reports whether an object's shape lists all its keys, in order.
func (vm *VM) hasOnlyShapedNames(o heap.Ref, symbols bool) bool {
	header := vm.h.Words[o]
	if classes[header.Class()].Exotic != nil || vm.isDictionary(header.Ref()) || len(vm.elements(o)) != 0 || vm.config.NoFastPaths {
		return false
	}
	if symbols && vm.h.Words[header.Ref()+shapeFlags]&shapeIrregular != 0 {
		table, count := vm.shapeTable(header.Ref())
		vm.fuel -= int64(count) / 4
		for i := range count {
			if !vm.h.Words[tableEntry(table, i)].IsString() {
				return false
			}
		}
	}
	return true
}

// Bound returns a number of properties that the Enumeration will not pass.
func (e *Enumeration) Bound() int64 { return e.count }

// Next returns the next key, if there is one.
func (e *Enumeration) Next() (Key, bool, error) {
	vm := e.vm
	for e.next < e.count {
		if err := e.loop.Next(); err != nil {
			return Key{}, false, err
		}
		i := e.next
		e.next, e.slot = i+1, -1
		var key Key
		if e.keys.IsCell() {
			table, _ := vm.shapeTable(vm.Ref(e.keys))
			entry := vm.h.Words[tableEntry(table, uint32(i)):]
			if !entry[0].IsString() {
				continue
			}
			if key = (Key{vm.Handle(entry[0])}); e.excludes(key) {
				continue
			}
			if attrs := Attrs(entry[1]); vm.shapeOf(vm.Ref(e.object)) == vm.Ref(e.keys) {
				if attrs&Enumerable == 0 {
					continue
				}
				if attrs&(attrAccessor|attrComputed) == 0 {
					e.slot = i
				}
				return key, true, nil
			}
		} else if key = vm.KeyAt(e.keys, i); key.IsSymbol() && !e.symbols || e.excludes(key) {
			continue
		}
		vm.Accrue(fuelPerSlowPath)
		if attrs, found, err := vm.OwnAttrs(e.object, key); err != nil || found && attrs&Enumerable != 0 {
			return key, err == nil, err
		}
	}
	return Key{}, false, nil
}

func (e *Enumeration) excludes(key Key) bool {
	if !e.excluded.IsObject() {
		return false
	}
	at, _ := e.vm.findOwn(e.vm.Ref(e.excluded), e.vm.Raw(key.v))
	return at != 0
}

// Value reads the property whose key Next has just returned.
func (e *Enumeration) Value(key Key) (Value, error) {
	vm := e.vm
	if r := vm.Ref(e.object); e.slot >= 0 && vm.shapeOf(r) == vm.Ref(e.keys) {
		return vm.Handle(vm.h.Words[vm.slotAt(r, uint32(e.slot))]), nil
	}
	return vm.Get(e.object, key)
}
