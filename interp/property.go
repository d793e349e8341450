package interp

import "github.com/djs-go/djs/heap"

// Get reads a property of any value.
func (vm *VM) Get(v Value, key Key) (Value, error) {
	if v.IsObject() {
		return vm.GetFrom(v, key, v)
	}
	if v.IsNullish() {
		return Value{}, vm.TypeError(vm.DescribeKey(key) + " cannot be read from " + vm.Describe(v))
	}
	if own, found, err := vm.stringProperty(v, key); found || err != nil {
		return own, err
	}
	return vm.GetFrom(vm.Intrinsic(primitivePrototype(v)), key, v)
}

// stringProperty returns the length or a character, if v is a string that has it.
func (vm *VM) stringProperty(v Value, key Key) (Value, bool, error) {
	switch {
	case !v.IsString():
	case key.IsIndex() && int64(key.Index()) < int64(vm.StringLen(v)):
		char, err := vm.Substring(v, int(key.Index()), int(key.Index())+1)
		return char, true, err
	case vm.Raw(key.v) == KeyLength.v.bits:
		return Int(vm.StringLen(v)), true, nil
	}
	return Value{}, false, nil
}

// GetFrom is [[Get]].
func (vm *VM) GetFrom(o Value, key Key, receiver Value) (Value, error) {
	if stored, ok := vm.recall(vm.Ref(o), vm.Raw(key.v)); ok && stored.Tag() != heap.TagCell {
		return vm.Handle(stored), vm.Charge(fuelPerHop)
	}
	p, err := vm.lookup(vm.Ref(o), vm.Raw(key.v))
	if err != nil {
		return Value{}, err
	}
	vm.note(vm.Ref(o), vm.Raw(key.v), p)
	return vm.read(p, key, receiver)
}

// read finishes a Get that has looked its key up.
func (vm *VM) read(p place, key Key, receiver Value) (Value, error) {
	switch {
	case p.exotic:
		mark := vm.Mark()
		v, err := vm.exoticGet(vm.handle(heap.TagObject, p.holder), key, receiver)
		if err != nil {
			return Value{}, err
		}
		return vm.Keep(mark, v), nil
	case p.at == 0:
		return Undefined, nil
	case p.attrs&attrAccessor != 0:
		return vm.callGetter(vm.accessor(p, accessorGetter), receiver)
	case p.attrs&attrComputed != 0 && vm.h.Words[p.at] == heap.Lazy && Class(vm.h.Words[p.holder].Class()) == ClassError:
		return vm.getLazyStack(vm.handle(heap.TagObject, p.holder))
	}
	return vm.readData(p)
}

func (vm *VM) accessor(p place, which heap.Ref) Value {
	return vm.Handle(vm.h.Words[vm.h.Words[p.at].Ref()+which])
}

func (vm *VM) callGetter(getter, receiver Value) (Value, error) {
	if getter.IsUndefined() {
		return Undefined, nil
	}
	return vm.Call(getter, receiver)
}

func (vm *VM) exoticGet(o Value, key Key, receiver Value) (Value, error) {
	if err := vm.enterExotic(); err != nil {
		return Value{}, err
	}
	defer vm.Leave()
	if get := vm.exotic(o).Get; get != nil {
		return get(vm, o, key, receiver)
	}
	return vm.OrdinaryGet(o, key, receiver)
}

// OrdinaryGet is [[Get]] in terms of an exotic object's GetOwn.
func (vm *VM) OrdinaryGet(o Value, key Key, receiver Value) (Value, error) {
	d, found, err := vm.GetOwn(o, key)
	switch {
	case err != nil || found && d.IsData():
		return d.Value, err
	case found:
		return vm.callGetter(d.Get, receiver)
	}
	if proto := vm.Proto(o); proto.IsObject() {
		return vm.GetFrom(proto, key, receiver)
	}
	return Undefined, nil
}

// Peek returns what Get would, provided that is a stored value which can be reached
// without running a script or allocating. It gives up on a long prototype chain.
func (vm *VM) Peek(o Value, key Key) (Value, bool) {
	raw, ok := vm.peek(vm.Ref(o), vm.Raw(key.v))
	return vm.Handle(raw), ok
}

func (vm *VM) peek(o heap.Ref, key heap.Value) (heap.Value, bool) {
	if stored, ok := vm.peekSlot(o, key); ok && stored.Tag() != heap.TagCell {
		return stored, true
	}
	return heap.Undefined, false
}

