package interp

import (
	"sync"

	"github.com/djs-go/djs/heap"
)

// sharedCache serves the sites that see many shapes or many keys. It is raw, so each
// collection drops it.
type sharedCache struct{ reads, writes sharedTable }

type sharedTable [sharedEntries]sharedEntry

func (t *sharedTable) find(shape, key heap.Ref) (entry, bool) {
	id := heap.Pair(shape, key)
	if e := &t[sharedIndex(id)]; e.id == id && shape != 0 {
		return entry{shape, e.other, e.info}, true
	}
	return entry{}, false
}

type sharedEntry struct {
	id    heap.Value // the shape and the key
	info  heap.Value
	other heap.Ref
}

const (
	sharedBits    = 9
	sharedEntries = 1 << sharedBits
	sharedBytes   = 2 * sharedEntries * 24
	// sharedAfter is how many misses make a shared cache worth its size.
	sharedAfter = 100
)

// noSharedCache is never written.
var noSharedCache sharedCache

// sharedCaches holds cleared ones.
var sharedCaches = sync.Pool{New: func() any { return new(sharedCache) }}

func sharedIndex(id heap.Value) heap.Value { return id * 0x9E3779B97F4A7C15 >> (64 - sharedBits) }

func (vm *VM) share(key heap.Value, e entry, write bool) {
	if vm.shared == &noSharedCache {
		if vm.misses++; vm.misses < sharedAfter || !vm.h.TryLease(sharedBytes) {
			return
		}
		vm.Accrue(sharedBytes / BytesPerFuel)
		vm.shared = sharedCaches.Get().(*sharedCache)
	}
	table, id := &vm.shared.reads, heap.Pair(e.shape, key.Ref())
	if write {
		table = &vm.shared.writes
	}
	table[sharedIndex(id)] = sharedEntry{id, e.info, e.other}
}

func (vm *VM) dropSharedCache() {
	if vm.shared != &noSharedCache {
		vm.h.Release(sharedBytes)
		*vm.shared = sharedCache{}
		sharedCaches.Put(vm.shared)
	}
	clear(vm.recent[:])
	vm.shared, vm.misses = &noSharedCache, 0
}

// recentReads is a small cache of the same kind for the lookups that builtins make,
// which are few and the same again and again. An id has two places, so that two lookups
// of one builtin do not keep evicting each other.
type recentReads [64]sharedEntry

// find returns the entry that has an id, if one has. The hash is usually the id.
func (r *recentReads) find(id, hash heap.Value) *sharedEntry {
	i := sharedIndex(hash) % heap.Value(len(r))
	if r[i].id != id {
		i ^= 1
	}
	return &r[i]
}

func (r *recentReads) put(hash heap.Value, e sharedEntry) {
	i := sharedIndex(hash) % heap.Value(len(r))
	if r[i].id != e.id && r[i].id != 0 {
		r[i^1] = r[i]
	}
	r[i] = e
}

// recall returns what a noted lookup finds in its slot now.
func (vm *VM) recall(o heap.Ref, key heap.Value) (heap.Value, bool) {
	words := vm.h.Words
	id := heap.Pair(words[o].Ref(), key.Ref())
	switch e := vm.recent.find(id, id); {
	case e.id != id || key.IsInt() || vm.config.NoFastPaths:
		return 0, false
	case e.other != 0:
		return words[e.other+e.info.Ref()], uint32(e.info>>32) == vm.epoch
	case e.info.Ref() >= inOverflow:
		return words[words[o+1].Ref()+e.info.Ref()-inOverflow], true
	default:
		return words[o+e.info.Ref()], true
	}
}

// note remembers a lookup for recall. Of dictionaries, only the builtin ones are worth it.
func (vm *VM) note(o heap.Ref, key heap.Value, p place) {
	if shape := vm.shapeOf(o); !key.IsInt() && vm.readable(p) && (!vm.isDictionary(shape) || vm.h.Pinned(o)) {
		vm.h.Words[shape+shapeFlags] |= shapeCached
		e, id := vm.readEntry(heap.Box(heap.TagObject, o), p), heap.Pair(shape, key.Ref())
		vm.recent.put(id, sharedEntry{id, e.info, e.other})
	}
}
