package interp

import (
	"math"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// nullishAccess throws for a property of null or undefined, without converting the key.
func (vm *VM) nullishAccess(v, key Value, verb string) error {
	name := "its properties"
	switch {
	case key.IsString() || key.IsSymbol():
		name = vm.DescribeKey(Key{key})
	case key.IsNumber():
		name = "'" + vm.Describe(key) + "'"
	}
	return vm.nullishSubject(v, name+" cannot be "+verb)
}

// lookupOn is lookup for any value but null and undefined. It does not see a
// string's own properties.
func (vm *VM) lookupOn(v Value, key Key) (place, error) {
	vm.Accrue(fuelPerSlowPath)
	if v.IsObject() {
		return vm.lookup(vm.Ref(v), vm.Raw(key.v))
	}
	return vm.lookup(vm.intrinsic(primitivePrototype(v)).Ref(), vm.Raw(key.v))
}

func (vm *VM) getProperty(ins bytecode.Instr, to, from uint32) error {
	v, key := vm.at(from), vm.siteKey(ins)
	if v.IsNullish() {
		return vm.nullishAccess(v, key.v, "read")
	}
	vm.placeReceiver(ins, to, from)
	var value Value
	var found bool
	var err error
	if vm.isProxy(vm.stack[from]) {
		vm.keepKey(ins, key)
		value, err = vm.exoticGet(v, key, v)
	} else if !v.IsObject() && !v.IsString() {
		vm.keepKey(ins, key)
		value, err = vm.GetFrom(vm.Intrinsic(primitivePrototype(v)), key, v)
	} else if value, found, err = vm.stringProperty(v, key); !found {
		var p place
		if p, err = vm.lookupOn(v, key); err != nil {
			return err
		}
		if vm.readable(p) {
			vm.remember(vm.cacheOf(ins), vm.Raw(key.v), vm.readEntry(vm.Raw(v), p), false)
		} else if vm.Is(v, ClassClosure) && p.holder == vm.Ref(v) && p.at == p.holder+closurePrototype && vm.cacheable(place{}) {
			// As for an accessor, the epoch sends the entry down the path that looks at the value, which may be Lazy.
			vm.remember(vm.cacheOf(ins), vm.Raw(key.v), entry{vm.shapeOf(p.holder), 0, vm.stamped(closurePrototype)}, false)
		}
		return vm.readInto(to, p, key, v)
	}
	if err == nil {
		vm.stack[to] = vm.Raw(value)
	}
	return err
}

// placeReceiver does the half of GetMethod that must come before a getter's frame is entered.
func (vm *VM) placeReceiver(ins bytecode.Instr, to, from uint32) {
	if ins.Op() == bytecode.GetMethod {
		vm.stack[to+1] = vm.stack[from]
	}
}

// readInto is read for an instruction: a getter runs in the dispatch loop.
func (vm *VM) readInto(slot uint32, p place, key Key, receiver Value) error {
	if p.attrs&attrAccessor != 0 {
		if getter := vm.h.Words[vm.h.Words[p.at].Ref()+accessorGetter]; getter.IsObject() {
			return vm.invokeGetter(slot, getter, receiver)
		}
	}
	value, err := vm.read(p, key, receiver)
	if err == nil {
		vm.stack[slot] = vm.Raw(value)
	}
	return err
}

// dictionaryEntry finds a stored value in an object that is used as a map, if the name is an
// index or has been a key before. Otherwise it returns zero, and the key too if that is a
// name which the object plainly neither has nor inherits.
func (vm *VM) dictionaryEntry(o, name Value) (at heap.Ref, attrs Attrs, absent heap.Value) {
	words, r, key := vm.h.Words, vm.Ref(o), vm.Raw(name)
	if !o.IsObject() || Class(words[r].Class()) != ClassObject || !vm.isDictionary(words[r].Ref()) {
		return 0, 0, 0
	}
	if key.IsString() && words[key.Ref()+1].High() != 0 {
		key = heap.Box(heap.TagString, words[key.Ref()+1].High())
	} else if key > math.MaxInt32 || words[r]&flagSparse == 0 {
		return 0, 0, 0
	}
	vm.fuel -= fuelPerHop
	if at, attrs = vm.findOwn(r, key); at != 0 && attrs&(attrAccessor|attrComputed) == 0 {
		return at, attrs, 0
	}
	if at != 0 || key.IsInt() || vm.mayBeIndex(key.Ref()) {
		return 0, 0, 0
	}
	if proto := vm.protoOf(r); proto.IsObject() {
		if vm.fuel -= fuelPerHop; proto != vm.intrinsic(ObjectPrototype) {
			return 0, 0, 0
		} else if at, _ = vm.findOwn(proto.Ref(), key); at != 0 {
			return 0, 0, 0
		}
	}
	return 0, 0, key
}

// endsString reports whether v is a string, and neither it nor a prototype has this index.
func (vm *VM) endsString(v, index Value) bool {
	if !v.IsString() || !index.IsInt() || index.Int() < vm.StringLen(v) || vm.holesInherit {
		return false
	}
	proto := vm.intrinsic(StringPrototype).Ref()
	return len(vm.elements(proto)) == 0 && vm.h.Words[proto]&flagSparse == 0 && vm.protoOf(proto) == vm.intrinsic(ObjectPrototype)
}

func (vm *VM) getElement(to uint32, v, name Value) error {
	if at, _, absent := vm.dictionaryEntry(v, name); at != 0 {
		vm.stack[to] = vm.h.Words[at]
		return nil
	} else if absent != 0 || vm.endsString(v, name) {
		vm.stack[to] = heap.Undefined
		vm.Accrue(fuelPerSlowPath)
		return nil
	}
	if v.IsNullish() {
		return vm.nullishAccess(v, name, "read")
	}
	if name.IsInt() && vm.Is(v, ClassTypedArray) {
		if element, ok := vm.loadTyped(vm.Ref(v), uint32(name.bits)); ok && name.Int() >= 0 {
			vm.stack[to] = element
			return nil
		}
	} else if name.IsInt() {
		if parameter, ok := vm.mappedElement(v, int64(name.Int())); ok {
			vm.stack[to] = vm.Raw(parameter)
			return nil
		}
	}
	key, err := vm.keyOperand(name)
	if err != nil {
		return err
	}
	if own, found, err := vm.stringProperty(v, key); found {
		if err == nil {
			vm.stack[to] = vm.Raw(own)
		}
		return err
	}
	if !v.IsObject() {
		value, err := vm.GetFrom(vm.Intrinsic(primitivePrototype(v)), key, v)
		if err == nil {
			vm.stack[to] = vm.Raw(value)
		}
		return err
	}
	p, err := vm.lookupShared(v, key)
	if err != nil {
		return err
	}
	return vm.readInto(to, p, key, v)
}

// lookupShared is lookupOn for a computed key, which it leaves in the shared cache.
func (vm *VM) lookupShared(v Value, key Key) (place, error) {
	p, err := vm.lookupOn(v, key)
	if err == nil && vm.sharable(v, key) && vm.readable(p) {
		vm.share(vm.Raw(key.v), vm.readEntry(vm.Raw(v), p), false)
	}
	return p, err
}

// HasOwnShared is HasOwn for the builtin with InlineHasOwn, which the dispatch loop can
// then answer for the same shape and key.
func (vm *VM) HasOwnShared(o Value, key Key) (bool, error) {
	if e, ok := vm.shared.reads.find(vm.shapeOf(vm.Ref(o)), vm.keyCell(vm.Raw(key.v))); ok {
		if !vm.config.Reference {
			return e.other == 0, nil
		}
		defer vm.redo()()
		return vm.HasOwn(o, key)
	}
	if vm.exotic(o) != nil || !vm.sharable(o, key) {
		return vm.HasOwn(o, key)
	}
	p, err := vm.lookupShared(o, key)
	return p.holder == vm.Ref(o), err
}

// sharable reports whether a lookup with a computed key is worth caching. One in a
// dictionary is not: its keys are many, and its own table is as quick.
func (vm *VM) sharable(v Value, key Key) bool {
	return v.IsObject() && !key.IsIndex() && !vm.isDictionary(vm.shapeOf(vm.Ref(v)))
}

// lacksOnlyRoom reports whether a site knows how to add its property to an object whose
// overflow slots are full.
func (vm *VM) lacksOnlyRoom(ins bytecode.Instr, o heap.Value) bool {
	e, ok := vm.siteEntry(vm.cacheOf(ins), vm.shapeIfObject(o), &vm.shared.writes)
	return ok && e.other != 0 && e.info == vm.stamped(heap.Value(inOverflow+1+vm.overflowRoom(o.Ref()))) &&
		vm.h.Words[o.Ref()]&(flagSealed|flagWatched) == 0
}

// growAndRetry gives an object more slots, and has the running instruction run again.
func (vm *VM) growAndRetry(o Value) error {
	err := vm.growSlots(o, moreSlots(vm.overflowRoom(vm.Ref(o))))
	if err == nil {
		vm.jump(-1)
	}
	return err
}

func (vm *VM) setProperty(ins bytecode.Instr, target, v Value) error {
	key := vm.siteKey(ins)
	if target.IsNullish() {
		return vm.nullishAccess(target, key.v, "set")
	}
	if raw := vm.Raw(target); vm.isProxy(raw) {
		vm.keepKey(ins, key)
		ok, err := vm.write(place{holder: raw.Ref(), exotic: true}, key, v, target, true)
		return vm.checkAssigned(ok, err, target, key)
	}
	if elements, ok := vm.Dense(target); ok && vm.SameKey(key, KeyLength) && v.bits <= heap.Value(len(elements)) {
		vm.keepKey(ins, key)
		vm.Accrue(2 * fuelPerIteration)
		return vm.truncateElements(vm.Ref(target), uint32(v.bits))
	}
	p, err := vm.lookupOn(target, key)
	if err != nil {
		return err
	}
	if !target.IsObject() || !vm.cacheable(p) {
		if e, ok := vm.setterEntry(target, p); ok {
			vm.remember(vm.cacheOf(ins), vm.Raw(key.v), e, true)
		}
		return vm.assign(p, target, key, v)
	}
	e, ok, err := vm.assignCacheably(p, target, key, v)
	if ok {
		vm.remember(vm.cacheOf(ins), vm.Raw(key.v), e, true)
	}
	return err
}

// assignCacheably is assign for an object and a stored property or none. It returns
// an entry that does the same, if there is one.
func (vm *VM) assignCacheably(p place, target Value, key Key, v Value) (entry, bool, error) {
	switch o := vm.Ref(target); {
	case p.at != 0 && p.attrs&Writable == 0:
	case p.holder == o:
		heap.Store(&vm.h.Words[p.at], vm.Raw(v))
		return entry{vm.shapeOf(o), 0, vm.ownOffset(o, p.at)}, true, nil
	case vm.canAdd(o, key):
		vm.watch(vm.protoOf(o), p.holder)
		return vm.addCacheably(target, key, v, Default)
	}
	return entry{}, false, vm.assign(p, target, key, v)
}

func (vm *VM) addCacheably(o Value, key Key, v Value, attrs Attrs) (entry, bool, error) {
	before := vm.shapeHandle(o)
	if err := vm.addOwn(o, key, v, attrs); err != nil {
		return entry{}, false, err
	}
	e, ok := vm.additionEntry(vm.Ref(o), vm.Ref(before))
	return e, ok, nil
}

// assign is write for an instruction: a setter runs in the dispatch loop, and a
// refusal throws in strict code.
func (vm *VM) assign(p place, target Value, key Key, v Value) error {
	if p.attrs&attrAccessor != 0 {
		if setter := vm.h.Words[vm.h.Words[p.at].Ref()+accessorSetter]; setter.IsObject() {
			return vm.invokeSetter(setter, target, v)
		}
	}
	ok, err := vm.write(p, key, v, target, target.IsObject())
	return vm.checkAssigned(ok, err, target, key)
}

func (vm *VM) checkAssigned(ok bool, err error, target Value, key Key) error {
	if err == nil && !ok && vm.isStrict() {
		return vm.refusedAssignment(target, key)
	}
	return err
}

func (vm *VM) setElement(target, name, v Value) error {
	if elements, ok := vm.RawDense(vm.Raw(target)); ok && name.bits == heap.Value(len(elements)) {
		return vm.Append(target, v)
	}
	if at, attrs, absent := vm.dictionaryEntry(target, name); attrs&Writable != 0 {
		heap.Store(&vm.h.Words[at], vm.Raw(v))
		return nil
	} else if absent != 0 && vm.h.Words[vm.Ref(target)]&flagSealed == 0 {
		vm.Accrue(fuelPerSlowPath)
		return vm.addSlot(target, Key{vm.Handle(absent)}, v, Default)
	}
	if target.IsNullish() {
		return vm.nullishAccess(target, name, "set")
	}
	if name.IsInt() && name.Int() >= 0 && vm.Is(target, ClassTypedArray) && vm.StoreTyped(target, uint32(name.bits), v) {
		return nil
	}
	key, err := vm.keyOperand(name)
	if err != nil {
		return err
	}
	if _, found, err := vm.stringProperty(target, key); found {
		return vm.checkAssigned(false, err, target, key)
	}
	p, err := vm.lookupOn(target, key)
	if err != nil {
		return err
	}
	if !vm.sharable(target, key) {
		return vm.assign(p, target, key, v)
	}
	if !vm.cacheable(p) {
		if e, ok := vm.setterEntry(target, p); ok {
			vm.share(vm.Raw(key.v), e, true)
		}
		return vm.assign(p, target, key, v)
	}
	e, ok, err := vm.assignCacheably(p, target, key, v)
	if ok {
		vm.share(vm.Raw(key.v), e, true)
	}
	return err
}

func (vm *VM) defineProperty(ins bytecode.Instr, o, v Value) error {
	key := vm.constantKey()
	var e entry
	var ok bool
	var err error
	switch at, attrs := vm.findOwn(vm.Ref(o), vm.Raw(key.v)); {
	case vm.exotic(o) != nil:
		return vm.CreateData(o, key, v)
	case at == 0 && vm.canAdd(vm.Ref(o), key):
		e, ok, err = vm.addCacheably(o, key, v, Default)
	case attrs == Default && !vm.isDictionary(vm.shapeOf(vm.Ref(o))):
		// A literal overrides what it has spread.
		vm.Accrue(fuelPerHop)
		heap.Store(&vm.h.Words[at], vm.Raw(v))
		e, ok = entry{vm.shapeOf(vm.Ref(o)), 0, vm.ownOffset(vm.Ref(o), at)}, vm.cacheable(place{})
	default:
		return vm.CreateData(o, key, v)
	}
	if cache := vm.h.Words[vm.cacheOf(ins):]; ok {
		// The shared cache is for assignments, which heed setters.
		if cache[0].Ref() != e.shape {
			cache[2], cache[3] = cache[0], cache[1]
		}
		heap.Store(&cache[0], heap.Pair(e.shape, e.other))
		cache[1] = e.info
	}
	return err
}

func (vm *VM) defineElement(ins bytecode.Instr, o, name, v Value) error {
	key, err := vm.keyOperand(name)
	if err != nil {
		return err
	}
	if ins.Op() == bytecode.DefineElem {
		return vm.CreateData(o, key, v)
	}
	d := Data(v, Hidden)
	if ins.D()&bytecode.MethodGetter != 0 {
		d = Descriptor{Get: v, Attrs: Configurable, Has: HasGet | HasConfigurable | HasEnumerable}
	} else if ins.D()&bytecode.MethodSetter != 0 {
		d = Descriptor{Set: v, Attrs: Configurable, Has: HasSet | HasConfigurable | HasEnumerable}
	}
	if ins.D()&bytecode.MethodEnumerable != 0 {
		d.Attrs |= Enumerable
	}
	return vm.DefineOrThrow(o, key, d)
}

// primitiveKey converts an object that is used as a key, once.
func (vm *VM) primitiveKey(name Value) (Value, error) {
	key, err := vm.keyOperand(name)
	if key.IsIndex() {
		return Int(key.Index()), err
	}
	return key.v, err
}

func (vm *VM) in(name, o Value, private bool) (bool, error) {
	if !o.IsObject() {
		return false, vm.TypeError("the right side of in is " + vm.Describe(o) + ", not an object")
	}
	if private {
		return vm.HasOwn(o, Key{name})
	}
	key, err := vm.keyOperand(name)
	if err != nil {
		return false, err
	}
	if !vm.isProxy(vm.Raw(o)) {
		if p, err := vm.lookupShared(o, key); err != nil || !p.exotic {
			return p.at != 0, err
		}
	}
	return vm.Has(o, key)
}

// stepInstanceOf runs instanceof, whose site knows where a function has its prototype.
func (vm *VM) stepInstanceOf(ins bytecode.Instr, v, constructor Value) (bool, error) {
	prototype := vm.Handle(vm.knownPrototype(vm.cacheOf(ins), vm.Raw(constructor)))
	if !prototype.IsObject() {
		answer, err := vm.InstanceOf(v, constructor)
		if err == nil {
			err = vm.cacheInstanceOf(vm.cacheOf(ins), constructor)
		}
		return answer, err
	}
	var err error
	if vm.config.Reference {
		done := vm.redo()
		if method, _ := vm.Peek(constructor, SymbolHasInstance); !method.IsUndefined() && !vm.IsIntrinsic(method, FunctionHasInstance) {
			panic("interp: a cache hides Symbol.hasInstance")
		}
		prototype, err = vm.Get(constructor, KeyPrototype)
		done()
	}
	if err != nil || !v.IsObject() {
		return false, err
	}
	return vm.Inherits(v, prototype)
}

func (vm *VM) getSuper(proto, name, this Value) (Value, error) {
	if !proto.IsObject() {
		return Value{}, vm.nullishAccess(proto, name, "read")
	}
	key, err := vm.keyOperand(name)
	if err != nil {
		return Value{}, err
	}
	p, err := vm.lookupOn(proto, key)
	if err != nil {
		return Value{}, err
	}
	if vm.sharable(proto, key) && vm.cacheable(p) {
		vm.share(vm.Raw(key.v), vm.readEntry(vm.Raw(proto), p), false)
	}
	return vm.read(p, key, this)
}

func (vm *VM) setSuper(proto, name, v, this Value) error {
	if !proto.IsObject() {
		return vm.nullishAccess(proto, name, "set")
	}
	key, err := vm.keyOperand(name)
	if err != nil {
		return err
	}
	ok, err := vm.SetOn(proto, key, v, this)
	return vm.checkAssigned(ok, err, this, key)
}

// A private name is a symbol that no script gets hold of, so a private field is an
// own property that no other operation sees.
func (vm *VM) findPrivate(ins bytecode.Instr, o Value, name Key) (heap.Ref, error) {
	if o.IsObject() {
		if at, _ := vm.findOwn(vm.Ref(o), vm.Raw(name.v)); at != 0 {
			e := entry{vm.shapeOf(vm.Ref(o)), 0, vm.ownOffset(vm.Ref(o), at)}
			if vm.Accrue(fuelPerSlowPath); vm.h.Words[vm.cacheOf(ins)] != 0 && !vm.config.NoFastPaths {
				vm.share(vm.Raw(name.v), e, ins.Op() == bytecode.SetPrivate)
			}
			vm.cachePrivate(vm.cacheOf(ins), vm.Raw(name.v), e)
			return at, nil
		}
	}
	return 0, vm.TypeError(vm.subject(vm.Describe(o)) + " is not an instance of the class that declares " + vm.DescribeKey(name))
}

func (vm *VM) definePrivate(ins bytecode.Instr, o Value, name Key, v Value) error {
	if at, _ := vm.findOwn(vm.Ref(o), vm.Raw(name.v)); at != 0 {
		return vm.TypeError("the object already has " + vm.DescribeKey(name))
	}
	e, ok, err := vm.addCacheably(o, name, v, Writable)
	if ok {
		vm.cachePrivate(vm.cacheOf(ins), vm.Raw(name.v), e)
	}
	return err
}
