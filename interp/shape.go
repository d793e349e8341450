package interp

import "github.com/djs-go/djs/heap"

// A shape gives an object's prototype, its class and size, and which property is in
// which slot. Objects that were built the same way share one, found through the
// heap's weak table of transitions. A dictionary has a shape of its own, which is
// replaced on a change only if a cache has seen it.
//
// These are offsets in its cell.
const (
	shapeProto = 1 + iota
	shapeParent
	shapeTableField
	shapeCount
	// shapeLayout has the upper half of the objects' header, with the offset of
	// their first slot in place of the kind.
	shapeLayout
	shapeFlags
	shapeHash
	// shapeOutgrown, in a root, is how many slots its objects turned out to need,
	// if that is more than they have inline.
	shapeOutgrown
	shapeWords
	// shapeFirstLive, in a dictionary, is a count of leading entries that are all deleted.
	shapeFirstLive = shapeOutgrown
)

const (
	shapeDictionary heap.Value = 1 << iota
	shapeCached
	shapeHasEnumerable
	// shapeIrregular, outside a dictionary, says that some property is not an enumerable value
	// with a string for a key.
	shapeIrregular
)

const (
	// maxShapedProperties is the most properties outside a dictionary.
	maxShapedProperties = 96
	// maxShapedKey is the longest key outside a dictionary, since a shared table may
	// outlive the objects that had the key.
	maxShapedKey   = 128
	maxInlineSlots = 64
)

// layout describes the objects of a shape.
type layout uint32

func makeLayout(class Class, extraFields, inline uint32) layout {
	first := heap.ObjectFields + uint32(classes[class].Fields) + extraFields
	return layout(heap.ObjectHeader(uint8(class), uint8(first+inline))>>32)&^0xFF | layout(first)
}

func (l layout) firstSlot() uint32 { return uint32(uint8(l)) }
func (l layout) words() uint32     { return uint32(uint8(l >> 16)) }
func (l layout) inline() uint32    { return l.words() - l.firstSlot() }

// header returns an object header with no shape in it.
func (l layout) header() heap.Value { return heap.Value(l&^0xFF|layout(heap.KindObject)) << 32 }

func (vm *VM) layoutOf(shape heap.Ref) layout { return layout(vm.h.Words[shape+shapeLayout]) }

func (vm *VM) shapeOf(o heap.Ref) heap.Ref { return vm.h.Words[o].Ref() }

func (vm *VM) shapeHandle(o Value) Value { return vm.handle(heap.TagCell, vm.shapeOf(vm.Ref(o))) }

func (vm *VM) setShape(o, shape heap.Ref) {
	heap.Store(&vm.h.Words[o], heap.Pair(shape, vm.h.Words[o].High()))
}

func (vm *VM) shapeTable(shape heap.Ref) (table heap.Ref, count uint32) {
	return vm.h.Words[shape+shapeTableField].Ref(), uint32(vm.h.Words[shape+shapeCount])
}

func (vm *VM) isDictionary(shape heap.Ref) bool {
	return vm.h.Words[shape+shapeFlags]&shapeDictionary != 0
}

func shapeAt(words []heap.Value, shape heap.Ref) *[shapeWords]heap.Value {
	return (*[shapeWords]heap.Value)(words[shape : uint(shape)+shapeWords : uint(shape)+shapeWords])
}

// slotAt returns where an object keeps slot i.
func (vm *VM) slotAt(o heap.Ref, i uint32) heap.Ref {
	return slotIn(vm.h.Words, o, vm.layoutOf(vm.shapeOf(o)), i)
}

func slotIn(words []heap.Value, o heap.Ref, l layout, i uint32) heap.Ref {
	if i += l.firstSlot(); i >= l.words() {
		o, i = words[o+1].Ref()+1, i-l.words()
	}
	return o + heap.Ref(i)
}

