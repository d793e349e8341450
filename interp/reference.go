package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// Under Config.Reference the meter gives the dispatch loop no credit, so the loop hands
// every instruction back unrun, and needs no test for the mode.
//
// An instruction's price depends on its operands, and on whether a cache knows them: a
// miss pays for its lookup. The reference mode keeps the caches too, but reads them only
// for that price. Its answer always comes from the lookup.

// stepReference runs any instruction by its general path.
func (vm *VM) stepReference(ins bytecode.Instr, base uint32) error {
	if vm.stepSimple(ins, base) {
		return nil
	}
	a, b := base+uint32(ins.A()), base+uint32(ins.B())
	switch ins.Op() {
	case bytecode.CallFunc:
		vm.stack[b], vm.stack[b+1] = vm.stack[base+uint32(uint8(ins.D()))], heap.Undefined
	case bytecode.New:
		vm.stack[b+1] = vm.stack[b]
	case bytecode.GetProp, bytecode.GetLength, bytecode.GetMethod, bytecode.GetElem:
		if getter := vm.knownGetter(ins, base); getter.IsObject() {
			return vm.readAccessor(ins, a, b, base)
		}
	case bytecode.SetProp:
		if vm.knowsSetter(ins, base) {
			return vm.writeAccessor(ins, a, b, b)
		}
	case bytecode.SetElem:
		if vm.knowsSetter(ins, base) {
			return vm.writeAccessor(ins, a, b, base+uint32(ins.C()))
		}
	}
	if !vm.priceCovers(ins, base) {
		return vm.step(ins, base)
	}
	defer vm.redo()()
	return vm.step(ins, base)
}

// redo begins work that a cache stands for, and returns what ends it. That work is free
// and leaves the caches alone.
func (vm *VM) redo() (done func()) {
	issued, fuel, noFastPaths := vm.issued, vm.fuel, vm.config.NoFastPaths
	vm.issued, vm.fuel, vm.config.NoFastPaths = issued+NoLimit, fuel+NoLimit, true
	return func() {
		if vm.config.NoFastPaths = noFastPaths; vm.ending == nil {
			vm.issued, vm.fuel = issued, fuel
		}
	}
}

// redoLiteralShape finds a shape that a cache has. Its keys may leave garbage, which it takes
// back, since addresses decide which entries of the shared cache evict each other.
func (vm *VM) redoLiteralShape(keys bytecode.Keys, room uint32) (Value, error) {
	defer vm.redo()()
	top, collections := vm.h.Top, vm.h.Collections()
	shape, err := vm.literalShape(keys, room)
	if err == nil && vm.h.Top != top && vm.h.Collections() == collections && vm.Ref(shape) < top {
		vm.h.Top = top
		clear(vm.stack[vm.sp:])
	}
	return shape, err
}

// readAccessor runs a read whose getter a cache knows, with the getter that a lookup finds.
func (vm *VM) readAccessor(ins bytecode.Instr, to, from, base uint32) error {
	getter, err := vm.lookUpAccessor(ins, from, base+uint32(ins.C()), accessorGetter)
	if err != nil {
		return err
	}
	vm.placeReceiver(ins, to, from)
	return vm.invokeGetter(to, getter, vm.at(from))
}

// writeAccessor is the same for a write.
func (vm *VM) writeAccessor(ins bytecode.Instr, target, name, value uint32) error {
	setter, err := vm.lookUpAccessor(ins, target, name, accessorSetter)
	if err != nil {
		return err
	}
	return vm.invokeSetter(setter, vm.at(target), vm.at(value))
}

// lookUpAccessor reads the slot name only for an instruction with a computed key.
func (vm *VM) lookUpAccessor(ins bytecode.Instr, object, name uint32, which heap.Ref) (heap.Value, error) {
	mark, done := vm.Mark(), vm.redo()
	var key Key
	var p place
	var err error
	if ins.Op() == bytecode.GetElem || ins.Op() == bytecode.SetElem {
		key, err = vm.ToKey(vm.at(name))
	} else {
		key = vm.constantKey()
	}
	if err == nil {
		p, err = vm.lookupOn(vm.at(object), key)
	}
	if done(); err != nil {
		return 0, err
	}
	if p.attrs&attrAccessor == 0 {
		panic("interp: a cache holds an accessor that is gone")
	}
	vm.Drop(mark)
	return vm.h.Words[vm.h.Words[p.at].Ref()+which], nil
}

// knowsSetter reports whether a cache has a compiled setter for a write, and there is room
// to enter it.
func (vm *VM) knowsSetter(ins bytecode.Instr, base uint32) bool {
	words, target := vm.h.Words, vm.stack[base+uint32(ins.A())]
	e, ok := vm.shared.writes.find(vm.shapeIfObject(target), vm.keyCell(vm.stack[base+uint32(ins.B())]))
	if ins.Op() == bytecode.SetProp {
		e, ok = vm.siteEntry(vm.cacheOf(ins), vm.shapeIfObject(target), &vm.shared.writes)
	}
	if !ok || e.info.Ref() < toSetter || e.other != 0 && !vm.isCurrent(e.info) {
		return false
	}
	at := e.other + e.info.Ref() - toSetter
	if e.other == 0 {
		at = vm.ownSlot(target.Ref(), at)
	}
	setter, size := words[words[at].Ref()+accessorSetter], vm.frames[vm.top].size
	return setter.IsObject() && Class(words[setter.Ref()].Class()) == ClassClosure &&
		templateBits(words[vm.templateOf(setter)+templateInfo])&templateCallable != 0 &&
		vm.top+1 < len(vm.frames) && size <= maxBelowSetter && int(base)+int(size)+window <= len(vm.stack)
}

