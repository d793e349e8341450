package interp

import "github.com/djs-go/djs/heap"

// A table lists property keys and their attributes, in order of creation. Entry i
// belongs to slot i of an object. Shapes along one line of descent share a table,
// each seeing only its first entries; a dictionary owns its table.
//
// These are offsets in its cell.
const (
	tableUsed    = 1 // entries written, deleted ones included
	tableDeleted = 2 // entries that a copy would drop
	tableIndex   = 3 // for a large table, bytes: entry numbers from 1, in open addressing
	tableEntries = 4 // a key, or Done if it was deleted, then its Attrs
)

// fixedEntries is how many entries keep their slots even when they are deleted, so
// that a function's prototype property is always in the same place.
const fixedEntries = closurePrototype - closureLength + 1

// maxLinearTable is the largest table that has no index.
const maxLinearTable = 8

// A table of over farEntries is larger than the processor's caches.
const farEntries, fuelPerFarLookup = 1 << 17, 12

func tableCapacity(header heap.Value) uint32 { return (header.Len() + 1 - tableEntries) / 2 }

func tableEntry(table heap.Ref, i uint32) heap.Ref { return table + tableEntries + 2*heap.Ref(i) }

// findEntry looks for a key among the first count entries.
func (vm *VM) findEntry(table heap.Ref, count uint32, key heap.Value) (uint32, bool) {
	words := vm.h.Words
	if count <= maxLinearTable {
		for i, at := uint32(0), table+tableEntries; i < count; i, at = i+1, at+2 {
			if words[at] == key {
				return i, true
			}
		}
		return 0, false
	}
	index := words[table+tableIndex].Ref()
	mask := words[index].Len()/4 - 1
	if count > farEntries {
		vm.fuel -= fuelPerFarLookup
	}
	for at := vm.keyHash(key) & mask; ; at = (at + 1) & mask {
		number := uint32(words[index+1+heap.Ref(at/2)] >> (at % 2 * 32))
		if number == 0 || words[tableEntry(table, number-1)] == key {
			return number - 1, number-1 < count
		}
		vm.fuel--
	}
}

// appendEntry adds an entry to a table that has room for it.
func (vm *VM) appendEntry(table heap.Ref, key heap.Value, attrs Attrs) {
	words := vm.h.Words
	i := uint32(words[table+tableUsed])
	words[table+tableUsed]++
	heap.Store(&words[tableEntry(table, i)], key)
	words[tableEntry(table, i)+1] = heap.Value(attrs)
	if !words[table+tableIndex].IsRef() {
		return
	}
	index := vm.h.Uint32s(words[table+tableIndex].Ref())
	mask := uint32(len(index) - 1)
	at := vm.keyHash(key) & mask
	for ; index[at] != 0; at = (at + 1) & mask {
		vm.fuel--
	}
	index[at] = i + 1
}

// copyTable makes a table with room for more than the live entries of a shape,
// and copies those.
func (vm *VM) copyTable(shape Value, live uint32) (Value, error) {
	capacity := int64(4)
	for capacity <= int64(live)+int64(live)/4 {
		capacity *= 2
	}
	table, err := vm.NewVector(heap.KindVector, tableEntries-1+2*capacity, Int(0))
	if err != nil {
		return Value{}, err
	}
	if capacity > maxLinearTable {
		const indexBytesPerEntry = 2 * 4
		index, err := vm.NewBytes(capacity * indexBytesPerEntry)
		if err != nil {
			return Value{}, err
		}
		heap.Store(&vm.h.Words[vm.Ref(table)+tableIndex], vm.Raw(index))
	}
	from, count := vm.shapeTable(vm.Ref(shape))
	for i := range count {
		if err := vm.Charge(2); err != nil {
			return Value{}, err
		}
		if entry := tableEntry(from, i); vm.h.Words[entry] != heap.Done || i < fixedEntries {
			vm.appendEntry(vm.Ref(table), vm.h.Words[entry], Attrs(vm.h.Words[entry+1]))
		}
	}
	return table, nil
}