// peekSlot is peek, but gives an accessor's cell too.
func (vm *VM) peekSlot(start heap.Ref, key heap.Value) (heap.Value, bool) {
	const maxHops = 32
	if stored, ok := vm.recall(start, key); ok {
		vm.fuel -= fuelPerHop
		return stored, true
	}
	o := start
	for range maxHops {
		vm.fuel -= fuelPerHop
		if e := classes[vm.h.Words[o].Class()].Exotic; e != nil && vm.claims(e, key) {
			break
		}
		if at, attrs := vm.findOwn(o, key); at != 0 {
			vm.note(start, key, place{holder: o, at: at, attrs: attrs})
			isLength := attrs&attrComputed != 0 && key == KeyLength.v.bits
			return vm.h.Words[at], vm.h.Words[at] != heap.Lazy && !isLength
		}
		proto := vm.protoOf(o)
		if !proto.IsObject() {
			vm.note(start, key, place{})
			return heap.Undefined, true
		}
		o = proto.Ref()
	}
	return heap.Undefined, false
}

// ResolvesToGetter reports whether reading a property of o would call this builtin.
func (vm *VM) ResolvesToGetter(o Value, key Key, want *Builtin) bool {
	stored, ok := vm.peekSlot(vm.Ref(o), vm.Raw(key.v))
	return ok && stored.Tag() == heap.TagCell && vm.builtinOf(vm.h.Words[stored.Ref()+accessorGetter]) == want
}

// Resolves reports whether reading a property of o would run no script and give
// this realm's intrinsic. Builtins ask it before they take a short cut.
func (vm *VM) Resolves(o Value, key Key, want Intrinsic) bool {
	raw, ok := vm.peek(vm.Ref(o), vm.Raw(key.v))
	return ok && raw == vm.intrinsic(want) && !vm.config.NoFastPaths
}

// GetMethod reads a property that must be a function, or undefined if it is null or
// undefined.
func (vm *VM) GetMethod(v Value, key Key) (Value, error) {
	method, err := vm.Get(v, key)
	switch {
	case err != nil || vm.IsCallable(method):
		return method, err
	case method.IsNullish():
		return Undefined, nil
	}
	return Value{}, vm.TypeError("the method " + vm.DescribeKey(key) + " is " + vm.Describe(method) + ", not a function")
}

// Invoke calls a method of any value.
func (vm *VM) Invoke(v Value, key Key, args ...Value) (Value, error) {
	method, err := vm.Get(v, key)
	if err != nil {
		return Value{}, err
	}
	if !vm.IsCallable(method) {
		return Value{}, vm.TypeError("the method " + vm.DescribeKey(key) + " is " + vm.Describe(method) + ", not a function")
	}
	return vm.Call(method, v, args...)
}

// Has is [[HasProperty]].
func (vm *VM) Has(o Value, key Key) (bool, error) {
	if !key.IsIndex() && !vm.config.NoFastPaths {
		id := heap.Pair(vm.shapeOf(vm.Ref(o)), vm.Ref(key.v))
		if e := vm.recent.find(id, id); e.id == id && (e.other == 0 || vm.isCurrent(e.info)) {
			return e.other != undefinedCell, vm.Charge(fuelPerHop)
		}
	}
	p, err := vm.lookup(vm.Ref(o), vm.Raw(key.v))
	if err != nil {
		return false, err
	} else if !p.exotic {
		vm.note(vm.Ref(o), vm.Raw(key.v), p)
		return p.at != 0, nil
	}
	holder := vm.handle(heap.TagObject, p.holder)
	if err := vm.enterExotic(); err != nil {
		return false, err
	}
	defer vm.Leave()
	if has := vm.exotic(holder).Has; has != nil {
		return has(vm, holder, key)
	}
	return vm.OrdinaryHas(holder, key)
}

// OrdinaryHas is [[HasProperty]] in terms of an exotic object's GetOwn.
func (vm *VM) OrdinaryHas(o Value, key Key) (bool, error) {
	if found, err := vm.HasOwn(o, key); found || err != nil {
		return found, err
	}
	if proto := vm.Proto(o); proto.IsObject() {
		return vm.Has(proto, key)
	}
	return false, nil
}

// Set assigns to a property of an object, and throws if that is refused.
func (vm *VM) Set(o Value, key Key, v Value) error {
	ok, err := vm.SetOn(o, key, v, o)
	if err == nil && !ok {
		return vm.refusedAssignment(o, key)
	}
	return err
}

func (vm *VM) refusedAssignment(target Value, key Key) error {
	name := vm.DescribeKey(key)
	if !target.IsObject() {
		return vm.TypeError(name + " cannot be set on " + vm.Describe(target))
	}
	p, err := vm.lookup(vm.Ref(target), vm.Raw(key.v))
	switch {
	case err != nil:
		return err
	case p.exotic:
		return vm.TypeError("the object refused to set " + name)
	case p.attrs&attrAccessor != 0:
		return vm.TypeError(name + " has only a getter, so it cannot be set")
	case p.at != 0 && p.attrs&Writable == 0:
		return vm.TypeError(name + " is read-only, so it cannot be set")
	case p.at != 0 && p.holder == vm.Ref(target):
		return vm.TypeError(name + " cannot be set to that value")
	}
	return vm.TypeError("the object is not extensible, so " + name + " cannot be added")
}