func (vm *VM) knownGetter(ins bytecode.Instr, base uint32) heap.Value {
	if stored, ok := vm.knownRead(ins, base); ok && stored.Tag() == heap.TagCell {
		return vm.h.Words[stored.Ref()+accessorGetter]
	}
	return heap.Undefined
}

// priceCovers reports whether the lookups of an instruction are part of its price: they
// are if a cache knows them, or if they are for an array's length or a plain element.
func (vm *VM) priceCovers(ins bytecode.Instr, base uint32) bool {
	words := vm.h.Words
	a, b, c := vm.stack[base+uint32(ins.A())], vm.stack[base+uint32(ins.B())], vm.stack[base+uint32(ins.C())]
	switch site := vm.cacheOf(ins); ins.Op() {
	case bytecode.GetGlobal, bytecode.SetGlobal:
		return vm.isCurrent(words[site+1])
	case bytecode.GetLength:
		if b.IsObject() && Class(words[b.Ref()].Class()) == ClassArray && words[b.Ref()+arrayLength].Int() >= 0 {
			return true
		}
	case bytecode.GetElem:
		if b.IsObject() && c.IsInt() && c.Int() >= 0 {
			return vm.storesElement(b.Ref(), c) || vm.hasPlainHoles(b.Ref())
		}
	case bytecode.SetElem:
		if a.IsObject() && b < heap.Value(len(vm.elements(a.Ref()))) {
			return !vm.hasFrozenElements(a.Ref()) && (vm.storesElement(a.Ref(), b) || vm.hasPlainHoles(a.Ref()))
		}
		e, ok := vm.shared.writes.find(vm.shapeIfObject(a), vm.keyCell(b))
		return ok && vm.canWrite(a.Ref(), e)
	case bytecode.SetProp, bytecode.DefineProp:
		e, ok := vm.siteEntry(site, vm.shapeIfObject(a), &vm.shared.writes)
		return ok && vm.canWrite(a.Ref(), e)
	case bytecode.SetPrivate:
		e, ok := vm.privateEntry(site, a, b, &vm.shared.writes)
		return ok && vm.canWrite(a.Ref(), e)
	case bytecode.DefinePrivate:
		return a.IsObject() && words[site] == heap.Pair(vm.shapeOf(a.Ref()), b.Ref()) && words[site+2] != 0 &&
			vm.canWrite(a.Ref(), entry{other: words[site+2].Ref(), info: words[site+1]})
	case bytecode.In:
		e, ok := vm.shared.reads.find(vm.shapeIfObject(c), vm.keyCell(b))
		return ok && (e.other == 0 || vm.isCurrent(e.info))
	}
	stored, ok := vm.knownRead(ins, base)
	return ok && stored.Tag() != heap.TagCell && stored != heap.Lazy
}

func (vm *VM) storesElement(o heap.Ref, index heap.Value) bool {
	return index < heap.Value(len(vm.elements(o))) && vm.elements(o)[index] != heap.Hole
}

func (vm *VM) hasPlainHoles(o heap.Ref) bool {
	return vm.h.Words[o]&flagPlain != 0 && Class(vm.h.Words[o].Class()) <= ClassArray && !vm.holesInherit
}

// knownRead returns what is in the slot that a cache names for a read.
func (vm *VM) knownRead(ins bytecode.Instr, base uint32) (heap.Value, bool) {
	v, name := vm.stack[base+uint32(ins.B())], vm.stack[base+uint32(ins.C())]
	shape := vm.shapeIfObject(v)
	var e entry
	var ok bool
	switch ins.Op() {
	case bytecode.GetProp, bytecode.GetLength, bytecode.GetMethod:
		if v.IsString() {
			shape = undefinedCell
		}
		e, ok = vm.siteEntry(vm.cacheOf(ins), shape, &vm.shared.reads)
	case bytecode.GetElem, bytecode.GetSuper:
		if name == heap.Int(-1) && ins.Op() == bytecode.GetElem {
			name = keyMinusOne.v.bits
		}
		e, ok = vm.shared.reads.find(shape, vm.keyCell(name))
	case bytecode.GetPrivate:
		e, ok = vm.privateEntry(vm.cacheOf(ins), v, name, &vm.shared.reads)
	}
	switch {
	case !ok:
		return 0, false
	case e.other != 0:
		return vm.h.Words[e.other+e.info.Ref()], vm.isCurrent(e.info)
	}
	return vm.h.Words[vm.ownSlot(v.Ref(), e.info.Ref())], true
}

func (vm *VM) privateEntry(site heap.Ref, o, name heap.Value, shared *sharedTable) (entry, bool) {
	shape := vm.shapeIfObject(o)
	if vm.h.Words[site] == heap.Pair(shape, name.Ref()) {
		return entry{shape, 0, vm.h.Words[site+1]}, true
	}
	return shared.find(shape, name.Ref())
}

// canWrite reports whether an entry for a write holds for an object as it is now.
func (vm *VM) canWrite(o heap.Ref, e entry) bool {
	words := vm.h.Words
	if offset := e.info.Ref(); offset >= inOverflow && uint32(offset-inOverflow) > words[words[o+1].Ref()].Len() {
		return false
	}
	return e.other == 0 || vm.isCurrent(e.info) && words[o]&(flagSealed|flagWatched) == 0
}

// keyCell returns a symbol or the atom that a string knows, and otherwise zero.
func (vm *VM) keyCell(name heap.Value) heap.Ref {
	switch name.Tag() {
	case heap.TagString:
		return vm.h.Words[name.Ref()+1].High()
	case heap.TagSymbol:
		return name.Ref()
	}
	return 0
}
