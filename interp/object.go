package interp

import (
	"math"

	"github.com/djs-go/djs/heap"
)

// The flags in an object's header.
const (
	flagCallable    = heap.FlagWide // objects have no use for the flags of strings
	flagConstructor = heap.FlagAtom
)

const (
	flagSealed = heap.FlagUser << iota // not extensible
	// flagWatched says that a cache depends on the object's layout.
	flagWatched
	// flagSparse says that some array indexes are in the table, not the elements.
	flagSparse
	// flagPlain says that an element can be added without looking further, unless
	// holesInherit is set: the object is extensible and not sparse, and its
	// prototype is null or an ancestor.
	flagPlain
	// flagAncestor marks a realm's Object.prototype and Array.prototype.
	flagAncestor
)

// defaultSlots is the inline room of an object whose properties are not known.
const defaultSlots = 4

func (vm *VM) field(o heap.Ref, i int) *heap.Value {
	return &vm.h.Words[o+heap.ObjectFields+heap.Ref(i)]
}

// Field returns an internal field of an object.
func (vm *VM) Field(o Value, i int) Value { return vm.Handle(*vm.field(vm.Ref(o), i)) }

// RawField returns an internal field, for code that does not allocate.
func (vm *VM) RawField(o Value, i int) heap.Value { return *vm.field(vm.Ref(o), i) }

// SetField changes an internal field of an object.
func (vm *VM) SetField(o Value, i int, v Value) { heap.Store(vm.field(vm.Ref(o), i), vm.Raw(v)) }

// allocObject makes an object with the values of its first slots.
func (vm *VM) allocObject(shape Value, values ...Value) (heap.Ref, error) {
	o, err := vm.alloc(int64(vm.layoutOf(vm.Ref(shape)).words()))
	if err == nil {
		vm.initObject(o, vm.Ref(shape), values)
	}
	return o, err
}

// initObject leaves the fields and the other slots undefined, and an array empty.
func (vm *VM) initObject(o, shape heap.Ref, values []Value) {
	l := vm.layoutOf(shape)
	cell := vm.h.Words[o:][:l.words()]
	heap.Fill(cell[heap.ObjectFields:], heap.Undefined)
	cell[0], cell[1] = l.header()|heap.Value(shape), 0
	if Class(cell[0].Class()) == ClassArray {
		cell[arrayLength] = 0
	}
	for i, v := range values {
		cell[int(l.firstSlot())+i] = vm.Raw(v)
	}
}

func (vm *VM) newShaped(shape Value) (Value, error) {
	r, err := vm.allocObject(shape)
	if err != nil {
		return Value{}, err
	}
	return vm.handle(heap.TagObject, r), nil
}

// NewObject makes an empty object, as {} does.
func (vm *VM) NewObject() (Value, error) { return vm.NewRecord(emptyRecord) }

// NewObjectWithRoom is NewObject for an object that will get about n properties.
func (vm *VM) NewObjectWithRoom(n int) (Value, error) {
	return vm.newWithProto(ClassObject, vm.Intrinsic(ObjectPrototype), uint32(min(n, maxInlineSlots)))
}

// NewWithProto makes an object of a class. The prototype is an object or null.
func (vm *VM) NewWithProto(class Class, proto Value) (Value, error) {
	if class == ClassObject {
		return vm.newWithProto(class, proto, defaultSlots)
	}
	return vm.newWithProto(class, proto, 0)
}

func (vm *VM) newWithProto(class Class, proto Value, slots uint32) (Value, error) {
	shape, err := vm.rootShape(proto, makeLayout(class, 0, slots))
	if err != nil {
		return Value{}, err
	}
	return vm.newShaped(shape)
}

// NewFromConstructor makes an object whose prototype is newTarget's prototype
// property, or else the fallback of newTarget's realm. With an undefined
// newTarget, it is the fallback of this realm.
func (vm *VM) NewFromConstructor(class Class, newTarget Value, fallback Intrinsic) (Value, error) {
	vm.Accrue(fuelPerIteration * 2)
	proto, err := vm.PrototypeFor(newTarget, fallback)
	if err != nil {
		return Value{}, err
	}
	return vm.NewWithProto(class, proto)
}

