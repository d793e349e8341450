package heap

import (
	"cmp"
	"math/bits"
	"slices"
)

// A WeakSet finds cells by hash without keeping them alive. Its entries are
// Pairs of a cell and its hash, in open addressing. The image's cells are in a
// second table, which every sandbox shares.
type WeakSet struct {
	shared             []Value
	slots              []Value
	count, sharedCount int
	// first is the room for the smallest slots.
	first [minWeakSetSlots]Value
}

const (
	minWeakSetSlots = 64
	fuelPerEntry    = 4
	// probesEach is more than honest keys take to be inserted, on average.
	probesEach = 8
)

// newSlots writes to its table, since a fresh page that is read first faults twice.
func newSlots(size int) []Value {
	slots := make([]Value, size)
	clear(slots)
	return slots
}

// Find returns the cell with this hash that satisfies match, or zero, and how
// many entries it looked at.
func (s *WeakSet) Find(hash uint32, match func(Ref) bool) (found Ref, probes int64) {
	for slots, own := s.shared, false; ; slots, own = s.slots, true {
		mask := uint(len(slots) - 1)
		for i := uint(hash) & mask; i < uint(len(slots)) && slots[i] != 0; i = (i + 1) & mask {
			entry := slots[i]
			if probes++; uint32(entry.High()) == hash && match(entry.Ref()) {
				return entry.Ref(), probes
			}
		}
		if own {
			return 0, probes
		}
	}
}

// Reserve makes room for one more entry, and returns the fuel that is still owed for it.
// It may collect.
func (s *WeakSet) Reserve(h *Heap) (int64, error) {
	if 2*s.count < len(s.slots) {
		return 0, nil
	}
	size := max(minWeakSetSlots, 2*len(s.slots))
	if err := h.Lease(int64(size) * wordBytes); err != nil {
		return 0, err
	}
	h.Release(int64(len(s.slots)) * wordBytes)
	old := s.slots
	if s.slots = s.first[:]; old != nil {
		s.slots = newSlots(size)
	}
	pay := bill{owner: h.owner}
	insertAll(s.slots, old, &pay)
	return pay.owed, pay.refusal
}

// Add adds a cell, after Reserve.
func (s *WeakSet) Add(hash uint32, r Ref) {
	insert(s.slots, Pair(r, Ref(hash)))
	s.count++
}

func insert(slots []Value, entry Value) (probes int64) {
	mask := Ref(len(slots) - 1)
	i := entry.High() & mask
	for ; slots[i] != 0; i = (i + 1) & mask {
		probes++
	}
	slots[i] = entry
	return probes
}

// insertAll fills an empty table. It may reorder entries. Keys that were chosen to collide
// would make it quadratic, so it then starts again, in order.
func insertAll(slots, entries []Value, pay *bill) {
	var probes int64
	for _, entry := range entries {
		if pay.add(1); entry == 0 {
			continue
		}
		more := insert(slots, entry)
		if pay.add(fuelPerEntry + more); probes+more > probesEach*int64(len(entries)) {
			insertInOrder(slots, entries, pay)
			return
		}
		probes += more
	}
}

// insertInOrder places each entry at its home or just after the entry before it.
func insertInOrder(slots, entries []Value, pay *bill) {
	const fuelPerComparison = 4
	mask := Ref(len(slots) - 1)
	entries = slices.DeleteFunc(entries, func(entry Value) bool { return entry == 0 })
	// The price does not depend on how Go sorts, and is paid as it does.
	unpaid := len(entries) * bits.Len(uint(len(entries)))
	slices.SortFunc(entries, func(a, b Value) int {
		if unpaid > 0 {
			unpaid--
			pay.add(fuelPerComparison)
		}
		return cmp.Or(cmp.Compare(a.High()&mask, b.High()&mask), cmp.Compare(a, b))
	})
	for range unpaid {
		pay.add(fuelPerComparison)
	}
	clear(slots)
	next := Ref(0)
	for _, entry := range entries {
		// Those that wrap round take the first free slots.
		for next = max(next, entry.High()&mask); slots[next&mask] != 0; {
			next++
			pay.add(1)
		}
		slots[next&mask] = entry
		pay.add(fuelPerComparison)
	}
}

func slotsFor(count int) int {
	size := minWeakSetSlots
	for size <= 2*count {
		size *= 2
	}
	return size
}

// sweep drops the dead cells and follows the moved ones.
func (s *WeakSet) sweep(h *Heap) {
	c := &h.collector
	before, vacant := s.count, 0
	for i, entry := range s.slots {
		if i%minWeakSetSlots == 0 {
			c.add(minWeakSetSlots)
		}
		switch {
		case entry == 0:
			vacant = i
		case c.isLive(entry.Ref()):
			s.slots[i] = Pair(c.forward(entry.Ref()), entry.High())
		default:
			s.slots[i] = 0
			s.count--
		}
	}
	size := min(len(s.slots), slotsFor(2*s.count))
	if s.count == before || size == len(s.slots) && closeGaps(s.slots, vacant, &c.bill) {
		return
	}
	old := s.slots
	s.slots = newSlots(size)
	h.leased -= int64(len(old)-size) * wordBytes
	insertAll(s.slots, old, &c.bill)
}

// closeGaps moves entries back towards their homes after deletions, starting at a slot that no
// search ever passed. Keys that were chosen to collide make it give up, with no entry lost.
func closeGaps(slots []Value, vacant int, pay *bill) bool {
	spare := probesEach * int64(len(slots))
	for i := range slots {
		at := (vacant + i) & (len(slots) - 1)
		entry := slots[at]
		if pay.add(1); entry == 0 || int(entry.High()&Ref(len(slots)-1)) == at {
			continue
		}
		slots[at] = 0
		probes := insert(slots, entry)
		if pay.add(fuelPerEntry + probes); probes > spare {
			return false
		}
		spare -= probes
	}
	return true
}

// share moves all entries to the shared table.
func (s *WeakSet) share(h *Heap) {
	var shared []Value
	if len(s.shared) == 0 {
		shared = slices.Clone(s.slots)
	} else {
		shared = newSlots(slotsFor(s.count + s.sharedCount))
		// No script chose these keys, and every process waits for this as it starts.
		for _, entries := range [...][]Value{s.shared, s.slots} {
			for _, entry := range entries {
				if entry != 0 {
					insert(shared, entry)
				}
			}
		}
	}
	h.leased -= int64(len(s.slots)) * wordBytes
	*s = WeakSet{shared: shared, sharedCount: s.sharedCount + s.count}
}

func (s *WeakSet) cloneTo(c *WeakSet) {
	c.shared, c.slots, c.count, c.sharedCount = s.shared, slices.Clone(s.slots), s.count, s.sharedCount
}
