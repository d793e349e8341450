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
//	computed key            (shape, key)        offset in the receiver
//	global variable         (container, 0)      offset in the container, epoch

// inOverflow is added to an offset that is in the receiver's overflow slots.
const inOverflow = 256

func (vm *VM) cacheOf(ins bytecode.Instr) heap.Ref { return vm.frames[vm.top].pc + heap.Ref(ins.D()) }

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

func (vm *VM) stamped(offset heap.Value) heap.Value { return offset | heap.Value(vm.epoch)<<32 }

// cacheable reports whether a lookup found a stored value, or none.
func (vm *VM) cacheable(p place) bool {
	return !p.exotic && p.attrs&(attrAccessor|attrComputed) == 0 && vm.epoch != math.MaxUint32 && !vm.config.NoFastPaths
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

// remember writes one of the two entries of a cache. The first keeps the shape that
// came first, so that a site with many shapes still has one that always hits.
func (vm *VM) remember(cache, shape, other heap.Ref, info heap.Value) {
	words := vm.h.Words
	if words[cache] != 0 && words[cache].Ref() != shape {
		cache += 2
	}
	words[cache], words[cache+1] = heap.Pair(shape, other), info
	if shape != undefinedCell {
		words[shape+shapeFlags] |= shapeCached
	}
}

// cacheRead remembers where a lookup ended that began at the receiver, or for a
// string at its prototype.
func (vm *VM) cacheRead(cache heap.Ref, receiver heap.Value, p place) {
	shape, proto := undefinedCell, heap.Null
	if receiver.IsString() {
		proto = vm.intrinsic(StringPrototype)
	} else if shape, proto = vm.shapeOf(receiver.Ref()), vm.protoOf(receiver.Ref()); p.holder == receiver.Ref() {
		vm.remember(cache, shape, 0, vm.ownOffset(p.holder, p.at))
		return
	}
	vm.watch(proto, p.holder)
	if p.at == 0 {
		vm.remember(cache, shape, undefinedCell, vm.stamped(1))
		return
	}
	container := vm.container(p.holder, p.at)
	vm.remember(cache, shape, container, vm.stamped(heap.Value(p.at-container)))
}

// cacheAddition remembers that an object has just got a property, if that took it
// one step along the tree of shapes.
func (vm *VM) cacheAddition(cache, o, before heap.Ref) {
	after := vm.shapeOf(o)
	if vm.h.Words[after+shapeParent].Ref() == before && vm.cacheable(place{}) {
		_, count := vm.shapeTable(before)
		vm.remember(cache, before, after, vm.stamped(vm.ownOffset(o, vm.slotAt(o, count))))
	}
}

// cacheKeyed remembers where an object has its own property with a computed key.
func (vm *VM) cacheKeyed(cache heap.Ref, p place, key heap.Value) {
	shape := vm.shapeOf(p.holder)
	if vm.cacheable(p) && !vm.isDictionary(shape) {
		vm.h.Words[cache], vm.h.Words[cache+1] = heap.Pair(shape, key.Ref()), vm.ownOffset(p.holder, p.at)
	}
}

// cacheGlobal remembers where a global variable is.
func (vm *VM) cacheGlobal(cache heap.Ref, p place) {
	if vm.cacheable(p) {
		vm.watch(vm.intrinsic(globalLexicals), 0)
		vm.watch(vm.intrinsic(GlobalObject), p.holder)
		container := vm.container(p.holder, p.at)
		vm.h.Words[cache], vm.h.Words[cache+1] = heap.Value(container), vm.stamped(heap.Value(p.at-container))
	}
}

// cacheInstance remembers what kind of object a constructor has just been given.
func (vm *VM) cacheInstance(cache, newTarget, instance heap.Ref) {
	words := vm.h.Words
	if Class(words[newTarget].Class()) != ClassClosure || vm.config.NoFastPaths {
		return
	}
	if at, _ := vm.findOwn(newTarget, KeyPrototype.v.bits); at == newTarget+closurePrototype && vm.container(newTarget, at) == newTarget {
		shape := vm.shapeOf(newTarget)
		words[shape+shapeFlags] |= shapeCached
		words[cache], words[cache+1] = heap.Pair(vm.shapeOf(instance), shape), heap.Pair(closurePrototype, words[instance].High())
	}
}