// rootShape returns the shape of an object that has no properties yet.
func (vm *VM) rootShape(proto Value, l layout) (Value, error) {
	var identity uint32
	if proto.IsObject() {
		var err error
		if identity, err = vm.Identity(proto); err != nil {
			return Value{}, err
		}
		if vm.h.Words[vm.Ref(proto)]&flagAncestor != 0 {
			l |= layout(flagPlain >> 32)
		}
	} else {
		l |= layout(flagPlain >> 32)
	}
	hash, raw, words := mixHash(identity^mixHash(uint32(l))), vm.Raw(proto), vm.h.Words
	found, probes := vm.h.Transitions.Find(hash, func(r heap.Ref) bool {
		return words[r+shapeCount] == 0 && words[r+shapeProto] == raw && layout(words[r+shapeLayout]) == l
	})
	if vm.Accrue(fuelPerIteration + probes); found != 0 {
		return vm.handle(heap.TagCell, found), nil
	}
	if err := vm.reserveEntry(&vm.h.Transitions); err != nil {
		return Value{}, err
	}
	r, err := vm.newVector(heap.KindVector, shapeWords-1, 0)
	if err != nil {
		return Value{}, err
	}
	shape := vm.h.Words[r:][:shapeWords]
	shape[shapeProto], shape[shapeLayout], shape[shapeHash] = vm.Raw(proto), heap.Value(l), heap.Value(hash)
	vm.h.Transitions.Add(hash, r)
	return vm.handle(heap.TagCell, r), nil
}

// findTransition returns the shape that has one more property, if it exists.
func (vm *VM) findTransition(parent heap.Ref, key heap.Value, attrs Attrs) (child heap.Ref, hash uint32) {
	words := vm.h.Words
	hash = mixHash(uint32(words[parent+shapeHash]) ^ vm.keyHash(key) + uint32(attrs))
	child, probes := vm.h.Transitions.Find(hash, func(r heap.Ref) bool {
		if words[r+shapeParent].Ref() != parent {
			return false
		}
		table, count := vm.shapeTable(r)
		last := tableEntry(table, count-1)
		return words[last] == key && Attrs(words[last+1]) == attrs
	})
	vm.Accrue(2 + probes)
	return child, hash
}

// transition returns the shape that has one more property.
func (vm *VM) transition(parent Value, key Key, attrs Attrs) (Value, error) {
	found, hash := vm.findTransition(vm.Ref(parent), vm.Raw(key.v), attrs)
	if found != 0 {
		return vm.handle(heap.TagCell, found), nil
	}
	if err := vm.reserveEntry(&vm.h.Transitions); err != nil {
		return Value{}, err
	}
	tableRef, count := vm.shapeTable(vm.Ref(parent))
	table := vm.handle(heap.TagCell, tableRef)
	if count == 0 || uint32(vm.h.Words[tableRef+tableUsed]) != count || tableCapacity(vm.h.Words[tableRef]) == count {
		var err error
		if table, err = vm.copyTable(parent, count); err != nil {
			return Value{}, err
		}
	}
	r, err := vm.copyShape(parent)
	if err != nil {
		return Value{}, err
	}
	vm.appendEntry(vm.Ref(table), vm.Raw(key.v), attrs)
	shape := vm.h.Words[r:][:shapeWords]
	shape[shapeParent], shape[shapeTableField] = vm.Raw(parent), vm.Raw(table)
	shape[shapeCount], shape[shapeHash] = heap.Value(count+1), heap.Value(hash)
	if attrs&Enumerable != 0 {
		shape[shapeFlags] |= shapeHasEnumerable
	}
	if !key.v.IsString() || attrs&(Enumerable|attrAccessor|attrComputed) != Enumerable {
		shape[shapeFlags] |= shapeIrregular
	}
	vm.h.Transitions.Add(hash, r)
	vm.Accrue(4*fuelPerIteration + int64(count))
	if count >= vm.layoutOf(r).inline() {
		root := r
		for range count + 1 {
			root = vm.h.Words[root+shapeParent].Ref()
		}
		vm.h.Words[root+shapeOutgrown] = max(vm.h.Words[root+shapeOutgrown], heap.Value(count+1))
	}
	return vm.handle(heap.TagCell, r), nil
}

func (vm *VM) copyShape(shape Value) (heap.Ref, error) {
	r, err := vm.alloc(shapeWords)
	if err == nil {
		copy(vm.h.Words[r:][:shapeWords], vm.h.Words[vm.Ref(shape):])
		vm.h.Words[r+shapeFlags] &^= shapeCached
	}
	return r, err
}