// SetOn is [[Set]]. It reports whether the object allowed it.
func (vm *VM) SetOn(o Value, key Key, v, receiver Value) (bool, error) {
	p, err := vm.lookup(vm.Ref(o), vm.Raw(key.v))
	if err != nil {
		return false, err
	}
	return vm.write(p, key, v, receiver, vm.Same(o, receiver))
}

// write finishes a Set that has looked its key up, from the receiver if direct.
func (vm *VM) write(p place, key Key, v, receiver Value, direct bool) (bool, error) {
	switch {
	case p.exotic:
		holder := vm.handle(heap.TagObject, p.holder)
		if err := vm.enterExotic(); err != nil {
			return false, err
		}
		defer vm.Leave()
		if set := vm.exotic(holder).Set; set != nil {
			return set(vm, holder, key, v, receiver)
		}
		return vm.OrdinarySet(holder, key, v, receiver)
	case p.attrs&attrAccessor != 0:
		return vm.callSetter(vm.accessor(p, accessorSetter), receiver, v)
	case p.at != 0 && p.attrs&Writable == 0:
		if vm.overridable(p.holder) {
			return vm.setOnReceiver(receiver, key, v)
		}
		return false, nil
	case !direct:
		return vm.setOnReceiver(receiver, key, v)
	case p.holder != vm.Ref(receiver):
		if !vm.canAdd(vm.Ref(receiver), key) {
			return false, nil
		}
		return true, vm.addOwn(receiver, key, v, Default)
	case p.attrs&attrComputed != 0 && Class(vm.h.Words[p.holder].Class()) == ClassArray:
		return vm.defineLength(receiver, Descriptor{Value: v, Has: HasValue})
	}
	heap.Store(&vm.h.Words[p.at], vm.Raw(v))
	return true, nil
}

func (vm *VM) callSetter(setter, receiver, v Value) (bool, error) {
	if setter.IsUndefined() {
		return false, nil
	}
	_, err := vm.Call(setter, receiver, v)
	return true, err
}

// OrdinarySet is [[Set]] in terms of an exotic object's GetOwn.
func (vm *VM) OrdinarySet(o Value, key Key, v, receiver Value) (bool, error) {
	d, found, err := vm.GetOwn(o, key)
	switch {
	case err != nil:
		return false, err
	case !found:
		if proto := vm.Proto(o); proto.IsObject() {
			return vm.SetOn(proto, key, v, receiver)
		}
	case d.IsAccessor():
		return vm.callSetter(d.Set, receiver, v)
	case d.Attrs&Writable == 0:
		return false, nil
	}
	return vm.setOnReceiver(receiver, key, v)
}

func (vm *VM) setOnReceiver(receiver Value, key Key, v Value) (bool, error) {
	vm.Accrue(fuelPerIteration)
	if !receiver.IsObject() {
		return false, nil
	}
	d, found, err := vm.GetOwn(receiver, key)
	switch {
	case err != nil:
		return false, err
	case !found:
		return vm.Define(receiver, key, Data(v, Default))
	case d.IsAccessor() || d.Attrs&Writable == 0:
		return false, nil
	}
	return vm.Define(receiver, key, Descriptor{Value: v, Has: HasValue})
}

// SpeciesConstructor returns the constructor for objects derived from o.
func (vm *VM) SpeciesConstructor(o Value, fallback Intrinsic) (Value, error) {
	constructor, err := vm.Get(o, KeyConstructor)
	switch {
	case err != nil:
		return Value{}, err
	case constructor.IsUndefined():
		return vm.Intrinsic(fallback), nil
	case !constructor.IsObject():
		return Value{}, vm.TypeError("the constructor property is " + vm.Describe(constructor) + ", not an object")
	}
	if vm.IsIntrinsic(constructor, fallback) && vm.ResolvesToGetter(constructor, SymbolSpecies, &SpeciesGetter[0]) && !vm.config.NoFastPaths {
		return constructor, nil
	}
	species, err := vm.Get(constructor, SymbolSpecies)
	switch {
	case err != nil || vm.IsConstructor(species):
		return species, err
	case species.IsNullish():
		return vm.Intrinsic(fallback), nil
	}
	return Value{}, vm.TypeError("Symbol.species is " + vm.Describe(species) + ", not a constructor")
}
