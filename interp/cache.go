package interp

import (
	"math"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// An inline cache has one or two entries. An entry's first word pairs the
// receiver's shape with a second cell, and its second word has an offset and, in
// its upper half, the epoch that the entry holds for.
//
//	read, own property      (shape, 0)          offset in the receiver
//	read, inherited         (shape, container)  offset in the container, epoch
//	write, own property     (shape, 0)          offset in the receiver
//	write, new property     (shape, next shape) offset in the receiver, epoch
//	write, setter           as for a read, with toSetter added to the offset
//	private name            (shape, name)       offset in the receiver
//	global variable         (container, 0)      offset in the container, epoch

// inOverflow is added to an offset that is in the receiver's overflow slots.
const inOverflow = 256

// toSetter puts an offset past any object's slots, so a plain write pays nothing to tell.
const toSetter = 1 << 31

func (vm *VM) cacheOf(ins bytecode.Instr) heap.Ref {
	return vm.frames[vm.top].pc - 1 + heap.Ref(ins.D())
}

// container returns the cell that has the word at: the object or its overflow slots.
func (vm *VM) container(o, at heap.Ref) heap.Ref {
	if at-o < vm.h.Words[o].ObjectWords() {
		return o
	}
	return vm.h.Words[o+1].Ref()
}

// ownOffset says where a property is in any object of the same shape.
func (vm *VM) ownOffset(o, at heap.Ref) heap.Value {
	if container := vm.container(o, at); container != o {
		return heap.Value(at - container + inOverflow)
	}
	return heap.Value(at - o)
}

// ownSlot undoes ownOffset.
func (vm *VM) ownSlot(o, offset heap.Ref) heap.Ref {
	if offset >= inOverflow {
		return vm.h.Words[o+1].Ref() + offset - inOverflow
	}
	return o + offset
}

func (vm *VM) isCurrent(info heap.Value) bool { return uint32(info>>32) == vm.epoch }

func (vm *VM) stamped(offset heap.Value) heap.Value { return offset | heap.Value(vm.epoch)<<32 }

// cacheable reports whether a lookup found a stored value, or none.
func (vm *VM) cacheable(p place) bool {
	return !p.exotic && p.attrs&(attrAccessor|attrComputed) == 0 && vm.epoch != math.MaxUint32 && !vm.config.NoFastPaths
}

// readable is cacheable for a read, which may also cache an accessor.
func (vm *VM) readable(p place) bool {
	p.attrs &^= attrAccessor
	return vm.cacheable(p)
}

// watch makes any change of layout, from o up to last or the end of the chain,
// start a new epoch.
func (vm *VM) watch(o heap.Value, last heap.Ref) {
	for ; o.IsObject(); o = vm.protoOf(o.Ref()) {
		if vm.h.Words[o.Ref()] |= flagWatched; o.Ref() == last {
			return
		}
	}
}

// An entry is a cache entry, less its place.
type entry struct {
	shape, other heap.Ref
	info         heap.Value
}

// manyShapes, as the shape of a site's second entry, says that the site has seen more
// shapes than it has room for, and uses the shared cache. The other cell is its key.
const manyShapes = firstChar

// remember writes the first entry of a site's cache, which so has the latest shape. The
// one before becomes the second entry; a third makes the site use the shared cache.
func (vm *VM) remember(cache heap.Ref, key heap.Value, e entry, write bool) {
	defer vm.reform(cache)
	site := vm.h.Words[cache:][:4]
	if e.shape != undefinedCell {
		vm.h.Words[e.shape+shapeFlags] |= shapeCached
	}
	switch {
	case site[2].Ref() == e.shape:
		site[2], site[3] = site[0], site[1]
	case site[0] == 0 || site[0].Ref() == e.shape:
	case site[2] == 0:
		site[2], site[3] = site[0], site[1]
	case e.shape != undefinedCell:
		heap.Store(&site[2], heap.Pair(manyShapes, key.Ref()))
		vm.share(key, e, write)
		if site[0].Ref() == undefinedCell {
			// Strings cannot use the shared cache, since their prototype is the site's realm's.
			return
		}
	}
	heap.Store(&site[0], heap.Pair(e.shape, e.other))
	site[1] = e.info
}

// siteKey returns the name of the running GetProp or SetProp, which its cache may have.
func (vm *VM) siteKey(ins bytecode.Instr) Key {
	if second := vm.h.Words[vm.cacheOf(ins)+2]; second.Ref() == manyShapes && !vm.config.NoFastPaths {
		return Key{vm.handle(heap.TagString, second.High())}
	}
	return vm.constantKey()
}

// keepKey is for a site that has met what no entry can answer for, such as a Proxy or a number.
func (vm *VM) keepKey(ins bytecode.Instr, key Key) {
	if second := &vm.h.Words[vm.cacheOf(ins)+2]; *second == 0 && !vm.config.NoFastPaths {
		heap.Store(second, heap.Pair(manyShapes, vm.Ref(key.v)))
		vm.reform(vm.cacheOf(ins))
	}
}

// siteEntry returns what a site, or the shared cache for it, has for a shape.
func (vm *VM) siteEntry(site, shape heap.Ref, shared *sharedTable) (entry, bool) {
	words := vm.h.Words
	if words[site+2].Ref() == manyShapes {
		if e, ok := shared.find(shape, words[site+2].High()); ok {
			return e, true
		}
	}
	for _, at := range [...]heap.Ref{site + 2, site} {
		if shape != 0 && words[at].Ref() == shape {
			return entry{shape, words[at].High(), words[at+1]}, true
		}
	}
	return entry{}, false
}

func (vm *VM) shapeIfObject(v heap.Value) heap.Ref {
	if !v.IsObject() {
		return 0
	}
	return vm.shapeOf(v.Ref())
}

// readEntry describes where a lookup ended that began at the receiver, or for a
// string at its prototype.
func (vm *VM) readEntry(receiver heap.Value, p place) entry {
	shape, proto := undefinedCell, heap.Null
	if receiver.IsString() {
		proto = vm.intrinsic(StringPrototype)
	} else if shape, proto = vm.shapeOf(receiver.Ref()), vm.protoOf(receiver.Ref()); p.holder == receiver.Ref() {
		if p.attrs&attrAccessor != 0 {
			// The epoch does not matter, but keeps the shortest path from taking the entry.
			return entry{shape, 0, vm.stamped(vm.ownOffset(p.holder, p.at))}
		}
		return entry{shape, 0, vm.ownOffset(p.holder, p.at)}
	}
	vm.watch(proto, p.holder)
	if p.at == 0 {
		return entry{shape, undefinedCell, vm.stamped(1)}
	}
	container := vm.container(p.holder, p.at)
	return entry{shape, container, vm.stamped(heap.Value(p.at - container))}
}

// setterEntry describes where a lookup found an accessor for a write, if that may be cached.
func (vm *VM) setterEntry(target Value, p place) (e entry, ok bool) {
	if p.attrs&attrAccessor == 0 || !target.IsObject() || !vm.readable(p) {
		return e, false
	}
	e = vm.readEntry(vm.Raw(target), p)
	e.info += toSetter
	return e, true
}

// additionEntry describes how an object has just got a property, if that took it one
// step along the tree of shapes.
func (vm *VM) additionEntry(o, before heap.Ref) (entry, bool) {
	after := vm.shapeOf(o)
	if vm.h.Words[after+shapeParent].Ref() != before || !vm.cacheable(place{}) {
		return entry{}, false
	}
	_, count := vm.shapeTable(before)
	return entry{before, after, vm.stamped(vm.ownOffset(o, vm.slotAt(o, count)))}, true
}

// cachePrivate remembers an entry for a private name. One that adds the name has
// the next shape in a second entry.
func (vm *VM) cachePrivate(cache heap.Ref, name heap.Value, e entry) {
	if vm.h.Words[e.shape+shapeFlags] |= shapeCached; !vm.config.NoFastPaths {
		heap.Store(&vm.h.Words[cache], heap.Pair(e.shape, name.Ref()))
		vm.h.Words[cache+1] = e.info
		if e.other != 0 {
			heap.Store(&vm.h.Words[cache+2], heap.Value(e.other))
		}
	}
}

// cacheInstanceOf remembers where a function has its prototype, if instanceof treats
// it the ordinary way. The builtin Symbol.hasInstance is read-only.
func (vm *VM) cacheInstanceOf(cache heap.Ref, f Value) error {
	if !vm.Is(f, ClassClosure) && !vm.Is(f, ClassNative) {
		return nil
	}
	p, err := vm.lookup(vm.Ref(f), SymbolHasInstance.v.bits)
	at, attrs := vm.findOwn(vm.Ref(f), KeyPrototype.v.bits)
	if err == nil && vm.cacheable(p) && p.holder == vm.intrinsic(FunctionPrototype).Ref() && p.holder != vm.Ref(f) && at != 0 && attrs&attrAccessor == 0 {
		shape := vm.shapeOf(vm.Ref(f))
		vm.watch(vm.protoOf(vm.Ref(f)), p.holder)
		vm.h.Words[shape+shapeFlags] |= shapeCached
		heap.Store(&vm.h.Words[cache], heap.Value(shape))
		vm.h.Words[cache+1] = vm.stamped(vm.ownOffset(vm.Ref(f), at))
	}
	return err
}

// knownPrototype returns the prototype property that cacheInstanceOf has found, or undefined.
func (vm *VM) knownPrototype(cache heap.Ref, f heap.Value) heap.Value {
	if words := vm.h.Words; f.IsObject() && words[cache].Ref() == vm.shapeOf(f.Ref()) && vm.isCurrent(words[cache+1]) {
		return words[vm.ownSlot(f.Ref(), words[cache+1].Ref())]
	}
	return heap.Undefined
}

// cacheGlobal remembers where a global variable is.
func (vm *VM) cacheGlobal(cache heap.Ref, p place) {
	if vm.cacheable(p) {
		vm.watch(vm.intrinsic(globalLexicals), 0)
		vm.watch(vm.intrinsic(GlobalObject), p.holder)
		container := vm.container(p.holder, p.at)
		heap.Store(&vm.h.Words[cache], heap.Value(container))
		vm.h.Words[cache+1] = vm.stamped(heap.Value(p.at - container))
	}
}

// cacheInstance remembers what kind of object a constructor has just been given. A
// base class gets many kinds, which the shared cache has by their prototype.
func (vm *VM) cacheInstance(cache heap.Ref, constructor heap.Value, instance heap.Ref) {
	if vm.config.NoFastPaths {
		return
	}
	words := vm.h.Words
	header := vm.layoutOf(vm.shapeOf(instance)).header()
	if words[cache] != 0 {
		template := heap.Box(heap.TagCell, vm.templateOf(constructor))
		vm.share(template, entry{shape: vm.protoOf(instance).Ref(), info: header | heap.Value(vm.shapeOf(instance))}, false)
	}
	heap.Store(&words[cache], heap.Value(vm.shapeOf(instance)))
	words[cache+1] = header
}

// knownInstanceShape returns the shape that cacheInstance has for a constructor, or zero.
func (vm *VM) knownInstanceShape(cache heap.Ref, constructor, newTarget heap.Value) heap.Ref {
	words := vm.h.Words
	if Class(words[constructor.Ref()].Class()) != ClassClosure || Class(words[newTarget.Ref()].Class()) != ClassClosure {
		return 0
	}
	template, proto, shape := vm.templateOf(constructor), words[newTarget.Ref()+closurePrototype], words[cache].Ref()
	if words[template+templateCode] == heap.Undefined || templateBits(words[template+templateInfo])&templateDerived != 0 || !proto.IsObject() {
		return 0
	}
	if shape == 0 || words[shape+shapeProto] != proto {
		e, _ := vm.shared.reads.find(proto.Ref(), template)
		shape = e.info.Ref()
	}
	if shape == 0 || words[shape+shapeOutgrown] != 0 && vm.layoutOf(shape).inline() < maxInlineSlots {
		return 0
	}
	return shape
}