// PrototypeFor is GetPrototypeFromConstructor.
func (vm *VM) PrototypeFor(newTarget Value, fallback Intrinsic) (Value, error) {
	if newTarget.IsUndefined() {
		return vm.RequireIntrinsic(fallback)
	}
	proto, err := vm.Get(newTarget, KeyPrototype)
	if err != nil || proto.IsObject() {
		return proto, err
	}
	realm, err := vm.FunctionRealm(newTarget)
	if err != nil {
		return Value{}, err
	}
	return vm.InRealm(realm, func() (Value, error) { return vm.RequireIntrinsic(fallback) })
}

// MakeCallable lets the Call of a new object's class run.
func (vm *VM) MakeCallable(o Value, constructor bool) {
	vm.h.Words[vm.Ref(o)] |= flagCallable
	if constructor {
		vm.h.Words[vm.Ref(o)] |= flagConstructor
	}
}

// IsCallable reports whether v is a function.
func (vm *VM) IsCallable(v Value) bool {
	return v.IsObject() && vm.h.Words[vm.Ref(v)]&flagCallable != 0
}

// IsConstructor reports whether new can be applied to v.
func (vm *VM) IsConstructor(v Value) bool {
	return v.IsObject() && vm.h.Words[vm.Ref(v)]&flagConstructor != 0
}

// An object's identity is kept in the spare bits of its overflow slots' header,
// clear of the collector's own flag.
const (
	identityShift = 41
	identityMask  = 1<<(64-identityShift) - 1
)

// KnownIdentity returns the hash that Identity gave an object or a symbol, or
// zero if it has given none.
func (vm *VM) KnownIdentity(v heap.Value) uint32 {
	if !v.IsObject() {
		return vm.keyHash(v) | 1<<31
	}
	return uint32(vm.h.Words[vm.h.Words[v.Ref()+1].Ref()] >> identityShift)
}

// Identity returns a hash of an object or a symbol that never changes, and is not
// zero. Objects get theirs in sequence, so that tables can keep neighbours together. It
// runs no script.
func (vm *VM) Identity(v Value) (uint32, error) {
	if known := vm.KnownIdentity(vm.Raw(v)); known != 0 {
		return known, nil
	}
	if vm.h.Words[vm.Ref(v)+1].Ref() == 0 {
		if err := vm.growSlots(v, 0); err != nil {
			return 0, err
		}
	}
	vm.identities++
	identity := max(1, vm.identities&identityMask)
	vm.h.Words[vm.h.Words[vm.Ref(v)+1].Ref()] |= heap.Value(identity) << identityShift
	return identity, nil
}

func (vm *VM) overflowRoom(o heap.Ref) uint32 { return vm.h.Words[vm.h.Words[o+1].Ref()].Len() }

func moreSlots(room uint32) uint32 { return max(3, 2*room) }

// growSlots gives an object this many overflow slots.
func (vm *VM) growSlots(o Value, n uint32) error {
	if n < smallCell {
		if cell, slots, ok := vm.rawCell(uint(n)); ok {
			words, object := vm.h.Words, vm.Ref(o)
			old := words[object+1].Ref()
			if kept := words[old].Len(); kept > 0 {
				slots = slots[copy(slots, words[old+1:][:kept]):]
			}
			heap.Fill(slots, heap.Undefined)
			words[cell.Ref()] |= words[old] >> identityShift << identityShift
			heap.Store(&words[object+1], heap.Pair(cell.Ref(), words[object+1].High()))
			vm.changing(object)
			return nil
		}
	}
	r, err := vm.newVector(heap.KindVector, int64(n), heap.Undefined)
	if err != nil {
		return err
	}
	words, object := vm.h.Words, vm.Ref(o)
	old := words[object+1].Ref()
	if err := Copy(vm, vm.h.Vector(r), vm.h.Vector(old), wordBytes); err != nil {
		return err
	}
	words[r] |= words[old] >> identityShift << identityShift
	heap.Store(&words[object+1], heap.Pair(r, words[object+1].High()))
	vm.changing(object)
	return nil
}

