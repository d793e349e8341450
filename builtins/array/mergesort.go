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
	// compare is nil if the comparator, a script's function, decides.
	compare    func(a, b value) (int, error)
	comparator value
	// byUnits is set if compare is CompareStrings.
	byUnits bool
	loop    interp.Loop
}

// SortList sorts a list that no script can reach. The sort is stable, takes about n
// comparisons for a list that is in order or in reverse, and ends whatever compare
// answers. After an error the list's contents mean nothing.
func SortList(vm *interp.VM, list interp.Value, compare func(a, b interp.Value) (int, error)) error {
	return (&sorter{vm: vm, list: list, compare: compare}).sort()
}

func (s *sorter) sort() (err error) {
	vm := s.vm
	n := int(vm.ArrayLen(s.list))
	if n >= insertionLimit {
		if s.scratch, err = vm.NewArrayOfLength(int64(n)); err != nil {
			return err
		}
	}
	s.loop = vm.Loop()
	if n < insertionLimit {
		_, err = s.makeRun(0, n, n)
		return err
	}
	return s.mergeRuns(n)
}

func (s *sorter) mergeRuns(n int) error {
	// Each pending run has a lower power of two than the one before it.
	var starts [34]int32
	pending, least := 0, shortestRun(n)
	for start := 0; start < n; {
		end, err := s.makeRun(start, min(start+least, n), n)
		if err != nil {
			return err
		}
		for ; pending > 0; pending-- {
			previous := int(starts[pending-1])
			if end < n && bits.Len(uint(start-previous)) > bits.Len(uint(end-start)) {
				break
			}
			if err := s.merge(previous, start, end); err != nil {
				return err
			}
			start = previous
		}
		starts[pending], start = int32(start), end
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
	if s.byUnits {
		const short, fuel = 64, 6
		if a, ok := s.vm.RawNarrow(later); ok && len(a) <= short {
			if b, ok := s.vm.RawNarrow(earlier); ok {
				if len(a) > 0 && len(b) > 0 && a[0] != b[0] {
					return a[0] < b[0], s.vm.Charge(fuel)
				}
				return string(a) < string(b), s.vm.Charge(fuel)
			}
		}
	}
	if err := s.loop.Next(); err != nil {
		return false, err
	}
	a, b := s.vm.Handle(later), s.vm.Handle(earlier)
	if s.compare != nil {
		order, err := s.compare(a, b)
		return order < 0, err
	}
	answer, err := s.vm.Call(s.comparator, interp.Undefined, a, b)
	if err != nil || answer.IsInt() {
		return answer.Int() < 0, err
	}
	order, err := s.vm.ToNumber(answer)
	return order < 0, err
}

// makeRun puts the elements from start in order, at least up to least and as far as
// they are so already, and returns where that ends.
func (s *sorter) makeRun(start, least, n int) (int, error) {
	end, descending := start+1, false
	for ; end < n; end++ {
		elements := s.vm.Elements(s.list)
		falls, err := s.precedes(elements[end], elements[end-1])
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
		middle, elements := int(uint(low+high)/2), s.vm.Elements(s.list)
		before, err := s.precedes(elements[end], elements[middle])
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
	elements := vm.Elements(s.list)
	if overlap, err := s.precedes(elements[middle], elements[middle-1]); err != nil || !overlap {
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
