package interp

import "github.com/djs-go/djs/heap"

// Attrs is a property's attributes.
type Attrs uint8

// The attributes.
const (
	Writable Attrs = 1 << iota
	Enumerable
	Configurable
	// attrAccessor says that the slot holds a cell with a getter and a setter.
	attrAccessor
	// attrComputed says that the slot may not hold the value as it is: it is Lazy,
	// or an array's length. Only a function's prototype is ever cached.
	attrComputed

	// Default is the attributes that assignment gives.
	Default = Writable | Enumerable | Configurable
	// Hidden is the attributes of a builtin method.
	Hidden = Writable | Configurable
)

// Offsets in an accessor's cell.
const (
	accessorGetter = 1
	accessorSetter = 2
)

// findOwn returns the word where an object stores a property, or zero.
func (vm *VM) findOwn(o heap.Ref, key heap.Value) (heap.Ref, Attrs) {
	words := vm.h.Words
	header := words[o]
	if key.IsInt() {
		if elements := words[o+1].High(); uint32(key) < words[elements].Len() {
			if at := elements + 1 + key.Ref(); words[at] != heap.Hole {
				if words[elements]&flagFrozen != 0 {
					return at, Enumerable
				}
				return at, Default
			}
		}
		if header&flagSparse == 0 {
			return 0, 0
		}
	} else if Class(header.Class()) == ClassArray && key == KeyLength.v.bits {
		if words[o+arrayLength].IsInt() {
			return o + arrayLength, attrComputed | Writable
		}
		return o + arrayLength, attrComputed
	}
	shape := shapeAt(words, header.Ref())
	table := shape[shapeTableField].Ref()
	i, found := vm.findEntry(table, uint32(shape[shapeCount]), key)
	if !found {
		return 0, 0
	}
	return slotIn(words, o, layout(shape[shapeLayout]), i), Attrs(words[tableEntry(table, i)+1])
}

// A place is where a lookup ended: at a property, at an exotic object that claims
// the key, or nowhere. It is raw.
type place struct {
	holder, at heap.Ref
	attrs      Attrs
	exotic     bool
}

// lookup follows the prototype chain from o. It does not allocate.
func (vm *VM) lookup(o heap.Ref, key heap.Value) (place, error) {
	// A long chain is not in the processor's nearest cache.
	const nearHops = 8
	for hops := int64(0); ; hops++ {
		if err := vm.Charge(fuelPerHop + min(hops/nearHops, 1)); err != nil {
			return place{}, err
		}
		if e := classes[vm.h.Words[o].Class()].Exotic; e != nil && vm.claims(e, key) {
			return place{holder: o, exotic: true}, nil
		}
		if at, attrs := vm.findOwn(o, key); at != 0 {
			return place{holder: o, at: at, attrs: attrs}, nil
		}
		proto := vm.protoOf(o)
		if !proto.IsObject() {
			return place{}, nil
		}
		o = proto.Ref()
	}
}

// readData returns the value of a data property. It runs no script.
func (vm *VM) readData(p place) (Value, error) {
	value := vm.h.Words[p.at]
	class := Class(vm.h.Words[p.holder].Class())
	switch {
	case p.attrs&attrComputed == 0:
	case class == ClassArray && p.at == p.holder+arrayLength:
		return Int(uint32(value)), nil
	case class == ClassObject:
		return vm.readLazyGlobal(p)
	case value == heap.Lazy && class == ClassClosure:
		return vm.materialisePrototype(vm.handle(heap.TagObject, p.holder))
	case value == heap.Lazy:
		return vm.describeLazyStack(vm.handle(heap.TagObject, p.holder))
	}
	return vm.Handle(value), nil
}

func (vm *VM) materialisePrototype(f Value) (Value, error) {
	value, err := vm.newFunctionPrototype(f)
	if err == nil {
		at, _ := vm.findOwn(vm.Ref(f), KeyPrototype.v.bits)
		heap.Store(&vm.h.Words[at], vm.Raw(value))
	}
	return value, err
}

// addOwn adds a property that the object does not have. It runs no script.
func (vm *VM) addOwn(o Value, key Key, value Value, attrs Attrs) error {
	if key.IsIndex() {
		return vm.addElement(o, key.Index(), value, attrs)
	}
	return vm.addSlot(o, key, value, attrs)
}

// addKnownSlot is addSlot for an object that has room, when the next shape exists.
func (vm *VM) addKnownSlot(o heap.Ref, key, value heap.Value, attrs Attrs) bool {
	words := vm.h.Words
	shape := shapeAt(words, words[o].Ref())
	count, l := uint32(shape[shapeCount]), layout(shape[shapeLayout])
	if key.IsInt() || shape[shapeFlags]&shapeDictionary != 0 || count >= l.inline()+words[words[o+1].Ref()].Len() {
		return false
	}
	next, _ := vm.findTransition(words[o].Ref(), key, attrs)
	if next != 0 {
		vm.setShape(o, next)
		heap.Store(&words[slotIn(words, o, l, count)], value)
		vm.changing(o)
	}
	return next != 0
}

