package array

import (
	"math/bits"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// insertionLimit is the length from which a list is sorted in pieces and merged.
const insertionLimit = 64

// A sorter holds no raw element across a comparison, which may run a script.
type sorter struct {
	vm            *machine
	list, scratch value
	compare       func(a, b value) (int, error)
	loop          interp.Loop
}

// SortList sorts a list that no script can reach. The sort is stable, takes about n
// comparisons for a list that is in order or in reverse, and ends whatever compare
// answers. After an error the list's contents mean nothing.
func SortList(vm *interp.VM, list interp.Value, compare func(a, b interp.Value) (int, error)) (err error) {
	n := int(vm.ArrayLen(list))
	s := sorter{vm: vm, list: list, compare: compare}
	if n >= insertionLimit {
		if s.scratch, err = vm.NewArrayOfLength(int64(n)); err != nil {
			return err
		}
	}
	s.loop = vm.Loop()
	// Each pending run has a lower power of two than the one before it.
	var starts [34]int
	pending, least := 0, shortestRun(n)
	for start := 0; start < n; {
		end, err := s.makeRun(start, min(start+least, n), n)
		if err != nil {
			return err
		}
		for ; pending > 0; pending-- {
			previous := starts[pending-1]
			if end < n && bits.Len(uint(start-previous)) > bits.Len(uint(end-start)) {
				break
			}
			if err := s.merge(previous, start, end); err != nil {
				return err
			}
			start = previous
		}
		starts[pending], start = start, end
		pending++
	}
	return nil
}

// shortestRun divides n into about a power of two of runs, so that merges are even.
func shortestRun(n int) int {
	for n >= insertionLimit {
		n = (n + 1) / 2
	}
	return n
}

// precedes reports whether an element must go before one that is now ahead of it.
func (s *sorter) precedes(later, earlier heap.Value) (bool, error) {
	if err := s.loop.Next(); err != nil {
		return false, err
	}
	order, err := s.compare(s.vm.Handle(later), s.vm.Handle(earlier))
	return order < 0, err
}

func (s *sorter) outOfOrder(later, earlier int) (bool, error) {
	elements := s.vm.Elements(s.list)
	return s.precedes(elements[later], elements[earlier])
}

// makeRun puts the elements from start in order, at least up to least and as far as
// they are so already, and returns where that ends.
func (s *sorter) makeRun(start, least, n int) (int, error) {
	end, descending := start+1, false
	for ; end < n; end++ {
		falls, err := s.outOfOrder(end, end-1)
		if err != nil {
			return 0, err
		}
		if end == start+1 {
			descending = falls
		} else if falls != descending {
			break
		}
	}
	if descending {
		if err := reverseElements(s.vm, s.vm.Elements(s.list)[start:end]); err != nil {
			return 0, err
		}
	}
	for ; end < least; end++ {
		if err := s.insert(start, end); err != nil {
			return 0, err
		}
	}
	return end, nil
}

// insert moves the element at end to its place in the short run before it.
func (s *sorter) insert(start, end int) error {
	low, high := start, end
	for low < high {
		middle := low + (high-low)/2
		before, err := s.outOfOrder(end, middle)
		if err != nil {
			return err
		}
		if before {
			high = middle
		} else {
			low = middle + 1
		}
	}
	moved := s.vm.Elements(s.list)[low : end+1]
	element := moved[len(moved)-1]
	copy(moved[1:], moved)
	heap.Store(&moved[0], element)
	s.vm.Accrue(int64(len(moved)) * wordBytes / interp.BytesPerFuel)
	return nil
}

// merge makes one run of two that meet at middle.
func (s *sorter) merge(start, middle, end int) error {
	vm := s.vm
	if overlap, err := s.outOfOrder(middle, middle-1); err != nil || !overlap {
		return err
	}
	elements, saved := vm.Elements(s.list), vm.Elements(s.scratch)
	if err := interp.Copy(vm, saved[start:], elements[start:middle], wordBytes); err != nil {
		return err
	}
	to, left, right := start, start, middle
	for ; left < middle && right < end; to++ {
		before, err := s.precedes(elements[right], saved[left])
		if err != nil {
			return err
		}
		if elements, saved = vm.Elements(s.list), vm.Elements(s.scratch); before {
			heap.Store(&elements[to], elements[right])
			right++
		} else {
			heap.Store(&elements[to], saved[left])
			left++
		}
	}
	return interp.Copy(vm, elements[to:], saved[left:middle], wordBytes)
}