// changing voids the caches that depend on an object's layout.
func (vm *VM) changing(o heap.Ref) {
	if vm.h.Words[o]&flagWatched != 0 {
		vm.h.Words[o] &^= flagWatched
		// At the last epoch nothing is cached any more, so none comes round again.
		if vm.epoch < math.MaxUint32 {
			vm.epoch++
		}
	}
}

// GetPrototypeOf returns an object's prototype, or null.
func (vm *VM) GetPrototypeOf(o Value) (Value, error) {
	if e := vm.exotic(o); e != nil && e.GetPrototypeOf != nil {
		if err := vm.enterExotic(); err != nil {
			return Value{}, err
		}
		defer vm.Leave()
		return e.GetPrototypeOf(vm, o)
	}
	return vm.Proto(o), vm.Charge(fuelPerHop)
}

// Proto returns the prototype that an object stores, without asking a Proxy.
func (vm *VM) Proto(o Value) Value { return vm.Handle(vm.protoOf(vm.Ref(o))) }

func (vm *VM) protoOf(o heap.Ref) heap.Value { return vm.h.Words[vm.shapeOf(o)+shapeProto] }

func (vm *VM) enterExotic() error {
	// The processor predicts no more returns than those of a short chain.
	const shortChain = 8
	if vm.walked > shortChain {
		vm.Accrue(fuelPerHop)
	}
	if err := vm.Charge(fuelPerIteration + fuelPerHop); err != nil {
		return err
	}
	return vm.Enter()
}

// SetPrototypeOf changes an object's prototype, and reports whether it could.
func (vm *VM) SetPrototypeOf(o, proto Value) (bool, error) {
	if e := vm.exotic(o); e != nil && e.SetPrototypeOf != nil {
		if err := vm.enterExotic(); err != nil {
			return false, err
		}
		defer vm.Leave()
		return e.SetPrototypeOf(vm, o, proto)
	}
	object := vm.Ref(o)
	header := vm.h.Words[object]
	if vm.protoOf(object) == vm.Raw(proto) {
		return true, nil
	}
	isObjectPrototype := header&flagAncestor != 0 && Class(header.Class()) == ClassObject
	if header&flagSealed != 0 || isObjectPrototype {
		return false, nil
	}
	for p := vm.Raw(proto); p.IsObject() && Class(vm.h.Words[p.Ref()].Class()) != ClassProxy; p = vm.protoOf(p.Ref()) {
		if err := vm.Charge(fuelPerHop); err != nil || p.Ref() == object {
			return false, err
		}
	}
	if vm.isDictionary(header.Ref()) {
		if err := vm.ownDictionary(o, false); err != nil {
			return false, err
		}
		heap.Store(&vm.h.Words[vm.shapeOf(vm.Ref(o))+shapeProto], vm.Raw(proto))
	} else if err := vm.replay(o, proto, func(_ uint32, _ heap.Value, attrs Attrs) Attrs { return attrs }); err != nil {
		return false, err
	}
	vm.changing(vm.Ref(o))
	vm.h.Words[vm.Ref(o)] &^= flagPlain
	vm.holesInherit = vm.holesInherit || header&flagAncestor != 0
	return true, nil
}

// IsExtensible reports whether an object can get new properties.
func (vm *VM) IsExtensible(o Value) (bool, error) {
	if e := vm.exotic(o); e != nil && e.IsExtensible != nil {
		if err := vm.enterExotic(); err != nil {
			return false, err
		}
		defer vm.Leave()
		return e.IsExtensible(vm, o)
	}
	return vm.h.Words[vm.Ref(o)]&flagSealed == 0, nil
}

// PreventExtensions stops an object from getting new properties, and reports
// whether it could.
func (vm *VM) PreventExtensions(o Value) (bool, error) {
	if e := vm.exotic(o); e != nil && e.PreventExtensions != nil {
		if err := vm.enterExotic(); err != nil {
			return false, err
		}
		defer vm.Leave()
		return e.PreventExtensions(vm, o)
	}
	vm.OrdinaryPreventExtensions(o)
	return true, nil
}

// OrdinaryPreventExtensions is PreventExtensions without an exotic object's override.
func (vm *VM) OrdinaryPreventExtensions(o Value) {
	header := &vm.h.Words[vm.Ref(o)]
	*header = *header&^flagPlain | flagSealed
}
