package collection

import (
	"math/bits"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// A rebuild pays for this many entries at a time. A table must be whole for the next run, so
// it finishes even if the run ends on the way, which its last charge then reports.
const rebuildStep, fuelPerEntry = 256, 2

// makeRoom closes the gaps in a full table, and doubles it unless they were half of it.
func makeRoom(vm *interp.VM, o interp.Value) error {
	t := tableOf(vm, o)
	capacity := t.count(fieldCapacity)
	switch {
	case capacity == 0 || t.count(fieldSize) > capacity/2:
		capacity = max(minCapacity, 2*capacity)
	case t.fields()[fieldDropped] != plainData:
		return t.rebuildInPlace(vm, capacity)
	}
	return refill(vm, o, o, capacity, t.droppedOnceClosed())
}

// expectMore is called as a table is filled from a list. If the table is full and nearly all
// keys so far were new, it skips the doublings that the rest of the list would likely cause.
func expectMore(vm *interp.VM, o interp.Value, taken, listed int) error {
	const leastEvidence, longestLeap, shareOfCap, entryBytes = 64, 16, 16, 28
	t := tableOf(vm, o)
	size := t.count(fieldSize)
	if size < leastEvidence || size < t.count(fieldCapacity) || size < taken-taken/8 || listed <= 2*size {
		return nil
	}
	capacity := min(longestLeap*size, 1<<bits.Len(uint(listed-1)))
	if int64(capacity)*entryBytes > vm.Heap().Cap()/shareOfCap {
		return nil
	}
	return refill(vm, o, o, capacity, t.droppedOnceClosed())
}

// droppedOnceClosed returns what fieldDropped will be without the gaps.
func (t table) droppedOnceClosed() heap.Value {
	fields := t.fields()
	return fields[fieldDropped] + fields[fieldUsed] - fields[fieldSize]
}

// refill gives o a new vector with the live entries of source.
func refill(vm *interp.VM, o, source interp.Value, capacity int, dropped heap.Value) error {
	serials := capacity*int(tableOf(vm, o).stride()) + capacity/2
	length := int64(serials)
	if dropped != plainData {
		length += int64(capacity / 2)
	}
	mark := vm.Mark()
	cell, err := vm.NewVector(heap.KindVector, length, interp.Int(0))
	if err != nil {
		return err
	}
	t, from, vector := tableOf(vm, o), tableOf(vm, source), vm.Cell(cell)
	from.copyLive(vm, vector, vector[serials:])
	t.fields()[fieldSize] = from.fields()[fieldSize]
	vm.SetField(o, fieldVector, cell)
	vm.Drop(mark)
	return t.relink(vm, vector, capacity, dropped)
}

// rebuildInPlace closes the gaps in a table whose vector has room for the result.
func (t table) rebuildInPlace(vm *interp.VM, capacity int) error {
	cell, stride, size := t.fields()[fieldVector].Ref(), int(t.stride()), t.count(fieldSize)
	vector := vm.Heap().Vector(cell)
	// The serials wait in the old buckets, since their place may still hold entries.
	waiting := vector[t.count(fieldCapacity)*stride:][:size]
	t.copyLive(vm, vector, waiting)
	serials := capacity*stride + capacity/2
	vector = vector[:serials+capacity/2]
	for low := 0; low < size; low += 8 * rebuildStep {
		_ = vm.Charge(int64(copy(vector[serials+low:], waiting[low:min(size, low+8*rebuildStep)])) / 4)
	}
	for rest := vector[size*stride : serials]; len(rest) > 0; {
		n := min(len(rest), 8*rebuildStep)
		_ = vm.Charge(int64(n) / 4)
		clear(rest[:n])
		rest = rest[n:]
	}
	vm.Heap().Shrink(cell, uint32(len(vector)))
	return t.relink(vm, vector, capacity, t.droppedOnceClosed())
}

// copyLive copies the live entries, and their serials unless there is no room for any.
func (t table) copyLive(vm *interp.VM, entries, serials []heap.Value) {
	first, stride, used, size := int(t.fields()[fieldVector].Ref())+1, int(t.stride()), t.count(fieldUsed), 0
	for low := 0; low < used; low += rebuildStep {
		high := min(used, low+rebuildStep)
		_ = vm.Charge(fuelPerEntry * int64(high-low))
		if len(serials) == 0 && used == t.count(fieldSize) {
			copy(entries[low*stride:], t.words[first+low*stride:first+high*stride])
			continue
		}
		for i := low; i < high; i++ {
			if entry := t.words[first+i*stride:][:stride]; entry[entryKey] != heap.Done {
				if len(serials) > 0 {
					serials[size] = t.serial(i)
				}
				copy(entries[size*stride:], entry)
				size++
			}
		}
	}
}

// relink completes a vector that has entries without gaps, their serials, and empty buckets.
func (t table) relink(vm *interp.VM, vector []heap.Value, capacity int, dropped heap.Value) (ended error) {
	fields, stride, size := t.fields(), t.stride(), t.count(fieldSize)
	fields[fieldCapacity], fields[fieldUsed], fields[fieldFirst], fields[fieldDropped] = heap.Value(capacity), fields[fieldSize], 0, dropped
	buckets := heap.Ref(capacity) * stride
	serials := vector[int(buckets)+capacity/2:]
	for low := 0; low < max(1, size, len(serials)); low += rebuildStep {
		live, coming := min(size, low+rebuildStep), min(len(serials), low+rebuildStep)
		ended = vm.Charge(fuelPerEntry*int64(max(0, live-low)) + int64(max(0, coming-low))/4)
		for entry := heap.Ref(low) * stride; entry < heap.Ref(live)*stride; entry += stride {
			bucket := bucketOf(vector, buckets, heap.Ref(capacity), uint32(vector[entry+entryLink]))
			*linkOf(vector, entry), *bucket = *bucket, linked+1+uint32(entry)
		}
		for i := max(low, size); i < coming; i++ {
			serials[i] = dropped + heap.Value(i+1)
		}
	}
	return ended
}