// replay gives an object that is not a dictionary the shape with the same keys,
// but this prototype and the attributes that change returns.
func (vm *VM) replay(o, proto Value, change func(i uint32, key heap.Value, attrs Attrs) Attrs) error {
	mark := vm.Mark()
	defer vm.Drop(mark)
	root, err := vm.rootShape(proto, vm.layoutOf(vm.shapeOf(vm.Ref(o)))&^layout(flagPlain>>32))
	if err != nil {
		return err
	}
	_, count := vm.shapeTable(vm.shapeOf(vm.Ref(o)))
	shape, loop := vm.Var(root), vm.Loop()
	for i := range count {
		if err := loop.Next(); err != nil {
			return err
		}
		table, _ := vm.shapeTable(vm.shapeOf(vm.Ref(o)))
		key, attrs := vm.h.Words[tableEntry(table, i)], Attrs(vm.h.Words[tableEntry(table, i)+1])
		next, err := vm.transition(shape.Get(), Key{vm.Handle(key)}, change(i, key, attrs))
		if err != nil {
			return err
		}
		shape.Set(next)
	}
	vm.setShape(vm.Ref(o), shape.Raw().Ref())
	return nil
}

// ownDictionary makes an object a dictionary whose shape no cache has seen, so
// that it may be changed in place. With room, its table can take another entry.
func (vm *VM) ownDictionary(o Value, room bool) error {
	shapeRef := vm.shapeOf(vm.Ref(o))
	flags := vm.h.Words[shapeRef+shapeFlags]
	tableRef, count := vm.shapeTable(shapeRef)
	keepTable := flags&shapeDictionary != 0 && (!room || count < tableCapacity(vm.h.Words[tableRef]))
	if keepTable && flags&shapeCached == 0 {
		return nil
	}
	mark := vm.Mark()
	defer vm.Drop(mark)
	old, table, live := vm.handle(heap.TagCell, shapeRef), vm.handle(heap.TagCell, tableRef), count
	if !keepTable {
		if flags&shapeDictionary != 0 {
			live -= uint32(vm.h.Words[tableRef+tableDeleted])
		}
		var err error
		if table, err = vm.copyTable(old, live); err != nil {
			return err
		}
	}
	r, err := vm.copyShape(old)
	if err != nil {
		return err
	}
	if live < count {
		err = vm.closeGaps(vm.Ref(o))
	}
	shape := vm.h.Words[r:][:shapeWords]
	if !keepTable {
		shape[shapeFirstLive] = 0
	}
	shape[shapeParent], shape[shapeTableField], shape[shapeCount] = 0, vm.Raw(table), heap.Value(live)
	shape[shapeFlags] |= shapeDictionary
	vm.setShape(vm.Ref(o), r)
	return err
}

// reserveProperties gives a dictionary room for more properties, in one step instead of several.
func (vm *VM) reserveProperties(o Value, more uint32) error {
	shape := vm.shapeOf(vm.Ref(o))
	table, count := vm.shapeTable(shape)
	if vm.h.Words[shape+shapeFlags]&(shapeDictionary|shapeCached) != shapeDictionary || vm.h.Words[table+tableDeleted] != 0 {
		return nil
	}
	wanted, inline := count+more, vm.layoutOf(shape).inline()
	if wanted > tableCapacity(vm.h.Words[table]) {
		larger, err := vm.copyTable(vm.handle(heap.TagCell, shape), wanted-1-wanted/5) // it adds a quarter
		if err != nil {
			return err
		}
		heap.Store(&vm.h.Words[vm.shapeOf(vm.Ref(o))+shapeTableField], vm.Raw(larger))
	}
	if wanted <= inline+vm.overflowRoom(vm.Ref(o)) {
		return nil
	}
	return vm.growSlots(o, wanted-inline)
}

// closeGaps moves a dictionary's values over the slots of its deleted entries. The object
// must be whole for the next run, so this finishes even if the run ends on the way.
func (vm *VM) closeGaps(o heap.Ref) (ended error) {
	words := vm.h.Words
	table, count := vm.shapeTable(vm.shapeOf(o))
	vm.changing(o)
	var to uint32
	for i := range count {
		if i%smallCell == 0 {
			ended = vm.Charge(2 * int64(min(count-i, smallCell)))
		}
		if words[tableEntry(table, i)] != heap.Done || i < fixedEntries {
			from := vm.slotAt(o, i)
			value := words[from]
			words[from] = heap.Undefined
			words[vm.slotAt(o, to)] = value
			to++
		}
	}
	return ended
}
