package typedarray

import (
	"math/bits"
	"slices"

	"github.com/djs-go/djs/builtins/array"
	"github.com/djs-go/djs/interp"
)

func sort(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error) {
	if c.Arg(0).IsUndefined() {
		all := elementsIn(vm, o)
		return o, orderOf(vm, all.kind).sort(vm, all, 8*(all.kind.Size()-1))
	}
	compare, err := c.Function(0)
	if err != nil {
		return interp.Value{}, err
	}
	list, err := vm.NewArrayOfLength(n)
	if err != nil {
		return interp.Value{}, err
	}
	err = each(vm, o, n, forward, func(i int64, v interp.Value) (bool, error) {
		vm.SetElement(list, i, v)
		return false, nil
	})
	if err != nil {
		return interp.Value{}, err
	}
	err = array.SortList(vm, list, func(a, b interp.Value) (int, error) { return array.CompareBy(vm, compare, a, b) })
	if err != nil {
		return interp.Value{}, err
	}
	return o, assign(vm, o, 0, list, n)
}

// An order maps elements to unsigned ranks that sort as their values do, with -0
// before 0 and NaN last.
type order struct {
	sign uint64 // zero for an unsigned kind
	// negative is the other bits that flip in a negative number: a float's magnitude.
	negative uint64
	nan      pattern
}

func orderOf(vm *interp.VM, kind interp.ElementKind) order {
	never := pattern{low: 1, high: 1}
	switch kind {
	case interp.Float16, interp.Float32, interp.Float64:
		return order{signBit(kind), signBit(kind) - 1, nanPattern(vm, kind)}
	case interp.Int8, interp.Int16, interp.Int32, interp.BigInt64:
		return order{sign: signBit(kind), nan: never}
	}
	return order{nan: never}
}

func (r order) rank(element uint64) uint64 {
	switch {
	case r.nan.matches(element):
		return element | r.sign
	case element&r.sign != 0:
		return element ^ r.sign ^ r.negative
	}
	return element ^ r.sign
}

func (r order) element(rank uint64) uint64 {
	if rank&r.sign == 0 {
		return rank ^ r.sign ^ r.negative
	}
	return rank ^ r.sign
}

// smallSort is the most elements that are sorted between two charges.
const smallSort = 96

// sort is American flag sort, on the byte of the rank that is shift bits up and then
// on those below. It takes linear time and no memory, and leaves a permutation
// wherever the run may end.
func (r order) sort(vm *interp.VM, e elements, shift int) error {
	n := e.len()
	if n <= smallSort {
		return r.sortSmall(vm, e)
	}
	var next, end [256]int32
	digit := func(i int) byte { return byte(r.rank(e.load(i)) >> shift) }
	vm.Accrue(int64(len(end)))
	err := vm.Bulk(n, 2*costOfLoad, func(from, to int) {
		for i := from; i < to; i++ {
			end[digit(i)]++
		}
	})
	if err != nil {
		return err
	}
	for d := 1; d < len(end); d++ {
		next[d] = end[d-1]
		end[d] += end[d-1]
	}
	bucket := 0
	err = vm.Bulk(n, 3*costOfSwap, func(from, to int) {
		for range to - from {
			for next[bucket] == end[bucket] {
				bucket++
			}
			home := digit(int(next[bucket]))
			e.swap(int(next[bucket]), int(next[home]))
			next[home]++
		}
	})
	for d, start := 0, int32(0); d < len(end) && shift > 0 && err == nil; d, start = d+1, end[d] {
		if count := end[d] - start; count > 1 {
			err = r.sort(vm, e.part(int64(start), int64(count)), shift-8)
		}
	}
	return err
}

func (r order) sortSmall(vm *interp.VM, e elements) error {
	var room [smallSort]uint64
	ranks := room[:e.len()]
	if err := vm.Charge(int64(8 + 2*len(ranks)*(1+bits.Len(uint(len(ranks)))))); err != nil {
		return err
	}
	for i := range ranks {
		ranks[i] = r.rank(e.load(i))
	}
	slices.Sort(ranks)
	for i, rank := range ranks {
		e.store(i, r.element(rank))
	}
	return nil
}
