package weak

import (
	"math/bits"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// The fields of a WeakMap and of a WeakSet, which are undefined until the first entry.
const (
	// tableEntries is a KindWeakTable in open addressing. A key is undefined where there
	// has never been one, and Done where one was deleted or has died.
	tableEntries = iota
	tableUnused  // how many more undefined keys may be taken
	tableFields
)

const fuelPerProbe = 2

// newTable makes a table that no script sees.
func newTable(vm *interp.VM) (interp.Value, error) { return vm.NewWithProto(MapClass, interp.Null) }

// entriesOf returns the raw keys and values of a table.
func entriesOf(vm *interp.VM, table interp.Value) []heap.Value {
	if entries := vm.RawField(table, tableEntries); entries.IsRef() {
		return vm.Heap().Vector(entries.Ref())
	}
	return nil
}

// probe returns the entry that has a key, or else the one where it would go. Keys that
// were made one after another are next to each other, and each has a stride of its own
// out of such a run. The stride is odd and the capacity a power of two.
func probe(vm *interp.VM, entries []heap.Value, key heap.Value) (entry []heap.Value, err error) {
	identity, mask := vm.KnownIdentity(key), uint32(len(entries)/2-1)
	stride := uint32(uint64(identity)*0x9E3779B97F4A7C15>>32) | 1
	for slot := identity; ; slot += stride {
		at := 2 * int(slot&mask)
		if err := vm.Charge(fuelPerProbe); err != nil || entries[at] == key {
			return entries[at:], err
		}
		if entry == nil && !entries[at].IsRef() {
			entry = entries[at:]
		}
		if entries[at] == heap.Undefined {
			return entry, nil
		}
	}
}

// find returns the raw entry that has a key, which may be any value, or nil.
func find(vm *interp.VM, table, key interp.Value) ([]heap.Value, error) {
	entries := entriesOf(vm, table)
	if entries == nil || !canHold(vm, key) {
		return nil, nil
	}
	entry, err := probe(vm, entries, vm.Raw(key))
	if err != nil || entry[0] != vm.Raw(key) {
		return nil, err
	}
	return entry, nil
}

// lookup returns what a key maps to, or Empty.
func lookup(vm *interp.VM, table, key interp.Value) (interp.Value, error) {
	entry, err := find(vm, table, key)
	if entry == nil {
		return interp.Empty, err
	}
	return vm.Handle(entry[1]), nil
}

// remove deletes a key, and reports whether it was there.
func remove(vm *interp.VM, table, key interp.Value) (bool, error) {
	entry, err := find(vm, table, key)
	if entry != nil {
		entry[0], entry[1] = heap.Done, heap.Undefined
	}
	return entry != nil, err
}

func put(vm *interp.VM, table, key, value interp.Value) error {
	if _, err := vm.Identity(key); err != nil {
		return err
	}
	if unused := vm.Field(table, tableUnused); unused.IsUndefined() || unused.Int() == 0 {
		if err := resize(vm, table); err != nil {
			return err
		}
	}
	entry, err := probe(vm, entriesOf(vm, table), vm.Raw(key))
	if err != nil {
		return err
	}
	if entry[0] == heap.Undefined {
		vm.SetField(table, tableUnused, interp.Int(vm.Field(table, tableUnused).Int()-1))
	}
	heap.Store(&entry[0], vm.Raw(key))
	heap.Store(&entry[1], vm.Raw(value))
	return nil
}

// resize moves the live entries to a vector that they fill at most half of.
func resize(vm *interp.VM, table interp.Value) error {
	var live int64
	old := entriesOf(vm, table)
	err := vm.Bulk(len(old)/2, interp.BytesPerFuel, func(from, to int) {
		for i := from; i < to; i++ {
			if old[2*i].IsRef() {
				live++
			}
		}
	})
	if err != nil {
		return err
	}
	capacity := max(4, int64(1)<<bits.Len64(uint64(2*live)))
	vector, err := vm.NewVector(heap.KindWeakTable, 2*capacity, interp.Undefined)
	if err != nil {
		return err
	}
	unused, entries := capacity*3/4, vm.Cell(vector)
	for old = entriesOf(vm, table); len(old) > 0; old = old[2:] {
		if err := vm.Charge(1); err != nil {
			return err
		}
		if old[0].IsRef() {
			entry, err := probe(vm, entries, old[0])
			if err != nil {
				return err
			}
			entry[0], entry[1] = old[0], old[1]
			unused--
		}
	}
	vm.SetField(table, tableEntries, vector)
	vm.SetField(table, tableUnused, interp.Int(unused))
	return nil
}