func (vm *VM) addSlot(o Value, key Key, value Value, attrs Attrs) error {
	if vm.addKnownSlot(vm.Ref(o), vm.Raw(key.v), vm.Raw(value), attrs) {
		return nil
	}
	mark := vm.Mark()
	shapeRef := vm.shapeOf(vm.Ref(o))
	_, count := vm.shapeTable(shapeRef)
	next := Undefined
	var err error
	if vm.isDictionary(shapeRef) || count >= maxShapedProperties || key.IsIndex() ||
		key.v.IsString() && vm.StringLen(key.v) > maxShapedKey {
		err = vm.ownDictionary(o, true)
		_, count = vm.shapeTable(vm.shapeOf(vm.Ref(o)))
	} else {
		next, err = vm.transition(vm.handle(heap.TagCell, shapeRef), key, attrs)
	}
	if err != nil {
		return err
	}
	inline := vm.layoutOf(vm.shapeOf(vm.Ref(o))).inline()
	if room := vm.overflowRoom(vm.Ref(o)); count >= inline+room {
		if err := vm.growSlots(o, moreSlots(room)); err != nil {
			return err
		}
	}
	object := vm.Ref(o)
	if next.IsCell() {
		vm.setShape(object, vm.Ref(next))
	} else {
		shape := vm.shapeOf(object)
		table, _ := vm.shapeTable(shape)
		vm.appendEntry(table, vm.Raw(key.v), attrs)
		vm.h.Words[shape+shapeCount]++
		if attrs&Enumerable != 0 {
			vm.h.Words[shape+shapeFlags] |= shapeHasEnumerable
		}
		vm.Accrue(fuelPerIteration)
	}
	heap.Store(&vm.h.Words[vm.slotAt(object, count)], vm.Raw(value))
	vm.changing(object)
	vm.Drop(mark)
	return nil
}

// changeAttrs gives the properties in an object's table the attributes that
// change returns. If only is not negative, that is the one entry that changes.
func (vm *VM) changeAttrs(o Value, only int64, change func(key heap.Value, attrs Attrs) Attrs) error {
	if !vm.isDictionary(vm.shapeOf(vm.Ref(o))) {
		err := vm.replay(o, vm.Proto(o), func(i uint32, key heap.Value, attrs Attrs) Attrs {
			if only < 0 || int64(i) == only {
				return change(key, attrs)
			}
			return attrs
		})
		vm.changing(vm.Ref(o))
		return err
	}
	if err := vm.ownDictionary(o, false); err != nil {
		return err
	}
	words, shape := vm.h.Words, vm.shapeOf(vm.Ref(o))
	vm.changing(vm.Ref(o))
	table, count := vm.shapeTable(shape)
	first := uint32(0)
	if only >= 0 {
		first, count = uint32(only), uint32(only)+1
	}
	return vm.Bulk(int(count-first), BytesPerFuel, func(from, to int) {
		for i := from; i < to; i++ {
			if entry := tableEntry(table, first+uint32(i)); words[entry] != heap.Done {
				attrs := change(words[entry], Attrs(words[entry+1]))
				if words[entry+1] = heap.Value(attrs); attrs&Enumerable != 0 {
					words[shape+shapeFlags] |= shapeHasEnumerable
				}
			}
		}
	})
}

// changeAttrsOf is changeAttrs for one property in an object's table.
func (vm *VM) changeAttrsOf(o Value, key Key, change func(Attrs) Attrs) error {
	table, count := vm.shapeTable(vm.shapeOf(vm.Ref(o)))
	i, _ := vm.findEntry(table, count, vm.Raw(key.v))
	return vm.changeAttrs(o, int64(i), func(_ heap.Value, attrs Attrs) Attrs { return change(attrs) })
}

// replaceOwn changes the value and the attributes of a property that exists.
func (vm *VM) replaceOwn(o Value, key Key, value Value, attrs Attrs) error {
	at, old := vm.findOwn(vm.Ref(o), vm.Raw(key.v))
	if attrs != old&^attrComputed {
		table, count := vm.shapeTable(vm.shapeOf(vm.Ref(o)))
		i, inTable := vm.findEntry(table, count, vm.Raw(key.v))
		if !inTable {
			return vm.moveToTable(o, key.Index(), value, attrs)
		}
		if err := vm.changeAttrs(o, int64(i), func(heap.Value, Attrs) Attrs { return attrs }); err != nil {
			return err
		}
		at = vm.slotAt(vm.Ref(o), i)
	}
	heap.Store(&vm.h.Words[at], vm.Raw(value))
	return nil
}
