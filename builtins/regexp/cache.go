package regexp

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
	"github.com/djs-go/djs/regex"
)

// cache is a weak cell for a table of compilations, by the hash of their source and
// flags. Each collection drops the table, so it never counts as live data.
var cache = interp.NewRoot()

const (
	// A compilation is in one of cacheWays slots in a row. When those are all taken the
	// table grows, up to maxCacheSlots, and after that the last of them is replaced.
	cacheWays     = 4
	minCacheSlots = 16
	maxCacheSlots = 4096
	fuelPerWay    = 4
)

// The fields of an entry.
const (
	cachedProgram = iota
	cachedSource
	cachedHash
)

func cacheTable(vm *interp.VM) (value, bool) {
	if holder := vm.Root(cache); holder.IsCell() && vm.CellGet(holder, 0).IsCell() {
		return vm.CellGet(holder, 0), true
	}
	return value{}, false
}

// waysFor returns the raw slots for a hash.
func waysFor(vm *interp.VM, table value, hash heap.Value) []heap.Value {
	slots := vm.Cell(table)
	return slots[int(hash)%(len(slots)/cacheWays)*cacheWays:][:cacheWays]
}

func compileCached(vm *interp.VM, source value, flags regex.Flags) (compiled, error) {
	sum, err := vm.HashString(source)
	if err != nil {
		return compiled{}, err
	}
	hash, mark := interp.Int(int((sum+uint32(flags))>>1)), vm.Mark()
	if table, ok := cacheTable(vm); ok {
		for _, slot := range waysFor(vm, table, vm.Raw(hash)) {
			if vm.Accrue(fuelPerWay); !slot.IsRef() || vm.Heap().Vector(slot.Ref())[cachedHash] != vm.Raw(hash) {
				continue
			}
			entry := vm.Handle(slot)
			known := compiled{vm.CellGet(entry, cachedProgram), vm.CellGet(entry, cachedSource)}
			// Both strings are flat, so comparing them moves nothing.
			if same, err := vm.EqualStrings(known.source, source); err != nil || same && programIn(vm, known.program).Flags() == flags {
				return known, err
			}
		}
	}
	vm.Drop(mark) // so that a collection may drop the table, if compiling needs the room
	parts, err := compileAfresh(vm, source, flags)
	if err != nil {
		return compiled{}, err
	}
	entry, err := vm.NewCell(parts.program, parts.source, hash)
	if err != nil {
		return compiled{}, err
	}
	table, ok := cacheTable(vm)
	if !ok {
		table, err = growCache(vm, interp.Undefined, minCacheSlots)
	} else if size := len(vm.Cell(table)); size < maxCacheSlots && waysFor(vm, table, vm.Raw(hash))[cacheWays-1].IsRef() {
		table, err = growCache(vm, table, 4*size)
	}
	if err == nil {
		addToCache(vm, table, vm.Raw(entry))
	}
	return parts, err
}

func addToCache(vm *interp.VM, table value, entry heap.Value) {
	ways := waysFor(vm, table, vm.Heap().Vector(entry.Ref())[cachedHash])
	for len(ways) > 1 && ways[0].IsRef() {
		ways = ways[1:]
	}
	heap.Store(&ways[0], entry)
}

func growCache(vm *interp.VM, old value, slots int) (value, error) {
	table, err := vm.NewVector(heap.KindVector, int64(slots), interp.Undefined)
	if err != nil {
		return value{}, err
	}
	holder, err := vm.NewVector(heap.KindWeakCell, 1, interp.Undefined)
	if err != nil {
		return value{}, err
	}
	vm.CellSet(holder, 0, table)
	if vm.SetRoot(cache, holder); old.IsCell() {
		for _, entry := range vm.Cell(old) {
			if vm.Accrue(fuelPerWay); entry.IsRef() {
				addToCache(vm, table, entry)
			}
		}
	}
	return table, nil
}
