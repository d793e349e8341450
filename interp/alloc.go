package interp

import (
	"math"

	"github.com/djs-go/djs/heap"
)

const wordBytes = 8

// Heap returns the VM's heap, for code that works on raw values.
func (vm *VM) Heap() *heap.Heap { return vm.h }

// alloc returns an unfilled cell. It checks that the budget covers filling it, and
// charges a little; whoever fills a large cell pays for that in chunks.
func (vm *VM) alloc(words int64) (heap.Ref, error) {
	if h := vm.h; words <= smallCell && h.Top+heap.Ref(words) <= h.Limit {
		vm.fuel -= 1 + words/4
		r := h.Top
		h.Top += heap.Ref(words)
		return r, nil
	}
	return vm.allocSlow(words)
}

// smallCell is the most words that are paid for and filled in one go.
const smallCell = 256

func (vm *VM) allocSlow(words int64) (heap.Ref, error) {
	if words*wordBytes <= vm.h.Cap() {
		if err := vm.Afford(words * wordBytes / BytesPerFuel); err != nil {
			return 0, err
		}
	}
	if err := vm.Charge(1 + min(words, smallCell)/4); err != nil {
		return 0, err
	}
	arena := len(vm.h.Words)
	r, err := vm.h.Alloc(words)
	if err == nil && words > largeCell && len(vm.h.Words) > arena {
		err = vm.takePages(r, words)
	}
	return r, vm.memoryError(err)
}

// A cell for which the arena has grown lies in pages that the system has yet to supply. Past
// its first largeCell words, those cost pageFactor times as much as filling them.
const largeCell, pageFactor = 1 << 17, 4

// takePages pays for the pages of the newest cell as it touches them, or else frees it.
func (vm *VM) takePages(r heap.Ref, words int64) error {
	const pageWords = 512
	rest := vm.h.Words[r+largeCell:][:words-largeCell]
	err := vm.Bulk(len(rest), pageFactor*wordBytes, func(from, to int) {
		for ; from < to; from += pageWords {
			rest[from] = 0
		}
	})
	if err != nil {
		vm.h.Top = r
	}
	return err
}

// memoryError turns an error of the heap into an exception or an ending.
func (vm *VM) memoryError(err error) error {
	switch {
	case err == heap.ErrFull && !vm.config.FatalOOM:
		return vm.throwOutOfMemory()
	case err == heap.ErrFull || err == heap.ErrPool:
		return vm.End(err)
	}
	return err
}

// Lease counts Go memory against the cap, until Release or until the running
// builtin returns. It may collect.
func (vm *VM) Lease(bytes int64) error {
	if err := vm.h.Lease(bytes); err != nil {
		return vm.memoryError(err)
	}
	vm.scratch += bytes
	return nil
}

// Release returns leased bytes early.
func (vm *VM) Release(bytes int64) {
	vm.scratch -= bytes
	vm.h.Release(bytes)
}

// Scoped does work outside any builtin, and then releases what it leased.
func (vm *VM) Scoped(work func() error) error {
	defer vm.releaseScratch(vm.scratch)
	return work()
}

func (vm *VM) releaseScratch(down int64) {
	if vm.scratch > down {
		vm.Release(vm.scratch - down)
	}
}

func (vm *VM) newVector(kind heap.Kind, n int64, fill heap.Value) (heap.Ref, error) {
	if n >= math.MaxInt32 {
		return 0, vm.memoryError(heap.ErrFull)
	}
	r, err := vm.alloc(1 + n)
	if err != nil {
		return 0, err
	}
	vm.h.Words[r] = heap.Header(kind, uint32(n))
	values := vm.h.Vector(r)
	if n < smallCell {
		heap.Fill(values, fill)
		return r, nil
	}
	return r, vm.Bulk(len(values), wordBytes, func(from, to int) { heap.Fill(values[from:to], fill) })
}

// Copy copies between slices, of the arena or not, which may overlap only if to
// starts first. It pays as it goes.
func Copy[T byte | uint16 | heap.Value](vm *VM, to, from []T, bytesEach int) error {
	n := min(len(to), len(from))
	if n < smallCell {
		vm.fuel -= int64(n * bytesEach / BytesPerFuel)
		copy(to, from)
		return nil
	}
	return vm.Bulk(n, bytesEach, func(lo, hi int) { copy(to[lo:hi], from[lo:hi]) })
}

// NewCell makes a record of the engine's own, with these fields.
func (vm *VM) NewCell(fields ...Value) (Value, error) {
	r, err := vm.alloc(1 + int64(len(fields)))
	if err != nil {
		return Value{}, err
	}
	vm.h.Words[r] = heap.Header(heap.KindVector, uint32(len(fields)))
	for i, v := range fields {
		vm.h.Words[r+1+heap.Ref(i)] = vm.Raw(v)
	}
	return vm.handle(heap.TagCell, r), nil
}

// NewVector makes a cell of n fields, each the primitive fill. The kind is
// KindVector, KindWeakCell or KindWeakTable.
func (vm *VM) NewVector(kind heap.Kind, n int64, fill Value) (Value, error) {
	r, err := vm.newVector(kind, n, fill.bits)
	if err != nil {
		return Value{}, err
	}
	return vm.handle(heap.TagCell, r), nil
}

// Cell returns the raw fields of a cell that is a vector.
func (vm *VM) Cell(cell Value) []heap.Value { return vm.h.Vector(vm.Ref(cell)) }

// CellGet returns a field of a cell.
func (vm *VM) CellGet(cell Value, i int) Value { return vm.Handle(vm.Cell(cell)[i]) }

// CellSet changes a field of a cell.
func (vm *VM) CellSet(cell Value, i int, v Value) { heap.Store(&vm.Cell(cell)[i], vm.Raw(v)) }

// NewBytes makes a cell of n zero bytes.
func (vm *VM) NewBytes(n int64) (Value, error) {
	if n > math.MaxInt32 {
		return Value{}, vm.memoryError(heap.ErrFull)
	}
	words := (n + wordBytes - 1) / wordBytes
	r, err := vm.alloc(1 + words)
	if err != nil {
		return Value{}, err
	}
	vm.h.Words[r] = heap.Header(heap.KindBytes, uint32(n))
	data := vm.h.Words[r+1:][:words]
	if len(data) < smallCell {
		clear(data)
	} else if err := vm.Bulk(len(data), wordBytes, func(from, to int) { clear(data[from:to]) }); err != nil {
		return Value{}, err
	}
	return vm.handle(heap.TagCell, r), nil
}

// Bytes returns the raw contents of a cell that NewBytes made.
func (vm *VM) Bytes(cell Value) []byte { return vm.h.Bytes(vm.Ref(cell)) }

// NewExternal makes a cell that stands for an immutable Go value, whose size is
// leased for as long as the cell lives.
func (vm *VM) NewExternal(value heap.Immutable) (Value, error) {
	return vm.newExternal(value, value.Size(), 0)
}

func (vm *VM) newExternal(value heap.Immutable, bytes int64, fields uint32) (Value, error) {
	vm.Accrue(fuelPerIteration)
	r, err := vm.h.NewExternal(value, bytes, fields)
	if err != nil {
		return Value{}, vm.memoryError(err)
	}
	return vm.handle(heap.TagCell, r), nil
}

// External returns the Go value of a cell that NewExternal made.
func (vm *VM) External(cell Value) heap.Immutable { return vm.h.External(vm.Ref(cell)) }
